/* Finds the demos' files: beside an installed command, wherever that has been moved, or else in the
 * checkout that it was built from. */
#include "demo.h"

#include "base/path.h"
#include "base/text.h"

#include <limits.h>
#include <stdlib.h>

static char *path_beside_command(const char *name) {
    char command[PATH_MAX];
    char *folder = realpath("/proc/self/exe", command) ? od_path_folder(command) : NULL;
    char *path =
        folder ? od_string_printf("%s/%s/%s", folder, DEMO_FILES_FROM_COMMAND, name) : NULL;
    free(folder);
    return path;
}

const char *demo_file(const char *name) {
    char *places[] = {path_beside_command(name), od_path_join(DEMO_FILES_IN_CHECKOUT, name),
                      od_path_join(DEMO_FILES_INSTALLED, name)};
    const char *found = NULL;
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        if (!found && places[i] && od_path_exists(places[i])) {
            od_text path = {0};
            od_text_append(&path, places[i]);
            found = od_text_autorelease(&path);
        }
        free(places[i]);
    }
    if (!found) {
        od_fail(OD_NOT_FOUND, "the demo's file \"%s\" is not in %s", name, DEMO_FILES_INSTALLED);
    }
    return found;
}
