/* The cache behind od_assets, and the limits on what one load makes in all. */
#ifndef OD_IO_ASSET_ASSETS_H
#define OD_IO_ASSET_ASSETS_H

#include "io/asset/limits.h"

#include <odeon/asset.h>

/* What one scene, robot or lone asset is loaded through. It keeps what it makes in `shared`, which
 * may be NULL, counts it against the allowances, and does not try a bad file twice. Given such a
 * one, this returns it, so a robot counts toward its scene. */
od_assets *od_assets_for_load(od_assets *shared);

typedef enum od_allowance {
    OD_FILE_TRIANGLES,
    OD_SHAPE_TRIANGLES,
    OD_VISUAL_TRIANGLES,
    OD_TERRAIN_HEIGHTS,
    OD_IMAGE_PIXELS,
    OD_PIECES, /* the shapes and visuals that are placed, each time */
    OD_ALLOWANCE_COUNT,
} od_allowance;

/* Counts what is about to be made, or refuses it. NULL assets count nothing. */
od_status od_assets_spend(od_assets *assets, od_allowance allowance, int64_t amount);

/* Zeroed where a kind of asset has no such parameter. */
typedef struct od_asset_request {
    od_assets *assets;
    const char *path;
    const char *kind;
    od_vec3 scale;
    int variant; /* a hull's most vertices, or which of a file's images */
    int alpha_cutoff;
} od_asset_request;

/* Returns an autoreleased object, or NULL with a message. */
typedef void *(*od_asset_maker)(const od_asset_request *request);

/* What an equal request gave before, or else what `make` makes of a file that is known to exist.
 * The assets that `make` gets are those of a load. */
void *od_assets_fetch(const od_asset_request *request, od_asset_maker make);

/* Passes an object on; for NULL, puts the path before the message. */
void *od_asset_made(void *object, const char *path);

#endif
