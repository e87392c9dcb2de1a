/* Collision shapes. They are immutable, so bodies, scenes and threads may share them.
 * Lengths are metres. Each `create` returns an autoreleased shape, or NULL for a bad size. */
#ifndef ODEON_SHAPE_H
#define ODEON_SHAPE_H

#include <odeon/mass.h>

typedef enum od_shape_type {
    OD_SPHERE,
    OD_CAPSULE,
    OD_BOX,
    OD_CYLINDER,
    OD_CONVEX,
    OD_PLANE,
    OD_MESH,
    OD_HEIGHTFIELD,
} od_shape_type;

OD_API od_shape *od_sphere_create(double radius);

/* `size` holds full lengths. */
OD_API od_shape *od_box_create(od_vec3 size);

/* Both lie along Z. A capsule's length leaves out its caps. */
OD_API od_shape *od_capsule_create(double radius, double length);
OD_API od_shape *od_cylinder_create(double radius, double length);

/* Everything below Z = 0. */
OD_API od_shape *od_plane_create(void);

OD_API od_shape_type od_shape_get_type(const od_shape *shape);

/* Of a sphere, capsule or cylinder; zero where the shape has none. */
OD_API double od_shape_radius(const od_shape *shape);
OD_API double od_shape_length(const od_shape *shape);

/* The sides of the box around the shape, in its own axes. */
OD_API od_vec3 od_shape_size(const od_shape *shape);

/* The box around the shape at a pose. A plane's is infinite, except above a level one. */
OD_API od_bounds od_shape_bounds(const od_shape *shape, od_pose pose);

/* At a density in kg/m^3. Planes, meshes and heightfields have none. */
OD_API od_mass od_shape_mass(const od_shape *shape, double density);

/* The solids that stand for a shape on a dynamic body: the hull of each part of a mesh, or else
 * the shape itself. The shape owns them. The count is 0 for a shape that cannot be dynamic. */
OD_API int od_shape_solid_count(const od_shape *shape);
OD_API const od_shape *od_shape_solid(const od_shape *shape, int index);

#endif
