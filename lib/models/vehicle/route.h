/* A line of points on the ground, measured by the distance along it. */
#ifndef OD_MODELS_VEHICLE_ROUTE_H
#define OD_MODELS_VEHICLE_ROUTE_H

#include <odeon/error.h>
#include <odeon/math.h>

typedef struct od_waypoint {
    od_vec3 position;
    od_vec3 direction; /* level and unit, of the segment that starts here; the last has none */
    double distance;
    double speed_limit;
} od_waypoint;

/* A loop repeats its first point at its end. */
typedef struct od_route {
    od_waypoint *points;
    int count;
    bool loop;
    double span; /* see od_route_plan_speeds */
} od_route;

/* Segments count on from lap to lap. */
typedef struct od_route_place {
    int segment;
    double distance, offset; /* along the path, and to its left */
} od_route_place;

/* The caller frees `points`, after a failure too. */
od_status od_route_init(od_route *route, const od_vec3 *points, int count, bool loop);

/* Limits the speed at each bend, which is taken over `span` metres at most, and at an open end.
 * Earlier points are limited too, so that `braking` is enough to meet the limits. A segment shorter
 * than `span` is part of a curve, and no place to speed up. */
void od_route_plan_speeds(od_route *route, double cornering, double braking, double span);
double od_route_speed_limit(const od_route *route, od_route_place place, double braking);

/* The nearest place of all, and the nearest that lies on from an earlier one within `reach`. */
od_route_place od_route_find(const od_route *route, od_vec3 position);
od_route_place od_route_follow(const od_route *route, od_route_place from, od_vec3 position,
                               double reach);

/* The point so far on from a place. Beyond an open end, the last segment runs on. */
od_vec3 od_route_ahead(const od_route *route, od_route_place place, double distance);

#endif
