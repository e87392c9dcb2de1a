#include "io/asset/mesh/obj_text.h"

#include <string.h>

static const char blanks[] = " \t";

/* A backslash carries a statement on to the next line. Returns the end of the statement. */
static char *join_lines(char *statement, int *line) {
    char *end = statement + strcspn(statement, "\n");
    for (; *end && end > statement && end[-1] == '\\'; end += strcspn(end, "\n")) {
        end[-1] = end[0] = ' ';
        ++*line;
    }
    return end;
}

/* Copies a keyword with its numbers, up to a comment or an unwanted number. Returns their count. */
static int copy_numbers(od_text *mended, const char *word, int most) {
    int count = -1;
    for (; *word && *word != '\n' && *word != '#' && count < most; count++) {
        size_t length = strcspn(word, " \t\n");
        if (count >= 0 && !strchr("0123456789+-.iInN", *word)) {
            break;
        }
        od_text_append_bytes(mended, " 0", count < 0 ? 0 : *word == '.' ? 2 : 1);
        od_text_append_bytes(mended, word, length);
        word += length + strspn(word + length, blanks);
    }
    return count;
}

static bool has_keyword(const char *statement, const char *keyword) {
    size_t length = strlen(keyword);
    return strncmp(statement, keyword, length) == 0 && strchr(" \t\n", statement[length]);
}

/* After x, y and z comes a weight, which only curves have a use for, or a colour. */
static bool copy_statement(od_text *mended, const char *statement, const char *end) {
    if (has_keyword(statement, "v") || has_keyword(statement, "vn")) {
        return copy_numbers(mended, statement, 3) == 3;
    }
    if (has_keyword(statement, "vt")) {
        copy_numbers(mended, statement, 3);
    } else {
        size_t length = *statement == 'f' ? strcspn(statement, "#\n") : (size_t)(end - statement);
        od_text_append_bytes(mended, statement, length);
    }
    return true;
}

od_status od_mend_obj(od_text *contents, const char *path) {
    od_text mended = {0};
    od_text_reserve(&mended, contents->length);
    od_status status = OD_OK;
    int line = 1;
    for (char *statement = contents->data; *statement && status == OD_OK; line++) {
        statement += strspn(statement, blanks);
        char *end =
            *statement == '#' ? statement + strcspn(statement, "\n") : join_lines(statement, &line);
        if (*statement != '#' && !copy_statement(&mended, statement, end)) {
            status =
                od_fail(OD_INVALID, "%s:%d: a vertex or a normal needs three numbers", path, line);
        }
        od_text_append_char(&mended, '\n');
        statement = end + (*end == '\n');
    }
    od_text_free(contents);
    *contents = mended;
    return status == OD_OK ? od_text_status(contents) : status;
}
