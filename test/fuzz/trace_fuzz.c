/* Reads a trace, and compares it with itself as far as it is sound. */
#include "check/trace/comparison.h"
#include "io/trace/reader.h"

#include <odeon/object.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    OD_POOL_SCOPE;
    FILE *stream = size > 0 ? fmemopen((void *)data, size, "r") : NULL;
    if (!stream) {
        return 0;
    }
    od_trace_reader reader = {0};
    const od_trace_header *header = &reader.header;
    od_comparison *comparison = od_trace_reader_start(&reader, stream, "fuzz") == OD_OK
                                    ? od_comparison_create(header, header, header)
                                    : NULL;
    while (comparison && !reader.stopped &&
           od_trace_reader_advance(&reader, reader.next_tick) == OD_OK) {
        od_trace_tick without_events = {.tick = reader.latest.tick, .values = reader.latest.values};
        od_comparison_add(comparison, &reader.latest, size % 2 ? &reader.latest : &without_events);
    }
    if (comparison) {
        od_comparison_end(comparison, reader.next_tick, reader.next_tick);
    }
    od_trace_reader_free(&reader);
    return 0;
}
