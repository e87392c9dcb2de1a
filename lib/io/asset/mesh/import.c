/* Assimp reads through our own file functions, so that the limits hold for every file that it
 * opens and text arrives without byte-order marks, which it would take for part of a line. */
#include "io/asset/mesh/import.h"

#include "base/array.h"
#include "base/path.h"
#include "base/unused.h"
#include "io/asset/mesh/tally.h"
#include "io/written_names.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <pthread.h>
#include <sys/stat.h>

typedef struct import_job {
    const char *path;
    od_mesh_format format;
    od_text contents; /* Assimp opens the main file several times, and gets these each time */
    od_tally tally;
    size_t companion_bytes; /* of the buffers and material files that it names */
    bool past_limit;
} import_job;

typedef struct open_file {
    struct aiFile handle;
    const od_text *contents;
    od_text own_contents;
    size_t position;
} open_file;

static size_t read_items(struct aiFile *handle, char *buffer, size_t size, size_t count) {
    open_file *file = (open_file *)handle;
    size_t available = size ? (file->contents->length - file->position) / size : 0;
    count = count < available ? count : available;
    memcpy(buffer, od_text_string(file->contents) + file->position, count * size);
    file->position += count * size;
    return count;
}

static size_t tell(struct aiFile *handle) {
    return ((open_file *)handle)->position;
}

static size_t size_of(struct aiFile *handle) {
    return ((open_file *)handle)->contents->length;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    size_t start = origin == aiOrigin_SET   ? 0
                   : origin == aiOrigin_CUR ? tell(handle)
                                            : size_of(handle);
    if (start + offset > size_of(handle)) {
        return aiReturn_FAILURE;
    }
    ((open_file *)handle)->position = start + offset;
    return aiReturn_SUCCESS;
}

static void close_file(OD_UNUSED struct aiFileIO *system, struct aiFile *handle) {
    od_text_free(&((open_file *)handle)->own_contents);
    free(handle);
}

static bool within_limits(import_job *job, const od_text *companion) {
    if (job->format == OD_OBJ) {
        od_tally_mtl(od_text_string(companion), &job->tally);
    }
    return od_check_tally(&job->tally) == OD_OK;
}

/* One that is missing or damaged is Assimp's to judge: an OBJ does without its materials. */
static bool read_companion(import_job *job, const char *path, od_text *contents) {
    struct stat facts;
    if (job->past_limit || stat(path, &facts) != 0 || !S_ISREG(facts.st_mode)) {
        return false;
    }
    job->companion_bytes += (size_t)facts.st_size;
    if (job->companion_bytes > OD_ASSET_MAX_BYTES) {
        od_fail(OD_INVALID, "with %s, the files that it names pass the limit of %d MB", path,
                OD_ASSET_MAX_BYTES >> 20);
        job->past_limit = true;
        return false;
    }
    if (od_read_mesh_bytes(path, contents) != OD_OK) {
        return false;
    }
    job->past_limit = !within_limits(job, contents);
    return !job->past_limit;
}

/* A glTF file names its buffers by URL, and files from Windows use backslashes. */
static bool read_named(import_job *job, const char *name, od_text *contents) {
    char *path = od_string_copy(name);
    if (path && !od_path_exists(path)) {
        od_turn_backslashes(path);
        od_decode_percent_escapes(path);
    }
    bool read = path && read_companion(job, path, contents);
    free(path);
    return read;
}

static struct aiFile *open_for_reading(struct aiFileIO *system, const char *path,
                                       OD_UNUSED const char *mode) {
    import_job *job = (import_job *)(void *)system->UserData;
    open_file *file = calloc(1, sizeof *file);
    if (!file) {
        return NULL;
    }
    file->handle = (struct aiFile){
        .ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek};
    bool is_main = strcmp(path, job->path) == 0;
    file->contents = is_main ? &job->contents : &file->own_contents;
    if (!is_main && !read_named(job, path, &file->own_contents)) {
        close_file(system, &file->handle);
        return NULL;
    }
    return &file->handle;
}

static const struct aiScene *run_assimp(import_job *job) {
    struct aiFileIO system = {open_for_reading, close_file, (char *)job};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);

    /* An STL file's normals are one to a facet, and often zero. */
    aiSetImportPropertyInteger(settings, AI_CONFIG_PP_RVC_FLAGS,
                               job->format == OD_STL ? aiComponent_NORMALS : 0);
    unsigned steps = aiProcess_Triangulate | aiProcess_RemoveComponent;

    /* Assimp's C interface keeps one error text for the whole process. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const struct aiScene *scene = aiImportFileExWithProperties(job->path, steps, &system, settings);
    if (job->past_limit) {
        aiReleaseImport(scene);
        scene = NULL;
    } else if (!scene && job->format == OD_GLTF && strstr(aiGetErrorString(), "No suitable")) {
        od_fail(OD_INVALID, "this glTF file is damaged: its header or its JSON is not valid");
    } else if (!scene) {
        od_fail(OD_INVALID, "cannot read the mesh: %s", aiGetErrorString());
    }
    pthread_mutex_unlock(&lock);
    aiReleasePropertyStore(settings);
    return scene;
}

static od_status take_tally(import_job *job) {
    switch (job->format) {
    case OD_STL:
        od_tally_stl(&job->contents, &job->tally);
        return OD_OK;
    case OD_OBJ:
        return od_tally_obj(od_text_string(&job->contents), &job->tally);
    case OD_COLLADA:
        return od_tally_collada(&job->contents, &job->tally);
    case OD_GLTF:
        return od_tally_gltf(&job->contents, &job->tally);
    }
    return OD_OK;
}

static bool read_and_count(import_job *job, od_assets *load) {
    if (od_read_mesh_bytes(job->path, &job->contents) != OD_OK) {
        return false;
    }
    if (take_tally(job) != OD_OK || od_check_tally(&job->tally) != OD_OK ||
        od_assets_spend(load, OD_FILE_TRIANGLES, (int64_t)job->tally.size.triangles) != OD_OK) {
        od_fail_within("%s", job->path);
        return false;
    }
    return true;
}

const struct aiScene *od_import_mesh(od_assets *load, const char *path, od_mesh_format format) {
    import_job job = {.path = path, .format = format};
    const struct aiScene *scene = NULL;
    if (read_and_count(&job, load)) {
        scene = run_assimp(&job);
        if (!scene) {
            od_fail_within("%s", path);
        }
    }
    od_text_free(&job.contents);
    return scene;
}
