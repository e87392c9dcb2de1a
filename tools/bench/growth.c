#include "growth.h"

#include "give_up.h"
#include "meter.h"

#include <odeon/odeon.h>

#define CRATE "shape: {type: box, size: [0.2, 0.2, 0.2]}"

/* A square grid. */
static od_vec3 place_of(int index, int count, double spacing) {
    int side = (int)ceil(sqrt(count)), row = index / side;
    return od_v3(spacing * (index % side), spacing * row, 0);
}

static void write_crates(od_text *scene, const char *name, int count, double x, const char *keys) {
    for (int i = 0; i < count; i++) {
        od_vec3 place = place_of(i, count, 1);
        od_text_printf(scene, "  - {name: %s%d, " CRATE ", position: [%g, %g, 0.1]%s}\n", name, i,
                       place.x + x, place.y, keys);
    }
}

static void write_clearance(od_text *scene, int size) {
    write_crates(scene, "a", size / 2, 0, "");
    write_crates(scene, "b", size / 2, 0.5, "");
    od_text_append(scene, "expect: [{clearance: [a*, b*], near: 0.3, tol: 0.001}]\n");
}

static void write_contacts(od_text *scene, int size) {
    write_crates(scene, "a", size, 0, "");
    od_text_append(scene, "expect:\n");
    for (int i = 0; i < size; i++) {
        od_text_printf(scene, "  - {contact: [a%d, ground], of: force, above: 70}\n", i);
    }
}

static void write_parts(od_text *scene, int size) {
    od_text_append(scene, "  - {name: raft, " CRATE ", position: [0, 0, 1]}\n");
    write_crates(scene, "a", size, 0, ", host: raft, collides_with: []");
}

static void write_sensors(od_text *scene, int size) {
    write_crates(scene, "a", size, 0, "");
    od_text_append(scene, "sensors:\n");
    for (int i = 0; i < size; i++) {
        od_text_printf(scene, "  - {name: imu%d, type: imu, body: a%d}\n", i, i);
    }
}

static void write_cars(od_text *scene, int size) {
    od_text_append(scene, "vehicles:\n");
    for (int i = 0; i < size; i++) {
        od_vec3 place = place_of(i, size, 8);
        od_text_printf(scene,
                       "  - {name: car%d, ready: saloon, position: [%g, %g, 0], "
                       "velocity: [5, 0, 0], driver: {speed: 5}}\n",
                       i, place.x, place.y);
    }
    od_text_append(scene, "expect: [{signal: car*.contact_force.z, above: -1}]\n");
}

/* One more drives off. */
static void write_parked_cars(od_text *scene, int size) {
    od_text_append(scene,
                   "vehicles:\n"
                   "  - {name: mover, ready: saloon, position: [0, -8, 0], driver: {speed: 5}}\n");
    for (int i = 0; i < size; i++) {
        od_vec3 place = place_of(i, size, 8);
        od_text_printf(
            scene, "  - {name: car%d, ready: saloon, position: [%g, %g, 0], driver: {speed: 0}}\n",
            i, place.x, place.y);
    }
    od_text_append(scene, "expect: [{no_contact: [mover, car*]}]\n");
}

static void drive_on(od_scene *scene) {
    bench_check(od_scene_run(scene, 5));
}

/* A third are plain, a third are parts of one host, and a third hang from the ground. */
static void write_mixture(od_text *scene, int size) {
    write_parts(scene, size / 3);
    write_crates(scene, "b", size / 3, 0.3, "");
    write_crates(scene, "c", size / 3, 0.6, "");
    od_text_append(scene, "joints:\n");
    for (int i = 0; i < size / 3; i++) {
        od_text_printf(scene, "  - {type: ball, parent: ground, child: c%d}\n", i);
    }
}

/* In a shuffled order, with the ground and the host last. */
static void remove_every_body(od_scene *scene) {
    for (int count = od_scene_body_count(scene); count > 0; count--) {
        int index = count > 2 ? 2 + (int)(od_scene_random(scene) * (count - 2)) : count - 1;
        od_body_remove(od_scene_body(scene, index));
    }
}

static const bench_job jobs[] = {
    {"bodies under one `clearance`", 500, write_clearance},
    {"bodies with a `contact` expectation each", 500, write_contacts},
    {"parts of one host", 2000, write_parts},
    {"sensors", 900, write_sensors},
    {"cars with drivers", 300, write_cars},
    {"parked cars beside one that drives", 30, write_parked_cars, drive_on, 2},
    {"bodies removed", 6000, write_mixture, remove_every_body},
};

const bench_job *bench_job_at(int index) {
    return index < OD_COUNT_OF(jobs) ? &jobs[index] : NULL;
}

static void time_round(const bench_job *job, const char *text, bench_stopwatch *watch) {
    OD_POOL_SCOPE;
    od_document_def def = od_document_defaults();
    def.visuals = false;
    bench_stopwatch_start(watch);
    od_document *document = bench_made(od_document_parse(text, "growth.yaml", &def));
    od_checker *checker = bench_made(od_document_create_checker(document));
    bench_check(od_checker_run(checker));
    if (job->work) {
        bench_check(od_scene_run(od_document_scene(document), job->settling));
        bench_stopwatch_start(watch);
        job->work(od_document_scene(document));
    }
    bench_stopwatch_lap(watch, 1);
    if (od_checker_failure_count(checker) != 0) {
        bench_give_up("the scene of %s did not pass", job->what);
    }
}

void bench_run_job(const void *task, bench_turn *turn, bench_result *result) {
    const bench_job_task *wanted = task;
    od_text scene = {0};
    od_text_append(&scene, "odeon: 1\nduration: 0.02\nbodies:\n"
                           "  - {name: ground, motion: static, shape: {type: plane}}\n");
    wanted->job->write(&scene, wanted->size);
    bench_check(od_text_status(&scene));
    bench_stopwatch watch = bench_stopwatch_make(wanted->cpu_time, wanted->rounds);
    for (int i = 0; i < wanted->rounds; i++) {
        time_round(wanted->job, scene.data, &watch);
        bench_pass_turn(turn);
    }
    bench_stopwatch_finish(&watch, result);
    od_text_free(&scene);
}
