/* The words and numbers of the mesh formats that are text. */
#ifndef OD_IO_ASSET_MESH_WORDS_H
#define OD_IO_ASSET_MESH_WORDS_H

#include <odeon/api.h>

#include <string.h>
#include <strings.h>

static inline bool od_is_word_byte(char byte) {
    return (unsigned char)byte > ' ';
}

static inline const char *od_skip_space(const char *text) {
    while (*text && !od_is_word_byte(*text)) {
        text++;
    }
    return text;
}

static inline const char *od_skip_word(const char *text) {
    while (od_is_word_byte(*text)) {
        text++;
    }
    return text;
}

static inline const char *od_next_word(const char *word) {
    return od_skip_space(od_skip_word(word));
}

/* Whether the text starts with this whole word, in any case. */
static inline bool od_is_keyword(const char *text, const char *keyword) {
    size_t length = strlen(keyword);
    return (*text | ' ') == *keyword && strncasecmp(text, keyword, length) == 0 &&
           !od_is_word_byte(text[length]);
}

/* Reads up to `most` numbers, in the "C" locale, and returns how many. The cursor is left at the
 * next word, or at the end. It takes what exporters print: decimal commas, Fortran's 1D-3, 0.5f,
 * and NaN and infinity in MSVC's spellings too. */
int od_read_numbers(const char **cursor, double *values, int most);

#endif
