/* Jumping to a state that signals describe: forward kinematics on the trees that it touches. */
#include "base/validate.h"
#include "geometry/indexing.h"
#include "physics/articulation/kinematics.h"
#include "physics/constraint/assembly.h"
#include "physics/edit/rigid.h"
#include "physics/state/joint.h"
#include "scene/body/body.h"
#include "scene/body/jump.h"
#include "scene/joint/joint.h"
#include "scene/model/model.h"
#include "scene/signal/path.h"

#include <odeon/joint.h>

/* Where a body is to be. It starts as where it is. */
typedef struct placement {
    od_body *body;
    double numbers[OD_BODY_STATES][4];
    bool is_given[OD_BODY_STATES];
    od_pose pose;
    od_twist velocity; /* of its origin */
} placement;

typedef struct tree_jump {
    bool is_due;
    const placement *carrier; /* or NULL, and then its root stays */
} tree_jump;

typedef struct state_jump {
    od_scene *scene;
    OD_ARRAY(placement) placements;
    int *placement_of_part; /* from 1, and 0 for none */
    tree_jump *trees;       /* one for each articulation */
    od_joint_goal *goals;   /* one for each joint */
} state_jump;

static od_vec3 vector_of(const double numbers[4]) {
    return od_v3(numbers[0], numbers[1], numbers[2]);
}

static placement *placement_of(state_jump *jump, od_body *body) {
    int *place = &jump->placement_of_part[body->part];
    if (*place == 0) {
        placement present = {body};
        for (const od_own_field *field = od_body_fields; field->name; field++) {
            int count = field->layout == OD_SIGNAL_QUATERNION ? 4 : 3;
            for (int i = 0; field->state && i < count; i++) {
                present.numbers[field->state][i] = field->read(body, i);
            }
        }
        if (!od_array_push(&jump->placements, present)) {
            return NULL;
        }
        *place = jump->placements.count;
    }
    return &jump->placements.items[*place - 1];
}

/* NULL for a joint that moves nothing. */
static od_articulation *tree_of(const od_world *world, const od_joint_data *joint) {
    for (int side = 0; side < 2; side++) {
        const od_rigid *rigid =
            joint->rigids[side] == OD_NONE ? NULL : &world->rigids.items[joint->rigids[side]];
        if (rigid && rigid->link != OD_NONE) {
            return od_articulation_of(world, rigid);
        }
    }
    return NULL;
}

static bool check_joint(const od_world *world, const od_signal_address *address, double value) {
    const od_joint_data *joint = od_joint_data_of(address->owner);
    const od_articulation *tree = tree_of(world, joint);
    if (joint->broken || joint->type == OD_JOINT_BALL || !tree || tree->net != 0) {
        od_fail(OD_INVALID, "its joint %s",
                joint->broken                  ? "is broken"
                : joint->type == OD_JOINT_BALL ? "is a ball, whose angles are no coordinates"
                                               : "is in no tree, so set its bodies");
        return false;
    }
    const od_coordinate *limits = &joint->dofs[address->part].settings;
    double slack = joint->type == OD_JOINT_SLIDER ? OD_LENGTH_SLACK : OD_ANGLE_SLACK;
    bool is_within = address->own->state == OD_STATE_QD || joint->leader != OD_NONE ||
                     (value >= limits->low - slack && value <= limits->high + slack);
    if (!is_within) {
        od_fail_field("q", "%g is outside its limits [%g, %g]", value, limits->low, limits->high);
    }
    return is_within;
}

static bool note_value(state_jump *jump, const od_signal *signal, double value) {
    const od_signal_address *address = od_signal_address_of(signal);
    if (!od_require_state(jump->scene, signal) || !od_require_finite("value", value)) {
        return false;
    }
    if (address->table == od_joint_fields) {
        return check_joint(&jump->scene->world, address, value);
    }
    placement *target = placement_of(jump, address->owner);
    if (target) {
        target->numbers[address->own->state][address->part] = value;
        target->is_given[address->own->state] = true;
    }
    return target != NULL;
}

/* A floating tree goes wherever one of its links does. */
static bool note_carrier(state_jump *jump, const placement *target) {
    const od_world *world = &jump->scene->world;
    const od_rigid *rigid = od_body_rigid(target->body);
    if (rigid->link == OD_NONE) {
        return true;
    }
    int index = world->links.items[rigid->link].articulation;
    tree_jump *tree = &jump->trees[index];
    if (!world->articulations.items[index].floats) {
        od_fail(OD_INVALID, "joints tie it to something fixed, so give their q and qd instead");
        return false;
    }
    if (tree->carrier) {
        od_fail(OD_INVALID, "joints tie it to \"%s\", so give only one of the two, and q and qd",
                tree->carrier->body->name);
        return false;
    }
    *tree = (tree_jump){true, target};
    return true;
}

static bool settle_placement(state_jump *jump, placement *target) {
    const double *q = target->numbers[OD_STATE_QUATERNION];
    target->pose.position = vector_of(target->numbers[OD_STATE_POSITION]);
    target->pose.rotation = target->is_given[OD_STATE_RPY]
                                ? od_quat_from_rpy(vector_of(target->numbers[OD_STATE_RPY]))
                                : (od_quat){q[0], q[1], q[2], q[3]};
    target->velocity = (od_twist){vector_of(target->numbers[OD_STATE_VELOCITY]),
                                  vector_of(target->numbers[OD_STATE_ANGULAR_VELOCITY])};
    if (target->is_given[OD_STATE_RPY] && target->is_given[OD_STATE_QUATERNION]) {
        od_fail(OD_INVALID, "give its quaternion or its rpy, not both");
        return false;
    }
    if (target->body->motion == OD_STATIC &&
        od_twist_dot(&target->velocity, &target->velocity) > 0) {
        od_fail_field("velocity", "a static body has no velocity; make it kinematic");
        return false;
    }
    return od_settle_pose(&target->pose) &&
           od_require_vector("velocity", target->velocity.linear) &&
           od_require_vector("angular_velocity", target->velocity.angular) &&
           note_carrier(jump, target);
}

/* Everything that can be refused, before anything changes. */
static bool plan(state_jump *jump, const od_signal_list *states, const double *values) {
    for (int i = 0; i < od_signal_list_count(states); i++) {
        const od_signal *signal = od_signal_list_at(states, i);
        if (!note_value(jump, signal, values[i])) {
            od_fail_within("%s", od_signal_path(signal));
            return false;
        }
    }
    for (int i = 0; i < jump->placements.count; i++) {
        if (!settle_placement(jump, &jump->placements.items[i])) {
            od_body_fail(jump->placements.items[i].body);
            return false;
        }
    }
    return true;
}

static void place_lone_body(const placement *target) {
    od_body_set_pose(target->body, target->pose);
    if (target->body->motion != OD_STATIC) {
        od_body_set_angular_velocity(target->body, target->velocity.angular);
        od_body_set_velocity(target->body, target->velocity.linear);
    }
}

static void set_coordinate(state_jump *jump, const od_signal_address *address, double value) {
    od_world *world = &jump->scene->world;
    const od_joint_data *joint = od_joint_data_of(address->owner);
    jump->trees[tree_of(world, joint) - world->articulations.items].is_due = true;
    od_joint_goal *goal = &jump->goals[joint - world->joints.items];
    bool is_position = address->own->state == OD_STATE_Q;
    goal->given[address->part] |= is_position ? OD_GIVEN_POSITION : OD_GIVEN_RATE;
    (is_position ? goal->positions : goal->rates)[address->part] = value;
    if (joint->link == OD_NONE) {
        return;
    }
    od_link *link = &world->links.items[joint->link];
    if (is_position) {
        link->position.q[address->part] = value;
    } else {
        link->velocity.v[address->part] = value;
        link->lead.v[address->part] = 0;
    }
}

/* The links are to hold the velocities that they show. */
static void take_up_leads(od_link *links, int count) {
    for (od_link *link = links; link < links + count; link++) {
        od_add_link_velocity(&link->velocity, &link->lead, 1);
        link->lead = (od_link_velocity){0};
    }
}

/* A leader may follow another in turn. One that closes a loop is where assembly has left it. */
static void follow_leaders(const od_world *world, od_link *link, od_joint_goal *goals) {
    const od_joint_data *joint = &world->joints.items[link->joint];
    double multiplier = 1, offset = 0;
    for (; joint->leader != OD_NONE; joint = &world->joints.items[joint->leader]) {
        offset += multiplier * joint->offset;
        multiplier *= joint->multiplier;
    }
    const od_joint_goal *lead = &goals[joint - world->joints.items];
    if (joint->link != OD_NONE) {
        const od_link *leader = &world->links.items[joint->link];
        link->position.q[0] = multiplier * leader->position.q[0] + offset;
        link->velocity.v[0] = multiplier * (leader->velocity.v[0] + leader->lead.v[0]);
    } else if (lead->has_reached) {
        link->position.q[0] = multiplier * lead->reached[0] + offset;
    }
    goals[link->joint].given[0] = joint->link != OD_NONE ? lead->given[0] : 0;
    goals[link->joint].positions[0] = link->position.q[0];
}

static void carry(const od_world *world, od_link *links, int count, const placement *target) {
    const od_rigid *rigid = od_body_rigid(target->body);
    const od_link *link = &world->links.items[rigid->link];
    od_pose own = od_pose_mul(od_pose_inverse(od_body_pose(target->body)), rigid->pose);
    od_pose root = od_pose_mul(od_pose_inverse(link->pose), links->pose);
    links->pose = od_pose_mul(od_pose_mul(target->pose, own), root);
    od_place_links(links, count);
    od_propagate_velocities(links, count);

    od_twist wanted =
        od_shift_motion(&target->velocity, od_sub(link->pose.position, target->pose.position));
    od_twist change = od_twist_sub(wanted, link->velocity.twist);
    links->velocity.twist =
        od_twist_add(links->velocity.twist, od_shift_motion(&change, od_negate(link->from_root)));
}

/* Placing its two sides one after the other may have lost a joint's whole turns. */
static void measure_loops(const state_jump *jump, const od_articulation *articulation) {
    const od_world *world = &jump->scene->world;
    for (int i = articulation->first_loop; i != OD_NONE; i = world->joints.items[i].next_loop) {
        od_joint_data *joint = &world->joints.items[i];
        for (int k = 0; k < od_dof_count(joint); k++) {
            joint->dofs[k].position = jump->goals[i].reached[k];
        }
        od_measure_joint(world, joint);
    }
}

static void jump_tree(const state_jump *jump, od_articulation *articulation,
                      const placement *carrier) {
    od_scene *scene = jump->scene;
    od_world *world = &scene->world;
    od_link *links = od_links_of(world, articulation);
    int count = articulation->link_count;
    take_up_leads(links, count);
    for (int i = 1; i < count; i++) {
        follow_leaders(world, &links[i], jump->goals);
    }
    bool has_loops = articulation->first_loop != OD_NONE && articulation->net == 0;
    od_world_check_memory(world,
                          !has_loops || od_assemble(world, articulation, links, jump->goals));
    for (int i = 1; i < count && has_loops; i++) {
        follow_leaders(world, &links[i], jump->goals);
    }
    od_place_links(links, count);
    if (carrier) {
        carry(world, links, count, carrier);
    }
    od_propagate_velocities(links, count);
    for (int i = od_first_moving_link(articulation); i < count; i++) {
        const od_rigid *rigid = &world->rigids.items[links[i].rigid];
        od_rigid_place(world, links[i].rigid, od_rigid_frame_at(rigid, links[i].pose));
        od_rigid_set_velocity(world, links[i].rigid, links[i].velocity.twist);
        od_note_pose_jump(scene->part_bodies.items[rigid->first_part]);
    }
    for (int i = 1; i < count; i++) {
        od_read_link_joint(world, &links[i]);
    }
    if (has_loops) {
        measure_loops(jump, articulation);
    }
}

static void tell_models(const od_body *body) {
    for (int i = 0; i < body->claims.count; i++) {
        od_model *model = body->claims.items[i].model;
        if (!body->claims.items[i].depends && model->hooks.placed) {
            model->hooks.placed(model);
        }
    }
}

/* A base goes first, since the trees that hang from it stand where it does. */
static void carry_out(state_jump *jump, const od_signal_list *states, const double *values) {
    od_scene *scene = jump->scene;
    for (int i = 0; i < jump->placements.count; i++) {
        if (od_body_rigid(jump->placements.items[i].body)->link == OD_NONE) {
            place_lone_body(&jump->placements.items[i]);
        }
    }
    od_apply_edits(&scene->world, &scene->controller.projector);
    for (int i = 0; i < od_signal_list_count(states); i++) {
        const od_signal_address *address = od_signal_address_of(od_signal_list_at(states, i));
        if (address->table == od_joint_fields) {
            set_coordinate(jump, address, values[i]);
        }
    }
    for (int i = 0; i < scene->world.articulations.count; i++) {
        if (jump->trees[i].is_due) {
            jump_tree(jump, &scene->world.articulations.items[i], jump->trees[i].carrier);
        }
    }
    for (int i = 0; i < od_signal_list_count(states); i++) {
        const od_signal_address *address = od_signal_address_of(od_signal_list_at(states, i));
        if (address->own->state == OD_STATE_Q) {
            od_joint_restart_servo(address->owner, address->part);
        }
    }
    for (int i = 0; i < jump->placements.count; i++) {
        tell_models(jump->placements.items[i].body);
    }
}

od_status od_scene_set_state(od_scene *scene, const od_signal_list *states, const double *values) {
    if (!od_require_at_rest(scene, "jump") || !od_require_object("states", states) ||
        !od_require_given("values", values)) {
        return od_last_status();
    }
    od_world *world = &scene->world;
    od_apply_edits(world, &scene->controller.projector);
    state_jump jump = {
        scene,
        .placement_of_part = od_allocate_zeroed(world->parts.count + 1, sizeof(int)),
        .trees = od_allocate_zeroed(world->articulations.count + 1, sizeof(tree_jump)),
        .goals = od_allocate_zeroed(world->joints.count + 1, sizeof(od_joint_goal)),
    };
    bool is_planned = !world->out_of_memory && jump.placement_of_part && jump.trees && jump.goals &&
                      plan(&jump, states, values);
    if (is_planned) {
        carry_out(&jump, states, values);
    }
    od_array_free(&jump.placements);
    free(jump.placement_of_part);
    free(jump.trees);
    free(jump.goals);
    return is_planned ? OD_OK : od_last_status();
}
