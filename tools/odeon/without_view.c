/* Stands for the commands that draw, in a build without the view library. */
#include "commands.h"

#include "base/options.h"

static int refuse(const char *command) {
    od_fail(OD_UNSUPPORTED, "odeon %s: this build cannot draw; configure it with -Dview=enabled",
            command);
    return od_report_failure();
}

int od_command_view(int argc, char **argv) {
    (void)argc;
    return refuse(argv[0]);
}

int od_command_render(int argc, char **argv) {
    (void)argc;
    return refuse(argv[0]);
}
