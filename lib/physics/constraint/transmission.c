/* A row's speed is the rate of the path's length. With one moving segment it is an ordinary drive.
 * With more it is compound: a wrench on each of their bodies, which only the Newton solver takes.
 * A known force needs no such row, and goes to each segment by itself. */
#include "physics/constraint/transmission.h"

#include "base/scalar.h"
#include "physics/constraint/bounded_joints.h"
#include "physics/constraint/driven_axis.h"
#include "physics/constraint/path_step.h"
#include "physics/state/path.h"

/* A path that is past its limit by more than rounding comes back no faster than this. */
static const double SLOP = 1e-7;
static const double RECOVERY_SPEED = 2;

/* One transmission while its drives are made. */
typedef struct pull {
    od_substep *substep;
    od_transmission *transmission;
    od_segment_step *steps;
    od_path_step path;
    bool is_bounded; /* it is an actuator, and some joint of its island bounds those */

    /* Of its compound rows, once one is needed. */
    int first_term, term_count;
    double scale;
    bool angular;
} pull;

/* The same law, for a speed that is `scale` times smaller and a force that is so much larger. */
static od_row_law scale_law(od_row_law law, double scale) {
    double low = law.min_force * scale, high = law.max_force * scale;
    double inverse = 1 / scale;
    return (od_row_law){law.velocity * inverse, law.compliance * inverse * inverse,
                        od_min(low, high), od_max(low, high), law.force * scale};
}

static od_joint_drive *append_drive(const pull *p, od_drive_kind kind, od_path_row row,
                                    double scale) {
    od_substep *substep = p->substep;
    od_joint_drive *drive = &substep->drives.items[substep->drives.count++];
    drive->kind = kind;
    drive->joint = drive->place = OD_NONE;
    drive->term_count = 0;
    drive->push = 0;
    drive->transmission = p->transmission;
    drive->path_row = row;
    drive->scale = scale;
    return drive;
}

static od_joint_drive *add_segment_drive(const pull *p, const od_segment *segment,
                                         od_segment_step *step, od_drive_kind kind,
                                         od_path_row row) {
    od_joint_drive *drive = append_drive(p, kind, row, step->weight);
    if (step->place == OD_NONE || p->substep->island->in_ode) {
        od_need_segment_row(p->substep, segment, step);
        drive->row = step->row;
    }
    drive->row.angular = step->row.angular;
    drive->place = step->place;
    drive->axis = segment->coordinate;
    return drive;
}

static void add_term(pull *p, int body, const od_twist *wrench, double weight) {
    od_substep *substep = p->substep;
    int term = p->first_term;
    while (term < substep->term_bodies.count && substep->term_bodies.items[term] != body) {
        term++;
    }
    if (term == substep->term_bodies.count) {
        substep->term_bodies.items[substep->term_bodies.count++] = body;
        substep->term_wrenches.items[term] = (od_twist){0};
        p->term_count++;
    }
    od_twist_accumulate(&substep->term_wrenches.items[term], wrench, weight);
}

/* They are scaled by the largest weight, so that the solver's tolerances mean what they do on a
 * joint. */
static void list_terms(pull *p) {
    const od_path *path = p->transmission->path;
    p->transmission->is_compound = true;
    p->first_term = p->substep->term_bodies.count;
    p->angular = true;
    for (int i = 0; i < path->count; i++) {
        p->scale = od_max(p->scale, fabs(p->steps[i].weight));
    }
    for (int i = 0; i < path->count; i++) {
        od_segment_step *step = &p->steps[i];
        if (step->weight == 0) {
            continue;
        }
        od_need_segment_row(p->substep, &path->segments[i], step);
        p->angular &= step->row.angular;
        for (int side = 0; side < 2; side++) {
            od_twist wrench = od_row_wrench(&step->row, side);
            add_term(p, step->row.bodies[side], &wrench, step->weight / p->scale);
        }
    }
}

static void add_row(pull *p, od_drive_kind kind, od_path_row row, od_row_law law, double push) {
    od_joint_drive *drive = NULL;
    if (p->path.moving_count == 1) {
        int only = p->path.first_moving;
        drive = add_segment_drive(p, &p->transmission->path->segments[only], &p->steps[only], kind,
                                  row);
    } else {
        if (p->term_count == 0) {
            list_terms(p);
        }
        drive = append_drive(p, kind, row, p->scale);
        drive->row.angular = p->angular;
        drive->first_term = p->first_term;
        drive->term_count = p->term_count;
    }
    law.force = od_clamp(p->transmission->forces->latest[row], law.min_force, law.max_force);
    drive->row.law = scale_law(law, drive->scale);
    drive->push = push / drive->scale;
}

static void add_known_effort(const pull *p, const od_segment *segment, od_segment_step *step,
                             double effort) {
    od_joint_drive *drive = add_segment_drive(p, segment, step, OD_DRIVE_MOTOR, OD_PATH_FEEDBACK);
    drive->row.law = (od_row_law){0, 0, effort, effort, effort};
    drive->transmission = NULL;
}

static void add_known_force(const pull *p, double force) {
    p->transmission->force = force;
    for (int i = 0; i < p->transmission->path->count && force != 0; i++) {
        if (p->steps[i].weight != 0 && p->steps[i].inertia < INFINITY) {
            add_known_effort(p, &p->transmission->path->segments[i], &p->steps[i],
                             force * p->steps[i].weight);
        }
    }
}

/* Newmark's method sees the stretch at the sub-step's end, which curving adds to. */
OD_HOT od_row_law spring_law(const pull *p, double stiffness, double damping, double stretch) {
    od_driven_axis axis = {.speed = p->path.speed - p->path.curving,
                           .inertia = 1 / p->path.inverse_inertia,
                           .most_inertia = 1 / p->path.least_inverse_inertia,
                           .step = p->substep->length};
    od_row_law law = od_row_law_of(od_newmark_law(&axis, stiffness, damping, stretch));
    law.velocity -= p->path.curving;
    return law;
}

/* The joint that a path lies along, if it has no other segment and the joint bounds no other
 * actuator. */
static const od_joint_data *sole_bound(const od_tick *tick, const od_path *path) {
    const od_segment *segment = path->segments;
    if (path->count != 1 || segment->kind != OD_SEGMENT_COORDINATE) {
        return NULL;
    }
    const od_joint_data *joint = &tick->world->joints.items[segment->joint];
    return joint->limits_actuators && tick->joints.items[joint->entry].actuators == 1 ? joint
                                                                                      : NULL;
}

/* A joint's only actuator takes the bound as its own. Where several share it, each adds what it
 * asks for as the sub-step begins, and the excess is then taken off the joint. */
static void limit_by_joints(const pull *p, od_feedback *feedback) {
    od_tick *tick = p->substep->tick;
    double asked = od_clamp(feedback->force - feedback->stiffness * p->path.length -
                                feedback->damping * p->path.speed,
                            feedback->min_force, feedback->max_force);
    const od_joint_data *joint = sole_bound(tick, p->transmission->path);
    if (!joint) {
        od_ask_of_bounded_joints(p->substep, p->transmission, asked);
        return;
    }
    const double *range = joint->actuator_range, weight = p->steps->weight;
    double low = range[weight < 0] / weight, high = range[weight > 0] / weight;
    feedback->min_force = od_clamp(feedback->min_force, low, high);
    feedback->max_force = od_clamp(feedback->max_force, low, high);
    p->transmission->withheld = asked - od_clamp(asked, low, high);
    tick->joints.items[joint->entry].actuators = 0;
}

static void take_off_excess(od_substep *substep, od_tick_joint *entry) {
    od_joint_data *joint = &substep->tick->world->joints.items[entry->joint];
    const double *range = joint->actuator_range;
    entry->excess_effort = entry->asked_effort - od_clamp(entry->asked_effort, range[0], range[1]);
    if (entry->excess_effort != 0) {
        od_segment segment = {.kind = OD_SEGMENT_COORDINATE,
                              .rigids = {joint->rigids[0], joint->rigids[1]},
                              .joint = entry->joint,
                              .weight = 1};
        od_segment_step step;
        od_begin_segment_step(substep, &segment, &step);
        add_known_effort(&(pull){substep}, &segment, &step, -entry->excess_effort);
    }
}

/* Feedback that drives a motion on is explicit, since only a convex cost can be minimised. */
static void add_feedback(pull *p) {
    od_feedback bounded = p->transmission->feedback;
    const od_feedback *feedback = &bounded;
    if (p->is_bounded) {
        limit_by_joints(p, &bounded);
    }
    double stiffness = od_max(feedback->stiffness, 0), damping = od_max(feedback->damping, 0);
    double force = feedback->force - feedback->stiffness * p->path.length -
                   (feedback->damping - damping) * p->path.speed;
    if (stiffness + damping == 0) {
        add_known_force(p, od_clamp(force, feedback->min_force, feedback->max_force));
        return;
    }
    od_row_law law = spring_law(p, stiffness, damping, 0);
    law.velocity += force * law.compliance;
    law.min_force = feedback->min_force;
    law.max_force = feedback->max_force;
    add_row(p, OD_DRIVE_SPRING, OD_PATH_FEEDBACK, law, 0);
}

/* How far an impact could take the path within the sub-step. */
static double reach_of(const pull *p) {
    double sudden = 0;
    for (int i = 0; i < p->transmission->path->count; i++) {
        sudden += fabs(p->steps[i].weight) * od_sudden_speed(p->steps[i].row.angular);
    }
    return (2 * fabs(p->path.speed) + fabs(p->path.curving) + sudden) * p->substep->length;
}

/* One side of a spring with a dead band. It pushes only towards `sense`, and is `depth` in. */
static void add_one_way_spring(pull *p, od_path_row row, double sense, double depth) {
    const od_restraint *restraint = p->transmission->restraint;
    double damping = depth > 0 ? restraint->damping : 0;
    if (restraint->stiffness + damping > 0) {
        od_row_law law = spring_law(p, restraint->stiffness, damping, -sense * depth);
        *(sense > 0 ? &law.min_force : &law.max_force) = 0;
        add_row(p, OD_DRIVE_SPRING, row, law, 0);
    }
}

/* What curving has overshot by is made up for with real speed. Any more is pushed back. */
static void add_limit(pull *p, od_path_row row, double sense, double gap, bool is_locked) {
    double h = p->substep->length;
    double slack = fabs(p->path.curving);
    double allowed = od_clamp(gap / h, -slack, is_locked ? slack : INFINITY);
    double excess = allowed * h - gap;
    od_row_law law = od_unbounded_law(-sense * allowed - p->path.curving, 0);
    if (!is_locked) {
        *(sense > 0 ? &law.min_force : &law.max_force) = 0;
    }
    double push = fabs(excess) > SLOP ? od_clamp(excess / h, -RECOVERY_SPEED, RECOVERY_SPEED) : 0;
    add_row(p, sense > 0 ? OD_DRIVE_LOW_LIMIT : OD_DRIVE_HIGH_LIMIT, row, law, sense * push);
}

static void add_restraints(pull *p) {
    const od_restraint *restraint = p->transmission->restraint;
    double length = p->path.length, reach = reach_of(p);
    if (length - restraint->rest_low < reach) {
        add_one_way_spring(p, OD_PATH_LOW_SPRING, 1, restraint->rest_low - length);
    }
    if (restraint->rest_high - length < reach) {
        add_one_way_spring(p, OD_PATH_HIGH_SPRING, -1, length - restraint->rest_high);
    }
    if (restraint->friction > 0) {
        od_row_law law = {-p->path.curving, 0, -restraint->friction, restraint->friction};
        add_row(p, OD_DRIVE_FRICTION, OD_PATH_FRICTION, law, 0);
    }
    if (restraint->armature > 0) {
        od_row_law law = od_unbounded_law(p->path.speed - 2 * p->path.curving,
                                          p->substep->length / restraint->armature);
        add_row(p, OD_DRIVE_SPRING, OD_PATH_ARMATURE, law, 0);
    }
    bool is_locked = restraint->low == restraint->high;
    if (length - restraint->low < reach || is_locked) {
        add_limit(p, OD_PATH_LOW_LIMIT, 1, length - restraint->low, is_locked);
    }
    if (restraint->high - length < reach && !is_locked) {
        add_limit(p, OD_PATH_HIGH_LIMIT, -1, restraint->high - length, false);
    }
}

static bool reserve_room(od_substep *substep, int bounded_joints) {
    int segments = 0, drives = substep->drives.count + bounded_joints;
    OD_EACH_TRANSMISSION (transmission, substep->tick, substep->island) {
        segments += transmission->path->count;
        drives += transmission->path->count + 1 + (transmission->restraint ? OD_PATH_ROWS : 0);
    }
    return od_array_reserve(&substep->segments, segments) &&
           od_array_reserve(&substep->drives, drives) &&
           od_array_reserve(&substep->term_bodies, 2 * segments) &&
           od_array_reserve(&substep->term_wrenches, 2 * segments);
}

void od_list_transmitted_drives(od_substep *substep) {
    od_tick *tick = substep->tick;
    substep->first_transmitted = substep->drives.count;
    substep->segments.count = substep->term_bodies.count = 0;
    int bounded_joints = od_count_bounded_actuators(substep);
    if (!od_world_check_memory(tick->world, reserve_room(substep, bounded_joints))) {
        return;
    }
    OD_EACH_TRANSMISSION (transmission, tick, substep->island) {
        pull p = {substep, transmission, &substep->segments.items[substep->segments.count]};
        p.path = od_begin_path_step(substep, transmission);
        p.is_bounded = bounded_joints > 0 && !transmission->restraint;
        transmission->is_compound = false;
        transmission->force = transmission->withheld = 0;
        if (p.path.inverse_inertia == 0) {
            continue;
        }
        add_feedback(&p);
        if (transmission->restraint) {
            add_restraints(&p);
        } else if (transmission->feedback.stiffness > 0 && fabs(p.path.speed) > OD_HOLDING_SPEED) {
            tick->world->rigids.items[tick->bodies.items[transmission->body].rigid].rest_time = 0;
        }
    }
    if (bounded_joints > 0) {
        OD_EACH_JOINT (entry, tick, substep->island) {
            if (entry->actuators > 0) {
                take_off_excess(substep, entry);
            }
        }
    }
}

/* The Newton solver finds a reaction from all else that acts on a link, so one that it applied
 * along a dof is there already. */
static void pass_to_joints(const od_substep *substep, const od_transmission *transmission) {
    od_tick *tick = substep->tick;
    for (int i = 0; i < transmission->path->count; i++) {
        const od_segment *segment = &transmission->path->segments[i];
        const od_segment_step *step = &substep->segments.items[transmission->first_segment + i];
        double force = transmission->force * step->weight;
        if (segment->joint == OD_NONE || force == 0 || step->inertia == INFINITY) {
            continue;
        }
        od_joint_data *joint = &tick->world->joints.items[segment->joint];
        if (!transmission->restraint && segment->kind == OD_SEGMENT_COORDINATE) {
            joint->dofs[segment->coordinate].effort += od_tick_share(substep) * force;
        }
        if (step->place == OD_NONE || transmission->is_compound || substep->island->in_ode) {
            od_add_reaction(&tick->joints.items[joint->entry].reaction, &step->row, force);
        }
    }
}

void od_record_transmissions(const od_substep *substep, bool converged) {
    double share = od_tick_share(substep);
    const od_joint_drive *drive = &substep->drives.items[substep->first_transmitted];
    const od_joint_drive *end = &substep->drives.items[substep->drives.count];
    OD_EACH_TRANSMISSION (transmission, substep->tick, substep->island) {
        od_path_forces *forces = transmission->forces;
        memset(forces->latest, 0, sizeof forces->latest);
        for (; drive < end && (!drive->transmission || drive->transmission == transmission);
             drive++) {
            double force = drive->transmission ? drive->row.law.force / drive->scale : 0;
            forces->latest[drive->path_row] += converged ? force : 0;
            forces->limit_mean += drive->path_row >= OD_PATH_LOW_LIMIT ? share * force : 0;
            transmission->force += force;
        }
        forces->mean += share * (transmission->force + transmission->withheld);
        pass_to_joints(substep, transmission);
        od_record_bounded_efforts(substep, transmission);
    }
}

double od_transmission_frequency(const od_substep *substep, const od_transmission *transmission) {
    double frequency = 0;
    for (int i = 0; i < transmission->path->count; i++) {
        const od_segment_step *step = &substep->segments.items[transmission->first_segment + i];
        if (transmission->path->segments[i].kind == OD_SEGMENT_SPAN) {
            frequency = od_max(
                frequency, od_span_frequency(substep, step, -transmission->force * step->weight));
        }
    }
    return frequency;
}
