/* Searches of all that has a name in a scene. Once several have been made with no change between
 * them, the names are sorted, and a glob then costs only as much as its literal start matches. */
#ifndef OD_SCENE_DIRECTORY_H
#define OD_SCENE_DIRECTORY_H

#include "base/array.h"

#include <odeon/scene.h>

typedef enum od_named_kind {
    OD_NAMED_BODY,
    OD_NAMED_JOINT,
    OD_NAMED_MODEL,
    OD_NAMED_SIGNALS, /* a model's group of them */
} od_named_kind;

typedef struct od_named {
    const char *name;
    void *object;
    od_named_kind kind;
    int group; /* of signals */
    int order; /* in the scene */
} od_named;

/* A zeroed one is empty. */
typedef struct od_directory {
    OD_ARRAY(od_named) sorted;
    int searches; /* since the latest change */
} od_directory;

/* After a name has come or gone. */
static inline void od_directory_forget(od_directory *directory) {
    directory->sorted.count = directory->searches = 0;
}

/* Returns false after a failure, which ends the search. It must not change the scene. */
typedef bool (*od_named_visitor)(const od_named *named, void *user);

/* Visits at least the names that the glob matches, alone or with a dot and a field after them:
 * bodies, joints, and each model before its signals, all in order of creation. */
bool od_search_names(od_scene *scene, const char *glob, od_named_visitor visit, void *user);

#endif
