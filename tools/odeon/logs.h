/* The files that `odeon run` writes. They stream, so memory does not grow with the run. */
#ifndef OD_TOOLS_LOGS_H
#define OD_TOOLS_LOGS_H

#include "base/atomic_file.h"
#include "base/text.h"

#include <odeon/signal.h>

/* A zeroed log writes nothing. */
typedef struct run_log {
    od_atomic_file file;
    od_text line;
    bool failed; /* and the message says why */
} run_log;

/* For both, the path "-" is standard output. */

/* Writes the header. */
bool start_signal_log(run_log *log, const char *path, const od_signal_list *signals);
void log_signals(run_log *log, double time, const od_signal_list *signals);

/* Subscribes until the log ends. With `every_tick`, a lasting contact is written on each tick. */
bool start_contact_log(run_log *log, const char *path, od_scene *scene, bool every_tick);

/* Frees the log. Its file appears only with `keep`. False if it could not be written. */
bool end_log(run_log *log, od_scene *scene, bool keep);

#endif
