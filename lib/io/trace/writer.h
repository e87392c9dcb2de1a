/* Writes a trace file as the run goes on. */
#ifndef OD_IO_TRACE_WRITER_H
#define OD_IO_TRACE_WRITER_H

#include "base/atomic_file.h"
#include "base/text.h"
#include "check/trace/trace.h"

/* It starts zeroed. */
typedef struct od_trace_writer {
    od_atomic_file file;
    const od_trace_header *header;
    od_int_array decimals; /* for each signal */
    od_text line, values, previous_values;
    uint64_t checksum;
} od_trace_writer;

/* The header must outlive the writer. */
od_status od_trace_writer_open(od_trace_writer *writer, const char *path,
                               const od_trace_header *header);
od_status od_trace_writer_add(od_trace_writer *writer, const od_trace_tick *tick);

/* Until this succeeds, an earlier file stays as it was. */
od_status od_trace_writer_commit(od_trace_writer *writer, uint64_t last_tick);
void od_trace_writer_free(od_trace_writer *writer);

#endif
