#include "parts.h"
#include "scenes.h"

enum { SOLID_KINDS = 5 };

/* Hills with slopes of up to about one in five, and smaller bumps on them. */
static double hill_height(double x, double y, double scale) {
    x /= scale;
    y /= scale;
    return scale * (0.4 * sin(0.4 * x) * cos(0.33 * y) + 0.04 * sin(1.7 * x + 1) * sin(2.1 * y));
}

static void add_hills(bench_description *scene, od_shape_type type, bench_terrain terrain,
                      double scale) {
    int count = terrain.columns * terrain.rows;
    terrain.heights = bench_allocate(count, sizeof *terrain.heights);
    for (int i = 0; i < count; i++) {
        od_vec3 vertex = bench_terrain_vertex(&terrain, i);
        terrain.heights[i] = hill_height(vertex.x, vertex.y, scale);
    }
    scene->terrain = terrain;
    bench_add_body(scene, bench_add_shape(scene, (bench_shape){.type = type}), 0,
                   od_pose_identity());
}

/* Points in opposite pairs, so that the centre of mass is at the origin. */
static bench_shape random_rock(double radius, uint64_t *seed) {
    const int count = 16;
    od_vec3 *points = bench_allocate(count, sizeof *points);
    for (int i = 0; i < count; i += 2) {
        points[i] = od_rotate(bench_random_rotation(seed), od_v3(radius, 0, 0));
        points[i + 1] = od_negate(points[i]);
    }
    return (bench_shape){
        .type = OD_SHAPE_CONVEX, .radius = radius, .points = points, .point_count = count};
}

static bench_description drop_solids(bench_grid grid, od_shape_type type, bench_terrain terrain) {
    const double pitch = 1.5;
    int count = grid.columns * grid.rows;
    uint64_t seed = 4;
    bench_description scene = bench_begin(1 + SOLID_KINDS, 1 + count);
    add_hills(&scene, type, terrain, 1);
    int first_shape = bench_add_box(&scene, 0.5, 0.5, 0.5);
    bench_add_shape(&scene, (bench_shape){.type = OD_SHAPE_SPHERE, .radius = 0.25});
    bench_add_shape(&scene, (bench_shape){.type = OD_SHAPE_CAPSULE, .radius = 0.15, .length = 0.3});
    bench_add_shape(&scene,
                    (bench_shape){.type = OD_SHAPE_CYLINDER, .radius = 0.25, .length = 0.4});
    bench_add_shape(&scene, random_rock(0.35, &seed));
    for (int i = 0; i < count; i++) {
        int row = i / grid.columns, shape = first_shape + (i + row) % SOLID_KINDS;
        double x = bench_centered(i % grid.columns, grid.columns, pitch);
        double y = bench_centered(row, grid.rows, pitch);
        od_vec3 place = od_v3(x, y, hill_height(x, y, 1) + bench_random(&seed, 1, 3));
        bench_add_body(&scene, shape, bench_solid_mass(&scene.shapes[shape]),
                       od_pose_make(place, bench_random_rotation(&seed)));
    }
    return scene;
}

bench_description bench_mesh_drop(bench_grid grid) {
    return drop_solids(grid, OD_SHAPE_MESH, (bench_terrain){NULL, 401, 251, 0.25});
}

bench_description bench_heightfield_drop(bench_grid grid) {
    return drop_solids(grid, OD_SHAPE_HEIGHTFIELD, (bench_terrain){NULL, 1025, 1025, 0.25});
}

bench_description bench_cars(bench_grid grid) {
    const double pitch = 40, hill_scale = 3, speed = 10;
    int count = grid.columns * grid.rows;
    bench_description scene = bench_begin(2, 1 + count);
    scene.car = (bench_car){.half_wheelbase = 1.35,
                            .track = 1.6,
                            .wheel_z = -0.3,
                            .wheel_radius = 0.33,
                            .spring = 32000,
                            .damper = 3200,
                            .travel = 0.15,
                            .steering = 0.07,
                            .drive_torque = 50};
    add_hills(&scene, OD_SHAPE_HEIGHTFIELD, (bench_terrain){NULL, 513, 513, 1}, hill_scale);
    int chassis = bench_add_box(&scene, 4.2, 1.7, 0.5);
    for (int i = 0; i < count; i++) {
        double x = bench_centered(i % grid.columns, grid.columns, pitch);
        double y = bench_centered(i / grid.columns, grid.rows, pitch);
        od_vec3 uphill =
            od_v3(hill_height(x + 1, y, hill_scale) - hill_height(x - 1, y, hill_scale),
                  hill_height(x, y + 1, hill_scale) - hill_height(x, y - 1, hill_scale), -2);
        od_quat tilt = od_quat_between(od_v3(0, 0, -1), uphill);
        od_vec3 place = od_v3(x, y, hill_height(x, y, hill_scale) + 0.7);
        bench_body *car = bench_add_body(&scene, chassis, 1500, od_pose_make(place, tilt));
        car->velocity = od_rotate(tilt, od_v3(speed, 0, 0));
        car->car = true;
    }
    return scene;
}
