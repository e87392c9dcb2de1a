/* What the scene's camera sensors see, as small pictures. */
#ifndef OD_VIEW_VIEWER_INSETS_H
#define OD_VIEW_VIEWER_INSETS_H

#include <odeon/sketch.h>

void od_insets_sketch(const od_scene *scene, od_sketch *sketch);

#endif
