#include "logs.h"

#include "base/array.h"
#include "base/escape.h"

#include <odeon/contact.h>
#include <odeon/scene.h>

#include <inttypes.h>

static bool open_log(run_log *log, const char *path) {
    return od_atomic_file_open(&log->file, strcmp(path, "-") == 0 ? "/dev/stdout" : path) == OD_OK;
}

static void end_line(run_log *log) {
    od_text_append_char(&log->line, '\n');
    log->failed = log->failed || od_text_status(&log->line) != OD_OK ||
                  od_atomic_file_write(&log->file, log->line.data, log->line.length) != OD_OK;
    od_text_clear(&log->line);
}

bool start_signal_log(run_log *log, const char *path, const od_signal_list *signals) {
    if (!open_log(log, path)) {
        return false;
    }
    od_text_append(&log->line, "time");
    for (int i = 0; i < od_signal_list_count(signals); i++) {
        od_text_append_char(&log->line, ',');
        od_text_append_csv_field(&log->line, od_signal_path(od_signal_list_at(signals, i)));
    }
    end_line(log);
    return !log->failed;
}

void log_signals(run_log *log, double time, const od_signal_list *signals) {
    if (!log->file.stream) {
        return;
    }
    od_text_append_number(&log->line, time);
    for (int i = 0; i < od_signal_list_count(signals); i++) {
        od_text_append_char(&log->line, ',');
        od_text_append_number(&log->line, od_signal_read(od_signal_list_at(signals, i)));
    }
    end_line(log);
}

static void append_number(od_text *line, const char *key, double value) {
    od_text_printf(line, ", \"%s\": ", key);
    od_text_append_json_number(line, value);
}

static void append_vector(od_text *line, const char *key, od_vec3 value) {
    od_text_printf(line, ", \"%s\": ", key);
    for (int axis = 0; axis < 3; axis++) {
        od_text_append(line, axis == 0 ? "[" : ", ");
        od_text_append_json_number(line, od_component(value, axis));
    }
    od_text_append(line, "]");
}

static void log_contact(const od_message *message, void *user) {
    run_log *log = user;
    od_text *line = &log->line;
    const od_contact *contact = od_message_contact(message);
    od_text_printf(line, "{\"tick\": %" PRIu64, message->tick);
    append_number(line, "time", message->time);
    od_text_printf(line, ", \"event\": \"%s\", \"a\": ", od_topic_name(message->topic));
    od_text_append_json_string(line, od_body_name(contact->a));
    od_text_append(line, ", \"b\": ");
    od_text_append_json_string(line, od_body_name(contact->b));
    if (contact->point_count > 0) {
        append_number(line, "points", contact->point_count);
        append_vector(line, "position", contact->position);
        append_vector(line, "normal", contact->normal);
        append_number(line, "depth", contact->depth);
        append_number(line, "approach_speed", contact->approach_speed);
        append_number(line, "normal_force", contact->normal_force);
        append_vector(line, "friction_force", contact->friction_force);
    }
    od_text_append(line, "}");
    end_line(log);
}

bool start_contact_log(run_log *log, const char *path, od_scene *scene, bool every_tick) {
    static const od_topic topics[] = {OD_CONTACT_BEGIN, OD_CONTACT_PERSIST, OD_CONTACT_END,
                                      OD_TRIGGER_ENTER, OD_TRIGGER_EXIT};
    bool started = open_log(log, path);
    for (int i = 0; started && i < OD_COUNT_OF(topics); i++) {
        started = (topics[i] == OD_CONTACT_PERSIST && !every_tick) ||
                  od_bus_subscribe(od_scene_bus(scene), topics[i], log_contact, log);
    }
    return started;
}

bool end_log(run_log *log, od_scene *scene, bool keep) {
    od_bus_unsubscribe_user(od_scene_bus(scene), log);
    bool written = !keep || od_atomic_file_commit(&log->file) == OD_OK;
    od_atomic_file_discard(&log->file);
    od_text_free(&log->line);
    return written;
}
