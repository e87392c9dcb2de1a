#include "commands.h"

#include <odeon/suite.h>

#if defined(OD_HAS_VIEW) && OD_HAS_VIEW
#include <odeon/view.h>
#endif

int od_command_test(int argc, char **argv) {
    od_suite_def def = od_suite_defaults();
    def.program = "odeon test";
#if defined(OD_HAS_VIEW) && OD_HAS_VIEW
    def.view = od_offscreen_create(NULL);
#endif
    return od_suite_main(argc, argv, &def);
}
