#include "base/read_file.h"

#include "base/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static od_status fail_too_large(const char *path, size_t limit) {
    return od_fail(OD_INVALID, "%s: the file is larger than the limit of %g MB", path,
                   (double)limit / (double)OD_MEGABYTES(1));
}

od_status od_fail_to_read(const char *path) {
    return od_fail(OD_IO_ERROR, "cannot read %s: %s", path, strerror(errno));
}

static od_status read_stream(FILE *stream, const char *path, size_t limit, od_text *contents) {
    struct stat facts;
    bool sized = fstat(fileno(stream), &facts) == 0 && S_ISREG(facts.st_mode);
    if (sized && (uint64_t)facts.st_size > limit) {
        return fail_too_large(path, limit);
    }
    od_text_reserve(contents, sized ? (size_t)facts.st_size : 0);
    while (!contents->failed && !feof(stream)) {
        char block[16384];
        od_text_append_bytes(contents, block, fread(block, 1, sizeof block, stream));
        if (ferror(stream)) {
            return od_fail_to_read(path);
        }
        if (contents->length > limit) {
            return fail_too_large(path, limit);
        }
    }
    return od_text_status(contents);
}

od_status od_read_file(const char *path, size_t limit, od_text *contents) {
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return od_fail_to_read(path);
    }
    od_status status = read_stream(stream, path, limit, contents);
    fclose(stream);
    return status;
}

od_status od_read_text_file(const char *path, size_t limit, od_text *contents) {
    od_status status = od_read_file(path, limit, contents);
    return status == OD_OK ? od_tidy_text(contents, path) : status;
}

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
    status = line ? convert(contents, "WINDOWS-1252", name) : OD_OK;
    if (line && status == OD_OK) {
        od_warn("%s:%d: this is not UTF-8, so the file is read as Windows-1252", name, line);
    }
    return status;
}
