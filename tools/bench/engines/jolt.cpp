/* Jolt on one thread with its default settings, and with static bodies in a tree of their own. */
#include "engine_class.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/PhysicsSettings.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <optional>
#include <vector>

namespace {

enum : JPH::ObjectLayer { STATIC_LAYER, LOOSE_LAYER, LINK_LAYER, LAYER_COUNT };
const unsigned tree_count = 2;

/* Jolt wants its limits in advance. These are ample, and a step that exceeds them gives up. */
const unsigned pairs_per_body = 8, spare_pairs = 1024;
const size_t scratch_bytes_per_pair = 1024, spare_scratch_bytes = 4 << 20;

JPH::Vec3 to_jolt(od_vec3 v) {
    return {float(v.x), float(v.y), float(v.z)};
}

od_vec3 from_jolt(JPH::Vec3Arg v) {
    return od_v3(v.GetX(), v.GetY(), v.GetZ());
}

/* Jolt's capsules lie along Y. Turning the whole body spares it a wrapper around the shape. */
od_quat body_turn(const bench_shape &shape) {
    return shape.type == OD_SHAPE_CAPSULE ? od_quat_from_rpy(od_v3(OD_PI / 2, 0, 0))
                                          : od_quat_identity();
}

JPH::Shape *make_shape(const bench_shape &shape) {
    switch (shape.type) {
    case OD_SHAPE_SPHERE:
        return new JPH::SphereShape(float(shape.radius));
    case OD_SHAPE_CAPSULE:
        return new JPH::CapsuleShape(float(shape.length / 2), float(shape.radius));
    case OD_SHAPE_BOX:
        return new JPH::BoxShape(to_jolt(od_scale(shape.size, 0.5)));
    case OD_SHAPE_PLANE:
        return new JPH::PlaneShape(JPH::Plane(JPH::Vec3::sAxisZ(), 0));
    default:
        bench_give_up("Jolt is not set up for a %s", od_shape_type_name(shape.type));
    }
}

struct Library {
    Library() {
        if (!JPH::VerifyJoltVersionID()) {
            bench_give_up("this Jolt was built with other options than conda-forge's 5.5");
        }
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }

    ~Library() {
        JPH::UnregisterTypes();
        delete JPH::Factory::sInstance;
    }
};

class World {
  public:
    explicit World(const bench_description &description)
        : scene(description), most_pairs(spare_pairs + pairs_per_body * scene.body_count),
          scratch(spare_scratch_bytes + scratch_bytes_per_pair * most_pairs) {
        set_up_layers();
        system.Init(scene.body_count, 0, most_pairs, most_pairs, trees, *tree_filter, layer_filter);
        system.SetGravity(to_jolt(od_v3(0, 0, -BENCH_GRAVITY)));
        std::vector<JPH::Ref<JPH::Shape>> shapes;
        for (int i = 0; i < scene.shape_count; i++) {
            shapes.emplace_back(make_shape(scene.shapes[i]));
        }
        for (int i = 0; i < scene.body_count; i++) {
            add_body(scene.bodies[i], shapes[scene.bodies[i].shape]);
        }
        for (int i = 0; i < scene.joint_count; i++) {
            add_servo(scene.joints[i]);
        }
        system.OptimizeBroadPhase();
    }

    void step(const double *targets) {
        for (size_t i = 0; i < servos.size(); i++) {
            servos[i]->SetTargetAngle(float(targets[i]));
        }
        if (system.Update(float(scene.step), 1, &scratch, &jobs) !=
            JPH::EPhysicsUpdateError::None) {
            bench_give_up("Jolt ran out of room for contacts");
        }
    }

    bench_state read(int index) const {
        const JPH::Body *body = bodies[index];
        JPH::Quat turn = body->GetRotation();
        od_quat back = od_quat_inverse(body_turn(scene.shapes[scene.bodies[index].shape]));
        return {{from_jolt(body->GetPosition()),
                 od_quat_mul({turn.GetW(), turn.GetX(), turn.GetY(), turn.GetZ()}, back)},
                from_jolt(body->GetLinearVelocity())};
    }

    double cast_ray(const od_ray &ray) const {
        JPH::RRayCast cast(to_jolt(ray.origin), to_jolt(od_scale(ray.direction, ray.range)));
        JPH::RayCastResult hit;
        bool found = system.GetNarrowPhaseQueryNoLock().CastRay(cast, hit);
        return found ? hit.mFraction * ray.range : ray.range;
    }

  private:
    void set_up_layers() {
        for (JPH::ObjectLayer layer = 0; layer < LAYER_COUNT; layer++) {
            trees.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer != STATIC_LAYER));
            layer_filter.EnableCollision(LOOSE_LAYER, layer);
        }
        layer_filter.EnableCollision(LINK_LAYER, STATIC_LAYER);
        tree_filter.emplace(trees, tree_count, layer_filter, LAYER_COUNT);
    }

    void add_body(const bench_body &body, const JPH::Shape *shape) {
        bool moves = body.mass > 0;
        od_quat turn = od_quat_mul(body.pose.rotation, body_turn(scene.shapes[body.shape]));
        JPH::BodyCreationSettings settings(
            shape, to_jolt(body.pose.position),
            JPH::Quat(float(turn.x), float(turn.y), float(turn.z), float(turn.w)),
            moves ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static,
            body.link ? LINK_LAYER : (moves ? LOOSE_LAYER : STATIC_LAYER));
        settings.mFriction = float(BENCH_FRICTION);
        settings.mLinearDamping = settings.mAngularDamping = 0;
        settings.mAllowSleeping = scene.sleep;
        settings.mLinearVelocity = to_jolt(body.velocity);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = float(body.mass);
        JPH::BodyInterface &interface = system.GetBodyInterfaceNoLock();
        bodies.push_back(interface.CreateBody(settings));
        interface.AddBody(bodies.back()->GetID(), moves && !body.asleep
                                                      ? JPH::EActivation::Activate
                                                      : JPH::EActivation::DontActivate);
    }

    /* The servo is a critically damped spring at half the stepping frequency. */
    void add_servo(const bench_joint &hinge) {
        JPH::HingeConstraintSettings settings;
        settings.mPoint1 = settings.mPoint2 = to_jolt(hinge.anchor);
        settings.mHingeAxis1 = settings.mHingeAxis2 = to_jolt(hinge.axis);
        settings.mNormalAxis1 = settings.mNormalAxis2 = to_jolt(od_perpendicular(hinge.axis));
        settings.mMotorSettings = JPH::MotorSettings(float(0.5 / scene.step), 1);
        settings.mMotorSettings.SetTorqueLimit(float(hinge.max_effort));
        JPH::Body &parent =
            hinge.parent == BENCH_WORLD ? JPH::Body::sFixedToWorld : *bodies[hinge.parent];
        servos.push_back(
            static_cast<JPH::HingeConstraint *>(settings.Create(parent, *bodies[hinge.child])));
        servos.back()->SetMotorState(JPH::EMotorState::Position);
        system.AddConstraint(servos.back());
    }

    Library library;
    const bench_description &scene;
    unsigned most_pairs;
    JPH::TempAllocatorImpl scratch;
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::BroadPhaseLayerInterfaceTable trees{LAYER_COUNT, tree_count};
    JPH::ObjectLayerPairFilterTable layer_filter{LAYER_COUNT};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> tree_filter;
    JPH::PhysicsSystem system;
    std::vector<JPH::Body *> bodies;
    std::vector<JPH::HingeConstraint *> servos;
};

} // namespace

const bench_engine bench_jolt = bench_engine_of<World>("jolt", "Jolt");
