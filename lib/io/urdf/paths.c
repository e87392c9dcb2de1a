/* Finds the meshes and textures that a URDF names. */
#include "io/urdf/reader.h"

#include "base/path.h"
#include "io/urdf/folder.h"
#include "io/written_names.h"

#include <strings.h>

enum {
    MAX_PATH_LENGTH = 4096,
    GUESS_LEVELS = 3,     /* a guess looks in the file's folder and this many above it */
    WORKSPACE_LEVELS = 4, /* how deep in a ROS_PACKAGE_PATH folder a package may lie */
};

typedef struct {
    od_urdf_reader *reader;
    char *folder; /* the URDF's, from the root */
    const char *found;
    bool guessing;
    bool ignores_case;
    od_text tried;
} search;

/* Respells `name`, the last part of a path, as the first entry of `folder` that differs by case. */
static bool respell_name(const char *folder, char *name) {
    struct dirent **entries = NULL;
    int count = od_list_folder(folder, &entries);
    bool found = false;
    for (int i = 0; i < count; i++) {
        if (!found && strcasecmp(entries[i]->d_name, name) == 0) {
            memcpy(name, entries[i]->d_name, strlen(name));
            found = true;
        }
        free(entries[i]);
    }
    free((void *)entries);
    return found;
}

/* Files written on Windows or macOS get the case of names wrong. Returns whether it now exists. */
static bool respell_path(char *path) {
    char *slash = strrchr(path, '/');
    if (od_path_exists(path) || !slash || slash == path) {
        return od_path_exists(path);
    }
    *slash = '\0';
    bool found = respell_path(path) && respell_name(path, slash + 1);
    *slash = '/';
    return found;
}

static bool try_path(search *seek, const char *folder, const char *middle, const char *rest) {
    if (seek->found) {
        return true;
    }
    od_text path = {0};
    od_text_printf(&path, "%s%s%s%s%s", folder, *folder ? "/" : "", middle, *middle ? "/" : "",
                   rest);
    if (seek->ignores_case && od_text_status(&path) == OD_OK) {
        respell_path(path.data);
    }
    const char *name = od_text_string(&path);
    name += strncmp(name, "//", 2) == 0;
    if (od_path_exists(name) && !od_path_is_folder(name)) {
        seek->found = od_arena_copy(&seek->reader->arena, name);
    } else if (!seek->guessing) {
        od_text_printf(&seek->tried, "\n  %s", name);
    }
    od_text_free(&path);
    return seek->found != NULL;
}

/* Cuts the last part off an absolute path. False at the root. */
static bool go_up(char *folder) {
    char *slash = strrchr(folder, '/');
    if (!slash || !folder[1]) {
        return false;
    }
    slash[slash == folder] = '\0';
    return true;
}

static void try_ancestors(search *seek, const char *middle, const char *rest, int levels) {
    char *folder = od_string_copy(seek->folder);
    for (bool more = folder != NULL; more;) {
        more = !try_path(seek, folder, middle, rest) && levels-- > 0 && go_up(folder);
    }
    free(folder);
}

static void try_workspace(search *seek, const char *workspace, int levels, const char *package,
                          const char *rest) {
    const char *folder =
        seek->found ? NULL : od_urdf_find_package(seek->reader, workspace, levels, package);
    if (folder) {
        try_path(seek, folder, "", rest);
    }
}

static void try_workspaces_above(search *seek, int levels, const char *package, const char *rest) {
    char *folder = od_string_copy(seek->folder);
    for (bool more = folder != NULL; more && !seek->found; more = go_up(folder)) {
        try_workspace(seek, folder, levels, package, rest);
    }
    free(folder);
}

static void try_variable(search *seek, const char *variable, bool holds_prefixes,
                         const char *package, const char *rest) {
    char *list = getenv(variable) ? od_string_copy(getenv(variable)) : NULL;
    char *next = NULL;
    for (char *entry = list ? strtok_r(list, ":", &next) : NULL; entry && !seek->found;
         entry = strtok_r(NULL, ":", &next)) {
        char *folder = holds_prefixes ? od_path_join(entry, "share") : od_string_copy(entry);
        if (folder && !try_path(seek, folder, package, rest) && !holds_prefixes) {
            try_workspace(seek, folder, WORKSPACE_LEVELS, package, rest);
        }
        free(folder);
    }
    free(list);
}

static void seek_in_package(search *seek, char *package) {
    char *rest = package + strcspn(package, "/");
    if (*rest) {
        *rest++ = '\0';
    }
    const od_urdf_def *def = &seek->reader->def;
    for (int i = 0; i < def->package_count; i++) {
        if (strcmp(def->packages[i].name, package) == 0) {
            try_path(seek, def->packages[i].folder, "", rest);
        }
    }
    try_workspaces_above(seek, 0, package, rest); /* the URDF's own package */
    try_ancestors(seek, package, rest, INT_MAX);
    try_variable(seek, "ROS_PACKAGE_PATH", false, package, rest);
    try_variable(seek, "AMENT_PREFIX_PATH", true, package, rest);
    try_variable(seek, "COLCON_PREFIX_PATH", true, package, rest);
    try_variable(seek, "CMAKE_PREFIX_PATH", true, package, rest);
    try_workspaces_above(seek, 1, package, rest); /* its neighbours */

    /* The package's folder may have been renamed, and copied without its package.xml. */
    if (!seek->found) {
        seek->guessing = true;
        try_ancestors(seek, "", rest, GUESS_LEVELS);
    }
}

static void seek_plain_path(search *seek, const char *path) {
    bool absolute = path[0] == '/' || (path[0] && path[1] == ':');
    if (try_path(seek, absolute ? "" : seek->folder, "", path)) {
        return;
    }
    /* A path from its author's machine may end as it does here, and a relative one may start from
     * a folder above. */
    seek->guessing = true;
    if (!absolute) {
        try_ancestors(seek, "", path, GUESS_LEVELS);
    }
    for (const char *slash = absolute ? strchr(path, '/') : NULL; slash && !seek->found;
         slash = strchr(slash + 1, '/')) {
        try_ancestors(seek, "", slash + 1, GUESS_LEVELS);
    }
}

static char *after_scheme(char *name, const char *scheme) {
    return od_starts_with(name, scheme) ? name + strlen(scheme) : NULL;
}

/* Drops the spaces around a name and turns its backslashes. In a URL, "%20" is a space. */
static void tidy_name(const char *written, char *name) {
    written += strspn(written, " ");
    size_t length = strlen(written);
    while (length > 0 && written[length - 1] == ' ') {
        length--;
    }
    memcpy(name, written, length);
    name[length] = '\0';
    od_turn_backslashes(name);
    if (strstr(written, "://")) {
        od_decode_percent_escapes(name);
    }
}

/* Returns whether the name is in a package. */
static bool seek_file(search *seek, const char *filename) {
    char name[MAX_PATH_LENGTH + 1];
    tidy_name(filename, name);
    char *package = after_scheme(name, "package://");
    package = package ? package : after_scheme(name, "model://");
    if (package) {
        seek_in_package(seek, package);
    } else {
        char *path = after_scheme(name, "file://");
        seek_plain_path(seek, path ? path : name);
    }
    return package != NULL;
}

static char *absolute_folder(const char *path) {
    char *folder = od_path_folder(path);
    char *real = folder ? realpath(folder, NULL) : NULL;
    if (real) {
        free(folder);
    }
    return real ? real : folder;
}

const char *od_urdf_find_file(od_urdf_reader *reader, const od_xml *element, const char *filename) {
    if (strlen(filename) > MAX_PATH_LENGTH) {
        od_fail(OD_INVALID, "a file's name is longer than %d bytes", MAX_PATH_LENGTH);
        return NULL;
    }
    search seek = {.reader = reader, .folder = absolute_folder(reader->path)};
    if (seek.folder) {
        bool in_package = seek_file(&seek, filename);
        if (!seek.found) {
            seek.guessing = seek.ignores_case = true;
            seek_file(&seek, filename);
        }
        if (!seek.found) {
            od_fail(OD_NOT_FOUND, "\"%s\" was not found%s. It was sought at:%s", filename,
                    in_package ? "; give its package's folder in `packages` or ROS_PACKAGE_PATH"
                               : "",
                    od_text_string(&seek.tried));
        } else if (seek.guessing) {
            od_urdf_gather_warning(reader, OD_URDF_GUESSED_PATH, element,
                                   "\"%s\" was not found, so \"%s\" is used", filename, seek.found);
        }
    }
    free(seek.folder);
    od_text_free(&seek.tried);
    return seek.found;
}
