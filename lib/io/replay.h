/* A timeline from a CSV file of inputs. */
#ifndef OD_IO_REPLAY_H
#define OD_IO_REPLAY_H

#include <odeon/timeline.h>

enum { OD_MAX_CUES = 5 * 1000 * 1000 };

/* od_timeline_replay, for a scene that has `*cues` already. Adds the file's to that count. */
od_model *od_replay_counted(od_scene *scene, const od_replay_def *def, int *cues);

#endif
