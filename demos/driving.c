/* Drive an off-roader over hills, two ramps and a wall of boxes. A driver shows the way until you
 * touch a control. */
#include "dashboard.h"

#include <stdio.h>
#include <stdlib.h>

enum { GRID = 161, WALL_COLUMNS = 8, WALL_ROWS = 4, TOUR_POINTS = 240 };

#define FIELD 400.0 /* m across */
#define WALL_X 45.0
#define BOX 0.9
#define CRAWL 0.5 /* m/s: slow enough to change direction */

/* Level around the ramps and the wall, and rising at the rim to keep the car in. */
static double height_at(double x, double y) {
    double wild = fmin(fmax((hypot(x / 2.5, y) - 22) / 30, 0), 1);
    double hills = 2.2 * sin(x / 17 + 1) * cos(y / 21) + 0.7 * sin(x / 7 + y / 9);
    double rim = fmax(fmax(fabs(x), fabs(y)) - 0.42 * FIELD, 0);
    return wild * wild * (3 - 2 * wild) * hills + 0.025 * rim * rim;
}

static bool add_terrain(od_scene *scene) {
    double *heights = malloc(sizeof *heights * GRID * GRID);
    for (int i = 0; heights && i < GRID * GRID; i++) {
        div_t at = div(i, GRID);
        heights[i] = height_at(FIELD * (at.rem / (GRID - 1.0) - 0.5),
                               FIELD * (at.quot / (GRID - 1.0) - 0.5));
    }
    od_body_def def = od_body_defaults();
    def.name = "terrain";
    def.motion = OD_STATIC;
    def.shape = od_heightfield_create(FIELD, FIELD, heights, GRID, GRID);
    def.color = od_color_hex(0x7f9c62);
    free(heights);
    return def.shape && od_body_create(scene, &def);
}

static bool add_ramp(od_scene *scene, const char *name, double x, double y, double height) {
    const od_vec3 corners[] = {{0, -2.5, 0}, {0, 2.5, 0},       {9, -2.5, 0},
                               {9, 2.5, 0},  {8, -2.5, height}, {8, 2.5, height}};
    od_body_def def = od_body_defaults();
    def.name = name;
    def.motion = OD_STATIC;
    def.shape = od_convex_create(corners, 6, 6);
    def.pose = od_pose_at(x, y, 0);
    def.color = od_color_hex(0x8a8f98);
    return def.shape && od_body_create(scene, &def);
}

static bool add_wall(od_scene *scene) {
    od_body_def def = od_body_defaults();
    def.shape = od_box_create(od_v3(BOX, BOX, BOX));
    def.mass = 8;

    /* Boxes that grip the ground would roll under the car instead of scattering. */
    od_material_def cardboard = od_material_defaults();
    cardboard.name = "cardboard";
    cardboard.surface.friction = 0.12;
    def.material = od_scene_define_material(scene, &cardboard);
    bool built = def.shape && def.material != OD_NO_MATERIAL;
    for (int row = 0; row < WALL_ROWS; row++) {
        for (int column = 0; built && column < WALL_COLUMNS - row; column++) {
            char name[32];
            (void)snprintf(name, sizeof name, "box_%d_%d", row, column);
            def.name = name;
            def.pose = od_pose_at(WALL_X, 1.04 * BOX * (column - (WALL_COLUMNS - row - 1) / 2.0),
                                  BOX * (row + 0.5));
            built = od_body_create(scene, &def) != NULL;
        }
    }
    return built;
}

/* Two straights and two half circles. The first straight crosses the low ramp and the wall. */
static od_vec3 tour_point(double share) {
    const double straight = 140, radius = 45;
    double along = fmod(2 * share, 1) * (straight + OD_PI * radius);
    double angle = fmax(along - straight, 0) / radius, sense = share < 0.5 ? 1 : -1;
    double x = sense * (fmin(along, straight) - straight / 2 + radius * sin(angle));
    double y = radius - sense * radius * cos(angle);
    return od_v3(x, y, height_at(x, y));
}

static bool add_car(od_scene *scene) {
    od_vec3 tour[TOUR_POINTS];
    for (int i = 0; i < TOUR_POINTS; i++) {
        tour[i] = tour_point((double)i / TOUR_POINTS);
    }
    od_vehicle_def *def = od_ready_vehicle("offroader");
    if (!def) {
        return false;
    }
    def->chassis->name = "car";
    def->chassis->pose = od_pose_at(-45, 0, 0);
    od_vehicle *car = od_vehicle_create(scene, def);
    od_driver_def driver = od_driver_defaults();
    driver.speed = 14;
    driver.path = tour;
    driver.path_count = TOUR_POINTS;
    driver.loop = true;
    driver.preview = 0.9;
    od_node *camera = demo_look(scene, od_v3(-55, 0, 4.6), od_v3(-45, 0, 1.6));
    return car && od_driver_create(car, &driver) && camera &&
           od_camera_follow(camera, od_body_node(od_vehicle_chassis(car))) == OD_OK;
}

static od_scene *build(void) {
    od_scene_def def = od_scene_defaults();
    def.step = 0.004;
    od_scene *scene = od_scene_create(&def);
    od_material_def grip = od_material_defaults();
    grip.name = "default";
    grip.surface.friction = 0.85;
    bool built = scene && od_scene_define_material(scene, &grip) != OD_NO_MATERIAL &&
                 add_terrain(scene) && add_ramp(scene, "ramp", -5, 0, 1.1) &&
                 add_ramp(scene, "high_ramp", -5, 9, 2.2) && add_wall(scene) && add_car(scene);
    return built ? scene : NULL;
}

typedef struct controls {
    double forward, back, steer, handbrake;
    bool recover;
} controls;

static double held(const od_view *view, od_key arrow, od_key letter) {
    return od_view_key_is_down(view, arrow) || od_view_key_is_down(view, letter);
}

static double pad(const od_view *view, od_gamepad_control control) {
    return od_view_gamepad(view, 0, control);
}

static controls read_controls(const od_view *view) {
    double steer =
        held(view, OD_KEY_LEFT, 'a') - held(view, OD_KEY_RIGHT, 'd') - pad(view, OD_PAD_LEFT_X);
    return (controls){
        .forward = fmax(held(view, OD_KEY_UP, 'w'), pad(view, OD_PAD_RIGHT_TRIGGER)),
        .back = fmax(held(view, OD_KEY_DOWN, 's'), pad(view, OD_PAD_LEFT_TRIGGER)),
        .steer = fmin(fmax(steer, -1), 1),
        .handbrake = fmax(od_view_key_is_down(view, OD_KEY_SHIFT), pad(view, OD_PAD_A)),
        .recover = od_view_key_is_down(view, OD_KEY_ENTER) || pad(view, OD_PAD_Y) > 0,
    };
}

/* A metre above whatever is there, which may be a ramp. */
static void put_on_wheels(od_vehicle *car) {
    const double above_ramps = 5;
    const od_body *chassis = od_vehicle_chassis(car);
    od_pose pose = od_body_pose(chassis);
    pose.position.z = height_at(pose.position.x, pose.position.y) + above_ramps;
    od_query_def query = od_query_defaults();
    query.ignore = chassis;
    od_hit below = {0};
    od_scene_cast_ray(od_body_scene(chassis), (od_ray){pose.position, {0, 0, -1}, above_ramps},
                      &query, &below);
    pose.position.z += 1 - below.distance;
    pose.rotation = od_quat_from_rpy(od_v3(0, 0, od_quat_to_rpy(pose.rotation).z));
    od_vehicle_set_pose(car, pose);
    od_vehicle_set_velocity(car, od_v3(0, 0, 0), od_v3(0, 0, 0));
}

/* The key against the way of travel brakes, and then drives the other way. */
static void drive(od_vehicle *car, controls asked) {
    double speed = od_vehicle_local_velocity(car).x;
    if (asked.back > 0 && asked.forward == 0 && speed < CRAWL) {
        od_vehicle_set(car, OD_GEAR, OD_REVERSE);
    } else if (asked.forward > 0 && speed > -CRAWL) {
        od_vehicle_set(car, OD_AUTOMATIC, 1);
    }
    bool backing = od_vehicle_get(car, OD_GEAR) < 0;
    bool waiting = asked.forward == 0 && asked.back == 0 && fabs(speed) < CRAWL;
    od_vehicle_set(car, OD_BRAKE, waiting ? 0.5 : backing ? asked.forward : asked.back);
    od_vehicle_set(car, OD_HANDBRAKE, asked.handbrake);

    /* A key is all or nothing, so it steers only as far as the tyres can follow, and a tight turn
     * eases the throttle. */
    double steer = asked.steer * fmin(0.05 + 30 / (speed * speed + 1), 1);
    od_vehicle_set(car, OD_STEER, steer);
    od_vehicle_set(car, OD_THROTTLE,
                   (backing ? asked.back : asked.forward) * (1 - 0.6 * fabs(steer)));
    if (asked.recover) {
        put_on_wheels(car);
    }
}

static void frame(od_scene *scene, od_view *view) {
    od_vehicle *car = od_scene_find_vehicle(scene, "car");
    if (!car) {
        return;
    }
    controls asked = read_controls(view);
    od_driver *driver = od_vehicle_driver(car);
    if (!driver || asked.forward + asked.back + fabs(asked.steer) + asked.handbrake > 0 ||
        asked.recover) {
        od_driver_remove(driver);
        drive(car, asked);
    } else {
        od_sketch_note(od_view_sketch(view), OD_BOTTOM_LEFT,
                       "Press an arrow key to take the wheel");
    }
    demo_dashboard(view, OD_BOTTOM_RIGHT, car);
}

static void check(od_scene *scene, demo_report *report) {
    demo_expect(report, "metres driven", od_scene_read(scene, "car/driver.progress"), 220, 305);
    demo_expect(report, "metres from the path", od_scene_read(scene, "car/driver.offset"), -2, 2);
    demo_expect(report, "roll", od_scene_read(scene, "car.rpy.x"), -0.4, 0.4);
    demo_expect(report, "metres that the middle box was knocked",
                od_scene_read(scene, "box_1_3.position.x") - WALL_X, 3, INFINITY);
}

const demo driving_demo = {
    .name = "driving",
    .summary = "drive an off-roader over hills, ramps and a wall of boxes",
    .keys = "Arrows, WASD   drive, brake and reverse (triggers, left stick)\n"
            "Shift          handbrake (A)\n"
            "Enter          put the car back on its wheels (Y)",
    .picture_time = 8.3,
    .build = build,
    .frame = frame,
    .duration = 20,
    .check = check,
};
