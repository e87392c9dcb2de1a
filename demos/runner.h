/* What `odeon demo` does with the catalogue. */
#ifndef OD_DEMOS_RUNNER_H
#define OD_DEMOS_RUNNER_H

#include "demo.h"

int demo_count(void);
const demo *demo_at(int index);

/* Its index, or -1 with a message. A hyphen and an underscore count as the same. */
int demo_find(const char *name);

/* The autoreleased scene, or NULL. */
od_scene *demo_build(const demo *built);

/* Runs the demo without a view, prints a line for each verdict, and says whether all were good. */
od_status demo_check(const demo *checked, bool *passed);

#endif
