#include "physics/motion/island.h"

#include "base/scalar.h"
#include "physics/contact/patch.h"
#include "physics/joint/link.h"

/* dWorldStep is exact, but cubic in rows, and it fails on stacks. */
enum { MOST_ODE_ROWS = 120, MOST_ODE_LOOSE_BODIES = 2 };

/* Iteration converges slowly when a body rests on a much lighter one. */
static const double HARD_MASS_RATIO = 20;
static const double HARD_LOAD_PER_MASS = 300; /* N/kg */

static bool is_dynamic(const od_tick *tick, int mover) {
    return tick->movers.items[mover].inverse_mass > 0;
}

/* The side of a constraint whose island it belongs to, or 0 if it moves nothing. */
static int owner_of(const od_tick *tick, const int movers[2]) {
    return is_dynamic(tick, movers[1]) ? movers[1] : is_dynamic(tick, movers[0]) ? movers[0] : 0;
}

static void tie(od_tick *tick, const int movers[2]) {
    if (is_dynamic(tick, movers[0]) && is_dynamic(tick, movers[1])) {
        od_unite(tick->roots.items, movers[0], movers[1]);
    } else if (movers[0] != 0 && movers[1] != 0) {
        /* One side is kinematic, and keeps the other awake while it moves. */
        int driver = is_dynamic(tick, movers[0]) ? 1 : 0;
        const od_twist *velocity = &tick->movers.items[movers[driver]].velocity;
        if (od_twist_dot(velocity, velocity) > 0) {
            tick->world->rigids.items[tick->movers.items[movers[1 - driver]].rigid].rest_time = 0;
        }
    }
}

static void link_movers(od_tick *tick, const int movers[2]) {
    tie(tick, movers);
    for (int side = 0; side < 2; side++) {
        tick->movers.items[movers[side]].linked |= is_dynamic(tick, movers[side]);
    }
}

/* Ties what joints and rows join, and notes each such group before contacts merge them. */
static void tie_linkages(od_tick *tick) {
    const od_world *world = tick->world;
    for (int i = 0; i < tick->joints.count; i++) {
        const od_tick_joint *joint = &tick->joints.items[i];
        link_movers(tick, joint->movers);
        int leader = world->links.items[joint->link].leader;
        if (leader != OD_NONE) {
            int movers[2];
            od_link_movers(world, &world->links.items[leader], movers);
            tie(tick, (int[2]){owner_of(tick, joint->movers), owner_of(tick, movers)});
        }
    }
    for (int i = 0; i < tick->rows.count; i++) {
        link_movers(tick, tick->rows.items[i].row.movers);
    }
    for (int i = 1; i < tick->movers.count && tick->joints.count + tick->rows.count > 0; i++) {
        tick->movers.items[i].linkage_root = od_find_root(tick->roots.items, i);
    }
}

static void number_islands(od_tick *tick) {
    od_mover *movers = tick->movers.items;
    tick->islands.count = 0;
    for (int i = 1; i < tick->movers.count; i++) {
        int root = od_find_root(tick->roots.items, i);
        if (root == i) {
            movers[i].island = tick->islands.count++;
            tick->islands.items[movers[i].island] =
                (od_island){OD_NONE, OD_NONE, OD_NONE, OD_NONE, .least_inverse_mass = INFINITY};
        }
        movers[i].island = movers[root].island;
    }
    for (int i = tick->movers.count - 1; i > 0; i--) {
        od_island *island = &tick->islands.items[movers[i].island];
        movers[i].next = island->first_mover;
        island->first_mover = i;
        island->mover_count++;
        island->least_inverse_mass =
            (float)od_min(island->least_inverse_mass, movers[i].inverse_mass);
        island->most_inverse_mass =
            (float)od_max(island->most_inverse_mass, movers[i].inverse_mass);
        island->linked_count += movers[i].linked;
        island->has_bounce |= movers[i].blow_speed > 0;
    }
}

static od_island *island_of(const od_tick *tick, const int movers[2]) {
    int owner = owner_of(tick, movers);
    return owner == 0 ? NULL : &tick->islands.items[tick->movers.items[owner].island];
}

/* Each list is filled backwards, so that it ends up in the tick's order. */
static void list_constraints(od_tick *tick) {
    for (int i = tick->contacts.count - 1; i >= 0; i--) {
        od_tick_contact *contact = &tick->contacts.items[i];
        od_island *island = island_of(tick, contact->movers);
        contact->island = (int)(island - tick->islands.items);
        contact->next = island->first_contact;
        island->first_contact = i;
        island->point_count += contact->point_count;
        island->row_count += 3 * contact->point_count;
    }
    for (int i = tick->joints.count - 1; i >= 0; i--) {
        od_tick_joint *joint = &tick->joints.items[i];
        const od_link *link = &tick->world->links.items[joint->link];
        od_island *island = island_of(tick, joint->movers);
        joint->next = island->first_joint;
        island->first_joint = i;
        island->row_count += od_link_holding_count(link) + joint->drive_count;
        island->has_coupling |= link->leader != OD_NONE;
    }
    for (int i = tick->rows.count - 1; i >= 0; i--) {
        od_island *island = island_of(tick, tick->rows.items[i].row.movers);
        if (island) {
            tick->rows.items[i].next = island->first_row;
            island->first_row = i;
            island->row_count++;
        }
    }
}

/* Marks the bodies that are struck by much heavier ones, or that bear far more than their weight.
 */
static void find_strain(od_tick *tick, od_island *island) {
    if (island->most_inverse_mass <= HARD_MASS_RATIO * island->least_inverse_mass) {
        return;
    }
    OD_EACH_CONTACT (contact, tick, island) {
        const od_patch *patch = od_patch_at(tick->world, contact->patch);
        for (int side = 0; side < 2; side++) {
            od_mover *own = &tick->movers.items[contact->movers[side]];
            double other = tick->movers.items[contact->movers[1 - side]].inverse_mass;
            bool is_struck =
                patch->impact && other > 0 && own->inverse_mass > HARD_MASS_RATIO * other;
            bool is_light = own->inverse_mass > HARD_MASS_RATIO * island->least_inverse_mass;
            if (is_struck ||
                (is_light && od_patch_load(patch) * own->inverse_mass > HARD_LOAD_PER_MASS)) {
                own->strained = island->strained = true;
            }
        }
    }
}

static bool is_struck_on_several_points(const od_tick *tick, const od_island *island) {
    OD_EACH_CONTACT (contact, tick, island) {
        if (contact->point_count > 1 && od_patch_at(tick->world, contact->patch)->impact) {
            return true;
        }
    }
    return false;
}

static bool suits_ode(const od_tick *tick, const od_island *island) {
    od_solver solver = tick->world->settings.solver;
    /* A coupling spans up to four bodies, and ODE has no joint for more than two. */
    if (od_island_is_free(island) || island->has_coupling) {
        return false;
    }
    if (solver != OD_SOLVER_AUTO) {
        return solver == OD_SOLVER_ODE;
    }
    if (island->row_count > MOST_ODE_ROWS) {
        return false;
    }
    bool few_are_loose = island->mover_count - island->linked_count <= MOST_ODE_LOOSE_BODIES;
    if (island->linked_count > 0) {
        return few_are_loose;
    }
    /* Loose bodies need a direct solver only where iteration would not converge. */
    return island->point_count > 1 &&
           (island->strained || (few_are_loose && is_struck_on_several_points(tick, island)));
}

void od_find_islands(od_tick *tick) {
    int count = tick->movers.count;
    if (!od_world_check_memory(tick->world, od_array_resize(&tick->roots, count) &&
                                                od_array_reserve(&tick->islands, count))) {
        return;
    }
    for (int i = 0; i < count; i++) {
        tick->roots.items[i] = i;
    }
    tie_linkages(tick);
    for (int i = 0; i < tick->contacts.count; i++) {
        tie(tick, tick->contacts.items[i].movers);
    }
    number_islands(tick);
    list_constraints(tick);
    for (int i = 0; i < tick->islands.count; i++) {
        find_strain(tick, &tick->islands.items[i]);
        tick->islands.items[i].in_ode = suits_ode(tick, &tick->islands.items[i]);
    }
}
