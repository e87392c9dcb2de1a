#include "physics/space/space.h"

#include "base/scalar.h"
#include "geometry/shape.h"
#include "physics/space/filter.h"
#include "physics/space/pair.h"

/* A box has this much room to spare, so that it is seldom replaced. */
static const double SPARE_SHARE_OF_INRADIUS = 0.2;
static const double MOST_SPARE = 0.05;

/* A link swings about, and is seldom in a crowd, so it has this share of its reach. */
static const double LINK_SPARE_SHARE = 0.3;

/* It also reaches this many ticks ahead, and farther for a body in the open, up to its own size. */
static const double SPARE_TICKS = 2;
static const double MOST_SPARE_TICKS = 10;
enum { MOST_PAIRS_IN_THE_OPEN = 2 };

/* A box with this many times the room that it needs is replaced by a tighter one. */
static const double TOO_ROOMY = 4;

/* The most that the box lacks on any side (negative), and the most that it has to spare. */
static inline void measure_room(const od_box *box, od_bounds bounds, double *least, double *most) {
    od_vec3 below = od_sub(bounds.min, od_v3(box->min[0], box->min[1], box->min[2]));
    od_vec3 above = od_sub(od_v3(box->max[0], box->max[1], box->max[2]), bounds.max);
    od_vec3 smaller = od_vec3_min(below, above), larger = od_vec3_max(below, above);
    *least = od_min(od_min(smaller.x, smaller.y), smaller.z);
    *most = od_max(od_max(larger.x, larger.y), larger.z);
}

od_bounds od_bounds_at_any_angle(const od_shape *shape, od_pose pose) {
    return od_bounds_about(od_pose_apply(pose, shape->center), od_vec3_all(od_length(shape->half)));
}

/* A link's box is roomy anyway, so its hull's corners are not gone through. */
static od_bounds bounds_of(const od_geom *geom, const od_rigid *rigid) {
    const od_shape *shape = geom->shape;
    if (geom->swept) {
        return od_bounds_at_any_angle(geom->shape, geom->world_pose);
    }
    if (rigid->link == OD_NONE || shape->type != OD_SHAPE_CONVEX) {
        return od_shape_solid_bounds(shape, &geom->world_pose);
    }
    od_mat3 axes = od_mat3_from_quat(geom->world_pose.rotation);
    return od_bounds_about(od_pose_apply(geom->world_pose, shape->center),
                           od_turned_half(&axes, shape->half));
}

/* Returns whether the geom needs a new box, and gives it one. */
static bool refit_box(const od_world *world, const od_rigid *rigid, od_geom *geom) {
    /* The way that it came counts too: it may have crossed a trigger or a wall. */
    od_vec3 ahead = od_scale(rigid->velocity.linear, world->settings.step);
    od_vec3 behind = od_sub(rigid->previous_pose.position, rigid->pose.position);
    od_bounds bounds = od_bounds_swept(od_bounds_swept(bounds_of(geom, rigid), ahead), behind);
    double half_margin = od_contact_margin(&world->settings) / 2;
    double margin = half_margin + rigid->turn * geom->lever;
    double spare = rigid->link != OD_NONE       ? LINK_SPARE_SHARE * rigid->reach
                   : rigid->motion == OD_STATIC ? 0
                                                : SPARE_SHARE_OF_INRADIUS * geom->inradius;
    spare = od_min(spare, MOST_SPARE);
    double ticks = SPARE_TICKS;
    if (rigid->pair_count <= MOST_PAIRS_IN_THE_OPEN && rigid->stride > 0) {
        ticks = od_clamp(geom->inradius / rigid->stride, SPARE_TICKS, MOST_SPARE_TICKS);
    }
    double least = 0;
    double most = 0;
    measure_room(&geom->box, bounds, &least, &most);
    bool escapes = !geom->in_tree || least < margin ||
                   most > TOO_ROOMY * (margin + spare + ticks * rigid->stride);
    if (escapes) {
        geom->box = od_box_around(od_bounds_swept(bounds, od_scale(ahead, ticks)), margin + spare);
        geom->escaped = true;
        least = margin + spare;
    }
    /* A free body's box is watched while it would be too roomy at rest. */
    bool is_snug =
        rigid->link != OD_NONE || (!escapes && most <= TOO_ROOMY * (half_margin + spare));
    geom->safe_travel = is_snug ? rigid->travel + least - half_margin : 0;
    return escapes;
}

bool od_space_follow(od_world *world, int index) {
    od_rigid *rigid = &world->rigids.items[index];
    rigid->stride = od_length(rigid->velocity.linear) * world->settings.step;
    /* No turn moves a point by more than twice its arm. */
    rigid->turn = od_min(od_length(rigid->velocity.angular) * world->settings.step, 2);
    rigid->pace = rigid->stride + rigid->turn * rigid->reach;

    bool escaped = false;
    OD_EACH_GEOM (i, world, rigid) {
        od_geom *geom = &world->geoms.items[i];
        geom->world_pose = od_geom_pose_at(geom, rigid, rigid->pose);
        if (rigid->travel + 2 * rigid->pace >= geom->safe_travel) {
            escaped |= refit_box(world, rigid, geom);
        }
    }
    return escaped;
}

static od_layer layer_of(const od_rigid *rigid) {
    if (rigid->motion == OD_STATIC) {
        return OD_LAYER_STATIC;
    }
    return od_rigid_is_asleep(rigid) ? OD_LAYER_SLEEPING : OD_LAYER_MOVING;
}

static void insert_leaf(od_world *world, int index) {
    od_geom *geom = &world->geoms.items[index];
    geom->layer = layer_of(&world->rigids.items[geom->rigid]);
    geom->in_tree =
        od_world_check_memory(world, od_tree_insert(&world->trees[geom->layer], index, geom->box));
}

static void remove_leaf(od_world *world, int index) {
    od_geom *geom = &world->geoms.items[index];
    if (geom->in_tree) {
        od_tree_remove(&world->trees[geom->layer], index);
        geom->in_tree = false;
    }
}

static void mark_moved(od_world *world, int index) {
    od_geom *geom = &world->geoms.items[index];
    if (!geom->moved) {
        geom->moved = od_world_check_memory(world, od_array_push(&world->moved_geoms, index));
    }
}

void od_space_note_escapes(od_world *world, int rigid) {
    OD_EACH_GEOM (i, world, &world->rigids.items[rigid]) {
        od_geom *geom = &world->geoms.items[i];
        if (!geom->escaped) {
            continue;
        }
        geom->escaped = false;
        if (!geom->in_tree) {
            insert_leaf(world, i);
        } else {
            od_tree_move(&world->trees[geom->layer], i, geom->box);
        }
        mark_moved(world, i);
    }
}

void od_space_disturb(od_world *world, int index) {
    const od_rigid *rigid = &world->rigids.items[index];
    world->edits_of_shapes++;
    OD_EACH_GEOM (geom, world, rigid) {
        world->geoms.items[geom].safe_travel = 0;
    }
    od_space_follow(world, index);
    od_space_note_escapes(world, index);
    OD_EACH_GEOM (geom, world, rigid) {
        mark_moved(world, geom);
    }
    OD_EACH_PAIR_EDGE (edge, world, rigid) {
        od_pair *pair = od_edge_pair(world, edge);
        pair->allowed = od_space_allows(world, &world->geoms.items[pair->geoms[0]],
                                        &world->geoms.items[pair->geoms[1]]);
        pair->valid_travel = OD_PAIR_DISTURBED;
        od_pair_activate(world, edge / 2);
    }
}

static bool box_holds(const od_box *box, od_bounds bounds) {
    return box->min[0] <= bounds.min.x && box->min[1] <= bounds.min.y &&
           box->min[2] <= bounds.min.z && box->max[0] >= bounds.max.x &&
           box->max[1] >= bounds.max.y && box->max[2] >= bounds.max.z;
}

/* A box that holds the geom through the next tick is not looked at again before the next move. */
void od_space_move_geom(od_world *world, int index, od_pose pose, od_pose world_pose) {
    od_geom *geom = &world->geoms.items[index];
    const od_rigid *rigid = &world->rigids.items[geom->rigid];
    geom->pose = pose;
    geom->world_pose = world_pose;
    od_vec3 ahead = od_scale(rigid->velocity.linear, world->settings.step);
    od_bounds way = od_bounds_swept(od_bounds_at_any_angle(geom->shape, geom->world_pose), ahead);
    if (geom->in_tree && !box_holds(&geom->box, way)) {
        geom->box =
            od_box_around(od_bounds_swept(way, od_scale(ahead, MOST_SPARE_TICKS)), MOST_SPARE);
        od_tree_move(&world->trees[geom->layer], index, geom->box);
        mark_moved(world, index);
    }
    geom->safe_travel = rigid->travel + 4 * rigid->pace;
}

void od_space_watch(od_world *world, int index, od_bounds bounds) {
    od_geom *geom = &world->geoms.items[index];
    od_bounds own = od_bounds_at_any_angle(geom->shape, geom->world_pose);
    geom->box = od_box_around(
        (od_bounds){od_vec3_min(own.min, bounds.min), od_vec3_max(own.max, bounds.max)},
        MOST_SPARE);
    if (geom->in_tree) {
        od_tree_move(&world->trees[geom->layer], index, geom->box);
    }
}

void od_space_relayer(od_world *world, int index) {
    const od_rigid *rigid = &world->rigids.items[index];
    OD_EACH_GEOM (i, world, rigid) {
        od_geom *geom = &world->geoms.items[i];
        if (geom->in_tree && geom->layer != layer_of(rigid)) {
            remove_leaf(world, i);
            insert_leaf(world, i);
        }
    }
}

void od_space_add_part(od_world *world, int index) {
    const od_part *part = &world->parts.items[index];
    world->edits_of_shapes++;
    const od_rigid *rigid = &world->rigids.items[part->rigid];
    for (int i = part->first_geom; i != OD_NONE; i = world->geoms.items[i].next) {
        od_geom *geom = &world->geoms.items[i];
        geom->world_pose = od_geom_pose_at(geom, rigid, rigid->pose);
        geom->box = od_box_around(od_shape_solid_bounds(geom->shape, &geom->world_pose), 0);
        insert_leaf(world, i);
    }
}

void od_space_remove_part(od_world *world, int index) {
    const od_part *part = &world->parts.items[index];
    world->edits_of_shapes++;
    while (part->pair_count > 0) {
        od_pair_remove(world, part->first_pair_edge / 2);
    }
    for (int i = part->first_geom; i != OD_NONE; i = world->geoms.items[i].next) {
        remove_leaf(world, i);
        world->geoms.items[i].shape = NULL;
        od_slots_vacate(&world->geoms, i);
    }
}
