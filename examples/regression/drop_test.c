/* Physics tests in cmocka. Run it in this folder, where its golden is. */
#include <odeon/cmocka.h>

static od_scene *create_drop(void) {
    od_scene *scene = od_scene_create(NULL);

    od_body_def ground = od_body_defaults();
    ground.name = "ground";
    ground.motion = OD_STATIC;
    ground.shape = od_plane_create();
    od_assert_made(od_body_create(scene, &ground));

    od_body_def ball = od_body_defaults();
    ball.name = "ball";
    ball.shape = od_sphere_create(0.1);
    ball.mass = 2;
    ball.pose = od_pose_at(0, 0, 0.3);
    od_assert_made(od_body_create(scene, &ball));
    return scene;
}

static void the_ball_lands_and_rests(void **state) {
    (void)state;
    od_scene *scene = create_drop();
    od_assert_runs(scene, 0.15);
    od_assert_apart(scene, "ball", "ground");
    od_assert_signal_near(scene, "ball.velocity.z", -9.81 * 0.15, 1e-4);

    od_assert_runs(scene, 1);
    od_assert_touching(scene, "ball", "ground");
    od_vec3 force = od_body_contact_force(od_scene_find_body(scene, "ball"));
    od_assert_vec3_near(force, od_v3(0, 0, 2 * 9.81), 0.05);
}

static void the_fall_is_as_it_was(void **state) {
    (void)state;
    od_assert_golden(create_drop(), 0.3, "ball.position.z", "drop.trace");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        od_unit_test(the_ball_lands_and_rests),
        od_unit_test(the_fall_is_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
