#include "physics/articulation/integration.h"

#include "base/scalar.h"
#include "physics/articulation/energy.h"
#include "physics/articulation/kinematics.h"

/* No link turns by more than this in a sub-step, in radians. */
static const double LARGEST_TURN = 0.2;

/* The error that the midpoint may leave in a sub-step's change of spin, as a share of that. */
static const double MIDPOINT_TOLERANCE = 1e-3;

/* The time between v- and v+. */
static double kick_of(const od_tree_step *tree) {
    return tree->lag + tree->length / 2;
}

/* The links' twists have the momentum at q. So v- differs from them by a rigid motion, which they
 * are given along with the velocity products. */
static void add_momentum_shift(od_tree_step *tree) {
    const od_articulation *articulation = tree->articulation;
    od_twist impulse = od_twist_scale(tree->total_drift, tree->lag);
    tree->shift = od_centroid_response(&articulation->centroid, &impulse);
    od_twist of_root = od_about_root(&articulation->centroid, tree->shift);
    for (int i = 0; i < articulation->link_count; i++) {
        od_twist shift = od_shift_motion(&of_root, tree->links[i].from_root);
        tree->bodies[i].inertial =
            od_twist_add(tree->bodies[i].inertial, od_link_momentum(&tree->links[i], &shift));
    }
}

/* They do not depend on how fast the whole moves in a straight line. */
static void find_velocity_products(od_tree_step *tree) {
    const od_articulation *articulation = tree->articulation;
    od_body_step *bodies = tree->bodies;
    bodies->drift = (od_link_drift){tree->middle_spin};
    double kick = kick_of(tree);
    for (int i = od_first_moving_link(articulation); i < articulation->link_count; i++) {
        const od_link *link = &tree->links[i];
        od_body_step *body = &bodies[i];
        if (i > 0) {
            body->drift = od_drift_of(link, &bodies[link->parent].drift, body->middle);
        }
        body->drift_wrench = od_drift_wrench(link, &body->drift);
        body->inertial = od_twist_scale(body->drift_wrench, -kick);
        if (tree->rescaling != 0) {
            body->inertial = od_twist_add(body->inertial, od_rescaling_impulse(tree, body));
        }
    }
    if (articulation->floats) {
        od_twist total = {0};
        for (int i = 0; i < articulation->link_count; i++) {
            total = od_twist_add(
                total, od_shift_wrench(&bodies[i].drift_wrench, tree->links[i].from_root));
        }
        tree->total_drift = od_about_centroid(&articulation->centroid, &total);
        add_momentum_shift(tree);
    }
}

/* In a floating tree, the part that would change its momentum is taken out. */
static void keep_last_twists(od_tree_step *tree) {
    const od_articulation *articulation = tree->articulation;
    od_twist total = {0};
    for (int i = od_first_moving_link(articulation); i < articulation->link_count; i++) {
        const od_link *link = &tree->links[i];
        od_body_step *body = &tree->bodies[i];
        od_twist change = od_twist_sub(link->last_twist, link->velocity.twist);
        body->drift = (od_link_drift){0};
        body->drift_wrench = (od_twist){0};
        body->inertial = od_link_momentum(link, &change);
        total = od_twist_sub(total,
                             od_shift_wrench(&body->inertial, od_from_center(articulation, link)));
    }
    if (articulation->floats) {
        tree->total_drift = od_twist_scale(total, tree->lag > 0 ? 1 / tree->lag : 0);
        add_momentum_shift(tree);
        tree->total_drift = (od_twist){0};
    }
}

/* Loops aim at where these would take them. */
static void predict_velocities(const od_tree_step *tree) {
    for (int i = 1; i < tree->articulation->link_count; i++) {
        const od_link *link = &tree->links[i];
        od_link_velocity *end = &tree->bodies[i].end;
        for (int k = 0; k < link->dof_count; k++) {
            end->v[k] += kick_of(tree) * link->trend[k];
        }
        end->twist = od_link_motion(link, &tree->bodies[link->parent].end.twist, end->v);
    }
}

void od_begin_tree_step(od_tree_step *tree, double length, bool is_resolved) {
    const od_articulation *articulation = tree->articulation;
    tree->is_resolved = is_resolved;
    tree->length = length;
    tree->lag = articulation->substep / 2;
    tree->drive_work = tree->rigid_work = tree->elastic_work = tree->rescaling = 0;
    if (articulation->floats) {
        tree->locked_velocity =
            od_centroid_response(&articulation->centroid, &articulation->centroid.momentum);
    } else {
        tree->locked_velocity.linear = tree->links->velocity.twist.linear;
    }
    for (int i = 0; i < articulation->link_count; i++) {
        const od_link *link = &tree->links[i];
        od_body_step *body = &tree->bodies[i];
        body->inertia = link->inertia;
        body->start = body->end = link->velocity;
        for (int k = 0; k < link->dof_count; k++) {
            body->middle[k] = link->velocity.v[k] + tree->lag * link->trend[k];
            body->passive[k] = (od_linear_law){0};
        }
    }
    if (articulation->first_loop != OD_NONE) {
        predict_velocities(tree);
    }
    if (!is_resolved) {
        keep_last_twists(tree);
        return;
    }
    tree->middle_spin =
        od_add_scaled(tree->links->velocity.twist.angular, articulation->spin_trend, tree->lag);
    od_plan_rescaling(tree);
    find_velocity_products(tree);
}

static od_vec3 middle_spin_of(const od_tree_step *tree, const od_body_step *body, double share) {
    return od_lerp(od_add(body->start.twist.angular, tree->shift.angular), body->end.twist.angular,
                   share);
}

/* The error from a jolt cancels in the next sub-step. So only as much counts as a steady wobble
 * could make, whose error would add up. */
bool od_correct_midpoint(od_tree_step *tree) {
    const od_articulation *articulation = tree->articulation;
    double share = tree->lag / kick_of(tree);
    double spin = 0, error = 0, change = 0; /* the largest of each, squared */
    for (int i = od_first_moving_link(articulation); i < articulation->link_count; i++) {
        const od_body_step *body = &tree->bodies[i];
        od_vec3 middle = middle_spin_of(tree, body, share);
        spin = od_max(spin, od_length_squared(middle));
        error = od_max(error, od_length_squared(od_sub(middle, body->drift.spin)));
        change = od_max(
            change, od_length_squared(od_sub(body->end.twist.angular, body->start.twist.angular)));
    }
    double turn = sqrt(spin) * tree->length;
    double allowed =
        od_max(MIDPOINT_TOLERANCE, articulation->driven_share) * (sqrt(change) + 1e-6 * sqrt(spin));
    if (!(turn * od_min(sqrt(error), turn * sqrt(change)) > allowed)) {
        return false;
    }
    tree->middle_spin = middle_spin_of(tree, tree->bodies, share);
    for (int i = 1; i < articulation->link_count; i++) {
        od_body_step *body = &tree->bodies[i];
        for (int k = 0; k < tree->links[i].dof_count; k++) {
            body->middle[k] = body->start.v[k] + share * (body->end.v[k] - body->start.v[k]);
        }
    }
    find_velocity_products(tree);
    return true;
}

double od_turning_frequency(od_tree_step *tree) {
    double spin = 0;
    for (int i = 0; i < tree->articulation->link_count; i++) {
        spin = od_max(spin, od_length_squared(tree->bodies[i].end.twist.angular));
    }
    tree->turn = sqrt(spin) * tree->length;
    return sqrt(spin) / LARGEST_TURN;
}

/* Where the sub-step must leave a floating tree. */
typedef struct whole_motion {
    od_twist momentum;
    od_vec3 center; /* from where the root's centre was */
} whole_motion;

static whole_motion follow_momentum(const od_tree_step *tree) {
    const od_articulation *articulation = tree->articulation;
    const od_centroid *centroid = &articulation->centroid;
    od_twist sum = {0}, drift = od_twist_scale(tree->total_drift, tree->length / 2);
    od_vec3 moving = drift.linear;
    for (int i = 0; i < articulation->link_count; i++) {
        od_add_momentum(&sum, &tree->links[i], &tree->bodies[i].end.twist);
        moving = od_add_scaled(moving, tree->bodies[i].move.twist.linear, tree->links[i].mass);
    }
    od_twist momentum = od_twist_add(drift, od_about_centroid(centroid, &sum));
    return (whole_motion){momentum,
                          od_add_scaled(centroid->center, moving, tree->length / centroid->mass)};
}

/* The links are placed about a root that has turned, but not yet moved. */
static void impose_momentum(od_articulation *articulation, od_link *links, whole_motion wanted) {
    od_centroid *centroid = &articulation->centroid;
    *centroid = od_find_centroid(links, articulation->link_count);
    od_vec3 root = od_add(links->pose.position, od_sub(wanted.center, centroid->center));
    od_twist missing = od_twist_sub(wanted.momentum, centroid->momentum);
    od_twist shift = od_about_root(centroid, od_centroid_response(centroid, &missing));
    for (od_link *link = links; link < links + articulation->link_count; link++) {
        link->pose.position = od_add(root, link->from_root);
        link->velocity.twist =
            od_twist_add(link->velocity.twist, od_shift_motion(&shift, link->from_root));
    }
    centroid->momentum = wanted.momentum;
}

static void note_spin_trend(const od_tree_step *tree, double per_kick) {
    od_articulation *articulation = tree->articulation;
    od_vec3 gained = od_sub(tree->bodies->end.twist.angular, middle_spin_of(tree, tree->bodies, 0));
    od_vec3 shifting =
        od_mat3_apply(&articulation->centroid.inverse_inertia, tree->total_drift.angular);
    articulation->spin_trend = od_add_scaled(shifting, gained, per_kick);
}

/* Its parent has moved. */
static inline void move_link(od_link *link, const od_link *parent, const od_body_step *body,
                             double length, double per_kick) {
    for (int k = 0; k < link->dof_count; k++) {
        link->trend[k] = (body->end.v[k] - body->start.v[k]) * per_kick;
        link->velocity.v[k] = body->end.v[k];
    }
    od_advance_position(&link->position, link, body->move.v, length);
    od_place_link(link, parent);
    link->last_twist = body->end.twist;
    link->velocity.twist = od_link_motion(link, &parent->velocity.twist, link->velocity.v);
}

double od_finish_tree_step(od_tree_step *tree) {
    od_articulation *articulation = tree->articulation;
    od_link *links = tree->links;
    whole_motion wanted = {0};
    od_twist root_move = od_twist_scale(tree->bodies->move.twist, tree->length);
    if (articulation->floats) {
        wanted = follow_momentum(tree);
        root_move.linear = (od_vec3){0};
    }
    bool keeps_budget = !od_drives_outweigh_defect(tree);
    double expected = keeps_budget ? od_expected_energy(tree, wanted.momentum.linear) : NAN;
    double per_kick = tree->is_resolved ? 1 / kick_of(tree) : 0;
    if (articulation->floats) {
        note_spin_trend(tree, per_kick);
    }
    links->pose = od_displace(links->pose, &root_move);
    links->velocity.twist = links->last_twist = tree->bodies->end.twist;
    od_place_link(links, NULL);
    for (int i = 1; i < articulation->link_count; i++) {
        move_link(&links[i], &links[links[i].parent], &tree->bodies[i], tree->length, per_kick);
    }
    articulation->energy = NAN;
    double frequency = keeps_budget ? od_note_defect(tree, expected) : 0;
    if (articulation->floats) {
        impose_momentum(articulation, links, wanted);
    }
    articulation->substep = tree->length;
    return frequency;
}

/* Returns the twist of the root that leaves a floating tree's leads without momentum. */
static od_twist take_leads(const od_tree_step *tree) {
    const od_articulation *articulation = tree->articulation;
    od_link *links = tree->links;
    od_twist excess = links->lead.twist = (od_twist){0};
    for (int i = 1; i < articulation->link_count; i++) {
        od_link *link = &links[i];
        memcpy(link->lead.v, tree->bodies[i].lead, sizeof link->lead.v);
        link->lead.twist = od_link_motion(link, &links[link->parent].lead.twist, link->lead.v);
        if (articulation->floats) {
            od_add_momentum(&excess, link, &link->lead.twist);
        }
    }
    if (!articulation->floats) {
        return excess;
    }
    const od_centroid *centroid = &articulation->centroid;
    excess = od_twist_scale(od_about_centroid(centroid, &excess), -1);
    return od_about_root(centroid, od_centroid_response(centroid, &excess));
}

double od_show_velocities(od_tree_step *tree) {
    const od_articulation *articulation = tree->articulation;
    od_link *links = tree->links;
    od_twist of_root = take_leads(tree);
    for (int i = od_first_moving_link(articulation); i < articulation->link_count; i++) {
        const od_body_step *body = &tree->bodies[i];
        if (articulation->floats) {
            links[i].lead.twist =
                od_twist_add(links[i].lead.twist, od_shift_motion(&of_root, links[i].from_root));
        }
        od_vec3 midway = od_add_scaled(body->end.twist.linear, body->drift.acceleration.linear,
                                       tree->length / 2);
        od_vec3 turned = od_sub(od_link_twist(&links[i]).linear, midway);
        links[i].turn_change =
            tree->follows_edit ? (od_vec3){0} : od_sub(turned, links[i].turned_velocity);
        links[i].turned_velocity = turned;
    }
    return od_showing_frequency(tree);
}

void od_shorten_tree_move(od_articulation *articulation, od_link *links, od_pose root,
                          double fraction) {
    for (od_link *link = links + 1; link < links + articulation->link_count; link++) {
        const od_link_position *from = &link->previous_position;
        od_link_position *to = &link->position;
        for (int k = 0; k < link->dof_count; k++) {
            to->q[k] = from->q[k] + fraction * (to->q[k] - from->q[k]);
        }
        to->turn = od_quat_slerp(from->turn, to->turn, fraction);
        link->lead = (od_link_velocity){0};
    }
    links->lead = (od_link_velocity){0};
    links->pose = root;
    od_place_links(links, articulation->link_count);
    od_propagate_velocities(links, articulation->link_count);
    if (articulation->floats) {
        impose_momentum(articulation, links,
                        (whole_motion){articulation->centroid.momentum,
                                       od_find_centroid(links, articulation->link_count).center});
    }
    articulation->energy = NAN;
}
