/* Counts the files of a load before it makes anything of the first. Files that pass a limit are
 * then refused without the time and memory that the earlier ones would take. */
#ifndef OD_IO_ASSET_SURVEY_H
#define OD_IO_ASSET_SURVEY_H

#include "io/asset/assets.h"

/* Each spends what loading would, from assets of od_assets_for_survey, and fails with its message.
 * The scale of terrain holds its two sizes and the scale of its heights. */
od_status od_survey_terrain(od_assets *survey, const char *path, od_vec3 scale);
od_status od_survey_image(od_assets *survey, const char *path);

#endif
