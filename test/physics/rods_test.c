/* Slender bodies that roll fast about their length while they touch a floor. */
#include "physics/props.h"
#include "support/pooled.h"

enum { RODS = 2 };

#define RADIUS 0.005

static void try_every_pair(void (*trial)(const prop *rod, const prop *floor, od_solver, dice *)) {
    const prop rods[RODS] = {{"capsule", od_capsule_create(RADIUS, 0.3), lying_at(RADIUS)},
                             {"cylinder", od_cylinder_create(RADIUS, 0.3), lying_at(RADIUS)}};
    prop floors[FLOORS];
    make_floors(floors, 40, 0.1);
    dice d = {5};
    FOR_EACH_SOLVER (solver) {
        for (int i = 0; i < RODS * FLOORS; i++) {
            OD_POOL_SCOPE;
            trial(&rods[i % RODS], &floors[i / RODS], solver, &d);
        }
    }
    assert_no_case_off();
}

/* Its gyroscopic torque is a twentieth of what would lift one end, so it stays down. */
static void roll_and_yaw(const prop *rod, const prop *floor, od_solver solver, OD_UNUSED dice *d) {
    od_scene *scene = wakeful_scene(solver, G);
    define_material(scene, "default", (od_surface){.friction = 0});
    add_prop(scene, OD_STATIC, floor, od_pose_identity());
    od_body *body = add_prop(scene, OD_DYNAMIC, rod, od_pose_identity());
    assert_ok(od_body_set_angular_velocity(body, od_v3(0, 600, 10)));
    double farthest = 0;
    for (int tick = 0; tick < 500; tick++) {
        assert_ok(od_scene_step(scene, 1));
        farthest = fmax(farthest, fabs(od_body_position(body).z - RADIUS));
    }
    od_vec3 axis = od_rotate(od_body_pose(body).rotation, od_v3(0, 0, -1));
    check_case("the change in height", farthest, 0, 1e-4, rod, floor, solver);
    check_case("the roll", od_dot(od_body_angular_velocity(body), axis), 600, 1, rod, floor,
               solver);
    check_case("the heading's error", od_distance(axis, od_v3(-sin(10), cos(10), 0)), 0, 0.02, rod,
               floor, solver);
}

TEST(a_rod_that_rolls_and_yaws_on_ice_stays_level) {
    try_every_pair(roll_and_yaw);
}

static void note_depth(const od_contact *contact, void *deepest) {
    *(double *)deepest = fmax(*(double *)deepest, contact->depth);
}

/* On ice no force does work but gravity, while it topples. */
TEST(a_leaning_rod_that_spins_on_its_rim_does_not_sink) {
    FOR_EACH_SOLVER (solver) {
        od_scene *scene = wakeful_scene(solver, G);
        define_material(scene, "default", (od_surface){.friction = 0});
        add_ground(scene);
        double lean = 0.3, height = 0.2 * cos(lean) + RADIUS * sin(lean);
        od_body_def def = body_of(od_cylinder_create(RADIUS, 0.4), 1, od_v3(0, 0, height));
        def.pose.rotation = od_quat_from_rpy(od_v3(lean, 0, 0));
        def.angular_velocity = od_rotate(def.pose.rotation, od_v3(0, 0, 150));
        add_body(scene, def);
        double energy = od_scene_energy(scene), deepest = 0;
        for (int tick = 0; tick < 75; tick++) {
            assert_ok(od_scene_step(scene, 1));
            assert_ok(od_scene_visit_contacts(scene, note_depth, &deepest));
        }
        assert_near(deepest, 0, 5e-5);
        assert_near(od_scene_energy(scene), energy, 0.005 * energy);
    }
}

static void throw_down(const prop *rod, const prop *floor, od_solver solver, dice *d) {
    od_scene *scene = wakeful_scene(solver, G);
    define_material(scene, "default",
                    (od_surface){.friction = 0.6, .restitution = roll(d, 0, 1) < 0.5 ? 0 : 0.5});
    add_prop(scene, OD_STATIC, floor, od_pose_identity());
    od_pose start = od_pose_make(od_v3(0, 0, 0.5), roll_pose(d, 0).rotation);
    od_body *body = add_prop(scene, OD_DYNAMIC, rod, start);
    assert_ok(od_body_set_velocity(body, roll_vector(d, -4, 4)));
    assert_ok(od_body_set_angular_velocity(body, roll_vector(d, -15, 15)));
    double first = od_scene_energy(scene), least = first, gain = 0;
    for (int tick = 0; tick < 1000; tick++) {
        assert_ok(od_scene_step(scene, 1));
        gain = fmax(gain, od_scene_energy(scene) - least);
        least = fmin(least, od_scene_energy(scene));
    }
    check_case("the share of energy gained", gain / first, 0, 0.005, rod, floor, solver);
}

TEST(a_thrown_rod_gains_no_energy) {
    try_every_pair(throw_down);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rod_that_rolls_and_yaws_on_ice_stays_level),
        cmocka_unit_test(a_leaning_rod_that_spins_on_its_rim_does_not_sink),
        cmocka_unit_test(a_thrown_rod_gains_no_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
