/* Numbers as text, with a decimal point whatever the program's locale. */
#ifndef OD_BASE_NUMBER_H
#define OD_BASE_NUMBER_H

#include <odeon/error.h>

#include <locale.h>

/* Reads a decimal number such as 3, -.5 or 1E-3 at the start of `text`, and returns what follows
 * it, or NULL. It takes no leading space, hexadecimal, infinity, NaN or overflow. */
const char *od_scan_number(const char *text, double *value);

/* All of `text`, apart from spaces around it, is such a number. These leave no message. */
bool od_parse_number(const char *text, double *value);
bool od_parse_integer(const char *text, int64_t *value);

/* Records why od_parse_number refused `text`, such as a decimal comma or a unit, and returns
 * OD_INVALID. */
od_status od_fail_not_a_number(const char *field, const char *text);

typedef struct od_number_text {
    char text[32];
} od_number_text;

/* The fewest of 15 to 17 digits that read back to the same bits, or "nan", "inf" or "-inf".
 * Use it within one expression: puts(od_format_number(x).text). */
od_number_text od_format_number(double value);

/* Between these two, this thread alone prints and scans as the "C" locale does. */
locale_t od_enter_c_locale(void);
void od_leave_c_locale(locale_t outer);

#endif
