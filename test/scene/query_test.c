/* Queries of whole scenes: who is seen, and who wins. collide_property_test.c checks each shape. */
#include "support/dice.h"
#include "support/pooled.h"
#include "support/yard.h"

static const od_ray along_x = {{0, 0, 0}, {2, 0, 0}, 100};

static od_hit ray_hit(const od_scene *scene, od_ray ray, const od_query_def *query) {
    od_hit hit;
    assert_ok(od_scene_cast_ray(scene, ray, query, &hit));
    return hit;
}

/* What a small ball finds along X by every kind of query, which must agree. */
static const od_body *first_seen(const od_scene *scene, const od_query_def *query) {
    const od_shape *ball = od_sphere_create(0.01);
    const od_body *seen = ray_hit(scene, along_x, query).body;
    od_hit hit;
    assert_ok(od_scene_sweep(scene, ball, od_pose_identity(), along_x.direction, 100, query, &hit));
    assert_ptr_equal(hit.body, seen);
    assert_ok(od_scene_nearest(scene, ball, od_pose_identity(), INFINITY, query, &hit));
    assert_ptr_equal(hit.body, seen);
    od_body *lowest_id = NULL;
    od_scene_overlap(scene, od_box_create(od_v3(100, 1, 1)), od_pose_identity(), query, &lowest_id,
                     1);
    assert_ptr_equal(lowest_id, seen);
    return seen;
}

static bool is_not(const od_body *body, void *other) {
    return body != other;
}

TEST(every_query_obeys_every_filter) {
    od_scene *scene = make_scene(NULL);
    od_body_def def = body_of(od_sphere_create(0.2), 1, od_v3(1, 0, 0));
    def.trigger = true;
    od_body *trigger = add_body(scene, def);
    def = body_of(def.shape, 1, od_v3(2, 0, 0));
    def.group = od_scene_new_group(scene);
    def.category = od_scene_category(scene, "glass");
    def.collides_with = ~od_scene_category(scene, "light");
    od_body *glass = add_body(scene, def);
    od_body *wall = add_fixture(scene, OD_STATIC, def.shape, od_v3(3, 0, 0));
    assert_ptr_equal(first_seen(scene, NULL), glass);

    od_query_def queries[7];
    for (int i = 0; i < 7; i++) {
        queries[i] = od_query_defaults();
    }
    queries[0].sees = ~def.category;
    queries[1].category = od_scene_category(scene, "light");
    queries[2].ignore = glass;
    queries[3].ignore_group = def.group;
    queries[4].accept = is_not;
    queries[4].user = glass;
    queries[5].triggers = true;
    queries[6].sees = 0;
    for (int i = 0; i < 5; i++) {
        assert_ptr_equal(first_seen(scene, &queries[i]), wall);
    }
    assert_ptr_equal(first_seen(scene, &queries[5]), trigger);
    assert_null(first_seen(scene, &queries[6]));
}

TEST(a_hit_names_the_body_collider_and_material) {
    od_scene *scene = make_scene(NULL);
    od_material ice = define_material(scene, "ice", (od_surface){.friction = 0.1});
    const od_collider colliders[] = {
        {od_sphere_create(0.5), od_pose_at(0, 2, 0), OD_NO_MATERIAL},
        {od_sphere_create(0.5), od_pose_at(0, 0.3, 0), ice},
    };
    od_body_def def = body_of(NULL, 1, od_v3(5, 0, 0));
    def.colliders = colliders;
    def.collider_count = 2;
    od_body *host = add_body(scene, def);
    od_hit hit = ray_hit(scene, along_x, NULL);
    assert_true(hit.body == host && hit.collider == 1 && hit.material == ice);
    assert_near(hit.distance, 4.6, 1e-12);
    assert_vec3_near(hit.point, od_v3(4.6, 0, 0), 1e-12);
    assert_vec3_near(hit.normal, od_v3(-0.8, -0.6, 0), 1e-12);

    def = body_of(od_sphere_create(0.5), 1, od_v3(3, 0, 0));
    def.host = host;
    od_query_def query = od_query_defaults();
    query.ignore = add_body(scene, def);
    assert_ptr_equal(ray_hit(scene, along_x, NULL).body, query.ignore);
    hit = ray_hit(scene, along_x, &query);
    assert_true(!hit.body && hit.distance == along_x.range && hit.collider == -1);
}

TEST(a_ray_leaves_the_solid_that_it_starts_in_and_ends_at_its_range) {
    od_scene *scene = make_scene(NULL);
    add_cube(scene, 1, 1, od_v3(0, 0, 0));
    od_body *first = add_cube(scene, 1, 1, od_v3(3, 0.2, 0));
    add_fixture(scene, OD_STATIC, od_box_create(od_v3(1, 1, 1)), od_v3(3, -0.2, 0));
    assert_ptr_equal(ray_hit(scene, (od_ray){{0, 0, 0}, {1, 0, 0}, 2.5}, NULL).body, first);
    assert_ptr_equal(ray_hit(scene, (od_ray){{0, 0, 0}, {1, 0, 0}, INFINITY}, NULL).body, first);
    assert_null(ray_hit(scene, (od_ray){{0, 0, 0}, {1, 0, 0}, 2.499}, NULL).body);
    assert_null(ray_hit(scene, (od_ray){{0, 0, 0}, {-1, 0, 0}, INFINITY}, NULL).body);
}

TEST(a_sweep_gives_its_first_touch_or_its_overlap_at_the_start) {
    od_scene *scene = make_scene(NULL);
    od_body *ground = add_ground(scene);
    const od_shape *cube = od_box_create(od_v3(1, 1, 1));
    od_query_def query = od_query_defaults();
    query.rounding = 0.1;
    od_hit hit;
    assert_ok(od_scene_sweep(scene, cube, od_pose_at(0, 0, 4.6), od_v3(3, 0, -4), 9, &query, &hit));
    assert_near(hit.distance, 5, 1e-9);
    assert_vec3_near(hit.point, od_v3(3, 0, 0), 1e-9);

    assert_ok(od_scene_sweep(scene, cube, od_pose_at(0, 0, 0.3), od_v3(0, 0, 1), 9, NULL, &hit));
    assert_true(hit.body == ground && hit.distance == 0);
    assert_near(hit.depth, 0.2, 1e-12);
    assert_vec3_near(hit.normal, od_v3(0, 0, 1), 1e-12);

    assert_ok(od_scene_sweep(scene, cube, od_pose_at(0, 0, 0.5), od_v3(1, 0, 0), 9, NULL, &hit));
    assert_null(hit.body);
}

TEST(an_overlap_counts_all_and_lists_what_fits_in_order_of_id) {
    od_scene *scene = make_scene(NULL);
    od_body *balls[6], *found[4] = {NULL};
    for (int i = 0; i < 6; i++) {
        balls[i] = add_ball(scene, 0.25, 1, od_v3(5 - i, 0, 0));
    }
    add_ball(scene, 0.25, 1, od_v3(2.2, 2.2, 0)); /* in the bounds, but not in the shape */
    const od_shape *reach = od_sphere_create(2.75);
    assert_int_equal(od_scene_overlap(scene, reach, od_pose_identity(), NULL, found, 3), 4);
    assert_true(found[0] == balls[2] && found[1] == balls[3] && found[2] == balls[4] && !found[3]);
    assert_int_equal(od_scene_overlap(scene, reach, od_pose_at(-0.01, 0, 0), NULL, NULL, 0), 3);
}

TEST(two_bodies_have_a_distance_and_closest_points) {
    od_scene *scene = make_scene(NULL);
    od_body *cube = add_cube(scene, 2, 1, od_v3(0, 0, 3));
    od_body *ball = add_ball(scene, 1, 1, od_v3(4, 5, 3));
    od_gap gap;
    assert_ok(od_body_distance(cube, ball, &gap));
    assert_near(gap.distance, 4, 1e-9);
    assert_vec3_near(gap.point_a, od_v3(1, 1, 3), 1e-9);
    assert_vec3_near(gap.point_b, od_v3(3.4, 4.2, 3), 1e-9);
    assert_vec3_near(gap.normal, od_v3(0.6, 0.8, 0), 1e-9);

    assert_ok(od_body_set_pose(ball, od_pose_at(1.75, 0, 3)));
    assert_ok(od_body_distance(ball, cube, &gap));
    assert_near(gap.distance, -0.25, 1e-9);
    assert_vec3_near(gap.normal, od_v3(-1, 0, 0), 1e-9);

    const double peak[9] = {[4] = 1.5};
    od_body *hill =
        add_fixture(scene, OD_STATIC, od_heightfield_create(8, 8, peak, 3, 3), od_v3(0, 0, 0));
    assert_ok(od_body_distance(hill, cube, &gap));
    assert_near(gap.distance, 0.5, 1e-9);
    assert_vec3_near(gap.point_a, od_v3(0, 0, 1.5), 1e-9);
}

enum { CROWD = 120 };

static void add_crowd(od_scene *scene) {
    dice d = {8};
    const double heights[9] = {0, 1, 0, 1, 0.5, 0, 0, 1, 2};
    add_fixture(scene, OD_STATIC, od_heightfield_create(12, 12, heights, 3, 3), od_v3(0, 0, -6));
    add_fixture(scene, OD_STATIC, od_plane_create(), od_v3(0, 0, -6.5));
    for (int i = 0; i < CROWD; i++) {
        od_vec3 size = roll_vector(&d, 0.1, 0.6);
        const od_shape *shapes[] = {od_sphere_create(size.x), od_box_create(size),
                                    od_capsule_create(size.x, size.y),
                                    od_cylinder_create(size.x, size.y)};
        od_body_def def = body_of(shapes[i % 4], NAN, od_v3(0, 0, 0));
        def.pose = roll_pose(&d, 4);
        def.motion = i % 3 == 0 ? OD_STATIC : OD_DYNAMIC;
        def.asleep = i % 3 == 1;
        def.velocity = od_scale(roll_direction(&d), i % 3 == 2 ? 8 : 0);
        add_body(scene, def);
    }
}

/* Asks every body in turn, with no tree. */
static void check_against_every_body(const od_scene *scene, dice *d) {
    const od_shape *probe = od_box_create(od_v3(1, 0.5, 2));
    od_pose pose = roll_pose(d, 6);
    od_ray ray = {pose.position, od_sub(roll_vector(d, -3, 3), pose.position), 30};
    double along = ray.range, nearest = INFINITY;
    int overlaps = 0;
    for (int i = 0; i < od_scene_body_count(scene); i++) {
        const od_body *body = od_scene_body(scene, i);
        const od_shape *shape = od_body_collider(body, 0)->shape;
        od_hit hit;
        od_gap gap;
        if (od_shape_cast_ray(shape, od_body_pose(body), ray, &hit)) {
            along = fmin(along, hit.distance);
        }
        assert_ok(od_shape_distance(probe, pose, shape, od_body_pose(body), &gap));
        nearest = fmin(nearest, gap.distance);
        overlaps += gap.distance <= 0;
    }
    od_hit hit;
    assert_near(ray_hit(scene, ray, NULL).distance, along, 1e-9);
    assert_int_equal(od_scene_overlap(scene, probe, pose, NULL, NULL, 0), overlaps);
    assert_ok(od_scene_nearest(scene, probe, pose, INFINITY, NULL, &hit));
    assert_near(hit.distance - hit.depth, nearest, 1e-6);
}

TEST(queries_keep_up_with_a_changing_scene_and_never_change_it) {
    od_scene *asked = make_scene(NULL), *alone = make_scene(NULL);
    add_crowd(asked);
    add_crowd(alone);
    dice d = {9};
    for (int round = 0; round < 30; round++) {
        for (int i = 0; i < 6; i++) {
            check_against_every_body(asked, &d);
        }
        od_pose jump = roll_pose(&d, 4);
        od_scene *scenes[] = {asked, alone};
        for (int i = 0; i < 2; i++) {
            assert_ok(od_scene_step(scenes[i], 8));
            od_body_remove(od_scene_body(scenes[i], 2 + round));
            assert_ok(od_body_set_pose(od_scene_body(scenes[i], 50 + round), jump));
            add_cube(scenes[i], 0.4, 1, od_negate(jump.position));
        }
    }
    assert_true(od_scene_hash(asked) == od_scene_hash(alone));
}

TEST(many_rays_at_once_equal_each_alone) {
    enum { RAYS = 200 };
    od_scene *scene = make_scene(NULL);
    add_crowd(scene);
    dice d = {10};
    od_ray rays[RAYS];
    od_hit hits[RAYS];
    for (int i = 0; i < RAYS; i++) {
        rays[i] = (od_ray){roll_vector(&d, -4, 4), roll_direction(&d), 6};
    }
    assert_ok(od_scene_cast_rays(scene, rays, RAYS, NULL, hits));
    int found = 0;
    for (int i = 0; i < RAYS; i++) {
        od_hit alone = ray_hit(scene, rays[i], NULL);
        assert_true(hits[i].body == alone.body && hits[i].distance == alone.distance);
        found += alone.body != NULL;
    }
    assert_in_range(found, RAYS / 5, RAYS - 1);

    rays[17].direction = od_v3(0, 0, 0);
    assert_int_equal(od_scene_cast_rays(scene, rays, RAYS, NULL, hits), OD_INVALID);
    assert_error_contains("ray 17");
}

static void look_down(const od_message *message, void *ball) {
    od_hit hit = ray_hit(message->scene, (od_ray){{0, 0, 9}, {0, 0, -1}, 20}, NULL);
    assert_near(hit.point.z, od_body_position(ball).z + 0.1, 1e-9);
}

TEST(a_handler_sees_the_poses_of_its_moment) {
    od_scene *scene = make_scene(NULL);
    add_ground(scene);
    od_body *ball = add_ball(scene, 0.1, 1, od_v3(0, 0, 1));
    const od_topic topics[] = {OD_PHYSICS_STEP, OD_CONTACT_BEGIN, OD_POST_STEP};
    for (int i = 0; i < 3; i++) {
        od_bus_subscribe(od_scene_bus(scene), topics[i], look_down, ball);
    }
    run_for(scene, 0.6);
    assert_near(od_body_position(ball).z, 0.1, 1e-3);
}

TEST(bad_questions_are_refused_with_their_cause) {
    od_scene *scene = make_scene(NULL);
    od_body *ground = add_ground(scene), *ball = add_ball(scene, 0.1, 1, od_v3(0, 0, 1));
    const od_shape *cube = od_box_create(od_v3(1, 1, 1));
    od_pose here = od_pose_identity();
    od_hit hit;
    od_gap gap;
    assert_int_equal(od_scene_cast_ray(scene, (od_ray){{NAN}, {1}, 1}, NULL, &hit), OD_INVALID);
    assert_error_contains("origin");
    assert_int_equal(od_scene_cast_ray(scene, (od_ray){{0}, {1}, -1}, NULL, &hit), OD_INVALID);
    assert_error_contains("range");
    assert_int_equal(od_scene_cast_ray(scene, along_x, &(od_query_def){0}, &hit), OD_INVALID);
    assert_error_contains("od_query_defaults()");
    assert_int_equal(od_scene_sweep(scene, cube, here, along_x.direction, INFINITY, NULL, &hit),
                     OD_INVALID);
    assert_error_contains("range");
    assert_int_equal(od_scene_overlap(scene, od_plane_create(), here, NULL, NULL, 0), -1);
    assert_error_contains("not a plane");
    assert_int_equal(od_body_distance(ground, add_ground(scene), &gap), OD_UNSUPPORTED);
    assert_int_equal(od_body_distance(ball, add_ground(make_scene(NULL)), &gap), OD_INVALID);
    assert_error_contains("one scene");
    od_body_remove(ball);
    assert_int_equal(od_body_distance(ground, ball, &gap), OD_INVALID);
    assert_error_contains("has been removed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(every_query_obeys_every_filter),
        POOLED_TEST(a_hit_names_the_body_collider_and_material),
        POOLED_TEST(a_ray_leaves_the_solid_that_it_starts_in_and_ends_at_its_range),
        POOLED_TEST(a_sweep_gives_its_first_touch_or_its_overlap_at_the_start),
        POOLED_TEST(an_overlap_counts_all_and_lists_what_fits_in_order_of_id),
        POOLED_TEST(two_bodies_have_a_distance_and_closest_points),
        POOLED_TEST(queries_keep_up_with_a_changing_scene_and_never_change_it),
        POOLED_TEST(many_rays_at_once_equal_each_alone),
        POOLED_TEST(a_handler_sees_the_poses_of_its_moment),
        POOLED_TEST(bad_questions_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
