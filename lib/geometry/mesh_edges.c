/* Which triangles of a mesh meet at each edge, and at which edges and corners the surface bends. */
#include "geometry/indexing.h"
#include "geometry/nearest.h"
#include "geometry/triangle_mesh.h"

/* Both ends of an edge have so many triangles only where a file repeats them. */
enum { LONGEST_FAN_SEARCH = 256 };

/* Edges that lie along each other meet if they are no farther apart than this, in metres and as a
 * share of the mesh's size. */
#define WIDEST_CRACK 2.5e-4
#define WIDEST_CRACK_SHARE 1e-3

/* A surface that bends by less than this slope is flat. */
#define FLAT 2e-5

static bool has_corner(const od_mesh_triangle *triangle, int vertex) {
    return triangle->corners[0] == vertex || triangle->corners[1] == vertex ||
           triangle->corners[2] == vertex;
}

static bool runs_along(const od_mesh_triangle *triangle, int from, int to) {
    const int *corners = triangle->corners;
    int at = corners[0] == from ? 0 : corners[1] == from ? 1 : 2;
    return corners[at] == from && corners[(at + 1) % 3] == to;
}

/* The triangles of one part. */
typedef struct span {
    int first, end;
} span;

/* The place in a vertex's fan of its first triangle from some index on. */
static int bisect_fan(const od_triangle_mesh *mesh, int vertex, int triangle) {
    int low = mesh->fan_starts[vertex], high = mesh->fan_starts[vertex + 1];
    while (low < high && mesh->fans[low] < triangle) {
        int middle = low + (high - low) / 2;
        bool is_before = mesh->fans[middle] < triangle;
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    return low;
}

/* The triangles from some index on that are around whichever of two vertices has fewer. */
static const int *shorter_fan(const od_triangle_mesh *mesh, int a, int b, int first, int *count) {
    const int *starts = mesh->fan_starts;
    int hub = starts[a + 1] - starts[a] < starts[b + 1] - starts[b] ? a : b;
    int start = bisect_fan(mesh, hub, first);
    *count = od_min_int(starts[hub + 1] - start, LONGEST_FAN_SEARCH);
    return mesh->fans + start;
}

static int find_mates(const od_triangle_mesh *mesh, int triangle, int edge, span among,
                      od_edge_mate *mates, int most) {
    const int *own = mesh->triangles[triangle].corners;
    int from = own[edge], to = own[(edge + 1) % 3], fan_count, count = 0;
    const int *fan = shorter_fan(mesh, from, to, among.first, &fan_count);
    for (int i = 0; i < fan_count && fan[i] < among.end && count < most; i++) {
        const od_mesh_triangle *other = &mesh->triangles[fan[i]];
        if (other->outward == 0 || !has_corner(other, from) || !has_corner(other, to)) {
            continue;
        }
        int at = other->corners[0] == to ? 0 : other->corners[1] == to ? 1 : 2;
        bool agrees = other->corners[(at + 1) % 3] == from;
        int tip = other->corners[(at + (agrees ? 2 : 1)) % 3];
        if (tip != own[(edge + 2) % 3]) {
            mates[count++] = (od_edge_mate){fan[i], tip, agrees};
        }
    }
    return count;
}

int od_find_edge_mates(const od_triangle_mesh *mesh, int triangle, int edge,
                       od_edge_mate mates[OD_MOST_WINGS]) {
    return find_mates(mesh, triangle, edge, (span){0, mesh->triangle_count}, mates, OD_MOST_WINGS);
}

typedef enum copy { NO_COPY, REVERSED_COPY, SAME_COPY } copy;

/* What the triangle is of one that comes before it in its part. */
static copy copy_of_earlier(const od_triangle_mesh *mesh, int triangle, span part) {
    const int *own = mesh->triangles[triangle].corners;
    int count;
    const int *fan = shorter_fan(mesh, own[0], own[1], part.first, &count);
    copy found = NO_COPY;
    for (int i = 0; i < count && fan[i] < triangle && found != SAME_COPY; i++) {
        const od_mesh_triangle *other = &mesh->triangles[fan[i]];
        if (has_corner(other, own[2]) && has_corner(other, own[1]) && has_corner(other, own[0])) {
            found = runs_along(other, own[0], own[1]) ? SAME_COPY : REVERSED_COPY;
        }
    }
    return found;
}

/* As many triangles run along the edge one way as the other, as where solids touch. */
static bool is_balanced(const od_triangle_mesh *mesh, int from, int to, span part) {
    int count, balance = 0;
    const int *fan = shorter_fan(mesh, from, to, part.first, &count);
    for (int i = 0; i < count && fan[i] < part.end; i++) {
        const od_mesh_triangle *other = &mesh->triangles[fan[i]];
        balance += other->outward * (runs_along(other, from, to) - runs_along(other, to, from));
    }
    return balance == 0;
}

static bool is_shut_by_winding(const od_triangle_mesh *mesh, span part) {
    for (int i = 3 * part.first; i < 3 * part.end; i++) {
        const int *corners = mesh->triangles[i / 3].corners;
        if (!is_balanced(mesh, corners[i % 3], corners[(i + 1) % 3], part)) {
            return false;
        }
    }
    return true;
}

/* A reversed copy is a repeat too, as in a mesh that has both windings, unless it is the other
 * solid's side of a wall between two that touch. */
static void drop_repeats(od_triangle_mesh *mesh, span part) {
    int counts[3] = {0};
    for (int i = part.first; i < part.end; i++) {
        copy found = copy_of_earlier(mesh, i, part);
        mesh->triangles[i].outward = found != SAME_COPY;
        counts[found]++;
    }
    if (counts[REVERSED_COPY] == 0 ||
        (counts[REVERSED_COPY] < counts[NO_COPY] && is_shut_by_winding(mesh, part))) {
        return;
    }
    for (int i = part.first; i < part.end; i++) {
        mesh->triangles[i].outward = copy_of_earlier(mesh, i, part) == NO_COPY;
    }
}

/* The first triangle that one meets, of those that are wound alike, as it is turned about an edge:
 * backwards if `sense` is -1, and forwards if it is 1. */
static int turn_about_edge(const od_triangle_mesh *mesh, int triangle, int edge, span part,
                           double sense) {
    od_edge_mate mates[LONGEST_FAN_SEARCH];
    int count = find_mates(mesh, triangle, edge, part, mates, LONGEST_FAN_SEARCH);
    od_triangle own = od_mesh_triangle_at(mesh, triangle);
    od_vec3 from = own.corners[edge], normal = od_normalize(od_triangle_cross(own.corners));
    od_vec3 across = od_cross(normal, od_normalize(od_sub(own.corners[(edge + 1) % 3], from)));
    int first = OD_SEVERAL_WINGS;
    double least = INFINITY;
    for (const od_edge_mate *mate = mates; mate < mates + count; mate++) {
        od_vec3 step = od_sub(mesh->vertices[mate->tip], from);
        double angle = atan2(sense * od_dot(step, normal), od_dot(step, across));
        angle += angle < FLAT ? 2 * OD_PI : 0;
        if (mate->agrees && angle < least) {
            least = angle;
            first = mate->triangle;
        }
    }
    return first;
}

/* Where solids touch along an edge, a triangle's own goes on in the first one behind it. If that
 * one does not lead back, the solid is wound inside out. */
static od_edge_link link_within_solid(const od_triangle_mesh *mesh, int triangle, int edge,
                                      span part) {
    int next = turn_about_edge(mesh, triangle, edge, part, -1);
    if (next >= 0) {
        const int *corners = mesh->triangles[next].corners;
        int end = mesh->triangles[triangle].corners[(edge + 1) % 3];
        int shared = corners[0] == end ? 0 : corners[1] == end ? 1 : 2;
        if (turn_about_edge(mesh, next, shared, part, -1) != triangle) {
            next = turn_about_edge(mesh, triangle, edge, part, 1);
        }
    }
    return (od_edge_link){next, next >= 0};
}

/* Where parts touch, the surface goes on within each. */
static od_edge_link link_edge(od_triangle_mesh *mesh, int triangle, int edge, span part) {
    od_edge_mate mates[OD_MOST_WINGS];
    int count = od_find_edge_mates(mesh, triangle, edge, mates);
    int none = count == 0 ? OD_NO_WING : OD_SEVERAL_WINGS;
    mesh->triangles[triangle].wings[edge] = count == 1 ? mates[0].tip : none;
    if (count > 1) {
        count = find_mates(mesh, triangle, edge, part, mates, OD_MOST_WINGS);
    }
    const int *own = mesh->triangles[triangle].corners;
    if (count > 1 && is_balanced(mesh, own[edge], own[(edge + 1) % 3], part)) {
        return link_within_solid(mesh, triangle, edge, part);
    }
    return count == 1 ? (od_edge_link){mates[0].triangle, mates[0].agrees} : (od_edge_link){none};
}

static bool make_fans(od_triangle_mesh *mesh) {
    int corner_count = 3 * mesh->triangle_count;
    int *corners = od_allocate_zeroed(corner_count, sizeof *corners);
    for (int i = 0; corners && i < corner_count; i++) {
        corners[i] = mesh->triangles[i / 3].corners[i % 3];
    }
    bool grouped = corners && od_group_by_key(corners, corner_count, mesh->vertex_count,
                                              &mesh->fan_starts, &mesh->fans);
    free(corners);
    for (int i = 0; grouped && i < corner_count; i++) {
        mesh->fans[i] /= 3;
    }
    return grouped;
}

static span part_span(const od_triangle_mesh *mesh, int part) {
    return (span){part > 0 ? mesh->part_ends[part - 1] : 0, mesh->part_ends[part]};
}

od_edge_link *od_link_edges(od_triangle_mesh *mesh) {
    od_edge_link *links =
        make_fans(mesh) ? od_allocate_zeroed(mesh->triangle_count, 3 * sizeof *links) : NULL;
    for (int p = 0; links && p < mesh->part_count; p++) {
        drop_repeats(mesh, part_span(mesh, p));
    }
    for (int p = 0; links && p < mesh->part_count; p++) {
        span part = part_span(mesh, p);
        for (int i = 3 * part.first; i < 3 * part.end; i++) {
            links[i] = link_edge(mesh, i / 3, i % 3, part);
        }
    }
    return links;
}

typedef struct crack_search {
    const od_triangle_mesh *mesh;
    const od_edge_link *links;
    int triangle, tries;
    od_vec3 middle, along; /* of the open edge */
    int mate;              /* among the links */
    bool agrees;
} crack_search;

static double try_crack(int leaf, double limit, void *context) {
    const double parallel = 0.95; /* a cosine */
    crack_search *search = context;
    od_triangle other = od_mesh_triangle_at(search->mesh, leaf);
    for (int k = 0; k < 3 && leaf != search->triangle; k++) {
        const od_edge_link *link = &search->links[3 * leaf + k];
        if (link->triangle != OD_NO_WING && !link->over_crack) {
            continue;
        }
        od_vec3 from = od_sub(other.corners[k], search->middle);
        od_vec3 to = od_sub(other.corners[(k + 1) % 3], search->middle);
        od_vec3 edge = od_sub(to, from);
        double along = od_dot(edge, search->along), weights[2];
        if (along * along <= parallel * parallel * od_length_squared(edge)) {
            continue;
        }
        double width = od_length(od_nearest_on_segment(from, to, &weights[0], &weights[1]));
        if (width <= limit) {
            search->mate = 3 * leaf + k;
            search->agrees = along < 0;
            limit = width;
        }
    }
    return ++search->tries < LONGEST_FAN_SEARCH ? limit : -1;
}

static void link_over_crack(od_triangle_mesh *mesh, od_edge_link *links, int own, int other,
                            bool agrees) {
    links[own] = (od_edge_link){other / 3, agrees, true};
    mesh->triangles[own / 3].wings[own % 3] = mesh->triangles[other / 3].corners[(other + 2) % 3];
}

/* CAD programs tessellate each face alone, which leaves T-junctions, and corners that differ by
 * rounding. An open edge goes on to the nearest open edge that passes its middle. That one is
 * then shut too, though its own middle be farther off: a rim on one side alone would get a cap. */
void od_link_across_cracks(od_triangle_mesh *mesh, od_edge_link *links) {
    od_bounds bounds = od_bounds_of_points(mesh->vertices, mesh->vertex_count);
    double widest = od_min(WIDEST_CRACK, WIDEST_CRACK_SHARE * od_distance(bounds.min, bounds.max));
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        od_mesh_triangle *triangle = &mesh->triangles[i / 3];
        if ((links[i].triangle != OD_NO_WING && !links[i].over_crack) || triangle->outward == 0) {
            continue;
        }
        od_vec3 from = mesh->vertices[triangle->corners[i % 3]];
        od_vec3 to = mesh->vertices[triangle->corners[(i + 1) % 3]];
        crack_search search = {mesh,
                               links,
                               i / 3,
                               .middle = od_lerp(from, to, 0.5),
                               .along = od_normalize(od_sub(to, from)),
                               .mate = -1};
        od_probe probe = od_probe_around((od_bounds){search.middle, search.middle});
        od_bvh_probe(&mesh->bvh, &probe, widest, try_crack, &search);
        if (search.mate < 0) {
            continue;
        }
        link_over_crack(mesh, links, i, search.mate, search.agrees);
        if (links[search.mate].triangle == OD_NO_WING) {
            link_over_crack(mesh, links, search.mate, i, search.agrees);
        }
    }
}

typedef struct vertex_marks {
    bool bent, convex, owned;
} vertex_marks;

static void mark_edges(od_triangle_mesh *mesh, int index, const od_edge_link links[3],
                       vertex_marks *vertices) {
    od_mesh_triangle *own = &mesh->triangles[index];
    od_triangle triangle = od_mesh_triangle_at(mesh, index);
    od_vec3 up = od_normalize(od_outward_cross(mesh, &triangle));
    for (int k = 0; k < 3; k++) {
        bool bent = true, convex = true;
        if (own->wings[k] >= 0) {
            od_vec3 along = od_sub(triangle.corners[(k + 1) % 3], triangle.corners[k]);
            od_vec3 step = od_sub(mesh->vertices[own->wings[k]], triangle.corners[k]);
            step = od_add_scaled(step, along, -od_dot(step, along) / od_dot(along, along));
            bool folds_back = od_dot(step, od_cross(up, along)) * own->outward > 0;
            bent = folds_back || od_step_climbs(step, up, FLAT) || !od_step_climbs(step, up, -FLAT);
            convex = bent && (!own->closed || !od_step_climbs(step, up, FLAT));
        }
        bool owns = links[k].over_crack || links[k].triangle < 0 || links[k].triangle > index;
        own->bent |= bent << (OD_FIRST_EDGE_BIT + k);
        own->convex |= convex << (OD_FIRST_EDGE_BIT + k);
        own->owned |= owns << (OD_FIRST_EDGE_BIT + k);
        for (int end = k; end <= k + 1; end++) {
            vertices[own->corners[end % 3]].bent |= bent;
            vertices[own->corners[end % 3]].convex |= convex;
        }
    }
}

bool od_mark_features(od_triangle_mesh *mesh, const od_edge_link *links) {
    vertex_marks *vertices = od_allocate_zeroed(mesh->vertex_count, sizeof *vertices);
    if (!vertices) {
        return false;
    }
    for (int i = 0; i < mesh->triangle_count; i++) {
        if (mesh->triangles[i].outward != 0) {
            mark_edges(mesh, i, &links[3 * i], vertices);
        }
    }
    for (int i = 0; i < mesh->triangle_count; i++) {
        od_mesh_triangle *triangle = &mesh->triangles[i];
        for (int k = 0; k < 3 && triangle->outward != 0; k++) {
            vertex_marks *vertex = &vertices[triangle->corners[k]];
            triangle->bent |= vertex->bent << k;
            triangle->convex |= vertex->convex << k;
            triangle->owned |= !vertex->owned << k;
            vertex->owned = true;
        }
    }
    free(vertices);
    return true;
}
