#include "base/progress.h"

#include "base/scalar.h"
#include "base/wall_clock.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };
static const double QUIET_SECONDS = 0.3;
static const double REDRAW_SECONDS = 0.1;

bool od_is_terminal(FILE *stream) {
    const char *kind = getenv("TERM");
    return stream && isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}

od_progress od_progress_start(FILE *stream, uint64_t total, const char *unit) {
    double now = od_wall_seconds();
    return (od_progress){.terminal = total > 0 && od_is_terminal(stream) ? stream : NULL,
                         .unit = unit,
                         .total = total,
                         .started = now,
                         .next_draw = now + QUIET_SECONDS};
}

static int columns_of(FILE *terminal) {
    struct winsize size;
    return ioctl(fileno(terminal), TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}

static void draw(const od_progress *progress, uint64_t done, double elapsed) {
    double fraction = od_min((double)done / (double)progress->total, 1);
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, ' ', BAR_WIDTH);
    memset(bar, '=', (size_t)(fraction * BAR_WIDTH));

    char left[32] = "";
    if (done > 0) {
        snprintf(left, sizeof left, ", %.0f s left", elapsed * (1 - fraction) / fraction);
    }
    char line[160];
    snprintf(line, sizeof line, "[%s] %3d%%  %" PRIu64 "/%" PRIu64 " %s%s", bar,
             (int)(100 * fraction), done, progress->total, progress->unit, left);
    fprintf(progress->terminal, "\r%.*s\033[K", columns_of(progress->terminal) - 1, line);
    fflush(progress->terminal);
}

void od_progress_update(od_progress *progress, uint64_t done) {
    if (!progress->terminal) {
        return;
    }
    double now = od_wall_seconds();
    if (now >= progress->next_draw) {
        draw(progress, done, now - progress->started);
        progress->next_draw = now + REDRAW_SECONDS;
        progress->visible = true;
    }
}

void od_progress_clear(od_progress *progress) {
    if (progress->visible) {
        fputs("\r\033[K", progress->terminal);
        fflush(progress->terminal);
        progress->visible = false;
        progress->next_draw = 0;
    }
}
