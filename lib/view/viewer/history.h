/* Snapshots of the running scene's recent past, for rewinding. */
#ifndef OD_VIEW_VIEWER_HISTORY_H
#define OD_VIEW_VIEWER_HISTORY_H

#include "base/array.h"

#include <odeon/snapshot.h>

typedef struct od_history {
    OD_ARRAY(od_snapshot *) snapshots; /* retained, oldest first */
} od_history;

/* Call it between ticks; it takes a snapshot when one is due. */
void od_history_record(od_history *history, od_scene *scene);

/* Restores the latest snapshot before the present. OD_NOT_FOUND if there is none. */
od_status od_history_rewind(od_history *history, od_scene *scene);
void od_history_free(od_history *history);

#endif
