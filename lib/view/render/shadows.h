/* The sun's shadows, as cascades: each map covers more of the view, less finely. */
#ifndef OD_VIEW_RENDER_SHADOWS_H
#define OD_VIEW_RENDER_SHADOWS_H

#include "view/render/solids.h"

typedef struct od_shadows {
    GLuint maps, framebuffer;
    int side; /* in texels */
} od_shadows;

/* Fills in the picture's cascades, and leaves their maps bound. False on failure. */
bool od_shadows_draw(od_shadows *shadows, od_solid_set *solids, od_picture *picture);
void od_shadows_free(od_shadows *shadows);

#endif
