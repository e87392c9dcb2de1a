/* Line charts as SVG, for the manual. */
#ifndef OD_TOOLS_PLOTS_CHART_H
#define OD_TOOLS_PLOTS_CHART_H

#include "base/text.h"

typedef struct chart_axis {
    const char *label;
    double low, high, tick;
} chart_axis;

typedef struct chart_point {
    double x, y;
} chart_point;

typedef struct chart {
    const char *title;
    chart_axis x, y;
    od_text marks;
    int legend_rows;
} chart;

/* `color` counts from 0. Labels are SVG text, and a line's goes in the legend. */
void chart_line(chart *plot, int color, const char *label, const chart_point *points, int count);
void chart_dots(chart *plot, int color, const chart_point *points, int count);

/* Writes the file, and frees the marks. */
od_status chart_save(chart *plot, const char *folder, const char *name);

#endif
