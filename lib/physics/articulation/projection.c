#include "physics/articulation/projection.h"

#include "base/scalar.h"
#include "geometry/vector.h"
#include "physics/articulation/integration.h"
#include "physics/articulation/kinematics.h"
#include "physics/articulation/topology.h"
#include "physics/space/space.h"
#include "physics/space/wake.h"
#include "physics/state/joint.h"

/* In a chain, each link can swing about its own centre, with no help from the inertia of the
 * others. A link of next to no inertia cannot, so it counts with this share of its articulated
 * inertia. */
static const double LEAST_SWINGING_SHARE = 0.01;

/* A loop that an edit leaves farther open than this share of its size is closed without force. */
static const double OPEN_SHARE = 1e-6;

void od_projector_free(od_projector *projector) {
    od_system_free(&projector->system);
    od_array_free(&projector->rigids);
    od_array_free(&projector->composites);
}

static od_pose pose_of(const od_world *world, int rigid) {
    return rigid == OD_NONE ? od_pose_identity() : world->rigids.items[rigid].pose;
}

static od_twist twist_of(const od_world *world, int rigid) {
    return rigid == OD_NONE ? (od_twist){0} : world->rigids.items[rigid].velocity;
}

/* The joint position that brings the link nearest to where its body has been put. */
static void measure_position(od_world *world, od_link *link, od_pose parent) {
    od_joint_data *joint = &world->joints.items[link->joint];
    od_pose own = pose_of(world, link->rigid);
    const od_pose poses[2] = {link->reversed ? own : parent, link->reversed ? parent : own};
    od_joint_frame frame = od_joint_frame_at(world, joint, poses);
    link->position =
        (od_link_position){.q = {joint->dofs[0].position, joint->dofs[1].position,
                                 od_dot(frame.offset, frame.axes[0])},
                           .turn = od_quat_normalize(od_quat_mul(
                               od_quat_mul(od_quat_inverse(parent.rotation), own.rotation),
                               od_quat_inverse(link->rest)))};
    od_measure_coordinates(joint, &frame, link->position.q);
}

/* A moved link's joint goes to the nearest position, and the others keep theirs. What floats is
 * then carried as a whole, so that the first moved link is just where it was put. */
static void project_poses(od_world *world, const od_articulation *articulation, od_link *links) {
    const od_link *first_moved = NULL;
    links->pose = pose_of(world, links->rigid);
    for (od_link *link = links; link < links + articulation->link_count; link++) {
        const od_link *parent = link > links ? &links[link->parent] : NULL;
        od_load_link(world, link, parent);
        if (link->moved && parent) {
            measure_position(world, link,
                             parent->moved ? pose_of(world, parent->rigid) : parent->pose);
        }
        od_place_link(link, parent);
        first_moved = !first_moved && link->moved ? link : first_moved;
    }
    if (articulation->floats && first_moved && first_moved != links) {
        od_pose root = od_pose_mul(od_pose_inverse(first_moved->pose), links->pose);
        links->pose = od_pose_mul(pose_of(world, first_moved->rigid), root);
        od_place_links(links, articulation->link_count);
    }
}

static void place_bodies(od_world *world, const od_articulation *articulation, od_link *links) {
    for (int i = od_first_moving_link(articulation); i < articulation->link_count; i++) {
        od_link *link = &links[i];
        od_rigid *rigid = &world->rigids.items[link->rigid];
        od_wake_with_neighbours(world, link->rigid);
        rigid->pose = rigid->previous_pose = link->pose;
        od_space_disturb(world, link->rigid);
        if (i > 0) {
            od_read_link_joint(world, link);
        }
        link->moved = false;
    }
    for (int i = articulation->first_loop; i != OD_NONE; i = world->joints.items[i].next_loop) {
        od_measure_joint(world, &world->joints.items[i]);
    }
}

static double measure_size(const od_articulation *articulation, const od_link *links) {
    od_vec3 origin = articulation->floats ? (od_vec3){0} : od_add(links[1].from_root, links[1].arm);
    double size = 0;
    for (int i = od_first_moving_link(articulation); i < articulation->link_count; i++) {
        const od_mat3 *inertia = &links[i].body_inertia;
        double gyration = sqrt((inertia->x.x + inertia->y.y + inertia->z.z) / links[i].mass);
        size = od_max(size, od_distance(links[i].from_root, origin) + gyration);
    }
    return size;
}

bool od_pose_masses(od_system *system, const od_world *world, const od_articulation *articulation,
                    bool with_armature) {
    const od_link *links = od_links_of(world, articulation);
    if (!od_system_reset(system, articulation->link_count)) {
        return false;
    }
    od_system_set_tree(system, 0, links, articulation->link_count, articulation->floats);
    if (!od_system_order(system)) {
        return false;
    }
    od_system_clear_blocks(system);
    for (int i = 0; i < articulation->link_count; i++) {
        od_variable *variable = &system->variables.items[i];

        for (int k = 0; k < links[i].dof_count && with_armature; k++) {
            variable->armature[k] = od_armature(&world->joints.items[links[i].joint], k);
        }
    }
    return true;
}

bool od_find_mobility(const od_world *world, od_system *system, int index, double mobility[2]) {
    const od_rigid *rigid = &world->rigids.items[index];
    const od_mat3 *inverse = &rigid->inverse_inertia;
    mobility[0] = rigid->inverse_mass;
    mobility[1] = (inverse->x.x + inverse->y.y + inverse->z.z) / 3;
    if (rigid->link == OD_NONE) {
        return true;
    }
    const od_articulation *articulation = od_articulation_of(world, rigid);
    if (!od_pose_masses(system, world, articulation, true)) {
        return false;
    }
    od_system_factor(system);
    od_variable *variable = &system->variables.items[rigid->link - articulation->first_link];
    mobility[0] = mobility[1] = 0;
    for (int i = 0; i < 6; i++) {
        od_vec3 axis = od_along_axis(i % 3, 1);
        od_twist push = i < 3 ? (od_twist){.linear = axis} : (od_twist){.angular = axis};
        variable->impulse = push;
        od_system_solve(system);
        mobility[i / 3] += od_twist_dot(&push, &variable->change.twist) / 3;
    }
    return true;
}

/* The largest articulated inertia among the dofs that turn the variable, or 0. */
static double turning_inertia(const od_variable *variable) {
    double inertia = 0;
    for (int k = 0; k < variable->dof_count; k++) {
        bool turns = variable->link ? !variable->link->axes[k].slides : k >= 3;
        inertia = turns ? od_max(inertia, 1 / variable->inverse_pivots[k]) : inertia;
    }
    return inertia;
}

/* A pull along a link resists its turning, as a stiffness of the pull times the arm. Each joint
 * gets its arm over the inertia, so that its reaction gives the square of the frequency. */
static void weigh_swing(od_world *world, const od_system *system, const od_link *links, int index) {
    int turning = index; /* a link that cannot turn by itself swings with its parent */
    while (turning > 0 && turning_inertia(&system->variables.items[turning]) == 0) {
        turning = links[turning].parent;
    }
    double least = LEAST_SWINGING_SHARE * turning_inertia(&system->variables.items[turning]);
    const od_link *link = &links[index];
    const od_rigid *rigid = &world->rigids.items[link->rigid];
    const od_mat3 *inverse =
        &world->rigids.items[links[least > 0 ? turning : index].rigid].inverse_inertia;
    OD_EACH_JOINT_EDGE (edge, world, rigid) {
        od_joint_data *joint = od_edge_joint(world, edge);
        od_vec3 arm =
            od_sub(od_sub(joint->anchors[edge % 2], rigid->mass.center), link->anchors[1]);
        od_vec3 unit = od_normalize(arm);
        double along = od_dot(unit, od_mat3_apply(inverse, unit));
        double across = (inverse->x.x + inverse->y.y + inverse->z.z - along) / 2;
        joint->swing_arms[edge % 2] = od_scale(arm, least > 0 ? od_min(across, 1 / least) : 0);
    }
}

static void weigh_links(od_world *world, const od_projector *projector,
                        od_articulation *articulation) {
    const od_system *system = &projector->system;
    od_link *links = od_links_of(world, articulation);
    od_find_composites(links, articulation->link_count, projector->composites.items);
    for (int i = od_first_moving_link(articulation); i < articulation->link_count; i++) {
        for (int k = 0; k < links[i].dof_count; k++) {
            links[i].dof_inertia[k] = 1 / system->variables.items[i].inverse_pivots[k];
            links[i].locked_inertia[k] =
                od_composite_along(&projector->composites.items[i], &links[i].subspace[k]);
        }
        const od_composite *carried = &projector->composites.items[i];
        links[i].carried_mass = carried->mass;
        links[i].carried_moment =
            carried->inertia.x.x + carried->inertia.y.y + carried->inertia.z.z;
        weigh_swing(world, system, links, i);
    }
    articulation->size = measure_size(articulation, links);
}

/* A rotor resists an impulse, but takes on the rate of velocities that are set. */
static void spin_rotors(const od_world *world, const od_link *links, int index,
                        od_variable *variable) {
    const od_link *link = &links[index];
    od_twist parent = twist_of(world, links[link->parent].rigid);
    od_twist relative =
        od_twist_sub(twist_of(world, link->rigid), od_shift_motion(&parent, link->offset));
    for (int k = 0; k < link->dof_count; k++) {
        const od_twist *axis = &link->subspace[k];
        double rate = link->axes[k].slides ? od_dot(relative.linear, axis->linear)
                                           : od_dot(relative.angular, axis->angular);
        variable->joint_impulse[k] =
            od_armature(&world->joints.items[link->joint], k) * (rate - link->velocity.v[k]);
    }
}

/* The joints pass on the impulses that bring their bodies' velocities together: the nearest that
 * the tree allows, by kinetic energy. Those impulses count in the next tick's reactions. */
static void project_velocities(od_world *world, od_system *system,
                               const od_articulation *articulation, od_link *links) {
    od_variable *variables = system->variables.items;
    int first = od_first_moving_link(articulation);
    links->velocity.twist = od_twist_sub(twist_of(world, links->rigid), links->lead.twist);
    od_propagate_velocities(links, articulation->link_count);
    for (int i = first; i < articulation->link_count; i++) {
        od_twist excess = od_twist_sub(twist_of(world, links[i].rigid), od_link_twist(&links[i]));
        variables[i].impulse = od_link_momentum(&links[i], &excess);
        if (i > 0 && articulation->edits & OD_EDIT_VELOCITY) {
            spin_rotors(world, links, i, &variables[i]);
        }
    }
    od_system_solve(system);
    for (int i = articulation->link_count - 1; i >= first; i--) {
        od_link *link = &links[i];
        od_add_link_velocity(&link->velocity, &variables[i].change, 1);
        link->last_twist = link->velocity.twist;
        od_twist change = od_twist_sub(od_link_twist(link), twist_of(world, link->rigid));
        od_twist impulse = od_twist_add(variables[i].impulse, od_link_momentum(link, &change));
        if (i > 0) {
            od_twist *carried = &variables[link->parent].impulse;
            *carried = od_twist_add(*carried, od_shift_wrench(&impulse, link->offset));
            world->joints.items[link->joint].edit_impulse =
                od_link_reaction(link, &links[link->parent], &impulse);
        }
        world->rigids.items[link->rigid].velocity = od_link_twist(link);
        od_space_follow(world, link->rigid);
        od_space_note_escapes(world, link->rigid);
    }
}

static void note_open_loops(od_world *world, const od_articulation *articulation) {
    const od_link *links = od_links_of(world, articulation);
    for (int i = od_first_moving_link(articulation); i < articulation->link_count; i++) {
        OD_EACH_JOINT_EDGE (edge, world, &world->rigids.items[links[i].rigid]) {
            od_joint_data *joint = od_edge_joint(world, edge);
            if (joint->link == OD_NONE && !joint->broken) {
                od_joint_frame frame = od_joint_frame_of(world, joint);
                od_twist error = od_joint_error(joint, &frame);
                joint->is_open = od_length(error.linear) > OPEN_SHARE * articulation->size ||
                                 od_length(error.angular) > OPEN_SHARE;
            }
        }
    }
}

/* A state that is set has its velocities at the same time as its positions. */
static void restart(od_articulation *articulation, od_link *links) {
    for (od_link *link = links; link < links + articulation->link_count; link++) {
        od_add_link_velocity(&link->velocity, &link->lead, 1);
        link->lead = (od_link_velocity){0};
        memset(link->trend, 0, sizeof link->trend);
    }
    articulation->spin_trend = (od_vec3){0};
    articulation->substep = 0;
}

static bool apply(od_world *world, od_projector *projector, od_articulation *articulation) {
    od_system *system = &projector->system;
    od_link *links = od_links_of(world, articulation);
    bool jumped = articulation->edits & OD_EDIT_POSE;
    if (jumped) {
        project_poses(world, articulation, links);
        place_bodies(world, articulation, links);
        articulation->swing_frequency = articulation->defect_frequency = articulation->frequency =
            0;
    }
    if (articulation->edits != OD_EDIT_IMPULSE) {
        restart(articulation, links);
    }
    if (!od_array_reserve(&projector->composites, articulation->link_count) ||
        !od_pose_masses(system, world, articulation, true)) {
        return false;
    }
    od_system_factor(system);
    if (jumped) {
        weigh_links(world, projector, articulation);
        note_open_loops(world, articulation);
    }
    project_velocities(world, system, articulation, links);
    articulation->centroid =
        articulation->floats ? od_find_centroid(links, articulation->link_count) : (od_centroid){0};
    articulation->energy = NAN;
    articulation->defect = articulation->driven_share = 0;
    articulation->edits = 0;
    return true;
}

void od_apply_edits(od_world *world, od_projector *projector) {
    bool applied =
        !(world->edits & OD_EDIT_JOINTS) || od_rebuild_articulations(world, &projector->rigids);
    for (int i = 0; i < world->articulations.count && world->edits != 0 && applied; i++) {
        od_articulation *articulation = &world->articulations.items[i];
        applied = articulation->edits == 0 || apply(world, projector, articulation);
    }
    world->edits = 0;
    od_world_check_memory(world, applied);
}
