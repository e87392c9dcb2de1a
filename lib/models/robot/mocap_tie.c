/* Users put a mocap body where an arm cannot reach, or inside a table, and a joint would tear
 * there. So the tie is a servo: it closes its gap as fast as MuJoCo's soft constraint does, with at
 * most that one's force. Small loads leave it rigid. */
#include "models/robot/mocap_tie.h"

#include "base/scalar.h"
#include "geometry/vector.h"
#include "scene/body/body.h"
#include "scene/body/jump.h"

#include <odeon/model.h>

/* It holds what would stretch MuJoCo's by this much, in metres and in radians. */
static const double RIGID_STRETCH[2] = {0.005, 0.05};

typedef struct tie {
    od_body *bodies[2];
} tie;

typedef struct tie_state {
    od_pose frames[2];
    double rate;         /* of closing, in 1/s */
    double stiffness[2]; /* against a shift and against a turn; 0 where it is free */
    double forces[2][3];
    int rows[2][3];
} tie_state;

static void before_solve(od_model *model) {
    od_body *const *bodies = ((const tie *)od_model_data(model))->bodies;
    tie_state *state = od_model_state(model);
    if (od_body_pose_jumped(bodies[0])) {
        od_body_wake(bodies[1]);
    }
    od_pose own = od_pose_mul(od_body_pose(bodies[1]), state->frames[1]);
    od_twist gap =
        od_displacement_between(od_pose_mul(od_body_pose(bodies[0]), state->frames[0]), own);
    od_row_def row = od_row_defaults();
    row.a = bodies[0];
    row.b = bodies[1];
    row.point = own.position;
    for (int kind = 0; kind < 2; kind++) {
        row.angular = kind == 1;
        for (int axis = 0; axis < 3 && state->stiffness[kind] > 0; axis++) {
            double stretch = od_component(row.angular ? gap.angular : gap.linear, axis);
            row.direction = od_along_axis(axis, 1);
            row.velocity = -state->rate * stretch;
            row.max_force = state->stiffness[kind] * (fabs(stretch) + RIGID_STRETCH[kind]);
            row.min_force = -row.max_force;
            row.expected_force = od_clamp(state->forces[kind][axis], row.min_force, row.max_force);
            state->rows[kind][axis] = od_scene_add_row(od_model_scene(model), &row);
        }
    }
}

static void after_solve(od_model *model) {
    tie_state *state = od_model_state(model);
    for (int kind = 0; kind < 2; kind++) {
        for (int axis = 0; axis < 3 && state->stiffness[kind] > 0; axis++) {
            state->forces[kind][axis] =
                od_scene_row_force(od_model_scene(model), state->rows[kind][axis]);
        }
    }
}

static tie *create_tie(od_body *mocap, od_body *link) {
    tie *made = malloc(sizeof *made);
    if (!made) {
        od_out_of_memory();
        return NULL;
    }
    *made = (tie){{mocap, link}};
    return made;
}

static void *clone(const od_model *model, od_model *copy) {
    od_body *const *bodies = ((const tie *)od_model_data(model))->bodies;
    return create_tie(od_scene_find_body(od_model_scene(copy), od_body_name(bodies[0])),
                      od_scene_find_body(od_model_scene(copy), od_body_name(bodies[1])));
}

static const od_model_class tie_class = {
    .struct_size = sizeof(od_model_class),
    .kind = "mocap tie",
    .before_solve = before_solve,
    .after_solve = after_solve,
    .clone = clone,
    .destroy = free,
};

static double read_reaction(const od_model *model, int kind, int component) {
    return ((const tie_state *)od_model_state(model))->forces[kind][component];
}

static const od_signal_field reactions[2][2] = {
    {{"reaction_force", OD_SIGNAL_VECTOR, read_reaction}},
    {{"reaction_torque", OD_SIGNAL_VECTOR, read_reaction}},
};

od_status od_tie_to_mocap(od_scene *scene, const od_mocap_tie_def *def) {
    double mobility[2];
    od_apply_edits(&scene->world, &scene->controller.projector);
    if (!od_find_mobility(&scene->world, &scene->controller.projector.system,
                          od_body_part(def->link)->rigid, mobility)) {
        return OD_NO_MEMORY;
    }
    tie *data = create_tie(def->mocap, def->link);
    od_model *model =
        data ? od_model_create(scene, &tie_class, def->name, data, sizeof(tie_state)) : NULL;
    if (!model) {
        free(data);
        return od_last_status();
    }
    double time = od_max(def->time_constant, 2 * od_scene_time_step(scene));
    double per_mass = def->impedance / (1 - def->impedance) / (time * time);
    tie_state *state = od_model_state(model);
    *state = (tie_state){{def->frames[0], def->frames[1]}, 1 / (2 * time)};
    od_status status = OD_OK;
    for (int kind = 0; kind < 2 && status == OD_OK; kind++) {
        bool holds = mobility[kind] > 0 && (kind == 0 || def->welds);
        state->stiffness[kind] = holds ? per_mass / mobility[kind] : 0;
        status = od_model_depend_on(model, data->bodies[kind]);
        status = status == OD_OK ? od_model_add_signals(model, def->name, reactions[kind], kind)
                                 : status;
    }
    if (status != OD_OK) {
        od_model_remove(model);
    }
    return status;
}
