/* Snapshots, resets and clones. A run that is never interrupted gives the expected values. */
#include "scene/fairground.h"
#include "support/dice.h"
#include "support/pooled.h"
#include "support/yard.h"

enum { TICKS = 300, RESTORES = 40, FOLLOWED = 25 };

typedef struct run {
    od_scene *scene;
    juggler juggler;
    recorder recorder;
    uint64_t ticks[TICKS]; /* the digest of the tick that starts at each count */
    uint64_t states[TICKS + 1];
} run;

static void open_run(run *r, const char *override) {
    r->scene = load_fairground(override);
    assert_made(r->scene);
    assert_true(start_juggling(&r->juggler, r->scene));
    assert_ok(od_scene_mark_start(r->scene));
    start_recording(&r->recorder, r->scene);
}

static void follow(run *r, const run *expected, int count) {
    for (int i = 0; i < count; i++) {
        uint64_t tick = od_scene_tick(r->scene);
        if (digest_of_tick(&r->recorder, r->scene) != expected->ticks[tick]) {
            fail_msg("tick %d went another way, %d ticks on", (int)tick + 1, i);
        }
    }
}

static int count_asleep(const od_scene *scene) {
    int asleep = 0;
    for (int i = 0; i < od_scene_body_count(scene); i++) {
        asleep += od_body_is_asleep(od_scene_body(scene, i));
    }
    return asleep;
}

/* Also makes sure that the scene does all that it is there for. */
static void run_through(run *r, const char *override, const bool states_wanted[TICKS + 1]) {
    open_run(r, override);
    int woken = 0, fallen_asleep = 0;
    for (int tick = 0; tick <= TICKS; tick++) {
        r->states[tick] = states_wanted[tick] ? digest_of_state(r->scene) : 0;
        int asleep = count_asleep(r->scene);
        if (tick < TICKS) {
            r->ticks[tick] = digest_of_tick(&r->recorder, r->scene);
            assert_true(r->ticks[tick] != 0);
        }
        woken += count_asleep(r->scene) < asleep;
        fallen_asleep += count_asleep(r->scene) > asleep;
    }
    assert_true(woken > 0 && fallen_asleep > 0 && r->juggler.thrown > 8);
    for (od_topic topic = OD_PHYSICS_STEP; topic <= OD_POST_STEP; topic++) {
        assert_true(r->recorder.heard[topic] > 0);
    }
}

static void restore_at_random_ticks(const char *override, int restores) {
    dice d = {4};
    int chosen[RESTORES];
    bool wanted[TICKS + 1] = {false};
    for (int i = 0; i < restores; i++) {
        chosen[i] = (int)roll(&d, 0, TICKS - FOLLOWED);
        wanted[chosen[i]] = wanted[chosen[i] + FOLLOWED] = true;
    }
    run straight, broken;
    run_through(&straight, override, wanted);

    open_run(&broken, override);
    const od_snapshot *snapshots[TICKS] = {NULL};
    for (int tick = 0; tick < TICKS; tick++) {
        snapshots[tick] = wanted[tick] ? od_snapshot_create(broken.scene) : NULL;
        follow(&broken, &straight, 1);
    }
    /* In the order rolled, so that some go back and some go forward. */
    for (int i = 0; i < restores; i++) {
        assert_ok(od_scene_restore(broken.scene, snapshots[chosen[i]]));
        assert_int_equal(od_scene_tick(broken.scene), chosen[i]);
        assert_true(digest_of_state(broken.scene) == straight.states[chosen[i]]);
        follow(&broken, &straight, FOLLOWED);
        assert_true(digest_of_state(broken.scene) == straight.states[chosen[i] + FOLLOWED]);
    }
    follow(&broken, &straight, TICKS - (int)od_scene_tick(broken.scene));
}

TEST(forty_restores_continue_to_the_same_hash_and_messages) {
    restore_at_random_ticks(NULL, RESTORES);
}

TEST(so_do_restores_under_either_solver_alone) {
    restore_at_random_ticks("world.solver=ode", 8);
    restore_at_random_ticks("world.solver=tuned", 8);
    restore_at_random_ticks("world.space=ode", 8);
}

static void meddle(od_scene *scene) {
    assert_ok(od_scene_set_gravity(scene, od_v3(1, 0, -3)));
    define_material(scene, "default", (od_surface){.friction = 0.1});
    define_material(scene, "ice", (od_surface){.friction = 0});
    od_body *log = od_scene_find_body(scene, "log");
    assert_ok(od_body_set_mass(log, od_shape_mass(od_sphere_create(0.2), 50)));
    assert_ok(od_body_set_masks(log, od_scene_category(scene, "logs"), 0));
    assert_ok(od_body_exclude(od_scene_find_body(scene, "rock"), od_scene_body(scene, 0)));
    assert_ok(od_body_set_pose(od_scene_find_body(scene, "road"), od_pose_at(0, 9, -0.6)));
    assert_ok(od_body_hold_force(od_scene_find_body(scene, "drum"), od_v3(9, 0, 0)));
    drive(od_scene_find_joint(scene, "swing"), 0, OD_MOTOR_VELOCITY, 1, 100);
    od_joint_remove(od_scene_find_joint(scene, "knot"));
    od_body_remove(od_scene_find_body(scene, "car"));
    od_body_remove(od_scene_find_body(scene, "rover/chassis"));
    od_body_remove(od_scene_find_body(scene, "sleeper_0"));
    add_cube(scene, 1, 100, od_v3(0, 0, 3));
    od_scene_set_seed(scene, 99);
    assert_ok(od_scene_step(scene, 30));
    assert_ok(od_body_add_force(log, od_v3(0, 0, 100), OD_WORLD_AXES));
}

TEST(a_reset_equals_a_fresh_load_whatever_was_done_since) {
    const bool wanted[TICKS + 1] = {[0] = true, [TICKS] = true};
    run fresh, used;
    run_through(&fresh, NULL, wanted);
    open_run(&used, NULL);
    follow(&used, &fresh, 120);
    meddle(used.scene);
    assert_ok(od_scene_reset(used.scene));
    assert_int_equal(used.juggler.thrown, 0);
    assert_true(digest_of_state(used.scene) == fresh.states[0]);
    follow(&used, &fresh, TICKS);
    assert_true(digest_of_state(used.scene) == fresh.states[TICKS]);
}

static uint64_t digest_of_ticks(od_scene *scene, int count) {
    recorder r;
    start_recording(&r, scene);
    assert_ok(od_scene_step(scene, (uint64_t)count));
    od_bus_unsubscribe_user(od_scene_bus(scene), &r);
    record_number(&r, od_scene_random(scene));
    return r.digest ^ digest_of_state(scene);
}

TEST(a_clone_continues_to_the_same_bits_and_outlives_its_original) {
    const int stops[] = {0, 37, 170};
    for (int i = 0; i < 3; i++) {
        od_pool *pool = od_pool_push("original");
        run original;
        open_run(&original, NULL);
        assert_ok(od_scene_step(original.scene, (uint64_t)stops[i]));
        od_scene *clone = od_retain(od_scene_clone(original.scene));
        assert_made(clone);
        uint64_t at_first = digest_of_state(original.scene);

        /* A clone has no timers, so the juggling ends in both. */
        od_scheduler_cancel_target(od_scene_scheduler(original.scene), &original.juggler);
        uint64_t later = digest_of_ticks(original.scene, 80);
        od_pool_pop(pool);

        od_autorelease(clone);
        assert_true(digest_of_state(clone) == at_first);
        assert_true(digest_of_ticks(clone, 80) == later);
        assert_ok(od_scene_reset(clone));
        assert_true(digest_of_state(clone) == at_first);
        assert_true(digest_of_ticks(od_scene_clone(clone), 80) == later);
    }
}

TEST(a_clone_goes_its_own_way) {
    od_scene *scene = load_fairground(NULL);
    od_scene *twin = load_fairground(NULL);
    assert_ok(od_scene_step(scene, 20));
    assert_ok(od_scene_step(twin, 20));
    od_scene *clone = od_scene_clone(scene);
    const od_body *hills = od_scene_find_body(scene, "hills");
    const od_body *copy = od_scene_find_body(clone, "hills");
    assert_ptr_not_equal(copy, hills);
    assert_ptr_equal(od_body_collider(copy, 0)->shape, od_body_collider(hills, 0)->shape);
    meddle(clone);
    assert_true(digest_of_ticks(scene, 40) == digest_of_ticks(twin, 40));
}

TEST(a_restore_brings_back_the_same_objects_and_takes_out_newer_ones) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, G);
    od_body_def def = body_of(od_sphere_create(0.1), 1, od_v3(1, 0, 0));
    def.name = "bob";
    od_body *bob = add_body(scene, def);
    od_joint *rod =
        add_joint(scene, joint_of(OD_JOINT_HINGE, NULL, bob, od_v3(0, 0, 0), od_v3(0, 1, 0)));
    od_signal *height = od_scene_signal(scene, "bob.position.z");
    od_snapshot *before = od_snapshot_create(scene);
    od_body_remove(bob);
    def.pose.position.z = 5;
    od_body *impostor = add_body(scene, def);
    od_snapshot *after = od_snapshot_create(scene);

    assert_ok(od_scene_restore(scene, before));
    assert_ptr_equal(od_scene_find_body(scene, "bob"), bob);
    assert_ptr_equal(od_scene_joint(scene, 0), rod);
    assert_ptr_equal(od_node_scene(od_body_node(bob)), scene);
    assert_null(od_body_scene(impostor));
    assert_null(od_node_scene(od_body_node(impostor)));
    assert_near(od_signal_read(height), 0, 0);

    assert_ok(od_scene_restore(scene, after));
    assert_ptr_equal(od_scene_find_body(scene, "bob"), impostor);
    assert_null(od_joint_scene(rod));
    assert_near(od_body_position(impostor).z, 5, 0);
}

TEST(forces_for_the_next_tick_are_saved) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, 0);
    od_body *ball = add_ball(scene, 0.1, 2, od_v3(0, 0, 0));
    assert_ok(od_body_add_force(ball, od_v3(1000, 0, 0), OD_WORLD_AXES));
    od_snapshot *pushed = od_snapshot_create(scene);
    for (int i = 0; i < 2; i++) {
        assert_ok(od_scene_step(scene, 3));
        assert_near(od_body_velocity(ball).x, 1000 * od_scene_time_step(scene) / 2, 1e-6);
        assert_ok(od_scene_restore(scene, pushed));
    }
}

TEST(registered_state_goes_with_snapshots_until_it_is_forgotten) {
    od_scene *scene = make_scene(NULL);
    int early = 1, late = 10;
    assert_ok(od_scene_mark_start(scene));
    assert_ok(od_scene_register_state(scene, &early, sizeof early));
    assert_ok(od_scene_step(scene, 1));
    early = 2;
    od_snapshot *first = od_snapshot_create(scene);
    assert_ok(od_scene_register_state(scene, &late, sizeof late));
    od_snapshot *second = od_snapshot_create(scene);

    early = 3;
    late = 30;
    assert_ok(od_scene_restore(scene, first));
    assert_true(early == 2 && late == 30);
    assert_ok(od_scene_reset(scene));
    assert_true(early == 1 && late == 30);
    od_scene_forget_state(scene, &early);
    assert_ok(od_scene_restore(scene, second));
    assert_true(early == 1 && late == 10);
}

static void try_inside_a_tick(const od_message *message, void *snapshot) {
    assert_null(od_snapshot_create(message->scene));
    assert_null(od_scene_clone(message->scene));
    assert_int_equal(od_scene_restore(message->scene, snapshot), OD_BUSY);
    assert_int_equal(od_scene_reset(message->scene), OD_BUSY);
}

TEST(misuse_is_refused_and_changes_nothing) {
    od_scene *scene = make_scene(NULL);
    od_snapshot *snapshot = od_snapshot_create(scene);
    od_bus_subscribe(od_scene_bus(scene), OD_POST_STEP, try_inside_a_tick, snapshot);
    assert_ok(od_scene_step(scene, 2));
    assert_int_equal(od_scene_restore(od_scene_clone(scene), snapshot), OD_INVALID);
    assert_error_contains("another scene");
    assert_int_equal(od_scene_restore(scene, NULL), OD_INVALID);
    assert_int_equal(od_scene_register_state(scene, NULL, 4), OD_INVALID);
    assert_null(od_snapshot_create(NULL));
    assert_int_equal(od_scene_tick(scene), 2);
}

TEST(a_restore_revives_a_scene_that_diverged) {
    od_scene *scene = wakeful_scene(OD_SOLVER_AUTO, G);
    od_body *ball = add_ball(scene, 0.1, 1e-9, od_v3(0, 0, 0));
    od_snapshot *sound = od_snapshot_create(scene);
    assert_ok(od_body_hold_force(ball, od_v3(1e9, 0, 0)));
    assert_int_equal(od_scene_step(scene, 10), OD_DIVERGED);
    assert_ok(od_scene_restore(scene, sound));
    run_for(scene, 1);
    assert_vec3_near(od_body_velocity(ball), od_v3(0, 0, -G), 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(forty_restores_continue_to_the_same_hash_and_messages),
        POOLED_TEST(so_do_restores_under_either_solver_alone),
        POOLED_TEST(a_reset_equals_a_fresh_load_whatever_was_done_since),
        POOLED_TEST(a_clone_continues_to_the_same_bits_and_outlives_its_original),
        POOLED_TEST(a_clone_goes_its_own_way),
        POOLED_TEST(a_restore_brings_back_the_same_objects_and_takes_out_newer_ones),
        POOLED_TEST(forces_for_the_next_tick_are_saved),
        POOLED_TEST(registered_state_goes_with_snapshots_until_it_is_forgotten),
        POOLED_TEST(misuse_is_refused_and_changes_nothing),
        POOLED_TEST(a_restore_revives_a_scene_that_diverged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
