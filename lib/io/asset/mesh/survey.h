/* A mesh file's part in a survey; see asset/survey.h. */
#ifndef OD_IO_ASSET_MESH_SURVEY_H
#define OD_IO_ASSET_MESH_SURVEY_H

#include "io/asset/assets.h"

typedef enum od_mesh_use { OD_MESH_AS_HULL, OD_MESH_AS_SHAPE, OD_MESH_AS_VISUAL } od_mesh_use;

/* Spends what loading would, from assets of od_assets_for_survey, and fails with its message. */
od_status od_survey_mesh(od_assets *survey, const char *path, od_vec3 scale, od_mesh_use use);

#endif
