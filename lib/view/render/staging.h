/* Sets the stage for a picture: fills in its camera, lights, floor and haze. */
#ifndef OD_VIEW_RENDER_STAGING_H
#define OD_VIEW_RENDER_STAGING_H

#include "view/render/solids.h"

/* False, with a message, if the definition's viewport or matrices make no sense. */
bool od_stage_camera(od_picture *picture);

/* Returns the floor: the highest level, opaque plane under the eye. NULL if there is none. */
const od_draw_item *od_stage_surroundings(od_picture *picture, const od_solid_set *solids);

#endif
