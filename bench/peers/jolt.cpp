// Jolt with 10 velocity and 2 position iterations, batched adds and removes, no body locks, and
// linear casts for fast bodies that have no joints.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <cstdlib>
#include <map>
#include <string_view>

#include "harness.h"
#include "jolt_threads.h"

using namespace bench;
using namespace JPH;

namespace {

Vec3 to_jolt(const V3 &v) {
    return {v[0], v[1], v[2]};
}

V3 from_jolt(Vec3 v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

// One object layer, with a broad-phase tree of its own, for each combination of filter, static and sensor.
class Layers : public BroadPhaseLayerInterface,
               public ObjectVsBroadPhaseLayerFilter,
               public ObjectLayerPairFilter {
  public:
    ObjectLayer of(const Entity &entity) {
        Kind kind = {entity.group, entity.mask, entity.body == STATIC, entity.sensor};
        size_t layer = std::find(kinds.begin(), kinds.end(), kind) - kinds.begin();
        if (layer == kinds.size()) kinds.push_back(kind);
        return ObjectLayer(layer);
    }

    uint GetNumBroadPhaseLayers() const override {
        return uint(kinds.size());
    }

    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override {
        return BroadPhaseLayer(BroadPhaseLayer::Type(layer));
    }

    bool ShouldCollide(ObjectLayer a, BroadPhaseLayer b) const override {
        return ShouldCollide(a, ObjectLayer(b.GetValue()));
    }

    bool ShouldCollide(ObjectLayer a, ObjectLayer b) const override {
        return (kinds[a][GROUP] & kinds[b][MASK]) && (kinds[a][MASK] & kinds[b][GROUP]) &&
               !(kinds[a][IS_STATIC] && kinds[b][IS_STATIC]);
    }

    bool holds_sensors(BroadPhaseLayer layer) const {
        return kinds[layer.GetValue()][IS_SENSOR];
    }

  private:
    enum { GROUP, MASK, IS_STATIC, IS_SENSOR };
    using Kind = std::array<int, 4>;
    std::vector<Kind> kinds;
};

// Keeps rays out of the sensors' trees altogether.
class SolidLayers : public BroadPhaseLayerFilter {
  public:
    explicit SolidLayers(const Layers &layers) : layers(layers) {}

    bool ShouldCollide(BroadPhaseLayer layer) const override {
        return !layers.holds_sensors(layer);
    }

  private:
    const Layers &layers;
};

// Joined bodies do not collide. A body's group is its entity, and its subgroup the entity that it hangs from.
class JoinedFilter : public GroupFilter {
  public:
    bool CanCollide(const CollisionGroup &a, const CollisionGroup &b) const override {
        return a.GetSubGroupID() != b.GetGroupID() && b.GetSubGroupID() != a.GetGroupID();
    }
};

// Jolt's buffers do not grow, so they are sized for the scene's busiest moment.
struct Capacity {
    uint bodies, pairs, contacts;
};

Capacity capacity_for(const Scene &scene) {
    uint alive = scene.initial, most = alive;
    for (const Action &action : scene.actions) {
        if (action.op == SPAWN) most = std::max(most, ++alive);
        if (action.op == DESPAWN) alive--;
    }
    uint moving = most;
    for (int index = 0; index < scene.initial; index++) {
        if (scene.entities[index].body == STATIC) moving--;
    }
    return {most + moving, 16384 + 10 * moving, 16384 + 5 * moving};
}

RefConst<Shape> convex_shape(const Form &form, int part, float density) {
    Ref<ConvexShapeSettings> settings;
    if (form.type == BALL) {
        settings = new SphereShapeSettings(form.size[0]);
    } else if (form.type == CAPSULE) {
        settings = new CapsuleShapeSettings(form.size[1], form.size[0]);
    } else if (form.type == CUBOID) {
        settings = new BoxShapeSettings(to_jolt(form.size));
    } else {
        Array<Vec3> points;
        for (const V3 &corner : corners(form, part)) points.push_back(to_jolt(corner));
        settings = new ConvexHullShapeSettings(points);
    }
    settings->mDensity = density;
    return settings->Create().Get().GetPtr();
}

RefConst<Shape> mesh_shape(const Form &form) {
    VertexList vertices;
    IndexedTriangleList triangles;
    for (size_t i = 0; i < form.numbers.size(); i += 3) {
        vertices.emplace_back(form.numbers[i], form.numbers[i + 1], form.numbers[i + 2]);
    }
    for (size_t i = 0; i < form.indices.size(); i += 3) {
        triangles.emplace_back(form.indices[i], form.indices[i + 1], form.indices[i + 2], 0);
    }
    return MeshShapeSettings(vertices, triangles).Create().Get().GetPtr();
}

// Jolt cuts a cell along its other diagonal. To get the same triangles, the samples are laid out a quarter
// turn back, and rotation_of turns the body.
RefConst<Shape> heightfield_shape(const Form &form) {
    float cell = form.size[0];
    auto side = size_t(form.size[1]);
    std::vector<float> samples;
    for (size_t column = 0; column < side; column++) {
        for (size_t row = side; row-- > 0;) samples.push_back(form.numbers[row * side + column]);
    }
    Vec3 offset(-cell * float(side - 1), 0, 0), scale(cell, 1, cell);
    return HeightFieldShapeSettings(samples.data(), offset, scale, uint32(side)).Create().Get().GetPtr();
}

Quat rotation_of(const Entity &entity, const Form &form) {
    auto [x, y, z, w] = entity.pose.rotation;
    Quat rotation = Quat(x, y, z, w).Normalized();
    return form.type == HEIGHTFIELD ? rotation * Quat::sRotation(Vec3::sAxisY(), JPH_PI / 2) : rotation;
}

RefConst<Shape> make_shape(const Form &form, float density) {
    if (form.type == MESH) return mesh_shape(form);
    if (form.type == HEIGHTFIELD) return heightfield_shape(form);
    if (form.type != STELLA) return convex_shape(form, 0, density);
    StaticCompoundShapeSettings both;
    for (int part : {0, 1})
        both.AddShape(Vec3::sZero(), Quat::sIdentity(), convex_shape(form, part, density));
    return both.Create().Get().GetPtr();
}

Constraint *make_hinge(const Joint &joint, Body &a, Body &b) {
    HingeConstraintSettings hinge;
    hinge.mPoint1 = hinge.mPoint2 = to_jolt(joint.anchor);
    hinge.mHingeAxis1 = hinge.mHingeAxis2 = to_jolt(joint.axis).Normalized();
    hinge.mNormalAxis1 = hinge.mNormalAxis2 = hinge.mHingeAxis1.GetNormalizedPerpendicular();
    hinge.mLimitsMin = joint.low;
    hinge.mLimitsMax = joint.high;
    return hinge.Create(a, b);
}

Constraint *make_ball(const Joint &joint, Body &a, Body &b) {
    SwingTwistConstraintSettings ball;
    ball.mPosition1 = ball.mPosition2 = to_jolt(joint.anchor);
    ball.mTwistAxis1 = ball.mTwistAxis2 = to_jolt(joint.axis).Normalized();
    ball.mPlaneAxis1 = ball.mPlaneAxis2 = ball.mTwistAxis1.GetNormalizedPerpendicular();
    ball.mNormalHalfConeAngle = ball.mPlaneHalfConeAngle = joint.swing_limit;
    ball.mTwistMinAngle = joint.low;
    ball.mTwistMaxAngle = joint.high;
    return ball.Create(a, b);
}

class JoltPeer : public Peer, public ContactListener {
  public:
    JoltPeer(Scene &scene, Capacity capacity, int thread_count)
        : scene(scene), scratch((size_t(32) << 20) + size_t(1024) * capacity.contacts), threads(thread_count),
          bodies(scene.entities.size()), owners(capacity.bodies), touches(thread_count) {
        for (const Entity &entity : scene.entities) layers.of(entity);
        system.Init(capacity.bodies, 0, capacity.pairs, capacity.contacts, layers, layers, layers);
        system.SetGravity(to_jolt(scene.gravity));
        system.SetContactListener(this);
        for (Touches &own : touches) {
            own.starts.reserve(capacity.contacts);
            own.stops.reserve(capacity.contacts);
        }
    }

    void add(int index) override {
        const Entity &entity = scene.entities[index];
        BodyCreationSettings def(shape_of(entity), to_jolt(entity.pose.position),
                                 rotation_of(entity, scene.forms[entity.form]), EMotionType(entity.body),
                                 layers.of(entity));
        def.mLinearVelocity = to_jolt(entity.velocity);
        def.mAngularVelocity = to_jolt(entity.angular_velocity);
        def.mLinearDamping = 0;
        def.mAngularDamping = 0;
        def.mFriction = entity.friction;
        def.mRestitution = entity.restitution;
        def.mIsSensor = entity.sensor;
        def.mAllowSleeping = scene.sleep;
        if (entity.locked) {
            def.mAllowedDOFs =
                EAllowedDOFs::TranslationX | EAllowedDOFs::TranslationY | EAllowedDOFs::TranslationZ;
        }
        if (scene.is_fast(entity)) def.mMotionQuality = EMotionQuality::LinearCast;

        Body *body = api().CreateBody(def);
        if (!body) die("Jolt ran out of bodies");
        bodies[index] = body;
        owner(body->GetID()) = index;
        added.push_back(body->GetID());
    }

    void remove(int index) override {
        removed.push_back(bodies[index]->GetID());
    }

    void commit(bool first) override {
        if (int count = int(added.size())) {
            BodyInterface::AddState state = api().AddBodiesPrepare(added.data(), count);
            api().AddBodiesFinalize(added.data(), count, state, EActivation::Activate);
        }
        if (int count = int(removed.size())) {
            api().RemoveBodies(removed.data(), count);
            api().DestroyBodies(removed.data(), count);
        }
        added.clear();
        removed.clear();
        if (first) system.OptimizeBroadPhase();
    }

    void set_velocity(int index, const Drive &drive) override {
        Body &body = *bodies[index];
        body.SetLinearVelocityClamped(to_jolt(steer(from_jolt(body.GetLinearVelocity()), drive)));
        if (!body.IsActive() && body.IsInBroadPhase()) api().ActivateBody(body.GetID());
    }

    void join(const Joint &joint) override {
        Body &a = *bodies[joint.a], &b = *bodies[joint.b];
        system.AddConstraint(joint.type == HINGE_JOINT ? make_hinge(joint, a, b) : make_ball(joint, a, b));
        make_limb(joint.a);
        make_limb(joint.b);
        b.GetCollisionGroup().SetSubGroupID(joint.a);
    }

    void cast(const std::vector<Ray> &rays, std::vector<Hit> &hits) override {
        const NarrowPhaseQuery &query = system.GetNarrowPhaseQueryNoLock();
        SolidLayers solids(layers);
        threads.for_each(rays.size(), [&](size_t i) {
            RRayCast ray(to_jolt(rays[i].origin), to_jolt(rays[i].direction) * rays[i].max_distance);
            // The form of CastRay that takes no collector would hit the backs of triangles too.
            ClosestHitCollisionCollector<CastRayCollector> nearest;
            query.CastRay(ray, RayCastSettings(), nearest, solids);
            hits[i] = nearest.HadHit() ? describe(nearest.mHit, ray, rays[i].max_distance) : Hit{};
        });
    }

    void step() override {
        if (system.Update(scene.dt, 1, &scratch, &threads.jobs()) != EPhysicsUpdateError::None)
            die("a Jolt buffer overflowed");
        // Starts come first, so that a body that passes from one triangle to the next stays in contact.
        for (Touches &own : touches) report(own.starts, true);
        for (Touches &own : touches) report(own.stops, false);

        const BodyID *active = system.GetActiveBodiesUnsafe(EBodyType::RigidBody);
        uint count = system.GetNumActiveBodies(EBodyType::RigidBody);
        for (uint i = 0; i < count; i++) {
            int index = owner(active[i]);
            Quat q = bodies[index]->GetRotation();
            scene.poses[index] = {from_jolt(bodies[index]->GetPosition()),
                                  {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}};
        }
    }

    void OnContactAdded(const Body &a, const Body &b, const ContactManifold & /*manifold*/,
                        ContactSettings & /*settings*/) override {
        touches[Threads::seat()].starts.push_back({a.GetID(), b.GetID()});
    }

    void OnContactRemoved(const SubShapeIDPair &pair) override {
        touches[Threads::seat()].stops.push_back({pair.GetBody1ID(), pair.GetBody2ID()});
    }

  private:
    struct Touch {
        BodyID a, b;
    };

    // Each thread has its own, on a cache line of its own, so the listener needs no lock.
    struct alignas(JPH_CACHE_LINE_SIZE) Touches {
        std::vector<Touch> starts, stops;
    };

    Scene &scene;
    Layers layers;
    PhysicsSystem system;
    TempAllocatorImpl scratch;
    Threads threads;
    std::map<std::pair<int, float>, RefConst<Shape>> shapes; // by form and density
    Ref<JoinedFilter> joined = new JoinedFilter;
    std::vector<Body *> bodies;
    // By body slot and parity of sequence number, because a removed contact may name a destroyed body.
    std::vector<std::array<int, 2>> owners;
    std::vector<BodyID> added, removed;
    std::vector<Touches> touches;

    BodyInterface &api() {
        return system.GetBodyInterfaceNoLock();
    }

    int &owner(BodyID id) {
        return owners[id.GetIndex()][id.GetSequenceNumber() & 1];
    }

    void report(std::vector<Touch> &list, bool start) {
        for (const Touch &touch : list) scene.report(owner(touch.a), owner(touch.b), start);
        list.clear();
    }

    void make_limb(int index) {
        CollisionGroup &group = bodies[index]->GetCollisionGroup();
        if (group.GetGroupFilter()) return;
        group.SetGroupFilter(joined);
        group.SetGroupID(index);
        group.SetSubGroupID(index); // the default would equal the group of every body without joints
        // A linear cast would cost time, and stop one limb while the others go on.
        api().SetMotionQuality(bodies[index]->GetID(), EMotionQuality::Discrete);
    }

    Hit describe(const RayCastResult &result, const RRayCast &ray, float length) {
        int index = owner(result.mBodyID);
        Vec3 point = ray.GetPointOnRay(result.mFraction);
        Vec3 normal = bodies[index]->GetWorldSpaceSurfaceNormal(result.mSubShapeID2, point);
        return {index, result.mFraction * length, from_jolt(point), from_jolt(normal)};
    }

    const Shape *shape_of(const Entity &entity) {
        RefConst<Shape> &shape = shapes[{entity.form, entity.density}];
        if (!shape) shape = make_shape(scene.forms[entity.form], entity.density);
        return shape;
    }
};

} // namespace

int main(int argc, char **argv) {
    bool has_threads = argc == 4 && std::string_view(argv[2]) == "--threads";
    long threads = has_threads ? std::strtol(argv[3], nullptr, 10) : 1;
    if ((argc != 2 && !has_threads) || threads < 1 || threads > Threads::MOST)
        die("usage: jolt FLATTENED_SCENE [--threads N], with N from 1 to 32");
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();

    Scene scene(argv[1]);
    JoltPeer peer(scene, capacity_for(scene), int(threads));
    play(scene, peer);
}
