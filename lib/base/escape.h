/* Writes users' text into other formats so that it stays text. Bytes that are not UTF-8, and
 * characters that a format cannot hold, become U+FFFD. */
#ifndef OD_BASE_ESCAPE_H
#define OD_BASE_ESCAPE_H

#include "base/text.h"

/* With its quotes. Safe inside an HTML script element too. */
void od_text_append_json_string(od_text *text, const char *string);

/* JSON has no NaN or infinity: they become null. */
void od_text_append_json_number(od_text *text, double value);

/* For XML and HTML, as content or inside a quoted attribute. */
void od_text_append_xml(od_text *text, const char *string);

/* One field, quoted if need be. What a spreadsheet would run as a formula gets an apostrophe in
 * front, so write numbers with od_text_append_number instead. */
void od_text_append_csv_field(od_text *text, const char *string);

/* For a terminal or a line-based format: control characters become \xNN. */
void od_text_append_printable(od_text *text, const char *string);

/* The same for each line, with a prefix before it and a line end after it. */
void od_text_append_lines(od_text *text, const char *prefix, const char *lines);

#endif
