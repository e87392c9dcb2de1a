/* Makes a robot's loops, sites, tendons, actuators, couplings, lights and cameras. Each goes with
 * the links that it is on, so the robot need not remove them. */
#include "models/robot/builder.h"
#include "models/robot/mocap_tie.h"

#include <odeon/object.h>
#include <odeon/scene.h>

static od_status made(const void *object) {
    return object ? OD_OK : od_last_status();
}

static od_status add_mocap_tie(od_robot_builder *build, const od_loop_plan *plan, int mocap) {
    od_mocap_tie_def def = {od_builder_name(build, plan->name),
                            od_rig_body(build->rig, plan->sides[mocap].link),
                            od_rig_body(build->rig, plan->sides[1 - mocap].link),
                            {plan->sides[mocap].pose, plan->sides[1 - mocap].pose},
                            plan->welds,
                            plan->time_constant,
                            plan->impedance};
    if (od_body_motion(def.link) != OD_DYNAMIC) {
        return OD_OK;
    }
    return def.name ? od_tie_to_mocap(build->scene, &def) : OD_NO_MEMORY;
}

/* A joint takes its frames from the bodies as they stand, so one side is put where the joint wants
 * it for that moment. Then the loop closes as the scene runs. */
static od_status add_loop(od_robot_builder *build, int index) {
    const od_loop_plan *plan = &build->equipment->loops.items[index];
    const od_robot_rig *rig = build->rig;
    for (int side = 0; side < 2; side++) {
        if (od_body_motion(od_rig_body(rig, plan->sides[side].link)) == OD_KINEMATIC) {
            return add_mocap_tie(build, plan, side);
        }
    }
    int moved = od_rig_is_static(rig, plan->sides[1].link->index) ? 0 : 1;
    od_joint_def joint = od_joint_defaults();
    joint.parent = od_rig_body(rig, plan->sides[1 - moved].link);
    joint.child = od_rig_body(rig, plan->sides[moved].link);
    od_body *host = od_body_host(joint.child);
    if (od_body_motion(host) != OD_DYNAMIC || host == od_body_host(joint.parent)) {
        return OD_OK;
    }
    od_pose wanted = od_rig_frame_pose(rig, plan->sides[1 - moved]);
    od_pose present = od_rig_frame_pose(rig, plan->sides[moved]), start = od_body_pose(host);
    wanted.rotation = plan->welds ? wanted.rotation : present.rotation;
    joint.name = od_builder_name(build, plan->name);
    joint.type = plan->welds ? OD_JOINT_FIXED : OD_JOINT_BALL;
    joint.anchor = wanted.position;
    joint.collide = true;
    od_pose shift = od_pose_mul(wanted, od_pose_inverse(present));
    if (!joint.name || od_body_set_pose(host, od_pose_mul(shift, start)) ||
        !od_joint_create(build->scene, &joint)) {
        return od_last_status();
    }
    return od_body_set_pose(host, start);
}

static od_status add_site(od_robot_builder *build, int index) {
    const od_site_plan *plan = &build->equipment->sites.items[index];
    od_site_def def = od_site_defaults();
    def.name = od_builder_name(build, plan->name);
    def.body = od_rig_body(build->rig, plan->frame.link);
    def.pose = plan->frame.pose;
    def.shape = plan->shape;
    def.is_drawn = false; /* those that its file shows are visuals of the link */
    return made(build->sites[index] = def.name ? od_site_create(build->scene, &def) : NULL);
}

static od_joint *joint_of(const od_robot_builder *build, const od_blueprint_link *child) {
    return child ? build->rig->links[child->index].joint : NULL;
}

static od_site *site_at(const od_robot_builder *build, int index) {
    return index == OD_NO_PLAN ? NULL : build->sites[index];
}

static od_tendon *tendon_at(const od_robot_builder *build, int index) {
    return index == OD_NO_PLAN ? NULL : build->rig->tendons[index];
}

static od_status add_tendon(od_robot_builder *build, int index) {
    const od_tendon_plan *plan = &build->equipment->tendons.items[index];
    od_tendon_joint *joints = od_arena_array(&build->arena, od_tendon_joint, plan->term_count);
    od_tendon_point *path = od_arena_array(&build->arena, od_tendon_point, plan->term_count);
    od_tendon_def def = plan->def;
    def.name = od_builder_name(build, def.name);
    if (!joints || !path || !def.name) {
        return OD_NO_MEMORY;
    }
    for (const od_tendon_term *term = plan->terms; term < plan->terms + plan->term_count; term++) {
        if (term->joint) {
            def.joints = joints;
            joints[def.joint_count++] =
                (od_tendon_joint){joint_of(build, term->joint), 0, term->factor};
        } else {
            def.path = path;
            path[def.path_count++] = (od_tendon_point){site_at(build, term->site), term->factor};
        }
    }
    return made(build->rig->tendons[index] = od_retain(od_tendon_create(build->scene, &def)));
}

static od_status add_actuator(od_robot_builder *build, int index) {
    const od_actuator_plan *plan = &build->equipment->actuators.items[index];
    od_actuator_def def = plan->def;
    def.name = od_builder_name(build, def.name);
    def.joint = joint_of(build, plan->joint);
    def.body = od_rig_body(build->rig, plan->body);
    def.tendon = tendon_at(build, plan->tendon);
    def.site = site_at(build, plan->site);
    def.reference = site_at(build, plan->reference);
    return made(build->rig->actuators[index] =
                    def.name ? od_retain(od_actuator_create(build->scene, &def)) : NULL);
}

static od_status add_coupling(od_robot_builder *build, int index) {
    const od_coupling_plan *plan = &build->equipment->couplings.items[index];
    od_coupling_def def = plan->def;
    def.name = od_builder_name(build, def.name);
    def.follower.joint = joint_of(build, plan->joints[0]);
    def.follower.tendon = tendon_at(build, plan->tendons[0]);
    def.leader.joint = joint_of(build, plan->joints[1]);
    def.leader.tendon = tendon_at(build, plan->tendons[1]);
    return made(def.name ? od_coupling_create(build->scene, &def) : NULL);
}

static od_status add_node(od_robot_builder *build, int index) {
    const od_node_plan *plan = &build->equipment->nodes.items[index];
    const char *name = od_builder_name(build, plan->name);
    od_node *node = plan->is_light ? od_light_create(name, &plan->light)
                                   : od_camera_create(name, &plan->camera);
    if (!node || od_node_set_local_pose(node, plan->frame.pose) ||
        od_node_add_child(od_body_node(od_rig_body(build->rig, plan->frame.link)), node)) {
        return od_last_status();
    }
    return plan->followed
               ? od_camera_follow(node, od_body_node(od_rig_body(build->rig, plan->followed)))
               : OD_OK;
}

/* Merged links have no mass of their own in the scene, so each is given its box. A carrier
 * has none. */
static od_status add_drag_box(od_robot_builder *build, int index) {
    const od_rig_link *link = &build->rig->links[index];
    const od_blueprint_link *plan = link->plan;
    od_drag_box box = plan->carrier ? (od_drag_box){od_pose_identity()} : plan->drag_box;
    return (plan->has_drag_box || plan->carrier) && !od_rig_is_static(build->rig, index)
               ? od_body_set_drag_box(link->body, box)
               : OD_OK;
}

static bool is_vacuum(od_fluid fluid) {
    return fluid.density == 0 && fluid.viscosity == 0;
}

od_status od_builder_equip(od_robot_builder *build) {
    const od_equipment *equipment = build->equipment;
    const struct {
        od_status (*add)(od_robot_builder *build, int index);
        int count;
    } stages[] = {
        {add_loop, equipment->loops.count},         {add_site, equipment->sites.count},
        {add_tendon, equipment->tendons.count},     {add_actuator, equipment->actuators.count},
        {add_coupling, equipment->couplings.count}, {add_node, equipment->nodes.count},
        {add_drag_box, build->rig->link_count},
    };
    build->sites = od_arena_array(&build->arena, od_site *, equipment->sites.count + 1);
    od_status status = build->sites ? OD_OK : OD_NO_MEMORY;
    for (int stage = 0; stage < OD_COUNT_OF(stages); stage++) {
        for (int i = 0; i < stages[stage].count && status == OD_OK; i++) {
            status = stages[stage].add(build, i);
        }
    }
    if (status == OD_OK && !is_vacuum(equipment->fluid) &&
        is_vacuum(od_scene_fluid(build->scene))) {
        status = od_scene_set_fluid(build->scene, equipment->fluid);
    }
    return status;
}
