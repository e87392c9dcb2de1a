#include "physics/solver/island.h"

#include "base/scalar.h"
#include "physics/state/path.h"

static bool is_dynamic(const od_tick *tick, int body) {
    return tick->bodies.items[body].inverse_mass > 0;
}

/* The side of a constraint whose island it belongs to, or 0 if it moves nothing. */
static int owner_of(const od_tick *tick, const int bodies[2]) {
    return is_dynamic(tick, bodies[1]) ? bodies[1] : is_dynamic(tick, bodies[0]) ? bodies[0] : 0;
}

static void keep_awake(const od_tick *tick, int body) {
    tick->world->rigids.items[tick->bodies.items[body].rigid].rest_time = 0;
}

/* One side is dynamic, and the other kinematic and moving. */
static bool is_carried(const od_tick *tick, const int bodies[2]) {
    if (bodies[0] == 0 || bodies[1] == 0 ||
        is_dynamic(tick, bodies[0]) == is_dynamic(tick, bodies[1])) {
        return false;
    }
    const od_twist *velocity =
        &tick->bodies.items[bodies[is_dynamic(tick, bodies[0]) ? 1 : 0]].velocity;
    return od_twist_dot(velocity, velocity) > 0;
}

static inline void tie(od_tick *tick, const int bodies[2]) {
    if (is_dynamic(tick, bodies[0]) && is_dynamic(tick, bodies[1])) {
        od_unite(tick->roots.items, bodies[0], bodies[1]);
    } else if (is_carried(tick, bodies)) {
        keep_awake(tick, owner_of(tick, bodies));
    }
}

static inline void join_bodies(od_tick *tick, const int bodies[2]) {
    tie(tick, bodies);
    tick->bodies.items[bodies[0]].jointed = is_dynamic(tick, bodies[0]);
    tick->bodies.items[bodies[1]].jointed = is_dynamic(tick, bodies[1]);
}

static void tie_path(od_tick *tick, const od_transmission *transmission) {
    for (int i = 0; i < transmission->path->count; i++) {
        int bodies[2];
        od_segment_bodies(tick->world, &transmission->path->segments[i], bodies);
        join_bodies(tick, (int[2]){transmission->body, bodies[0]});
        join_bodies(tick, (int[2]){transmission->body, bodies[1]});
    }
}

static void tie_joints_and_rows(od_tick *tick) {
    const od_world *world = tick->world;
    for (int i = 0; i < tick->joints.count; i++) {
        const od_tick_joint *entry = &tick->joints.items[i];
        join_bodies(tick, entry->bodies);
        int leader = world->joints.items[entry->joint].leader;
        if (leader != OD_NONE) {
            int bodies[2];
            od_joint_bodies(world, &world->joints.items[leader], bodies);
            tie(tick, (int[2]){owner_of(tick, entry->bodies), owner_of(tick, bodies)});
        }
    }
    for (int i = 0; i < tick->rows.count; i++) {
        join_bodies(tick, tick->rows.items[i].row.bodies);
    }
    for (int i = 0; i < tick->transmissions.count; i++) {
        const od_transmission *transmission = &tick->transmissions.items[i];
        if (transmission->body != 0 && !od_path_is_one_joint(transmission->path)) {
            tie_path(tick, transmission);
        }
    }
}

static void number_islands(od_tick *tick) {
    od_solver_body *bodies = tick->bodies.items;
    tick->islands.count = 0;
    for (int i = 1; i < tick->bodies.count; i++) {
        int root = od_find_root(tick->roots.items, i);
        if (root == i) {
            bodies[i].island = tick->islands.count++;
            tick->islands.items[bodies[i].island] =
                (od_island){OD_NONE, OD_NONE, OD_NONE, OD_NONE, OD_NONE};
        }
        bodies[i].island = bodies[root].island;
    }
    for (int i = tick->bodies.count - 1; i > 0; i--) {
        od_island *island = &tick->islands.items[bodies[i].island];
        bodies[i].next = island->first_body;
        island->first_body = i;
        island->body_count++;
        island->jointed_count += bodies[i].jointed;
        island->needs_newton |= bodies[i].needs_newton;
        island->has_bounce |= bodies[i].impact_speed > 0;
    }
}

static od_island *island_of(const od_tick *tick, const int bodies[2]) {
    int owner = owner_of(tick, bodies);
    return owner == 0 ? NULL : &tick->islands.items[tick->bodies.items[owner].island];
}

void od_add_to_island(od_tick *tick, int index) {
    od_tick_contact *contact = &tick->contacts.items[index];
    od_island *island = island_of(tick, contact->bodies);
    contact->island = (int)(island - tick->islands.items);
    contact->next = island->first_contact;
    island->first_contact = index;
    island->impact_count += contact->impact;
    island->is_driven |= contact->conveys || is_carried(tick, contact->bodies);
    island->contact_count++;
    island->point_count += contact->point_count;
}

/* Each list is filled backwards, so that it ends up in the tick's order. */
static void list_constraints(od_tick *tick) {
    for (int i = tick->contacts.count - 1; i >= 0; i--) {
        od_add_to_island(tick, i);
    }
    for (int i = tick->joints.count - 1; i >= 0; i--) {
        od_tick_joint *entry = &tick->joints.items[i];
        const od_joint_data *joint = &tick->world->joints.items[entry->joint];
        od_island *island = island_of(tick, entry->bodies);
        entry->next = island->first_joint;
        island->first_joint = i;

        island->has_coupling |= joint->leader != OD_NONE;
    }
    for (int i = tick->rows.count - 1; i >= 0; i--) {
        od_island *island = island_of(tick, tick->rows.items[i].row.bodies);
        if (island) {
            tick->rows.items[i].next = island->first_row;
            island->first_row = i;
        }
    }
    for (int i = tick->transmissions.count - 1; i >= 0; i--) {
        od_transmission *transmission = &tick->transmissions.items[i];
        if (transmission->body != 0) {
            od_island *island = &tick->islands.items[tick->bodies.items[transmission->body].island];
            transmission->next = island->first_transmission;
            island->first_transmission = i;
        }
    }
}

void od_find_islands(od_tick *tick) {
    int count = tick->bodies.count;
    if (!od_world_check_memory(tick->world, od_array_resize(&tick->roots, count) &&
                                                od_array_reserve(&tick->islands, count))) {
        return;
    }
    for (int i = 0; i < count; i++) {
        tick->roots.items[i] = i;
    }
    tie_joints_and_rows(tick);
    for (int i = 0; i < tick->contacts.count; i++) {
        const od_tick_contact *contact = &tick->contacts.items[i];
        tie(tick, contact->bodies);
        if (contact->conveys) {
            keep_awake(tick, owner_of(tick, contact->bodies));
        }
    }
    number_islands(tick);
    list_constraints(tick);
}
