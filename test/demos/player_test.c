#include "director/stage.h"
#include "player.h"

static void record_demo(const demo *shown, __attribute__((unused)) od_scene *scene,
                        __attribute__((unused)) void *user) {
    journal_add(shown->name);
}

static void press(od_director *director, fake_window *window, od_key key) {
    window->key = key;
    assert_ok(od_director_advance(director, 0));
    assert_true(od_director_is_in_transition(director));
    window->key = 0;
    assert_ok(od_director_advance(director, 1));
}

TEST(the_page_keys_move_between_demos) {
    fake_window window = {0};
    od_director *director = od_director_create(create_fake_window(&window));
    demo_player player = {director, record_demo, .index = demo_find("newtons_cradle")};
    assert_ok(demo_player_start(&player));
    assert_ok(od_director_advance(director, 0));
    press(director, &window, OD_KEY_PAGE_UP);
    press(director, &window, OD_KEY_PAGE_DOWN);
    press(director, &window, OD_KEY_PAGE_DOWN);
    assert_journal("newtons-cradle dominoes newtons-cradle ragdolls");
    assert_int_equal(od_director_scene_count(director), 1);
    assert_true(od_scene_joint_count(od_director_scene(director)) > 50);

    /* The first scene is still in this test's pool; the two after it are gone. */
    assert_int_equal(od_live_object_count("scene"), 2);
}

TEST(every_demo_has_a_scene_and_a_check) {
    for (int i = 0; i < demo_count(); i++) {
        const demo *each = demo_at(i);
        assert_int_equal(demo_find(each->name), i);
        assert_true(each->build ? each->check && each->duration > 0 : each->scene_file != NULL);
    }
    assert_int_equal(demo_find("domino"), -1);
    assert_error_contains("did you mean \"dominoes\"");
    assert_null(demo_file("missing.yaml"));
    assert_error_contains("missing.yaml");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(the_page_keys_move_between_demos),
        POOLED_TEST(every_demo_has_a_scene_and_a_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
