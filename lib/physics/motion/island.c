#include "physics/motion/island.h"

#include "base/scalar.h"
#include "physics/joint/link.h"

/* Sets of movers, each named by its lowest member. `roots` starts as 0, 1, 2... */
static inline int find_root(int *roots, int mover) {
    while (roots[mover] != mover) {
        roots[mover] = roots[roots[mover]];
        mover = roots[mover];
    }
    return mover;
}

static inline void unite(int *roots, int a, int b) {
    a = find_root(roots, a);
    b = find_root(roots, b);
    roots[a > b ? a : b] = a < b ? a : b;
}

static bool is_dynamic(const od_tick *tick, int mover) {
    return tick->movers.items[mover].inverse_mass > 0;
}

/* The side of a constraint whose island it belongs to, or 0 if it moves nothing. */
static int owner_of(const od_tick *tick, const int movers[2]) {
    return is_dynamic(tick, movers[1]) ? movers[1] : is_dynamic(tick, movers[0]) ? movers[0] : 0;
}

static void keep_awake(const od_tick *tick, int mover) {
    tick->world->rigids.items[tick->movers.items[mover].rigid].rest_time = 0;
}

/* One side is dynamic, and the other kinematic and moving. */
static bool is_carried(const od_tick *tick, const int movers[2]) {
    if (movers[0] == 0 || movers[1] == 0 ||
        is_dynamic(tick, movers[0]) == is_dynamic(tick, movers[1])) {
        return false;
    }
    const od_twist *velocity =
        &tick->movers.items[movers[is_dynamic(tick, movers[0]) ? 1 : 0]].velocity;
    return od_twist_dot(velocity, velocity) > 0;
}

static void tie(od_tick *tick, const int movers[2]) {
    if (is_dynamic(tick, movers[0]) && is_dynamic(tick, movers[1])) {
        unite(tick->roots.items, movers[0], movers[1]);
    } else if (is_carried(tick, movers)) {
        keep_awake(tick, owner_of(tick, movers));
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
        tick->movers.items[i].linkage_root = find_root(tick->roots.items, i);
    }
}

static void number_islands(od_tick *tick) {
    od_mover *movers = tick->movers.items;
    tick->islands.count = 0;
    for (int i = 1; i < tick->movers.count; i++) {
        int root = find_root(tick->roots.items, i);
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
        island->has_impact |= contact->impact;
        island->is_driven |= contact->conveys || is_carried(tick, contact->movers);
        island->contact_count++;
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
        const od_tick_contact *contact = &tick->contacts.items[i];
        tie(tick, contact->movers);
        if (contact->conveys) {
            keep_awake(tick, owner_of(tick, contact->movers));
        }
    }
    number_islands(tick);
    list_constraints(tick);
}
