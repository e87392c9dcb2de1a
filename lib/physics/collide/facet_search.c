/* Simultaneous descent of two bounding-volume hierarchies. Each box is compared in the other's axes
 * and in its own, which are six of the fifteen separating axes of oriented boxes. Branches whose
 * normal cones are not opposed are followed only as far as they may cross. */
#include "physics/collide/facet_search.h"

#include "base/unused.h"
#include "geometry/triangle_mesh.h"

/* From the other shell's frame into a shell's. */
typedef struct frame_change {
    od_mat3 axes;
    od_vec3 offset;
} frame_change;

typedef struct descent {
    od_facet_search *search;
    frame_change into[2];
    bool one_sided[2]; /* all over */
} descent;

typedef struct cone {
    od_vec3 axis;
    double cosine, sine;
} cone;

static const cone every_way = {{0, 0, 1}, -1, 0};

/* A child of a node, with its box and its normals in its own shell's frame. */
typedef struct branch {
    int child;
    od_vec3 center, half;
    cone normals;
} branch;

static od_vec3 changed(const frame_change *change, od_vec3 point) {
    return od_add(change->offset, od_mat3_apply(&change->axes, point));
}

static od_bounds changed_bounds(const frame_change *change, const branch *b) {
    return od_bounds_about(changed(change, b->center), od_turned_half(&change->axes, b->half));
}

static cone turned_cone(const frame_change *change, const cone *c) {
    return (cone){od_mat3_apply(&change->axes, c->axis), c->cosine, c->sine};
}

static branch branch_at(const od_triangle_mesh *mesh, int index, int lane) {
    const od_bvh_node *node = &mesh->bvh.nodes.items[index];
    const od_cone_node *cones = &mesh->cones[index];
    od_vec3 low = {node->min[0][lane], node->min[1][lane], node->min[2][lane]};
    od_vec3 high = {node->max[0][lane], node->max[1][lane], node->max[2][lane]};
    od_vec3 axis = {cones->axis[0][lane], cones->axis[1][lane], cones->axis[2][lane]};
    return (branch){node->children[lane],
                    od_scale(od_add(low, high), 0.5),
                    od_scale(od_sub(high, low), 0.5),
                    {axis, cones->cosine[lane], cones->sine[lane]}};
}

/* One bit for each lane that may have a normal opposed to one in a cone, of the same frame. */
static int opposed_lanes(const descent *d, const od_cone_node *cones, const cone *c) {
    od_float4 opposition = cones->axis[0] * (float)-c->axis.x + cones->axis[1] * (float)-c->axis.y +
                           cones->axis[2] * (float)-c->axis.z;
    if (!d->one_sided[0] || !d->one_sided[1]) {
        opposition = od_float4_max(opposition, -opposition);
    }
    /* The cosine of the two angles' sum, unless that sum is half a turn or more. */
    od_float4 least = cones->cosine * (float)c->cosine - cones->sine * (float)c->sine;
    return od_int4_bits((opposition >= least) | (cones->cosine <= (float)-c->cosine));
}

static double limit_of_lane(const od_facet_search *search, int opposed, int lane) {
    return opposed >> lane & 1 ? search->limit : od_min(search->limit, search->touch);
}

static bool is_within(const branch *b, od_bounds bounds, double limit) {
    od_vec3 gap =
        od_sub(od_vec3_max(od_sub(bounds.min, b->center), od_sub(b->center, bounds.max)), b->half);
    return od_length_squared(od_vec3_max(gap, od_vec3_all(0))) <= limit * limit && limit >= 0;
}

static od_float4 squared_gaps(const od_bvh_node *node, const od_box *box) {
    od_float4 sum = {0};
    for (int axis = 0; axis < 3; axis++) {
        od_float4 gap =
            od_float4_max(node->min[axis] - box->max[axis], box->min[axis] - node->max[axis]);
        gap = od_float4_max(gap, od_float4_all(0));
        sum += gap * gap;
    }
    return sum;
}

static bool is_in_reach(float squared_gap, double limit) {
    return limit >= 0 && squared_gap <= limit * limit * (1 + 1e-5);
}

/* Lists some lanes, nearest first, and returns how many they are. */
static int sort_lanes(int lanes, od_float4 gaps, int order[OD_BVH_WIDTH]) {
    int count = 0;
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes), place = count++;
        for (; place > 0 && gaps[order[place - 1]] > gaps[lane]; place--) {
            order[place] = order[place - 1];
        }
        order[place] = lane;
    }
    return count;
}

/* The same for the lanes of a node that are within the limit of a box. */
static int near_lanes(const od_bvh_node *node, const od_box *box, double limit,
                      int order[OD_BVH_WIDTH]) {
    od_float4 gaps = squared_gaps(node, box);
    float bound = (float)od_min(limit, OD_BOX_LIMIT) * (1 + 1e-6f);
    return sort_lanes(od_int4_bits(gaps <= bound * bound), gaps, order);
}

/* `normal` is that of the triangle's winding, in its shell's frame. */
static void place_facet(od_facet *facet, const od_facet_search *search, int side,
                        const od_triangle *triangle, od_vec3 normal) {
    const od_piece *shell = search->shells[side];
    facet->shell = shell;
    facet->index = triangle->index;
    for (int k = 0; k < 3; k++) {
        facet->corners[k] = od_piece_outward(shell, triangle->corners[k]);
    }
    facet->normal = od_mat3_apply(&shell->axes, normal);
    if (shell->kind == OD_SHAPE_HEIGHTFIELD) {
        facet->one_sided = true;
        facet->sharp = facet->owned = OD_ALL_FEATURES;
        return;
    }
    const od_mesh_triangle *known = &shell->shape->mesh.triangles[triangle->index];
    facet->normal = od_scale(facet->normal, known->outward);
    facet->one_sided = known->closed && !search->hollow[side];
    facet->sharp = facet->one_sided ? known->convex : known->bent;
    facet->owned = facet->sharp & known->owned;
}

/* One triangle on its way down the other shell's hierarchy, in that shell's frame. Long slanted
 * triangles have poor boxes, so the planes of its face and of its edges bound it too. */
enum { FACE_PLANES = 2, GUEST_PLANES = FACE_PLANES + 3 };

typedef struct guest {
    const descent *descent;
    od_facet_search *search;
    int host;
    const od_triangle_mesh *mesh; /* the host's */
    od_facet facet;
    od_box box;
    od_vec3 corners[3];
    od_vec3 normals[GUEST_PLANES];
    double offsets[GUEST_PLANES]; /* from the first corner */
    double shares[GUEST_PLANES];  /* of the limit, by which a contact can lie beyond each plane */
    cone cone;
    double rounding; /* of single precision, at this distance from the origin */
} guest;

static inline bool is_beyond(const od_vec3 points[3], od_vec3 normal, double offset) {
    return od_min(od_min(od_dot(points[0], normal), od_dot(points[1], normal)),
                  od_dot(points[2], normal)) > offset;
}

static void meet_leaf(const guest *g, int leaf, double limit) {
    od_triangle triangle = od_mesh_triangle_at(g->mesh, leaf);
    od_vec3 own[3], others[3];
    for (int k = 0; k < 3; k++) {
        own[k] = od_sub(triangle.corners[k], g->corners[0]);
        others[k] = od_sub(g->corners[k], triangle.corners[0]);
    }
    double touch = od_min(limit, g->search->touch);
    for (int i = 0; i < GUEST_PLANES; i++) {
        if (is_beyond(own, g->normals[i], g->offsets[i] + od_max(g->shares[i] * limit, touch))) {
            return;
        }
    }
    od_vec3 cross = od_triangle_cross(own), normal = od_scale(cross, 1 / od_length(cross));
    if (is_beyond(others, normal, limit) || is_beyond(others, od_negate(normal), limit)) {
        return;
    }
    od_facet facet;
    place_facet(&facet, g->search, g->host, &triangle, normal);
    g->search->visit(g->search, g->host == 0 ? &facet : &g->facet,
                     g->host == 0 ? &g->facet : &facet);
}

/* One bit for each lane of a node that is within the limit of the guest, and one in `touching` for
 * each that may touch it. */
static int reached_lanes(const guest *g, const od_bvh_node *node, od_float4 squares,
                         int *touching) {
    float limit = (float)od_min(g->search->limit, OD_BOX_LIMIT);
    float touch = (float)(od_min(g->search->touch, limit) + g->rounding);
    od_float4 low[3], high[3];
    od_int4 near = squares <= (limit + touch) * (limit + touch), touches = squares <= touch * touch;
    if (od_int4_bits(near) == 0) {
        return 0;
    }
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = node->min[axis] - (float)od_component(g->corners[0], axis);
        high[axis] = node->max[axis] - (float)od_component(g->corners[0], axis);
    }
    for (int i = 0; i < GUEST_PLANES; i++) {
        od_float4 beyond = od_float4_all((float)-g->offsets[i]);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            float slope = (float)od_component(g->normals[i], axis);
            beyond += od_float4_min(low[axis] * slope, high[axis] * slope);
        }
        near &= beyond <= (float)g->shares[i] * limit + touch;
        touches &= beyond <= touch;
    }
    *touching = od_int4_bits(touches);
    return od_int4_bits(near);
}

static void lead_guest(const guest *g, int index) {
    const od_bvh_node *node = &g->mesh->bvh.nodes.items[index];
    od_float4 squares = squared_gaps(node, &g->box);
    int touching = 0, lanes = reached_lanes(g, node, squares, &touching), order[OD_BVH_WIDTH];
    int opposed = lanes ? opposed_lanes(g->descent, &g->mesh->cones[index], &g->cone) : 0;
    int count = sort_lanes(lanes & (opposed | touching), squares, order);
    for (int i = 0; i < count && is_in_reach(squares[order[i]], g->search->limit); i++) {
        int lane = order[i], child = node->children[lane];
        if (child >= 0) {
            lead_guest(g, child);
        } else if (child != OD_BVH_EMPTY) {
            meet_leaf(g, ~child, limit_of_lane(g->search, opposed, lane));
        }
    }
}

/* A contact leaves the triangle within its cone, so not far sideways, and not backwards. */
static void bound_guest(guest *g, od_vec3 normal, bool one_sided) {
    bool is_narrow = g->cone.cosine > 0 && g->search->touch < INFINITY;
    g->normals[0] = od_dot(normal, g->cone.axis) < 0 ? od_negate(normal) : normal;
    g->normals[1] = od_negate(g->normals[0]);
    g->offsets[0] = g->offsets[1] = 0;
    g->shares[0] = 1;
    g->shares[1] = is_narrow && one_sided && !g->search->looks_behind ? 0 : 1;
    for (int k = 0; k < 3; k++) {
        od_vec3 outward =
            od_normalize(od_cross(od_sub(g->corners[(k + 1) % 3], g->corners[k]), normal));
        g->normals[FACE_PLANES + k] = outward;
        g->offsets[FACE_PLANES + k] = od_dot(od_sub(g->corners[k], g->corners[0]), outward);
        g->shares[FACE_PLANES + k] = is_narrow && !g->search->looks_behind ? g->cone.sine : 1;
    }
}

static void descend_with_triangle(const descent *d, int side, const od_triangle *triangle,
                                  const cone *normals, int host_child) {
    guest g;
    g.descent = d;
    g.search = d->search;
    g.host = 1 - side;
    const od_shape *host = d->search->shells[g.host]->shape;
    g.mesh = &host->mesh;
    for (int k = 0; k < 3; k++) {
        g.corners[k] = changed(&d->into[g.host], triangle->corners[k]);
    }
    g.box = od_box_around(od_bounds_of_points(g.corners, 3), 0);
    int order[OD_BVH_WIDTH];
    if (host_child >= 0 &&
        near_lanes(&g.mesh->bvh.nodes.items[host_child], &g.box, d->search->limit, order) == 0) {
        return;
    }
    od_vec3 normal = od_normalize(od_triangle_cross(triangle->corners));
    place_facet(&g.facet, d->search, side, triangle, normal);
    g.cone = turned_cone(&d->into[g.host], normals);
    bound_guest(&g, od_mat3_apply(&d->into[g.host].axes, normal), d->one_sided[side]);
    g.rounding =
        1e-6 * (od_vec3_greatest(od_vec3_abs(g.corners[0])) + od_vec3_greatest(host->half));
    if (host_child >= 0) {
        lead_guest(&g, host_child);
    } else {
        meet_leaf(&g, ~host_child, d->search->limit);
    }
}

/* Opens the first branch unless the second is much larger, so that a triangle of the first is
 * seldom prepared as a guest more than once. */
static void descend(const descent *d, const branch *first, const branch *second) {
    const double much_larger = 16; /* in area */
    const branch *branches[2] = {first, second};
    int host = first->child < 0 ||
               (second->child >= 0 &&
                od_length_squared(second->half) > much_larger * od_length_squared(first->half));
    const branch *other = branches[1 - host];
    if (other->child < 0) {
        od_triangle triangle =
            od_mesh_triangle_at(&d->search->shells[1 - host]->shape->mesh, ~other->child);
        descend_with_triangle(d, 1 - host, &triangle, &other->normals, branches[host]->child);
        return;
    }
    const od_triangle_mesh *mesh = &d->search->shells[host]->shape->mesh;
    int index = branches[host]->child, order[OD_BVH_WIDTH];
    od_box box = od_box_around(changed_bounds(&d->into[host], other), 0);
    cone normals = turned_cone(&d->into[host], &other->normals);
    int opposed = opposed_lanes(d, &mesh->cones[index], &normals);
    int count = near_lanes(&mesh->bvh.nodes.items[index], &box, d->search->limit, order);
    for (int i = 0; i < count; i++) {
        branch next = branch_at(mesh, index, order[i]);
        if (is_within(other, changed_bounds(&d->into[1 - host], &next),
                      limit_of_lane(d->search, opposed, order[i]))) {
            descend(d, host == 0 ? &next : other, host == 0 ? other : &next);
        }
    }
}

static double meet_terrain(const od_triangle *triangle, OD_UNUSED double limit, void *context) {
    const descent *d = context;
    descend_with_triangle(d, 1, triangle, &every_way, 0);
    return d->search->limit;
}

void od_search_facets(od_facet_search *search) {
    descent d = {search};
    branch roots[2];
    for (int side = 0; side < 2; side++) {
        const od_piece *own = search->shells[side], *other = search->shells[1 - side];
        d.into[side] = (frame_change){od_piece_aligned_with(other, own).axes,
                                      od_piece_inward(own, other->position)};
        roots[side] = (branch){0, own->shape->center, own->shape->half, every_way};
        d.one_sided[side] = own->kind == OD_SHAPE_HEIGHTFIELD ||
                            (!own->shape->mesh.has_sheet && !search->hollow[side]);
    }
    const od_shape *second = search->shells[1]->shape;
    if (second->type == OD_SHAPE_HEIGHTFIELD) {
        od_probe probe = od_probe_around(changed_bounds(&d.into[1], &roots[0]));
        od_shell(second)->probe(second, &probe, search->limit, meet_terrain, &d);
    } else {
        descend(&d, &roots[0], &roots[1]);
    }
}
