#include "director/stage.h"

static const od_transition fade = {OD_FADE, 0.4};

static void run_frame(od_director *director) {
    assert_ok(od_director_advance(director, 0.1));
}

TEST(a_cut_waits_for_its_point_in_the_frame) {
    od_scene *old = create_hooked_scene("old");
    od_director *director = start_director(old, NULL);
    od_bus_subscribe(od_director_bus(director), OD_AFTER_UPDATE, record_topic, NULL);
    od_bus_subscribe(od_director_bus(director), OD_PRE_FRAME, record_topic, NULL);
    assert_ok(od_director_replace(director, create_hooked_scene("skipped"), NULL));
    assert_ok(od_director_replace(director, create_hooked_scene("new"), NULL));
    assert_ptr_equal(od_director_scene(director), old);
    run_frame(director);
    assert_journal("after_update old.exit_start old.exit old.cleanup new.enter new.enter_finish "
                   "pre_frame");
    assert_int_equal(od_reference_count(old), 1);
}

TEST(push_covers_a_scene_and_pop_uncovers_it) {
    od_scene *under = create_hooked_scene("under");
    od_director *director = start_director(under, NULL);
    od_node *node = od_node_create("node");
    assert_ok(od_node_add_child(od_scene_root(under), node));
    od_timer_def timer = od_timer_defaults();
    timer.function = journal_timer;
    timer.user = WORD("timer");
    timer.delay = 0.3;
    timer.count = 1;
    od_node_schedule(node, od_director_scheduler(director), &timer);
    od_node_subscribe(node, od_director_bus(director), OD_POST_FRAME, journal_message,
                      WORD("heard"));

    assert_ok(od_director_push(director, create_hooked_scene("over"), NULL));
    for (int i = 0; i < 10; i++) {
        run_frame(director);
    }
    assert_journal("under.exit_start under.exit over.enter over.enter_finish");
    assert_int_equal(od_scene_tick(under), 0);
    assert_int_equal(od_director_scene_count(director), 2);

    assert_ok(od_director_pop(director, NULL));
    run_frame(director);
    assert_journal("over.exit_start over.exit over.cleanup under.enter under.enter_finish heard");
    run_frame(director);
    run_frame(director);
    assert_journal("heard timer heard");

    assert_ok(od_director_replace(director, od_scene_create(NULL), NULL));
    run_frame(director);
    assert_ok(od_director_replace(director, under, NULL));
    run_frame(director);
    assert_journal("under.exit_start under.exit under.cleanup under.enter under.enter_finish");
}

TEST(pop_to_root_cleans_up_the_scenes_between) {
    od_director *director = start_director(create_hooked_scene("root"), NULL);
    assert_ok(od_director_push(director, create_hooked_scene("middle"), NULL));
    run_frame(director);
    assert_ok(od_director_push(director, create_hooked_scene("top"), NULL));
    run_frame(director);
    journal_clear();

    assert_ok(od_director_pop_to_root(director, NULL));
    run_frame(director);
    assert_journal(
        "top.exit_start top.exit top.cleanup middle.cleanup root.enter root.enter_finish");
    assert_ok(od_director_pop_to_root(director, NULL));
    run_frame(director);
    assert_journal("");

    assert_ok(od_director_pop(director, NULL));
    run_frame(director);
    assert_journal("root.exit_start root.exit root.cleanup");
    assert_true(od_director_has_ended(director));
    assert_int_equal(od_director_pop(director, NULL), OD_INVALID);
}

TEST(a_fade_goes_through_black_even_while_paused) {
    fake_window window = {0};
    od_director *director = start_director(create_hooked_scene("old"), &window);
    od_director_pause(director);
    assert_ok(od_director_push(director, create_hooked_scene("new"), &fade));
    const double brightness[] = {1, 0.5, 0, 0.5};
    for (int i = 0; i < 4; i++) {
        run_frame(director);
        assert_true(od_director_is_in_transition(director));
        assert_near(window.top_opacity, brightness[i], 1e-9);
    }
    assert_journal("old.exit_start new.enter");
    run_frame(director);
    assert_journal("old.exit new.enter_finish");
    assert_near(window.top_opacity, 1, 0);
}

TEST(a_change_in_a_transition_finishes_it_first) {
    od_director *director = start_director(create_hooked_scene("a"), NULL);
    assert_ok(od_director_push(director, create_hooked_scene("b"), &fade));
    run_frame(director);
    assert_ok(od_director_pop(director, &fade));
    run_frame(director);
    assert_journal("a.exit_start b.enter a.exit b.enter_finish b.exit_start a.enter");
    od_director_end(director);
    run_frame(director);
    assert_journal("b.exit a.enter_finish b.cleanup a.exit_start a.exit a.cleanup");
}

TEST(the_overlay_outlives_scenes) {
    od_director *director = start_director(od_scene_create(NULL), NULL);
    od_node *logo = od_node_create("logo");
    assert_ok(od_node_set_hook(logo, journal_hook, NULL));
    assert_ok(od_node_add_child(od_director_overlay(director), logo));
    od_node_subscribe(logo, od_director_bus(director), OD_FRAME, record_topic, NULL);
    assert_ok(od_director_replace(director, od_scene_create(NULL), NULL));
    run_frame(director);
    assert_journal("logo.enter logo.enter_finish frame");
    assert_int_equal(od_node_add_child(od_node_create(NULL), od_director_overlay(director)),
                     OD_INVALID);
}

TEST(restart_returns_to_the_start_of_the_root_scene) {
    od_scene *root = create_hooked_scene("root");
    od_body *ball = add_body(root, "ball", od_sphere_create(0.1), od_v3(0, 0, 5));
    od_director *director = start_director(root, NULL);
    run_frame(director);
    assert_ok(od_director_push(director, create_hooked_scene("top"), NULL));
    od_director_pause(director);
    run_frame(director);
    od_bus_subscribe(od_director_bus(director), OD_RESET, record_topic, NULL);
    od_bus_subscribe(od_director_bus(director), OD_CONFIGURE, record_topic, NULL);
    journal_clear();

    od_director_restart(director);
    assert_journal("");
    run_frame(director);
    assert_journal("top.exit_start top.exit top.cleanup reset");
    assert_near(od_body_position(ball).z, 5, 0);
    run_frame(director);
    assert_journal("configure root.enter root.enter_finish");
    assert_int_equal(od_scene_tick(root), 50);
}

TEST(a_scene_is_in_one_stack_once) {
    od_scene *scene = od_scene_create(NULL);
    od_director *first = start_director(scene, NULL), *second = od_director_create(NULL);
    assert_int_equal(od_director_push(first, scene, NULL), OD_INVALID);
    assert_int_equal(od_director_push(second, scene, NULL), OD_INVALID);
    assert_error_contains("another director");
    assert_int_equal(od_director_push(first, NULL, NULL), OD_INVALID);
    assert_int_equal(od_director_pop(first, &(od_transition){OD_FADE, NAN}), OD_INVALID);
    assert_int_equal(od_director_scene_count(first), 1);

    od_director_end(first);
    run_frame(first);
    assert_ok(od_director_push(second, scene, NULL));
}

/* Every kind of removal, from inside every kind of handler. Only the director holds the scenes, and
 * only they their bodies, so that what is removed is freed and a sanitizer sees any later use. */

typedef enum removal {
    REMOVE_BODIES,
    REMOVE_NODES,
    REMOVE_JOINT,
    REMOVE_HANDLERS,
    REPLACE_SCENE,
    POP_SCENES,
    END,
    RESTART,
    RELEASE_DIRECTOR,
    REMOVAL_COUNT,
} removal;

static struct {
    od_director *director;
    od_weak *scene;
    removal kind;
    bool has_struck;
} trial;

static void remove_children(od_node *parent) {
    while (od_node_first_child(parent)) {
        od_node_remove(od_node_first_child(parent));
    }
}

static void remove_from_scene(od_scene *scene) {
    for (int i = od_scene_body_count(scene) - 1; trial.kind == REMOVE_BODIES && i >= 0; i--) {
        od_body_remove(od_scene_body(scene, i));
    }
    if (trial.kind == REMOVE_NODES) {
        remove_children(od_scene_root(scene));
        remove_children(od_director_overlay(trial.director));
    } else if (trial.kind == REMOVE_JOINT && od_scene_joint_count(scene) > 0) {
        od_joint_remove(od_scene_joint(scene, 0));
    }
}

static void strike(void) {
    od_director *director = trial.director;
    if (trial.has_struck || !od_weak_get(trial.scene)) {
        return;
    }
    trial.has_struck = true;
    switch (trial.kind) {
    case REMOVE_HANDLERS:
        od_bus_unsubscribe_user(od_director_bus(director), &trial);
        od_scheduler_cancel_target(od_director_scheduler(director), &trial);
        break;
    case REPLACE_SCENE:
        assert_ok(od_director_replace(director, create_resting_ball(), NULL));
        break;
    case POP_SCENES:
        while (od_director_scene_count(director) > 0) {
            assert_ok(od_director_pop(director, &fade));
        }
        break;
    case END:
        od_director_end(director);
        break;
    case RESTART:
        od_director_restart(director);
        break;
    case RELEASE_DIRECTOR:
        trial.director = NULL;
        od_release(director);
        break;
    default:
        remove_from_scene(od_weak_get(trial.scene));
    }
}

static void strike_in_handler(const od_message *message, __attribute__((unused)) void *user) {
    strike();
    const od_contact *contact = od_message_contact(message);
    assert_true(!contact ||
                strlen(od_body_name(contact->a)) + strlen(od_body_name(contact->b)) > 0);
}

static void strike_in_timer(__attribute__((unused)) double elapsed,
                            __attribute__((unused)) void *user) {
    strike();
}

static void strike_in_hook(__attribute__((unused)) od_node *node, od_node_event event,
                           void *wanted) {
    if (event == *(const od_node_event *)wanted) {
        strike();
    }
}

/* In 0.1 s a contact begins, persists and ends, a trigger is crossed and a joint breaks. */
static od_scene *create_eventful_scene(void) {
    od_scene *scene = create_resting_ball();
    od_body_def gate = od_body_defaults();
    gate.motion = OD_STATIC;
    gate.trigger = true;
    gate.shape = od_box_create(od_v3(0.1, 0.1, 0.1));
    gate.pose = od_pose_at(5, 0, 0.5);
    assert_made(od_body_create(scene, &gate));
    add_body(scene, "jumper", od_sphere_create(0.1), od_v3(5, 0, 0.09));
    od_joint_def joint = od_joint_defaults();
    joint.type = OD_BALL;
    joint.child = add_body(scene, "weight", od_sphere_create(0.1), od_v3(-5, 0, 1));
    joint.anchor = od_v3(-5, 0, 2);
    joint.break_force = 1;
    assert_made(od_joint_create(scene, &joint));
    return scene;
}

static void launch_jumper(void) {
    od_scene *scene = od_weak_get(trial.scene);
    od_body *jumper = scene ? od_scene_find_body(scene, "jumper") : NULL;
    if (jumper) {
        assert_ok(od_body_set_velocity(jumper, od_v3(0, 0, 20)));
    }
}

static void start_trial(removal kind, fake_window *window) {
    OD_POOL_SCOPE;
    od_scene *scene = create_eventful_scene();
    trial.director = od_retain(od_director_create(create_fake_window(window)));
    trial.scene = od_retain(od_weak_create(scene));
    trial.kind = kind;
    trial.has_struck = false;
    assert_ok(od_director_push(trial.director, scene, NULL));
    assert_ok(od_node_add_child(od_director_overlay(trial.director), od_node_create("logo")));
}

static void run_trial_frames(int count) {
    for (int i = 0; i < count && trial.director; i++) {
        assert_ok(od_director_advance(trial.director, 0.02));
    }
}

/* Takes the director through all that publishes a message or calls a hook. */
static void finish_trial(void) {
    OD_POOL_SCOPE;
    run_trial_frames(1);
    launch_jumper();
    run_trial_frames(3);
    od_director_pause(trial.director);
    run_trial_frames(1);
    od_director_resume(trial.director);
    od_director_restart(trial.director);
    run_trial_frames(2);
    od_director_push(trial.director, od_scene_create(NULL), &(od_transition){OD_CROSS_FADE, 0.03});
    run_trial_frames(3);
    od_director_end(trial.director);
    run_trial_frames(1);
    assert_true(trial.has_struck);
    od_release(trial.director);
    assert_null(od_weak_get(trial.scene));
    od_release(trial.scene);
}

TEST(anything_can_be_removed_from_any_handler) {
    for (od_topic topic = 0; topic <= OD_KEY; topic++) {
        bool is_published = strcmp(od_topic_name(topic), "unknown") != 0 &&
                            topic != OD_SENSOR_READING && topic != OD_SCENE_FAILURE;
        for (int kind = 0; is_published && kind < REMOVAL_COUNT; kind++) {
            fake_window window = {.key = 'x'};
            start_trial((removal)kind, &window);
            od_bus_subscribe(od_director_bus(trial.director), topic, strike_in_handler, &trial);
            od_bus_subscribe(od_director_bus(trial.director), topic, strike_in_handler, &trial);
            finish_trial();
        }
    }
}

TEST(anything_can_be_removed_from_any_timer_or_hook) {
    for (int kind = 0; kind < REMOVAL_COUNT; kind++) {
        fake_window window = {0};
        for (int timebase = OD_FRAME_TIME; timebase <= OD_TICK_TIME; timebase++) {
            start_trial((removal)kind, &window);
            od_timer_def timer = od_timer_defaults();
            timer.function = strike_in_timer;
            timer.timebase = (od_timebase)timebase;
            timer.target = &trial;
            od_scheduler_add(od_director_scheduler(trial.director), &timer);
            finish_trial();
        }
        for (od_node_event event = OD_NODE_ENTER; event <= OD_NODE_CLEANUP; event++) {
            start_trial((removal)kind, &window);
            od_body *ball = od_scene_find_body(od_weak_get(trial.scene), "ball");
            assert_ok(od_node_set_hook(od_body_node(ball), strike_in_hook, &event));
            finish_trial();
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(a_cut_waits_for_its_point_in_the_frame),
        POOLED_TEST(push_covers_a_scene_and_pop_uncovers_it),
        POOLED_TEST(pop_to_root_cleans_up_the_scenes_between),
        POOLED_TEST(a_fade_goes_through_black_even_while_paused),
        POOLED_TEST(a_change_in_a_transition_finishes_it_first),
        POOLED_TEST(the_overlay_outlives_scenes),
        POOLED_TEST(restart_returns_to_the_start_of_the_root_scene),
        POOLED_TEST(a_scene_is_in_one_stack_once),
        POOLED_TEST(anything_can_be_removed_from_any_handler),
        POOLED_TEST(anything_can_be_removed_from_any_timer_or_hook),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
