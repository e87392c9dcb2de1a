/* Plots and timelines as SVG. */
#include "base/escape.h"
#include "base/scalar.h"
#include "suite/report/report.h"

#include <math.h>

enum {
    WIDTH = 520,
    RIGHT = 496,
    PLOT_LEFT = 66,
    PLOT_TOP = 8,
    PLOT_BOTTOM = 186,
    AXIS_HEIGHT = 24,
    LANE_LEFT = 66,
    LANE_HEIGHT = 40,
    BAR_HEIGHT = 8,
};

/* Larger values are left off an axis, whose length would overflow. */
static const double LARGEST_SHOWN = 1e300;

/* Maps the values from `low` to `high` onto the picture from `start` to `end`. */
typedef struct axis {
    double low, high;
    double start, end;
} axis;

static double place(const axis *along, double value) {
    double share = od_clamp((value - along->low) / (along->high - along->low), 0, 1);
    return along->start + share * (along->end - along->start);
}

static void include(axis *along, const od_numbers *rows, int width, int column) {
    for (int i = column; i < rows->count; i += width) {
        if (fabs(rows->items[i]) < LARGEST_SHOWN) {
            along->low = fmin(along->low, rows->items[i]);
            along->high = fmax(along->high, rows->items[i]);
        }
    }
}

/* Leaves a margin, and gives an empty or flat range some extent. */
static void widen(axis *along, double margin) {
    if (!(along->low <= along->high)) {
        along->low = along->high = 0;
    }
    double size = fmax(fabs(along->low), fabs(along->high)), span = along->high - along->low;
    double room = span > 1e-9 * size + 1e-200 ? margin * span : fmax(0.01 * size, 1e-6);
    along->low -= room;
    along->high += room;
}

/* Adding zero keeps a label from reading "-0". */
static double grid_value(double line, double step) {
    return line * step + 0.0;
}

/* 1, 2 or 5 times a power of ten, for about five lines. */
static double grid_step(const axis *along) {
    double rough = (along->high - along->low) / 5, power = pow(10, floor(log10(rough)));
    return power * (rough < 1.5 * power   ? 1
                    : rough < 3.5 * power ? 2
                    : rough < 7.5 * power ? 5
                                          : 10);
}

static void append_line(od_text *svg, const char *class, double x1, double y1, double x2,
                        double y2) {
    od_text_printf(svg, "<path class='%s' d='M%.1f %.1fL%.1f %.1f'/>", class, x1, y1, x2, y2);
}

static void append_time_grid(od_text *svg, const axis *time, double top, double bottom) {
    double step = grid_step(time), first = ceil(time->low / step - 1e-9);
    for (int i = 0; (first + i) * step <= time->high + 1e-9 * step; i++) {
        double value = grid_value(first + i, step), x = place(time, value);
        append_line(svg, "grid", x, top, x, bottom);
        od_text_printf(svg, "<text x='%.1f' y='%.1f' text-anchor='middle'>%.9g s</text>", x,
                       bottom + 16, value);
    }
}

static void append_value_grid(od_text *svg, const axis *values) {
    double step = grid_step(values), first = ceil(values->low / step);
    for (int i = 0; (first + i) * step <= values->high; i++) {
        double value = grid_value(first + i, step), y = place(values, value);
        append_line(svg, "grid", PLOT_LEFT, y, RIGHT, y);
        od_text_printf(svg, "<text x='%d' y='%.1f' text-anchor='end'>%.10g</text>", PLOT_LEFT - 6,
                       y + 4, value);
    }
}

/* The line breaks where there is no value. */
static void append_curve(od_text *svg, const char *class, const od_numbers *rows, const axis *time,
                         const axis *values) {
    od_text_printf(svg, "<path class='%s' d='", class);
    bool drawing = false;
    for (int i = 0; i + 1 < rows->count; i += 2) {
        bool present = isfinite(rows->items[i]) && isfinite(rows->items[i + 1]);
        if (present) {
            od_text_printf(svg, "%c%.1f %.1f%s", drawing ? 'L' : 'M', place(time, rows->items[i]),
                           place(values, rows->items[i + 1]), drawing ? "" : "h0");
        }
        drawing = present;
    }
    od_text_append(svg, "'/>");
}

/* Along the low side, and back along the high one. */
static void append_band(od_text *svg, const od_numbers *rows, const axis *time,
                        const axis *values) {
    int count = rows->count / 3;
    od_text_append(svg, "<polygon class='band' points='");
    for (int i = 0; i < 2 * count; i++) {
        bool low = i < count;
        const double *row = &rows->items[3 * (low ? i : 2 * count - 1 - i)];
        double value = row[low ? 1 : 2];
        od_text_printf(svg, "%.1f,%.1f ", place(time, row[0]),
                       isfinite(value) ? place(values, value)
                       : low           ? values->start
                                       : values->end);
    }
    od_text_append(svg, "'/>");
}

void od_append_plot(od_text *svg, const od_plot *plot) {
    axis time = {INFINITY, -INFINITY, PLOT_LEFT, RIGHT};
    axis values = {INFINITY, -INFINITY, PLOT_BOTTOM, PLOT_TOP};
    include(&time, &plot->actual, 2, 0);
    include(&values, &plot->actual, 2, 1);
    include(&values, &plot->expected, 2, 1);
    include(&values, &plot->band, 3, 1);
    include(&values, &plot->band, 3, 2);
    widen(&time, 0);
    widen(&values, 0.08);

    od_text_printf(svg, "<svg viewBox='0 0 %d %d' role='img'>", WIDTH, PLOT_BOTTOM + AXIS_HEIGHT);
    append_time_grid(svg, &time, PLOT_TOP, PLOT_BOTTOM);
    append_value_grid(svg, &values);
    append_band(svg, &plot->band, &time, &values);
    append_curve(svg, "expected", &plot->expected, &time, &values);
    append_curve(svg, "actual", &plot->actual, &time, &values);
    if (isfinite(plot->failed_at)) {
        double x = place(&time, plot->failed_at);
        append_line(svg, "failure", x, PLOT_TOP, x, PLOT_BOTTOM);
    }
    od_text_append(svg, "</svg>");
}

static void append_bars(od_text *svg, const char *class, const od_numbers *rows, const axis *time,
                        double top) {
    for (int i = 0; i + 1 < rows->count; i += 2) {
        double from = place(time, rows->items[i]), until = place(time, rows->items[i + 1]);
        od_text_printf(svg,
                       "<rect class='%s' x='%.1f' y='%.1f' width='%.1f' height='%d'>"
                       "<title>%.9g to %.9g s</title></rect>",
                       class, from, top, fmax(until - from, 1.5), BAR_HEIGHT, rows->items[i],
                       rows->items[i + 1]);
    }
}

static void append_lane(od_text *svg, const od_lane *lane, const axis *time, double top) {
    od_text_printf(svg, "<text class='name' x='%d' y='%.1f'>", LANE_LEFT + 4, top + 13);
    od_text_append_xml(svg, lane->title);
    od_text_append(svg, "</text>");
    double y = top + 18;
    if (lane->has_expected) {
        od_text_printf(svg, "<text x='%d' y='%.1f' text-anchor='end'>golden</text>", LANE_LEFT - 6,
                       y + 7);
        append_bars(svg, "expected", &lane->expected, time, y);
        y += BAR_HEIGHT + 2;
    }
    od_text_printf(svg, "<text x='%d' y='%.1f' text-anchor='end'>this run</text>", LANE_LEFT - 6,
                   y + 8);
    append_bars(svg, "actual", &lane->actual, time, y);
    if (isfinite(lane->failed_at)) {
        double x = place(time, lane->failed_at);
        append_line(svg, "failure", x, top + 15, x, top + LANE_HEIGHT);
    }
}

void od_append_timeline(od_text *svg, const od_result *result) {
    axis time = {0, od_clamp(result->duration, 0, LARGEST_SHOWN), LANE_LEFT, RIGHT};
    widen(&time, 0);
    int bottom = result->lanes.count * LANE_HEIGHT + 2;
    od_text_printf(svg, "<svg viewBox='0 0 %d %d' role='img'>", WIDTH, bottom + AXIS_HEIGHT);
    append_time_grid(svg, &time, 0, bottom);
    for (int i = 0; i < result->lanes.count; i++) {
        append_lane(svg, &result->lanes.items[i], &time, i * LANE_HEIGHT);
    }
    od_text_append(svg, "</svg>");
}
