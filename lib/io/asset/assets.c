#include "io/asset/assets.h"

#include "base/array.h"
#include "base/name_map.h"
#include "base/text.h"
#include "base/validate.h"

#include <odeon/object.h>

#include <errno.h>
#include <sys/stat.h>

struct od_assets {
    od_name_map made; /* owns its keys and retains its values */
};

static void destroy_assets(void *object) {
    od_assets *assets = object;
    for (size_t i = 0; i < assets->made.capacity; i++) {
        if (assets->made.slots[i].key) {
            free((void *)assets->made.slots[i].key);
            od_release(assets->made.slots[i].value);
        }
    }
    od_name_map_free(&assets->made);
}

static const od_class assets_class = {.name = "assets", .destroy = destroy_assets};

od_assets *od_assets_create(void) {
    return od_object_create(&assets_class, sizeof(od_assets));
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
    char *key =
        od_string_printf("%s %a %a %a %d %s", request->kind, request->scale.x, request->scale.y,
                         request->scale.z, request->max_vertices, real ? real : request->path);
    free(real);
    return key;
}

void *od_assets_fetch(const od_asset_request *request, od_asset_maker make) {
    if (!od_require_given("path", request->path) || !require_file(request->path)) {
        return NULL;
    }
    if (!request->assets) {
        return make(request);
    }
    char *key = make_key(request);
    if (!key) {
        return NULL;
    }
    void *object = od_name_map_get(&request->assets->made, key);
    if (object) {
        free(key);
        return od_autorelease(od_retain(object));
    }
    object = make(request);
    if (!object || !od_name_map_put(&request->assets->made, key, object)) {
        free(key);
        return NULL;
    }
    return od_retain(object);
}

void *od_asset_made(void *object, const char *path) {
    if (!object) {
        od_fail_within("%s", path);
    }
    return object;
}
