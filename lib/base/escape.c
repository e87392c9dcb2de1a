#include "base/escape.h"

#include "base/utf8.h"

#include <math.h>
#include <string.h>

/* Writes a character's escaped form and returns true, or leaves it to be copied. */
typedef bool (*escape_fn)(od_text *text, int32_t point);

static const char replacement[] = "\xEF\xBF\xBD";

static void append_escaped(od_text *text, const char *string, escape_fn escape) {
    while (*string) {
        const char *start = string;
        int32_t point = od_utf8_next(&string);
        if (point == OD_BAD_UTF8) {
            od_text_append(text, replacement);
        } else if (!escape(text, point)) {
            od_text_append_bytes(text, start, (size_t)(string - start));
        }
    }
}

static bool is_control(int32_t point) {
    return point < 0x20 || (point >= 0x7F && point < 0xA0);
}

static bool escape_json(od_text *text, int32_t point) {
    if (point == '"' || point == '\\') {
        od_text_printf(text, "\\%c", (char)point);
    } else if (point == '\n') {
        od_text_append(text, "\\n");
    } else if (is_control(point) || point == '<' || point == 0x2028 || point == 0x2029) {
        od_text_printf(text, "\\u%04x", (unsigned)point);
    } else {
        return false;
    }
    return true;
}

void od_text_append_json_string(od_text *text, const char *string) {
    od_text_append_char(text, '"');
    append_escaped(text, string, escape_json);
    od_text_append_char(text, '"');
}

void od_text_append_json_number(od_text *text, double value) {
    if (isfinite(value)) {
        od_text_append_number(text, value);
    } else {
        od_text_append(text, "null");
    }
}

static bool escape_xml(od_text *text, int32_t point) {
    bool forbidden = is_control(point) || point == 0xFFFE || point == 0xFFFF;
    const char *entity = point == '&'    ? "&amp;"
                         : point == '<'  ? "&lt;"
                         : point == '>'  ? "&gt;"
                         : point == '"'  ? "&quot;"
                         : point == '\'' ? "&#39;"
                         : point == '\t' ? "&#9;"
                         : point == '\n' ? "&#10;"
                         : point == '\r' ? "&#13;"
                         : forbidden     ? replacement
                                         : NULL;
    if (entity) {
        od_text_append(text, entity);
    }
    return entity != NULL;
}

void od_text_append_xml(od_text *text, const char *string) {
    append_escaped(text, string, escape_xml);
}

static bool escape_csv(od_text *text, int32_t point) {
    if (point == '"') {
        od_text_append(text, "\"\"");
    }
    return point == '"';
}

void od_text_append_csv_field(od_text *text, const char *string) {
    char first = string[strspn(string, " \t\r\n")];
    bool formula = first != '\0' && strchr("=+-@", first);
    bool quoted = formula || strpbrk(string, ",;\"\t\r\n");
    od_text_append(text, formula ? "\"'" : quoted ? "\"" : "");
    append_escaped(text, string, escape_csv);
    od_text_append(text, quoted ? "\"" : "");
}

static bool escape_control(od_text *text, int32_t point) {
    if (is_control(point)) {
        od_text_printf(text, "\\x%02x", (unsigned)point);
    }
    return is_control(point);
}

void od_text_append_printable(od_text *text, const char *string) {
    append_escaped(text, string, escape_control);
}

void od_text_append_lines(od_text *text, const char *prefix, const char *lines) {
    od_text line = {0};
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        od_text_truncate(&line, 0);
        od_text_append_bytes(&line, lines, length);
        od_text_append(text, prefix);
        od_text_append_printable(text, od_text_string(&line));
        od_text_append_char(text, '\n');
        lines += length + (lines[length] == '\n');
    }
    text->failed |= line.failed;
    od_text_free(&line);
}
