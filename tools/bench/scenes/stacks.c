#include "parts.h"
#include "scenes.h"

bench_description bench_pyramid(bench_grid grid) {
    int base = grid.columns;
    bench_description scene = bench_begin(2, 1 + base * (base + 1) / 2);
    bench_add_ground(&scene, 100, 100);
    int box = bench_add_box(&scene, 1, 1, 1);
    for (int row = 0; row < base; row++) {
        for (int i = 0; i < base - row; i++) {
            od_pose pose = od_pose_at(bench_centered(i, base - row, 1.05), 0, row + 0.5);
            bench_add_body(&scene, box, bench_solid_mass(&scene.shapes[box]), pose);
        }
    }
    return scene;
}

bench_description bench_pile(bench_grid grid) {
    const double pitch = 0.9;
    int per_layer = grid.columns * grid.rows, count = 10 * per_layer;
    bench_description scene = bench_begin(6, 5 + count);
    bench_add_pit(&scene, grid.columns * pitch + 0.2, grid.rows * pitch + 0.2);
    int first_shape = bench_add_box(&scene, 0.5, 0.5, 0.5);
    bench_add_shape(&scene, (bench_shape){.type = OD_SHAPE_SPHERE, .radius = 0.25});
    bench_add_shape(&scene, (bench_shape){.type = OD_SHAPE_CAPSULE, .radius = 0.15, .length = 0.3});

    uint64_t seed = 1;
    for (int i = 0; i < count; i++) {
        int shape = first_shape + i % 3, layer = i / per_layer;
        od_vec3 place = od_v3(bench_centered(i % grid.columns, grid.columns, pitch),
                              bench_centered(i % per_layer / grid.columns, grid.rows, pitch),
                              0.5 + layer * pitch);
        bench_add_body(&scene, shape, bench_solid_mass(&scene.shapes[shape]),
                       od_pose_make(place, bench_random_rotation(&seed)));
    }
    return scene;
}
