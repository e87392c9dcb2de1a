/* The files that tell of a finished suite. */
#ifndef OD_SUITE_REPORT_REPORT_H
#define OD_SUITE_REPORT_REPORT_H

#include "suite/suite.h"

/* Makes their folders, and fails if one could not be written, or would replace a scene, a golden or
 * another report: better now than after a long run. */
od_status od_try_report_paths(const od_suite *suite);

/* Writes each that was asked for, whole or not at all. */
od_status od_write_reports(const od_suite *suite);

void od_append_junit(od_text *xml, const od_suite *suite);
void od_append_table(od_text *csv, const od_suite *suite);
void od_append_html(od_text *html, const od_suite *suite);

/* Each is an SVG element that the page's style sheet colours. */
void od_append_plot(od_text *svg, const od_plot *plot);
void od_append_timeline(od_text *svg, const od_result *result);

#endif
