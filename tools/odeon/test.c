#include "commands.h"

#include <odeon/suite.h>

#if OD_HAS_VIEW
#include <odeon/view.h>
#endif

int od_command_test(int argc, char **argv) {
    od_suite_def def = od_suite_defaults();
    def.program = "odeon test";
#if OD_HAS_VIEW
    def.view = od_offscreen_create(NULL);
#endif
    return od_suite_main(argc, argv, &def);
}
