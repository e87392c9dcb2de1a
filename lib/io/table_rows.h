/* What spreadsheets leave in the CSV files that they save. */
#ifndef OD_IO_TABLE_ROWS_H
#define OD_IO_TABLE_ROWS_H

#include <stdbool.h>
#include <string.h>
#include <strings.h>

/* Such as #N/A or #DIV/0!. */
static inline bool od_is_spreadsheet_error(const char *text) {
    size_t letters = text[0] == '#' ? strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") : 0;
    return letters > 0 && text[1 + letters] && strchr("/!?", text[1 + letters]);
}

/* Empty, a comment, a spreadsheet's note of its separator, or a Markdown fence. */
static inline bool od_row_holds_nothing(const char *line) {
    const char *start = line + strspn(line, " \t,;|\"");
    return *start == '\n' || *start == '\0' || (*start == '#' && !od_is_spreadsheet_error(start)) ||
           strncasecmp(start, "sep=", 4) == 0 || strncmp(start, "```", 3) == 0;
}

#endif
