/* The contacts that models report, such as a wheel's with the ground. */
#ifndef OD_SCENE_CONTACT_REPORTS_H
#define OD_SCENE_CONTACT_REPORTS_H

#include "scene/state/scene.h"

/* Around the models' after_solve. */
void od_open_reports(od_scene *scene);
void od_close_reports(od_scene *scene);

/* Makes room for this many reports, among this many parts, after which they can be replaced. */
bool od_reserve_reports(od_report_set *set, int count, int part_count);
void od_replace_reports(od_scene *scene, int set, const od_reports *reports);

/* Lets the reports on a part stand from the next tick on, or ends that. */
void od_rest_reports(od_scene *scene, int part, bool rests);

void od_forget_reports(od_scene *scene, int part);

/* Whether there are reports on a pair. Appends their points, unless NULL. */
bool od_find_reports(od_scene *scene, const od_reports *reports, uint64_t key,
                     od_contact_points *points);

/* Append the pairs of all reports, or of the scene's on one part. False when memory runs out. */
bool od_list_reported(const od_reports *reports, od_part_pairs *pairs);
bool od_list_reported_on(const od_scene *scene, int part, od_part_pairs *pairs);

od_vec3 od_reported_force_on(const od_scene *scene, int part);

#endif
