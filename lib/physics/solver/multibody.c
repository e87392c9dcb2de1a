#include "physics/solver/multibody.h"

#include "base/scalar.h"
#include "physics/constraint/drive.h"
#include "physics/constraint/equality.h"
#include "physics/constraint/load_sharing.h"
#include "physics/constraint/transmission.h"
#include "physics/solver/late_contacts.h"
#include "physics/state/path.h"

enum { MOST_SUBSTEPS = 256, MOST_CORRECTIONS = 8 };

/* The phase, in radians, that a link's swing under tension may go through in a sub-step. At 2 the
 * leapfrog is unstable. */
static const double LARGEST_SWING = 1.2;

/* In radians, of a loop's first sub-step. */
static const double STARTING_TURN = 0.015;

/* A sub-step whose result calls for this many is done again, shorter. */
static const double TOO_LONG = 2;

/* In seconds: how long a need for short sub-steps lasts. A length that followed every swing of a
 * mechanism would pump energy. So within a ratio of that need, it is held much longer. */
static const double FREQUENCY_MEMORY = 0.05;
static const double HOLDING_TIME = 2, HELD_RATIO = 1.5;

void od_multibody_free(od_multibody *multibody) {
    od_substep *substep = &multibody->substep;
    od_array_free(&substep->trees);
    od_array_free(&substep->bodies);
    od_array_free(&substep->contacts);
    od_array_free(&substep->drives);
    od_array_free(&substep->equalities);
    od_array_free(&substep->segments);
    od_array_free(&substep->term_bodies);
    od_array_free(&substep->term_wrenches);
    od_array_free(&substep->composites);
    od_array_free(&substep->next_poses);
    od_gram_free(&substep->gram);
    od_array_free(&substep->pivots);
    od_array_free(&substep->shared_forces);
    od_newton_free(&multibody->newton);
    od_array_free(&multibody->walls);
    od_array_free(&multibody->swings);
    od_array_free(&multibody->lent_changes);
}

static inline od_body_step *add_body(od_substep *substep, int index, od_link *link) {
    od_body_step *step = &substep->bodies.items[substep->bodies.count];
    step->body = index;
    step->link = link;
    step->displacement = (od_twist){0};
    if (index != 0) {
        substep->tick->bodies.items[index].place = substep->bodies.count;
    }
    substep->bodies.count++;
    return step;
}

/* Damping is a rate, so it takes the same share of the speed in any tick. */
static od_twist load_on_link(const od_world *world, const od_rigid *rigid, const od_link *link) {
    od_twist load = rigid->holds_loads ? od_rigid_load(world, rigid) : rigid->load;
    load.linear = od_add_scaled(load.linear, world->settings.gravity, link->mass);
    if (rigid->linear_retention * rigid->angular_retention < 1) {
        od_twist momentum = od_link_momentum(link, &link->velocity.twist);
        double step = world->settings.step;
        load.linear =
            od_add_scaled(load.linear, momentum.linear, (rigid->linear_retention - 1) / step);
        load.angular =
            od_add_scaled(load.angular, momentum.angular, (rigid->angular_retention - 1) / step);
    }
    return load;
}

static double fade_frequency(od_articulation *articulation, double step) {
    double held = articulation->held_frequency / (1 + step / HOLDING_TIME);
    articulation->held_frequency =
        od_clamp(held, articulation->frequency, HELD_RATIO * articulation->frequency);
    articulation->frequency /= 1 + step / FREQUENCY_MEMORY;
    return articulation->held_frequency;
}

static void add_tree(od_multibody *multibody, od_articulation *articulation) {
    od_substep *substep = &multibody->substep;
    od_world *world = substep->tick->world;
    od_link *links = od_links_of(world, articulation);
    substep->trees.items[substep->trees.count++] =
        (od_tree_step){articulation, links, &substep->bodies.items[substep->bodies.count],
                       .follows_edit = articulation->substep == 0};
    if (!articulation->floats) {
        od_body_step *root = add_body(substep, 0, links);
        root->mass = root->reach = 0;
        root->drift_wrench = root->load = root->inertial = (od_twist){0};
        links->pose =
            links->rigid == OD_NONE ? links->pose : world->rigids.items[links->rigid].pose;
    }
    double mass = 0;
    for (int i = od_first_moving_link(articulation); i < articulation->link_count; i++) {
        od_rigid *rigid = &world->rigids.items[links[i].rigid];
        od_body_step *step = add_body(substep, rigid->body, &links[i]);
        step->mass = links[i].mass;
        step->tree = substep->trees.count - 1;
        step->load = load_on_link(world, rigid, &links[i]);
        step->reach = rigid->reach;
        links[i].previous_position = links[i].position;
        mass += links[i].mass;
    }
    od_array_last(&substep->trees).mass = mass;
    substep->mass += mass;
    substep->moment = od_max(substep->moment, articulation->size * articulation->size);
    multibody->frequency =
        od_max(multibody->frequency, fade_frequency(articulation, world->settings.step));
}

static void add_free_body(od_substep *substep, int index) {
    const od_solver_body *body = &substep->tick->bodies.items[index];
    const od_rigid *rigid = &substep->tick->world->rigids.items[body->rigid];
    od_mat3 axes = od_mat3_from_quat(rigid->pose.rotation);
    od_body_step *step = add_body(substep, index, NULL);
    step->mass = rigid->mass.mass;
    step->load = step->inertial = (od_twist){0};
    step->inertia = od_mat3_rotate_tensor(&axes, &rigid->mass.inertia);
    step->start = step->end = (od_link_velocity){body->velocity};
    if (body->in_multibody) {
        step->load = (od_twist){od_scale(body->acceleration.linear, step->mass),
                                od_mat3_apply(&step->inertia, body->acceleration.angular)};
    }
    substep->mass += step->mass;
    substep->moment = od_max(substep->moment, rigid->reach * rigid->reach);
}

/* `moment` has gathered the square of the largest size. */
static void weigh_island(od_substep *substep) {
    substep->moment *= substep->mass;
    OD_EACH_JOINT (entry, substep->tick, substep->island) {
        const od_joint_data *joint = &substep->tick->world->joints.items[entry->joint];
        *(joint->type == OD_JOINT_SLIDER ? &substep->mass : &substep->moment) +=
            joint->dofs[0].armature + joint->dofs[1].armature;
    }
}

static void add_bodies(od_multibody *multibody) {
    od_substep *substep = &multibody->substep;
    od_tick *tick = substep->tick;
    OD_EACH_BODY (body, tick, substep->island) {
        const od_rigid *rigid = &tick->world->rigids.items[body->rigid];
        if (rigid->link != OD_NONE && body->place == OD_NONE) {
            add_tree(multibody, od_articulation_of(tick->world, rigid));
        }
    }
    substep->first_free_body = substep->bodies.count;
    OD_EACH_BODY (body, tick, substep->island) {
        if (body->in_multibody && body->place == OD_NONE) {
            add_free_body(substep, (int)(body - tick->bodies.items));
        }
    }
    multibody->first_lent = substep->bodies.count;
}

/* With the bodies of a pile that they touch. */
static void add_contacts(od_substep *substep) {
    od_tick *tick = substep->tick;
    substep->contacts.count = 0;
    OD_EACH_CONTACT (contact, tick, substep->island) {
        if (!od_touches_multibody(tick, contact)) {
            continue;
        }
        substep->contacts.items[substep->contacts.count++] = (int)(contact - tick->contacts.items);
        for (int side = 0; side < 2; side++) {
            const od_solver_body *body = &tick->bodies.items[contact->bodies[side]];
            if (body->inverse_mass > 0 && body->place == OD_NONE) {
                add_free_body(substep, contact->bodies[side]);
            }
        }
    }
}

void od_multibody_begin(od_multibody *multibody, od_tick *tick, od_island *island) {
    od_substep *substep = &multibody->substep;
    int most = island->body_count + island->jointed_count; /* each tree may have a fixed root */
    if (!od_world_check_memory(tick->world,
                               od_array_reserve(&substep->trees, island->jointed_count + 1) &&
                                   od_array_reserve(&substep->bodies, most) &&
                                   od_array_reserve(&substep->contacts, island->contact_count) &&
                                   od_array_reserve(&substep->composites, most) &&
                                   od_array_reserve(&substep->next_poses, most) &&
                                   od_array_reserve(&multibody->swings, most))) {
        return;
    }
    substep->tick = tick;
    substep->island = island;
    substep->trees.count = substep->bodies.count = 0;
    substep->elapsed = substep->mass = substep->moment = multibody->frequency = 0;
    add_bodies(multibody);
    add_contacts(substep);
    weigh_island(substep);
    OD_EACH_TRANSMISSION (transmission, tick, island) {
        if (transmission->forces->frequency > 0) {
            transmission->forces->frequency /= 1 + tick->world->settings.step / FREQUENCY_MEMORY;
            multibody->frequency = od_max(multibody->frequency, transmission->forces->frequency);
        }
    }
}

/* ODE hands an island that it fails on, or has no row for, to the Newton solver, for the rest of
 * the tick. */
static bool solve(od_multibody *multibody) {
    od_substep *substep = &multibody->substep;
    if (substep->island->in_ode && substep->term_bodies.count > 0) {
        substep->island->has_compound_row = true;
        substep->island->in_ode = false;
    }
    if (substep->island->in_ode && od_ode_solve_substep(multibody->ode, substep)) {
        return true;
    }
    return od_world_check_memory(substep->tick->world,
                                 od_newton_solve(&multibody->newton, substep));
}

static bool solve_again(od_multibody *multibody) {
    if (multibody->substep.island->in_ode) {
        return solve(multibody);
    }
    od_newton_solve_again(&multibody->newton);
    return true;
}

static void note_frequency(od_multibody *multibody, od_articulation *articulation,
                           double frequency) {
    frequency = od_min(frequency, 1.1 * TOO_LONG * MOST_SUBSTEPS /
                                      multibody->substep.tick->world->settings.step);
    articulation->frequency = od_max(articulation->frequency, frequency);
    multibody->frequency = od_max(multibody->frequency, frequency);
}

/* Returns whether the solve is to be repeated. */
static bool correct_guesses(od_substep *substep) {
    bool any = !substep->island->in_ode && od_aim_loops(substep);
    for (int i = 0; i < substep->trees.count; i++) {
        any |= od_correct_midpoint(&substep->trees.items[i]);
    }
    return any;
}

typedef enum outcome { SOLVED, UNRESOLVED, SHORTEN, NO_MEMORY } outcome;

static outcome attempt(od_multibody *multibody) {
    od_substep *substep = &multibody->substep;
    bool is_resolved = multibody->frequency * substep->length < TOO_LONG;
    for (int i = 0; i < substep->trees.count; i++) {
        od_begin_tree_step(&substep->trees.items[i], substep->length, is_resolved);
    }
    od_list_drives(substep);
    od_list_transmitted_drives(substep);
    if (substep->tick->world->out_of_memory || !solve(multibody)) {
        return NO_MEMORY;
    }
    for (int corrections = 0; is_resolved; corrections++) {
        for (int i = 0; i < substep->trees.count; i++) {
            od_tree_step *tree = &substep->trees.items[i];
            note_frequency(multibody, tree->articulation, od_turning_frequency(tree));
        }
        bool is_too_long = multibody->frequency * substep->length > TOO_LONG;
        if (is_too_long || corrections == MOST_CORRECTIONS) {
            multibody->frequency = od_max(multibody->frequency, 1.01 * TOO_LONG / substep->length);
            return SHORTEN;
        }
        if (!correct_guesses(substep)) {
            return SOLVED;
        }
        if (!solve_again(multibody)) {
            return NO_MEMORY;
        }
    }
    return UNRESOLVED;
}

/* Among contacts a need counts once it has lasted two sub-steps, which an impact's jolt does not.
 */
static void note_lasting_frequency(od_multibody *multibody, od_articulation *articulation,
                                   double frequency, double *latest) {
    bool has_contacts = multibody->substep.island->point_count > 0;
    note_frequency(multibody, articulation, has_contacts ? od_min(frequency, *latest) : frequency);
    *latest = frequency;
}

static void note_swings(od_multibody *multibody) {
    const od_substep *substep = &multibody->substep;
    double *squares = multibody->swings.items;
    memset(squares, 0, (size_t)substep->bodies.count * sizeof *squares);
    OD_EACH_JOINT (entry, substep->tick, substep->island) {
        const od_joint_data *joint = &substep->tick->world->joints.items[entry->joint];
        for (int side = 0; side < 2; side++) {
            const od_body_step *step = od_step_of(substep, entry->bodies[side]);
            if (step && od_length_squared(joint->swing_arms[side]) > 0) {
                od_vec3 arm = od_mat3_apply(&step->link->basis, joint->swing_arms[side]);
                squares[step - substep->bodies.items] +=
                    od_dot(entry->reaction.linear, arm) * (side == 1 ? 1 : -1);
            }
        }
    }
    for (int i = 0; i < substep->trees.count; i++) {
        const od_tree_step *tree = &substep->trees.items[i];
        double largest = 0;
        for (int k = 0; k < tree->articulation->link_count; k++) {
            largest = od_max(largest, squares[tree->bodies - substep->bodies.items + k]);
        }
        note_lasting_frequency(multibody, tree->articulation, sqrt(largest) / LARGEST_SWING,
                               &tree->articulation->swing_frequency);
    }
}

static void note_taut_spans(od_multibody *multibody) {
    const od_substep *substep = &multibody->substep;
    double most = MOST_SUBSTEPS / substep->tick->world->settings.step;
    OD_EACH_TRANSMISSION (transmission, substep->tick, substep->island) {
        if (transmission->force < 0 && !od_path_is_one_joint(transmission->path)) {
            double swing = od_transmission_frequency(substep, transmission) / LARGEST_SWING;
            od_path_forces *forces = transmission->forces;
            forces->frequency = od_clamp(swing, forces->frequency, most);
            multibody->frequency = od_max(multibody->frequency, forces->frequency);
        }
    }
}

static inline double work_of(const od_body_step *body, int dof, double effort, double length) {
    return fabs(effort) * (fabs(body->start.v[dof]) + fabs(body->end.v[dof])) * length / 2;
}

static void note_drive_work(const od_substep *substep) {
    for (int i = 0; i < substep->drives.count; i++) {
        const od_joint_drive *drive = &substep->drives.items[i];
        if (drive->place != OD_NONE) {
            const od_body_step *body = &substep->bodies.items[drive->place];
            substep->trees.items[body->tree].drive_work +=
                work_of(body, drive->axis, drive->row.law.force, substep->length);
        }
    }
    for (od_tree_step *tree = substep->trees.items;
         tree < substep->trees.items + substep->trees.count; tree++) {
        double work = 0;
        for (int i = 1; i < tree->articulation->link_count; i++) {
            const od_body_step *body = &tree->bodies[i];
            for (int k = 0; k < tree->links[i].dof_count; k++) {
                double effort =
                    body->passive[k].effort - body->passive[k].resistance * body->end.v[k];
                work += work_of(body, k, effort, substep->length);
            }
        }
        tree->drive_work += work;
    }
}

static void commit(od_multibody *multibody, bool is_settled) {
    od_substep *substep = &multibody->substep;
    substep->is_last =
        substep->elapsed + substep->length > (1 - 1e-9) * substep->tick->world->settings.step;
    if (substep->island->in_ode) {
        od_ode_store_substep(multibody->ode);
    } else {
        if (!od_world_check_memory(substep->tick->world, od_newton_finish(&multibody->newton))) {
            return;
        }
        is_settled &= multibody->newton.converged;
    }
    od_world_check_memory(substep->tick->world, od_share_loads(substep));
    od_record_transmissions(substep, is_settled);
    od_record_drives(substep, is_settled);
    note_swings(multibody);
    note_taut_spans(multibody);
    note_drive_work(substep);
    for (int i = 0; i < substep->trees.count; i++) {
        od_articulation *articulation = substep->trees.items[i].articulation;
        note_lasting_frequency(multibody, articulation,
                               od_finish_tree_step(&substep->trees.items[i]),
                               &articulation->defect_frequency);
    }
    for (int i = 0; i < substep->bodies.count; i++) {
        od_body_step *step = &substep->bodies.items[i];
        od_twist_accumulate(&step->displacement, &step->move.twist, substep->length);
    }
    for (int i = substep->first_free_body; i < substep->bodies.count; i++) {
        substep->bodies.items[i].start = substep->bodies.items[i].end;
    }
    substep->elapsed += substep->length;
    multibody->substeps++;
    /* A pile is promised only the kernel's accuracy, which its load paths go beyond. */
    bool is_pile = substep->island->has_load_path && substep->trees.count == 0;
    substep->island->unconverged_solves += !is_settled && !is_pile;
}

static void give_back_bodies(const od_substep *substep) {
    substep->island->lacks_contacts = true;
    OD_EACH_BODY (body, substep->tick, substep->island) {
        body->place = OD_NONE;
    }
}

/* Velocities that have been set need not suit a loop, so its energy is known only after a sub-step.
 * That one is short, since nothing takes its error back. */
static double starting_frequency(const od_substep *substep) {
    double square = 0;
    for (int i = 0; i < substep->trees.count; i++) {
        const od_tree_step *tree = &substep->trees.items[i];
        const od_articulation *articulation = tree->articulation;
        bool starts = articulation->substep == 0 && articulation->first_loop != OD_NONE &&
                      articulation->net == 0;
        for (int k = 0; starts && k < articulation->link_count; k++) {
            square = od_max(square, od_length_squared(tree->links[k].velocity.twist.angular));
        }
    }
    return sqrt(square) / STARTING_TURN;
}

void od_multibody_advance(od_multibody *multibody, double duration) {
    od_substep *substep = &multibody->substep;
    const od_world *world = substep->tick->world;
    for (double left = duration; left > 0 && !world->out_of_memory;) {
        double most = ceil(MOST_SUBSTEPS * left / world->settings.step);
        double frequency = od_max(multibody->frequency, starting_frequency(substep));
        double count = od_clamp(ceil(left * frequency), 1, most);
        substep->length = left / count;
        outcome result = attempt(multibody);
        if (result == SOLVED && multibody->may_restart && substep->elapsed == 0 &&
            od_mark_whipped_links(substep, &multibody->walls)) {
            give_back_bodies(substep);
            return;
        }
        if (result == SOLVED || result == UNRESOLVED) {
            commit(multibody, result == SOLVED);
            left = count == 1 ? 0 : left - substep->length;
        }
    }
}

void od_multibody_end(od_multibody *multibody) {
    const od_substep *substep = &multibody->substep;
    od_tick *tick = substep->tick;
    for (int i = 0; i < substep->trees.count; i++) {
        od_tree_step *tree = &substep->trees.items[i];
        note_frequency(multibody, tree->articulation, od_show_velocities(tree));
    }
    for (int i = 0; i < multibody->first_lent; i++) {
        const od_body_step *step = &substep->bodies.items[i];
        if (step->body == 0) {
            continue;
        }
        od_solver_body *body = &tick->bodies.items[step->body];
        body->displacement = step->displacement;
        body->change =
            od_twist_sub(step->link ? od_link_twist(step->link) : step->end.twist, body->velocity);
        if (step->link) {
            od_rigid *rigid = &tick->world->rigids.items[body->rigid];
            body->displacement.linear = od_sub(step->link->pose.position, rigid->pose.position);
            rigid->load = (od_twist){0};
        }
    }
    OD_EACH_ROW (request, tick, substep->island) {
        request->row.law.force =
            od_clamp(request->mean_force, request->row.law.min_force, request->row.law.max_force);
    }
}
