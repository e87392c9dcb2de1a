#include "suite/trial/command_text.h"

#include "base/escape.h"
#include "base/number.h"

#include <math.h>

static bool is_printable(const char *word) {
    od_text shown = {0};
    od_text_append_printable(&shown, word);
    bool is_same = strcmp(od_text_string(&shown), word) == 0;
    od_text_free(&shown);
    return is_same;
}

/* The shell's $'...', so that a command is still right once it has been made fit to show. */
static void append_escaped_word(od_text *text, const char *word) {
    od_text_append(text, "$'");
    for (const unsigned char *c = (const unsigned char *)word; *c; c++) {
        bool is_plain = *c >= ' ' && *c <= '~' && *c != '\'' && *c != '\\';
        od_text_printf(text, is_plain ? "%c" : "\\%03o", *c);
    }
    od_text_append(text, "'");
}

static void append_shell_word(od_text *text, const char *word) {
    if (!is_printable(word)) {
        append_escaped_word(text, word);
        return;
    }
    bool plain = *word && *word != '='; /* which zsh would expand */
    for (const char *c = word; *c; c++) {
        plain &=
            (*c >= 'a' && *c <= 'z') || (*c >= 'A' && *c <= 'Z') || strchr("0123456789./_-=", *c);
    }
    od_text_append(text, plain ? "" : "'");
    for (const char *c = word; *c; c++) {
        od_text_append(text, *c == '\'' ? "'\\''" : (char[]){*c, '\0'});
    }
    od_text_append(text, plain ? "" : "'");
}

static void append_scene(od_text *text, const char *name, const od_load_options *load) {
    od_text_append(text, name[0] == '-' ? " ./" : " ");
    append_shell_word(text, name);
    for (int i = 0; i < load->overrides.count; i++) {
        od_text_append(text, " --set ");
        append_shell_word(text, load->overrides.items[i]);
    }
    if (load->controller) {
        od_text_append(text, " --controller ");
        append_shell_word(text, load->controller);
    }
    if (!isnan(load->def.duration)) {
        od_text_printf(text, " --duration %s", od_format_number(load->def.duration).text);
    }
}

void od_append_accept_command(od_text *text, const od_suite *suite, const od_case *tested) {
    od_text_printf(text, "%s --accept", suite->def.program);
    append_scene(text, tested->file, &suite->load);
}

/* A window that runs to its --duration closes. */
void od_append_view_command(od_text *text, const od_suite *suite, const od_case *tested) {
    od_text_append(text, "odeon view");
    append_scene(text, tested->name, &suite->load);
    od_text_append(text, isnan(suite->load.def.duration) ? "" : " --paused");
}
