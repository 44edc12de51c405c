// Jolt on one thread: 10 velocity and 2 position iterations, batched adds and removes, no body locks, and
// linear casts for fast bodies.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <map>

#include "harness.h"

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

  private:
    enum { GROUP, MASK, IS_STATIC };
    using Kind = std::array<int, 4>;
    std::vector<Kind> kinds;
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

RefConst<Shape> make_shape(const Form &form, float density) {
    if (form.type != STELLA) return convex_shape(form, 0, density);
    StaticCompoundShapeSettings both;
    for (int part : {0, 1})
        both.AddShape(Vec3::sZero(), Quat::sIdentity(), convex_shape(form, part, density));
    return both.Create().Get().GetPtr();
}

class JoltPeer : public Peer, public ContactListener {
  public:
    JoltPeer(Scene &scene, Capacity capacity)
        : scene(scene), scratch((size_t(32) << 20) + size_t(1024) * capacity.contacts), jobs(cMaxPhysicsJobs),
          bodies(scene.entities.size()), owners(capacity.bodies) {
        for (const Entity &entity : scene.entities) layers.of(entity);
        system.Init(capacity.bodies, 0, capacity.pairs, capacity.contacts, layers, layers, layers);
        system.SetGravity(to_jolt(scene.gravity));
        system.SetContactListener(this);
        touches.reserve(2 * capacity.contacts);
    }

    void add(int index) override {
        const Entity &entity = scene.entities[index];
        auto [x, y, z, w] = entity.pose.rotation;
        BodyCreationSettings def(shape_of(entity), to_jolt(entity.pose.position),
                                 Quat(x, y, z, w).Normalized(), EMotionType(entity.body), layers.of(entity));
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

    void step() override {
        if (system.Update(scene.dt, 1, &scratch, &jobs) != EPhysicsUpdateError::None)
            die("a Jolt buffer overflowed");
        for (const Touch &touch : touches) scene.report(owner(touch.a), owner(touch.b), touch.start);
        touches.clear();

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
        touches.push_back({a.GetID(), b.GetID(), true});
    }

    void OnContactRemoved(const SubShapeIDPair &pair) override {
        touches.push_back({pair.GetBody1ID(), pair.GetBody2ID(), false});
    }

  private:
    struct Touch {
        BodyID a, b;
        bool start;
    };

    Scene &scene;
    Layers layers;
    PhysicsSystem system;
    TempAllocatorImpl scratch;
    JobSystemSingleThreaded jobs;
    std::map<std::pair<int, float>, RefConst<Shape>> shapes; // by form and density
    std::vector<Body *> bodies;
    // By body slot and parity of sequence number, because a removed contact may name a destroyed body.
    std::vector<std::array<int, 2>> owners;
    std::vector<BodyID> added, removed;
    std::vector<Touch> touches;

    BodyInterface &api() {
        return system.GetBodyInterfaceNoLock();
    }

    int &owner(BodyID id) {
        return owners[id.GetIndex()][id.GetSequenceNumber() & 1];
    }

    const Shape *shape_of(const Entity &entity) {
        RefConst<Shape> &shape = shapes[{entity.form, entity.density}];
        if (!shape) shape = make_shape(scene.forms[entity.form], entity.density);
        return shape;
    }
};

} // namespace

int main(int argc, char **argv) {
    if (argc != 2) die("usage: jolt FLATTENED_SCENE");
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();

    Scene scene(argv[1]);
    JoltPeer peer(scene, capacity_for(scene));
    play(scene, peer);
}
