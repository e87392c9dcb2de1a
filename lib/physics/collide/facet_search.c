/* Simultaneous descent of two bounding-volume hierarchies. Each box is compared in the other's axes
 * and in its own, which are six of the fifteen separating axes of oriented boxes. */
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
} descent;

/* A child of a node, with its box in its own shell's frame. */
typedef struct branch {
    int child;
    od_vec3 center, half;
} branch;

static od_vec3 changed(const frame_change *change, od_vec3 point) {
    return od_add(change->offset, od_mat3_apply(&change->axes, point));
}

static od_bounds changed_bounds(const frame_change *change, const branch *b) {
    return od_bounds_about(changed(change, b->center), od_turned_half(&change->axes, b->half));
}

static branch branch_at(const od_bvh_node *node, int lane) {
    od_vec3 low = {node->min[0][lane], node->min[1][lane], node->min[2][lane]};
    od_vec3 high = {node->max[0][lane], node->max[1][lane], node->max[2][lane]};
    return (branch){node->children[lane], od_scale(od_add(low, high), 0.5),
                    od_scale(od_sub(high, low), 0.5)};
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

/* The lanes of a node that are within the limit of a box, nearest first. Returns how many. */
static int near_lanes(const od_bvh_node *node, const od_box *box, double limit,
                      int order[OD_BVH_WIDTH]) {
    od_float4 gaps = squared_gaps(node, box);
    float bound = (float)od_min(limit, OD_BOX_LIMIT) * (1 + 1e-6f);
    int count = 0;
    for (int lanes = od_int4_bits(gaps <= bound * bound); lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes), place = count++;
        for (; place > 0 && gaps[order[place - 1]] > gaps[lane]; place--) {
            order[place] = order[place - 1];
        }
        order[place] = lane;
    }
    return count;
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
    od_facet_search *search;
    int host;
    const od_triangle_mesh *mesh; /* the host's */
    od_facet facet;
    od_box box;
    od_vec3 corners[3];
    od_vec3 normals[GUEST_PLANES];
    double offsets[GUEST_PLANES]; /* from the first corner */
    double rounding;              /* of single precision, at this distance from the origin */
} guest;

static bool is_beyond(const od_vec3 points[3], od_vec3 normal, double offset) {
    return od_min(od_min(od_dot(points[0], normal), od_dot(points[1], normal)),
                  od_dot(points[2], normal)) > offset;
}

static void meet_leaf(const guest *g, int leaf) {
    od_triangle triangle = od_mesh_triangle_at(g->mesh, leaf);
    od_vec3 own[3], others[3];
    for (int k = 0; k < 3; k++) {
        own[k] = od_sub(triangle.corners[k], g->corners[0]);
        others[k] = od_sub(g->corners[k], triangle.corners[0]);
    }
    double limit = g->search->limit;
    for (int i = 0; i < GUEST_PLANES; i++) {
        if (is_beyond(own, g->normals[i], g->offsets[i] + limit)) {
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

/* At most how far each lane of a node is from the guest. */
static od_float4 guest_gaps(const guest *g, const od_bvh_node *node) {
    od_float4 gaps = od_float4_sqrt(squared_gaps(node, &g->box)), low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = node->min[axis] - (float)od_component(g->corners[0], axis);
        high[axis] = node->max[axis] - (float)od_component(g->corners[0], axis);
    }
    for (int i = 0; i < GUEST_PLANES; i++) {
        od_float4 nearest = od_float4_all((float)(-g->offsets[i] - g->rounding));
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            float slope = (float)od_component(g->normals[i], axis);
            nearest += od_float4_min(low[axis] * slope, high[axis] * slope);
        }
        gaps = od_float4_max(nearest, gaps);
    }
    return gaps;
}

static void lead_guest(const guest *g, int child) {
    if (child < 0) {
        meet_leaf(g, ~child);
        return;
    }
    const od_bvh_node *node = &g->mesh->bvh.nodes.items[child];
    od_float4 gaps = guest_gaps(g, node);
    for (int lane = 0; lane < OD_BVH_WIDTH; lane++) {
        if (gaps[lane] <= g->search->limit && node->children[lane] != OD_BVH_EMPTY) {
            lead_guest(g, node->children[lane]);
        }
    }
}

static void descend_with_triangle(const descent *d, int side, const od_triangle *triangle,
                                  int host_child) {
    guest g;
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
    g.normals[0] = od_mat3_apply(&d->into[g.host].axes, normal);
    g.normals[1] = od_negate(g.normals[0]);
    g.offsets[0] = g.offsets[1] = 0;
    for (int k = 0; k < 3; k++) {
        od_vec3 edge = od_sub(g.corners[(k + 1) % 3], g.corners[k]);
        g.normals[FACE_PLANES + k] = od_normalize(od_cross(edge, g.normals[0]));
        g.offsets[FACE_PLANES + k] =
            od_dot(od_sub(g.corners[k], g.corners[0]), g.normals[FACE_PLANES + k]);
    }
    g.rounding =
        1e-6 * (od_vec3_greatest(od_vec3_abs(g.corners[0])) + od_vec3_greatest(host->half));
    lead_guest(&g, host_child);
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
        descend_with_triangle(d, 1 - host, &triangle, branches[host]->child);
        return;
    }
    const od_bvh *bvh = &d->search->shells[host]->shape->mesh.bvh;
    const od_bvh_node *node = &bvh->nodes.items[branches[host]->child];
    od_box box = od_box_around(changed_bounds(&d->into[host], other), 0);
    int order[OD_BVH_WIDTH];
    for (int i = 0, count = near_lanes(node, &box, d->search->limit, order); i < count; i++) {
        branch next = branch_at(node, order[i]);
        if (is_within(other, changed_bounds(&d->into[1 - host], &next), d->search->limit)) {
            descend(d, host == 0 ? &next : other, host == 0 ? other : &next);
        }
    }
}

static double meet_terrain(const od_triangle *triangle, OD_UNUSED double limit, void *context) {
    const descent *d = context;
    descend_with_triangle(d, 1, triangle, 0);
    return d->search->limit;
}

void od_search_facets(od_facet_search *search) {
    descent d = {search};
    branch roots[2];
    for (int side = 0; side < 2; side++) {
        const od_piece *own = search->shells[side], *other = search->shells[1 - side];
        d.into[side] = (frame_change){od_piece_aligned_with(other, own).axes,
                                      od_piece_inward(own, other->position)};
        roots[side] = (branch){0, own->shape->center, own->shape->half};
    }
    const od_shape *second = search->shells[1]->shape;
    if (second->type == OD_SHAPE_HEIGHTFIELD) {
        od_probe probe = od_probe_around(changed_bounds(&d.into[1], &roots[0]));
        od_shell(second)->probe(second, &probe, search->limit, meet_terrain, &d);
    } else {
        descend(&d, &roots[0], &roots[1]);
    }
}
