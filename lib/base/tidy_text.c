#include "base/tidy_text.h"

#include "base/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

/* By the byte-order mark, or by the zeros around a first character that is ASCII. */
static const char *wide_encoding(const od_text *text) {
    const unsigned char *b = (const unsigned char *)text->data;
    if (text->length < 2) {
        return NULL;
    }
    bool little = (b[0] == 0xFF && b[1] == 0xFE) || (b[0] && !b[1]);
    bool big = (b[0] == 0xFE && b[1] == 0xFF) || (!b[0] && b[1]);
    if (text->length >= 4 && little && !b[2] && !b[3]) {
        return "UTF-32LE";
    }
    if (text->length >= 4 && !b[0] && !b[1] && b[3]) {
        return "UTF-32BE";
    }
    return little ? "UTF-16LE" : big ? "UTF-16BE" : NULL;
}

static const char legacy_encoding[] = "WINDOWS-1252";

static od_status convert(od_text *text, const char *encoding, const char *name) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return od_fail(OD_UNSUPPORTED, "%s: cannot read %s here; save it as UTF-8", name, encoding);
    }
    od_text converted = {0};
    char *source = text->data;
    size_t left = text->length;
    bool valid = true;
    while (valid && left > 0) {
        char block[16384];
        char *end = block;
        size_t room = sizeof block;
        valid = iconv(converter, &source, &left, &end, &room) != (size_t)-1 || errno == E2BIG;
        od_text_append_bytes(&converted, block, sizeof block - room);
        if (!valid && encoding == legacy_encoding) {
            /* It leaves five bytes undefined, which Shift-JIS and others use. Each becomes a
             * private-use character of its own, U+E000 plus the byte, so that names stay apart. */
            od_text_append_bytes(&converted, (char[]){'\xEE', '\x82', *source++}, 3);
            left--;
            valid = true;
        }
    }
    iconv_close(converter);
    od_text_free(text);
    *text = converted;
    return valid ? od_text_status(text)
                 : od_fail(OD_INVALID, "%s: this is not a text file, or it is damaged", name);
}

/* The line of the first byte that is not UTF-8, or 0. */
static int first_foreign_line(const char *text) {
    int line = 1;
    while (*text) {
        int32_t point = od_utf8_next(&text);
        if (point == OD_BAD_UTF8) {
            return line;
        }
        line += point == '\n';
    }
    return 0;
}

static void drop_mark_and_returns(od_text *text) {
    const char *from = text->data;
    while (strncmp(from, "\xEF\xBB\xBF", 3) == 0) {
        from += 3;
    }
    size_t length = 0;
    for (; *from; from++) {
        if (*from != '\r' || from[1] != '\n') {
            text->data[length++] = *from == '\r' ? '\n' : *from;
        }
    }
    od_text_truncate(text, length);
}

od_status od_tidy_text(od_text *contents, const char *name) {
    const char *wide = wide_encoding(contents);
    od_status status = wide ? convert(contents, wide, name) : OD_OK;
    if (status != OD_OK) {
        return status;
    }
    if (!od_text_reserve(contents, 0)) {
        return od_text_status(contents);
    }
    if (strlen(contents->data) != contents->length) {
        return od_fail(OD_INVALID, "%s: this is not a text file: it holds a zero byte", name);
    }
    drop_mark_and_returns(contents);
    int line = first_foreign_line(contents->data);
    status = line ? convert(contents, legacy_encoding, name) : OD_OK;
    if (line && status == OD_OK) {
        od_warn("%s:%d: this is not UTF-8, so the file is read as Windows-1252", name, line);
    }
    return status;
}
