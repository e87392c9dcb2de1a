#include "description.h"

void bench_aim_swings(const bench_description *scene, int step, double *targets) {
    double time = (step + 1) * scene->step;
    for (int i = 0; i < scene->joint_count; i++) {
        const bench_joint *joint = &scene->joints[i];
        targets[i] = joint->swing * (1 - cos(2 * OD_PI * joint->frequency * time)) / 2;
    }
}

od_robot *bench_create_robot(od_scene *scene, const bench_robot *robot) {
    od_robot *made = bench_made(od_robot_create(scene, &robot->def));
    bench_check(od_robot_set_state(made, robot->positions, NULL));
    return made;
}

/* The support function: how far a solid reaches along a unit vector. */
static double reach(const bench_shape *shape, od_vec3 along) {
    od_vec3 magnitudes = {fabs(along.x), fabs(along.y), fabs(along.z)};
    double farthest = -INFINITY;
    switch (shape->type) {
    case OD_SHAPE_BOX:
        return od_dot(shape->size, magnitudes) / 2;
    case OD_SHAPE_CYLINDER:
        return shape->radius * hypot(along.x, along.y) + shape->length / 2 * magnitudes.z;
    case OD_SHAPE_CONVEX:
        for (int i = 0; i < shape->point_count; i++) {
            farthest = fmax(farthest, od_dot(shape->points[i], along));
        }
        return farthest;
    default:
        return shape->radius + shape->length / 2 * magnitudes.z;
    }
}

double bench_lowest_point(const bench_compound *compound, od_pose pose) {
    double lowest = INFINITY;
    for (int i = 0; i < compound->collider_count; i++) {
        const bench_collider *collider = &compound->colliders[i];
        od_pose place = od_pose_mul(pose, collider->pose);
        od_vec3 down = od_unrotate(place.rotation, od_v3(0, 0, -1));
        lowest = fmin(lowest, place.position.z - reach(&collider->shape, down));
    }
    return lowest;
}

od_vec3 bench_terrain_vertex(const bench_terrain *terrain, int index) {
    int column = index % terrain->columns, row = index / terrain->columns;
    return od_v3((column - (terrain->columns - 1) / 2.0) * terrain->cell,
                 (row - (terrain->rows - 1) / 2.0) * terrain->cell, terrain->heights[index]);
}

int bench_terrain_triangle_count(const bench_terrain *terrain) {
    return 2 * (terrain->columns - 1) * (terrain->rows - 1);
}

int bench_terrain_corner(const bench_terrain *terrain, int corner) {
    int cell = corner / 6, up = terrain->columns;
    int first = cell + cell / (terrain->columns - 1);
    const int offsets[6] = {0, 1, up + 1, 0, up + 1, up};
    return first + offsets[corner % 6];
}

double bench_terrain_height(const bench_terrain *terrain, double x, double y) {
    double across = x / terrain->cell + (terrain->columns - 1) / 2.0;
    double along = y / terrain->cell + (terrain->rows - 1) / 2.0;
    if (!(across >= 0 && across < terrain->columns - 1 && along >= 0 &&
          along < terrain->rows - 1)) {
        return NAN;
    }
    int column = (int)across, row = (int)along;
    const double *near = &terrain->heights[row * terrain->columns + column];
    const double *far = near + terrain->columns;
    double u = across - column, v = along - row;
    return u >= v ? near[0] + u * (near[1] - near[0]) + v * (far[1] - near[1])
                  : near[0] + v * (far[0] - near[0]) + u * (far[1] - far[0]);
}
