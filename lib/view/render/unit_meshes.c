#include "view/render/unit_meshes.h"

#include "base/array.h"

enum { MOST_SEGMENTS = 64, MOST_RINGS = MOST_SEGMENTS / 2 + 2, GROUND_RINGS = 10 };

static const int segments_at_level[OD_DETAIL_LEVELS] = {12, 24, MOST_SEGMENTS};

/* A point of an outline, with its normal, to be turned about Z. */
typedef struct ring {
    double radius, z;
    double outward, upward;
} ring;

typedef struct builder {
    float positions[MOST_SEGMENTS * MOST_RINGS * 3];
    float normals[MOST_SEGMENTS * MOST_RINGS * 3];
    uint32_t indices[MOST_SEGMENTS * MOST_RINGS * 6];
    int vertex_count, triangle_count;
} builder;

static void add_vertex(builder *mesh, od_vec3 position, od_vec3 normal) {
    for (int axis = 0; axis < 3; axis++) {
        mesh->positions[3 * mesh->vertex_count + axis] = (float)od_component(position, axis);
        mesh->normals[3 * mesh->vertex_count + axis] = (float)od_component(normal, axis);
    }
    mesh->vertex_count++;
}

static void add_triangle(builder *mesh, int a, int b, int c) {
    uint32_t *corners = &mesh->indices[3 * mesh->triangle_count++];
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

/* The rings go from the top down, and on the top from the middle out. */
static void add_turned(builder *mesh, const ring *rings, int ring_count, int segments) {
    int first = mesh->vertex_count;
    for (const ring *at = rings; at < rings + ring_count; at++) {
        for (int i = 0; i < segments; i++) {
            double x = cos(2 * OD_PI * i / segments), y = sin(2 * OD_PI * i / segments);
            add_vertex(mesh, od_v3(at->radius * x, at->radius * y, at->z),
                       od_v3(at->outward * x, at->outward * y, at->upward));
        }
    }
    for (int r = 0; r + 1 < ring_count; r++) {
        int upper = first + r * segments, lower = upper + segments;
        for (int i = 0; i < segments; i++) {
            int next = (i + 1) % segments;
            if (rings[r + 1].radius > 0) {
                add_triangle(mesh, upper + i, lower + i, lower + next);
            }
            if (rings[r].radius > 0) {
                add_triangle(mesh, upper + i, lower + next, upper + next);
            }
        }
    }
}

static void add_ball(builder *mesh, int segments) {
    ring rings[MOST_RINGS];
    int steps = segments / 4;
    for (int i = 0; i <= steps; i++) {
        double radius = sin(OD_PI / 2 * i / steps), z = fmax(cos(OD_PI / 2 * i / steps), 1e-6);
        rings[i] = (ring){radius, z, radius, z};
        rings[2 * steps + 1 - i] = (ring){radius, -z, radius, -z};
    }
    add_turned(mesh, rings, 2 * steps + 2, segments);
}

static void add_cylinder(builder *mesh, int segments) {
    add_turned(mesh, (ring[]){{0, 1, 0, 1}, {1, 1, 0, 1}}, 2, segments);
    add_turned(mesh, (ring[]){{1, 1, 1, 0}, {1, -1, 1, 0}}, 2, segments);
    add_turned(mesh, (ring[]){{1, -1, 0, -1}, {0, -1, 0, -1}}, 2, segments);
}

/* One huge triangle would lose the precision that things resting on it need. */
static void add_ground(builder *mesh) {
    ring rings[GROUND_RINGS];
    for (int i = 0; i < GROUND_RINGS; i++) {
        rings[i] = (ring){i == 0 ? 0 : pow(3, i), 0, 0, 1};
    }
    add_turned(mesh, rings, GROUND_RINGS, 8);
}

static void add_box(builder *mesh) {
    static const od_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int face = 0; face < 6; face++) {
        od_vec3 normal = od_scale(axes[face % 3], face < 3 ? 1 : -1);
        od_vec3 across = axes[(face + 1) % 3], up = od_cross(normal, across);
        int first = mesh->vertex_count;
        for (int corner = 0; corner < 4; corner++) {
            od_vec3 edge = od_add_scaled(normal, across, corner % 2 ? 1 : -1);
            add_vertex(mesh, od_add_scaled(edge, up, corner / 2 ? 1 : -1), normal);
        }
        add_triangle(mesh, first, first + 1, first + 3);
        add_triangle(mesh, first, first + 3, first + 2);
    }
}

od_mesh *od_unit_mesh_create(od_unit_mesh which) {
    builder *built = calloc(1, sizeof *built);
    if (!built) {
        od_out_of_memory();
        return NULL;
    }
    if (which == OD_UNIT_BOX) {
        add_box(built);
    } else if (which == OD_UNIT_GROUND) {
        add_ground(built);
    } else if (which < OD_UNIT_CYLINDER) {
        add_ball(built, segments_at_level[which - OD_UNIT_BALL]);
    } else {
        add_cylinder(built, segments_at_level[which - OD_UNIT_CYLINDER]);
    }
    od_mesh_def def = od_mesh_defaults();
    def.positions = built->positions;
    def.normals = built->normals;
    def.vertex_count = built->vertex_count;
    def.indices = built->indices;
    def.triangle_count = built->triangle_count;
    od_mesh *mesh = od_mesh_create(&def);
    free(built);
    return mesh;
}

int od_detail_level(double radius) {
    for (int level = 0; level + 1 < OD_DETAIL_LEVELS; level++) {
        double half_angle = OD_PI / segments_at_level[level];
        if (radius * half_angle * half_angle / 2 < 0.5) {
            return level;
        }
    }
    return OD_DETAIL_LEVELS - 1;
}
