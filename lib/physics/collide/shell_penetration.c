/* The shifts at which a convex piece meets one triangle form a convex set, so any plane that
 * touches it bounds shifts that clear the triangle. The shortest shift within such a bound for each
 * triangle frees the piece, and the planes nearest to that shift give a shorter one: the
 * convex-concave procedure. */
#include "physics/collide/shell_pair.h"

enum { ROUNDS = 3 };

typedef struct way_search {
    const od_shell_pair *pair;
    od_vec3 shift;
    double reach; /* of any other shift that counts, from this one */
    int count;    /* which may be more than are kept */
    od_half_space bounds[OD_MOST_CANDIDATES];
} way_search;

static void bound_shifts(const od_triangle *triangle, void *context) {
    way_search *search = context;
    if (search->count > OD_MOST_CANDIDATES) {
        return;
    }
    od_vec3 origin = od_add(search->pair->origin, search->shift);
    od_piece piece;
    od_place_triangle(&piece, od_sub(triangle->corners[0], origin),
                      od_sub(triangle->corners[1], origin), od_sub(triangle->corners[2], origin));
    od_gap gap;
    if (od_convex_gap(&search->pair->convex, &piece, od_triangle_middle(piece.corners),
                      search->reach, &gap) &&
        search->count++ < OD_MOST_CANDIDATES) {
        search->bounds[search->count - 1] =
            (od_half_space){gap.normal, gap.distance + od_dot(gap.normal, search->shift)};
    }
}

static bool is_within_bounds(const way_search *search) {
    for (int i = 0; i < search->count; i++) {
        const od_half_space *bound = &search->bounds[i];
        if (od_dot(search->shift, bound->normal) > bound->offset + search->pair->found.tolerance) {
            return false;
        }
    }
    return true;
}

double od_shortest_way_out(const od_shell_pair *pair, od_vec3 guess, double limit) {
    od_bounds near = od_bounds_grown(od_piece_bounds(&pair->convex), limit);
    od_region region = {.bounds = od_bounds_moved(near, pair->origin)};
    way_search search = {pair, guess};
    for (int round = 0; round < ROUNDS; round++) {
        search.reach = limit + od_length(search.shift);
        search.count = 0;
        od_shell(pair->shell)->find(pair->shell, &region, bound_shifts, &search);
        if (search.count > OD_MOST_CANDIDATES) {
            break;
        }
        search.shift = od_shortest_shift(search.bounds, search.count);
        if (is_within_bounds(&search)) {
            limit = od_min(limit, od_length(search.shift));
        }
    }
    return limit;
}
