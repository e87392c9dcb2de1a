#ifndef OD_BASE_TIDY_TEXT_H
#define OD_BASE_TIDY_TEXT_H

#include "base/text.h"

/* Turns text as people save it into UTF-8 with "\n" line ends, no byte-order mark and no zero
 * bytes. It takes UTF-8, UTF-16 and UTF-32, and reads anything else as Windows-1252, with a
 * warning and whatever bytes it holds. `name` is for messages. */
od_status od_tidy_text(od_text *contents, const char *name);

#endif
