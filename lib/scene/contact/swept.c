#include "scene/contact/swept.h"

#include "base/hash.h"
#include "geometry/shape.h"
#include "physics/collide/colliders.h"
#include "physics/edit/rigid.h"
#include "physics/space/filter.h"
#include "physics/space/query.h"
#include "physics/space/space.h"
#include "scene/body/body.h"

/* Surfaces this near and this parallel are flush. That allows for a mesh file's single precision.
 */
#define FLUSH_DISTANCE 1e-5
#define FLUSH_COSINE (1 - 1e-8)

void od_body_make_swept(od_body *part) {
    od_part_make_swept(&part->scene->world, part->part);
}

void od_body_follow_collider(od_body *part, const od_pose *host) {
    od_world *world = &part->scene->world;
    const od_part *own = od_body_part(part);
    od_pose pose = part->colliders[0].pose;
    pose.position = od_add(pose.position, world->mounts.items[own->mount].pose.position);
    od_space_move_geom(world, own->first_geom, pose, od_pose_mul(*host, pose));
}

static int compare_indices(const void *left, const void *right) {
    return *(const int *)left - *(const int *)right;
}

static void find_in_layers(od_neighbors *near, const od_body *host, od_bounds bounds, int layers) {
    od_world *world = &host->scene->world;
    near->bounds = bounds;
    near->geoms.count = 0;
    od_box box = od_box_around(bounds, 0);
    od_prepare_searches(world);
    for (int layer = 0; layer < layers; layer++) {
        if (world->trees[layer].leaf_count > 0) {
            od_world_check_memory(world, od_tree_find(&world->trees[layer], &box, &near->geoms));
        }
    }
    int kept = 0, rigid = od_body_part(host)->rigid;
    for (int i = 0; i < near->geoms.count; i++) {
        const od_geom *geom = &world->geoms.items[near->geoms.items[i]];
        if (geom->rigid != rigid && !world->parts.items[geom->part].trigger &&
            od_space_allows_parts(world, host->part, geom->part)) {
            near->geoms.items[kept++] = near->geoms.items[i];
        }
    }
    near->geoms.count = kept;
}

void od_find_neighbors(od_neighbors *near, const od_body *host, od_bounds bounds) {
    find_in_layers(near, host, bounds, OD_LAYERS);

    /* No answer may depend on how the trees are laid out. */
    od_array_sort(&near->geoms, compare_indices);
}

static double detail_of(const od_geom *geom, od_bounds bounds) {
    const od_shape *shape = geom->shape;
    if (shape->type == OD_SHAPE_HEIGHTFIELD) {
        return od_min(shape->terrain.cell_x, shape->terrain.cell_y);
    }
    if (shape->type == OD_SHAPE_BOX) {
        od_vec3 middle = od_scale(od_add(bounds.min, bounds.max), 0.5);
        od_vec3 room = od_sub(shape->half, od_vec3_abs(od_pose_unapply(geom->world_pose, middle)));
        double radius = od_distance(middle, bounds.max);
        return (room.x > radius) + (room.y > radius) + (room.z > radius) >= 2 ? INFINITY : 0;
    }
    return shape->type == OD_SHAPE_PLANE ? INFINITY : 0;
}

double od_neighbors_detail(const od_neighbors *near, const od_scene *scene) {
    double detail = INFINITY;
    for (int i = 0; i < near->geoms.count && detail > 0; i++) {
        detail = od_min(detail,
                        detail_of(&scene->world.geoms.items[near->geoms.items[i]], near->bounds));
    }
    return detail;
}

static uint64_t hash_of(const od_neighbors *near, const od_world *world) {
    uint64_t hash = OD_HASH_START + (uint64_t)world->exclusions.count;
    for (int i = 0; i < near->geoms.count; i++) {
        const od_geom *geom = &world->geoms.items[near->geoms.items[i]];
        const od_part *part = &world->parts.items[geom->part];
        const struct {
            od_pose pose;
            od_vec3 belt;
            uint64_t id, category, collides_with;
        } facts = {geom->world_pose, od_geom_surface_velocity(world, geom), part->id,
                   part->category, part->collides_with};
        hash = od_hash_bytes(hash, &facts, sizeof facts);
    }
    return hash;
}

od_lookout od_post_lookout(const od_neighbors *near, const od_body *part) {
    od_world *world = &part->scene->world;
    od_space_watch(world, od_body_part(part)->first_geom, near->bounds);
    return (od_lookout){near->bounds, hash_of(near, world), world->edits_of_shapes,
                        od_world_stirrings(world) - 1};
}

bool od_lookout_sees_change(od_lookout *lookout, od_neighbors *near, const od_body *host) {
    const od_world *world = &host->scene->world;
    if (lookout->stirrings == od_world_stirrings(world)) {
        return false;
    }
    lookout->stirrings = od_world_stirrings(world);
    if (lookout->edits != world->edits_of_shapes) {
        lookout->edits = world->edits_of_shapes;
        od_find_neighbors(near, host, lookout->bounds);
        if (hash_of(near, world) != lookout->hash) {
            return true;
        }
    }
    if (world->awake.count == 0) {
        return false;
    }
    find_in_layers(near, host, lookout->bounds, OD_LAYER_MOVING + 1);
    for (int i = 0; i < near->geoms.count; i++) {
        if (world->rigids.items[world->geoms.items[near->geoms.items[i]].rigid].awake) {
            return true;
        }
    }
    return false;
}

/* The area of the largest side of its box. */
static double extent_of(const od_body *body, int collider) {
    const od_shape *shape = body->colliders[collider].shape;
    od_vec3 half = shape->half;
    return shape->type == OD_SHAPE_PLANE
               ? INFINITY
               : od_max(half.x * half.y, od_max(half.y * half.z, half.z * half.x));
}

static bool comes_before(const od_hit *hit, const od_hit *best) {
    bool flush = fabs(hit->distance - best->distance) < FLUSH_DISTANCE && hit->depth == 0 &&
                 best->depth == 0 && od_dot(hit->normal, best->normal) > FLUSH_COSINE;
    if (flush) {
        double extent = extent_of(hit->body, hit->collider);
        double other = extent_of(best->body, best->collider);
        return extent != other ? extent < other : hit->body->id < best->body->id;
    }
    return hit->distance != best->distance ? hit->distance < best->distance
                                           : hit->depth > best->depth;
}

static bool is_in_the_way(const od_geom *geom, const od_part_sweep *sweep) {
    od_bounds ball =
        od_bounds_about(sweep->pose.position, od_v3(sweep->radius, sweep->radius, sweep->radius));
    od_bounds way = od_bounds_swept(ball, od_scale(sweep->direction, sweep->range));
    const od_box *box = &geom->box;
    return way.min.x <= box->max[0] && way.min.y <= box->max[1] && way.min.z <= box->max[2] &&
           way.max.x >= box->min[0] && way.max.y >= box->min[1] && way.max.z >= box->min[2];
}

/* The neighbors have passed its host's filters. */
static bool filters_as_its_host(const od_body *part) {
    const od_part *own = od_body_part(part), *host = od_body_part(part->host);
    return !part->scene->pair_filter && !own->has_exclusions && own->group == host->group &&
           own->category == host->category && own->collides_with == host->collides_with;
}

od_hit od_sweep_neighbors(const od_neighbors *near, const od_part_sweep *sweep) {
    const od_scene *scene = sweep->part->scene;
    od_caster caster =
        od_caster_make(sweep->shape, &sweep->pose, sweep->rounding, sweep->direction);
    bool unfiltered = filters_as_its_host(sweep->part);
    od_hit best = {.distance = sweep->range};
    for (int i = 0; i < near->geoms.count; i++) {
        const od_geom *geom = &scene->world.geoms.items[near->geoms.items[i]];
        od_hit hit = {.body = scene->part_bodies.items[geom->part],
                      .collider = geom->index,
                      .material = geom->material,
                      .distance = sweep->range};
        if (is_in_the_way(geom, sweep) &&
            (unfiltered || od_part_may_touch(sweep->part, hit.body)) &&
            od_cast_shape(&caster, geom->shape, &geom->world_pose, &hit) &&
            (!best.body || comes_before(&hit, &best)) && !od_hit_is_vetoed(sweep->part, &hit)) {
            best = hit;
        }
    }
    return best;
}

static od_hit hit_of(const od_scene *scene, const od_geom *geom, const od_manifold *manifold,
                     const od_part_sweep *sweep) {
    od_gap gap = od_deepest_gap(manifold, 1, FLUSH_DISTANCE);
    return (od_hit){.body = scene->part_bodies.items[geom->part],
                    .collider = geom->index,
                    .material = geom->material,
                    .point = gap.point_b,
                    .normal = od_negate(gap.normal),
                    .distance = od_max(gap.distance - sweep->rounding, 0),
                    .depth = od_max(sweep->rounding - gap.distance, 0)};
}

void od_visit_touches(const od_neighbors *near, const od_part_sweep *sweep,
                      void (*visit)(const od_hit *hit, void *context), void *context) {
    const od_scene *scene = sweep->part->scene;
    for (int i = 0; i < near->geoms.count; i++) {
        const od_geom *geom = &scene->world.geoms.items[near->geoms.items[i]];
        if (!od_part_may_touch(sweep->part, scene->part_bodies.items[geom->part])) {
            continue;
        }
        od_manifold manifolds[OD_MAX_MANIFOLDS];
        int count = od_collide(sweep->shape, &sweep->pose, geom->shape, &geom->world_pose,
                               sweep->rounding + sweep->range, manifolds);
        for (int k = 0; k < count; k++) {
            od_hit hit = hit_of(scene, geom, &manifolds[k], sweep);
            if (!od_hit_is_vetoed(sweep->part, &hit)) {
                visit(&hit, context);
            }
        }
    }
}
