/* From a manifold to a constraint and back, and the keeping of its impulses in between. */
#include "physics/solver/simd/contact_constraint.h"

#include "physics/contact/manifold.h"
#include "physics/solver/simd/contact_sides.h"

/* A point that seems this many times heavier than all that it touches is locked by joints. */
static const double JAM_MASS_RATIO = 1000;

static od_constraint_row make_row(od_twist wrench, double impulse) {
    return (od_constraint_row){.wrench = wrench, .impulse = impulse};
}

/* The spring is sized by a steady mass, not by the point's own, which leaps a thousandfold when a
 * motor or a joint's friction takes hold. It would then break the hold and soften, for ever. */
static double spring_compliance(const od_linkages *linkages, const int bodies[2]) {
    return (1 / OD_PUSH_MASS_SCALE - 1) *
           (od_port_inverse_bulk(linkages, bodies[0]) + od_port_inverse_bulk(linkages, bodies[1]));
}

void od_constraint_load(od_contact_constraint *constraint, const od_linkages *linkages,
                        const od_tick_contact *contact, double duration, bool rebound) {
    const od_tick *tick = linkages->tick;
    od_contact_manifold *manifold = constraint->manifold =
        od_manifold_at(tick->world, contact->manifold);
    memcpy(constraint->bodies, contact->bodies, sizeof constraint->bodies);
    constraint->arms[0] = od_unpack(manifold->points[0].arm_a);
    constraint->arms[1] = od_unpack(manifold->points[0].arm_b);
    constraint->duration = duration;
    constraint->receding = 0;
    constraint->has_struck = false;
    constraint->compliance = spring_compliance(linkages, constraint->bodies);
    constraint->jam_mass = JAM_MASS_RATIO * (od_port_whole_mass(linkages, constraint->bodies[0]) +
                                             od_port_whole_mass(linkages, constraint->bodies[1]));
    constraint->start_motion =
        relative_motion(constraint, &tick->bodies.items[constraint->bodies[0]].velocity,
                        &tick->bodies.items[constraint->bodies[1]].velocity);
    od_vec3 sliding = od_manifold_sticking_velocity(
        manifold, &tick->bodies.items[constraint->bodies[0]],
        &tick->bodies.items[constraint->bodies[1]], tick->world->settings.step);
    constraint->start_motion.linear = od_sub(constraint->start_motion.linear, sliding);

    od_vec3 axes[3] = {[0] = od_perpendicular(manifold->normal), [2] = manifold->normal};
    axes[1] = od_cross(manifold->normal, axes[0]);
    bool on_a = od_length_squared(constraint->arms[0]) < od_length_squared(constraint->arms[1]);
    for (int i = 0; i < manifold->count; i++) {
        const od_contact_manifold_point *from = &manifold->points[i];
        od_constraint_point *point = &constraint->points[i];
        od_vec3 offset =
            od_sub(od_unpack(on_a ? from->arm_a : from->arm_b), constraint->arms[on_a ? 0 : 1]);
        double force = rebound ? from->normal_force : from->last_normal_force;
        od_vec3 friction = od_unpack(rebound ? from->friction_force : from->last_friction_force);
        constraint->has_struck |= rebound && force > 0;
        point->separation = from->separation;
        point->normal = make_row(od_wrench(manifold->normal, offset), force * duration);
        for (int k = 0; k < 2; k++) {
            point->tangents[k] =
                make_row(od_wrench(axes[k], offset), od_dot(friction, axes[k]) * duration);
        }
    }
    for (int k = 0; k < 3 && manifold->surface.rolling > 0; k++) {
        double torque = od_dot(od_unpack(manifold->rolling_torque), axes[k]);
        constraint->rolling[k] = make_row((od_twist){.angular = axes[k]}, torque * duration);
    }
    od_constraint_forget_masses(constraint);
}

/* Three for each point, and then those of rolling. */
static int row_count(const od_contact_constraint *constraint) {
    return 3 * constraint->manifold->count + (constraint->manifold->surface.rolling > 0 ? 3 : 0);
}

static od_constraint_row *row_at(od_contact_constraint *constraint, int index) {
    if (index >= 3 * constraint->manifold->count) {
        return &constraint->rolling[index % 3];
    }
    od_constraint_point *point = &constraint->points[index / 3];
    return index % 3 == 0 ? &point->normal : &point->tangents[index % 3 - 1];
}

void od_constraint_warm_start(od_contact_constraint *constraint, od_linkages *linkages) {
    od_twist sum = {0};
    for (int i = 0; i < row_count(constraint); i++) {
        const od_constraint_row *row = row_at(constraint, i);
        od_twist_accumulate(&sum, &row->wrench, row->impulse);
    }
    apply_to_sides(constraint, linkages, &sum);
}

void od_constraint_mark(od_contact_constraint *constraint) {
    for (int i = 0; i < row_count(constraint); i++) {
        od_constraint_row *row = row_at(constraint, i);
        row->mark = row->impulse;
    }
}

void od_constraint_fall_back(od_contact_constraint *constraint, od_linkages *linkages,
                             double share) {
    od_twist sum = {0};
    for (int i = 0; i < row_count(constraint); i++) {
        od_constraint_row *row = row_at(constraint, i);
        double change = (share - 1) * (row->impulse - row->mark);
        row->impulse += change;
        od_twist_accumulate(&sum, &row->wrench, change);
    }
    apply_to_sides(constraint, linkages, &sum);
}

void od_constraint_forget_masses(od_contact_constraint *constraint) {
    constraint->rolling_mass = 0;
    for (int i = 0; i < constraint->manifold->count; i++) {
        constraint->points[i].weighed = false;
    }
}

void od_constraint_move(od_contact_constraint *constraint, const od_linkages *linkages) {
    od_twist motion = present_motion(constraint, linkages);
    for (int i = 0; i < constraint->manifold->count; i++) {
        od_constraint_point *point = &constraint->points[i];
        double opening =
            od_twist_dot(&point->normal.wrench, &motion) + od_constraint_mean_receding(constraint);
        point->separation += opening * constraint->duration;
    }
    constraint->receding += constraint->manifold->bend * constraint->duration;
}

void od_constraint_tally(od_contact_constraint *constraint) {
    for (int i = 0; i < row_count(constraint); i++) {
        od_constraint_row *row = row_at(constraint, i);
        row->total += row->impulse;
    }
}

static od_float3 friction_vector(const od_constraint_point *point, double first, double second) {
    return od_pack(od_add_scaled(od_scale(point->tangents[0].wrench.linear, first),
                                 point->tangents[1].wrench.linear, second));
}

void od_constraint_store(const od_contact_constraint *constraint, double step, bool rebound) {
    od_contact_manifold *manifold = constraint->manifold;
    for (int i = 0; i < manifold->count; i++) {
        const od_constraint_point *point = &constraint->points[i];
        const od_constraint_row *tangents = point->tangents;
        od_contact_manifold_point *to = &manifold->points[i];
        to->separation = (float)point->separation;
        to->normal_force = (float)(point->normal.total / step);
        to->friction_force =
            friction_vector(point, tangents[0].total / step, tangents[1].total / step);
        if (!rebound) {
            to->last_normal_force = (float)(point->normal.impulse / constraint->duration);
            to->last_friction_force =
                friction_vector(point, tangents[0].impulse / constraint->duration,
                                tangents[1].impulse / constraint->duration);
        } else if (to->restitution_speed > 0) {
            to->last_normal_force = 0;
            to->last_friction_force = (od_float3){0};
        }
    }
    od_vec3 torque = {0};
    for (int k = 0; k < 3 && manifold->surface.rolling > 0; k++) {
        torque = od_add_scaled(torque, constraint->rolling[k].wrench.angular,
                               constraint->rolling[k].impulse / constraint->duration);
    }
    manifold->rolling_torque = od_pack(torque);
}
