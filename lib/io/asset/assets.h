/* The cache behind od_assets. */
#ifndef OD_IO_ASSET_ASSETS_H
#define OD_IO_ASSET_ASSETS_H

#include <odeon/asset.h>

/* Zeroed where a kind of asset has no such parameter. */
typedef struct od_asset_request {
    od_assets *assets;
    const char *path;
    const char *kind;
    od_vec3 scale;
    int max_vertices;
} od_asset_request;

/* Returns an autoreleased object, or NULL with a message. */
typedef void *(*od_asset_maker)(const od_asset_request *request);

/* What an equal request gave before, or else what `make` makes of a file that is known to exist. */
void *od_assets_fetch(const od_asset_request *request, od_asset_maker make);

/* Passes an object on; for NULL, puts the path before the message. */
void *od_asset_made(void *object, const char *path);

#endif
