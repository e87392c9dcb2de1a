/* Plain ODE, as its manual has it used: one space, a near callback that makes contact joints, and
 * QuickStep at 20 iterations, or dWorldStep for a robot. */
#include "engine.h"
#include "ode_geom.h"

#include "base/scalar.h"

#include <stdlib.h>

enum { MOST_CONTACTS = 4, STATIC_BIT = 1, LINK_BIT = 2, LOOSE_BIT = 4 };

const char *const bench_space_names[BENCH_SPACE_COUNT] = {"hash", "sap", "quadtree"};

typedef struct ode_world {
    const bench_description *scene;
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    dGeomID *geoms;
    dJointID *hinges;
    dGeomID ray;
    double nearest_hit;
} ode_world;

/* Over the bodies' centres, with about four of them in each leaf. */
static dSpaceID make_quadtree(const bench_description *scene) {
    double reach = 1;
    for (int i = 0; i < scene->body_count; i++) {
        od_vec3 place = scene->bodies[i].pose.position;
        reach = od_max(reach, od_max(fabs(place.x), fabs(place.y)) + 1);
    }
    int depth = (int)od_clamp(log(scene->body_count) / log(4), 1, 7);
    return dQuadTreeSpaceCreate(NULL, (dVector3){0, 0, 0}, (dVector3){reach, reach, reach}, depth);
}

static dSpaceID make_space(const bench_description *scene, bench_space kind) {
    if (kind == BENCH_QUADTREE) {
        return make_quadtree(scene);
    }
    return kind == BENCH_SAP ? dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XYZ)
                             : dHashSpaceCreate(NULL);
}

static dMass make_mass(const bench_shape *shape, double total) {
    dMass mass;
    if (shape->type == OD_SHAPE_BOX) {
        dMassSetBoxTotal(&mass, total, shape->size.x, shape->size.y, shape->size.z);
    } else if (shape->type == OD_SHAPE_CAPSULE) {
        const int along_z = 3;
        dMassSetCapsuleTotal(&mass, total, along_z, shape->radius, shape->length);
    } else {
        dMassSetSphereTotal(&mass, total, shape->radius);
    }
    return mass;
}

static dGeomID add_body(ode_world *world, const bench_body *body) {
    const bench_shape *shape = &world->scene->shapes[body->shape];
    dGeomID geom = bench_ode_geom(world->space, shape, body->pose);
    unsigned long category = body->mass == 0 ? STATIC_BIT : body->link ? LINK_BIT : LOOSE_BIT;
    dGeomSetCategoryBits(geom, category);
    dGeomSetCollideBits(geom, category == LOOSE_BIT ? ~0UL : ~category);
    if (body->mass == 0) {
        return geom;
    }
    dBodyID mover = dBodyCreate(world->world);
    dMass mass = make_mass(shape, body->mass);
    dQuaternion turn;
    dGeomGetQuaternion(geom, turn);
    dBodySetMass(mover, &mass);
    dBodySetPosition(mover, body->pose.position.x, body->pose.position.y, body->pose.position.z);
    dBodySetQuaternion(mover, turn);
    dBodySetLinearVel(mover, body->velocity.x, body->velocity.y, body->velocity.z);
    dGeomSetBody(geom, mover);
    if (body->asleep) {
        dBodyDisable(mover);
    }
    return geom;
}

static dJointID add_servo(ode_world *world, const bench_joint *hinge) {
    dJointID joint = dJointCreateHinge(world->world, NULL);
    dBodyID parent =
        hinge->parent == BENCH_WORLD ? NULL : dGeomGetBody(world->geoms[hinge->parent]);
    dJointAttach(joint, dGeomGetBody(world->geoms[hinge->child]), parent);
    dJointSetHingeAnchor(joint, hinge->anchor.x, hinge->anchor.y, hinge->anchor.z);
    dJointSetHingeAxis(joint, hinge->axis.x, hinge->axis.y, hinge->axis.z);
    dJointSetHingeParam(joint, dParamFMax, hinge->max_effort);
    return joint;
}

static void *create(const bench_description *scene, const bench_settings *settings) {
    dInitODE2(0);
    dAllocateODEDataForThread(dAllocateMaskAll);
    ode_world *world = bench_allocate(1, sizeof *world);
    world->scene = scene;
    world->world = dWorldCreate();
    world->space = make_space(scene, settings->space);
    world->contacts = dJointGroupCreate(0);
    world->ray = dCreateRay(NULL, 1);
    dWorldSetGravity(world->world, 0, 0, -BENCH_GRAVITY);
    dWorldSetContactSurfaceLayer(world->world, 0.001);
    dWorldSetAutoDisableFlag(world->world, scene->sleep);
    world->geoms = bench_allocate(scene->body_count, sizeof *world->geoms);
    for (int i = 0; i < scene->body_count; i++) {
        world->geoms[i] = add_body(world, &scene->bodies[i]);
    }
    world->hinges = bench_allocate(scene->joint_count, sizeof(dJointID));
    for (int i = 0; i < scene->joint_count; i++) {
        world->hinges[i] = add_servo(world, &scene->joints[i]);
    }
    return world;
}

static void destroy(void *opaque) {
    ode_world *world = opaque;
    dGeomDestroy(world->ray);
    dJointGroupDestroy(world->contacts);
    dSpaceDestroy(world->space);
    dWorldDestroy(world->world);
    dCloseODE();
    free(world->geoms);
    free(world->hinges);
    free(world);
}

static bool is_awake(dBodyID body) {
    return body && dBodyIsEnabled(body);
}

static void make_contacts(void *opaque, dGeomID a, dGeomID b) {
    ode_world *world = opaque;
    dBodyID body_a = dGeomGetBody(a), body_b = dGeomGetBody(b);
    if (!is_awake(body_a) && !is_awake(body_b)) {
        return;
    }
    dContactGeom points[MOST_CONTACTS];
    int count = dCollide(a, b, MOST_CONTACTS, points, sizeof *points);
    for (int i = 0; i < count; i++) {
        dContact contact = {.surface = {.mode = dContactApprox1, .mu = BENCH_FRICTION},
                            .geom = points[i]};
        dJointAttach(dJointCreateContact(world->world, world->contacts, &contact), body_a, body_b);
    }
}

static void step(void *opaque, const double *targets) {
    ode_world *world = opaque;
    const bench_description *scene = world->scene;
    for (int i = 0; i < scene->joint_count; i++) {
        double error = targets[i] - dJointGetHingeAngle(world->hinges[i]);
        dJointSetHingeParam(world->hinges[i], dParamVel, error / scene->step);
    }
    dSpaceCollide(world->space, world, make_contacts);
    if (scene->joint_count > 0) {
        dWorldStep(world->world, scene->step);
    } else {
        dWorldQuickStep(world->world, scene->step);
    }
    dJointGroupEmpty(world->contacts);
}

static bench_state read_body(void *opaque, int index) {
    dBodyID body = dGeomGetBody(((ode_world *)opaque)->geoms[index]);
    const dReal *place = dBodyGetPosition(body), *turn = dBodyGetQuaternion(body);
    const dReal *velocity = dBodyGetLinearVel(body);
    return (bench_state){{{place[0], place[1], place[2]}, {turn[0], turn[1], turn[2], turn[3]}},
                         {velocity[0], velocity[1], velocity[2]}};
}

static void keep_nearest_hit(void *opaque, dGeomID a, dGeomID b) {
    ode_world *world = opaque;
    dContactGeom hit;
    if (dCollide(a, b, 1, &hit, sizeof hit) > 0) {
        world->nearest_hit = od_min(world->nearest_hit, hit.depth);
    }
}

static double cast_ray(void *opaque, const od_ray *ray) {
    ode_world *world = opaque;
    dGeomRaySet(world->ray, ray->origin.x, ray->origin.y, ray->origin.z, ray->direction.x,
                ray->direction.y, ray->direction.z);
    dGeomRaySetLength(world->ray, ray->range);
    world->nearest_hit = ray->range;
    dSpaceCollide2(world->ray, (dGeomID)world->space, world, keep_nearest_hit);
    return world->nearest_hit;
}

const bench_engine bench_ode = {"ode", "plain ODE", create, destroy, step, read_body, cast_ray};
