/* A record of what happened, as words, for tests of order. */
#ifndef OD_TEST_JOURNAL_H
#define OD_TEST_JOURNAL_H

#include "support/testing.h"

#include <odeon/node.h>

#include <stdio.h>

static char journal[8192];

static inline void journal_add(const char *word) {
    size_t length = strlen(journal);
    snprintf(journal + length, sizeof journal - length, "%s%s", length > 0 ? " " : "", word);
}

static inline void journal_clear(void) {
    journal[0] = '\0';
}

/* Compares, and starts a new record. */
static inline void check_journal(const char *expected, const char *file, int line) {
    char recorded[sizeof journal];
    memcpy(recorded, journal, sizeof journal);
    journal_clear();
    _assert_string_equal(recorded, expected, file, line);
}

#define assert_journal(expected) check_journal(expected, __FILE__, __LINE__)

/* A handler and a timer's function that record their user pointer, a word. */
static inline void journal_message(OD_UNUSED const od_message *message, void *word) {
    journal_add(word);
}

static inline void journal_timer(OD_UNUSED double elapsed, void *word) {
    journal_add(word);
}

#define WORD(text) ((void *)(text))

/* A hook that records "NAME.event". */
static inline void journal_hook(od_node *node, od_node_event event, OD_UNUSED void *user) {
    static const char *const names[] = {"enter", "enter_finish", "exit_start", "exit", "cleanup"};
    char word[128];
    snprintf(word, sizeof word, "%s.%s", od_node_name(node), names[event]);
    journal_add(word);
}

#endif
