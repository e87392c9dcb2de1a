/* The limit on overlapping pairs: a million, and 32 for each shape. */
#include "support/scene_text.h"
#include "support/yard.h"

static od_scene *crowd(od_space space, int threads, int count, od_mask collides_with) {
    od_scene_def def = od_scene_defaults();
    def.space = space;
    def.threads = threads;
    od_scene *scene = make_scene(&def);
    add_ground(scene);
    od_body_def ball = body_of(od_sphere_create(0.1), 1, od_v3(0, 0, 5));
    ball.collides_with = collides_with;
    for (int i = 0; i < count; i++) {
        add_body(scene, ball);
    }
    return scene;
}

TEST(a_crowd_at_one_point_stops_the_scene_before_anything_moves) {
    for (int way = 0; way < 3; way++) {
        od_scene *scene = crowd(way == 2 ? OD_SPACE_ODE : OD_SPACE_AUTO, 1 + way, 20000, 1);
        assert_int_equal(od_scene_step(scene, 1), OD_INVALID);
        assert_error_contains("tick 1 (at 0.002 s): more pairs of shapes overlap than the limit of "
                              "1640032: body \"body2\" is among 19999 others");
        assert_near(od_scene_read(scene, "body2.position.z"), 5, 0);
        assert_int_equal(od_scene_step(scene, 1), OD_INVALID);
    }
}

TEST(the_scene_goes_on_after_a_reset_and_a_remedy) {
    od_scene *scene = crowd(OD_SPACE_AUTO, 1, 1500, 1);
    assert_int_equal(od_scene_step(scene, 1), OD_INVALID);
    assert_ok(od_scene_reset(scene));
    for (int i = 1; i <= 1500; i++) {
        assert_ok(od_body_set_pose(od_scene_body(scene, i), od_pose_at(i, 0, 5)));
    }
    assert_ok(od_scene_step(scene, 1));
}

TEST(bodies_that_masks_keep_apart_have_a_higher_limit) {
    assert_ok(od_scene_step(crowd(OD_SPACE_AUTO, 1, 2000, 0), 1));
    assert_int_equal(od_scene_step(crowd(OD_SPACE_AUTO, 1, 10000, 0), 1), OD_INVALID);
    assert_error_contains("the limit of 21120512, counting those that do not collide");
}

TEST(a_file_is_refused_as_it_loads) {
    assert_refused("bodies: [{name: ball, " BALL
                   ", repeat: {count: [20000, 1, 1], spacing: [0, 0, 0]}}]",
                   "more pairs of shapes overlap than the limit of 1640000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_in_sandbox(a_crowd_at_one_point_stops_the_scene_before_anything_moves),
        cmocka_unit_test_in_sandbox(the_scene_goes_on_after_a_reset_and_a_remedy),
        cmocka_unit_test_in_sandbox(bodies_that_masks_keep_apart_have_a_higher_limit),
        cmocka_unit_test_in_sandbox(a_file_is_refused_as_it_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
