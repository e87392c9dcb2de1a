#include "growth.h"
#include "race.h"
#include "report.h"
#include "workloads.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

OD_PRINTF(2, 3) static void print_row(const char *subject, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("| %s | ", subject);
    vprintf(format, arguments);
    puts(" |");
    va_end(arguments);
}

static bool all_finished(const char *subject, const bench_result *results, int count) {
    for (int i = 0; i < count; i++) {
        if (!results[i].finished) {
            print_row(subject, "failed");
            return false;
        }
    }
    return true;
}

static bench_race odeon_race(const bench_options *options, const char *course) {
    bench_race race = {bench_find_course(course, options->quick), &bench_odeon, options->settings,
                       .cpu_time = options->cpu_time};
    race.course.judged_steps = 0;
    race.course.judge = NULL;
    return race;
}

static bool print_real_time(const char *subject, const bench_result *result) {
    if (!all_finished(subject, result, 1)) {
        return false;
    }
    print_row(subject, "%.1f times real time; %s", result->step / result->mean, result->quality);
    return true;
}

static bool has_robots(const char *subject) {
    if (!bench_has_published_robots()) {
        print_row(subject, "skipped: there is no ../shared/robots");
    }
    return bench_has_published_robots();
}

static bench_result run_file(bench_file_task task) {
    bench_result result;
    bench_hold_match(&(bench_entrant){bench_run_file, &task}, 1, &result);
    return result;
}

/* How the boxes fall is chaotic, and sets the cost. So the robot starts from several places. */
static bool study_husky(const bench_options *options) {
    const char *subject = "Husky driving through 500 boxes";
    if (!has_robots(subject)) {
        return true;
    }
    int starts = options->quick ? 2 : 8;
    double sum = 0, least = INFINITY, most = 0;
    bench_result result = {0};
    for (int i = 0; i < starts; i++) {
        result = run_file((bench_file_task){BENCH_SOURCE "/tools/bench/scenes/husky-pile.yaml",
                                            options, -0.001 * i});
        if (!all_finished(subject, &result, 1)) {
            return false;
        }
        sum += result.mean;
        least = fmin(least, result.mean);
        most = fmax(most, result.mean);
    }
    print_row(subject, "%.1f times real time (%.1f to %.1f); %s", result.step * starts / sum,
              result.step / most, result.step / least, result.quality);
    return true;
}

static bool study_atlas(const bench_options *options) {
    const char *subject = "Atlas standing";
    if (!has_robots(subject)) {
        return true;
    }
    bench_result result =
        run_file((bench_file_task){BENCH_SOURCE "/tools/bench/scenes/atlas-stands.yaml", options});
    return print_real_time(subject, &result);
}

static bool study_fleet(const bench_options *options) {
    const char *subject = "The published robots load and stand, as drawn against as hulls";
    if (!has_robots(subject)) {
        return true;
    }
    bench_fleet_task tasks[] = {{NULL, options->quick}, {"*", options->quick}};
    bench_entrant entrants[] = {{bench_run_fleet, &tasks[0]}, {bench_run_fleet, &tasks[1]}};
    bench_result results[2], *drawn = &results[0], *hulls = &results[1];
    bench_hold_match(entrants, 2, results);
    if (!all_finished(subject, results, 2)) {
        return false;
    }
    print_row(subject, "%.2f times; %d robots load in %.0f ms, and stand for 2 s in %.0f ms",
              (drawn->load_seconds + drawn->mean) / (hulls->load_seconds + hulls->mean),
              drawn->body_count, drawn->load_seconds * 1e3, drawn->mean * 1e3);
    return true;
}

static bool study_one_car(const bench_options *options) {
    bench_race race = odeon_race(options, "cars");
    race.course.grid = (bench_grid){1, 1};
    race.course.step = od_scene_defaults().step;
    race.course.steps *= 10;
    race.course.steps_per_turn = race.course.steps;
    race.course.judge = bench_judge_cars;
    bench_result result;
    bench_hold_races(&race, 1, &result);
    return print_real_time("One car on a heightfield", &result);
}

static bool study_suite(const bench_options *options) {
    bench_suite_task task = {.scenes = options->quick ? 10 : 1000, .processes = 2};
    char subject[64];
    snprintf(subject, sizeof subject, "`odeon test -j2` on %d scenes of 1 s", task.scenes);
    bench_result result;
    bench_hold_match(&(bench_entrant){bench_run_suite, &task}, 1, &result);
    if (!all_finished(subject, &result, 1)) {
        return false;
    }
    print_row(subject, "%.2f s", result.mean);
    return true;
}

static bool print_speedup(const char *what, const bench_result results[2]) {
    char subject[64];
    snprintf(subject, sizeof subject, "%s, 1 thread against 2", what);
    if (!all_finished(subject, results, 2)) {
        return false;
    }
    bool same_bits = results[0].hash == results[1].hash;
    print_row(subject, "%.3g against %.3g ms: %.2f times as fast, with %s bits",
              results[0].median * 1e3, results[1].median * 1e3,
              results[0].median / results[1].median, same_bits ? "the same" : "DIFFERENT");
    return same_bits;
}

static bool study_threads(const bench_options *options) {
    static const char *const courses[] = {"pile10k", "pyramid", "quadruped"};
    bool succeeded = true;
    for (int i = 0; i < OD_COUNT_OF(courses); i++) {
        bench_race races[2];
        for (int j = 0; j < 2; j++) {
            races[j] = odeon_race(options, courses[i]);
            races[j].settings.threads = j + 1;
            races[j].cpu_time = false;
        }
        bench_result results[2];
        bench_hold_races(races, 2, results);
        succeeded = print_speedup(courses[i], results) && succeeded;
    }
    return succeeded;
}

static bool study_batch(const bench_options *options) {
    int clones = options->quick ? 8 : 256, steps = options->quick ? 20 : 200;
    bench_batch_task tasks[] = {{clones, 1, steps}, {clones, 2, steps}};
    bench_entrant entrants[] = {{bench_run_batch, &tasks[0]}, {bench_run_batch, &tasks[1]}};
    bench_result results[2];
    bench_hold_match(entrants, 2, results);
    char what[32];
    snprintf(what, sizeof what, "A batch of %d quadrupeds", clones);
    return print_speedup(what, results);
}

/* Races a grid against one with ten times as much in it. */
static bool race_tenfold(const char *subject, bench_race race, bench_result results[2]) {
    bench_race races[] = {race, race};
    races[1].course.grid.columns = race.course.grid.columns * 5 / 2;
    races[1].course.grid.rows = race.course.grid.rows * 4;
    bench_hold_races(races, 2, results);
    return all_finished(subject, results, 2);
}

/* The ticks that are timed come after the top layer has landed. */
static bool study_growth(const bench_options *options) {
    bench_race race = odeon_race(options, "pile10k");
    race.course.grid = options->quick ? (bench_grid){2, 2} : (bench_grid){40, 25};
    race.course.steps = options->quick ? 20 : 180;
    race.course.untimed_steps = race.course.steps * 5 / 6;
    int count = 10 * race.course.grid.columns * race.course.grid.rows;
    char subject[64];
    snprintf(subject, sizeof subject, "A pile of %d bodies against %d", 10 * count, count);
    bench_result results[2], *small = &results[0], *large = &results[1];
    if (!race_tenfold(subject, race, results)) {
        return false;
    }
    print_row(subject, "tick %.1f times (%.0f ms), loading %.1f times (%.0f ms), memory %.1f times",
              large->median / small->median, large->median * 1e3,
              large->load_seconds / small->load_seconds, large->load_seconds * 1e3,
              large->peak_bytes / small->peak_bytes);
    print_row("Memory for a body of the larger pile, with its contacts", "%.2f kB",
              large->peak_bytes / large->body_count / 1e3);
    return true;
}

static bool study_jobs(const bench_options *options) {
    bool succeeded = true;
    for (int i = 0; bench_job_at(i); i++) {
        const bench_job *job = bench_job_at(i);
        int size = options->quick ? job->size / 100 + 3 : job->size,
            rounds = options->quick ? 1 : 3;
        bench_job_task tasks[] = {{job, size, rounds, options->cpu_time},
                                  {job, 10 * size, rounds, options->cpu_time}};
        bench_entrant entrants[] = {{bench_run_job, &tasks[0]}, {bench_run_job, &tasks[1]}};
        bench_result results[2];
        bench_hold_match(entrants, 2, results);
        char subject[96];
        snprintf(subject, sizeof subject, "%d %s against %d", 10 * size, job->what, size);
        if (all_finished(subject, results, 2)) {
            print_row(subject, "%.1f times (%.0f ms)", results[1].median / results[0].median,
                      results[1].median * 1e3);
        } else {
            succeeded = false;
        }
    }
    return succeeded;
}

static bool study_idle(const bench_options *options, const char *course, const char *what) {
    bench_race race = odeon_race(options, course);
    int count = race.course.grid.columns * race.course.grid.rows;
    char subject[64];
    snprintf(subject, sizeof subject, "100 spheres among %d %s against %d", 10 * count, what,
             count);
    bench_result results[2];
    if (!race_tenfold(subject, race, results)) {
        return false;
    }
    print_row(subject, "tick %.2f times (%.3g ms)", results[1].median / results[0].median,
              results[1].median * 1e3);
    return true;
}

static bool study_statics(const bench_options *options) {
    return study_idle(options, "sparse", "statics");
}

static bool study_sleepers(const bench_options *options) {
    return study_idle(options, "sleep", "sleepers");
}

static bool study_allocations(const bench_options *options) {
    static const char *const courses[] = {"pyramid", "pile1k", "sparse", "quadruped", "cars"};
    bool succeeded = true;
    for (int i = 0; i < OD_COUNT_OF(courses); i++) {
        bench_race race = odeon_race(options, courses[i]);
        int counted = race.course.steps / 6;
        race.course.untimed_steps = race.course.steps - counted;
        race.course.rounds = 1;
        race.count_allocations = true;
        char subject[64];
        snprintf(subject, sizeof subject, "Allocations in the last %d ticks of %s", counted,
                 courses[i]);
        bench_result result;
        bench_hold_races(&race, 1, &result);
        if (all_finished(subject, &result, 1)) {
            print_row(subject, "%ld by Odeon, %ld by ODE", result.allocations,
                      result.ode_allocations);
        }
        succeeded = succeeded && result.finished;
    }
    return succeeded;
}

static const struct {
    const char *name;
    bool (*run)(const bench_options *options);
} studies[] = {
    {"husky", study_husky},     {"atlas", study_atlas},       {"fleet", study_fleet},
    {"one-car", study_one_car}, {"suite", study_suite},       {"threads", study_threads},
    {"batch", study_batch},     {"growth", study_growth},     {"growth-jobs", study_jobs},
    {"statics", study_statics}, {"sleepers", study_sleepers}, {"allocations", study_allocations},
};

const char *bench_study_name(int index) {
    return index < OD_COUNT_OF(studies) ? studies[index].name : NULL;
}

bool bench_study(const bench_options *options) {
    bool succeeded = true, has_heading = false;
    for (int i = 0; i < OD_COUNT_OF(studies); i++) {
        if (!bench_is_chosen(&options->names, studies[i].name) ||
            !bench_is_chosen(&options->engines, bench_odeon.id)) {
            continue;
        }
        if (!has_heading) {
            puts("\n| Odeon alone | result |\n| --- | --- |");
            has_heading = true;
        }
        succeeded = studies[i].run(options) && succeeded;
    }
    return succeeded;
}
