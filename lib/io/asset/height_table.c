/* Heights as spreadsheets and scripts save them: parted by commas, semicolons, tabs or spaces,
 * perhaps quoted, under a title or a header, with a decimal point or comma. */
#include "base/number.h"
#include "io/asset/heights.h"
#include "io/asset/limits.h"
#include "io/table_rows.h"

#include <strings.h>

enum { CELL_SIZE = 80, MAX_HEADINGS = 1000 };

typedef struct table {
    const char *name;
    od_heights *heights;
    char separator; /* a space stands for any run of blanks */
    int line;
    int headings;
    int header_line; /* of the latest row of words, and */
    bool header_is_xyz, header_lacks_corner;
    int first_line;        /* of the first row of numbers, and */
    bool first_row_counts; /* whether it reads 0, 1, 2 or 1, 2, 3 */
    int point_line;        /* the first lines with a decimal point, */
    int comma_line;        /* with a comma in a number, */
    bool comma_is_decimal; /* and whether some such comma cannot be grouping thousands */
} table;

typedef struct cell {
    char text[CELL_SIZE];
} cell;

typedef struct row {
    const char *next, *end;
} row;

static const char blanks[] = " \t";
static const char digits[] = "0123456789";

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static bool ends_line(char character) {
    return character == '\n' || character == '\0';
}

/* Where the row's last cell ends: blanks and separators may follow it. */
static const char *end_of_cells(const char *line, char separator) {
    const char *end = line + strcspn(line, "\n");
    while (end > line && (end[-1] == ' ' || end[-1] == '\t' || end[-1] == separator)) {
        end--;
    }
    return end;
}

static const char *last_row(const char *text) {
    const char *line = text + strlen(text);
    while (line > text) {
        do {
            line--;
        } while (line > text && line[-1] != '\n');
        if (!od_row_holds_nothing(line)) {
            break;
        }
    }
    return line;
}

/* From the last row, which is the least likely to be a title. */
static char find_separator(const char *text) {
    const char *last = last_row(text), *end = end_of_cells(last, ' ');
    for (const char *candidate = ";|\t,"; *candidate; candidate++) {
        bool quoted = false;
        for (const char *c = last + strspn(last, blanks); c < end; c++) {
            quoted ^= *c == '"';
            bool pads = *c == '\t' && c[-1] == ',';
            if (*c == *candidate && !quoted && !pads) {
                return *candidate;
            }
        }
    }
    return ' ';
}

static row row_at(const table *t, const char *line) {
    return (row){line, end_of_cells(line, t->separator)};
}

/* Reads a cell without its quotes and padding. False at the end of the row. */
static bool next_cell(const table *t, row *cells, cell *out) {
    const char *c = cells->next;
    if (c >= cells->end) {
        return false;
    }
    c += strspn(c, t->separator == '\t' ? " " : blanks);
    size_t length = 0;
    for (bool quoted = false; !ends_line(*c); c++) {
        if (!quoted && (*c == t->separator || (t->separator == ' ' && *c == '\t'))) {
            c++;
            break;
        }
        quoted ^= *c == '"';
        if (strncmp(c, "\u2212", 3) == 0 && length == 0) {
            out->text[length++] = '-';
            c += 2;
        } else if (strncmp(c, "\u00A0", 2) == 0) {
            c++;
            out->text[length] = ' ';
            length += length > 0 && length + 1 < CELL_SIZE;
        } else if (*c != '"') {
            /* A cell that does not fit must not pass for a number. */
            bool fits = length + 1 < CELL_SIZE;
            out->text[fits ? length++ : length - 1] = fits ? *c : '~';
        }
    }
    while (length > 0 && strchr(blanks, out->text[length - 1])) {
        length--;
    }
    out->text[length] = '\0';
    cells->next = c;
    return true;
}

static bool parse_height(cell text, double *height) {
    char *comma = strchr(text.text, ',');
    if (comma) {
        *comma = '.';
    }
    return od_parse_number(text.text, height);
}

/* As in "1,234", but not "0,234" or "1,23". */
static bool may_group_thousands(const char *number) {
    number += strspn(number, "+-");
    size_t before = strspn(number, digits);
    return before >= 1 && before <= 3 && number[0] != '0' && strlen(number + before) == 4 &&
           strspn(number + before + 1, digits) == 3;
}

static void note_decimal_mark(table *t, const char *number) {
    if (strchr(number, '.') && !t->point_line) {
        t->point_line = t->line;
    }
    if (strchr(number, ',')) {
        t->comma_line = t->comma_line ? t->comma_line : t->line;
        t->comma_is_decimal |= !may_group_thousands(number);
    }
}

static bool means_no_value(const char *text) {
    static const char *const words[] = {"nan", "inf", "-inf", "na", "n/a", "null"};
    for (int i = 0; i < OD_COUNT_OF(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            return true;
        }
    }
    return od_is_spreadsheet_error(text);
}

/* Words alone, or a short title such as "Surveyed,2024" above a longer row. */
static bool is_heading(table *t, const char *line) {
    int cells = 0, numbers = 0, cells_below = 0;
    bool starts_with_word = false, lacks_corner = false, xyz = true;
    cell text;
    for (row own = row_at(t, line); next_cell(t, &own, &text); cells++) {
        double ignored = 0;
        bool number = od_scan_number(text.text, &ignored) || means_no_value(text.text);
        numbers += number;
        starts_with_word |= cells == 0 && !number && text.text[0];
        lacks_corner |= cells == 0 && !text.text[0];
        if (number && !starts_with_word) {
            return false;
        }
        xyz &= cells < 2 ? strcasecmp(text.text, cells == 0 ? "x" : "y") == 0 : cells == 2;
    }
    const char *below = next_line(line);
    while (*below && od_row_holds_nothing(below)) {
        below = next_line(below);
    }
    for (row next = row_at(t, below); cells_below <= cells && next_cell(t, &next, &text);) {
        cells_below++;
    }
    if (numbers > 0 && cells >= cells_below) {
        return false;
    }
    t->header_line = t->line;
    t->header_is_xyz = xyz && cells == 3;
    t->header_lacks_corner = lacks_corner;
    return true;
}

static od_status fail_on_cell(const table *t, int column, const char *text) {
    if (*text) {
        od_fail_not_a_number("a height", text);
    } else if (column == 0 && t->heights->rows == 0) {
        od_fail(OD_INVALID, "the cell is empty: leave out row labels and empty columns");
    } else {
        od_fail(OD_INVALID, "the cell is empty, and terrain cannot have holes");
    }
    return od_fail(OD_INVALID, "%s:%d: column %d: %s", t->name, t->line, column + 1,
                   od_last_error());
}

static od_status read_row(table *t, const char *line) {
    od_heights *heights = t->heights;
    int column = 0;
    bool counts = true;
    row cells = row_at(t, line);
    for (cell text; next_cell(t, &cells, &text); column++) {
        double height = 0;
        if (!parse_height(text, &height)) {
            return fail_on_cell(t, column, text.text);
        }
        if (heights->values.count == OD_ASSET_MAX_HEIGHTS) {
            return od_fail(OD_INVALID, "%s: more than the limit of %d heights", t->name,
                           OD_ASSET_MAX_HEIGHTS);
        }
        if (!od_array_push(&heights->values, height)) {
            return OD_NO_MEMORY;
        }
        note_decimal_mark(t, text.text);
        counts &= height == heights->values.items[0] + column;
    }
    if (heights->rows++ == 0) {
        heights->columns = column;
        t->first_line = t->line;
        t->first_row_counts = counts && column > 2 && !t->point_line && !t->comma_line &&
                              (heights->values.items[0] == 0 || heights->values.items[0] == 1);
    }
    if (column != heights->columns) {
        return od_fail(OD_INVALID, "%s:%d: this row has %d heights, but line %d has %d%s", t->name,
                       t->line, column, t->first_line, heights->columns,
                       t->separator == ',' ? "; is a comma meant as a decimal point?" : "");
    }
    return OD_OK;
}

/* As R and pandas write them: 0, 1, 2 or 1, 2, 3 under an empty corner of the header. */
static bool has_row_labels(const table *t) {
    const od_heights *heights = t->heights;
    const double *values = heights->values.items;
    bool counts = t->header_lacks_corner && heights->rows > 1 && (values[0] == 0 || values[0] == 1);
    for (int i = 1; i < heights->rows && counts; i++) {
        counts = values[(size_t)i * heights->columns] == values[0] + i;
    }
    return counts;
}

static od_status refuse_if_unclear(const table *t) {
    if (has_row_labels(t)) {
        return od_fail(OD_INVALID, "%s:%d: the first column counts the rows: leave out row labels",
                       t->name, t->first_line);
    }
    if (t->header_is_xyz) {
        return od_fail(OD_INVALID,
                       "%s:%d: this is a list of points, but terrain needs a grid: "
                       "a row of heights for each y",
                       t->name, t->header_line);
    }
    if (t->comma_line && t->point_line) {
        return od_fail(OD_INVALID,
                       "%s:%d: a number has a comma, but one on line %d has a point: "
                       "use one decimal mark, and do not group digits",
                       t->name, t->comma_line, t->point_line);
    }
    if (t->comma_line && !t->comma_is_decimal) {
        return od_fail(OD_INVALID,
                       "%s:%d: the comma in a number may be a decimal mark or group "
                       "thousands: write a decimal point, and do not group digits",
                       t->name, t->comma_line);
    }
    if (t->first_row_counts && !t->header_line && (t->point_line || t->comma_line)) {
        return od_fail(OD_INVALID,
                       "%s:%d: this row counts the columns: delete it if it is a "
                       "header, or write a decimal point in it if it holds heights",
                       t->name, t->first_line);
    }
    return OD_OK;
}

od_status od_heights_from_table(const char *text, const char *name, od_heights *heights) {
    table t = {.name = name, .heights = heights, .separator = find_separator(text)};
    od_status status = OD_OK;
    for (const char *line = text; *line && status == OD_OK; line = next_line(line)) {
        t.line++;
        if (od_row_holds_nothing(line)) {
            continue;
        }
        if (heights->rows > 0 || !is_heading(&t, line)) {
            status = read_row(&t, line);
        } else if (++t.headings == MAX_HEADINGS) {
            status = od_fail(OD_INVALID,
                             "%s: this is no table of heights: its first %d rows hold "
                             "words, not numbers",
                             name, MAX_HEADINGS);
        }
    }
    return status == OD_OK ? refuse_if_unclear(&t) : status;
}
