#include "io/asset/assets.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/name_map.h"
#include "base/text.h"
#include "base/validate.h"

#include <odeon/object.h>

#include <errno.h>
#include <sys/stat.h>

static const struct {
    int limit;
    const char *what;
} allowances[OD_ALLOWANCE_COUNT] = {
    [OD_FILE_TRIANGLES] = {2 * OD_ASSET_MAX_TRIANGLES, "triangles in all mesh files"},
    [OD_SHAPE_TRIANGLES] = {2 * OD_ASSET_MAX_TRIANGLES, "triangles in all shapes"},
    [OD_VISUAL_TRIANGLES] = {2 * OD_ASSET_MAX_TRIANGLES, "triangles in all visuals"},
    [OD_TERRAIN_HEIGHTS] = {2 * OD_ASSET_MAX_HEIGHTS, "heights in all terrain"},
    [OD_IMAGE_PIXELS] = {160 * 1000 * 1000, "pixels in all images"},
    [OD_PIECES] = {400 * 1000, "shapes and visuals"},
};

typedef struct refusal {
    od_status status;
    const char *message;
} refusal;

struct od_assets {
    od_name_map made; /* retains its values */
    od_arena arena;   /* holds the maps' keys, and the refusals */

    /* Of a load. */
    od_assets *shared;
    od_name_map refused;
    int64_t spent[OD_ALLOWANCE_COUNT];
};

static void destroy_assets(void *object) {
    od_assets *assets = object;
    for (size_t i = 0; i < assets->made.capacity; i++) {
        if (assets->made.slots[i].key) {
            od_release(assets->made.slots[i].value);
        }
    }
    od_name_map_free(&assets->made);
    od_name_map_free(&assets->refused);
    od_arena_free(&assets->arena);
    od_release(assets->shared);
}

static const od_class assets_class = {.name = "assets", .destroy = destroy_assets};

od_assets *od_assets_create(void) {
    return od_object_create(&assets_class, sizeof(od_assets));
}

od_assets *od_assets_for_load(od_assets *shared) {
    if (shared && shared->shared) {
        return shared;
    }
    shared = shared ? shared : od_assets_create();
    od_assets *load = shared ? od_assets_create() : NULL;
    if (load) {
        load->shared = od_retain(shared);
    }
    return load;
}

od_status od_assets_spend(od_assets *assets, od_allowance allowance, int64_t amount) {
    if (!assets) {
        return OD_OK;
    }
    if (assets->spent[allowance] + amount > allowances[allowance].limit) {
        return od_fail(OD_INVALID, "with this, there are more %s than the limit of %d",
                       allowances[allowance].what, allowances[allowance].limit);
    }
    assets->spent[allowance] += amount;
    return OD_OK;
}

static bool require_file(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0) {
        bool absent = errno == ENOENT || errno == ENOTDIR;
        od_fail(absent ? OD_NOT_FOUND : OD_IO_ERROR, "%s: %s", path, strerror(errno));
        return false;
    }
    if (!S_ISREG(facts.st_mode)) {
        od_fail(OD_INVALID, "%s: this is %s", path,
                S_ISDIR(facts.st_mode) ? "a folder, not a file" : "not a regular file");
        return false;
    }
    return true;
}

static char *make_key(const od_asset_request *request) {
    char *real = realpath(request->path, NULL);
    char *key = od_string_printf("%s %a %a %a %d %d %s", request->kind, request->scale.x,
                                 request->scale.y, request->scale.z, request->variant,
                                 request->alpha_cutoff, real ? real : request->path);
    free(real);
    return key;
}

static bool remember(od_assets *assets, od_name_map *map, const char *key, void *value) {
    const char *kept = od_arena_copy(&assets->arena, key);
    return kept && od_name_map_put(map, kept, value);
}

/* A robot loads without a visual that cannot be read, and may name the same one on every link. */
static void remember_refusal(od_assets *load, const char *key) {
    refusal *kept = od_arena_array(&load->arena, refusal, 1);
    const char *message = kept ? od_arena_copy(&load->arena, od_last_error()) : NULL;
    if (message) {
        *kept = (refusal){od_last_status(), message};
        remember(load, &load->refused, key, kept);
    }
}

static void *find_or_make(const od_asset_request *request, const char *key, od_asset_maker make) {
    od_assets *load = request->assets, *shared = load->shared;
    void *object = od_name_map_get(&shared->made, key);
    if (object) {
        return od_autorelease(od_retain(object));
    }
    const refusal *earlier = od_name_map_get(&load->refused, key);
    if (earlier) {
        od_fail(earlier->status, "%s", earlier->message);
        return NULL;
    }
    object = make(request);
    if (!object) {
        remember_refusal(load, key);
        return NULL;
    }
    return remember(shared, &shared->made, key, object) ? od_retain(object) : NULL;
}

void *od_assets_fetch(const od_asset_request *request, od_asset_maker make) {
    if (!od_require_given("path", request->path) || !require_file(request->path)) {
        return NULL;
    }
    od_asset_request counted = *request;
    counted.assets = od_assets_for_load(request->assets);
    char *key = counted.assets ? make_key(request) : NULL;
    void *object = key ? find_or_make(&counted, key, make) : NULL;
    free(key);
    return object;
}

void *od_asset_made(void *object, const char *path) {
    if (!object) {
        od_fail_within("%s", path);
    }
    return object;
}
