/* Timelines: inputs that change at set times. A timeline is a model, so snapshots and clones
 * include it, and od_model_remove ends it. Times are the scene's, in seconds, at the nearest tick.
 */
#ifndef ODEON_TIMELINE_H
#define ODEON_TIMELINE_H

#include <odeon/error.h>

/* Sets an input for the tick that starts at `at`, and ends any ramp that is under way on it. */
typedef struct od_cue {
    double at;
    const char *signal;
    double value;
    double over; /* 0, or the length of a linear ramp from the value that the input has then */
} od_cue;

/* Adds a timeline, which the scene retains. The cues are copied, and may be in any order; those of
 * one tick act in the order given. NULL if an input does not exist or refuses its value, with
 * od_last_error_field() naming the cue, as in "3.value". */
OD_API od_model *od_timeline_create(od_scene *scene, const od_cue *cues, int count);

typedef struct od_replay_def {
    size_t struct_size;

    /* A CSV file as `odeon run --csv` writes it: a header of "time" and signal paths, then rows. */
    const char *path;
    double at; /* the scene's time at the file's time 0 */

    const char *const *columns; /* globs of the columns to use; NULL: all of them */
    int column_count;
    const char *const *stepped; /* globs of the columns that jump at each row; the rest ramp */
    int stepped_count;
} od_replay_def;
OD_DECLARE_DEFAULTS(od_replay);

/* Adds a timeline that plays a file's inputs. NULL on failure, with the file's line. */
OD_API od_model *od_timeline_replay(od_scene *scene, const od_replay_def *def);

#endif
