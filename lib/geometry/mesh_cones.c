/* A hierarchy of normal cones beside a mesh's boxes. Two surfaces can be locally nearest only where
 * their normals are opposed, so most pairs of branches need no visit however wide the margin is. */
#include "geometry/indexing.h"
#include "geometry/triangle_mesh.h"

/* Radians. Contacts are also made a little outside the exact cones. */
#define SLACK 0.04

typedef struct cone {
    od_vec3 axis;
    double angle;
} cone;

typedef struct cone_builder {
    od_triangle_mesh *mesh;
    const od_edge_link *links;
    od_vec3 *normals; /* of the triangles */
} cone_builder;

static bool is_seam(const od_edge_link *link) {
    return link->triangle < 0 || link->over_crack;
}

/* The least cosine from a normal to those around a vertex; -1 if its fan is not whole. */
static double least_cosine_around(const cone_builder *b, int vertex, od_vec3 normal) {
    const od_triangle_mesh *mesh = b->mesh;
    double least = 1;
    for (int i = mesh->fan_starts[vertex]; i < mesh->fan_starts[vertex + 1]; i++) {
        int index = mesh->fans[i];
        const od_mesh_triangle *triangle = &mesh->triangles[index];
        for (int k = 0; k < 3 && triangle->outward != 0; k++) {
            bool is_spoke = triangle->corners[(k + 2) % 3] != vertex;
            least = is_spoke && is_seam(&b->links[3 * index + k])
                        ? -1
                        : od_min(least, od_dot(normal, b->normals[index]));
        }
    }
    return least;
}

/* Holds the normals of the triangle's face, and of the features that it stands for. */
static cone cone_of_triangle(const cone_builder *b, int index) {
    const od_mesh_triangle *triangle = &b->mesh->triangles[index];
    unsigned features = triangle->owned & triangle->bent;
    od_vec3 normal = b->normals[index];
    double least = 1;
    for (int k = 0; k < 3; k++) {
        if (features >> k & 1) {
            least = od_min(least, least_cosine_around(b, triangle->corners[k], normal));
        }
        int across = b->links[3 * index + k].triangle;
        if (features >> (OD_FIRST_EDGE_BIT + k) & 1) {
            least = od_min(least, across < 0 ? -1 : od_dot(normal, b->normals[across]));
        }
    }
    /* Past a right angle, a cone no longer holds the directions between those in it. */
    return (cone){normal, least < -1e-3 ? OD_PI : acos(least) + SLACK};
}

static cone fill_cones(const cone_builder *b, int node) {
    cone lanes[OD_BVH_WIDTH], whole = {{0}, 0};
    const int *children = b->mesh->bvh.nodes.items[node].children;
    od_cone_node *cones = &b->mesh->cones[node];
    int count = 0;
    for (; count < OD_BVH_WIDTH && children[count] != OD_BVH_EMPTY; count++) {
        cone *c = &lanes[count];
        *c = children[count] < 0 ? cone_of_triangle(b, ~children[count])
                                 : fill_cones(b, children[count]);
        for (int axis = 0; axis < 3; axis++) {
            cones->axis[axis][count] = (float)od_component(c->axis, axis);
        }
        cones->cosine[count] = (float)cos(c->angle);
        cones->sine[count] = (float)sin(c->angle);
        whole.axis = od_add(whole.axis, c->axis);
    }
    whole.axis = od_length(whole.axis) > 1e-3 ? od_normalize(whole.axis) : lanes[0].axis;
    for (int i = 0; i < count; i++) {
        double between = acos(od_clamp(od_dot(whole.axis, lanes[i].axis), -1, 1));
        whole.angle = od_clamp(between + lanes[i].angle, whole.angle, OD_PI);
    }
    return whole;
}

bool od_bound_normals(od_triangle_mesh *mesh, const od_edge_link *links) {
    cone_builder b = {mesh, links, od_allocate_zeroed(mesh->triangle_count, sizeof *b.normals)};
    mesh->cones = b.normals ? od_allocate_zeroed(mesh->bvh.nodes.count, sizeof *mesh->cones) : NULL;
    for (int i = 0; mesh->cones && i < mesh->triangle_count; i++) {
        od_triangle triangle = od_mesh_triangle_at(mesh, i);
        b.normals[i] = od_normalize(od_outward_cross(mesh, &triangle));
        mesh->has_sheet |= mesh->triangles[i].outward != 0 && !mesh->triangles[i].closed;
    }
    if (mesh->cones) {
        fill_cones(&b, 0);
    }
    free(b.normals);
    return mesh->cones != NULL;
}
