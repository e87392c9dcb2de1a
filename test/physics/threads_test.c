/* One scene gives the same bits on any number of threads, and at any vector width. */
#include "support/yard.h"

enum { SIDE = 12, LAYERS = 5, TICKS = 45 };

static void add_chain(od_scene *scene, od_vec3 start) {
    od_body *previous = NULL;
    for (int i = 0; i < 4; i++) {
        od_vec3 place = od_add(start, od_v3(0.4 * i, 0, 0));
        od_body *link = add_cube(scene, 0.3, 20, place);
        if (previous) {
            add_joint(scene, joint_of(OD_JOINT_BALL, previous, link,
                                      od_sub(place, od_v3(0.2, 0, 0)), od_v3(1, 0, 0)));
        }
        previous = link;
    }
}

/* Large enough that every stage is shared out, with each kind of surface, with articulations, and
 * with heavy bodies on light ones for the Newton solver. */
static od_scene *make_heap(int threads, int vector_width) {
    od_scene_def def = od_scene_defaults();
    def.step = 1 / 120.0;
    def.threads = threads;
    def.vector_width = vector_width;
    od_scene *scene = od_scene_create(&def);
    if (!scene) {
        return NULL;
    }
    add_ground(scene);
    const od_material materials[] = {
        0, define_material(scene, "rubber", (od_surface){0.9, .restitution = 0.5}),
        define_material(scene, "foam", (od_surface){0.5, .stiffness = 1e6, .damping = 1e3}),
        define_material(scene, "felt", (od_surface){0.5, .rolling = 0.01}), 0};
    const od_shape *shapes[] = {od_box_create(od_v3(0.4, 0.4, 0.4)), od_sphere_create(0.25),
                                od_capsule_create(0.15, 0.2)};
    for (int i = 0; i < SIDE * SIDE * LAYERS; i++) {
        int row = i / SIDE % SIDE;
        int layer = i / (SIDE * SIDE);
        od_body_def body = body_of(shapes[(i + row + layer) % 3], 30,
                                   od_v3(0.5 * (i % SIDE), 0.5 * row, 0.3 + 0.5 * layer));
        body.material = materials[i % 5];
        body.velocity = od_v3(od_scene_random_normal(scene), od_scene_random_normal(scene), -1);
        body.angular_velocity = od_v3(od_scene_random_normal(scene), 1, 0);
        add_body(scene, body);
    }
    add_chain(scene, od_v3(1, 1, 2.8));
    for (int i = 0; i < 6; i++) {
        add_chain(scene, od_v3(1, 9 + i, 0.2 + 0.05 * i));
        add_cube(scene, 0.3, 1, od_v3(9, 9 + i, 0.15));
        add_cube(scene, 0.3, 500, od_v3(9, 9 + i, 0.45));
    }
    return scene;
}

static uint64_t hash_after_run(od_scene *scene) {
    assert_ok(od_scene_step(scene, TICKS));
    return od_scene_hash(scene);
}

TEST(threads_and_vector_width_change_no_bit) {
    od_scene *plain = make_heap(1, 4);
    uint64_t expected = hash_after_run(plain);
    assert_true(od_scene_stats(plain)->pairs > 3000);

    assert_true(od_scene_stats(plain)->newton_iterations > 6);
    assert_int_equal(hash_after_run(make_heap(2, 4)), expected);

    od_scene *wide = make_heap(5, 8);
    if (!wide) {
        assert_int_equal(od_last_status(), OD_UNSUPPORTED);
        wide = make_heap(5, 4);
    }
    assert_ok(od_scene_step(wide, TICKS / 2));
    assert_ok(od_scene_set_threads(wide, 3));
    assert_ok(od_scene_step(wide, TICKS - TICKS / 2));
    assert_int_equal(od_scene_hash(wide), expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_and_vector_width_change_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
