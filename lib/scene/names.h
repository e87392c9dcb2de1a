/* Numbered names, for materials and categories, and made-up ones, for bodies and joints. */
#ifndef OD_SCENE_NAMES_H
#define OD_SCENE_NAMES_H

#include "base/array.h"
#include "base/name_map.h"

typedef OD_ARRAY(char *) od_names;

void od_names_free(od_names *names);

enum { OD_MADE_UP_NAME_SIZE = 32 };

/* Writes and returns a name such as "body7" that is not taken. */
const char *od_make_up_name(const od_name_map *taken, const char *kind, uint32_t id,
                            char name[OD_MADE_UP_NAME_SIZE]);

/* The index of a name, or OD_NONE; and the same after adding it if need be. */
int od_names_find(const od_names *names, const char *name);
int od_names_intern(od_names *names, const char *name);

#endif
