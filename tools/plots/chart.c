#include "chart.h"

#include "base/array.h"
#include "base/atomic_file.h"

#include <math.h>

/* The picture's size, and the sides of the plotting area in it. */
enum { WIDTH = 640, HEIGHT = 360, LEFT = 64, RIGHT = 480, TOP = 40, BOTTOM = 308 };

static const char *color_of(int index) {
    static const char *const colors[] = {"#2a6fbb", "#d9701a", "#2e8b57", "#8a4fb0"};
    return colors[index % OD_COUNT_OF(colors)];
}

static double across(const chart *plot, double x) {
    return LEFT + (RIGHT - LEFT) * (x - plot->x.low) / (plot->x.high - plot->x.low);
}

static double down(const chart *plot, double y) {
    return BOTTOM - (BOTTOM - TOP) * (y - plot->y.low) / (plot->y.high - plot->y.low);
}

void chart_line(chart *plot, int color, const char *label, const chart_point *points, int count) {
    od_text *marks = &plot->marks;
    od_text_printf(
        marks, "<polyline clip-path='url(#area)' fill='none' stroke='%s' stroke-width='2' points='",
        color_of(color));
    for (int i = 0; i < count; i++) {
        od_text_printf(marks, "%.1f,%.1f ", across(plot, points[i].x), down(plot, points[i].y));
    }
    od_text_append(marks, "'/>\n");
    int y = TOP + 8 + 22 * plot->legend_rows++;
    od_text_printf(
        marks, "<path d='M%d %dh18' stroke='%s' stroke-width='2'/><text x='%d' y='%d'>%s</text>\n",
        RIGHT + 14, y, color_of(color), RIGHT + 38, y + 4, label);
}

void chart_dots(chart *plot, int color, const chart_point *points, int count) {
    for (int i = 0; i < count; i++) {
        od_text_printf(
            &plot->marks,
            "<circle cx='%.1f' cy='%.1f' r='3.5' fill='#fff' stroke='%s' stroke-width='1.5'/>\n",
            across(plot, points[i].x), down(plot, points[i].y), color_of(color));
    }
}

static int tick_count(const chart_axis *axis) {
    return (int)lround((axis->high - axis->low) / axis->tick) + 1;
}

static void draw_axes(const chart *plot, od_text *svg) {
    for (int i = 0; i < tick_count(&plot->x); i++) {
        double value = plot->x.low + i * plot->x.tick, x = across(plot, value);
        od_text_printf(svg,
                       "<path d='M%.1f %dV%d' stroke='#ddd'/><text x='%.1f' y='%d' "
                       "text-anchor='middle'>%g</text>\n",
                       x, TOP, BOTTOM, x, BOTTOM + 17, value);
    }
    for (int i = 0; i < tick_count(&plot->y); i++) {
        double value = plot->y.low + i * plot->y.tick, y = down(plot, value);
        od_text_printf(svg,
                       "<path d='M%d %.1fH%d' stroke='#ddd'/><text x='%d' y='%.1f' "
                       "text-anchor='end'>%g</text>\n",
                       LEFT, y, RIGHT, LEFT - 7, y + 4, value);
    }
    od_text_printf(svg, "<text x='%d' y='%d' text-anchor='middle'>%s</text>\n", (LEFT + RIGHT) / 2,
                   BOTTOM + 39, plot->x.label);
    od_text_printf(
        svg, "<text transform='translate(20 %d) rotate(-90)' text-anchor='middle'>%s</text>\n",
        (TOP + BOTTOM) / 2, plot->y.label);
}

od_status chart_save(chart *plot, const char *folder, const char *name) {
    od_text svg = {0}, path = {0};
    od_text_printf(&svg,
                   "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
                   "font-family='sans-serif' font-size='12' fill='#222'>\n"
                   "<rect width='100%%' height='100%%' fill='#fff'/>\n"
                   "<clipPath id='area'><rect x='%d' y='%d' width='%d' height='%d'/></clipPath>\n"
                   "<text x='%d' y='24' font-size='14' font-weight='bold'>%s</text>\n",
                   WIDTH, HEIGHT, LEFT, TOP, RIGHT - LEFT, BOTTOM - TOP, LEFT, plot->title);
    draw_axes(plot, &svg);
    od_text_printf(&svg, "%s</svg>\n", od_text_string(&plot->marks));
    od_text_printf(&path, "%s/%s", folder, name);
    od_status status = svg.failed || path.failed || plot->marks.failed
                           ? od_out_of_memory()
                           : od_write_file(path.data, svg.data, svg.length);
    od_text_free(&svg);
    od_text_free(&path);
    od_text_free(&plot->marks);
    return status;
}
