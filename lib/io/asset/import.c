/* Assimp reads through our own file functions, so that the size limit holds for every file that
 * it opens and text arrives without byte-order marks, which it would take for part of a line. */
#include "io/asset/import.h"

#include "base/array.h"
#include "base/path.h"
#include "base/read_file.h"

#include <odeon/asset.h>
#include <odeon/object.h>

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <pthread.h>
#include <strings.h>
#include <sys/stat.h>

enum { STL_HEADER = 84, STL_TRIANGLE = 50 };

/* Assimp opens the main file several times, and gets the same bytes each time. */
typedef struct main_file {
    const char *path;
    od_text contents;
} main_file;

typedef struct open_file {
    struct aiFile handle;
    const od_text *contents;
    od_text own_contents;
    size_t position;
} open_file;

static bool starts_like_text_stl(const od_text *contents) {
    const char *text = od_text_string(contents);
    text += strspn(text, " \t\n");
    return strncasecmp(text, "solid", 5) == 0 && (strstr(text, "facet") || strstr(text, "FACET"));
}

static void lower_case(od_text *text) {
    for (char *c = text->data; *c; c++) {
        *c = *c >= 'A' && *c <= 'Z' ? (char)(*c - 'A' + 'a') : *c;
    }
}

/* A binary header may start with "solid" too, so the size decides. Text read as a triangle count
 * asks for gigabytes, or for 35 MB and more in UTF-16. Some exporters pad the end. */
static od_status tidy_stl(od_text *contents, const char *path) {
    size_t triangles = 0;
    for (int i = 1; i <= 4 && contents->length >= STL_HEADER; i++) {
        triangles = triangles << 8 | (unsigned char)contents->data[STL_HEADER - i];
    }
    size_t binary_size = STL_HEADER + STL_TRIANGLE * triangles;
    if (triangles > 0 && binary_size <= contents->length) {
        od_text_truncate(contents, binary_size);
        return OD_OK;
    }
    if (od_tidy_text(contents, path) != OD_OK || !starts_like_text_stl(contents)) {
        return od_fail(OD_INVALID, "%s: this STL file is empty, damaged or cut short", path);
    }
    lower_case(contents);
    return strstr(contents->data, "endsolid")
               ? OD_OK
               : od_fail(OD_INVALID, "%s: this STL file is cut short: it has no endsolid", path);
}

/* Names and comments in an old encoding do no harm, so the warning about them is left out. */
static od_status tidy(od_text *contents, const char *path) {
    od_warning_handler outer = od_set_warning_handler((od_warning_handler){0});
    od_status status = OD_OK;
    if (od_path_has_extension(path, ".stl")) {
        status = tidy_stl(contents, path);
    } else if (od_path_has_extension(path, ".obj") || od_path_has_extension(path, ".mtl") ||
               od_path_has_extension(path, ".gltf") || od_path_has_extension(path, ".dae")) {
        status = od_tidy_text(contents, path);
        od_text_append_char(contents, '\n');
    }
    od_set_warning_handler(outer);
    return status;
}

/* Before Assimp, which takes hundreds of bytes for each. */
static od_status count_obj_lines(const char *text, const char *path) {
    int vertices = 0, faces = 0;
    for (const char *line = text; *line; line += strcspn(line, "\n")) {
        line += strspn(line, " \t\n");
        bool one_letter = line[0] && (line[1] == ' ' || line[1] == '\t');
        vertices += one_letter && line[0] == 'v';
        faces += one_letter && line[0] == 'f';
    }
    return vertices <= OD_ASSET_MAX_VERTICES && faces <= OD_ASSET_MAX_VERTICES
               ? OD_OK
               : od_fail(OD_INVALID, "%s: more than the limit of %d vertices or triangles", path,
                         OD_ASSET_MAX_VERTICES);
}

static od_status read_contents(const char *path, od_text *contents) {
    static const char pointer[] = "version https://git-lfs";
    od_status status = od_read_file(path, OD_ASSET_MAX_BYTES, contents);
    if (status == OD_OK && strncmp(od_text_string(contents), pointer, sizeof pointer - 1) == 0) {
        return od_fail(OD_INVALID, "%s: this is a Git LFS pointer; run \"git lfs pull\"", path);
    }
    status = status == OD_OK ? tidy(contents, path) : status;
    return status == OD_OK && od_path_has_extension(path, ".obj")
               ? count_obj_lines(od_text_string(contents), path)
               : status;
}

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

static void close_file(__attribute__((unused)) struct aiFileIO *system, struct aiFile *handle) {
    od_text_free(&((open_file *)handle)->own_contents);
    free(handle);
}

static struct aiFile *open_for_reading(struct aiFileIO *system, const char *path,
                                       __attribute__((unused)) const char *mode) {
    const main_file *first = (const main_file *)(void *)system->UserData;
    struct stat facts;
    open_file *file = calloc(1, sizeof *file);
    if (!file) {
        return NULL;
    }
    file->handle = (struct aiFile){
        .ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek};
    if (strcmp(path, first->path) == 0) {
        file->contents = &first->contents;
    } else if (stat(path, &facts) == 0 && S_ISREG(facts.st_mode) &&
               read_contents(path, &file->own_contents) == OD_OK) {
        file->contents = &file->own_contents;
    } else {
        close_file(system, &file->handle);
        return NULL;
    }
    return &file->handle;
}

static const struct aiScene *run_assimp(main_file *file, od_mesh_format format) {
    struct aiFileIO system = {open_for_reading, close_file, (char *)file};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);

    /* An STL file's normals are one to a facet, and often zero. */
    aiSetImportPropertyInteger(settings, AI_CONFIG_PP_RVC_FLAGS,
                               aiComponent_COLORS | aiComponent_TANGENTS_AND_BITANGENTS |
                                   (format == OD_STL ? aiComponent_NORMALS : 0));
    unsigned steps =
        aiProcess_Triangulate | aiProcess_RemoveComponent | aiProcess_JoinIdenticalVertices;

    /* Assimp's C interface keeps one error text for the whole process. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const struct aiScene *scene =
        aiImportFileExWithProperties(file->path, steps, &system, settings);
    if (!scene) {
        od_fail(OD_INVALID, "%s: cannot read the mesh: %s", file->path, aiGetErrorString());
    }
    pthread_mutex_unlock(&lock);
    aiReleasePropertyStore(settings);
    return scene;
}

static bool find_format(const char *path, od_mesh_format *format) {
    static const struct {
        const char *extension;
        od_mesh_format format;
    } known[] = {{".stl", OD_STL},
                 {".obj", OD_OBJ},
                 {".dae", OD_COLLADA},
                 {".gltf", OD_GLTF},
                 {".glb", OD_GLTF}};
    for (int i = 0; i < OD_COUNT_OF(known); i++) {
        if (od_path_has_extension(path, known[i].extension)) {
            *format = known[i].format;
            return true;
        }
    }
    od_fail(OD_INVALID, "%s: a mesh file must end in .stl, .obj, .dae, .gltf or .glb", path);
    return false;
}

static void destroy_import(void *object) {
    aiReleaseImport(((od_import *)object)->scene);
}

static const od_class import_class = {.name = "mesh file", .destroy = destroy_import};

od_import *od_import_mesh_file(const char *path) {
    od_import *import = od_object_create(&import_class, sizeof *import);
    if (!import || !find_format(path, &import->format)) {
        return NULL;
    }
    main_file file = {.path = path};
    if (read_contents(path, &file.contents) == OD_OK) {
        import->scene = run_assimp(&file, import->format);
    }
    od_text_free(&file.contents);
    return import->scene ? import : NULL;
}
