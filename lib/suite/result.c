#include "suite/result.h"

const char *const od_outcome_names[OD_OUTCOME_COUNT + 1] = {
    "passed", "failed", "invalid", "diverged", "crashed", "timed out", NULL};

OD_PRINTF(3, 0)
static void add_message(od_result *result, od_string_array *list, const char *format,
                        va_list arguments) {
    od_text text = {0};
    od_text_vprintf(&text, format, arguments);
    const char *copy = text.failed ? NULL : od_arena_copy(&result->arena, od_text_string(&text));
    result->incomplete |= !copy || !od_array_push(list, copy);
    od_text_free(&text);
}

void od_result_fail(od_result *result, od_outcome outcome, const char *format, ...) {
    if (result->outcome == OD_CASE_PASSED || outcome == OD_CASE_INVALID) {
        result->outcome = outcome;
    }
    va_list arguments;
    va_start(arguments, format);
    add_message(result, &result->failures, format, arguments);
    va_end(arguments);
}

void od_result_note(od_result *result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_message(result, &result->notes, format, arguments);
    va_end(arguments);
}

void od_result_add_cell(od_result *result, const char *column, const char *value) {
    od_cell cell = {od_arena_copy(&result->arena, column), od_arena_copy(&result->arena, value)};
    result->incomplete |= !cell.column || !cell.value || !od_array_push(&result->cells, cell);
}

void od_result_free(od_result *result) {
    for (int i = 0; i < result->plots.count; i++) {
        od_array_free(&result->plots.items[i].actual);
        od_array_free(&result->plots.items[i].expected);
        od_array_free(&result->plots.items[i].band);
    }
    for (int i = 0; i < result->lanes.count; i++) {
        od_array_free(&result->lanes.items[i].actual);
        od_array_free(&result->lanes.items[i].expected);
    }
    od_array_free(&result->plots);
    od_array_free(&result->lanes);
    od_array_free(&result->failures);
    od_array_free(&result->notes);
    od_array_free(&result->cells);
    od_arena_free(&result->arena);
    *result = (od_result){0};
}
