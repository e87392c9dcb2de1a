/* The mass of what a mesh encloses, by the divergence theorem: a sum of signed tetrahedra. Openings
 * are capped first, and what several components enclose counts once. */
#include "geometry/indexing.h"
#include "geometry/triangle_mesh.h"

/* Overlaps are measured along this many rays each way. */
enum { RAYS_ACROSS = 64 };

/* The integrals of 1, r and r r' over a volume, with r from `origin`. */
typedef struct moments {
    od_vec3 origin;
    double volume;
    od_vec3 first;
    od_mat3 second;
} moments;

static void add_square(od_mat3 *sum, od_vec3 r, double weight) {
    sum->x = od_add_scaled(sum->x, r, weight * r.x);
    sum->y = od_add_scaled(sum->y, r, weight * r.y);
    sum->z = od_add_scaled(sum->z, r, weight * r.z);
}

/* The one between a triangle and the origin. */
static void add_tetrahedron(moments *m, const od_vec3 corners[3], int outward) {
    od_vec3 r[3], sum = od_vec3_all(0);
    for (int k = 0; k < 3; k++) {
        r[k] = od_sub(corners[k], m->origin);
        sum = od_add(sum, r[k]);
    }
    double volume = outward * od_dot(r[0], od_cross(r[1], r[2])) / 6;
    m->volume += volume;
    m->first = od_add_scaled(m->first, sum, volume / 4);
    add_square(&m->second, sum, volume / 20);
    for (int k = 0; k < 3; k++) {
        add_square(&m->second, r[k], volume / 20);
    }
}

static void add_rod(moments *m, od_vec3 from, od_vec3 to, double area) {
    od_vec3 middle = od_sub(od_lerp(from, to, 0.5), m->origin);
    double volume = area * od_distance(from, to);
    m->volume += volume;
    m->first = od_add_scaled(m->first, middle, volume);
    add_square(&m->second, middle, volume);
    add_square(&m->second, od_sub(to, from), volume / 12);
}

/* Open edges that join make a rim. The vertices form a union-find forest, whose roots hold sums. */
typedef struct rim {
    int parent; /* plus one; 0 in a root */
    double length;
    od_vec3 middle;
} rim;

static rim *find_rim(rim *rims, int vertex) {
    while (rims[vertex].parent) {
        int parent = rims[vertex].parent - 1;
        rims[vertex].parent = rims[parent].parent ? rims[parent].parent : parent + 1;
        vertex = parent;
    }
    return &rims[vertex];
}

static void lengthen_rim(rim *r, double length, od_vec3 middle) {
    r->length += length;
    r->middle = od_lerp(r->middle, middle, length / r->length);
}

/* Each opening gets a fan of triangles about the middle of its rim. */
static bool add_caps(moments *m, const od_triangle_mesh *mesh) {
    rim *rims = od_allocate_zeroed(mesh->vertex_count, sizeof *rims);
    if (!rims) {
        return false;
    }
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < 3 * mesh->triangle_count; i++) {
            const od_mesh_triangle *triangle = &mesh->triangles[i / 3];
            if (!(triangle->open_edges >> i % 3 & 1)) {
                continue;
            }
            int from = triangle->corners[i % 3], to = triangle->corners[(i + 1) % 3];
            rim *own = find_rim(rims, from), *other = find_rim(rims, to);
            od_vec3 cap[3] = {mesh->vertices[to], mesh->vertices[from], own->middle};
            if (pass == 1) {
                add_tetrahedron(m, cap, triangle->outward);
                continue;
            }
            lengthen_rim(own, od_distance(cap[0], cap[1]), od_lerp(cap[0], cap[1], 0.5));
            if (other != own) {
                lengthen_rim(own, other->length, other->middle);
                other->parent = (int)(own - rims) + 1;
            }
        }
    }
    free(rims);
    return true;
}

typedef struct crossing {
    double distance;
    int exits;
} crossing;

typedef struct crossing_list {
    const od_triangle_mesh *mesh;
    OD_ARRAY(crossing) crossings;
    bool failed;
} crossing_list;

static void list_crossing(int triangle, double distance, int exits, void *context) {
    crossing_list *list = context;
    if (list->mesh->triangles[triangle].closed) {
        list->failed |= !od_array_push(&list->crossings, (crossing){distance, exits});
    }
}

static int compare_crossings(const void *left, const void *right) {
    const crossing *a = left, *b = right;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

/* A stretch whose winding number is above 1 has been counted that many times. */
static void remove_overlap_along(moments *m, crossing_list *list, od_vec3 start, double area) {
    list->crossings.count = 0;
    od_mesh_visit_crossings(list->mesh, start, OD_ODD_DIRECTION, list_crossing, list);
    od_array_sort(&list->crossings, compare_crossings);
    const crossing *crossings = list->crossings.items;
    int winding_number = 0;
    for (int i = 0; i + 1 < list->crossings.count; i++) {
        winding_number -= crossings[i].exits;
        if (winding_number > 1) {
            add_rod(m, od_add_scaled(start, OD_ODD_DIRECTION, crossings[i].distance),
                    od_add_scaled(start, OD_ODD_DIRECTION, crossings[i + 1].distance),
                    (1 - winding_number) * area);
        }
    }
}

static bool remove_overlaps(moments *m, const od_triangle_mesh *mesh) {
    od_mat3 axes = {.x = od_perpendicular(OD_ODD_DIRECTION), .z = OD_ODD_DIRECTION};
    axes.y = od_cross(axes.z, axes.x);
    od_bounds box = {0};
    for (int i = 0; i < mesh->vertex_count; i++) {
        od_vec3 local = od_mat3_apply_transposed(&axes, od_sub(mesh->vertices[i], m->origin));
        box = (od_bounds){od_vec3_min(box.min, local), od_vec3_max(box.max, local)};
    }
    od_vec3 cell = od_scale(od_sub(box.max, box.min), 1.0 / RAYS_ACROSS);
    crossing_list list = {mesh};
    for (int row = 0; row < RAYS_ACROSS; row++) {
        for (int column = 0; column < RAYS_ACROSS; column++) {
            od_vec3 start =
                od_add(box.min, od_v3((column + 0.5) * cell.x, (row + 0.5) * cell.y, -cell.z));
            remove_overlap_along(m, &list, od_add(m->origin, od_mat3_apply(&axes, start)),
                                 cell.x * cell.y);
        }
    }
    od_array_free(&list.crossings);
    return !list.failed;
}

static od_mass mass_of(moments m) {
    od_vec3 center = od_scale(m.first, 1 / m.volume);
    add_square(&m.second, center, -m.volume);
    od_mat3 whole = od_mat3_diagonal(od_vec3_all(m.second.x.x + m.second.y.y + m.second.z.z));
    od_mat3 inertia = {od_sub(whole.x, m.second.x), od_sub(whole.y, m.second.y),
                       od_sub(whole.z, m.second.z)};
    return (od_mass){m.volume, od_add(m.origin, center), inertia};
}

bool od_enclosed_mass(const od_triangle_mesh *mesh, od_bounds bounds, od_mass *mass) {
    moments m = {.origin = od_lerp(bounds.min, bounds.max, 0.5)};
    int solids = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        add_tetrahedron(&m, od_mesh_triangle_at(mesh, i).corners, mesh->triangles[i].outward);
        solids += mesh->triangles[i].closed && mesh->triangles[i].component == i;
    }
    if (!add_caps(&m, mesh) || (solids > 1 && !remove_overlaps(&m, mesh))) {
        return false;
    }
    /* The caps of a twisted sheet can enclose a volume that no real body has. */
    *mass = mass_of(m);
    od_vec3 principal = od_principal_moments(&mass->inertia, NULL);
    if (!(m.volume > 0 && principal.x + principal.y > principal.z)) {
        *mass = (od_mass){0};
    }
    return true;
}
