#include "io/trace/reader.h"

#include "base/number.h"
#include "base/read_file.h"
#include "io/trace/format.h"
#include "io/written_names.h"

#include <inttypes.h>
#include <math.h>

/* Ticks stay exact as doubles. */
#define MAX_TICK INT64_C(999999999999999)

static bool damaged(const od_trace_reader *reader, const char *cause) {
    bool conflict = strncmp(od_text_string(&reader->line), "<<<<<<<", 7) == 0;
    od_fail(OD_INVALID, "%s:%" PRId64 ": the trace is damaged: %s", reader->name,
            reader->line_number, conflict ? "it holds a merge conflict" : cause);
    return false;
}

static bool too_large(const od_trace_reader *reader, const char *what, int limit) {
    od_fail(OD_INVALID, "%s:%" PRId64 ": the trace passes the limit of %d %s", reader->name,
            reader->line_number, limit, what);
    return false;
}

static bool has_room_for_names(const od_trace_reader *reader, const od_arena *names) {
    return names->total <= OD_TRACE_MAX_NAME_BYTES ||
           too_large(reader, "MB of names", OD_TRACE_MAX_NAME_BYTES >> 20);
}

static bool read_raw_line(od_trace_reader *reader) {
    od_text_truncate(&reader->line, 0);
    reader->line_number++;
    for (int c = 0; (c = getc_unlocked(reader->stream)) != EOF && c != '\n';) {
        if (c == '\0') {
            return damaged(reader, "it is not UTF-8 text");
        }
        if (reader->line.length == OD_TRACE_MAX_LINE) {
            return too_large(reader, "MB in a line", OD_TRACE_MAX_LINE >> 20);
        }
        od_text_append_char(&reader->line, (char)c);
    }
    if (ferror(reader->stream)) {
        od_fail_to_read(reader->name);
        return false;
    }
    od_text_reserve(&reader->line, 0);
    return od_text_status(&reader->line) == OD_OK;
}

/* Passes over what editors and checkouts add: a byte-order mark, line ends and empty lines. */
static bool read_line(od_trace_reader *reader) {
    do {
        if (!read_raw_line(reader)) {
            return false;
        }
        size_t length = reader->line.length;
        while (length > 0 && strchr(" \t\r", reader->line.data[length - 1])) {
            length--;
        }
        od_text_truncate(&reader->line, length);
    } while (reader->line.length == 0 && !feof(reader->stream));

    reader->rest = reader->line.length > 0 ? reader->line.data : NULL;
    if (reader->rest) {
        reader->rest += strncmp(reader->rest, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
        reader->checksum = od_trace_checksum(reader->checksum, reader->rest, strlen(reader->rest));
    }
    return true;
}

static bool read_further_line(od_trace_reader *reader) {
    return read_line(reader) && (reader->rest || damaged(reader, "it is cut short"));
}

/* "" at the end of the line. */
static char *take_word(od_trace_reader *reader) {
    char *word = reader->rest;
    reader->rest += strcspn(word, " ");
    if (*reader->rest) {
        *reader->rest++ = '\0';
    }
    return word;
}

static bool take_if(od_trace_reader *reader, const char *word) {
    size_t length = strlen(word);
    bool found = strncmp(reader->rest, word, length) == 0 && reader->rest[length] == ' ';
    reader->rest += found ? length + 1 : 0;
    return found;
}

static bool take_key(od_trace_reader *reader, const char *key) {
    char cause[64];
    snprintf(cause, sizeof cause, "\"%s\" should be here", key);
    return take_if(reader, key) || damaged(reader, cause);
}

static bool take_name(od_trace_reader *reader, const char **name) {
    char *word = take_word(reader);
    od_decode_percent_escapes(word);
    *name = word;
    return **name || damaged(reader, "a name is missing");
}

static bool take_value(od_trace_reader *reader, double *value) {
    const char *word = take_word(reader);
    const char *end = od_scan_number(word, value);
    if (end && !*end) {
        return true;
    }
    *value = word[0] == 'n' ? NAN : word[0] == '-' ? -INFINITY : INFINITY;
    return strcmp(word, od_format_number(*value).text) == 0 ||
           damaged(reader, *word ? "a value is not a number" : "a value is missing");
}

static bool take_amount(od_trace_reader *reader, double *value) {
    return take_value(reader, value) &&
           ((isfinite(*value) && *value >= 0) || damaged(reader, "a number is out of range"));
}

static bool take_count(od_trace_reader *reader, uint64_t least, int64_t most, uint64_t *count) {
    int64_t value = 0;
    if (!od_parse_integer(take_word(reader), &value)) {
        return damaged(reader, "a whole number should be here");
    }
    *count = (uint64_t)value;
    return (value >= (int64_t)least && value <= most) ||
           damaged(reader, "a number is out of order or out of range");
}

static bool end_line(od_trace_reader *reader) {
    return *reader->rest ? damaged(reader, "the line has too many words")
                         : read_further_line(reader);
}

static bool read_version(od_trace_reader *reader) {
    uint64_t version = 0;
    if (!read_line(reader)) {
        return false;
    }
    if (!reader->rest || !take_if(reader, OD_TRACE_MARK)) {
        return damaged(reader, reader->rest && strstr(reader->rest, "git-lfs")
                                   ? "it is a Git LFS pointer; run \"git lfs pull\""
                                   : "it does not start with \"" OD_TRACE_MARK "\"");
    }
    if (!take_count(reader, 1, INT_MAX, &version)) {
        return false;
    }
    if (version > OD_TRACE_VERSION) {
        od_fail(OD_UNSUPPORTED, "%s:1: the trace is of version %d, and this Odeon reads only %d",
                reader->name, (int)version, OD_TRACE_VERSION);
        return false;
    }
    return end_line(reader);
}

static bool read_build(od_trace_reader *reader) {
    od_trace_header *header = &reader->header;
    char *build = take_key(reader, "build") ? od_arena_copy(&header->strings, reader->rest) : NULL;
    char *mark = build ? strstr(build, OD_TRACE_GOLDEN_MARK " ") : NULL;
    if (mark) {
        char *name = mark + strlen(OD_TRACE_GOLDEN_MARK " ");
        *mark = '\0';
        od_decode_percent_escapes(name);
        header->golden = name;
    }
    header->build = build;
    return build && read_further_line(reader);
}

static bool read_settings(od_trace_reader *reader) {
    od_trace_header *header = &reader->header;
    uint64_t every = 0;
    bool sound = read_build(reader) && take_key(reader, "step") &&
                 take_amount(reader, &header->step) &&
                 (header->step > 0 || damaged(reader, "the step is zero")) && end_line(reader) &&
                 take_key(reader, "start") && take_count(reader, 0, MAX_TICK, &header->start) &&
                 end_line(reader) && take_key(reader, "every") &&
                 take_count(reader, 1, INT_MAX, &every) && end_line(reader);
    header->every = (int)every;
    return sound;
}

static bool has_room(const od_trace_reader *reader, const char *what, int entries) {
    return (entries < OD_TRACE_MAX_ENTRIES || too_large(reader, what, OD_TRACE_MAX_ENTRIES)) &&
           has_room_for_names(reader, &reader->header.strings);
}

static bool read_entries(od_trace_reader *reader) {
    od_trace_header *header = &reader->header;
    bool sound = true;
    while (sound && take_if(reader, "signal")) {
        od_signal_tolerance entry;
        sound = has_room(reader, "signals", header->signals.count) &&
                take_name(reader, &entry.signal) && take_amount(reader, &entry.absolute) &&
                take_amount(reader, &entry.relative) && od_trace_header_add_signal(header, entry) &&
                end_line(reader);
    }
    while (sound && take_if(reader, "contacts")) {
        od_contact_tolerance entry;
        sound = has_room(reader, "pairs", header->contacts.count) && take_name(reader, &entry.a) &&
                take_name(reader, &entry.b) && take_amount(reader, &entry.time) &&
                od_trace_header_add_contacts(header, entry) && end_line(reader);
    }
    return sound;
}

static bool read_ending(od_trace_reader *reader) {
    char expected[17];
    snprintf(expected, sizeof expected, "%016" PRIx64, reader->checksum);
    if (!end_line(reader) || !take_key(reader, "checksum")) {
        return false;
    }
    if (strcmp(reader->rest, expected) != 0) {
        return damaged(reader, "the checksum does not fit, so a line was changed, lost or added");
    }
    reader->stopped =
        read_line(reader) && (!reader->rest || damaged(reader, "a line follows the checksum"));
    return reader->stopped;
}

/* Starts on a line of the body. */
static bool read_tick(od_trace_reader *reader) {
    bool last = take_if(reader, "stop");
    return take_count(reader, reader->next_tick, MAX_TICK, &reader->next_tick) &&
           (!last || read_ending(reader));
}

static bool read_event(od_trace_reader *reader, od_trace_event event) {
    if (reader->latest.events.count == OD_TRACE_MAX_EVENTS) {
        return too_large(reader, "events in one tick", OD_TRACE_MAX_EVENTS);
    }
    return has_room_for_names(reader, &reader->latest.names) && take_name(reader, &event.a) &&
           take_name(reader, &event.b) && od_trace_tick_add_event(&reader->latest, event);
}

static bool read_record(od_trace_reader *reader) {
    for (int i = 0; i < OD_EVENT_KIND_COUNT; i++) {
        if (take_if(reader, od_event_kinds[i].word)) {
            return read_event(reader, (od_trace_event){.topic = od_event_kinds[i].topic});
        }
    }
    bool sound = true;
    for (int i = 0; sound && i < reader->latest.values.count; i++) {
        sound = take_value(reader, &reader->latest.values.items[i]);
    }
    return sound;
}

od_status od_trace_reader_start(od_trace_reader *reader, FILE *stream, const char *name) {
    reader->stream = stream;
    reader->name = od_arena_copy(&reader->header.strings, name);
    reader->checksum = OD_HASH_START;
    if (!reader->name || !read_version(reader) || !read_settings(reader) || !read_entries(reader) ||
        !od_array_resize(&reader->latest.values, reader->header.signals.count)) {
        return od_last_status();
    }
    for (int i = 0; i < reader->latest.values.count; i++) {
        reader->latest.values.items[i] = NAN;
    }
    reader->next_tick = reader->header.start;
    return read_tick(reader) ? OD_OK : od_last_status();
}

/* UTF-16 and UTF-32 are told by their byte-order mark. */
static bool starts_as_wide_text(FILE *stream) {
    int first = ungetc(getc(stream), stream);
    return first == 0xFF || first == 0xFE || first == 0;
}

od_status od_trace_reader_open(od_trace_reader *reader, const char *path) {
    FILE *stream = fopen(path, "rb");
    if (stream && starts_as_wide_text(stream)) {
        fclose(stream);
        if (od_read_text_file(path, OD_TRACE_MAX_WIDE_BYTES, &reader->converted) != OD_OK) {
            return od_last_status();
        }
        stream = fmemopen(reader->converted.data, reader->converted.length, "r");
    }
    return stream ? od_trace_reader_start(reader, stream, path) : od_fail_to_read(path);
}

od_status od_trace_reader_advance(od_trace_reader *reader, uint64_t tick) {
    od_trace_tick_clear_events(&reader->latest);
    reader->latest.tick = tick;
    while (!reader->stopped && reader->next_tick <= tick) {
        bool passed_over = reader->next_tick < tick;
        if (!read_record(reader) || !end_line(reader) || !read_tick(reader)) {
            return od_last_status();
        }
        if (passed_over) {
            od_trace_tick_clear_events(&reader->latest);
        }
    }
    return OD_OK;
}

od_status od_trace_reader_finish(od_trace_reader *reader) {
    return od_trace_reader_advance(reader, UINT64_MAX);
}

void od_trace_reader_free(od_trace_reader *reader) {
    if (reader->stream) {
        fclose(reader->stream);
    }
    od_trace_header_free(&reader->header);
    od_trace_tick_free(&reader->latest);
    od_text_free(&reader->converted);
    od_text_free(&reader->line);
    *reader = (od_trace_reader){0};
}
