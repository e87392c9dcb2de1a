#include "parts.h"
#include "scenes.h"

#include "base/scalar.h"

enum { SPHERES_PER_ROW = 10, SPHERES = SPHERES_PER_ROW * SPHERES_PER_ROW };
enum { RAYS_PER_BOX = 10, FIRST_BOX = 1, WIDEST_LAUNCH = 100 };
static const double pitch = 10;

/* A box depends only on its place, so a larger grid has the same middle as a smaller one. */
static bench_description scatter_boxes(bench_grid grid, bool asleep) {
    int count = grid.columns * grid.rows;
    bench_description scene = bench_begin(count + 2, count + 1 + SPHERES);
    scene.sleep = asleep;
    bench_add_ground(&scene, grid.columns * pitch + 200, grid.rows * pitch + 200);
    for (int i = 0; i < count; i++) {
        double x = bench_centered(i % grid.columns, grid.columns, pitch);
        double y = bench_centered(i / grid.columns, grid.rows, pitch);
        uint64_t seed = (uint64_t)llround(x * 1e6 + y);
        double length = bench_random(&seed, 1, 4), width = bench_random(&seed, 1, 4);
        double height = bench_random(&seed, 1, 4), yaw = bench_random(&seed, 0, 2 * OD_PI);
        int box = bench_add_box(&scene, length, width, height);
        od_pose pose = {{x, y, height / 2}, od_quat_from_rpy(od_v3(0, 0, yaw))};
        double mass = asleep ? bench_solid_mass(&scene.shapes[box]) : 0;
        bench_add_body(&scene, box, mass, pose)->asleep = asleep;
    }
    return scene;
}

/* From crossings of the lanes between the boxes. However large the grid, they start within its
 * middle WIDEST_LAUNCH columns, so that more boxes do not change what the spheres meet. */
static void launch_spheres(bench_description *scene, bench_grid grid) {
    int sphere = bench_add_shape(scene, (bench_shape){.type = OD_SHAPE_SPHERE, .radius = 0.5});
    int crossings_apart =
        od_max_int(1, od_min_int(grid.columns, WIDEST_LAUNCH) / (SPHERES_PER_ROW + 2));
    uint64_t seed = 2;
    for (int i = 0; i < SPHERES; i++) {
        int column = i % SPHERES_PER_ROW - SPHERES_PER_ROW / 2;
        int row = i / SPHERES_PER_ROW - SPHERES_PER_ROW / 2;
        od_pose crossing =
            od_pose_at(column * crossings_apart * pitch, row * crossings_apart * pitch, 0.5);
        double heading = bench_random(&seed, 0, 2 * OD_PI);
        bench_body *body =
            bench_add_body(scene, sphere, bench_solid_mass(&scene->shapes[sphere]), crossing);
        body->velocity = od_v3(10 * cos(heading), 10 * sin(heading), 0);
    }
}

bench_description bench_sparse(bench_grid grid) {
    bench_description scene = scatter_boxes(grid, false);
    launch_spheres(&scene, grid);
    return scene;
}

bench_description bench_sleep(bench_grid grid) {
    bench_description scene = scatter_boxes(grid, true);
    launch_spheres(&scene, grid);
    return scene;
}

/* Clips the ray against the box's three pairs of faces. */
static double distance_to_box(const od_ray *ray, od_pose pose, od_vec3 size) {
    od_vec3 origin = od_pose_unapply(pose, ray->origin);
    od_vec3 direction = od_unrotate(pose.rotation, ray->direction);
    double enter = 0, leave = ray->range;
    for (int axis = 0; axis < 3; axis++) {
        double half = od_component(size, axis) / 2;
        double low = (-half - od_component(origin, axis)) / od_component(direction, axis);
        double high = (half - od_component(origin, axis)) / od_component(direction, axis);
        enter = od_max(enter, od_min(low, high));
        leave = od_min(leave, od_max(low, high));
    }
    return enter <= leave ? enter : ray->range;
}

static int nearest_cell(double coordinate, int count) {
    return (int)od_clamp(coordinate / pitch + count / 2.0, 0, count - 1);
}

static double true_distance(const bench_description *scene, bench_grid grid, const od_ray *ray) {
    od_vec3 from = ray->origin, to = od_add_scaled(from, ray->direction, ray->range);
    int first_column = nearest_cell(od_min(from.x, to.x), grid.columns);
    int last_column = nearest_cell(od_max(from.x, to.x), grid.columns);
    int last_row = nearest_cell(od_max(from.y, to.y), grid.rows);
    double nearest = ray->range;
    for (int row = nearest_cell(od_min(from.y, to.y), grid.rows); row <= last_row; row++) {
        for (int column = first_column; column <= last_column; column++) {
            const bench_body *box = &scene->bodies[FIRST_BOX + row * grid.columns + column];
            nearest =
                od_min(nearest, distance_to_box(ray, box->pose, scene->shapes[box->shape].size));
        }
    }
    return nearest;
}

/* Engines disagree about a ray that starts inside a box, so none does. */
static od_vec3 clear_origin(bench_grid grid, uint64_t *seed) {
    const double widest_box_reach = 2.9;
    for (;;) {
        double x = bench_random(seed, -0.5, 0.5) * grid.columns * pitch;
        double y = bench_random(seed, -0.5, 0.5) * grid.rows * pitch;
        double box_x = bench_centered(nearest_cell(x, grid.columns), grid.columns, pitch);
        double box_y = bench_centered(nearest_cell(y, grid.rows), grid.rows, pitch);
        if (hypot(x - box_x, y - box_y) > widest_box_reach) {
            return od_v3(x, y, 1.5);
        }
    }
}

bench_description bench_rays(bench_grid grid) {
    bench_description scene = scatter_boxes(grid, false);
    scene.ray_count = RAYS_PER_BOX * grid.columns * grid.rows;
    scene.rays = bench_allocate(scene.ray_count, sizeof *scene.rays);
    scene.true_distances = bench_allocate(scene.ray_count, sizeof *scene.true_distances);
    uint64_t seed = 3;
    for (int i = 0; i < scene.ray_count; i++) {
        od_vec3 origin = clear_origin(grid, &seed);
        double heading = bench_random(&seed, 0, 2 * OD_PI);
        double slope = bench_random(&seed, -0.02, 0.02);
        scene.rays[i] =
            (od_ray){origin, od_normalize(od_v3(cos(heading), sin(heading), slope)), 50};
        scene.true_distances[i] = true_distance(&scene, grid, &scene.rays[i]);
    }
    return scene;
}
