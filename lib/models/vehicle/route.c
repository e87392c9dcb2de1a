#include "models/vehicle/route.h"

#include "base/array.h"
#include "base/scalar.h"
#include "base/validate.h"

#define SAME_POINT 1e-6 /* m */

static od_vec3 level(od_vec3 v) {
    return od_v3(v.x, v.y, 0);
}

static void extend(od_route *route, od_vec3 position) {
    double distance = 0;
    if (route->count > 0) {
        od_waypoint *last = &route->points[route->count - 1];
        od_vec3 span = level(od_sub(position, last->position));
        if (od_length(span) < SAME_POINT) {
            return;
        }
        last->direction = od_normalize(span);
        distance = last->distance + od_length(span);
    }
    route->points[route->count++] =
        (od_waypoint){.position = position, .distance = distance, .speed_limit = INFINITY};
}

od_status od_route_init(od_route *route, const od_vec3 *points, int count, bool loop) {
    *route = (od_route){calloc((size_t)od_max_int(count, 0) + 1, sizeof *route->points), 0, loop};
    if (!route->points) {
        return od_out_of_memory();
    }
    for (int i = 0; i < count; i++) {
        if (!od_require_vector("path", points[i])) {
            return OD_INVALID;
        }
        extend(route, points[i]);
    }
    if (route->count < (loop ? 3 : 2)) {
        return od_fail_field("path", "path needs at least %s different points",
                             loop ? "three" : "two");
    }
    if (loop) {
        extend(route, points[0]);
    }
    return OD_OK;
}

static int segment_count(const od_route *route) {
    return route->count - 1;
}

static const od_waypoint *segment_start(const od_route *route, int segment) {
    return &route->points[segment % segment_count(route)];
}

static double distance_to(const od_route *route, int segment) {
    int laps = segment / segment_count(route);
    return laps * route->points[route->count - 1].distance +
           segment_start(route, segment)->distance;
}

static bool is_last(const od_route *route, int segment) {
    return !route->loop && segment == segment_count(route) - 1;
}

static double speed_to_meet(double limit, double distance, double braking) {
    return sqrt(limit * limit + 2 * braking * od_max(distance, 0));
}

void od_route_plan_speeds(od_route *route, double cornering, double braking, double span) {
    int segments = segment_count(route);
    route->span = span;
    for (int i = 1; i < segments + route->loop; i++) {
        double cosine =
            od_dot(segment_start(route, i - 1)->direction, segment_start(route, i)->direction);
        double angle = acos(od_clamp(cosine, -1, 1));
        double length = od_min((distance_to(route, i + 1) - distance_to(route, i - 1)) / 2, span);
        route->points[i].speed_limit = angle > 0 ? sqrt(cornering * length / angle) : INFINITY;
    }
    od_waypoint *end = &route->points[segments];
    end->speed_limit = route->loop ? end->speed_limit : 0;

    /* A loop takes two rounds, since its start comes after its end. */
    for (int round = 0; round <= route->loop; round++) {
        for (int i = segments - 1; i >= 0; i--) {
            od_waypoint *point = &route->points[i];
            double allowed =
                speed_to_meet(point[1].speed_limit, point[1].distance - point->distance, braking);
            point->speed_limit = od_min(point->speed_limit, allowed);
        }
        end->speed_limit = od_min(end->speed_limit, route->points[0].speed_limit);
    }
    if (route->loop) {
        route->points[0].speed_limit = end->speed_limit;
    }
}

double od_route_speed_limit(const od_route *route, od_route_place place, double braking) {
    const od_waypoint *from = segment_start(route, place.segment);
    double behind = place.distance - distance_to(route, place.segment);
    double ahead = from[1].distance - from->distance - behind;
    double limit = od_min(speed_to_meet(from[1].speed_limit, ahead, braking),
                          speed_to_meet(from->speed_limit, fabs(behind), braking));
    bool on_curve = behind > 0 && ahead + behind < route->span;
    return on_curve ? od_min(limit, od_max(from->speed_limit, from[1].speed_limit)) : limit;
}

/* Also gives how far the position is from the segment. */
static od_route_place project(const od_route *route, int segment, od_vec3 position, double *gap) {
    const od_waypoint *from = segment_start(route, segment);
    od_vec3 away = level(od_sub(position, from->position));
    double along = od_dot(away, from->direction), left = od_cross(from->direction, away).z;
    double within = od_clamp(along, 0, from[1].distance - from->distance);
    *gap = sqrt((along - within) * (along - within) + left * left);
    bool runs_on = along > within ? is_last(route, segment) : segment == 0 && !route->loop;
    return (od_route_place){segment, distance_to(route, segment) + (runs_on ? along : within),
                            runs_on ? left : copysign(*gap, left)};
}

od_route_place od_route_follow(const od_route *route, od_route_place from, od_vec3 position,
                               double reach) {
    double least_gap = 0;
    od_route_place nearest = project(route, from.segment, position, &least_gap);
    for (int i = from.segment + 1;
         i < from.segment + segment_count(route) && !is_last(route, i - 1) &&
         distance_to(route, i) <= from.distance + reach;
         i++) {
        double gap = 0;
        od_route_place place = project(route, i, position, &gap);
        if (gap < least_gap - SAME_POINT) {
            least_gap = gap;
            nearest = place;
        }
    }
    return nearest;
}

od_route_place od_route_find(const od_route *route, od_vec3 position) {
    return od_route_follow(route, (od_route_place){0}, position, INFINITY);
}

od_vec3 od_route_ahead(const od_route *route, od_route_place place, double distance) {
    double wanted = place.distance + distance;
    int segment = place.segment;
    while (segment < place.segment + segment_count(route) && !is_last(route, segment) &&
           distance_to(route, segment + 1) < wanted) {
        segment++;
    }
    const od_waypoint *from = segment_start(route, segment);
    return od_add_scaled(from->position, from->direction, wanted - distance_to(route, segment));
}
