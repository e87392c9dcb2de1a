/* Boulders, each the hull of a few random points, roll down into a valley. */
#include "demo.h"

enum { GRID = 97, BOULDERS = 120, CORNERS = 24 };

static const double side = 48;

static double river_x(double y) {
    return 2.5 * sin(y / 5);
}

/* A winding valley about 7 m deep, with waves along its sides and small bumps all over. */
static double height_at(double x, double y) {
    double from_river = x - river_x(y);
    double valley = 7 * (1 - exp(-from_river * from_river / 70));
    return valley * (1 + 0.18 * sin(y / 3.1 + x / 6)) + 0.22 * sin(1.1 * x) * cos(0.9 * y);
}

static od_body *add_terrain(od_scene *scene) {
    double heights[GRID * GRID];
    for (int row = 0; row < GRID; row++) {
        for (int column = 0; column < GRID; column++) {
            heights[row * GRID + column] =
                height_at(side * (column / (GRID - 1.0) - 0.5), side * (row / (GRID - 1.0) - 0.5));
        }
    }
    od_body_def def = od_body_defaults();
    def.motion = OD_STATIC;
    def.shape = od_heightfield_create(side, side, heights, GRID, GRID);
    return def.shape ? od_body_create(scene, &def) : NULL;
}

static od_body *add_boulder(od_scene *scene, int index) {
    static const uint32_t stones[] = {0xc9b79c, 0xb5714f, 0x8d8f96, 0xe0d5c0, 0xd09a5b};
    double size = demo_random(scene, 0.35, 0.75);
    od_vec3 corners[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        corners[i] = od_rotate(demo_random_rotation(scene), od_v3(size, 0, 0));
    }
    /* Rows of six, three on each bank. */
    int row = index / 6;
    double y = 1.6 * row - 14;
    double x = river_x(y) + (index % 2 ? 1 : -1) * (4.5 + 1.6 * (index % 3));
    od_vec3 place = {x, y, height_at(x, y) + demo_random(scene, 1.5, 4)};
    od_body_def def =
        demo_body(od_convex_create(corners, CORNERS, CORNERS), place, stones[index % 5]);
    def.density = 2600;
    return def.shape ? od_body_create(scene, &def) : NULL;
}

static od_scene *build(void) {
    od_scene_def def = od_scene_defaults();
    def.step = 1.0 / 120;
    od_scene *scene = od_scene_create(&def);
    bool is_built = scene && add_terrain(scene);
    for (int i = 0; is_built && i < BOULDERS; i++) {
        is_built = add_boulder(scene, i) != NULL;
    }
    return is_built && demo_look(scene, od_v3(1, -22, 10), od_v3(-0.5, -4, 1.5)) ? scene : NULL;
}

static void check(od_scene *scene, demo_report *report) {
    const od_shape *terrain = od_body_collider(od_scene_body(scene, 0), 0)->shape;
    int buried = 0, in_the_valley = 0;
    for (int i = 1; i <= BOULDERS; i++) {
        const od_body *boulder = od_scene_body(scene, i);
        const od_shape *hull = od_body_collider(boulder, 0)->shape;
        for (int k = 0; k < od_shape_vertex_count(hull); k++) {
            od_vec3 corner = od_pose_apply(od_body_pose(boulder), od_shape_vertex(hull, k));
            buried += !(corner.z > od_heightfield_height(terrain, corner.x, corner.y) - 0.02);
        }
        in_the_valley += od_body_position(boulder).z < 2;
    }
    demo_expect(report, "corners over 2 cm below the ground", buried, 0, 0);
    demo_expect(report, "boulders on the valley's floor", in_the_valley, 0.75 * BOULDERS, BOULDERS);
}

const demo terrain_demo = {
    .name = "terrain",
    .summary = "convex boulders roll down a heightfield",
    .picture_time = 2,
    .build = build,
    .duration = 5,
    .check = check,
};
