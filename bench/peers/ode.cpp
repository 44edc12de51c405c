// ODE: QuickStep with its default 20 iterations, auto-disable, sweep and prune among the bodies that are
// awake, a quadtree for sleepers and nested spaces for statics. It has no continuous collision and no events
// of its own.
#include <ode/ode.h>

#include <algorithm>
#include <cmath>

#include "harness.h"

using namespace bench;

namespace {

constexpr int MAX_CONTACTS = 4;
// A capsule lying on a box gets one contact point and rocks for ever. It sleeps only if its speed is
// averaged.
constexpr int SLEEP_SAMPLES = 10;

// ODE's quadtree and capsules take Z as up, so the scene's (x, y, z) is (z, x, y) here: a rotation, not a
// mirror.
using Vec = std::array<dReal, 3>;

Vec to_ode(const V3 &v) {
    return {v[2], v[0], v[1]};
}

V3 from_ode(const dReal *v) {
    return {float(v[1]), float(v[2]), float(v[0])};
}

// The arrays that a convex geom points into.
class Hull {
  public:
    // Every face is a triangle: try each triple of corners, both ways round.
    explicit Hull(const std::vector<V3> &corners) {
        for (const V3 &corner : corners) points.push_back(to_ode(corner));
        for (unsigned a = 0; a < points.size(); a++) {
            for (unsigned b = a + 1; b < points.size(); b++) {
                for (unsigned c = a + 1; c < points.size(); c++) {
                    if (b != c) add_face_if_outermost(a, b, c);
                }
            }
        }
    }

    dGeomID create_geom() const {
        return dCreateConvex(nullptr, planes.data(), planes.size() / 4, points[0].data(), points.size(),
                             faces.data());
    }

  private:
    std::vector<Vec> points;
    std::vector<dReal> planes;
    std::vector<unsigned> faces;

    void add_face_if_outermost(unsigned a, unsigned b, unsigned c) {
        dVector3 ab, ac, normal;
        dSubtractVectors3(ab, points[b].data(), points[a].data());
        dSubtractVectors3(ac, points[c].data(), points[a].data());
        dCalcVectorCross3(normal, ab, ac);
        dNormalize3(normal);
        dReal offset = dCalcVectorDot3(normal, points[a].data());
        for (const Vec &point : points) {
            if (dCalcVectorDot3(normal, point.data()) > offset + 1e-6) return;
        }
        planes.insert(planes.end(), {normal[0], normal[1], normal[2], offset});
        faces.insert(faces.end(), {3, a, b, c});
    }
};

dMass mass_of(const Entity &entity, const Form &form) {
    Vec size = to_ode(form.size);
    dMass mass;
    switch (form.type) {
    case BALL: dMassSetSphere(&mass, entity.density, form.size[0]); break;
    case CAPSULE: dMassSetCapsule(&mass, entity.density, 3, form.size[0], 2 * form.size[1]); break;
    default: dMassSetBox(&mass, entity.density, 2 * size[0], 2 * size[1], 2 * size[2]);
    }
    // ODE has no rotation lock. A huge inertia gives one without the solver rows of a joint.
    if (entity.locked) dMassSetSphereTotal(&mass, mass.mass, 1e6);
    return mass;
}

dSpaceID create_quadtree(const Scene &scene) {
    float reach = 1;
    for (const Entity &entity : scene.entities) {
        reach = std::max({reach, std::abs(entity.pose.position[0]), std::abs(entity.pose.position[2])});
    }
    dVector3 centre = {}, extents = {reach + 5, reach + 5, reach + 5};
    int depth = std::clamp(int(std::log2(reach / 2)), 1, 8); // leaves of 4 to 8 metres
    return dQuadTreeSpaceCreate(nullptr, centre, extents, depth);
}

class OdePeer : public Peer {
  public:
    explicit OdePeer(Scene &scene)
        : scene(scene), asleep(create_quadtree(scene)), hulls(scene.forms.size()),
          items(scene.entities.size()) {
        Vec gravity = to_ode(scene.gravity);
        dWorldSetData(world, this);
        dWorldSetGravity(world, gravity[0], gravity[1], gravity[2]);
        dWorldSetContactSurfaceLayer(world, 0.005); // resting contacts stay closed rather than flicker
        dWorldSetContactMaxCorrectingVel(world, 3); // deep overlaps do not launch bodies
        dWorldSetAutoDisableFlag(world, scene.sleep);
        dWorldSetAutoDisableLinearThreshold(world, 0.05);
        dWorldSetAutoDisableAngularThreshold(world, 0.05);
        dWorldSetAutoDisableAverageSamplesCount(world, SLEEP_SAMPLES);
        // Half a second in all, as in Jolt.
        dWorldSetAutoDisableSteps(world, std::max(1, int(std::lround(0.5 / scene.dt)) - SLEEP_SAMPLES));

        for (size_t i = 0; i < scene.forms.size(); i++) {
            const Form &form = scene.forms[i];
            if (form.type >= OCTAHEDRON) hulls[i].emplace_back(corners(form, 0));
            if (form.type == STELLA) hulls[i].emplace_back(corners(form, 1));
        }
    }

    void add(int index) override {
        const Entity &entity = scene.entities[index];
        Item &item = items[index];
        Vec position = to_ode(entity.pose.position);
        auto [x, y, z, w] = entity.pose.rotation;
        dQuaternion rotation = {w, z, x, y};
        dNormalize4(rotation);

        item.geoms = create_geoms(entity.form);
        if (entity.body != STATIC) {
            item.body = create_body(entity);
            dBodySetData(item.body, &item);
            dBodySetPosition(item.body, position[0], position[1], position[2]);
            dBodySetQuaternion(item.body, rotation);
        }
        for (dGeomID geom : item.geoms) {
            if (!geom) continue;
            if (item.body) {
                dGeomSetBody(geom, item.body);
            } else {
                dGeomSetPosition(geom, position[0], position[1], position[2]);
                dGeomSetQuaternion(geom, rotation);
            }
            dGeomSetData(geom, &item);
            dGeomSetCategoryBits(geom, entity.group);
            dGeomSetCollideBits(geom, entity.mask);
        }
        place(index, item.body ? awake : fixed);
    }

    void remove(int index) override {
        place(index, nullptr);
        for (dGeomID geom : items[index].geoms) {
            if (geom) dGeomDestroy(geom);
        }
        if (items[index].body) dBodyDestroy(items[index].body);
    }

    void commit(bool first) override {
        if (!first) return;
        std::vector<int> small; // the floor and walls stay at the top, where they widen no other space
        for (int index = 0; index < scene.initial; index++) {
            const Entity &entity = scene.entities[index];
            auto [x, y, z] = scene.forms[entity.form].size;
            if (entity.body == STATIC && std::max({x, y, z}) < 5) small.push_back(index);
        }
        nest(small.data(), small.data() + small.size(), fixed);
        dSpaceClean(fixed);
    }

    void set_velocity(int index, const Drive &drive) override {
        dBodyID body = items[index].body;
        Vec velocity = to_ode(steer(from_ode(dBodyGetLinearVel(body)), drive));
        dBodySetLinearVel(body, velocity[0], velocity[1], velocity[2]);
        if (items[index].slot < 0) {
            dBodyEnable(body);
            place(index, awake);
        }
    }

    void step() override {
        find_contacts();
        if (!dWorldQuickStep(world, scene.dt)) die("ODE ran out of memory");
        dJointGroupEmpty(contacts);
        scene.report_changes(touching);
        // ODE's spaces go on testing disabled bodies, so sleepers move to a space that is only ever queried.
        for (size_t slot = scene.sleep ? active.size() : 0; slot-- > 0;) {
            if (!dBodyIsEnabled(items[active[slot]].body)) place(active[slot], asleep);
        }
        for (int index : woken) place(index, awake);
        woken.clear();
    }

  private:
    using Geoms = std::array<dGeomID, 2>; // only a stella has a second

    struct Item {
        dBodyID body = nullptr;
        Geoms geoms = {};
        int slot = -1; // its place in `active`
    };

    Scene &scene;
    dWorldID world = dWorldCreate();
    dJointGroupID contacts = dJointGroupCreate(0);
    dSpaceID awake = dSweepAndPruneSpaceCreate(nullptr, dSAP_AXES_XYZ);
    dSpaceID asleep;
    dSpaceID fixed = dSimpleSpaceCreate(nullptr);
    std::vector<std::vector<Hull>> hulls; // by form
    std::vector<Item> items;
    std::vector<int> active; // the entities in `awake`
    std::vector<int> woken;  // the sleepers that this step has moved
    std::vector<uint64_t> touching;

    int index_of(void *item) const {
        return int(static_cast<Item *>(item) - items.data());
    }

    Geoms create_geoms(int form_index) const {
        const Form &form = scene.forms[form_index];
        Vec size = to_ode(form.size);
        switch (form.type) {
        case BALL: return {dCreateSphere(nullptr, form.size[0])};
        case CAPSULE: return {dCreateCapsule(nullptr, form.size[0], 2 * form.size[1])};
        case CUBOID: return {dCreateBox(nullptr, 2 * size[0], 2 * size[1], 2 * size[2])};
        case OCTAHEDRON: return {hulls[form_index][0].create_geom()};
        default: return {hulls[form_index][0].create_geom(), hulls[form_index][1].create_geom()};
        }
    }

    dBodyID create_body(const Entity &entity) {
        dBodyID body = dBodyCreate(world);
        if (entity.body == DYNAMIC) {
            dMass mass = mass_of(entity, scene.forms[entity.form]);
            dBodySetMass(body, &mass);
        } else {
            dBodySetKinematic(body);
        }
        Vec linear = to_ode(entity.velocity), angular = to_ode(entity.angular_velocity);
        dBodySetLinearVel(body, linear[0], linear[1], linear[2]);
        dBodySetAngularVel(body, angular[0], angular[1], angular[2]);
        dBodySetGyroscopicMode(body, 0); // off in Jolt too, and it costs a matrix inverse for each body
        dBodySetMovedCallback(body, on_moved);
        return body;
    }

    // Puts an entity's geoms in a space, or in none, and keeps `active` in step.
    void place(int index, dSpaceID space) {
        Item &item = items[index];
        for (dGeomID geom : item.geoms) {
            if (!geom) continue;
            if (dSpaceID old = dGeomGetSpace(geom)) dSpaceRemove(old, geom);
            dReal box[6];
            dGeomGetAABB(geom,
                         box); // a quadtree files a geom by its last box; stale ones pile up in one list
            if (space) dSpaceAdd(space, geom);
        }
        if (item.slot >= 0) {
            active[item.slot] = active.back();
            items[active.back()].slot = item.slot;
            active.pop_back();
            item.slot = -1;
        }
        if (space == awake) {
            item.slot = int(active.size());
            active.push_back(index);
        }
    }

    // Sorts static entities into nested spaces, four slabs at a time along their widest spread. A quadtree
    // does worse: it ignores height, and every query meets all that straddle its borders.
    void nest(int *first, int *last, dSpaceID space) {
        ptrdiff_t count = last - first;
        if (count <= 8) {
            std::for_each(first, last, [&](int index) { place(index, space); });
            return;
        }
        auto along = [this](ptrdiff_t axis) {
            return [this, axis](int a, int b) {
                return scene.poses[a].position[axis] < scene.poses[b].position[axis];
            };
        };
        V3 spread;
        for (int axis = 0; axis < 3; axis++) {
            auto [low, high] = std::minmax_element(first, last, along(axis));
            spread[axis] = scene.poses[*high].position[axis] - scene.poses[*low].position[axis];
        }
        std::sort(first, last, along(std::max_element(spread.begin(), spread.end()) - spread.begin()));
        for (int slab = 0; slab < 4; slab++) {
            nest(first + count * slab / 4, first + count * (slab + 1) / 4, dSimpleSpaceCreate(space));
        }
    }

    void find_contacts() {
        dSpaceCollide(awake, this, on_near);
        bool any_sleepers = dSpaceGetNumGeoms(asleep) > 0;
        for (int index : active) {
            for (dGeomID geom : items[index].geoms) {
                if (!geom) continue;
                dSpaceCollide2(geom, reinterpret_cast<dGeomID>(fixed), this, on_near);
                if (any_sleepers) dSpaceCollide2(geom, reinterpret_cast<dGeomID>(asleep), this, on_near);
            }
        }
    }

    static void on_near(void *peer, dGeomID a, dGeomID b) {
        if (dGeomIsSpace(a) || dGeomIsSpace(b)) {
            dSpaceCollide2(a, b, peer, on_near);
        } else {
            static_cast<OdePeer *>(peer)->collide(a, b);
        }
    }

    void collide(dGeomID geom_a, dGeomID geom_b) {
        int index_a = index_of(dGeomGetData(geom_a)), index_b = index_of(dGeomGetData(geom_b));
        const Entity &a = scene.entities[index_a], &b = scene.entities[index_b];
        // ODE's own filter passes a pair if either side agrees.
        if (!(a.group & b.mask) || !(b.group & a.mask)) return;
        bool solid = !a.sensor && !b.sensor && (a.body == DYNAMIC || b.body == DYNAMIC);
        dContactGeom points[MAX_CONTACTS];
        // Not CONTACTS_UNIMPORTANT for sensors: with it, ODE reports overlaps with boxes that are not there.
        int count = dCollide(geom_a, geom_b, solid ? MAX_CONTACTS : 1, points, sizeof *points);
        if (count == 0) return;
        touching.push_back(pair_key(index_a, index_b));
        if (!solid) return;

        dContact contact = {};
        contact.surface.mu = std::sqrt(a.friction * b.friction);
        contact.surface.bounce = std::max(a.restitution, b.restitution);
        contact.surface.bounce_vel = 1;
        // With dContactApprox1, friction scales with load.
        contact.surface.mode = dContactApprox1 | (contact.surface.bounce > 0 ? dContactBounce : 0);
        for (int i = 0; i < count; i++) {
            contact.geom = points[i];
            dJointAttach(dJointCreateContact(world, contacts, &contact), items[index_a].body,
                         items[index_b].body);
        }
    }

    static void on_moved(dBodyID body) {
        OdePeer &peer = *static_cast<OdePeer *>(dWorldGetData(dBodyGetWorld(body)));
        int index = peer.index_of(dBodyGetData(body));
        const dReal *q = dBodyGetQuaternion(body);
        peer.scene.poses[index] = {from_ode(dBodyGetPosition(body)),
                                   {float(q[2]), float(q[3]), float(q[1]), float(q[0])}};
        if (peer.items[index].slot < 0) peer.woken.push_back(index);
    }
};

} // namespace

int main(int argc, char **argv) {
    if (argc != 2) die("usage: ode FLATTENED_SCENE");
    dInitODE2(0);
    dAllocateODEDataForThread(dAllocateMaskAll);

    Scene scene(argv[1]);
    OdePeer peer(scene);
    play(scene, peer);
}
