/* The contacts that models report, such as a wheel's with the ground. */
#ifndef OD_SCENE_REPORTS_H
#define OD_SCENE_REPORTS_H

#include "scene/scene.h"

/* Around the models' after_solve. */
void od_open_reports(od_scene *scene);
void od_close_reports(od_scene *scene);

void od_forget_reports(od_scene *scene, int part);

/* Whether there are reports on a pair. Appends their points, unless NULL. */
bool od_find_reports(od_scene *scene, const od_reports *reports, uint64_t key,
                     od_contact_points *points);

/* Appends the pairs that have this part, or all for OD_NONE. False when memory runs out. */
bool od_list_reported(const od_reports *reports, int part, od_part_pairs *pairs);

od_vec3 od_reported_force_on(const od_scene *scene, int part);

#endif
