/* What is worked out about a mesh shape's triangles, and the searches that its solid answers. */
#ifndef OD_GEOMETRY_TRIANGLE_MESH_H
#define OD_GEOMETRY_TRIANGLE_MESH_H

#include "geometry/shell.h"

enum { OD_NO_WING = -1, OD_SEVERAL_WINGS = -2 };

static inline od_triangle od_mesh_triangle_at(const od_triangle_mesh *mesh, int index) {
    const int *corners = mesh->triangles[index].corners;
    return (od_triangle){
        {mesh->vertices[corners[0]], mesh->vertices[corners[1]], mesh->vertices[corners[2]]},
        index};
}

/* Twice as long as the triangle's area. */
static inline od_vec3 od_outward_cross(const od_triangle_mesh *mesh, const od_triangle *triangle) {
    return od_scale(od_triangle_cross(triangle->corners), mesh->triangles[triangle->index].outward);
}

/* Another triangle on an edge. */
typedef struct od_edge_mate {
    int triangle;
    int tip;     /* its third vertex */
    bool agrees; /* it is wound the same way, and so runs along the edge in the other direction */
} od_edge_mate;

/* Leaves out repeated triangles, and those that cover the given one. Returns how many. */
int od_find_edge_mates(const od_triangle_mesh *mesh, int triangle, int edge,
                       od_edge_mate mates[OD_MOST_WINGS]);

/* Where the surface goes on from an edge. */
typedef struct od_edge_link {
    int triangle; /* or negative, as a wing is */
    bool agrees;
    bool over_crack;
} od_edge_link;

/* The stages of making a mesh, in order. The first fills in the fans and wings, and returns three
 * links for each triangle, which the caller frees. The others need the hierarchy. */
od_edge_link *od_link_edges(od_triangle_mesh *mesh);
void od_link_across_cracks(od_triangle_mesh *mesh, od_edge_link *links);
bool od_orient_components(od_triangle_mesh *mesh, const od_edge_link *links);
bool od_mark_features(od_triangle_mesh *mesh, const od_edge_link *links);
bool od_bound_normals(od_triangle_mesh *mesh, const od_edge_link *links);

/* At unit density; zero if it encloses nothing. False when memory runs out. */
bool od_enclosed_mass(const od_triangle_mesh *mesh, od_bounds bounds, od_mass *mass);

/* `exits` is 1 where the ray goes outwards through the triangle, and -1 where it goes in. */
typedef void (*od_crossing_visitor)(int triangle, double distance, int exits, void *context);

/* Visits the triangles that a ray passes through, roughly nearest first. */
void od_mesh_visit_crossings(const od_triangle_mesh *mesh, od_vec3 origin, od_vec3 direction,
                             od_crossing_visitor visit, void *context);

/* Whether a point is in the solid that the closed components bound, by its winding number. */
bool od_mesh_encloses(const od_triangle_mesh *mesh, od_vec3 point);

typedef struct od_mesh_spot {
    od_vec3 point;
    double distance;
    int triangle; /* negative if there is none within the limit */
} od_mesh_spot;

/* The nearest point of the surface. */
od_mesh_spot od_mesh_nearest(const od_triangle_mesh *mesh, od_vec3 point, double limit);

#endif
