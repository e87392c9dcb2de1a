/* The largest mesh, image and terrain files. */
#ifndef OD_IO_ASSET_LIMITS_H
#define OD_IO_ASSET_LIMITS_H

enum {
    OD_ASSET_MAX_BYTES = 256 << 20,
    OD_ASSET_MAX_TRIANGLES = 2000000, /* of a mesh file, with every copy that its nodes place */
    OD_ASSET_MAX_VERTICES = 3 * OD_ASSET_MAX_TRIANGLES,
    OD_ASSET_MAX_PIXELS = 8192 * 8192,
    OD_ASSET_MAX_HEIGHTS = 4097 * 4097,
};

#endif
