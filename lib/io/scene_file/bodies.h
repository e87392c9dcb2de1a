/* What the readers of a body's keys and of its visuals share. */
#ifndef OD_IO_SCENE_FILE_BODIES_H
#define OD_IO_SCENE_FILE_BODIES_H

#include "io/scene_file/shapes.h"

extern const od_yaml_key od_look_keys[]; /* color, metallic */
extern const od_yaml_key od_collider_keys[];
extern const od_yaml_key od_visual_keys[];

/* The mappings of a body's `shape` or `shapes`. */
int od_count_shapes(const od_yaml *body);
const od_yaml *od_shape_at(const od_yaml *body, int index);
bool od_read_collider(od_loader *loader, const od_yaml *mapping, od_collider *collider);

/* How many shapes the body collides with: a mesh of convex parts that moves has one for each. */
int64_t od_count_solids(const od_body_def *def);

/* Whether od_read_visuals draws the body, in place of the library. */
bool od_has_own_look(const od_yaml *body);

#endif
