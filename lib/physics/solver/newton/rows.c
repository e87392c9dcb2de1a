/* Drives, equalities and models' rows as scalar laws. */
#include "physics/solver/newton/problem.h"

#include "base/scalar.h"

/* In multiples of the mass or moment that a row may feel. It is so high that one solve mostly
 * leaves less error than the tolerance, in m/s or rad/s. */
static const double PENALTY = 1e6;
static const double TOLERANCE = 1e-6;

/* That mass is its island's. But the penalty starts from at most this many times what its lighter
 * side carries, which would otherwise be lost in rounding. */
static const double MOST_MASS_RATIO = 1e3;

/* A motor without a limit of effort gives way to a contact or a limit that it cannot move, so its
 * penalty is lower. It takes more updates to be as exact. */
static const double IRRESISTIBLE_SHARE = 1e-3;
static const double IRRESISTIBLE_TOLERANCE = 1e-8;

static od_scalar_law *add_law(od_problem *problem, const od_row_law *row, bool angular,
                              double carried, double share) {
    const od_substep *substep = problem->substep;
    double h = substep->length;
    double whole = angular ? substep->moment : substep->mass;
    od_scalar_law *law = &problem->laws.scalars.items[problem->laws.scalars.count++];
    od_init_scalar_law(law, row->compliance / h,
                       share * PENALTY * od_min(whole, MOST_MASS_RATIO * carried));
    law->most_penalty = share * PENALTY * whole;
    law->error = -row->velocity;
    law->multiplier = row->force * h;
    law->low = row->min_force * h;
    law->high = row->max_force * h;
    law->mass = INFINITY;
    law->tolerance = TOLERANCE;
    return law;
}

/* The least mass or moment that one of the bodies has, with the links beyond it. */
static double least_carried(const od_substep *substep, const int *bodies, int count, bool angular) {
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        const od_body_step *body = od_step_of(substep, bodies[i]);
        if (body && body->link) {
            least = od_min(least, angular ? body->link->carried_moment : body->link->carried_mass);
        } else if (body) {
            least = od_min(least, angular ? body->inertia.x.x : body->mass);
        }
    }
    return least;
}

/* For the latest law. Room has been reserved. */
static bool add_jacobian(od_problem *problem, const int *bodies, const od_twist *wrenches,
                         int count) {
    od_scalar_law *law = &od_array_last(&problem->laws.scalars);
    od_row_jacobian *row = &problem->rows.items[problem->rows.count++];
    *row = (od_row_jacobian){problem->laws.scalars.count - 1, problem->terms.count, 0, -law->error};
    bool connected = true;
    for (int i = 0; i < count; i++) {
        od_twist twist = od_start_twist(problem->substep, bodies[i]);
        law->error += od_twist_dot(&wrenches[i], &twist);
        const od_body_step *body = od_step_of(problem->substep, bodies[i]);
        if (!body) {
            continue;
        }
        int variable = (int)(body - problem->substep->bodies.items);
        bool is_angular = od_length_squared(wrenches[i].linear) == 0;
        law->mass = od_min(law->mass, is_angular ? body->inertia.x.x : body->mass);
        for (int k = row->first_term; k < problem->terms.count; k++) {
            connected &=
                od_system_connect(&problem->system, problem->terms.items[k].variable, variable);
        }
        problem->terms.items[problem->terms.count++] = (od_term){wrenches[i], variable};
        row->term_count++;
    }
    return connected;
}

static bool add_row_jacobian(od_problem *problem, const od_row *row) {
    const od_twist wrenches[2] = {od_row_wrench(row, 0), od_row_wrench(row, 1)};
    return add_jacobian(problem, row->bodies, wrenches, 2);
}

static bool is_known(const od_joint_drive *drive) {
    return drive->row.law.min_force == drive->row.law.max_force;
}

static bool is_linear(const od_joint_drive *drive) {
    bool is_unbounded =
        drive->row.law.min_force == -INFINITY && drive->row.law.max_force == INFINITY;
    return drive->place != OD_NONE &&
           (is_known(drive) || (drive->kind == OD_DRIVE_SPRING && is_unbounded));
}

static void add_linear_drive(od_problem *problem, const od_joint_drive *drive) {
    const od_row_law *row = &drive->row.law;
    od_linear_law law = {row->force};
    if (!is_known(drive)) {
        law = (od_linear_law){row->velocity / row->compliance, 1 / row->compliance};
    }
    od_add_linear_law(&problem->system.variables.items[drive->place], drive->axis, law,
                      problem->substep->bodies.items[drive->place].start.v[drive->axis],
                      problem->substep->length);
}

static bool add_compound_drive(od_problem *problem, const od_joint_drive *drive) {
    const od_substep *substep = problem->substep;
    const int *bodies = &substep->term_bodies.items[drive->first_term];
    double carried = least_carried(substep, bodies, drive->term_count, drive->row.angular);
    add_law(problem, &drive->row.law, drive->row.angular, carried, 1)->push = drive->push;
    return add_jacobian(problem, bodies, &substep->term_wrenches.items[drive->first_term],
                        drive->term_count);
}

static bool add_drive(od_problem *problem, const od_joint_drive *drive) {
    const od_substep *substep = problem->substep;
    if (is_linear(drive)) {
        add_linear_drive(problem, drive);
        return true;
    }
    if (drive->term_count > 0) {
        return add_compound_drive(problem, drive);
    }
    const od_row *row = &drive->row;
    const od_body_step *body =
        drive->place == OD_NONE ? NULL : &substep->bodies.items[drive->place];
    double carried = body ? body->link->locked_inertia[drive->axis]
                          : least_carried(substep, row->bodies, 2, row->angular);
    bool is_irresistible = drive->kind == OD_DRIVE_MOTOR && row->law.max_force == INFINITY;
    od_scalar_law *law = add_law(problem, &row->law, row->angular, carried,
                                 is_irresistible ? IRRESISTIBLE_SHARE * od_tick_share(substep) : 1);
    law->push = drive->push;
    law->tolerance = is_irresistible ? IRRESISTIBLE_TOLERANCE : TOLERANCE;
    if (!body) {
        return add_row_jacobian(problem, row);
    }
    law->error += body->start.v[drive->axis];
    law->mass = body->link->dof_inertia[drive->axis] +
                od_armature(&substep->tick->world->joints.items[body->link->joint], drive->axis);
    problem->dofs.items[problem->dofs.count++] =
        (od_dof_jacobian){problem->laws.scalars.count - 1, drive->place, drive->axis};
    return true;
}

static bool add_equality(od_problem *problem, const od_equality *equality) {
    od_row_law row = {.velocity = equality->recovery + equality->curving,
                      .compliance = equality->compliance,
                      .min_force = -INFINITY,
                      .max_force = INFINITY,
                      .force = equality->force};
    bool angular = od_length_squared(equality->wrenches[0].linear) == 0;
    od_scalar_law *law =
        add_law(problem, &row, angular,
                least_carried(problem->substep, equality->bodies, equality->count, angular), 1);
    if (!equality->couples) {
        /* A multiplier would wind up in a loop that does not quite close. */
        law->stiffness = problem->substep->length / equality->compliance;
        law->penalty = law->most_penalty = law->inverse_penalty = 0;
    }
    law->push = equality->push;
    return add_jacobian(problem, equality->bodies, equality->wrenches, equality->count);
}

static bool add_model_row(od_problem *problem, const od_row *row) {
    add_law(problem, &row->law, row->angular,
            least_carried(problem->substep, row->bodies, 2, row->angular), 1);
    return add_row_jacobian(problem, row);
}

bool od_list_rows(od_problem *problem) {
    const od_substep *substep = problem->substep;
    int count = substep->drives.count + substep->equalities.count;
    OD_EACH_ROW (request, substep->tick, substep->island) {
        count++;
    }
    problem->laws.scalars.count = problem->dofs.count = problem->rows.count = problem->terms.count =
        0;

    bool listed = od_array_reserve(&problem->laws.scalars, count + 1) &&

                  od_array_reserve(&problem->dofs, count) &&
                  od_array_reserve(&problem->rows, count) &&
                  od_array_reserve(&problem->terms, OD_MOST_ROW_BODIES * count +
                                                        OD_PATH_ROWS * substep->term_bodies.count);
    for (int i = 0; i < substep->drives.count && listed; i++) {
        listed = add_drive(problem, &substep->drives.items[i]);
    }
    problem->first_equality = problem->rows.count;
    for (int i = 0; i < substep->equalities.count && listed; i++) {
        listed = add_equality(problem, &substep->equalities.items[i]);
    }
    OD_EACH_ROW (request, substep->tick, substep->island) {
        listed = listed && add_model_row(problem, &request->row);
    }
    return listed;
}

void od_retarget_equalities(od_problem *problem) {
    const od_substep *substep = problem->substep;

    for (int i = 0; i < substep->equalities.count; i++) {
        od_row_jacobian *row = &problem->rows.items[problem->first_equality + i];
        od_scalar_law *law = &problem->laws.scalars.items[row->law];
        const od_equality *equality = &substep->equalities.items[i];
        double change = equality->recovery + equality->curving - row->target;
        row->target += change;
        law->error -= change;
        law->wanted += law->slope * change;
    }
}

static void apply_row(od_problem *problem, const od_row_jacobian *row, double impulse) {
    const od_term *terms = &problem->terms.items[row->first_term];
    for (const od_term *term = terms; term < terms + row->term_count; term++) {
        od_twist_accumulate(&problem->system.variables.items[term->variable].impulse, &term->wrench,
                            impulse);
    }
}

/* The impulses that ask each loop for its curving once more. */
void od_apply_curving(od_problem *problem) {
    const od_substep *substep = problem->substep;

    for (int i = 0; i < substep->equalities.count; i++) {
        const od_row_jacobian *row = &problem->rows.items[problem->first_equality + i];
        apply_row(problem, row,
                  problem->laws.scalars.items[row->law].slope *
                      substep->equalities.items[i].curving);
    }
}

void od_add_row_slopes(od_problem *problem, const od_laws *laws) {
    od_system *system = &problem->system;
    for (int i = 0; i < problem->dofs.count; i++) {
        const od_dof_jacobian *row = &problem->dofs.items[i];
        system->variables.items[row->variable].joint_inertia[row->dof] +=
            laws->scalars.items[row->law].slope;
    }
    for (int i = 0; i < problem->rows.count; i++) {
        const od_row_jacobian *row = &problem->rows.items[i];
        const od_term *terms = &problem->terms.items[row->first_term];
        double slope = laws->scalars.items[row->law].slope;
        for (const od_term *a = terms; a < terms + row->term_count && slope > 0; a++) {
            od_inertia_add_outer(od_system_inertia(system, a->variable), &a->wrench, slope);
            for (const od_term *b = terms; b < terms + row->term_count; b++) {
                if (od_is_earlier(system, a->variable, b->variable)) {
                    od_add_outer(od_system_block(system, a->variable, b->variable), &a->wrench,
                                 &b->wrench, slope);
                }
            }
        }
    }
}

void od_apply_rows(od_problem *problem, const od_laws *laws, od_impulses which) {
    od_variable *variables = problem->system.variables.items;
    for (int i = 0; i < problem->dofs.count && which == OD_MISSING_IMPULSES; i++) {
        const od_dof_jacobian *row = &problem->dofs.items[i];
        variables[row->variable].joint_impulse[row->dof] +=
            od_scalar_impulse(&laws->scalars.items[row->law], which);
    }
    for (int i = 0; i < problem->rows.count; i++) {
        const od_row_jacobian *row = &problem->rows.items[i];
        apply_row(problem, row, od_scalar_impulse(&laws->scalars.items[row->law], which));
    }
}

void od_measure_rows(const od_problem *problem, od_laws *laws) {
    const od_variable *variables = problem->system.variables.items;
    for (int i = 0; i < problem->dofs.count; i++) {
        const od_dof_jacobian *row = &problem->dofs.items[i];
        laws->scalars.items[row->law].delta = variables[row->variable].change.v[row->dof];
    }
    for (int i = 0; i < problem->rows.count; i++) {
        const od_row_jacobian *row = &problem->rows.items[i];
        const od_term *terms = &problem->terms.items[row->first_term];
        double delta = 0;
        for (const od_term *term = terms; term < terms + row->term_count; term++) {
            delta += od_twist_dot(&term->wrench, &variables[term->variable].change.twist);
        }
        laws->scalars.items[row->law].delta = delta;
    }
}

/* A row that stayed at a bound reports just that, to start there next. */
static void store_force(od_row_law *row, const od_scalar_law *law, double per_step) {
    row->force = law->impulse <= law->low    ? row->min_force
                 : law->impulse >= law->high ? row->max_force
                                             : law->impulse * per_step;
}

void od_store_rows(const od_problem *problem) {
    const od_substep *substep = problem->substep;
    const od_scalar_law *law = problem->laws.scalars.items;
    double per_step = 1 / substep->length;
    for (int i = 0; i < substep->drives.count; i++) {
        od_joint_drive *drive = &substep->drives.items[i];
        od_row_law *row = &drive->row.law;
        if (is_linear(drive)) {
            double speed = substep->bodies.items[drive->place].end.v[drive->axis];
            row->force = is_known(drive) ? row->force : (row->velocity - speed) / row->compliance;
            continue;
        }
        if (drive->place == OD_NONE && drive->joint != OD_NONE) {
            od_add_reaction(&substep->tick->joints.items[drive->joint].reaction, &drive->row,
                            law->impulse * per_step);
        }
        store_force(row, law++, per_step);
    }
    for (int i = 0; i < substep->equalities.count; i++, law++) {
        substep->equalities.items[i].force = law->impulse * per_step;
    }
    OD_EACH_ROW (request, substep->tick, substep->island) {
        store_force(&request->row.law, law++, per_step);
    }
}
