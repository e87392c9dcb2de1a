/* Cuts polygons, which may be concave and have holes, into triangles. */
#ifndef OD_IO_ASSET_MESH_POLYGON_H
#define OD_IO_ASSET_MESH_POLYGON_H

#include "io/asset/mesh/mesh_file.h"

/* A zeroed one is empty. It keeps its memory from one polygon to the next. */
typedef struct od_polygon {
    OD_ARRAY(od_file_vertex) corners; /* round the outline, then round each hole */
    od_int_array holes;               /* the first corner of each */
    od_int_array triangles;           /* the result: three corners each, wound as the outline is */

    OD_ARRAY(struct od_ring_node) nodes;
    od_int_array reflex, hole_nodes;
} od_polygon;

/* False if memory runs out. A polygon that crosses itself gives triangles that may overlap. */
bool od_triangulate(od_polygon *polygon);
void od_polygon_free(od_polygon *polygon);

#endif
