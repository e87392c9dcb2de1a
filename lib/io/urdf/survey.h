/* A URDF file's part in a scene's survey; see asset/survey.h. */
#ifndef OD_IO_URDF_SURVEY_H
#define OD_IO_URDF_SURVEY_H

#include <odeon/urdf.h>

/* The def's assets are the survey's. Fails only for a collision mesh: whatever else is wrong with
 * the file is left for od_urdf_load to say. Adds the number of its links to `*links`. */
bool od_urdf_survey(const char *path, const od_urdf_def *def, int *links);

#endif
