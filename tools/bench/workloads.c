#include "workloads.h"

#include "meter.h"
#include "scenes.h"
#include "scenes/read_robot.h"

#include "base/scalar.h"
#include "base/unused.h"
#include "base/wall_clock.h"

#include <odeon/odeon.h>

#include <stdio.h>
#include <unistd.h>

static double largest_joint_gap(const od_scene *scene) {
    double largest = 0;
    for (int i = 0; i < od_scene_joint_count(scene); i++) {
        largest = od_max(largest, od_joint_gap(od_scene_joint(scene, i)));
    }
    return largest;
}

void bench_run_file(const void *task, OD_UNUSED bench_turn *turn, bench_result *result) {
    const bench_file_task *file = task;
    const bench_options *options = file->options;
    char solver[32], place[48];
    snprintf(place, sizeof place, "robots.0.position.x=%g", file->start_x);
    snprintf(solver, sizeof solver, "world.solver=%s",
             bench_solver_names[options->settings.solver]);
    od_document_def def = od_document_defaults();
    def.overrides = (const char *[]){solver, place};
    def.override_count = 2;
    def.threads = options->settings.threads;
    def.visuals = false;
    od_document *document = bench_made(od_document_load(file->path, &def));
    od_scene *scene = od_document_scene(document);

    int ticks = options->quick ? 20 : (int)od_document_ticks(document);
    bench_stopwatch watch = bench_stopwatch_make(options->cpu_time, ticks);
    od_body *robot = bench_made(od_model_body(od_scene_model(scene, 0), 0));
    od_vec3 start = od_body_position(robot);
    double gap = 0;
    for (int tick = 0; tick < ticks; tick++) {
        bench_stopwatch_start(&watch);
        bench_check(od_scene_step(scene, 1));
        bench_stopwatch_lap(&watch, 1);
        gap = od_max(gap, largest_joint_gap(scene));
    }
    bench_stopwatch_finish(&watch, result);
    result->step = od_scene_time_step(scene);
    snprintf(result->quality, sizeof result->quality, "joint gap %.4f mm, moved %.3f m", gap * 1e3,
             od_distance(od_body_position(robot), start));
}

static void stand_robot(od_scene *scene, const char *path, const char *hulls) {
    od_urdf_def urdf = od_urdf_defaults();
    urdf.visuals = false;
    od_robot_def def = od_robot_defaults();
    def.blueprint = bench_made(od_urdf_load(path, &urdf));
    def.hulls = hulls;
    od_robot *robot = bench_made(od_robot_create(scene, &def));
    bench_check(od_robot_hold(robot));
    double lowest = 0;
    for (int i = 0; i < od_robot_link_count(robot); i++) {
        const od_body *link = od_robot_link(robot, i);
        for (int k = 0; k < od_body_collider_count(link); k++) {
            const od_collider *collider = od_body_collider(link, k);
            od_pose pose = od_pose_mul(od_body_pose(link), collider->pose);
            lowest = od_min(lowest, od_shape_bounds(collider->shape, pose).min.z);
        }
    }
    od_body_def ground = od_body_defaults();
    ground.motion = OD_STATIC;
    ground.shape = od_plane_create();
    ground.pose.position.z = lowest;
    bench_made(od_body_create(scene, &ground));
}

void bench_run_fleet(const void *task, bench_turn *turn, bench_result *result) {
    const bench_fleet_task *fleet = task;
    FILE *list = bench_made(fopen(BENCH_ROBOTS "/robots.txt", "r"));
    char file[256], path[1024];
    while (fscanf(list, "%*s %255s", file) == 1) {
        OD_POOL_SCOPE;
        snprintf(path, sizeof path, "%s/%s", BENCH_ROBOTS, file);
        od_scene_def def = od_scene_defaults();
        def.sleep = false;
        double start = od_wall_seconds();
        od_scene *scene = bench_made(od_scene_create(&def));
        stand_robot(scene, path, fleet->hulls);
        double loaded = od_wall_seconds();
        bench_check(od_scene_run(scene, fleet->quick ? 0.04 : 2));
        result->load_seconds += loaded - start;
        result->mean += od_wall_seconds() - loaded;
        result->body_count++;
        bench_pass_turn(turn);
    }
    fclose(list);
}

void bench_run_batch(const void *task, bench_turn *turn, bench_result *result) {
    const bench_batch_task *wanted = task;
    bench_description quadruped = bench_quadruped((bench_grid){1, 1});
    void *world = bench_odeon.create(&quadruped, &(bench_settings){.threads = 1});
    od_batch_def def = od_batch_defaults();
    def.count = wanted->clones;
    def.threads = wanted->threads;
    def.inputs = (const char *[]){"*.target"};
    def.input_count = 1;
    def.observations = (const char *[]){"*.q", "*.qd"};
    def.observation_count = 2;
    od_batch *batch = bench_made(od_batch_create(bench_odeon_scene(world), &def));

    int input_count = wanted->clones * od_batch_input_count(batch);
    double *inputs = bench_allocate(input_count, sizeof *inputs);
    double *observations =
        bench_allocate(wanted->clones * od_batch_observation_count(batch), sizeof *observations);
    bench_stopwatch watch = bench_stopwatch_make(false, wanted->steps);
    for (int step = 1; step <= wanted->steps; step++) {
        for (int i = 0; i < input_count; i += quadruped.joint_count) {
            quadruped.aim(&quadruped, step - 1, &inputs[i]);
        }
        bench_stopwatch_start(&watch);
        bench_check(od_batch_step(batch, 1, inputs, observations));
        bench_stopwatch_lap(&watch, 1);
        if (step % 10 == 0) {
            bench_pass_turn(turn);
        }
    }
    bench_stopwatch_finish(&watch, result);
    for (int i = 0; i < wanted->clones; i++) {
        result->hash = result->hash * 31 + od_scene_hash(od_batch_scene(batch, i));
    }
    free(inputs);
    free(observations);
}

static void write_small_scene(const char *path, double height) {
    FILE *file = fopen(path, "w");
    if (!file) {
        bench_give_up("cannot write %s", path);
    }
    fprintf(file,
            "odeon: 1\n"
            "duration: 1\n"
            "bodies:\n"
            "  - {name: ground, motion: static, shape: {type: plane}}\n"
            "  - {name: crate, shape: {type: box, size: [0.4, 0.4, 0.4]}, position: [0, 0, 0.3]}\n"
            "  - {name: ball, shape: {type: sphere, radius: 0.1}, position: [0, 0, %.4f]}\n"
            "expect:\n"
            "  - {signal: ball.position.z, near: 0.5, tol: 0.005}\n"
            "  - {contact: [ball, crate], of: count, above: 0}\n"
            "  - {no_contact: [ball, ground]}\n",
            height);
    fclose(file);
}

void bench_run_suite(const void *task, OD_UNUSED bench_turn *turn, bench_result *result) {
    const bench_suite_task *suite = task;
    char folder[] = "/tmp/odeon-bench-XXXXXX", path[64];
    if (!mkdtemp(folder) || !freopen("/dev/null", "w", stdout)) {
        bench_give_up("cannot make %s", folder);
    }
    for (int i = 0; i < suite->scenes; i++) {
        snprintf(path, sizeof path, "%s/%d.yaml", folder, i);
        write_small_scene(path, 0.7 + 0.5 * i / suite->scenes);
    }
    char command[] = "test", quiet[] = "-q", processes[16];
    snprintf(processes, sizeof processes, "-j%d", suite->processes);

    bench_stopwatch watch = bench_stopwatch_make(false, 1);
    bench_stopwatch_start(&watch);
    int exit_status = od_suite_main(4, (char *[]){command, quiet, processes, folder, NULL}, NULL);
    bench_stopwatch_lap(&watch, 1);
    bench_stopwatch_finish(&watch, result);

    for (int i = 0; i < suite->scenes; i++) {
        snprintf(path, sizeof path, "%s/%d.yaml", folder, i);
        unlink(path);
    }
    rmdir(folder);
    if (exit_status != 0) {
        bench_give_up("the small scenes did not pass");
    }
}
