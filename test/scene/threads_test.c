/* Many scenes on many threads, over shared geometry. CI also runs this under ThreadSanitizer. */
#include "scene/fairground.h"
#include "support/pooled.h"
#include "support/yard.h"

#include <pthread.h>

enum { THREADS = 4, GRID = 12, TICKS = 90 };

typedef struct geometry {
    const od_shape *bowl;  /* a mesh */
    const od_shape *hills; /* a heightfield */
    const od_shape *gem;   /* a mesh whose hull the first thread to need it makes */
} geometry;

static geometry make_geometry(void) {
    od_vec3 vertices[GRID * GRID];
    double heights[GRID * GRID];
    uint32_t indices[6 * GRID * GRID];
    od_mesh_shape_def def = od_mesh_shape_defaults();
    for (uint32_t i = 0; i < GRID * GRID; i++) {
        uint32_t row = i / GRID, column = i % GRID;
        double x = 0.3 * column - 1.65, y = 0.3 * row - 1.65;
        heights[i] = 0.15 * (x * x + y * y);
        vertices[i] = od_v3(x, y, heights[i]);
        if (row > 0 && column > 0) {
            const uint32_t cell[6] = {i, i - 1, i - GRID, i - 1, i - GRID - 1, i - GRID};
            memcpy(indices + 3 * def.triangle_count, cell, sizeof cell);
            def.triangle_count += 2;
        }
    }
    def.vertices = vertices;
    def.vertex_count = GRID * GRID;
    def.indices = indices;
    geometry made = {od_mesh_shape_create(&def),
                     od_heightfield_create(3.3, 3.3, heights, GRID, GRID), NULL};
    def.vertices = (const od_vec3[]){{0, 0, 0}, {0.3, 0, 0}, {0, 0.3, 0}, {0, 0, 0.3}};
    def.indices = (const uint32_t[]){0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    def.vertex_count = def.triangle_count = 4;
    made.gem = od_mesh_shape_create(&def);
    assert_true(made.bowl && made.hills && made.gem);
    return made;
}

/* Threads must not assert, so a job only leaves a digest, which is 0 after a failure. */
typedef struct job {
    geometry shared;
    od_scene *scene;
    int number;
    uint64_t digest;
} job;

static bool fill_bowl(od_scene *scene, const od_shape *bowl, const od_shape *gem, double x) {
    const od_shape *shapes[] = {gem, od_sphere_create(0.15), od_box_create(od_v3(0.3, 0.2, 0.2)),
                                od_cylinder_create(0.15, 0.2), od_capsule_create(0.1, 0.2)};
    od_body_def def = body_of(bowl, NAN, od_v3(x, 0, 0));
    def.motion = OD_STATIC;
    bool filled = od_body_create(scene, &def) != NULL;
    for (int i = 0; i < 5 && filled; i++) {
        def = body_of(shapes[i], NAN, od_v3(x + 0.45 * i - 0.9, od_scene_random(scene) - 0.5, 0.5));
        filled = od_body_create(scene, &def) != NULL;
    }
    return filled;
}

/* Each job has its own seed, solver and space. It looks around on every tick, and goes back once.
 */
static void *build_and_run(void *argument) {
    OD_POOL_SCOPE;
    job *j = argument;
    od_scene_def def = od_scene_defaults();
    def.step = 0.008;
    def.seed = (uint64_t)j->number;
    def.solver = j->number % 2 ? OD_SOLVER_ODE : OD_SOLVER_AUTO;
    def.space = j->number < 2 ? OD_SPACE_AUTO : OD_SPACE_ODE;
    od_scene *scene = od_scene_create(&def);
    bool sound = fill_bowl(scene, j->shared.bowl, j->shared.gem, 0) &&
                 fill_bowl(scene, j->shared.hills, j->shared.gem, 4) &&
                 od_shape_mesh(j->shared.bowl) != NULL;
    recorder r;
    start_recording(&r, scene);
    const od_snapshot *start = od_snapshot_create(scene);
    for (int tick = 0; tick < TICKS && sound; tick++) {
        od_hit hit;
        od_ray ray = {{2, 0, 3}, {0.02 * tick - 0.9, 0.1, -1}, 10};
        sound = od_scene_step(scene, 1) == OD_OK &&
                od_scene_cast_ray(scene, ray, NULL, &hit) == OD_OK &&
                (tick != 20 || od_scene_restore(scene, start) == OD_OK);
        record_number(&r, sound ? hit.distance : 0);
    }
    j->digest = sound && r.heard[OD_CONTACT_BEGIN] >= 10 ? r.digest ^ od_scene_hash(scene) : 0;
    return NULL;
}

static void run_side_by_side(void *(*work)(void *), job jobs[THREADS]) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, work, &jobs[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
}

TEST(scenes_on_one_mesh_give_the_bits_that_they_give_alone) {
    geometry shared = make_geometry();
    job jobs[THREADS];
    for (int i = 0; i < THREADS; i++) {
        jobs[i] = (job){shared, .number = i};
    }
    run_side_by_side(build_and_run, jobs);
    for (int i = 0; i < THREADS; i++) {
        job alone = {make_geometry(), .number = i};
        build_and_run(&alone);
        assert_true(alone.digest != 0 && jobs[i].digest == alone.digest);
        assert_true(i == 0 || jobs[i].digest != jobs[i - 1].digest);
    }
}

/* Runs the scene that it is handed and releases it, or else loads its own. */
static void *run_fairground(void *argument) {
    OD_POOL_SCOPE;
    job *j = argument;
    od_scene *scene = j->scene ? od_autorelease(j->scene) : load_fairground(NULL);
    juggler thrower;
    recorder r;
    start_recording(&r, scene);
    bool sound = start_juggling(&thrower, scene) && od_scene_step(scene, TICKS) == OD_OK;
    j->digest = sound ? r.digest ^ digest_of_state(scene) : 0;
    return NULL;
}

TEST(so_do_clones_and_loads_of_a_scene_with_every_kind_of_model) {
    od_scene *original = load_fairground(NULL);
    assert_made(original);
    job jobs[THREADS] = {0}, alone = {0};
    od_pool *pool = od_pool_push("clones");
    for (int i = 0; i < THREADS; i += 2) {
        jobs[i].scene = od_retain(od_scene_clone(original));
    }
    od_pool_pop(pool);
    run_side_by_side(run_fairground, jobs);
    run_fairground(&alone);
    for (int i = 0; i < THREADS; i++) {
        assert_true(alone.digest != 0 && jobs[i].digest == alone.digest);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOLED_TEST(scenes_on_one_mesh_give_the_bits_that_they_give_alone),
        POOLED_TEST(so_do_clones_and_loads_of_a_scene_with_every_kind_of_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
