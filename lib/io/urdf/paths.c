/* Finds the meshes and textures that a URDF names. */
#include "io/urdf/reader.h"

#include "base/path.h"
#include "io/written_names.h"

#include <dirent.h>
#include <strings.h>

enum {
    MAX_PATH_LENGTH = 4096,
    GUESS_LEVELS = 3,     /* a guess looks in the file's folder and this many above it */
    WORKSPACE_LEVELS = 4, /* how deep in a ROS_PACKAGE_PATH folder a package may lie */
    WORKSPACE_FOLDERS = 5000,
};

typedef struct {
    od_urdf_reader *reader;
    char *folder; /* the URDF's, from the root */
    const char *found;
    bool guessing;
    bool ignores_case;
    od_text tried;
} search;

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* Respells `name`, the last part of a path, as the first entry of `folder` that differs by case. */
static bool respell_name(const char *folder, char *name) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, by_name);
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

static void try_ancestors(search *seek, const char *middle, const char *rest, int levels) {
    char *folder = od_string_copy(seek->folder);
    while (folder && !try_path(seek, folder, middle, rest) && levels-- > 0 && folder[1]) {
        char *slash = strrchr(folder, '/');
        if (!slash) {
            break;
        }
        slash[slash == folder] = '\0';
    }
    free(folder);
}

static bool holds_file(const char *folder, const char *name) {
    char *path = od_path_join(folder, name);
    bool exists = path && od_path_exists(path);
    free(path);
    return exists;
}

/* As ROS 1 does: a folder with a package.xml is a package, and holds no others. */
static char *crawl(const char *folder, const char *package, int levels, int *budget) {
    if (holds_file(folder, "package.xml")) {
        return strcmp(od_path_name(folder), package) == 0 ? od_string_copy(folder) : NULL;
    }
    struct dirent **entries = NULL;
    int count = levels > 0 && --*budget > 0 ? scandir(folder, &entries, is_visible, by_name) : 0;
    char *found = NULL;
    for (int i = 0; i < count; i++) {
        char *inner = found ? NULL : od_path_join(folder, entries[i]->d_name);
        if (inner && od_path_is_folder(inner)) {
            found = crawl(inner, package, levels - 1, budget);
        }
        free(inner);
        free(entries[i]);
    }
    free((void *)entries);
    return found;
}

/* The package's folder inside a workspace, or "". Each workspace is crawled once for each name. */
static const char *find_in_workspace(od_urdf_reader *reader, const char *workspace,
                                     const char *package) {
    char *key = od_string_printf("%s:%s", workspace, package);
    const char *known = key ? od_name_map_get(&reader->packages, key) : "";
    if (!known) {
        int budget = WORKSPACE_FOLDERS;
        char *found = crawl(workspace, package, WORKSPACE_LEVELS, &budget);
        const char *kept_key = od_arena_copy(&reader->arena, key);
        known = od_arena_copy(&reader->arena, found ? found : "");
        if (!known || !kept_key || !od_name_map_put(&reader->packages, kept_key, (void *)known)) {
            known = "";
        }
        free(found);
    }
    free(key);
    return known;
}

static void try_variable(search *seek, const char *variable, bool holds_prefixes,
                         const char *package, const char *rest) {
    char *list = getenv(variable) ? od_string_copy(getenv(variable)) : NULL;
    char *next = NULL;
    for (char *entry = list ? strtok_r(list, ":", &next) : NULL; entry && !seek->found;
         entry = strtok_r(NULL, ":", &next)) {
        char *folder = holds_prefixes ? od_path_join(entry, "share") : od_string_copy(entry);
        if (folder && !try_path(seek, folder, package, rest) && !holds_prefixes) {
            const char *inner = find_in_workspace(seek->reader, folder, package);
            if (*inner) {
                try_path(seek, inner, "", rest);
            }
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
    try_ancestors(seek, package, rest, INT_MAX);
    try_variable(seek, "ROS_PACKAGE_PATH", false, package, rest);
    try_variable(seek, "AMENT_PREFIX_PATH", true, package, rest);
    try_variable(seek, "COLCON_PREFIX_PATH", true, package, rest);
    try_variable(seek, "CMAKE_PREFIX_PATH", true, package, rest);

    /* The package's folder may have been renamed, as a downloaded archive's is. */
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
            od_urdf_warn(reader, element, "\"%s\" was not found, so \"%s\" is used", filename,
                         seek.found);
        }
    }
    free(seek.folder);
    od_text_free(&seek.tried);
    return seek.found;
}
