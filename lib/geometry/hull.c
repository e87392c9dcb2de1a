/* Convex hulls, found by qhull. */
#include "base/validate.h"
#include "geometry/indexing.h"
#include "geometry/shape.h"

#include <libqhull_r/libqhull_r.h>
#include <stdio.h>

/* qhull works on the points moved and scaled into a cube of side 2. Faces that are flat to within
 * this become one, so that a side stored in single precision is a single face to rest on. */
#define MERGE_FLAT_FACES "qhull C-2e-6"

typedef struct hull_job {
    qhT qhull;
    FILE *messages; /* qhull would print them otherwise */
    const od_vec3 *points;
    double *scaled;
} hull_job;

void od_hull_free(od_hull *hull) {
    free(hull->vertices);
    free(hull->faces);
    free(hull->corners);
    free(hull->fan_starts);
    free(hull->fans);
}

static void end_job(hull_job *job) {
    int long_blocks, long_bytes;
    qh_freeqhull(&job->qhull, !qh_ALL);
    qh_memfreeshort(&job->qhull, &long_blocks, &long_bytes);
    if (job->messages) {
        fclose(job->messages);
    }
    free(job->scaled);
}

static void fail_as_flat(void) {
    od_fail_field("points", "the points lie in a plane or on a line, so their hull has no volume");
}

/* The job must be ended whether or not this succeeds. */
static bool run_job(hull_job *job, const od_vec3 *points, int count, char *options) {
    job->points = points;
    job->messages = fmemopen(NULL, 256, "w+");
    job->scaled = od_allocate_zeroed(count, 3 * sizeof *job->scaled);
    qh_zero(&job->qhull, job->messages);
    if (!job->messages || !job->scaled) {
        od_out_of_memory();
        return false;
    }
    od_bounds bounds = od_bounds_of_points(points, count);
    od_vec3 center = od_lerp(bounds.min, bounds.max, 0.5), half = od_sub(bounds.max, center);
    double scale = od_vec3_greatest(half);
    int outcome = qh_ERRsingular;
    if (od_vec3_least(half) > 1e-9 * scale) {
        for (int i = 0; i < 3 * count; i++) {
            job->scaled[i] = od_component(od_sub(points[i / 3], center), i % 3) / scale;
        }
        outcome =
            qh_new_qhull(&job->qhull, 3, count, job->scaled, False, options, NULL, job->messages);
    }
    if (outcome == qh_ERRmem) {
        od_out_of_memory();
    } else if (outcome != qh_ERRnone) {
        fail_as_flat();
    }
    return outcome == qh_ERRnone;
}

/* Copies up to `capacity` of the hull's vertices, numbers them, and returns how many there are. */
static int read_vertices(hull_job *job, od_vec3 *vertices, int capacity) {
    int count = 0;
    for (vertexT *v = job->qhull.vertex_list; v && v->next; v = v->next, count++) {
        if (count < capacity) {
            vertices[count] = job->points[qh_pointid(&job->qhull, v->point)];
        }
        v->visitid = (unsigned)count;
    }
    return count;
}

/* Grows a hull by the farthest point each time, so stopping early loses the least. */
static int choose_vertices(const od_vec3 *points, int count, od_vec3 *chosen, int most) {
    char options[64];
    snprintf(options, sizeof options, "qhull Q9 TA%d", most - 4);
    hull_job job;
    int found = run_job(&job, points, count, options) ? read_vertices(&job, chosen, most) : 0;
    end_job(&job);
    return od_min_int(found, most);
}

/* Sorts a face's corners counter-clockwise about its outward normal. */
static void wind_face(const od_hull *hull, od_vec3 normal, int *corners, int count) {
    od_vec3 middle = od_vec3_all(0);
    for (int i = 0; i < count; i++) {
        middle = od_add_scaled(middle, hull->vertices[corners[i]], 1.0 / count);
    }
    od_vec3 u = od_perpendicular(normal), v = od_cross(normal, u);
    double angles[OD_CONVEX_MAX_VERTICES];
    for (int i = 0; i < count; i++) {
        int corner = corners[i], place = i;
        od_vec3 spoke = od_sub(hull->vertices[corner], middle);
        double angle = atan2(od_dot(spoke, v), od_dot(spoke, u));
        for (; place > 0 && angles[place - 1] > angle; place--) {
            angles[place] = angles[place - 1];
            corners[place] = corners[place - 1];
        }
        angles[place] = angle;
        corners[place] = corner;
    }
}

static void read_face(hull_job *job, const facetT *facet, od_hull *hull, od_hull_face *face) {
    int *corners = hull->corners + face->first;
    face->count = qh_setsize(&job->qhull, facet->vertices);
    for (int i = 0; i < face->count; i++) {
        corners[i] = (int)((const vertexT *)facet->vertices->e[i].p)->visitid;
    }
    wind_face(hull, od_v3(facet->normal[0], facet->normal[1], facet->normal[2]), corners,
              face->count);

    /* A merged facet keeps the plane of one of its pieces, so fit one to the whole. */
    od_vec3 area = od_vec3_all(0);
    for (int i = 2; i < face->count; i++) {
        od_vec3 piece[3] = {hull->vertices[corners[0]], hull->vertices[corners[i - 1]],
                            hull->vertices[corners[i]]};
        area = od_add(area, od_triangle_cross(piece));
    }
    face->normal = od_normalize(area);
    int outermost = od_farthest_point(hull->vertices, hull->vertex_count, face->normal);
    face->offset = od_dot(face->normal, hull->vertices[outermost]);
}

static bool link_fans(od_hull *hull, int corner_count) {
    if (!od_group_by_key(hull->corners, corner_count, hull->vertex_count, &hull->fan_starts,
                         &hull->fans)) {
        return false;
    }
    for (int i = 0; i < corner_count; i++) {
        int face = 0;
        while (hull->fans[i] >= hull->faces[face].first + hull->faces[face].count) {
            face++;
        }
        hull->fans[i] = face;
    }
    return true;
}

static bool read_hull(hull_job *job, od_hull *hull) {
    int corner_count = 0;
    for (facetT *f = job->qhull.facet_list; f && f->next; f = f->next) {
        corner_count += qh_setsize(&job->qhull, f->vertices);
    }
    hull->vertices = od_allocate_zeroed(job->qhull.num_vertices, sizeof *hull->vertices);
    hull->faces = od_allocate_zeroed(job->qhull.num_facets, sizeof *hull->faces);
    hull->corners = od_allocate_zeroed(corner_count, sizeof *hull->corners);
    if (!hull->vertices || !hull->faces || !hull->corners) {
        return false;
    }
    hull->vertex_count = read_vertices(job, hull->vertices, job->qhull.num_vertices);
    int first = 0;
    for (facetT *f = job->qhull.facet_list; f && f->next; f = f->next) {
        od_hull_face *face = &hull->faces[hull->face_count++];
        face->first = first;
        read_face(job, f, hull, face);
        first += face->count;
    }
    return link_fans(hull, corner_count);
}

static od_shape *shape_of_hull(const od_hull *hull) {
    od_mass mass = od_hull_mass(hull, 1);
    double inradius = INFINITY;
    for (int f = 0; f < hull->face_count; f++) {
        const od_hull_face *face = &hull->faces[f];
        inradius = od_min(inradius, face->offset - od_dot(face->normal, mass.center));
    }
    od_bounds bounds = od_bounds_of_points(hull->vertices, hull->vertex_count);
    if (!(inradius > 1e-7 * od_distance(bounds.min, bounds.max))) {
        fail_as_flat();
        return NULL;
    }
    od_shape *shape = od_shape_allocate(OD_SHAPE_CONVEX, bounds);
    if (shape) {
        shape->hull = *hull;
        shape->incenter = mass.center;
        shape->inradius = inradius;
    }
    return shape;
}

od_shape *od_convex_create(const od_vec3 *points, int count, int max_vertices) {
    if (count < 4) {
        od_fail_field("points", "a hull needs at least 4 points, not %d", count);
        return NULL;
    }
    if (!od_require_points("points", points, count) ||
        !od_require_within("max_vertices", max_vertices, 4, OD_CONVEX_MAX_VERTICES)) {
        return NULL;
    }
    od_vec3 chosen[OD_CONVEX_MAX_VERTICES];
    if (count > max_vertices) {
        count = choose_vertices(points, count, chosen, max_vertices);
        points = chosen;
        if (count == 0) {
            return NULL;
        }
    }
    hull_job job;
    od_hull hull = {0};
    char options[] = MERGE_FLAT_FACES;
    bool found = run_job(&job, points, count, options) && read_hull(&job, &hull);
    end_job(&job);
    od_shape *shape = found ? shape_of_hull(&hull) : NULL;
    if (!shape) {
        od_hull_free(&hull);
    }
    return shape;
}
