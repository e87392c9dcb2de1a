#include "suite/suite.h"

#include "base/def.h"

OD_DEFINE_DEFAULTS(od_suite, .program = NULL);

od_status od_suite_start(od_suite *suite, const od_suite_def *def) {
    *suite = (od_suite){.def = od_suite_defaults(),
                        .load.def = od_document_defaults(),
                        .nudge = 1e-8,
                        .timeout = 120,
                        .shard = {.number = 1, .count = 1}};
    return def ? od_def_read(od_suite, &suite->def, def) : OD_OK;
}

od_tally od_suite_tally(const od_suite *suite) {
    od_tally tally = {0};
    for (int i = 0; i < suite->outcomes.count; i++) {
        const od_result *result = &suite->outcomes.items[i];
        if (result->name) {
            tally.of[result->outcome]++;
            tally.finished++;
            tally.checks += result->checks;
            tally.accepted += result->accepted;
        }
    }
    return tally;
}

void od_tally_describe(od_text *text, const od_tally *tally) {
    od_text_printf(text, "%d passed", tally->of[OD_CASE_PASSED]);
    for (int outcome = OD_CASE_FAILED; outcome < OD_OUTCOME_COUNT; outcome++) {
        if (tally->of[outcome] > 0) {
            od_text_printf(text, ", %d %s", tally->of[outcome], od_outcome_names[outcome]);
        }
    }
}

int od_tally_exit_status(const od_tally *tally) {
    if (tally->of[OD_CASE_INVALID] > 0) {
        return OD_EXIT_BAD_INPUT;
    }
    if (tally->of[OD_CASE_DIVERGED] > 0) {
        return OD_EXIT_DIVERGED;
    }
    return tally->of[OD_CASE_PASSED] < tally->finished ? OD_EXIT_FAILED : OD_EXIT_OK;
}

void od_suite_free(od_suite *suite) {
    for (int i = 0; i < suite->outcomes.count; i++) {
        od_result_free(&suite->outcomes.items[i]);
    }
    od_array_free(&suite->outcomes);
    od_array_free(&suite->cases);
    od_array_free(&suite->paths);
    od_array_free(&suite->filters);
    od_array_free(&suite->load.overrides);
    od_arena_free(&suite->arena);
}
