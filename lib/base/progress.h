/* A one-line progress bar. It draws only on a terminal, and only for work that takes a while. */
#ifndef OD_BASE_PROGRESS_H
#define OD_BASE_PROGRESS_H

#include <odeon/api.h>

#include <stdio.h>

typedef struct od_progress {
    FILE *terminal;   /* NULL when nothing is drawn */
    const char *unit; /* such as "ticks" */
    uint64_t total;
    double started, next_draw;
    bool visible;
} od_progress;

od_progress od_progress_start(FILE *stream, uint64_t total, const char *unit);

/* Cheap enough to call on every tick. */
void od_progress_update(od_progress *progress, uint64_t done);

/* Erases the bar, at the end or before other output. The next update draws it again. */
void od_progress_clear(od_progress *progress);

/* Whether the stream is a terminal that takes escape codes. */
bool od_is_terminal(FILE *stream);

#endif
