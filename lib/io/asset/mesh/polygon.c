/* Ear clipping, in the plane of the polygon's vector area. Each hole is first joined to the outline
 * by a bridge, a pair of opposite edges. A convex polygon becomes a fan from its first corner. */
#include "io/asset/mesh/polygon.h"

typedef struct od_ring_node {
    double x, y;
    int corner;
    int previous, next; /* `next` is -1 once it has been clipped */
} node;

/* Positive for a turn to the left. */
static double turn(const node *a, const node *b, const node *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool is_convex(const node *nodes, int i) {
    return turn(&nodes[nodes[i].previous], &nodes[i], &nodes[nodes[i].next]) > 0;
}

static void link_nodes(node *nodes, int from, int to) {
    nodes[from].next = to;
    nodes[to].previous = from;
}

static od_vec3 vector_area(const od_polygon *polygon, int first, int end) {
    const od_file_vertex *corners = polygon->corners.items;
    od_vec3 area = {0};
    for (int i = first + 2; i < end; i++) {
        area = od_add(area, od_cross(od_sub(corners[i - 1].position, corners[first].position),
                                     od_sub(corners[i].position, corners[first].position)));
    }
    return area;
}

/* Drops the normal's largest axis, which is exact, so that corners in a line stay in one. */
static void project(od_polygon *polygon, od_vec3 normal) {
    int axis = fabs(normal.x) > fabs(normal.y) ? 0 : 1;
    axis = fabs(normal.z) >= fabs(od_component(normal, axis)) ? 2 : axis;
    double side = od_component(normal, axis) < 0 ? -1 : 1;
    for (int i = 0; i < polygon->corners.count; i++) {
        od_vec3 p = polygon->corners.items[i].position;
        polygon->nodes.items[i] = (node){side * od_component(p, (axis + 1) % 3),
                                         od_component(p, (axis + 2) % 3), i, .next = -1};
    }
    polygon->nodes.count = polygon->corners.count;
}

/* Returns the node that is farthest along X. */
static int close_ring(node *nodes, int first, int end, bool reversed) {
    int rightmost = first;
    for (int i = first; i < end; i++) {
        int after = i + 1 < end ? i + 1 : first;
        link_nodes(nodes, reversed ? after : i, reversed ? i : after);
        rightmost = nodes[i].x > nodes[rightmost].x ? i : rightmost;
    }
    return rightmost;
}

/* Whether the way from a node to a point starts inside the polygon. */
static bool faces(const node *nodes, int i, const node *point) {
    bool left_of_incoming = turn(&nodes[nodes[i].previous], &nodes[i], point) > 0;
    bool left_of_outgoing = turn(&nodes[i], &nodes[nodes[i].next], point) > 0;
    return is_convex(nodes, i) ? left_of_incoming && left_of_outgoing
                               : left_of_incoming || left_of_outgoing;
}

/* The outline's node that a hole's rightmost node can see: a ray along X meets an edge, and of the
 * nodes between the ray and that edge's far end, the one nearest to the ray in angle. */
static int find_bridge(const node *nodes, const node *from) {
    node hit = {INFINITY, from->y};
    int best = 0, i = 0;
    do {
        const node *a = &nodes[i], *b = &nodes[a->next];
        if (a->y <= from->y && from->y <= b->y && a->y < b->y) {
            double x = a->x + (from->y - a->y) / (b->y - a->y) * (b->x - a->x);
            if (x >= from->x && x < hit.x) {
                hit.x = x;
                best = a->y == from->y || (b->y != from->y && a->x > b->x) ? i : a->next;
            }
        }
        i = a->next;
    } while (i != 0);

    node end = nodes[best];
    double side = end.y > from->y ? 1 : -1, least = INFINITY;
    do {
        const node *p = &nodes[i];
        double slope = side * (p->y - from->y) / (p->x - from->x);
        bool between = p->x > from->x && p->x <= end.x && slope >= 0 &&
                       side * turn(&hit, &end, p) >= 0 && side * turn(&end, from, p) >= 0;
        if (between && faces(nodes, i, from) &&
            (slope < least || (slope == least && p->x < nodes[best].x))) {
            least = slope;
            best = i;
        }
        i = p->next;
    } while (i != 0);
    return best;
}

static void bridge_hole(od_polygon *polygon, int inner) {
    node *nodes = polygon->nodes.items;
    int outer = find_bridge(nodes, &nodes[inner]);
    int inner_twin = polygon->nodes.count++, outer_twin = polygon->nodes.count++;
    nodes[inner_twin] = nodes[inner];
    nodes[outer_twin] = nodes[outer];
    link_nodes(nodes, nodes[inner].previous, inner_twin);
    link_nodes(nodes, outer_twin, nodes[outer].next);
    link_nodes(nodes, inner_twin, outer_twin);
    link_nodes(nodes, outer, inner);
}

/* From the right to the left, so that no bridge crosses a hole that is still apart. */
static void bridge_holes(od_polygon *polygon, od_vec3 normal) {
    od_int_array *apart = &polygon->hole_nodes;
    const node *nodes = polygon->nodes.items;
    apart->count = 0;
    for (int i = 0; i < polygon->holes.count; i++) {
        int first = polygon->holes.items[i];
        int end =
            i + 1 < polygon->holes.count ? polygon->holes.items[i + 1] : polygon->corners.count;
        if (end - first >= 3) {
            bool reversed = od_dot(vector_area(polygon, first, end), normal) > 0;
            apart->items[apart->count++] = close_ring(polygon->nodes.items, first, end, reversed);
        }
    }
    while (apart->count > 0) {
        int next = 0;
        for (int i = 1; i < apart->count; i++) {
            next = nodes[apart->items[i]].x > nodes[apart->items[next]].x ? i : next;
        }
        bridge_hole(polygon, apart->items[next]);
        od_array_remove(apart, next);
    }
}

static bool coincide(const node *a, const node *b) {
    return a->x == b->x && a->y == b->y;
}

/* If any node lies in a convex node's triangle, a reflex one does. */
static bool is_ear(const od_polygon *polygon, int i) {
    const node *nodes = polygon->nodes.items;
    const node *b = &nodes[i], *a = &nodes[b->previous], *c = &nodes[b->next];
    if (!is_convex(nodes, i)) {
        return coincide(a, b) || coincide(a, c);
    }
    for (int k = 0; k < polygon->reflex.count; k++) {
        const node *p = &nodes[polygon->reflex.items[k]];
        if (p->next >= 0 && turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
            !coincide(p, a) && !coincide(p, b) && !coincide(p, c)) {
            return false;
        }
    }
    return true;
}

static void add_triangle(od_polygon *polygon, int a, int b, int c) {
    memcpy(polygon->triangles.items + polygon->triangles.count, (int[]){a, b, c}, 3 * sizeof(int));
    polygon->triangles.count += 3;
}

/* Where a whole lap finds no ear, the rest crosses itself or has no area, and becomes a fan. */
static void clip_ears(od_polygon *polygon) {
    node *nodes = polygon->nodes.items;
    int left = 0, i = 0;
    polygon->reflex.count = 0;
    do {
        if (!is_convex(nodes, i)) {
            polygon->reflex.items[polygon->reflex.count++] = i;
        }
        left++;
        i = nodes[i].next;
    } while (i != 0);

    i = nodes[0].next;
    for (int misses = 0; left >= 3;) {
        int previous = nodes[i].previous, next = nodes[i].next;
        if (misses >= left || left == 3 || is_ear(polygon, i)) {
            add_triangle(polygon, nodes[previous].corner, nodes[i].corner, nodes[next].corner);
            link_nodes(nodes, previous, next);
            nodes[i].next = -1;
            misses = misses >= left ? misses : 0;
            left--;
        } else {
            misses++;
        }
        i = next;
    }
}

bool od_triangulate(od_polygon *polygon) {
    int outline = polygon->holes.count > 0 ? polygon->holes.items[0] : polygon->corners.count;
    int most = polygon->corners.count + 2 * polygon->holes.count;
    polygon->triangles.count = 0;
    if (outline < 3) {
        return true;
    }
    if (!od_array_reserve(&polygon->triangles, 3 * most)) {
        return false;
    }
    if (polygon->corners.count == 3) {
        add_triangle(polygon, 0, 1, 2);
        return true;
    }
    if (!od_array_reserve(&polygon->nodes, most) || !od_array_reserve(&polygon->reflex, most) ||
        !od_array_reserve(&polygon->hole_nodes, polygon->holes.count)) {
        return false;
    }
    od_vec3 normal = vector_area(polygon, 0, outline);
    project(polygon, normal);
    close_ring(polygon->nodes.items, 0, outline, false);
    bridge_holes(polygon, normal);
    clip_ears(polygon);
    return true;
}

void od_polygon_free(od_polygon *polygon) {
    od_array_free(&polygon->corners);
    od_array_free(&polygon->holes);
    od_array_free(&polygon->triangles);
    od_array_free(&polygon->nodes);
    od_array_free(&polygon->reflex);
    od_array_free(&polygon->hole_nodes);
}
