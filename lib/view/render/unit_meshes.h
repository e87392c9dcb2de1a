/* The meshes that all boxes, spheres, capsules, cylinders and planes share, scaled per instance. */
#ifndef OD_VIEW_RENDER_UNIT_MESHES_H
#define OD_VIEW_RENDER_UNIT_MESHES_H

#include <odeon/mesh.h>

enum { OD_DETAIL_LEVELS = 3 };

/* Solids reach from -1 to 1. The round ones come from coarse to fine. */
typedef enum od_unit_mesh {
    OD_UNIT_BOX,
    OD_UNIT_GROUND,
    OD_UNIT_BALL, /* no vertex lies on its equator, so its halves can part to make a capsule */
    OD_UNIT_CYLINDER = OD_UNIT_BALL + OD_DETAIL_LEVELS,
    OD_UNIT_MESH_COUNT = OD_UNIT_CYLINDER + OD_DETAIL_LEVELS,
} od_unit_mesh;

/* Autoreleased, or NULL. */
od_mesh *od_unit_mesh_create(od_unit_mesh which);

/* The coarsest level whose outline is within half a pixel of a circle of this radius in pixels. */
int od_detail_level(double radius);

#endif
