#include "io/xml_text.h"

#include "base/array.h"

void od_xml_blank_asides(char *text) {
    static const struct {
        const char *start, *end;
        bool blanked;
    } asides[] = {{"<!--", "-->", true}, {"<?", "?>", true}, {"<![CDATA[", "]]>", false}};

    for (char *cursor = strchr(text, '<'); cursor; cursor = strchr(cursor + 1, '<')) {
        for (int i = 0; i < OD_COUNT_OF(asides); i++) {
            if (!od_starts_with(cursor, asides[i].start)) {
                continue;
            }
            char *end = cursor + strlen(asides[i].start);
            while (*end && !od_starts_with(end, asides[i].end)) {
                end++;
            }
            if (!*end) {
                return;
            }
            for (end += strlen(asides[i].end); asides[i].blanked && cursor < end; cursor++) {
                *cursor = *cursor == '\n' ? '\n' : ' ';
            }
            cursor = end - 1;
            break;
        }
    }
}

/* In UTF-16 a last zero is half a character, and other zeros come before it. */
void od_xml_drop_padding(od_text *text) {
    size_t length = text->length > 0 ? strlen(text->data) : 0, end = text->length;
    while (end > length && text->data[end - 1] == '\0') {
        end--;
    }
    if (end == length) {
        text->length = length;
    }
}
