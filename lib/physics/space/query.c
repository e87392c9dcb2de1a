#include "physics/space/query.h"

/* Rounding aside, shapes this close touch. */
#define TOUCHING 1e-9

void od_prepare_searches(od_world *world) {
    for (int layer = 0; layer < OD_LAYERS; layer++) {
        if (world->trees[layer].untidy) {
            od_tree_tidy(&world->trees[layer]); /* without memory for it, searches are only slow */
        }
    }
}

static inline bool sees(const od_search *search, const od_geom *geom) {
    const od_part *part = &search->world->parts.items[geom->part];
    return geom->rigid != search->ignored_rigid && (part->category & search->sees) &&
           (search->category == 0 || (part->collides_with & search->category)) &&
           (search->ignored_group == 0 || part->group != search->ignored_group) &&
           (search->triggers || !part->trigger) &&
           (!search->accept || search->accept(geom, search->context));
}

/* A search for the one best hit. */
typedef struct contest {
    const od_search *search;
    const void *question;
    double range;
    od_hit *best;
    int winner;
} contest;

static bool beats_winner(const contest *c, const od_geom *geom, const od_hit *hit) {
    if (c->winner == OD_NONE || hit->distance != c->best->distance) {
        return hit->distance <= c->best->distance;
    }
    if (hit->depth != c->best->depth) {
        return hit->depth > c->best->depth;
    }
    const od_world *world = c->search->world;
    const od_geom *winner = &world->geoms.items[c->winner];
    uint32_t id = world->parts.items[geom->part].id, other = world->parts.items[winner->part].id;
    return id != other ? id < other : geom->index < winner->index;
}

static double enter(contest *c, int geom, const od_hit *hit) {
    if (beats_winner(c, &c->search->world->geoms.items[geom], hit)) {
        c->winner = geom;
        *c->best = *hit;
    }
    return c->best->distance;
}

static int hold_contest(const od_search *search, const void *question, const od_probe *probe,
                        od_probe_visitor visit, od_hit *hit) {
    contest c = {search, question, hit->distance, hit, OD_NONE};
    /* The ground is static, and is the likeliest to cut the search short. */
    for (int layer = OD_LAYERS - 1; layer >= 0; layer--) {
        if (search->world->trees[layer].leaf_count > 0) {
            od_tree_probe(&search->world->trees[layer], probe, hit->distance, visit, &c);
        }
    }
    return c.winner;
}

/* In a large world a ray's time goes to cache misses, so they are all started at once. */
static double try_ray(int index, double limit, void *context) {
    contest *c = context;
    const od_ray *ray = c->question;
    const od_geom *geom = &c->search->world->geoms.items[index];
    __builtin_prefetch(&geom->material);
    __builtin_prefetch(geom->shape);
    od_hit hit = {.distance = limit};
    return sees(c->search, geom) &&
                   od_cast_ray(ray->origin, ray->direction, geom->shape, &geom->world_pose, &hit)
               ? enter(c, index, &hit)
               : limit;
}

int od_search_ray(const od_search *search, od_vec3 origin, od_vec3 direction, od_hit *hit) {
    od_ray ray = {origin, direction, hit->distance};
    od_probe probe = od_probe_along((od_bounds){origin, origin}, direction);
    return hold_contest(search, &ray, &probe, try_ray, hit);
}

/* Each shape is given the whole range, since the last bits of its answer may depend on that. */
static double try_sweep(int index, double limit, void *context) {
    contest *c = context;
    const od_geom *geom = &c->search->world->geoms.items[index];
    od_hit hit = {.distance = c->range};
    return sees(c->search, geom) && od_cast_shape(c->question, geom->shape, &geom->world_pose, &hit)
               ? enter(c, index, &hit)
               : limit;
}

int od_search_sweep(const od_search *search, const od_caster *caster, od_hit *hit) {
    od_bounds bounds = od_bounds_grown(od_piece_bounds(&caster->piece), 1e-5 * caster->piece.size);
    bounds = od_bounds_moved(bounds, caster->origin);
    od_probe probe = od_probe_along(bounds, caster->direction);
    return hold_contest(search, caster, &probe, try_sweep, hit);
}

typedef struct placed_shape {
    const od_shape *shape;
    const od_pose *pose;
    double rounding;
} placed_shape;

static double try_nearest(int index, double limit, void *context) {
    contest *c = context;
    const placed_shape *own = c->question;
    const od_geom *geom = &c->search->world->geoms.items[index];
    od_gap gap;
    if (!sees(c->search, geom) ||
        !od_measure_gap(own->shape, own->pose, geom->shape, &geom->world_pose,
                        c->range + own->rounding, &gap)) {
        return limit;
    }
    double distance = gap.distance - own->rounding;
    od_hit hit = {.point = gap.point_b,
                  .normal = od_negate(gap.normal),
                  .distance = od_max(distance, 0),
                  .depth = od_max(-distance, 0)};
    return enter(c, index, &hit);
}

int od_search_nearest(const od_search *search, const od_shape *shape, const od_pose *pose,
                      double rounding, od_hit *hit) {
    placed_shape own = {shape, pose, rounding};
    od_probe probe = od_probe_around(od_bounds_grown(od_shape_bounds(shape, *pose), rounding));
    return hold_contest(search, &own, &probe, try_nearest, hit);
}

bool od_search_overlaps(const od_search *search, const od_shape *shape, const od_pose *pose,
                        double rounding, od_int_array *parts) {
    const od_world *world = search->world;
    od_box box = od_box_around(od_shape_bounds(shape, *pose), rounding + TOUCHING);
    bool sound = true;
    parts->count = 0;
    for (int layer = 0; sound && layer < OD_LAYERS; layer++) {
        sound = od_tree_find(&world->trees[layer], &box, parts);
    }
    OD_ARRAY(uint64_t) keys = {0}; /* each holds a part's id above its index */
    for (int i = 0; sound && i < parts->count; i++) {
        const od_geom *geom = &world->geoms.items[parts->items[i]];
        od_gap gap;
        if (sees(search, geom) && od_measure_gap(shape, pose, geom->shape, &geom->world_pose,
                                                 rounding + TOUCHING, &gap)) {
            uint64_t id = world->parts.items[geom->part].id;
            sound = od_array_push(&keys, id << 32U | (uint32_t)geom->part);
        }
    }
    od_array_sort(&keys, od_compare_keys);
    parts->count = 0;
    for (int i = 0; i < keys.count; i++) {
        if (i == 0 || keys.items[i] != keys.items[i - 1]) {
            parts->items[parts->count++] = (int)(uint32_t)keys.items[i];
        }
    }
    od_array_free(&keys);
    return sound;
}

bool od_measure_parts(const od_world *world, int part_a, int part_b, od_gap *gap) {
    const od_geom *geoms = world->geoms.items;
    double least = INFINITY;
    for (int a = world->parts.items[part_a].first_geom; a != OD_NONE; a = geoms[a].next) {
        for (int b = world->parts.items[part_b].first_geom; b != OD_NONE; b = geoms[b].next) {
            od_gap next;
            if (od_measure_gap(geoms[a].shape, &geoms[a].world_pose, geoms[b].shape,
                               &geoms[b].world_pose, least, &next) &&
                next.distance < least) {
                *gap = next;
                gap->collider_a = geoms[a].index;
                gap->collider_b = geoms[b].index;
                least = next.distance;
            }
        }
    }
    return least < INFINITY;
}
