#include "runner.h"

#include "base/array.h"
#include "base/suggest.h"

#include <stdio.h>

#define DEMO(name) extern const demo name##_demo;
#include "catalogue.h"
#undef DEMO

static const demo *const demos[] = {
#define DEMO(name) &name##_demo,
#include "catalogue.h" /* NOLINT(readability-duplicate-include) */
#undef DEMO
};

struct demo_report {
    int verdicts, failures;
};

int demo_count(void) {
    return OD_COUNT_OF(demos);
}

const demo *demo_at(int index) {
    return demos[index];
}

static bool is_same_name(const char *a, const char *b) {
    while (*a && *b && (*a == *b || (strchr("-_", *a) && strchr("-_", *b)))) {
        a++;
        b++;
    }
    return *a == *b;
}

int demo_find(const char *name) {
    od_suggestion nearest = {.given = name};
    for (int i = 0; i < demo_count(); i++) {
        if (is_same_name(demos[i]->name, name)) {
            return i;
        }
        od_suggest(&nearest, demos[i]->name);
    }
    od_fail(OD_NOT_FOUND, "there is no demo named \"%s\"%s\n\"odeon demo\" lists them.", name,
            nearest.hint);
    return -1;
}

static od_document *load_document(const demo *loaded) {
    const char *path = demo_file(loaded->scene_file);
    return path ? od_document_load(path, NULL) : NULL;
}

od_scene *demo_build(const demo *built) {
    if (built->build) {
        return built->build();
    }
    od_document *document = load_document(built);
    return document ? od_autorelease(od_retain(od_document_scene(document))) : NULL;
}

static void start_verdict(demo_report *report, bool passed) {
    report->verdicts++;
    report->failures += !passed;
    fputs(passed ? "  ok    " : "  FAIL  ", stdout);
}

void demo_expect(demo_report *report, const char *what, double value, double low, double high) {
    start_verdict(report, value >= low && value <= high);
    printf("%s: %.5g ", what, value);
    if (low == high) {
        printf("(exactly %.5g)\n", low);
    } else if (isinf(low) || isinf(high)) {
        printf("(at %s %.5g)\n", isinf(low) ? "most" : "least", isinf(low) ? high : low);
    } else {
        printf("(%.5g to %.5g)\n", low, high);
    }
}

static od_status run_scene_file(const demo *checked, demo_report *report, od_scene **scene) {
    od_document *document = load_document(checked);
    od_checker *checker = document ? od_document_create_checker(document) : NULL;
    if (!checker || od_checker_run(checker) != OD_OK) {
        return od_last_status();
    }
    for (int i = 0; i < od_checker_count(checker); i++) {
        const od_verdict *verdict = od_checker_verdict(checker, i);
        if (!verdict) {
            return od_last_status();
        }
        start_verdict(report, verdict->passed);
        printf("%s: %s\n", verdict->expected, verdict->actual);
    }
    *scene = od_document_scene(document);
    return OD_OK;
}

static od_status run_built_scene(const demo *checked, od_scene **scene) {
    *scene = checked->build();
    if (!*scene) {
        return od_last_status();
    }
    return od_scene_run(*scene, checked->duration);
}

od_status demo_check(const demo *checked, bool *passed) {
    OD_POOL_SCOPE;
    demo_report report = {0};
    od_scene *scene = NULL;
    printf("%s\n", checked->name);
    od_status status = checked->build ? run_built_scene(checked, &scene)
                                      : run_scene_file(checked, &report, &scene);
    if (status == OD_OK && checked->check) {
        checked->check(scene, &report);
    }
    *passed = status == OD_OK && report.verdicts > 0 && report.failures == 0;
    return status;
}
