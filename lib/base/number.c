#include "base/number.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char digits[] = "0123456789";
static const char spaces[] = " \t\r\n";

/* The C library hands out one static object for this locale, so this allocates nothing. */
locale_t od_enter_c_locale(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : (locale_t)0;
}

void od_leave_c_locale(locale_t outer) {
    if (outer) {
        freelocale(uselocale(outer));
    }
}

static const char *skip_sign(const char *text) {
    return text + (*text == '+' || *text == '-');
}

static bool is_blank(const char *text) {
    return text[strspn(text, spaces)] == '\0';
}

const char *od_scan_number(const char *text, double *value) {
    const char *body = skip_sign(text);
    bool decimal = strspn(body + (*body == '.'), digits) > 0;
    bool hexadecimal = body[0] == '0' && (body[1] == 'x' || body[1] == 'X');
    if (!decimal || hexadecimal) {
        return NULL;
    }
    char *end = NULL;
    locale_t outer = od_enter_c_locale();
    double number = strtod(text, &end);
    od_leave_c_locale(outer);
    if (!isfinite(number)) {
        return NULL;
    }
    *value = number;
    return end;
}

bool od_parse_number(const char *text, double *value) {
    double number = 0;
    const char *end = od_scan_number(text + strspn(text, spaces), &number);
    if (!end || !is_blank(end)) {
        return false;
    }
    *value = number;
    return true;
}

bool od_parse_integer(const char *text, int64_t *value) {
    char *end = NULL;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    if (end == text || errno != 0 || !is_blank(end)) {
        return false;
    }
    *value = number;
    return true;
}

static const char *number_advice(const char *text) {
    double ignored = 0;
    text += strspn(text, spaces);
    const char *rest = od_scan_number(text, &ignored);
    if (strncmp(text, "\u2212", 3) == 0 || strncmp(text, "\u2013", 3) == 0) {
        return ": write a plain hyphen for the minus sign";
    }
    if (!rest) {
        return "";
    }
    if (*rest == ',' && strspn(rest + 1, digits) > 0) {
        return ": write a decimal point, not a comma, and do not group digits";
    }
    if (*rest == ',' || strncmp(rest, "\u00A0", 2) == 0) {
        return *rest == ',' ? ": leave out the comma" : ": it holds a no-break space";
    }
    if (strchr("._' ", *rest) && *rest && strspn(rest + 1, digits) > 0) {
        return ": write one number, and do not group digits";
    }
    if (strchr("*/+-", rest[strspn(rest, spaces)])) {
        return ": arithmetic is not worked out";
    }
    return ": leave out the unit; values are in SI units and radians";
}

od_status od_fail_not_a_number(const char *field, const char *text) {
    return od_fail_field(field, "%s must be a number, not \"%.60s\"%s", field, text,
                         number_advice(text));
}

od_number_text od_format_number(double value) {
    od_number_text number = {"nan"};
    if (isnan(value)) {
        return number;
    }
    locale_t outer = od_enter_c_locale();
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(number.text, sizeof number.text, "%.*g", precision, value);
        if (precision == 17 || strtod(number.text, NULL) == value) {
            break;
        }
    }
    od_leave_c_locale(outer);
    return number;
}
