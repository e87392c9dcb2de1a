/* Reads a trace file tick by tick. A failure's message starts with file and line. */
#ifndef OD_IO_TRACE_READER_H
#define OD_IO_TRACE_READER_H

#include "base/text.h"
#include "check/trace/trace.h"

#include <stdio.h>

/* It starts zeroed, and is freed after a failure too. */
typedef struct od_trace_reader {
    od_trace_header header;
    od_trace_tick latest;
    uint64_t next_tick; /* of the first line that is not yet taken */
    bool stopped;       /* all is read and the checksum holds; `next_tick` is the last tick */

    FILE *stream;
    od_text converted; /* what the stream reads, if the file is not in UTF-8 */
    const char *name;
    od_text line;
    char *rest; /* of the line; NULL at the end of the file */
    int64_t line_number;
    uint64_t checksum;
} od_trace_reader;

/* Both read the header. OD_NOT_FOUND means that there is no file, and OD_UNSUPPORTED that a later
 * version wrote it. The reader closes the stream. */
od_status od_trace_reader_open(od_trace_reader *reader, const char *path);
od_status od_trace_reader_start(od_trace_reader *reader, FILE *stream, const char *name);

/* Makes `latest` this tick, which may not be before an earlier call's. */
od_status od_trace_reader_advance(od_trace_reader *reader, uint64_t tick);

/* After an advance: whether the trace reaches that far. */
static inline bool od_trace_reader_has_latest(const od_trace_reader *reader) {
    return reader->latest.tick >= reader->header.start && reader->latest.tick <= reader->next_tick;
}

/* Reads what is left, so that damage anywhere is found. */
od_status od_trace_reader_finish(od_trace_reader *reader);
void od_trace_reader_free(od_trace_reader *reader);

#endif
