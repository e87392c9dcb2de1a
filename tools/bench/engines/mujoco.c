/* MuJoCo with its default solver, and the implicitfast integrator for stiff servos. */
#include "engine.h"

#include "base/text.h"
#include "base/unused.h"

#include <mujoco/mujoco.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct mujoco_world {
    mjModel *model;
    mjData *data;
    int *ids;
    bool poses_are_stale;
} mujoco_world;

static void write_vector(od_text *xml, const char *name, od_vec3 v) {
    od_text_printf(xml, " %s='%.17g %.17g %.17g'", name, v.x, v.y, v.z);
}

/* Two geoms collide if the type of one is in the affinity of the other. */
enum { LOOSE_TYPE = 1, LINK_TYPE = 2 };

static void write_geom(od_text *xml, const bench_shape *shape, const bench_body *body) {
    od_text_printf(xml, "<geom type='%s' mass='%.17g' friction='%g' conaffinity='%d' contype='%d'",
                   od_shape_type_name(shape->type), body->mass, BENCH_FRICTION,
                   body->link ? LOOSE_TYPE : LOOSE_TYPE | LINK_TYPE,
                   body->link ? LINK_TYPE : LOOSE_TYPE);
    if (shape->type == OD_SHAPE_BOX) {
        write_vector(xml, "size", od_scale(shape->size, 0.5));
    } else {
        write_vector(xml, "size", od_v3(shape->radius, shape->length / 2, 1));
    }
    od_text_append(xml, "/>");
}

static const bench_hinge *hinge_above(const bench_description *scene, int body) {
    for (int i = 0; i < scene->hinge_count; i++) {
        if (scene->hinges[i].child == body) {
            return &scene->hinges[i];
        }
    }
    return NULL;
}

static void write_body(od_text *xml, const bench_description *scene, int index, od_pose parent) {
    const bench_body *body = &scene->bodies[index];
    od_pose local = od_pose_mul(od_pose_inverse(parent), body->pose);
    od_quat turn = local.rotation;
    od_text_printf(xml, "<body name='%d' quat='%.17g %.17g %.17g %.17g'", index, turn.w, turn.x,
                   turn.y, turn.z);
    write_vector(xml, "pos", local.position);
    od_text_append(xml, ">");

    const bench_hinge *hinge = hinge_above(scene, index);
    if (hinge) {
        od_text_printf(xml, "<joint name='%d'", index);
        write_vector(xml, "pos", od_pose_unapply(body->pose, hinge->anchor));
        write_vector(xml, "axis", od_unrotate(body->pose.rotation, hinge->axis));
        od_text_append(xml, "/>");
    } else if (body->mass > 0) {
        od_text_append(xml, "<freejoint/>");
    }
    write_geom(xml, &scene->shapes[body->shape], body);
    for (int i = 0; i < scene->hinge_count; i++) {
        if (scene->hinges[i].parent == index) {
            write_body(xml, scene, scene->hinges[i].child, body->pose);
        }
    }
    od_text_append(xml, "</body>");
}

/* In N m/rad and N m s/rad. With three times this damping, the quadruped hops off the ground. */
static const double servo_stiffness = 5000, servo_damping = 10;

static void write_model(od_text *xml, const bench_description *scene) {
    od_text_printf(xml,
                   "<mujoco><size memory='256M'/>"
                   "<option timestep='%.17g' gravity='0 0 %g' integrator='%s'/><worldbody>",
                   scene->step, -BENCH_GRAVITY, scene->hinge_count > 0 ? "implicitfast" : "Euler");
    for (int i = 0; i < scene->body_count; i++) {
        const bench_hinge *hinge = hinge_above(scene, i);
        if (!hinge || hinge->parent == BENCH_WORLD) {
            write_body(xml, scene, i, od_pose_identity());
        }
    }
    od_text_append(xml, "</worldbody><actuator>");
    for (int i = 0; i < scene->hinge_count; i++) {
        const bench_hinge *hinge = &scene->hinges[i];
        od_text_printf(xml, "<position joint='%d' kp='%g' kv='%g' forcerange='%g %g'/>",
                       hinge->child, servo_stiffness, servo_damping, -hinge->max_effort,
                       hinge->max_effort);
    }
    od_text_append(xml, "</actuator></mujoco>");
}

static void *create(const bench_description *scene, OD_UNUSED const bench_settings *settings) {
    od_text xml = {0};
    write_model(&xml, scene);
    char error[512] = "";
    mjSpec *spec = mj_parseXMLString(od_text_string(&xml), NULL, error, sizeof error);
    mjModel *model = spec ? mj_compile(spec, NULL) : NULL;
    if (!model) {
        bench_give_up("MuJoCo: %s", spec ? mjs_getError(spec) : error);
    }
    mj_deleteSpec(spec);
    od_text_free(&xml);

    mujoco_world *world = bench_allocate(1, sizeof *world);
    *world = (mujoco_world){model, mj_makeData(model),
                            bench_allocate(scene->body_count, sizeof *world->ids), true};
    for (int i = 0; i < scene->body_count; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        world->ids[i] = mj_name2id(model, mjOBJ_BODY, name);
    }
    return world;
}

static void destroy(void *opaque) {
    mujoco_world *world = opaque;
    mj_deleteData(world->data);
    mj_deleteModel(world->model);
    free(world->ids);
    free(world);
}

static void step(void *opaque, const double *targets) {
    mujoco_world *world = opaque;
    for (int i = 0; i < world->model->nu; i++) {
        world->data->ctrl[i] = targets[i];
    }
    mj_step(world->model, world->data);
    world->poses_are_stale = true;
}

/* MuJoCo resets a run that blows up, and drops contacts that do not fit. Either would flatter it.
 */
static void refuse_warnings(const mjData *data) {
    for (int kind = 0; kind < mjNWARNING; kind++) {
        if (data->warning[kind].number > 0) {
            bench_give_up("MuJoCo: %s", mju_warningText(kind, data->warning[kind].lastinfo));
        }
    }
}

static bench_state read_body(void *opaque, int index) {
    mujoco_world *world = opaque;
    if (world->poses_are_stale) {
        refuse_warnings(world->data);
        mj_kinematics(world->model, world->data);
        mj_comPos(world->model, world->data);
        mj_comVel(world->model, world->data);
        world->poses_are_stale = false;
    }
    int id = world->ids[index];
    const mjtNum *place = &world->data->xpos[3 * id], *turn = &world->data->xquat[4 * id];
    mjtNum motion[6];
    mj_objectVelocity(world->model, world->data, mjOBJ_XBODY, id, motion, 0);
    return (bench_state){{{place[0], place[1], place[2]}, {turn[0], turn[1], turn[2], turn[3]}},
                         {motion[3], motion[4], motion[5]}};
}

const bench_engine bench_mujoco = {"mujoco", "MuJoCo", create, destroy, step, read_body, NULL};
