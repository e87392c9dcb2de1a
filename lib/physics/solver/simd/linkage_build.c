/* From an island's joints and rows to linkages and their equations. */
#include "physics/solver/simd/linkage.h"

#include "base/scalar.h"
#include "physics/constraint/spring.h"
#include "physics/state/joint.h"

/* Gives redundant joints, as in a closed loop, a way to share their load. */
static const double LEAST_COMPLIANCE_SHARE = 1e-10;

enum { MOST_TERMS = 4 }; /* a coupling has two bodies for each of its joints */

void od_linkages_free(od_linkages *linkages) {
    od_array_free(&linkages->list);
    od_array_free(&linkages->members);
    od_array_free(&linkages->equations);
    od_array_free(&linkages->terms);
    od_array_free(&linkages->steps);
    od_skyline_free(&linkages->skyline);
    od_array_free(&linkages->ports);
    od_array_free(&linkages->mobilities);
    od_array_free(&linkages->reach);
    od_array_free(&linkages->next_rows);
    od_array_free(&linkages->order);
    od_array_free(&linkages->waiting);
    od_array_free(&linkages->queued);
}

bool od_linkages_clear(od_linkages *linkages, od_tick *tick) {
    linkages->tick = tick;
    linkages->list.count = linkages->equations.count = linkages->terms.count = 0;
    linkages->ports.count = linkages->mobilities.count = linkages->reach.count = 0;
    od_skyline_clear(&linkages->skyline);
    return od_array_resize(&linkages->members, tick->bodies.count) &&
           od_array_resize(&linkages->next_rows, tick->rows.count) &&
           od_array_resize(&linkages->queued, tick->joints.count) &&
           od_array_reserve(&linkages->order, tick->joints.count) &&
           od_array_reserve(&linkages->waiting, tick->joints.count);
}

/* Starts an equation with no terms, or returns NULL. */
static od_equation *open_equation(od_linkages *linkages, const od_row *row, double substep) {
    if (!od_array_reserve(&linkages->equations, linkages->equations.count + 1) ||
        !od_array_reserve(&linkages->terms, linkages->terms.count + MOST_TERMS)) {
        return NULL;
    }
    od_equation *equation = &linkages->equations.items[linkages->equations.count];
    *equation = (od_equation){.first_term = linkages->terms.count,
                              .target = row->velocity,
                              .compliance = row->compliance / substep,
                              .low = row->min_force * substep,
                              .high = row->max_force * substep,
                              .impulse = row->force * substep,
                              .row = *row};
    return equation;
}

static void add_terms(od_linkages *linkages, od_equation *equation, const od_row *row,
                      double factor) {
    od_term *terms = &linkages->terms.items[equation->first_term];
    for (int side = 0; side < 2; side++) {
        const od_solver_body *body = &linkages->tick->bodies.items[row->bodies[side]];
        od_twist wrench = od_twist_scale(od_row_wrench(row, side), factor);
        equation->target -= od_twist_dot(&wrench, &body->velocity);
        if (body->inverse_mass == 0) {
            continue;
        }
        int i = 0;
        while (i < equation->term_count && terms[i].body != row->bodies[side]) {
            i++;
        }
        terms[i].wrench = i < equation->term_count ? od_twist_add(terms[i].wrench, wrench) : wrench;
        terms[i].response = od_body_response(body, &terms[i].wrench);
        terms[i].body = row->bodies[side];
        equation->term_count = od_max_int(equation->term_count, i + 1);
    }
}

/* Enters the equation in the matrix, where it meets each earlier one that shares a body. */
static bool close_equation(od_linkages *linkages, od_equation *equation) {
    int index = linkages->equations.count++;
    od_term *terms = linkages->terms.items;
    int end = linkages->terms.count += equation->term_count;
    int first = index;
    for (int i = equation->first_term; i < end; i++) {
        od_member *member = &linkages->members.items[terms[i].body];
        terms[i].equation = index;
        terms[i].previous = member->last_term;
        member->last_term = i;
        member->first_equation = od_min_int(member->first_equation, index);
        first = od_min_int(first, member->first_equation);
    }
    double *entries = od_skyline_add_row(&linkages->skyline, first);
    if (!entries) {
        return false;
    }
    for (int i = equation->first_term; i < end; i++) {
        for (int k = i; k != OD_NONE; k = terms[k].previous) {
            entries[terms[k].equation - first] +=
                od_twist_dot(&terms[k].wrench, &terms[i].response);
        }
    }
    double *diagonal = &entries[index - first];
    equation->compliance += *diagonal > 0 ? LEAST_COMPLIANCE_SHARE * *diagonal : 1;
    *diagonal += equation->compliance;
    od_array_last(&linkages->skyline.rows).left_out =
        equation->impulse <= equation->low || equation->impulse >= equation->high;
    return true;
}

static bool add_row(od_linkages *linkages, od_row *row, double substep, od_joint_data *held_joint) {
    od_equation *equation = open_equation(linkages, row, substep);
    if (!equation) {
        return false;
    }
    equation->joint = held_joint;
    equation->answer = held_joint ? NULL : &row->force;
    add_terms(linkages, equation, row, 1);
    return close_equation(linkages, equation);
}

static bool add_joint(od_linkages *linkages, const od_tick_joint *entry, double substep) {
    od_tick *tick = linkages->tick;
    od_joint_data *joint = &tick->world->joints.items[entry->joint];
    double step = tick->world->settings.step;
    od_row rows[OD_MAX_CONSTRAINT_ROWS];
    double drifts[OD_MAX_CONSTRAINT_ROWS];
    od_constraint_rows(joint, &entry->frame, rows, drifts);
    bool added = true;
    for (int i = 0; i < od_constraint_row_count(joint) && added; i++) {
        memcpy(rows[i].bodies, entry->bodies, sizeof entry->bodies);
        rows[i].velocity = -OD_JOINT_RECOVERY * drifts[i] / step;
        if (i == 0 && joint->suspension_stiffness < INFINITY) {
            od_row_set_spring(&rows[i], od_suspension_spring(tick->world, joint), drifts[i], step);
        }
        added = add_row(linkages, &rows[i], substep, joint);
    }
    for (int i = 0; i < entry->drive_count && added; i++) {
        added = add_row(linkages, &tick->drives.items[entry->first_drive + i].row, substep, NULL);
    }
    return added;
}

static bool add_coupling(od_linkages *linkages, od_joint_data *follower, double substep) {
    const od_world *world = linkages->tick->world;
    od_row rows[2];
    od_coupling_rows(world, follower, rows);
    od_equation *equation = open_equation(linkages, &rows[0], substep);
    if (!equation) {
        return false;
    }
    equation->joint = follower;
    equation->couples = true;
    add_terms(linkages, equation, &rows[0], 1);
    add_terms(linkages, equation, &rows[1], -follower->multiplier);
    return close_equation(linkages, equation);
}

static void visit(od_linkages *linkages, int body) {
    const od_tick *tick = linkages->tick;
    if (!tick->bodies.items[body].jointed || linkages->members.items[body].visited) {
        return;
    }
    linkages->members.items[body].visited = true;
    OD_EACH_JOINT_EDGE (edge, tick->world,
                        &tick->world->rigids.items[tick->bodies.items[body].rigid]) {
        const od_joint_data *joint = od_edge_joint(tick->world, edge);
        if (!joint->broken && !linkages->queued.items[joint->entry]) {
            linkages->queued.items[joint->entry] = true;
            linkages->waiting.items[linkages->waiting.count++] = joint->entry;
        }
    }
}

/* Read backwards, depth-first order keeps a tree's rows short, and breadth-first a net's. */
static void order_joints(od_linkages *linkages, const od_linkage *linkage, bool breadth_first) {
    od_int_array *waiting = &linkages->waiting;
    linkages->order.count = 0;
    OD_EACH_MEMBER (body, linkages, linkage) {
        int oldest = waiting->count = 0;
        visit(linkages, body);
        while (oldest < waiting->count) {
            int joint = waiting->items[breadth_first ? oldest++ : --waiting->count];
            linkages->order.items[linkages->order.count++] = joint;
            visit(linkages, linkages->tick->joints.items[joint].bodies[0]);
            visit(linkages, linkages->tick->joints.items[joint].bodies[1]);
        }
    }
}

/* Whether it has more than one closed loop to about every four members. */
static bool is_net(const od_linkages *linkages, const od_linkage *linkage) {
    const od_tick *tick = linkages->tick;
    int spare_ends = 0; /* a tree has two joint ends for each member */
    int count = 0;
    OD_EACH_MEMBER (body, linkages, linkage) {
        OD_EACH_JOINT_EDGE (edge, tick->world,
                            &tick->world->rigids.items[tick->bodies.items[body].rigid]) {
            spare_ends++;
        }
        spare_ends -= 2;
        count++;
    }
    return 2 * spare_ends > count;
}

static bool add_equations(od_linkages *linkages, od_linkage *linkage) {
    od_tick *tick = linkages->tick;
    order_joints(linkages, linkage, is_net(linkages, linkage));
    linkage->begin = linkage->unfactored = linkages->equations.count;
    bool added = true;
    for (int i = linkages->order.count - 1; i >= 0 && added; i--) {
        const od_tick_joint *entry = &tick->joints.items[linkages->order.items[i]];
        linkage->anchored |= !tick->bodies.items[entry->bodies[0]].jointed ||
                             !tick->bodies.items[entry->bodies[1]].jointed;
        added = add_joint(linkages, entry, linkage->substep);
    }
    for (int i = 0; i < linkages->order.count && added; i++) {
        od_joint_data *joint =
            &tick->world->joints.items[tick->joints.items[linkages->order.items[i]].joint];
        added = joint->leader == OD_NONE || add_coupling(linkages, joint, linkage->substep);
    }
    for (int i = linkage->first_row; i != OD_NONE && added; i = linkages->next_rows.items[i]) {
        added = add_row(linkages, &tick->rows.items[i].row, linkage->substep, NULL);
    }
    linkage->end = linkages->equations.count;
    return added && od_array_resize(&linkages->steps, linkage->end);
}

static bool enrol_members(od_linkages *linkages, const od_island *island, double substep) {
    const od_tick *tick = linkages->tick;
    od_member *members = linkages->members.items;
    OD_EACH_BODY (body, tick, island) {
        int index = (int)(body - tick->bodies.items);
        if (!body->jointed) {
            continue;
        }
        members[index] = (od_member){.linkage = linkages->list.count,
                                     .next = OD_NONE,
                                     .last_term = OD_NONE,
                                     .first_equation = INT_MAX,
                                     .port = OD_NONE};
        if (body->articulation_root != index) {
            od_member *root = &members[body->articulation_root];
            members[index].linkage = root->linkage;
            members[index].next = root->next;
            root->next = index;
        } else if (!od_array_push(&linkages->list, (od_linkage){.first_member = index,
                                                                .first_row = OD_NONE,
                                                                .inverse_mass_is_stale = true,
                                                                .substep = substep})) {
            return false;
        }
        linkages->list.items[members[index].linkage].mass += 1 / body->inverse_mass;
    }
    return true;
}

bool od_linkages_add(od_linkages *linkages, const od_island *island, double substep) {
    const od_tick *tick = linkages->tick;
    int first = linkages->list.count;
    if (!enrol_members(linkages, island, substep)) {
        return false;
    }
    OD_EACH_JOINT (entry, tick, island) {
        linkages->queued.items[entry - tick->joints.items] = false;
    }
    OD_EACH_ROW (row, tick, island) {
        int body = row->row.bodies[tick->bodies.items[row->row.bodies[1]].jointed ? 1 : 0];
        od_linkage *linkage = &linkages->list.items[linkages->members.items[body].linkage];
        linkages->next_rows.items[row - tick->rows.items] = linkage->first_row;
        linkage->first_row = (int)(row - tick->rows.items);
    }
    for (int i = first; i < linkages->list.count; i++) {
        if (!add_equations(linkages, &linkages->list.items[i])) {
            return false;
        }
    }
    return true;
}
