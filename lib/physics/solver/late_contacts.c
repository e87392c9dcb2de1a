#include "physics/solver/late_contacts.h"

#include "geometry/shape.h"
#include "physics/collide/colliders.h"
#include "physics/contact/contact_list.h"
#include "physics/contact/manifold.h"
#include "physics/contact/narrow_phase.h"
#include "physics/solver/island.h"
#include "physics/space/broad_phase.h"
#include "physics/space/filter.h"
#include "physics/space/pair.h"
#include "physics/space/space.h"

static bool sinks_into(const od_world *world, const od_geom *geom, const od_pose *pose,
                       const od_geom *wall, double depth) {
    if (world->parts.items[wall->part].trigger || !od_space_allows(world, geom, wall)) {
        return false;
    }
    od_manifold collisions[OD_MAX_MANIFOLDS];
    int count = od_collide(geom->shape, pose, wall->shape, &wall->world_pose, 0, collisions);
    return count > 0 && od_deepest_gap(collisions, count, 0).distance < -depth;
}

/* By what its boxes and its pairs already tell. */
static bool is_clear_for(const od_world *world, const od_rigid *rigid, const od_twist *move,
                         double depth) {
    double turning = od_length(move->angular) * rigid->reach - depth;
    double travel = rigid->travel + od_length(move->linear) + turning;
    OD_EACH_GEOM (index, world, rigid) {
        if (travel >= world->geoms.items[index].safe_travel) {
            return false;
        }
    }
    OD_EACH_PAIR_EDGE (edge, world, rigid) {
        const od_pair *pair = od_edge_pair(world, edge);
        if (world->rigids.items[pair->rigids[1 - edge % 2]].motion == OD_STATIC &&
            pair->first_manifold == OD_NONE &&
            !od_pair_holds(world, pair, od_scale(move->linear, edge % 2 == 1 ? 1 : -1), turning)) {
            return false;
        }
    }
    return true;
}

static bool would_sink(od_world *world, const od_rigid *rigid, const od_twist *velocity,
                       double depth, od_int_array *walls) {
    od_twist move = od_twist_scale(*velocity, world->settings.step);
    if (is_clear_for(world, rigid, &move, depth)) {
        return false;
    }
    od_pose center = od_displace(rigid->pose, &move);
    bool sinks = false;
    OD_EACH_GEOM (index, world, rigid) {
        const od_geom *geom = &world->geoms.items[index];
        od_pose pose = od_geom_pose_at(geom, rigid, center);
        od_box box = od_box_around(od_bounds_at_any_angle(geom->shape, pose), 0);
        walls->count = 0;
        od_world_check_memory(world, od_tree_find(&world->trees[OD_LAYER_STATIC], &box, walls));
        for (int i = 0; i < walls->count && !sinks && !geom->swept; i++) {
            sinks = sinks_into(world, geom, &pose, &world->geoms.items[walls->items[i]], depth);
        }
    }
    return sinks;
}

bool od_mark_whipped_links(const od_substep *substep, od_int_array *scratch) {
    od_world *world = substep->tick->world;
    double margin = od_contact_margin(&world->settings);
    /* A link that was to come within the margin has a contact, so a smaller change sinks less. */
    double foreseen = 2 * margin / world->settings.step;
    bool any = false;
    for (int i = 0; i < substep->first_free_body; i++) {
        const od_body_step *step = &substep->bodies.items[i];
        od_twist change = od_twist_sub(step->end.twist, step->start.twist);
        double squared = od_length_squared(change.linear) +
                         od_length_squared(change.angular) * step->reach * step->reach;
        if (squared > foreseen * foreseen &&
            would_sink(world, &world->rigids.items[step->link->rigid], &step->end.twist, margin,
                       scratch)) {
            od_solver_body *body = &substep->tick->bodies.items[step->body];
            body->change = od_twist_sub(step->end.twist, body->velocity);
            body->is_whipped = any = true;
        }
    }
    return any;
}

static void set_velocities(od_tick *tick, const od_island *island, double share_of_change) {
    OD_EACH_BODY (body, tick, island) {
        if (body->is_whipped) {
            tick->world->rigids.items[body->rigid].velocity =
                od_twist_add(body->velocity, od_twist_scale(body->change, share_of_change));
            od_space_follow(tick->world, body->rigid);
            od_space_note_escapes(tick->world, body->rigid);
        }
    }
}

static bool lacks_contact(const od_tick *tick, const od_island *island, const od_pair *pair) {
    const od_rigid *rigids = tick->world->rigids.items;
    int side = rigids[pair->rigids[0]].motion == OD_STATIC;
    const od_solver_body *body = &tick->bodies.items[rigids[pair->rigids[side]].body];
    return !pair->dead && !pair->sensing && pair->first_manifold == OD_NONE &&
           rigids[pair->rigids[1 - side]].motion == OD_STATIC && body->is_whipped &&
           &tick->islands.items[body->island] == island;
}

void od_add_late_contacts(od_tick *tick, od_island *island) {
    od_world *world = tick->world;
    int known = tick->contacts.count;
    set_velocities(tick, island, 1);
    od_find_new_pairs(tick);
    for (int place = 0; place < world->active_pairs.count && !world->out_of_memory; place++) {
        if (lacks_contact(tick, island, od_active_pair(world, place))) {
            od_update_late_pair(tick, place);
            od_list_late_pair(tick, od_active_pair(world, place));
        }
    }
    set_velocities(tick, island, 0);
    for (int i = known; i < tick->contacts.count; i++) {
        od_tick_contact *contact = &tick->contacts.items[i];
        od_contact_manifold *manifold = od_manifold_at(world, contact->manifold);
        od_manifold_assess(manifold, world, &world->pairs.items[contact->pair]);
        od_add_to_island(tick, i);
    }
}
