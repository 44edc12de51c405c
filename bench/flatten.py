"""Turn a scene into the plain numbers that the peers' drivers read: see Scene in peers/harness.cpp.

It covers what the benchmark scenes use and refuses the rest, so that no peer silently runs an easier scene.
"""

from scenes import Json, copies

BODIES = ["static", "kinematic", "dynamic"]
FORMS = ["ball", "capsule", "cuboid", "octahedron", "stella"]
OPS = ["spawn", "despawn", "set_velocity", "set_drive"]
WORLD_KEYS = {"gravity", "tick_rate", "step_rate", "default_radius", "sleep"}
ENTITY_KEYS = {
    *("id", "body", "position", "rotation", "velocity", "angular_velocity", "shape", "shell", "sensor"),
    *("density", "friction", "restitution", "lock_rotation", "group", "mask", "drive", "repeat"),
}
FILTER_BITS = 0xFFFF
ZERO = (0, 0, 0)


def require(condition: bool, what: object) -> None:
    if not condition:
        raise ValueError(f"the peers' drivers do not support {what}")


def line(*values: object) -> str:
    return " ".join(map(str, values))


def drive(value: list[float | None] | None) -> str:
    """A bit for each driven axis, then the three components."""
    components = value or [None, None, None]
    axes = sum(1 << axis for axis, component in enumerate(components) if component is not None)
    return line(axes, *(component or 0 for component in components))


def form(entity: Json, default_radius: float) -> str:
    shape = entity.get("shape", {"type": "ball", "radius": default_radius})
    require(shape["type"] in FORMS, f"the shape {shape['type']}")
    size = shape.get("half_extents") or [shape["radius"], shape.get("half_height", 0), 0]
    if "shell" not in entity:
        return line(FORMS.index(shape["type"]), *size)
    # From scale 3 up a shell holds its cuboid, so it can stand in for it.
    scale = entity["shell"].get("scale", 3)
    require(entity.get("sensor", False) and scale >= 3, "a shell that is solid or smaller than its cuboid")
    return line(FORMS.index(entity["shell"]["type"]), *(half * scale for half in size))


class Tables:
    """The lines for forms and entities, which others refer to by index."""

    def __init__(self, default_radius: float) -> None:
        self.default_radius = default_radius
        self.forms: dict[str, int] = {}
        self.entities: list[str] = []
        self.indices: dict[str, int] = {}

    def add(self, entity: Json) -> range:
        """Append an entity or its copies, and return their indices."""
        require(entity.keys() <= ENTITY_KEYS, sorted(entity.keys() - ENTITY_KEYS))
        require(entity.get("group", 1) <= FILTER_BITS, "groups above 16 bits")
        all_but_position = line(
            *entity.get("rotation", (0, 0, 0, 1)),
            *entity.get("velocity", ZERO),
            *entity.get("angular_velocity", ZERO),
            self.forms.setdefault(form(entity, self.default_radius), len(self.forms)),
            BODIES.index(entity.get("body", "dynamic")),
            int(entity.get("sensor", False)),
            int(entity.get("lock_rotation", False)),
            entity.get("group", 1),
            entity.get("mask", FILTER_BITS) & FILTER_BITS,
            entity.get("density", 1000),
            entity.get("friction", 0.5),
            entity.get("restitution", 0),
            drive(entity.get("drive")),
        )
        first = len(self.entities)
        for name, position in copies(entity):
            self.indices[name] = len(self.entities)
            self.entities.append(line(*position, all_but_position))
        return range(first, len(self.entities))


def flatten(scene: Json) -> str:
    """The scene's actions must be in order of tick."""
    world = scene["world"]
    require(world.keys() <= WORLD_KEYS, sorted(world.keys() - WORLD_KEYS))
    require(world["tick_rate"] == world["step_rate"], "a tick that is not one step")

    tables = Tables(world.get("default_radius", 0.5))
    for entity in scene["entities"]:
        tables.add(entity)
    initial = len(tables.entities)

    actions = []
    for action in scene["actions"]:
        op = action["op"]
        require(op in OPS, f"the action {op}")
        targets = tables.add(action["entity"]) if op == "spawn" else [tables.indices[action["id"]]]
        actions += [
            line(action["tick"], OPS.index(op), target, drive(action.get("value"))) for target in targets
        ]

    gravity, sleep = world.get("gravity", (0, -9.81, 0)), int(world.get("sleep", True))
    settings = line(scene["ticks"], world["step_rate"], *gravity, sleep)
    counts = line(len(tables.forms), len(tables.entities), initial, len(actions))
    return "\n".join([settings, counts, *tables.forms, *tables.entities, *actions, ""])
