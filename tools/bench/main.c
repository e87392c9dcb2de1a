/* odeon-bench: Odeon beside its peers, and by itself. docs/performance.md gives the method. */
#include "race.h"
#include "report.h"

#include "base/glob.h"

#include <stdio.h>
#include <unistd.h>

const char *const bench_solver_names[] = {
    [OD_SOLVER_AUTO] = "auto", [OD_SOLVER_ODE] = "ode", [OD_SOLVER_TUNED] = "tuned"};

typedef const char *(*name_list)(int index);

static const char *scene_name(int index) {
    return bench_course_at(index) ? bench_course_at(index)->name : NULL;
}

static const char *engine_id(int index) {
    return bench_engine_at(index) ? bench_engine_at(index)->id : NULL;
}

static const char *solver_name(int index) {
    return index < OD_COUNT_OF(bench_solver_names) ? bench_solver_names[index] : NULL;
}

static const char *space_name(int index) {
    return index < BENCH_SPACE_COUNT ? bench_space_names[index] : NULL;
}

static int find_name(name_list names, const char *glob) {
    for (int i = 0; names(i); i++) {
        if (od_glob_matches(glob, names(i))) {
            return i;
        }
    }
    return -1;
}

static void print_names(FILE *stream, const char *title, name_list names) {
    fprintf(stream, "%s:", title);
    for (int i = 0; names(i); i++) {
        fprintf(stream, " %s", names(i));
    }
    fputc('\n', stream);
}

static void print_choices(FILE *stream) {
    print_names(stream, "scenes", scene_name);
    print_names(stream, "studies", bench_study_name);
    print_names(stream, "engines", engine_id);
    print_names(stream, "solvers", solver_name);
    print_names(stream, "spaces", space_name);
}

static bool is_known(const char *what, const char *glob, name_list names, name_list more_names) {
    if (find_name(names, glob) >= 0 || (more_names && find_name(more_names, glob) >= 0)) {
        return true;
    }
    fprintf(stderr, "odeon-bench: this build has no %s called \"%s\"\n", what, glob);
    print_choices(stderr);
    return false;
}

static bool settle_names(bench_options *options, const char *solver, const char *space) {
    bool known = is_known("solver", solver, solver_name, NULL) &&
                 (!space || is_known("space", space, space_name, NULL));
    for (int i = 0; known && i < options->names.count; i++) {
        known = is_known("scene or study", options->names.items[i], scene_name, bench_study_name);
    }
    for (int i = 0; known && i < options->engines.count; i++) {
        known = is_known("engine", options->engines.items[i], engine_id, NULL);
    }
    options->settings.solver = (od_solver)find_name(solver_name, solver);
    options->settings.space = space ? (bench_space)find_name(space_name, space) : BENCH_HASH;
    options->choose_space = !space;
    return known;
}

static void print_machine(const bench_options *options) {
    char processor[128] = "Unknown processor";
    FILE *description = fopen("/proc/cpuinfo", "r");
    for (char line[256]; description && fgets(line, sizeof line, description);) {
        if (sscanf(line, "model name : %127[^\n]", processor) == 1) {
            break;
        }
    }
    if (description) {
        fclose(description);
    }
    printf("%s, %ld cores; %s; %s time%s.\n", processor, sysconf(_SC_NPROCESSORS_ONLN), BENCH_BUILD,
           options->cpu_time ? "processor" : "wall-clock",
           options->quick ? "; a quick run, whose figures mean nothing" : "");
}

static int run(const bench_options *options) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    print_machine(options);
    bool compared = bench_compare(options);
    return bench_study(options) && compared ? OD_EXIT_OK : OD_EXIT_FAILED;
}

int main(int argc, char **argv) {
    bench_options options = {.settings = {.threads = 1}};
    const char *solver = "auto", *space = NULL;
    bool list = false;
    const od_option table[] = {
        {"engine", "NAME", "run only this engine; repeatable", 'e', .list = &options.engines},
        {"list", NULL, "name the scenes, studies and engines", .flag = &list},
        {"quick", NULL, "only show that everything runs", .flag = &options.quick},
        {"cpu-time", NULL, "count processor time, on a busy machine", .flag = &options.cpu_time},
        {"steps", "N", "steps in each scene, in place of its own", .count = &options.steps},
        {"rounds", "N", "runs of each scene, in place of its own", .count = &options.rounds},
        {"stages", NULL, "time the stages of Odeon's tick", .flag = &options.settings.time_stages},
        {"solver", "NAME", "Odeon's: auto, ode or tuned", .text = &solver},
        {"threads", "N", "Odeon's; the peers have one", .count = &options.settings.threads},
        {"vector-width", "N", "Odeon's: 4 or 8", .count = &options.settings.vector_width},
        {"space", "NAME", "plain ODE's, in place of its fastest", .text = &space},
        {0},
    };
    const od_usage usage = {"odeon-bench",
                            "[NAME...]",
                            "Runs the scenes and studies that match a NAME, or all of them, and "
                            "prints Markdown tables.",
                            0,
                            INT_MAX,
                            table};
    int exit_status = OD_EXIT_OK;
    if (od_parse_command_line(&usage, argc, argv, &options.names, &exit_status)) {
        if (list) {
            print_choices(stdout);
        } else {
            exit_status = settle_names(&options, solver, space) ? run(&options) : OD_EXIT_BAD_INPUT;
        }
    }
    od_array_free(&options.names);
    od_array_free(&options.engines);
    return exit_status;
}
