#include "geometry/shape.h"

#include "base/validate.h"
#include "geometry/shell.h"

#include <odeon/object.h>

static void destroy_shape(void *object) {
    od_shape *shape = object;
    od_release(atomic_load(&shape->drawn));
    od_release(atomic_load(&shape->drawn_about_center));
    od_solids_free(atomic_load(&shape->solids));
    if (shape->type == OD_SHAPE_CONVEX) {
        od_hull_free(&shape->hull);
    } else if (od_shape_is_concave(shape)) {
        od_release(shape->mesh.source);
    } else if (shape->type == OD_SHAPE_MESH) {
        od_triangle_mesh_free(&shape->mesh);
    } else if (shape->type == OD_SHAPE_HEIGHTFIELD) {
        free(shape->terrain.heights);
        od_array_free(&shape->terrain.bvh.nodes);
    }
}

static const od_class shape_class = {.name = "shape", .destroy = destroy_shape, .shared = true};

od_shape *od_shape_allocate(od_shape_type type, od_bounds bounds) {
    od_shape *shape = od_object_create(&shape_class, sizeof *shape);
    if (shape) {
        shape->type = type;
        shape->center = od_lerp(bounds.min, bounds.max, 0.5);
        shape->half = od_scale(od_sub(bounds.max, bounds.min), 0.5);
    }
    return shape;
}

static od_shape *create_primitive(od_shape_type type, od_vec3 half, double radius, double length) {
    od_shape *shape = od_shape_allocate(type, (od_bounds){od_negate(half), half});
    if (shape) {
        shape->radius = radius;
        shape->rounding = type == OD_SHAPE_CYLINDER ? 0 : radius;
        shape->half_length = length / 2;
        shape->inradius = od_vec3_least(half);
    }
    return shape;
}

od_shape *od_sphere_create(double radius) {
    if (!od_require_positive("radius", radius)) {
        return NULL;
    }
    return create_primitive(OD_SHAPE_SPHERE, od_vec3_all(radius), radius, 0);
}

static od_shape *create_of_size(od_shape_type type, od_vec3 size) {
    if (!od_require_positive("size", size.x) || !od_require_positive("size", size.y) ||
        !od_require_positive("size", size.z)) {
        return NULL;
    }
    return create_primitive(type, od_scale(size, 0.5), 0, 0);
}

od_shape *od_box_create(od_vec3 size) {
    return create_of_size(OD_SHAPE_BOX, size);
}

od_shape *od_ellipsoid_create(od_vec3 size) {
    return create_of_size(OD_SHAPE_ELLIPSOID, size);
}

od_vec3 od_globe_corner(od_vec3 half, int index) {
    double step = OD_PI / OD_GLOBE_SIDES, growth = 1 / cos(step);
    int ring = index / OD_GLOBE_SIDES, meridian = index % OD_GLOBE_SIDES;
    double polar = (2 * ring + 1) * step, azimuth = (2 * meridian + 1) * step;
    double radius = growth * growth * sin(polar);
    return od_vec3_times(half,
                         od_v3(radius * cos(azimuth), radius * sin(azimuth), growth * cos(polar)));
}

od_shape *od_capsule_create(double radius, double length) {
    if (!od_require_positive("radius", radius) || !od_require_not_negative("length", length)) {
        return NULL;
    }
    return create_primitive(OD_SHAPE_CAPSULE, od_v3(radius, radius, length / 2 + radius), radius,
                            length);
}

od_shape *od_cylinder_create(double radius, double length) {
    if (!od_require_positive("radius", radius) || !od_require_positive("length", length)) {
        return NULL;
    }
    return create_primitive(OD_SHAPE_CYLINDER, od_v3(radius, radius, length / 2), radius, length);
}

od_shape *od_plane_create(void) {
    return create_primitive(OD_SHAPE_PLANE, od_vec3_all(0), 0, 0);
}

od_shape_type od_shape_get_type(const od_shape *shape) {
    return od_require_object("shape", shape) ? shape->type : OD_SHAPE_SPHERE;
}

const char *const od_shape_type_names[] = {
    [OD_SHAPE_SPHERE] = "sphere",
    [OD_SHAPE_CAPSULE] = "capsule",
    [OD_SHAPE_BOX] = "box",
    [OD_SHAPE_CYLINDER] = "cylinder",
    [OD_SHAPE_CONVEX] = "convex",
    [OD_SHAPE_PLANE] = "plane",
    [OD_SHAPE_MESH] = "mesh",
    [OD_SHAPE_HEIGHTFIELD] = "heightfield",
    [OD_SHAPE_ELLIPSOID] = "ellipsoid",
    NULL,
};

const char *od_shape_type_name(od_shape_type type) {
    return (unsigned)type < OD_COUNT_OF(od_shape_type_names) - 1 ? od_shape_type_names[type]
                                                                 : "unknown";
}

double od_shape_radius(const od_shape *shape) {
    return shape ? shape->radius : 0;
}

double od_shape_length(const od_shape *shape) {
    return shape ? 2 * shape->half_length : 0;
}

od_vec3 od_shape_size(const od_shape *shape) {
    if (shape && shape->type == OD_SHAPE_PLANE) {
        return od_vec3_all(INFINITY);
    }
    return shape ? od_scale(shape->half, 2) : od_vec3_all(0);
}

static od_bounds plane_bounds(od_vec3 point, od_vec3 normal) {
    od_bounds bounds = {od_vec3_all(-INFINITY), od_vec3_all(INFINITY)};
    if (normal.x == 0 && normal.y == 0 && normal.z > 0) {
        bounds.max.z = point.z;
    }
    return bounds;
}

/* How far a cylinder reaches along a direction whose cosine to its axis is given. */
static double cylinder_reach(const od_shape *cylinder, double cosine, double sine_a,
                             double sine_b) {
    return cylinder->half_length * fabs(cosine) +
           cylinder->radius * sqrt(sine_a * sine_a + sine_b * sine_b);
}

static od_vec3 ellipsoid_reach(od_vec3 half, const od_mat3 *axes) {
    od_mat3 rows = od_mat3_transpose(axes);
    return od_v3(od_length(od_vec3_times(half, rows.x)), od_length(od_vec3_times(half, rows.y)),
                 od_length(od_vec3_times(half, rows.z)));
}

static od_bounds hull_bounds(const od_hull *hull, od_vec3 position, const od_mat3 *axes) {
    const int quicker_to_scan = 80; /* once, than to climb six times */
    if (hull->vertex_count <= quicker_to_scan) {
        od_bounds bounds = {od_vec3_all(INFINITY), od_vec3_all(-INFINITY)};
        for (int i = 0; i < hull->vertex_count; i++) {
            od_vec3 vertex = od_mat3_apply(axes, hull->vertices[i]);
            bounds = (od_bounds){od_vec3_min(bounds.min, vertex), od_vec3_max(bounds.max, vertex)};
        }
        return od_bounds_moved(bounds, position);
    }
    double low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        od_vec3 way = od_mat3_apply_transposed(axes, od_along_axis(axis, 1));
        low[axis] = od_dot(hull->vertices[od_hull_support(hull, od_negate(way))], way);
        high[axis] = od_dot(hull->vertices[od_hull_support(hull, way)], way);
    }
    od_bounds bounds = {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
    return od_bounds_moved(bounds, position);
}

static od_bounds shell_bounds(const od_shape *shell, od_vec3 position, const od_mat3 *axes) {
    od_bounds bounds = od_bounds_about(od_add(position, od_mat3_apply(axes, shell->center)),
                                       od_turned_half(axes, shell->half));
    if (od_shape_is_concave(shell)) {
        const od_shape *hull = shell->mesh.hull;
        od_bounds snug =
            od_bounds_grown(hull_bounds(&hull->hull, position, axes), od_hull_error(hull));
        bounds = (od_bounds){od_vec3_max(bounds.min, snug.min), od_vec3_min(bounds.max, snug.max)};
    }
    return bounds;
}

od_bounds od_shape_turned_bounds(const od_shape *shape, od_vec3 position, const od_mat3 *axes) {
    switch (shape->type) {
    case OD_SHAPE_SPHERE:
    case OD_SHAPE_CAPSULE:
        return od_bounds_about(position, od_add_scaled(od_vec3_all(shape->radius),
                                                       od_vec3_abs(axes->z), shape->half_length));
    case OD_SHAPE_CYLINDER:
        return od_bounds_about(position,
                               od_v3(cylinder_reach(shape, axes->z.x, axes->x.x, axes->y.x),
                                     cylinder_reach(shape, axes->z.y, axes->x.y, axes->y.y),
                                     cylinder_reach(shape, axes->z.z, axes->x.z, axes->y.z)));
    case OD_SHAPE_ELLIPSOID:
        return od_bounds_about(position, ellipsoid_reach(shape->half, axes));
    case OD_SHAPE_CONVEX:
        return hull_bounds(&shape->hull, position, axes);
    case OD_SHAPE_PLANE:
        return plane_bounds(position, axes->z);
    default:
        return shell_bounds(shape, position, axes);
    }
}

od_bounds od_shape_bounds(const od_shape *shape, od_pose pose) {
    if (!shape || shape->type == OD_SHAPE_SPHERE) {
        return od_bounds_about(pose.position, od_vec3_all(od_shape_radius(shape)));
    }
    od_mat3 axes = od_mat3_from_quat(pose.rotation);
    return od_shape_turned_bounds(shape, pose.position, &axes);
}

od_bounds od_shape_solid_bounds(const od_shape *shape, const od_pose *pose) {
    if (shape->type == OD_SHAPE_SPHERE) {
        return od_bounds_about(pose->position, shape->half);
    }
    od_mat3 axes = od_mat3_from_quat(pose->rotation);
    if (shape->type != OD_SHAPE_HEIGHTFIELD) {
        return od_shape_turned_bounds(shape, pose->position, &axes);
    }
    double top = shape->center.z + shape->half.z, base = shape->terrain.base;
    od_vec3 half = od_v3(shape->half.x, shape->half.y, (top - base) / 2);
    return od_bounds_about(od_add_scaled(pose->position, axes.z, (top + base) / 2),
                           od_turned_half(&axes, half));
}

od_vec3 od_shape_support(const od_shape *shape, od_vec3 direction) {
    if (!shape) {
        return od_vec3_all(0);
    }
    od_vec3 end = od_v3(0, 0, copysign(shape->half_length, direction.z));
    switch (shape->type) {
    case OD_SHAPE_SPHERE:
    case OD_SHAPE_CAPSULE:
        return od_add_scaled(end, od_normalize(direction), shape->radius);
    case OD_SHAPE_CYLINDER:
        return od_add_scaled(end, od_normalize(od_v3(direction.x, direction.y, 0)), shape->radius);
    case OD_SHAPE_BOX:
        return od_v3(copysign(shape->half.x, direction.x), copysign(shape->half.y, direction.y),
                     copysign(shape->half.z, direction.z));
    case OD_SHAPE_ELLIPSOID:
        return od_ellipsoid_support(shape->half, direction);
    case OD_SHAPE_CONVEX:
        return shape->hull.vertices[od_hull_support(&shape->hull, direction)];
    default:
        break;
    }
    od_vec3 best = od_vec3_all(0);
    for (int i = 0, count = od_shape_vertex_count(shape); i < count; i++) {
        od_vec3 vertex = od_shape_vertex(shape, i);
        best = i == 0 || od_dot(vertex, direction) > od_dot(best, direction) ? vertex : best;
    }
    return best;
}

int od_shape_vertex_count(const od_shape *shape) {
    switch (shape ? shape->type : OD_SHAPE_SPHERE) {
    case OD_SHAPE_CONVEX:
        return shape->hull.vertex_count;
    case OD_SHAPE_MESH:
        return shape->mesh.vertex_count;
    case OD_SHAPE_HEIGHTFIELD:
        return shape->terrain.columns * shape->terrain.rows;
    default:
        return 0;
    }
}

od_vec3 od_shape_vertex(const od_shape *shape, int index) {
    if (!shape || index < 0 || index >= od_shape_vertex_count(shape)) {
        od_fail(OD_NOT_FOUND, "the shape has no vertex %d", index);
        return od_vec3_all(NAN);
    }
    if (shape->type == OD_SHAPE_HEIGHTFIELD) {
        int columns = shape->terrain.columns;
        return od_terrain_vertex(shape, index % columns, index / columns);
    }
    return shape->type == OD_SHAPE_CONVEX ? shape->hull.vertices[index]
                                          : shape->mesh.vertices[index];
}

int od_shape_triangle_count(const od_shape *shape) {
    if (shape && shape->type == OD_SHAPE_HEIGHTFIELD) {
        return 2 * (shape->terrain.columns - 1) * (shape->terrain.rows - 1);
    }
    return shape && shape->type == OD_SHAPE_MESH ? shape->mesh.triangle_count : 0;
}
