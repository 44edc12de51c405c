// What the peers' drivers share: a flattened scene, the timed tick loop and the summary line.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "rays.h"

namespace bench {

// These numbers are those of bench/flatten.py.
enum { BALL, CAPSULE, CUBOID, OCTAHEDRON, STELLA, MESH, HEIGHTFIELD };
enum { STATIC, KINEMATIC, DYNAMIC };
enum { SPAWN, DESPAWN, SET_VELOCITY, SET_DRIVE, ADD_JOINT, RAYCASTS };
enum { HINGE_JOINT, BALL_JOINT };

struct Form {
    int type;
    V3 size; // radius and half height, or half extents; of a heightfield, its cell and its samples a side
    std::vector<float> numbers;    // a mesh's vertices, or a heightfield's rows
    std::vector<uint32_t> indices; // three for each triangle of a mesh
};

struct Pose {
    V3 position;
    std::array<float, 4> rotation;
};

struct Drive {
    int axes; // a bit for each axis that is driven
    V3 velocity;
};

struct Entity {
    Pose pose;
    V3 velocity, angular_velocity;
    int form, body, sensor, locked, group, mask;
    float density, friction, restitution;
    Drive drive;
};

// No entity is the `b` of two joints.
struct Joint {
    int type, a, b;
    V3 anchor, axis;
    float low, high, swing_limit;
};

struct Action {
    int tick, op;
    int target; // the index of an entity, a joint or a volley
    Drive value;
};

struct Event {
    int a, b;
    bool start;
};

class Scene {
  public:
    int ticks = 0;
    bool sleep = true;
    float dt = 0;
    V3 gravity = {};
    std::vector<Form> forms;
    std::vector<Entity> entities;
    int initial = 0; // this many entities exist from the start; the rest are spawned
    std::vector<Joint> joints;
    std::vector<Volley> volleys;
    std::vector<Action> actions;

    // What a tick hands to the game.
    std::vector<Pose> poses;
    std::vector<Event> events;

    explicit Scene(const char *path);

    // Whether a dynamic body starts out covering more than its own size in a step.
    bool is_fast(const Entity &entity) const;

    // Peers report each tetrahedron of a stella, and triangles; the game gets one contact for each pair of
    // entities.
    void report(int a, int b, bool start);

    // For peers without events: compares this step's touching pairs with the last step's, and empties `now`.
    void report_changes(std::vector<uint64_t> &now);

  private:
    std::vector<bool> has_parts;
    std::unordered_map<uint64_t, int> parts_touching;
    std::vector<uint64_t> touching;
};

// An engine that plays a scene. It knows an entity by its index in the scene.
class Peer {
  public:
    virtual ~Peer() = default;
    virtual void add(int index) = 0;
    virtual void remove(int index) = 0;
    // Follows each batch of adds and removes. The first batch is the level.
    virtual void commit(bool first) = 0;
    virtual void set_velocity(int index, const Drive &drive) = 0;
    // Only for the peers that run.py gives joints and rays to.
    virtual void join(const Joint &joint);
    // Writes the nearest hit of each ray on the front of a solid.
    virtual void cast(const std::vector<Ray> &rays, std::vector<Hit> &hits);
    // Also reports the events and writes back the poses.
    virtual void step() = 0;
};

// Plays the whole scene and prints the summary line.
void play(Scene &scene, Peer &peer);

[[noreturn]] void die(const char *why);

// The corners of an octahedron, or of tetrahedron `part` (0 or 1) of a stella.
std::vector<V3> corners(const Form &form, int part);

inline uint64_t pair_key(int a, int b) {
    return a < b ? uint64_t(a) << 32 | uint32_t(b) : uint64_t(b) << 32 | uint32_t(a);
}

// `velocity` with the driven components replaced.
inline V3 steer(V3 velocity, const Drive &drive) {
    for (int axis = 0; axis < 3; axis++) {
        if (drive.axes >> axis & 1) velocity[axis] = drive.velocity[axis];
    }
    return velocity;
}

} // namespace bench
