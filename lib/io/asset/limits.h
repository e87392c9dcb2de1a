/* The largest mesh, image and terrain files. */
#ifndef OD_IO_ASSET_LIMITS_H
#define OD_IO_ASSET_LIMITS_H

enum {
    OD_ASSET_MAX_BYTES = 256 << 20,
    OD_ASSET_MAX_TRIANGLES = 2000000, /* of a mesh file, with every copy that its nodes place */
    OD_ASSET_MAX_VERTICES = 3 * OD_ASSET_MAX_TRIANGLES,
    OD_MESH_MAX_OBJECTS = 100 * 1000, /* nodes and meshes, with every copy */
    OD_MESH_MAX_DEPTH = 256,
    OD_MESH_MAX_MATERIALS = 10 * 1000,
    OD_MESH_MAX_CORNERS = 10 * 1000,
    OD_MESH_MAX_NUMBERS = 64 * 1000 * 1000,
    OD_MESH_MAX_ELEMENTS = 5 * 1000 * 1000, /* of XML */
    OD_ASSET_MAX_PIXELS = 8192 * 8192,
    OD_ASSET_MAX_HEIGHTS = 4097 * 4097,
};

#endif
