#include "physics/contact/mesh_side.h"

#include "physics/collide/colliders.h"
#include "physics/collide/measure.h"
#include "physics/space/pair.h"
#include "physics/space/space.h"

/* A geom's centre, its rigid's, those of two links above it, and a point over the last. */
enum { SKELETON_POINTS = 5 };

/* Up to this share of the smaller inscribed radius, the colliders see an overlap rightly. */
static const double SHALLOW = 0.5;

/* A share of an inscribed radius. */
static const double SAME_PLACE = 1e-3;

/* The shift of the first geom that undoes the overlap with which the latest tick ended. */
static od_vec3 way_back(const od_world *world, const od_pair *pair, double shallow) {
    od_half_space bounds[OD_MAX_MANIFOLDS];
    double least = 0;
    int count = 0;
    OD_EACH_MANIFOLD (manifold, world, pair) {
        for (int i = 0; i < manifold->count; i++) {
            double separation = manifold->points[i].separation;
            bool is_lowest = i == 0 || separation < bounds[count].offset;
            bounds[count] =
                is_lowest ? (od_half_space){manifold->normal, separation} : bounds[count];
            least = od_min(least, separation);
        }
        count += manifold->count > 0;
    }
    return least < -shallow ? od_shortest_shift(bounds, count) : od_vec3_all(0);
}

/* A line that runs within a body, from one of its geoms towards the root of its articulation. */
typedef struct skeleton {
    int count;
    od_vec3 points[SKELETON_POINTS];
    const od_rigid *rigids[SKELETON_POINTS];
} skeleton;

static const od_rigid *parent_of(const od_world *world, const od_rigid *rigid) {
    int parent = rigid->link == OD_NONE ? OD_NONE : world->links.items[rigid->link].parent;
    if (parent < 0) {
        return NULL;
    }
    int index = od_links_of(world, od_articulation_of(world, rigid))[parent].rigid;
    const od_rigid *above = index == OD_NONE ? NULL : &world->rigids.items[index];
    return above && above->motion == OD_DYNAMIC ? above : NULL;
}

/* It ends a little higher up, so that a body that is put half way through a floor is above it. */
static skeleton trace_skeleton(const od_world *world, const od_geom *geom) {
    const od_rigid *rigid = &world->rigids.items[geom->rigid];
    skeleton s = {1, {od_pose_apply(geom->world_pose, geom->shape->incenter)}, {rigid}};
    for (; rigid && s.count < SKELETON_POINTS - 1; rigid = parent_of(world, rigid)) {
        s.points[s.count] = rigid->pose.position;
        s.rigids[s.count] = rigid;
        s.count +=
            od_distance(s.points[s.count - 1], rigid->pose.position) > SAME_PLACE * geom->inradius;
    }
    od_vec3 up = od_negate(od_normalize(world->settings.gravity));
    s.points[s.count] = od_add_scaled(s.points[s.count - 1], up, SHALLOW * geom->shape->inradius);
    s.rigids[s.count] = s.rigids[s.count - 1];
    s.count++;
    return s;
}

static bool holds_point(const od_world *world, const od_rigid *rigid, od_vec3 point) {
    const od_shape dot = {.type = OD_SHAPE_SPHERE, .inradius = 1e-6};
    od_pose place = od_pose_make(point, od_quat_identity());
    OD_EACH_GEOM (i, world, rigid) {
        const od_geom *geom = &world->geoms.items[i];
        od_gap gap;
        if (od_measure_gap(&dot, &place, geom->shape, &geom->world_pose, 0, &gap)) {
            return true;
        }
    }
    return false;
}

/* A line that ends on the wall crosses it, whatever the rounding. */
static bool crosses(const od_geom *wall, od_vec3 from, od_vec3 to, od_hit *hit) {
    *hit = (od_hit){.distance = (1 + 1e-6) * od_distance(from, to)};
    return hit->distance > 0 &&
           od_cast_ray(from, od_normalize(od_sub(to, from)), wall->shape, &wall->world_pose, hit);
}

/* If a wall cuts through a body once, between a geom and the rest, the shift that brings the geom
 * to the side of the rest. */
static od_vec3 way_to_rest_of_body(const od_world *world, const od_geom *geom,
                                   const od_geom *wall) {
    skeleton s = trace_skeleton(world, geom);
    od_hit first = {0}, last;
    int cut = -1;
    for (int i = 0; i + 1 < s.count; i++) {
        if (crosses(wall, s.points[i + 1], s.points[i], &last)) {
            if (cut < 0 && !crosses(wall, s.points[i], s.points[i + 1], &first)) {
                first = last;
            }
            if (od_distance(first.point, last.point) > SAME_PLACE * geom->inradius) {
                return od_vec3_all(0);
            }
            cut = i;
            first.normal = last.normal;
        }
    }
    if (cut < 0 || !(holds_point(world, s.rigids[cut], first.point) ||
                     holds_point(world, s.rigids[cut + 1], first.point))) {
        return od_vec3_all(0);
    }
    od_vec3 down = od_unrotate(geom->world_pose.rotation, od_negate(first.normal));
    od_vec3 lowest = od_pose_apply(geom->world_pose, od_shape_support(geom->shape, down));
    return od_scale(first.normal, od_max(od_dot(od_sub(first.point, lowest), first.normal), 0));
}

static od_vec3 way_to_own_side(const od_world *world, const od_pair *pair) {
    const od_geom *geoms[2] = {&world->geoms.items[pair->geoms[0]],
                               &world->geoms.items[pair->geoms[1]]};
    if (pair->valid_travel != OD_PAIR_DISTURBED) {
        return way_back(world, pair,
                        SHALLOW * od_thinner_inradius(geoms[0]->shape, geoms[1]->shape));
    }
    for (int side = 0; side < 2; side++) {
        const od_geom *wall = geoms[1 - side];
        if (wall->shape->type == OD_SHAPE_MESH &&
            world->rigids.items[wall->rigid].motion != OD_DYNAMIC &&
            world->rigids.items[geoms[side]->rigid].motion == OD_DYNAMIC) {
            return od_scale(way_to_rest_of_body(world, geoms[side], wall), side == 0 ? 1 : -1);
        }
    }
    return od_vec3_all(0);
}

/* Contacts are found with the first geom on its own side, and measured from where it is. */
int od_collide_from_own_side(const od_world *world, const od_pair *pair, double margin,
                             od_manifold manifolds[OD_MAX_MANIFOLDS]) {
    const od_geom *a = &world->geoms.items[pair->geoms[0]];
    const od_geom *b = &world->geoms.items[pair->geoms[1]];
    od_vec3 shift = way_to_own_side(world, pair);
    od_pose pose = od_pose_make(od_add(a->world_pose.position, shift), a->world_pose.rotation);
    int count = od_collide(a->shape, &pose, b->shape, &b->world_pose, margin, manifolds);
    for (od_manifold *m = manifolds; m < manifolds + count; m++) {
        for (od_manifold_point *point = m->points; point < m->points + m->count; point++) {
            point->position = od_add_scaled(point->position, shift, -0.5);
            point->separation += od_dot(shift, m->normal);
        }
    }
    return count;
}
