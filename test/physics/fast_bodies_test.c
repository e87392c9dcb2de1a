/* Bodies that cross many times their own size in a tick, against walls and triggers. */
#include "physics/collide/collide.h"
#include "physics/props.h"
#include "support/pooled.h"

#define RADIUS 0.02
#define THICKNESS 0.002

typedef struct shot {
    const prop *load, *wall;
    od_solver solver;
    od_pose frame; /* the wall's face is its XY plane */
} shot;

static void try_every_pair(int rounds, void (*fire)(const shot *, dice *)) {
    prop loads[LOADS], walls[FLOORS];
    make_loads(loads, RADIUS);
    make_floors(walls, 8, THICKNESS);
    dice d = {3};
    FOR_EACH_SOLVER (solver) {
        for (int i = 0; i < LOADS * FLOORS * rounds; i++) {
            OD_POOL_SCOPE;
            fire(&(shot){&loads[i % LOADS], &walls[i / LOADS % FLOORS], solver, roll_pose(&d, 20)},
                 &d);
        }
    }
    assert_no_case_off();
}

/* From between 1 and 2 m over the wall. The velocity is in the wall's axes. */
static od_body *launch(od_scene *scene, const shot *s, dice *d, od_vec3 velocity, bool tumbling) {
    od_pose start = od_pose_at(0, 0, 1);
    start.position = od_add(start.position, roll_vector(d, 0, 1));
    start.position.x -= 1;
    start.rotation = tumbling ? roll_pose(d, 0).rotation : start.rotation;
    od_body *body = add_prop(scene, OD_DYNAMIC, s->load, od_pose_mul(s->frame, start));
    assert_ok(od_body_set_velocity(body, od_rotate(s->frame.rotation, velocity)));
    if (tumbling) {
        assert_ok(od_body_set_angular_velocity(body, roll_vector(d, -100, 100)));
    }
    return body;
}

static double height_of(const shot *s, const od_body *body) {
    return od_pose_unapply(s->frame, od_body_center_of_mass(body)).z;
}

static void bounce_flat(const shot *s, dice *d) {
    od_scene *scene = wakeful_scene(s->solver, 0);
    double restitution = roll(d, 0, 1) < 0.25 ? 0 : roll(d, 0.2, 1), speed = roll(d, 40, 400);
    define_material(scene, "default", (od_surface){.restitution = restitution});
    add_prop(scene, OD_STATIC, s->wall, s->frame);
    od_body *body = launch(scene, s, d, od_v3(0.3 * speed, 0, -speed), false);
    run_for(scene, 2.1 / speed + 0.006);
    od_vec3 after = od_unrotate(s->frame.rotation, od_body_velocity(body));
    check_case("the rebound", after.z / speed, restitution, 0.01, s->load, s->wall, s->solver);
    check_case("the share of speed along the wall", after.x / (0.3 * speed), 1, 0.01, s->load,
               s->wall, s->solver);
    check_case("being in front", height_of(s, body) > 0.9 * RADIUS, 1, 0, s->load, s->wall,
               s->solver);
}

TEST(what_lands_flat_rebounds_by_the_restitution) {
    try_every_pair(2, bounce_flat);
}

static void tumble_in(const shot *s, dice *d) {
    od_scene *scene = wakeful_scene(s->solver, 0);
    define_material(scene, "default",
                    (od_surface){.friction = roll(d, 0, 0.8), .restitution = roll(d, 0, 0.6)});
    add_prop(scene, OD_STATIC, s->wall, s->frame);
    double speed = roll(d, 40, 400), lowest = INFINITY;
    od_body *body = launch(scene, s, d, od_v3(0.3 * speed, 0, -speed), true);
    double energy = od_scene_energy(scene);
    while (od_scene_time(scene) < 2.1 / speed + 0.01) {
        assert_ok(od_scene_step(scene, 1));
        lowest = fmin(lowest, height_of(s, body));
    }
    check_case("the centre's depth", fmin(lowest, 0), 0, 0, s->load, s->wall, s->solver);
    check_case("the gain of energy", fmax(od_scene_energy(scene) / energy - 1, 0), 0, 0, s->load,
               s->wall, s->solver);
}

TEST(what_tumbles_in_stays_in_front_and_gains_no_energy) {
    try_every_pair(20, tumble_in);
}

/* Blows and spin can leave a body half way into a wall, with no contact that will stop it. */
TEST(a_core_that_starts_in_a_wall_still_meets_it) {
    prop walls[FLOORS];
    make_floors(walls, 8, THICKNESS);
    for (const prop *wall = walls; wall < walls + FLOORS; wall++) {
        double fraction = 1;
        od_vec3 from = {0.1, 0.1, 0.008};
        assert_false(od_cast_inscribed_sphere(0.01, from, od_v3(1, 0.1, 0.008), wall->shape,
                                              &wall->pose, &fraction));
        assert_true(od_cast_inscribed_sphere(0.01, from, od_v3(0.2, 0.1, -0.008), wall->shape,
                                             &wall->pose, &fraction));
        assert_true(fraction < 0.5);
    }
}

/* Whatever gap is left as a tick begins, and however fast the impact spins it. */
TEST(a_tiny_part_stays_in_front_of_a_loose_sheet) {
    dice d = {9};
    for (int i = 0; i < 600; i++) {
        OD_POOL_SCOPE;
        double size = roll(&d, 2e-4, 2e-3), speed = roll(&d, 1, 10);
        const prop sheet = {"sheet", od_box_create(od_v3(1, 1, 0.001)), od_pose_identity()};
        const prop part = {"part",
                           i % 2 ? od_sphere_create(size / 2) : od_cylinder_create(0.006, size),
                           od_pose_identity()};
        od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, 0);
        od_body *wall = add_prop(scene, OD_DYNAMIC, &sheet, od_pose_at(0, 0, -0.0005));
        od_body *body =
            add_prop(scene, OD_DYNAMIC, &part, od_pose_at(0.01, 0, size / 2 + roll(&d, 0, 3e-4)));
        assert_ok(od_body_set_velocity(body, od_v3(roll(&d, 0, speed / 2), 0, -speed)));
        assert_ok(od_scene_step(scene, 5));
        assert_true(od_body_position(body).z > od_body_position(wall).z);
    }
}

static double jagged_relief(double x, double y) {
    return 0.04 * (x * x + y * y) + 0.5 * sin(5.17 * x + 3 * sin(3.11 * y)) * cos(4.33 * y);
}

/* One end lands, and the other comes down faster than any contact foresaw. */
TEST(a_pole_that_falls_on_jagged_ground_is_not_skewered) {
    const prop pole = {"pole", od_capsule_create(0.01, 1), od_pose_identity()};
    const prop grounds[] = {
        {"mesh", make_ground(OD_SHAPE_MESH, 16, 16, jagged_relief, 0), od_pose_identity()},
        {"terrain", make_ground(OD_SHAPE_HEIGHTFIELD, 16, 16, jagged_relief, 0),
         od_pose_identity()}};
    dice d = {7};
    for (int i = 0; i < 30; i++) {
        od_scene_def def = od_scene_defaults();
        def.step = 1.0 / 60;
        od_scene *scene = make_scene(&def);
        od_body *ground = add_prop(scene, OD_STATIC, &grounds[i % 2], od_pose_identity());
        od_pose start = roll_pose(&d, 2);
        start.position.z = 3;
        od_body *body = add_prop(scene, OD_DYNAMIC, &pole, start);
        assert_ok(od_body_set_velocity(body, od_v3(0, 0, roll(&d, -15, 0))));
        run_for(scene, 3);
        od_gap gap;
        assert_ok(od_body_distance(body, ground, &gap));
        check_case("the gap", gap.distance, 0.25, 0.26, &pole, &grounds[i % 2], def.solver);
    }
    assert_no_case_off();
}

static void cross_trigger(const shot *s, dice *d) {
    od_scene *scene = wakeful_scene(s->solver, 0);
    od_body_def def = body_of(s->wall->shape, NAN, od_v3(0, 0, 0));
    def.pose = od_pose_mul(s->frame, s->wall->pose);
    def.motion = OD_STATIC;
    def.trigger = true;
    add_body(scene, def);
    int enters = 0, exits = 0;
    od_bus_subscribe(od_scene_bus(scene), OD_TRIGGER_ENTER, count_message, &enters);
    od_bus_subscribe(od_scene_bus(scene), OD_TRIGGER_EXIT, count_message, &exits);
    double speed = roll(d, 40, 400);
    od_body *body = launch(scene, s, d, od_v3(0, 0, -speed), true);
    run_for(scene, 4.2 / speed + 0.006); /* the terrain is 2 m deep */

    check_case("the count of enters", enters, 1, 0, s->load, s->wall, s->solver);
    check_case("the count of exits", exits, od_shape_get_type(s->wall->shape) != OD_SHAPE_PLANE, 0,
               s->load, s->wall, s->solver);
    check_case("the speed", od_length(od_body_velocity(body)), speed, 0.5, s->load, s->wall,
               s->solver);
}

TEST(a_thin_trigger_sees_one_enter_and_one_exit) {
    try_every_pair(2, cross_trigger);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(what_lands_flat_rebounds_by_the_restitution),
        POOLED_TEST(what_tumbles_in_stays_in_front_and_gains_no_energy),
        POOLED_TEST(a_core_that_starts_in_a_wall_still_meets_it),
        POOLED_TEST(a_tiny_part_stays_in_front_of_a_loose_sheet),
        POOLED_TEST(a_pole_that_falls_on_jagged_ground_is_not_skewered),
        POOLED_TEST(a_thin_trigger_sees_one_enter_and_one_exit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
