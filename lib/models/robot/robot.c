/* A robot as a model of its scene: its life, its part in a tick, and looking things up in it. */
#include "models/robot/rig.h"

#include "base/glob.h"
#include "base/scalar.h"
#include "base/suggest.h"
#include "models/fields.h"

#include <odeon/object.h>
#include <odeon/scene.h>

typedef struct {
    bool overlaps_checked;
} robot_state;

od_rig *od_rig_create(od_blueprint *blueprint) {
    size_t count = (size_t)blueprint->links.count;
    od_rig *rig = calloc(1, sizeof *rig);
    od_rig_link *links = calloc(count, sizeof *links);
    od_link_motion *motion = calloc(count, sizeof *motion);
    if (!rig || !links || !motion) {
        free(rig);
        free(links);
        free(motion);
        od_out_of_memory();
        return NULL;
    }
    rig->blueprint = od_retain(blueprint);
    rig->links = links;
    rig->motion = motion;
    rig->link_count = blueprint->links.count;
    rig->joint_count = blueprint->slots.count;
    for (int i = 0; i < rig->link_count; i++) {
        links[i].plan = blueprint->links.items[i];
    }
    return rig;
}

static void free_rig(void *data) {
    od_rig *rig = data;
    for (int i = 0; i < rig->link_count; i++) {
        od_release(rig->links[i].joint);
        od_release(rig->links[i].body);
    }
    od_release(rig->blueprint);
    free(rig->links);
    free(rig->motion);
    free(rig);
}

static void *clone_rig(const od_model *model, od_model *copy) {
    const od_rig *rig = od_model_data(model);
    od_scene *scene = od_model_scene(copy);
    od_rig *twin = od_rig_create(rig->blueprint);
    if (!twin) {
        return NULL;
    }
    twin->fixed_base = rig->fixed_base;
    twin->base_mass = rig->base_mass;
    twin->token_mass = rig->token_mass;
    twin->self_collision = rig->self_collision;
    for (int i = 0; i < rig->link_count; i++) {
        const od_rig_link *link = &rig->links[i];
        twin->links[i].host = link->host;
        twin->links[i].body = od_retain(od_scene_find_body(scene, od_body_name(link->body)));
        if (link->joint && od_joint_scene(link->joint)) {
            twin->links[i].joint =
                od_retain(od_scene_find_joint(scene, od_joint_name(link->joint)));
        }
    }
    return twin;
}

/* Counting periods from the tick leaves nothing for a snapshot to hold. */
static bool starts_period(uint64_t tick, double periods_per_tick) {
    const double rounding = 1e-9;
    return tick == 0 || periods_per_tick >= 1 ||
           floor((double)tick * periods_per_tick + rounding) >
               floor((double)(tick - 1) * periods_per_tick + rounding);
}

static void warn_of_overlap(const od_rig_link *a, const od_rig_link *b, double depth, void *user) {
    (void)user;
    od_warn("links \"%s\" and \"%s\" start %.3g mm inside each other, and will be pushed apart "
            "unless the pair is excluded from self-collision",
            od_body_name(a->body), od_body_name(b->body), 1000 * depth);
}

static void control(od_model *model) {
    const od_rig *rig = od_model_data(model);
    if (rig->self_collision) {
        robot_state *state = od_model_state(model);
        if (!state->overlaps_checked) {
            od_rig_visit_overlaps(rig, warn_of_overlap, NULL);
            state->overlaps_checked = true;
        }
    }
    if (rig->controller) {
        const od_scene *scene = od_model_scene(model);
        double step = od_scene_time_step(scene);
        if (starts_period(od_scene_tick(scene), step * rig->controller_rate)) {
            rig->controller((od_robot *)model, od_max(1 / rig->controller_rate, step),
                            rig->controller_user);
        }
    }
}

static const od_model_class robot_class = {
    .struct_size = sizeof(od_model_class),
    .kind = "robot",
    .control = control,
    .clone = clone_rig,
    .destroy = free_rig,
};

static double read_mass(const od_model *model, int index, int component) {
    (void)index, (void)component;
    return od_robot_mass(od_model_robot(model));
}

static double read_center_of_mass(const od_model *model, int index, int component) {
    (void)index;
    return od_component(od_robot_center_of_mass(od_model_robot(model)), component);
}

static const od_signal_field robot_signals[] = {
    {.name = "mass", .layout = OD_SIGNAL_SCALAR, .read = read_mass},
    {.name = "center_of_mass", .layout = OD_SIGNAL_VECTOR, .read = read_center_of_mass},
    {0},
};

od_robot *od_rig_enter_scene(od_rig *rig, od_scene *scene, const char *name) {
    od_model *model = od_model_create(scene, &robot_class, name, rig, sizeof(robot_state));
    if (!model) {
        free_rig(rig);
        return NULL;
    }
    if (od_model_add_signals(model, name, robot_signals, 0)) {
        od_model_remove(model);
        return NULL;
    }
    return (od_robot *)model;
}

od_robot *od_model_robot(const od_model *model) {
    return model && od_model_get_class(model) == &robot_class ? (od_robot *)model : NULL;
}

od_model *od_robot_model(const od_robot *robot) {
    return (od_model *)robot;
}

od_robot *od_scene_find_robot(const od_scene *scene, const char *name) {
    return (od_robot *)od_scene_find_model(scene, &robot_class, name);
}

od_scene *od_robot_scene(const od_robot *robot) {
    return robot ? od_model_scene(od_robot_model(robot)) : NULL;
}

const char *od_robot_name(const od_robot *robot) {
    return robot ? od_model_name(od_robot_model(robot)) : NULL;
}

od_rig *od_robot_rig(const od_robot *robot) {
    if (!od_require_object("robot", robot)) {
        return NULL;
    }
    if (!od_robot_scene(robot)) {
        od_fail(OD_INVALID, "robot \"%s\" is no longer in a scene", od_robot_name(robot));
        return NULL;
    }
    return od_model_data(od_robot_model(robot));
}

bool od_robot_has_fixed_base(const od_robot *robot) {
    const od_rig *rig = od_robot_rig(robot);
    return rig && rig->fixed_base;
}

od_mass od_rig_mass(const od_rig *rig, int link) {
    if (rig->links[link].host != link) {
        return (od_mass){0};
    }
    return od_rig_is_static(rig, link) ? rig->base_mass : od_body_mass(rig->links[link].body);
}

double od_robot_mass(const od_robot *robot) {
    const od_rig *rig = od_robot_rig(robot);
    double sum = rig ? -rig->token_mass : NAN;
    for (int i = 0; rig && i < rig->link_count; i++) {
        sum += od_rig_mass(rig, i).mass;
    }
    return sum;
}

od_vec3 od_robot_center_of_mass(const od_robot *robot) {
    const od_rig *rig = od_robot_rig(robot);
    if (!rig) {
        return od_v3(NAN, NAN, NAN);
    }
    od_vec3 moment = {0};
    double sum = 0;
    for (int i = 0; i < rig->link_count; i++) {
        od_mass mass = od_rig_mass(rig, i);
        od_vec3 center = od_pose_apply(od_body_pose(rig->links[i].body), mass.center);
        moment = od_add_scaled(moment, center, mass.mass);
        sum += mass.mass;
    }
    return sum > 0 ? od_scale(moment, 1 / sum) : od_body_position(rig->links[0].body);
}

int od_robot_link_count(const od_robot *robot) {
    const od_rig *rig = od_robot_rig(robot);
    return rig ? rig->link_count : 0;
}

int od_robot_joint_count(const od_robot *robot) {
    const od_rig *rig = od_robot_rig(robot);
    return rig ? rig->joint_count : 0;
}

od_body *od_robot_link(const od_robot *robot, int index) {
    const od_rig *rig = od_robot_rig(robot);
    if (!rig || !od_require_within("index", index, 0, rig->link_count - 1)) {
        return NULL;
    }
    return rig->links[index].body;
}

static const od_rig_link *link_of_slot(const od_robot *robot, int index) {
    const od_rig *rig = od_robot_rig(robot);
    if (!rig || !od_require_within("index", index, 0, rig->joint_count - 1)) {
        return NULL;
    }
    return od_rig_slot(rig, index);
}

od_joint *od_robot_joint(const od_robot *robot, int index) {
    const od_rig_link *link = link_of_slot(robot, index);
    return link ? link->joint : NULL;
}

const char *od_robot_joint_name(const od_robot *robot, int index) {
    const od_rig_link *link = link_of_slot(robot, index);
    return link ? link->plan->joint.name : NULL;
}

static od_status fail_to_find_link(const od_rig *rig, const char *robot, const char *name) {
    od_suggestion nearest = {.given = name};
    for (int i = 0; i < rig->link_count; i++) {
        od_suggest(&nearest, rig->links[i].plan->name);
    }
    return od_fail(OD_NOT_FOUND, "robot \"%s\" has no link \"%s\"%s", robot, name, nearest.hint);
}

od_status od_rig_require_links(const od_rig *rig, const char *robot, const char *glob) {
    if (!od_require_given("links", glob)) {
        return OD_INVALID;
    }
    for (int i = 0; i < rig->link_count; i++) {
        if (od_glob_matches(glob, rig->links[i].plan->name)) {
            return OD_OK;
        }
    }
    return od_is_glob(glob)
               ? od_fail(OD_NOT_FOUND, "no link of robot \"%s\" matches \"%s\"", robot, glob)
               : fail_to_find_link(rig, robot, glob);
}

od_body *od_robot_find_link(const od_robot *robot, const char *name) {
    const od_rig *rig = od_robot_rig(robot);
    if (!rig || !od_require_given("name", name)) {
        return NULL;
    }
    const od_blueprint_link *link = od_name_map_get(&rig->blueprint->links_by_name, name);
    if (link) {
        return rig->links[link->index].body;
    }
    fail_to_find_link(rig, od_robot_name(robot), name);
    return NULL;
}

int od_robot_joint_index(const od_robot *robot, const char *name) {
    const od_rig *rig = od_robot_rig(robot);
    if (!rig || !od_require_given("name", name)) {
        return -1;
    }
    const od_link_joint_def *joint = od_name_map_get(&rig->blueprint->joints_by_name, name);
    if (!joint) {
        od_suggestion nearest = {.given = name};
        for (int i = 0; i < rig->joint_count; i++) {
            od_suggest(&nearest, od_rig_slot(rig, i)->plan->joint.name);
        }
        od_fail(OD_NOT_FOUND, "robot \"%s\" has no joint \"%s\"%s", od_robot_name(robot), name,
                nearest.hint);
        return -1;
    }
    if (joint->leader) {
        od_fail(OD_INVALID, "joint \"%s/%s\" mimics \"%s\", so it takes no position or command",
                od_robot_name(robot), name, joint->leader);
        return -1;
    }
    if (!od_has_coordinate(joint->type)) {
        od_fail(OD_INVALID, "joint \"%s/%s\" is %s, so it takes no position or command",
                od_robot_name(robot), name, od_link_joint_type_name(joint->type));
        return -1;
    }
    const od_blueprint_link *child = od_name_map_get(&rig->blueprint->links_by_name, joint->child);
    return child->slot;
}

int od_rig_link_index(const od_rig *rig, const od_body *body) {
    if (!od_require_object("link", body)) {
        return -1;
    }
    for (int i = 0; i < rig->link_count; i++) {
        if (rig->links[i].body == body) {
            return i;
        }
    }
    od_fail_field("link", "\"%s\" is not a link of this robot", od_body_name(body));
    return -1;
}

od_status od_robot_set_controller(od_robot *robot, double rate, od_robot_controller controller,
                                  void *user) {
    od_rig *rig = od_robot_rig(robot);
    if (!rig || (controller && !od_require_positive_limit("rate", rate))) {
        return OD_INVALID;
    }
    rig->controller = controller;
    rig->controller_user = user;
    rig->controller_rate = rate;
    return OD_OK;
}
