/* Which side of each triangle is the outside, however the file has wound them. Triangles that meet
 * edge to edge make a component, in which neighbours must agree. A component then faces away from
 * the volume that it encloses, unless it lines a cavity in another. */
#include "base/unused.h"
#include "geometry/indexing.h"
#include "geometry/triangle_mesh.h"

enum { CAVITY_SAMPLES = 5 };

/* A union-find forest with parity. A parent comes before its children. */
typedef struct member {
    int parent;
    bool reversed; /* against the parent */
} member;

static member find_root(member *members, int index) {
    member root = {index, false};
    while (members[root.parent].parent != root.parent) {
        member *own = &members[root.parent], above = members[own->parent];
        *own = (member){above.parent, own->reversed != above.reversed};
        root = (member){own->parent, root.reversed != own->reversed};
    }
    return root;
}

static bool find_components(od_triangle_mesh *mesh, const od_edge_link *links) {
    member *members = od_allocate_zeroed(mesh->triangle_count, sizeof *members);
    if (!members) {
        return false;
    }
    for (int i = 0; i < mesh->triangle_count; i++) {
        members[i].parent = i;
    }
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        if (links[i].triangle >= 0 && mesh->triangles[i / 3].outward != 0) {
            member own = find_root(members, i / 3), other = find_root(members, links[i].triangle);
            if (own.parent != other.parent) {
                bool reversed = (own.reversed != other.reversed) == links[i].agrees;
                members[od_max_int(own.parent, other.parent)] =
                    (member){od_min_int(own.parent, other.parent), reversed};
            }
        }
    }
    for (int i = 0; i < mesh->triangle_count; i++) {
        member root = find_root(members, i);
        mesh->triangles[i].component = root.parent;
        mesh->triangles[i].outward *= root.reversed ? -1 : 1;
    }
    free(members);
    return true;
}

/* An edge is shut if as many of the component's triangles run along it one way as the other. */
static bool is_open_edge(const od_triangle_mesh *mesh, int triangle, int edge, od_edge_link link) {
    const od_mesh_triangle *own = &mesh->triangles[triangle];
    od_edge_mate mates[OD_MOST_WINGS] = {{.triangle = link.triangle, .agrees = link.agrees}};
    int count = link.triangle == OD_SEVERAL_WINGS ? od_find_edge_mates(mesh, triangle, edge, mates)
                                                  : link.triangle >= 0;
    int balance = own->outward;
    for (int i = 0; i < count; i++) {
        const od_mesh_triangle *other = &mesh->triangles[mates[i].triangle];
        if (other->component == own->component) {
            balance += mates[i].agrees ? -other->outward : other->outward;
        }
    }
    return balance != 0;
}

typedef struct component {
    const int *triangles;
    int count;
    double volume; /* with its openings capped */
    int winding;   /* 1 if the file winds it outwards, -1 if inwards, and 0 if both ways */
    bool is_cavity;
} component;

static void turn_over(od_triangle_mesh *mesh, const component *c) {
    for (int i = 0; i < c->count; i++) {
        mesh->triangles[c->triangles[i]].outward *= -1;
    }
}

/* Returns the middle of the open edges, or some corner if there are none. */
static od_vec3 mark_openings(od_triangle_mesh *mesh, const od_edge_link *links,
                             const component *c) {
    od_vec3 middle = mesh->vertices[mesh->triangles[c->triangles[0]].corners[0]];
    int open_count = 0;
    for (int i = 0; i < 3 * c->count; i++) {
        int index = c->triangles[i / 3], edge = i % 3;
        od_mesh_triangle *triangle = &mesh->triangles[index];
        if (is_open_edge(mesh, index, edge, links[3 * index + edge])) {
            triangle->open_edges |= 1 << edge;
            middle = od_lerp(middle, mesh->vertices[triangle->corners[edge]], 1.0 / ++open_count);
        }
    }
    for (int i = 0; i < c->count; i++) {
        mesh->triangles[c->triangles[i]].closed = open_count == 0;
    }
    return middle;
}

static void face_outwards(od_triangle_mesh *mesh, const od_edge_link *links, component *c) {
    od_vec3 apex = mark_openings(mesh, links, c);
    double area = 0;
    int winding = 0;
    for (int i = 0; i < c->count; i++) {
        od_triangle triangle = od_mesh_triangle_at(mesh, c->triangles[i]);
        od_vec3 cross = od_outward_cross(mesh, &triangle);
        c->volume += od_dot(cross, od_sub(triangle.corners[0], apex)) / 6;
        area += od_length(cross) / 2;
        winding += mesh->triangles[triangle.index].outward;
    }
    if (c->volume < 0) {
        turn_over(mesh, c);
        c->volume = -c->volume;
        winding = -winding;
    }
    c->winding = abs(winding) > 0.8 * c->count ? (winding > 0 ? 1 : -1) : 0;

    /* A sheet whose two faces are cut into different triangles is closed, but bounds nothing. */
    if (c->volume <= 1e-7 * area * sqrt(area)) {
        c->volume = 0;
        for (int i = 0; i < c->count; i++) {
            mesh->triangles[c->triangles[i]].closed = false;
        }
    }
    mesh->has_solid |= mesh->triangles[c->triangles[0]].closed;
}

typedef struct enclosure {
    const od_triangle_mesh *mesh;
    const od_mesh_triangle *inner;
    int winding_number;
} enclosure;

static void count_enclosing(int triangle, OD_UNUSED double distance, int exits, void *context) {
    enclosure *e = context;
    const od_mesh_triangle *outer = &e->mesh->triangles[triangle];
    if (outer->component != e->inner->component && outer->closed >= e->inner->closed) {
        e->winding_number += exits;
    }
}

static bool is_enclosed(const od_triangle_mesh *mesh, const component *c) {
    for (int sample = 0; sample < CAVITY_SAMPLES; sample++) {
        int index = c->triangles[(int64_t)c->count * sample / CAVITY_SAMPLES];
        od_triangle triangle = od_mesh_triangle_at(mesh, index);
        od_vec3 up = od_normalize(od_outward_cross(mesh, &triangle));
        enclosure e = {mesh, &mesh->triangles[index], 0};
        od_mesh_visit_crossings(mesh, od_triangle_middle(triangle.corners),
                                od_add_scaled(up, OD_ODD_DIRECTION, 0.01), count_enclosing, &e);
        if (e.winding_number <= 0) {
            return false;
        }
    }
    return true;
}

/* A component inside another is a buried part if the file winds it as it does the largest one, and
 * otherwise a cavity. */
static void turn_cavities_inwards(od_triangle_mesh *mesh, component *components, int count) {
    const component *largest = components;
    for (const component *c = components; c < components + count; c++) {
        largest = c->volume > largest->volume ? c : largest;
    }
    for (component *c = components; c < components + count; c++) {
        c->is_cavity = c != largest && c->volume > 0 && c->winding * largest->winding <= 0 &&
                       is_enclosed(mesh, c);
    }
    for (const component *c = components; c < components + count; c++) {
        if (c->is_cavity) {
            turn_over(mesh, c);
        }
    }
}

bool od_orient_components(od_triangle_mesh *mesh, const od_edge_link *links) {
    int total = mesh->triangle_count, *starts = NULL, *members = NULL;
    int *keys = find_components(mesh, links) ? od_allocate_zeroed(total, sizeof *keys) : NULL;
    for (int i = 0; keys && i < total; i++) {
        keys[i] = mesh->triangles[i].component;
    }
    OD_ARRAY(component) components = {0};
    bool sound = keys && od_group_by_key(keys, total, total, &starts, &members);
    for (int i = 0; sound && i < total; i++) {
        if (keys[i] == i && mesh->triangles[i].outward != 0) {
            component c = {members + starts[i], starts[i + 1] - starts[i]};
            face_outwards(mesh, links, &c);
            sound = od_array_push(&components, c);
        }
    }
    if (sound) {
        turn_cavities_inwards(mesh, components.items, components.count);
    }
    od_array_free(&components);
    free(keys);
    free(starts);
    free(members);
    return sound;
}
