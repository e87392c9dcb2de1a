/* Bullet with its default solver settings. A robot is a btMultiBody, as in PyBullet, and bounds are
 * updated only for bodies that are awake. */
#include "engine_class.h"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/Gimpact/btGImpactCollisionAlgorithm.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <BulletDynamics/Featherstone/btMultiBody.h>
#include <BulletDynamics/Featherstone/btMultiBodyConstraintSolver.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>
#include <BulletDynamics/Featherstone/btMultiBodyJointMotor.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace {

/* Bullet multiplies the two surfaces' coefficients. */
const btScalar surface_friction = btScalar(sqrt(BENCH_FRICTION));
const int link_group = 1 << 6;

btVector3 to_bullet(od_vec3 v) {
    return {btScalar(v.x), btScalar(v.y), btScalar(v.z)};
}

btQuaternion to_bullet(od_quat q) {
    return {btScalar(q.x), btScalar(q.y), btScalar(q.z), btScalar(q.w)};
}

btTransform to_bullet(od_pose pose) {
    return btTransform(to_bullet(pose.rotation), to_bullet(pose.position));
}

od_vec3 from_bullet(const btVector3 &v) {
    return od_v3(v.x(), v.y(), v.z());
}

class World {
  public:
    explicit World(const bench_description &description) : scene(description) {
        make_dynamics();
        for (int i = 0; i < scene.shape_count; i++) {
            shapes.emplace_back(make_shape(scene.shapes[i]));
        }
        objects.resize(scene.body_count);
        for (int i = 0; i < scene.body_count; i++) {
            if (!scene.bodies[i].link) {
                add_body(i);
            }
        }
        if (scene.joint_count > 0) {
            add_robot();
        } else {
            broad_phase.optimize(); /* it corrupts its tree on a plane, which only robots have */
        }
    }

    void step(const double *targets) {
        for (size_t i = 0; i < motors.size(); i++) {
            motors[i]->setPositionTarget(btScalar(targets[i]));
        }
        dynamics->stepSimulation(btScalar(scene.step), 0);
    }

    bench_state read(int index) const {
        const btTransform &transform = objects[index]->getWorldTransform();
        btQuaternion turn = transform.getRotation();
        const btRigidBody *body = btRigidBody::upcast(objects[index].get());
        return {{from_bullet(transform.getOrigin()), {turn.w(), turn.x(), turn.y(), turn.z()}},
                body ? from_bullet(body->getLinearVelocity()) : od_v3(0, 0, 0)};
    }

    double cast_ray(const od_ray &ray) const {
        btVector3 from = to_bullet(ray.origin);
        btVector3 to = to_bullet(od_add_scaled(ray.origin, ray.direction, ray.range));
        btCollisionWorld::ClosestRayResultCallback hit(from, to);
        dynamics->rayTest(from, to, hit);
        return hit.m_closestHitFraction * ray.range;
    }

  private:
    void make_dynamics() {
        if (scene.joint_count > 0) {
            auto *joint_solver = new btMultiBodyConstraintSolver;
            solver.reset(joint_solver);
            dynamics = std::make_unique<btMultiBodyDynamicsWorld>(&dispatcher, &broad_phase,
                                                                  joint_solver, &configuration);
        } else {
            solver = std::make_unique<btSequentialImpulseConstraintSolver>();
            dynamics = std::make_unique<btDiscreteDynamicsWorld>(&dispatcher, &broad_phase,
                                                                 solver.get(), &configuration);
        }
        dynamics->setGravity(to_bullet(od_v3(0, 0, -BENCH_GRAVITY)));
        dynamics->setForceUpdateAllAabbs(false);
    }

    btCollisionShape *make_mesh() {
        const bench_terrain *terrain = &scene.terrain;
        for (int i = 0; i < terrain->columns * terrain->rows; i++) {
            triangles.findOrAddVertex(to_bullet(bench_terrain_vertex(terrain, i)), false);
        }
        for (int i = 0; i < 3 * bench_terrain_triangle_count(terrain); i += 3) {
            triangles.addTriangleIndices(bench_terrain_corner(terrain, i),
                                         bench_terrain_corner(terrain, i + 1),
                                         bench_terrain_corner(terrain, i + 2));
        }
        return new btBvhTriangleMeshShape(&triangles, true);
    }

    btCollisionShape *make_concave(const bench_shape &shape) {
        btTriangleMesh *mesh = concave_meshes.emplace_back(new btTriangleMesh).get();
        for (const od_vec3 *p = shape.points; p < shape.points + shape.point_count; p += 3) {
            mesh->addTriangle(to_bullet(p[0]), to_bullet(p[1]), to_bullet(p[2]), true);
        }
        auto *concave = new btGImpactMeshShape(mesh);
        concave->updateBound();
        btGImpactCollisionAlgorithm::registerAlgorithm(&dispatcher);
        return concave;
    }

    /* Bullet centres a heightfield between its bounds, so they are made symmetric. */
    btCollisionShape *make_heightfield() {
        const bench_terrain &terrain = scene.terrain;
        heights.assign(terrain.heights, terrain.heights + terrain.columns * terrain.rows);
        auto extremes = std::minmax_element(heights.begin(), heights.end());
        float reach = std::max(-*extremes.first, *extremes.second);
        auto *field = new btHeightfieldTerrainShape(terrain.columns, terrain.rows, heights.data(),
                                                    -reach, reach, 2, true);
        field->setLocalScaling(to_bullet(od_v3(terrain.cell, terrain.cell, 1)));
        field->buildAccelerator();
        return field;
    }

    btCollisionShape *make_shape(const bench_shape &shape) {
        switch (shape.type) {
        case OD_SHAPE_SPHERE:
            return new btSphereShape(btScalar(shape.radius));
        case OD_SHAPE_CAPSULE:
            return new btCapsuleShapeZ(btScalar(shape.radius), btScalar(shape.length));
        case OD_SHAPE_BOX:
            return new btBoxShape(to_bullet(od_scale(shape.size, 0.5)));
        case OD_SHAPE_CYLINDER:
            return new btCylinderShapeZ(
                to_bullet(od_v3(shape.radius, shape.radius, shape.length / 2)));
        case OD_SHAPE_CONVEX: {
            auto *hull = new btConvexHullShape;
            for (int i = 0; i < shape.point_count; i++) {
                hull->addPoint(to_bullet(shape.points[i]));
            }
            return hull;
        }
        case OD_SHAPE_MESH:
            return shape.points ? make_concave(shape) : make_mesh();
        case OD_SHAPE_HEIGHTFIELD:
            return make_heightfield();
        default:
            return new btStaticPlaneShape({0, 0, 1}, 0);
        }
    }

    btVector3 inertia_of(const bench_body &body) const {
        btVector3 inertia(0, 0, 0);
        if (body.mass > 0) {
            shapes[body.shape]->calculateLocalInertia(btScalar(body.mass), inertia);
        }
        return inertia;
    }

    void add_body(int index) {
        const bench_body &body = scene.bodies[index];
        auto *rigid = new btRigidBody(btScalar(body.mass), nullptr, shapes[body.shape].get(),
                                      inertia_of(body));
        objects[index].reset(rigid);
        rigid->setCenterOfMassTransform(to_bullet(body.pose));
        rigid->setLinearVelocity(to_bullet(body.velocity));
        rigid->setFriction(surface_friction);
        dynamics->addRigidBody(rigid);
        if (body.asleep) {
            rigid->setActivationState(ISLAND_SLEEPING);
        } else if (body.mass > 0 && !scene.sleep) {
            rigid->setActivationState(DISABLE_DEACTIVATION);
        }
        if (body.car) {
            add_wheels(rigid, body.mass);
        }
    }

    /* Bullet takes spring and damper per kilogram of chassis. */
    void add_wheels(btRigidBody *chassis, double mass) {
        const bench_car &car = scene.car;
        btRaycastVehicle::btVehicleTuning tuning;
        tuning.m_suspensionStiffness = btScalar(car.spring / mass);
        tuning.m_suspensionCompression = tuning.m_suspensionDamping = btScalar(car.damper / mass);
        tuning.m_maxSuspensionForce = btScalar(mass * BENCH_GRAVITY);
        tuning.m_frictionSlip = btScalar(BENCH_FRICTION);
        if (!wheel_caster) {
            wheel_caster = std::make_unique<btDefaultVehicleRaycaster>(dynamics.get());
        }
        auto *vehicle = new btRaycastVehicle(tuning, chassis, wheel_caster.get());
        vehicles.emplace_back(vehicle);
        vehicle->setCoordinateSystem(1, 2, 0);
        double sag = mass * BENCH_GRAVITY / 4 / car.spring;
        for (int wheel = 0; wheel < 4; wheel++) {
            bool front = wheel < 2;
            od_vec3 mount =
                od_v3(front ? car.half_wheelbase : -car.half_wheelbase,
                      (wheel % 2 ? -car.track : car.track) / 2, car.wheel_z + car.travel);
            vehicle->addWheel(to_bullet(mount), {0, 0, -1}, {0, -1, 0}, btScalar(car.travel + sag),
                              btScalar(car.wheel_radius), tuning, front);
            vehicle->setSteeringValue(btScalar(front ? car.steering : 0), wheel);
            vehicle->applyEngineForce(btScalar(front ? 0 : car.drive_torque / car.wheel_radius),
                                      wheel);
        }
        dynamics->addAction(vehicle);
    }

    /* Hinge i carries link i, and the base is link -1. */
    int link_of(int body) const {
        int link = scene.joint_count - 1;
        while (link >= 0 && scene.joints[link].child != body) {
            link--;
        }
        return link;
    }

    od_pose pose_of(int body) const {
        return body == BENCH_WORLD ? od_pose_identity() : scene.bodies[body].pose;
    }

    void add_link(int link) {
        const bench_joint &hinge = scene.joints[link];
        const bench_body &body = scene.bodies[hinge.child];
        od_pose parent = pose_of(hinge.parent), child = body.pose;
        robot->setupRevolute(
            link, btScalar(body.mass), inertia_of(body), link_of(hinge.parent),
            to_bullet(od_quat_mul(od_quat_inverse(child.rotation), parent.rotation)),
            to_bullet(od_unrotate(child.rotation, hinge.axis)),
            to_bullet(od_pose_unapply(parent, hinge.anchor)),
            -to_bullet(od_pose_unapply(child, hinge.anchor)), true);
    }

    btMultiBodyLinkCollider *add_link_collider(int index) {
        const bench_body &body = scene.bodies[index];
        auto *collider = new btMultiBodyLinkCollider(robot.get(), link_of(index));
        objects[index].reset(collider);
        collider->setCollisionShape(shapes[body.shape].get());
        collider->setWorldTransform(to_bullet(body.pose));
        collider->setFriction(surface_friction);
        dynamics->addCollisionObject(collider, link_group, ~link_group);
        return collider;
    }

    void add_robot() {
        auto *world = static_cast<btMultiBodyDynamicsWorld *>(dynamics.get());
        int base = scene.joints[0].parent;
        bench_body trunk = base == BENCH_WORLD ? bench_body{} : scene.bodies[base];
        robot = std::make_unique<btMultiBody>(scene.joint_count, btScalar(trunk.mass),
                                              inertia_of(trunk), base == BENCH_WORLD, false);
        robot->setBaseWorldTransform(to_bullet(pose_of(base)));
        robot->setLinearDamping(0);
        robot->setAngularDamping(0);
        for (int link = 0; link < scene.joint_count; link++) {
            add_link(link);
        }
        robot->finalizeMultiDof();
        world->addMultiBody(robot.get());
        if (base != BENCH_WORLD) {
            robot->setBaseCollider(add_link_collider(base));
        }
        for (int link = 0; link < scene.joint_count; link++) {
            const bench_joint &hinge = scene.joints[link];
            robot->getLink(link).m_collider = add_link_collider(hinge.child);
            motors.emplace_back(new btMultiBodyJointMotor(robot.get(), link, 0,
                                                          btScalar(hinge.max_effort * scene.step)));
            motors.back()->finalizeMultiDof();
            world->addMultiBodyConstraint(motors.back().get());
        }
    }

    /* The dynamics world comes last, because its destructor visits the rest. */
    const bench_description &scene;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    std::unique_ptr<btConstraintSolver> solver;
    btTriangleMesh triangles;
    std::vector<std::unique_ptr<btTriangleMesh>> concave_meshes;
    std::vector<float> heights;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btCollisionObject>> objects;
    std::unique_ptr<btMultiBody> robot;
    std::vector<std::unique_ptr<btMultiBodyJointMotor>> motors;
    std::unique_ptr<btVehicleRaycaster> wheel_caster;
    std::vector<std::unique_ptr<btRaycastVehicle>> vehicles;
    std::unique_ptr<btDiscreteDynamicsWorld> dynamics;
};

} // namespace

const bench_engine bench_bullet = bench_engine_of<World>("bullet", "Bullet");
