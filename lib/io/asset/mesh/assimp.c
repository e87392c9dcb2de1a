#include "io/asset/mesh/assimp.h"

#include "base/unused.h"

#include <assimp/cfileio.h>
#include <assimp/config.h>
#include <pthread.h>
#include <stdlib.h>

typedef struct file_system {
    struct aiFileIO handle;
    od_assimp_input input;
    bool failed;
} file_system;

typedef struct open_file {
    struct aiFile handle;
    const od_text *contents;
    od_text own_contents;
    size_t position;
} open_file;

static size_t tell(struct aiFile *handle) {
    return ((open_file *)handle)->position;
}

static size_t size_of(struct aiFile *handle) {
    return ((open_file *)handle)->contents->length;
}

static size_t read_items(struct aiFile *handle, char *buffer, size_t size, size_t count) {
    open_file *file = (open_file *)handle;
    size_t available = size ? (size_of(handle) - file->position) / size : 0;
    count = count < available ? count : available;
    memcpy(buffer, od_text_string(file->contents) + file->position, count * size);
    file->position += count * size;
    return count;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    offset += origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? tell(handle) : size_of(handle);
    if (offset > size_of(handle)) {
        return aiReturn_FAILURE;
    }
    ((open_file *)handle)->position = offset;
    return aiReturn_SUCCESS;
}

static void close_file(OD_UNUSED struct aiFileIO *system, struct aiFile *handle) {
    od_text_free(&((open_file *)handle)->own_contents);
    free(handle);
}

static struct aiFile *open_for_reading(struct aiFileIO *handle, const char *name,
                                       OD_UNUSED const char *mode) {
    file_system *system = (file_system *)handle;
    const od_assimp_input *input = &system->input;
    bool is_first = strcmp(name, input->name) == 0;
    open_file *file =
        is_first || (input->read_named && !system->failed) ? malloc(sizeof *file) : NULL;
    if (!file) {
        return NULL;
    }
    *file = (open_file){
        {.ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek},
        is_first ? input->contents : &file->own_contents};
    if (!is_first && !input->read_named(input->user, name, &file->own_contents)) {
        system->failed = true;
        close_file(handle, &file->handle);
        return NULL;
    }
    return &file->handle;
}

const struct aiScene *od_run_assimp(od_assimp_input input) {
    file_system system = {{open_for_reading, close_file}, input};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);

    /* Assimp's C interface keeps one error text for the whole process. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const struct aiScene *scene =
        aiImportFileExWithProperties(input.name, 0, &system.handle, settings);
    if (!scene && !system.failed) {
        od_fail(OD_INVALID, "cannot read the mesh: %s", aiGetErrorString());
    }
    pthread_mutex_unlock(&lock);
    aiReleasePropertyStore(settings);
    return scene;
}
