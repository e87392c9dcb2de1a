/* Contacts of a dynamic body's concave mesh. Its hull is tried first. That is exact against a
 * plane, and wherever the hull is touched at points of the mesh itself; only what gets inside the
 * hull needs the triangles. */
#include "geometry/triangle_mesh.h"
#include "physics/collide/colliders.h"

/* A convex piece is its own hull. */
static od_piece hull_of(const od_piece *piece) {
    od_piece hull = *piece;
    if (piece->kind == OD_SHAPE_MESH) {
        hull.kind = OD_SHAPE_CONVEX;
        hull.shape = piece->shape->mesh.hull;
    }
    return hull;
}

static double hull_error(const od_piece *piece) {
    return piece->kind == OD_SHAPE_MESH ? od_hull_error(piece->shape->mesh.hull) : 0;
}

static bool is_on_surface(const od_piece *piece, od_vec3 point) {
    return piece->kind != OD_SHAPE_MESH ||
           od_mesh_nearest(&piece->shape->mesh, od_piece_inward(piece, point),
                           hull_error(piece) / 200)
                   .triangle >= 0;
}

static bool holds_point(const od_piece *convex, od_vec3 point, double tolerance) {
    const od_shape nothing = {.type = OD_SHAPE_SPHERE};
    od_piece dot = {OD_SHAPE_SPHERE, &nothing, point, .axes = convex->axes, .size = convex->size};
    od_gap gap;
    return od_convex_gap(&dot, convex, od_sub(convex->position, point), tolerance, &gap);
}

/* A ball in a bowl also leaves the hull by a point of the mesh, through the bottom. So a deep point
 * must lie in the other shape, and in its nearer half. */
static bool is_sunk_in(const od_piece *other, od_vec3 point, od_vec3 normal, double tolerance) {
    return other->kind != OD_SHAPE_MESH &&
           od_dot(od_sub(od_piece_center(other), point), normal) > 0 &&
           holds_point(other, point, tolerance);
}

static bool is_true_contact(const od_piece *mesh, const od_piece *other, const od_manifold *m) {
    for (const od_manifold_point *p = m->points; p < m->points + m->count; p++) {
        od_vec3 on_mesh = od_add_scaled(p->position, m->normal, -p->separation / 2);
        od_vec3 on_other = od_add_scaled(p->position, m->normal, p->separation / 2);
        bool is_deep = -p->separation > od_thinner_inradius(mesh->shape, other->shape) / 2;
        if (is_deep && !is_sunk_in(other, on_mesh, m->normal, hull_error(mesh) / 50)) {
            return false;
        }
        if (!is_on_surface(mesh, on_mesh) || !is_on_surface(other, on_other)) {
            return false;
        }
    }
    return true;
}

enum { NEEDS_TRIANGLES = -1 };

/* `other` is convex, or concave too. Returns how many manifolds there are, or NEEDS_TRIANGLES. */
static int collide_hulls(const od_piece *mesh, const od_piece *other, double margin,
                         od_manifold *manifold) {
    od_piece a = hull_of(mesh), b = hull_of(other);
    od_gap gap;
    if (!od_convex_gap(&a, &b, od_sub(od_piece_center(&b), od_piece_center(&a)),
                       margin + hull_error(mesh) + hull_error(other), &gap)) {
        return 0;
    }
    od_manifold_around(&a, &b, &gap, margin, manifold);
    if (!is_true_contact(mesh, other, manifold)) {
        return NEEDS_TRIANGLES;
    }
    return gap.distance <= margin;
}

/* A convex piece whose centre is in the solid leaves by the nearest surface. */
static int collide_from_within(const od_piece *convex, const od_piece *mesh, od_vec3 center,
                               double margin, od_manifold *manifolds) {
    const od_triangle_mesh *triangles = &mesh->shape->mesh;
    od_mesh_spot exit = od_mesh_nearest(triangles, center, INFINITY);
    od_triangle face = od_mesh_triangle_at(triangles, exit.triangle);
    od_vec3 outward = exit.distance > 1e-6 * convex->size ? od_sub(exit.point, center)
                                                          : od_outward_cross(triangles, &face);
    od_piece surface = {.position = od_piece_outward(mesh, exit.point), .size = INFINITY};
    surface.axes.z = od_mat3_apply(&mesh->axes, od_normalize(outward));
    return od_collide_convex_plane(convex, &surface, margin, manifolds);
}

static int reverse(od_manifold *manifolds, int count) {
    for (int m = 0; m < count; m++) {
        manifolds[m].normal = od_negate(manifolds[m].normal);
    }
    return count;
}

int od_collide_convex_mesh(const od_piece *a, const od_piece *b, double margin,
                           od_manifold *manifolds) {
    if (!od_shape_is_concave(b->shape)) {
        return od_collide_convex_shell(a, b, margin, manifolds);
    }
    int count = collide_hulls(b, a, margin, manifolds);
    if (count != NEEDS_TRIANGLES) {
        return reverse(manifolds, count);
    }
    od_piece convex = *a;
    convex.size = od_min(a->size, b->shape->mesh.hull->inradius);
    od_vec3 center = od_piece_inward(b, od_piece_center(a));
    return od_mesh_encloses(&b->shape->mesh, center)
               ? collide_from_within(&convex, b, center, margin, manifolds)
               : od_collide_convex_shell(&convex, b, margin, manifolds);
}

int od_collide_mesh_plane(const od_piece *a, const od_piece *b, double margin,
                          od_manifold *manifolds) {
    if (!od_shape_is_concave(a->shape)) {
        return od_collide_shell_any(a, b, margin, manifolds);
    }
    od_piece hull = hull_of(a);
    return od_collide_convex_plane(&hull, b, margin, manifolds);
}

/* Whether a shell is one plane as far as a mesh reaches, in the shell's frame. */
typedef struct flat_search {
    const od_shape *shell;
    od_ball reach;
    double tolerance;
    od_triangle first;
    od_vec3 normal; /* zero before the first triangle */
    bool is_flat, lies_under;
} flat_search;

static bool ends_in_reach(const flat_search *search, const od_triangle *triangle, int edge) {
    od_vec3 tips[OD_MOST_WINGS];
    double weights[2];
    return od_shell(search->shell)->wings(search->shell, triangle->index, edge, tips) == 0 &&
           od_length(od_nearest_on_segment(
               od_sub(triangle->corners[edge], search->reach.center),
               od_sub(triangle->corners[(edge + 1) % 3], search->reach.center), &weights[0],
               &weights[1])) < search->reach.radius;
}

static double try_flat(const od_triangle *triangle, double limit, void *context) {
    flat_search *search = context;
    od_vec3 offset = od_offset_to_triangle(search->reach.center, triangle->corners);
    if (od_length(offset) > search->reach.radius) {
        return limit;
    }
    if (od_length_squared(search->normal) == 0) {
        search->first = *triangle;
        search->normal = od_normalize(od_triangle_cross(triangle->corners));
    }
    for (int k = 0; k < 3; k++) {
        double height =
            od_dot(od_sub(triangle->corners[k], search->first.corners[0]), search->normal);
        search->is_flat &= fabs(height) <= search->tolerance && !ends_in_reach(search, triangle, k);
    }
    search->lies_under |= od_length(od_reject(offset, search->normal)) <= search->tolerance;
    return search->is_flat ? limit : -1;
}

/* Floors and tables mostly are. */
static int collide_if_flat(const od_piece *mesh, const od_piece *shell, double margin,
                           od_manifold *manifolds) {
    od_piece hull = hull_of(mesh), local = od_piece_aligned_with(mesh, shell);
    local.position = od_piece_inward(shell, mesh->position);
    flat_search search = {
        shell->shape,
        {od_piece_outward(&local, mesh->shape->center), od_length(mesh->shape->half) + margin},
        .tolerance = hull_error(mesh) / 100,
        .is_flat = true};
    od_probe probe = od_probe_around(od_piece_bounds(&local));
    od_shell(shell->shape)->probe(shell->shape, &probe, margin, try_flat, &search);
    if (od_length_squared(search.normal) == 0) {
        return 0;
    }
    if (!search.is_flat || !search.lies_under) {
        return NEEDS_TRIANGLES;
    }
    od_piece plane = {.position = od_piece_outward(shell, search.first.corners[0]),
                      .size = INFINITY};
    plane.axes.z = od_mat3_apply(&shell->axes, search.normal);
    if (shell->kind == OD_SHAPE_MESH) {
        const od_mesh_triangle *face = &shell->shape->mesh.triangles[search.first.index];
        double side = od_dot(od_sub(od_piece_center(&hull), plane.position), plane.axes.z);
        if (face->closed && side * face->outward < 0 && !od_is_room_around(shell, mesh)) {
            side = face->outward;
        }
        plane.axes.z = od_scale(plane.axes.z, side < 0 ? -1 : 1);
    }
    return od_collide_convex_plane(&hull, &plane, margin, manifolds);
}

static bool is_under_terrain(const od_piece *mesh, const od_piece *terrain) {
    od_vec3 inner = od_piece_inward(terrain, od_piece_outward(mesh, mesh->shape->incenter));
    od_piece hull = hull_of(mesh);
    od_vec3 center = od_piece_inward(terrain, od_piece_center(&hull));
    return terrain->kind == OD_SHAPE_HEIGHTFIELD &&
           inner.z < od_heightfield_height(terrain->shape, inner.x, inner.y) &&
           center.z < od_heightfield_height(terrain->shape, center.x, center.y);
}

/* For meshes whose surfaces are apart, since one may lie wholly within the other's solid. */
static int collide_if_buried(const od_piece *inner, const od_piece *outer, double margin,
                             od_manifold *manifolds) {
    od_vec3 point = od_piece_inward(outer, od_piece_outward(inner, inner->shape->incenter));
    od_piece hull = hull_of(inner);
    return od_mesh_encloses(&outer->shape->mesh, point)
               ? collide_from_within(&hull, outer, point, margin, manifolds)
               : 0;
}

int od_collide_mesh_shell(const od_piece *a, const od_piece *b, double margin,
                          od_manifold *manifolds) {
    if (od_shape_is_concave(b->shape) && !od_shape_is_concave(a->shape)) {
        return reverse(manifolds, od_collide_mesh_shell(b, a, margin, manifolds));
    }
    int count = NEEDS_TRIANGLES;
    if (od_shape_is_concave(b->shape)) {
        count = collide_hulls(a, b, margin, manifolds);
    } else if (od_shape_is_concave(a->shape) && is_under_terrain(a, b)) {
        od_piece hull = hull_of(a);
        count = od_collide_convex_shell(&hull, b, margin, manifolds);
    } else if (od_shape_is_concave(a->shape)) {
        count = collide_if_flat(a, b, margin, manifolds);
    }
    if (count != NEEDS_TRIANGLES) {
        return count;
    }
    count = od_collide_shells(a, b, margin, manifolds);
    if (count == 0 && od_shape_is_concave(b->shape)) {
        count = collide_if_buried(a, b, margin, manifolds);
        count = count > 0 ? count : reverse(manifolds, collide_if_buried(b, a, margin, manifolds));
    }
    return count;
}
