#include "race.h"
#include "report.h"

#include "base/glob.h"
#include "base/scalar.h"
#include "base/text.h"

#include <stdio.h>

static const bench_engine *const engines[] = {
    &bench_odeon,  &bench_ode,
#ifdef BENCH_HAS_BULLET
    &bench_bullet,
#endif
#ifdef BENCH_HAS_JOLT
    &bench_jolt,
#endif
#ifdef BENCH_HAS_MUJOCO
    &bench_mujoco,
#endif
};

const bench_engine *bench_engine_at(int index) {
    return index < OD_COUNT_OF(engines) ? engines[index] : NULL;
}

bool bench_is_chosen(const od_string_array *globs, const char *name) {
    for (int i = 0; i < globs->count; i++) {
        if (od_glob_matches(globs->items[i], name)) {
            return true;
        }
    }
    return globs->count == 0;
}

static bool takes_part(const bench_engine *engine, const bench_course *course) {
    return engine == &bench_odeon || strstr(course->peers, engine->id);
}

static bench_space fastest_space(bench_race race) {
    race.course.steps = od_min_int(race.course.steps, race.course.trial_steps);
    race.course.rounds = 1;
    race.course.judged_steps = 0;
    race.course.judge = NULL;
    bench_race trials[BENCH_SPACE_COUNT];
    for (bench_space space = 0; space < BENCH_SPACE_COUNT; space++) {
        trials[space] = race;
        trials[space].settings.space = space;
    }
    bench_result results[BENCH_SPACE_COUNT];
    bench_hold_races(trials, BENCH_SPACE_COUNT, results);
    bench_space best = 0;
    for (bench_space space = 1; space < BENCH_SPACE_COUNT; space++) {
        if (results[space].finished &&
            (!results[best].finished || results[space].median < results[best].median)) {
            best = space;
        }
    }
    return best;
}

static int enter_engines(const bench_options *options, bench_course course, bench_race *races) {
    course.rounds = options->rounds > 0 ? options->rounds : course.rounds;
    if (options->steps > 0) {
        course.steps = course.judged_steps = options->steps;
    }
    int count = 0;
    for (int i = 0; i < OD_COUNT_OF(engines); i++) {
        const bench_engine *engine = engines[i];
        if (bench_is_chosen(&options->engines, engine->id) && takes_part(engine, &course)) {
            bench_race race = {course, engine, options->settings, .cpu_time = options->cpu_time};
            if (engine == &bench_ode && options->choose_space) {
                race.settings.space = fastest_space(race);
            }
            races[count++] = race;
        }
    }
    return count;
}

static void print_time(double seconds) {
    bool is_brief = seconds < 1e-4;
    printf(" %.3g %s |", seconds * (is_brief ? 1e6 : 1e3), is_brief ? "us" : "ms");
}

static void print_row(const bench_race *race, const bench_result *result,
                      const bench_result *odeon) {
    printf("| %s | %s", race->course.name, race->engine->name);
    if (race->engine == &bench_ode) {
        printf(", %s space", bench_space_names[race->settings.space]);
    }
    printf(" |");
    if (!result->finished) {
        puts(" failed | | | | | |");
        return;
    }
    print_time(result->mean);
    print_time(result->median);
    printf(" %.0f%% |", result->spread * 100);
    if (odeon && odeon->finished && result != odeon) {
        printf(" %.2f (%.2f)", odeon->mean / result->mean, odeon->median / result->median);
    }
    printf(" | %s | %.1f MB |\n", result->quality, result->peak_bytes / 1e6);
}

static void add_stage_row(od_text *table, const char *scene, const bench_result *result) {
    od_text_printf(table, "| %s | %.1f |", scene, result->mean * 1e6);
    for (int stage = 0; stage < OD_TICK_STAGE_COUNT; stage++) {
        od_text_printf(table, " %.1f |", result->stage_seconds[stage] * 1e6);
    }
    od_text_append(table, "\n");
}

static void print_stages(const od_text *rows) {
    printf("\n| Odeon, mean us | tick |");
    for (od_tick_stage stage = 0; stage < OD_TICK_STAGE_COUNT; stage++) {
        printf(" %s |", od_tick_stage_name(stage));
    }
    printf("\n| --- |");
    for (int column = 0; column <= OD_TICK_STAGE_COUNT; column++) {
        printf(" --: |");
    }
    printf("\n%s", od_text_string(rows));
}

bool bench_compare(const bench_options *options) {
    bool all_finished = true, has_heading = false;
    od_text stage_rows = {0};
    for (int i = 0; bench_course_at(i); i++) {
        const char *name = bench_course_at(i)->name;
        if (!bench_is_chosen(&options->names, name)) {
            continue;
        }
        if (!has_heading) {
            puts("\n| scene | engine | mean | median | spread | Odeon / peer: mean (median) "
                 "| quality | peak memory |\n| --- | --- | --: | --: | --: | --: | --- | --: |");
            has_heading = true;
        }
        if (bench_course_at(i)->published && !bench_has_published_robots()) {
            printf("| %s | | | | | | skipped: there is no ../shared/robots | |\n", name);
            continue;
        }
        bench_race races[BENCH_MAX_ENTRANTS];
        bench_result results[BENCH_MAX_ENTRANTS];
        int count = enter_engines(options, bench_find_course(name, options->quick), races);
        bench_hold_races(races, count, results);
        const bench_result *odeon = count > 0 && races[0].engine == &bench_odeon ? results : NULL;
        for (int j = 0; j < count; j++) {
            print_row(&races[j], &results[j], odeon);
            all_finished = all_finished && results[j].finished;
        }
        if (odeon && odeon->finished && options->settings.time_stages) {
            add_stage_row(&stage_rows, name, odeon);
        }
    }
    if (stage_rows.length > 0) {
        print_stages(&stage_rows);
    }
    od_text_free(&stage_rows);
    return all_finished;
}
