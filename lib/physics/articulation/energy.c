#include "physics/articulation/energy.h"

#include "base/scalar.h"

/* The defect that a sub-step may have, as a share of the energy. Anything counts as moving at no
 * less than this speed, or a mechanism would take tiny steps as it turns back. */
static const double DEFECT_TOLERANCE = 5e-4;
static const double LEAST_SPEED = 0.15;

/* Likewise, for the velocities that are shown. This error does not add up. */
static const double SHOWING_TOLERANCE = 5e-3;

/* The work of drives and impacts is itself known only to about this share, so a defect within that
 * is none. */
static const double WORK_TOLERANCE = 0.1;

/* The most that rescaling may add to the energy of the links' motion past each other. */
static const double LARGEST_GAIN = 0.1;

void od_plan_rescaling(od_tree_step *tree) {
    od_articulation *articulation = tree->articulation;
    double locked =
        od_dot(tree->locked_velocity.angular, articulation->centroid.momentum.angular) / 2;
    double available = articulation->energy - locked;
    tree->rescaling = 0;
    if (!(available > 0)) {
        articulation->defect = 0;
    } else if (articulation->defect != 0) {
        articulation->defect = od_clamp(articulation->defect, -LARGEST_GAIN * available, available);
        tree->rescaling = sqrt(1 - articulation->defect / available) - 1;
    }
}

/* Energies are in the frame of the centre of mass or of the base, so its speed does not count. */
static inline od_twist past_center(const od_tree_step *tree, od_twist twist) {
    return (od_twist){od_sub(twist.linear, tree->locked_velocity.linear), twist.angular};
}

bool od_drives_outweigh_defect(const od_tree_step *tree) {
    od_articulation *articulation = tree->articulation;
    if (tree->drive_work == 0) {
        return false;
    }
    double twice_energy = 0, mass = 0;
    for (int i = od_first_moving_link(articulation); i < articulation->link_count; i++) {
        od_twist twist = past_center(tree, tree->bodies[i].end.twist);
        od_twist momentum = od_link_momentum(&tree->links[i], &twist);
        twice_energy += od_twist_dot(&momentum, &twist);
        mass += tree->links[i].mass;
    }
    double doubt = WORK_TOLERANCE * tree->drive_work;
    articulation->driven_share = 2 * doubt / (twice_energy + mass * LEAST_SPEED * LEAST_SPEED);
    return doubt > twice_energy / 2 * tree->turn * tree->turn;
}

/* A rigid loop does no work, and an elastic one gives back no more than it has taken. */
static void note_loop_defect(const od_tree_step *tree) {
    od_articulation *articulation = tree->articulation;
    double absorbed = articulation->absorbed - tree->elastic_work;
    articulation->absorbed = od_max(absorbed, 0);
    if (tree->is_resolved && !isnan(articulation->energy)) {
        articulation->defect += tree->rigid_work - od_min(absorbed, 0);
    }
}

double od_expected_energy(od_tree_step *tree, od_vec3 momentum) {
    od_articulation *articulation = tree->articulation;
    double work = 0, constraint_work = 0;
    for (int i = od_first_moving_link(articulation); i < articulation->link_count; i++) {
        const od_body_step *body = &tree->bodies[i];
        od_twist change = od_twist_sub(body->end.twist, body->start.twist);
        od_twist impulse = od_twist_sub(od_link_momentum(body->link, &change), body->inertial);
        od_twist shift = od_shift_motion(&tree->shift, od_from_center(articulation, body->link));
        od_twist before = past_center(tree, od_twist_add(body->start.twist, shift));
        od_twist twice_mean = od_twist_add(before, past_center(tree, body->end.twist));
        work += od_twist_dot(&impulse, &twice_mean) / 2;
        od_twist_accumulate(&impulse, &body->load, -tree->length);
        constraint_work += od_twist_dot(&impulse, &twice_mean) / 2;

        /* Where the step's length changes, a load acts over more or less of the way. */
        work += od_twist_dot(&body->load, &before) * (tree->lag - tree->length / 2);
        if (tree->rescaling != 0) {
            od_twist rescaling = od_rescaling_impulse(tree, body);
            double gain = od_twist_dot(&rescaling, &twice_mean) / 2;
            articulation->defect += gain;
            work += gain;
        }
    }
    if (articulation->floats) {
        od_vec3 gained = od_sub(momentum, articulation->centroid.momentum.linear);
        work -= od_length_squared(gained) / (2 * articulation->centroid.mass);
    }

    tree->drive_work = od_max(tree->drive_work, fabs(constraint_work));
    note_loop_defect(tree);
    return articulation->energy + work;
}

/* Of the link's centre in the middle of its move. The mean of the two ends falls short on a curve.
 */
static inline od_vec3 velocity_midway(const od_body_step *body, double length) {
    od_vec3 before = body->end.twist.linear;
    od_vec3 after = body->link->velocity.twist.linear;
    od_vec3 bend = od_cross(body->end.twist.angular, od_sub(after, before));
    return od_add_scaled(od_lerp(before, after, 0.5), bend, -length / 8);
}

/* The energy is that in the middle of the move, where the leapfrog has its velocities. */
double od_note_defect(const od_tree_step *tree, double expected) {
    od_articulation *articulation = tree->articulation;
    double twice_energy = 0;
    double mass = 0;
    od_vec3 momentum = {0};
    for (int i = od_first_moving_link(articulation); i < articulation->link_count; i++) {
        const od_link *link = &tree->links[i];
        const od_body_step *body = &tree->bodies[i];
        od_vec3 velocity =
            od_sub(velocity_midway(body, tree->length), tree->locked_velocity.linear);
        od_vec3 before = body->end.twist.angular;
        od_vec3 after = link->velocity.twist.angular;
        twice_energy += link->mass * od_length_squared(velocity) +
                        (od_dot(before, od_mat3_apply(&body->inertia, before)) +
                         od_dot(after, od_mat3_apply(&link->inertia, after))) /
                            2;
        momentum = od_add_scaled(momentum, velocity, link->mass);
        mass += link->mass;
    }
    articulation->energy =
        (twice_energy - (articulation->floats ? od_length_squared(momentum) / mass : 0)) / 2;
    double scale = articulation->energy + mass * LEAST_SPEED * LEAST_SPEED / 2;
    articulation->driven_share = WORK_TOLERANCE * tree->drive_work / scale;
    double defect = articulation->energy - expected;
    double excess = fabs(defect) - WORK_TOLERANCE * tree->drive_work;
    if (!(excess > 0) || !tree->is_resolved) {
        return 0;
    }
    articulation->defect += copysign(excess, defect);

    /* It grows with the cube of the step. */
    double ratio = excess / (DEFECT_TOLERANCE * scale);
    return ratio > 0.01 ? cbrt(ratio) / tree->length : 0;
}

double od_showing_frequency(const od_tree_step *tree) {
    const od_articulation *articulation = tree->articulation;
    if (!tree->is_resolved || isnan(articulation->energy)) {
        return 0;
    }
    double twice_energy = 0;
    double mass = 0;
    for (int i = od_first_moving_link(articulation); i < articulation->link_count; i++) {
        od_twist twist = od_link_twist(&tree->links[i]);
        if (articulation->floats) {
            twist.linear = od_add_scaled(twist.linear, articulation->centroid.momentum.linear,
                                         -1 / articulation->centroid.mass);
        } else {
            twist = past_center(tree, twist);
        }
        od_twist momentum = od_link_momentum(&tree->links[i], &twist);
        twice_energy += od_twist_dot(&momentum, &twist);
        mass += tree->links[i].mass;
    }
    double excess =
        fabs(twice_energy / 2 - articulation->energy) - WORK_TOLERANCE * tree->drive_work;
    double scale = articulation->energy + mass * LEAST_SPEED * LEAST_SPEED / 2;

    /* It grows with the square of the step. */
    return excess > 0 ? sqrt(excess / (SHOWING_TOLERANCE * scale)) / tree->length : 0;
}
