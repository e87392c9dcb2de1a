/* Stands for the commands that draw, in a build without the view library. */
#include "commands.h"

#include "base/options.h"
#include "base/unused.h"

static int refuse(const char *command) {
    od_fail(OD_UNSUPPORTED, "odeon %s: this build cannot draw; configure it with -Dview=enabled",
            command);
    return od_report_failure();
}

int od_command_view(OD_UNUSED int argc, char **argv) {
    return refuse(argv[0]);
}

int od_command_render(OD_UNUSED int argc, char **argv) {
    return refuse(argv[0]);
}
