#include "view/render/uploads.h"

#include "base/scalar.h"

#include <odeon/object.h>

enum { PICTURES_KEPT = 240 };

static void send_mesh(od_upload *upload, const od_mesh *mesh) {
    const float *attributes[] = {od_mesh_positions(mesh), od_mesh_normals(mesh), od_mesh_uvs(mesh)};
    const int widths[] = {3, 3, 2};
    size_t column = (size_t)od_mesh_vertex_count(mesh) * sizeof(float);
    upload->triangle_count = od_mesh_triangle_count(mesh);

    glGenVertexArrays(1, &upload->vertex_array);
    glGenBuffers(2, upload->buffers);
    glBindVertexArray(upload->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, upload->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, column * (attributes[2] ? 8 : 6), NULL, GL_STATIC_DRAW);
    size_t offset = 0;
    for (int i = 0; i < 3 && attributes[i]; i++) {
        glBufferSubData(GL_ARRAY_BUFFER, offset, column * widths[i], attributes[i]);
        od_point_attribute(i, widths[i], 0, offset);
        offset += column * widths[i];
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, upload->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (size_t)upload->triangle_count * 3 * sizeof(uint32_t),
                 od_mesh_indices(mesh), GL_STATIC_DRAW);
}

/* An image that is too large for the driver keeps only every n-th row and column. */
static bool send_image(od_upload *upload, const od_image *image) {
    int width = od_image_width(image), height = od_image_height(image);
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    int stride = (od_max_int(width, height) + largest - 1) / largest;
    int kept_width = od_max_int(width / stride, 1), kept_height = od_max_int(height / stride, 1);
    const uint8_t *pixels = od_image_pixels(image);
    uint8_t *thinned = NULL;
    if (stride > 1) {
        thinned = malloc((size_t)kept_width * kept_height * 4);
        if (!thinned) {
            od_out_of_memory();
            return false;
        }
        for (size_t i = 0; i < (size_t)kept_width * kept_height; i++) {
            size_t source = (i / kept_width * width + i % kept_width) * stride;
            memcpy(thinned + 4 * i, pixels + 4 * source, 4);
        }
    }
    glGenTextures(1, &upload->texture);
    glBindTexture(GL_TEXTURE_2D, upload->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, kept_width, kept_height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 thinned ? thinned : pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    free(thinned);
    return true;
}

static void drop(od_upload *upload) {
    glDeleteVertexArrays(1, &upload->vertex_array);
    glDeleteBuffers(2, upload->buffers);
    glDeleteTextures(1, &upload->texture);
    od_release(upload->source);
}

/* A new entry has nothing in it but its source. */
static od_upload *find_or_add(od_uploads *uploads, const void *source) {
    int low = 0, high = uploads->sorted.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if ((uintptr_t)uploads->sorted.items[middle].source < (uintptr_t)source) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    int after = uploads->sorted.count - low;
    if (after == 0 || uploads->sorted.items[low].source != source) {
        if (!od_array_push(&uploads->sorted, (od_upload){0})) {
            return NULL;
        }
        od_upload *place = &uploads->sorted.items[low];
        memmove(place + 1, place, (size_t)after * sizeof *place);
        *place = (od_upload){.source = od_retain(source)};
    }
    uploads->sorted.items[low].last_used = uploads->picture;
    return &uploads->sorted.items[low];
}

const od_upload *od_upload_mesh(od_uploads *uploads, const od_mesh *mesh) {
    od_upload *upload = mesh ? find_or_add(uploads, mesh) : NULL;
    if (upload && !upload->vertex_array) {
        send_mesh(upload, mesh);
    }
    return upload;
}

const od_upload *od_upload_unit_mesh(od_uploads *uploads, od_unit_mesh which) {
    od_upload *upload = &uploads->units[which];
    if (!upload->vertex_array) {
        OD_POOL_SCOPE;
        const od_mesh *mesh = od_unit_mesh_create(which);
        if (!mesh) {
            return NULL;
        }
        send_mesh(upload, mesh);
    }
    return upload;
}

const od_upload *od_upload_image(od_uploads *uploads, const od_image *image) {
    od_upload *upload = find_or_add(uploads, image);
    return upload && (upload->texture || send_image(upload, image)) ? upload : NULL;
}

void od_uploads_end_picture(od_uploads *uploads) {
    uploads->picture++;
    int kept = 0;
    for (int i = 0; i < uploads->sorted.count; i++) {
        od_upload *upload = &uploads->sorted.items[i];
        if (uploads->picture - upload->last_used > PICTURES_KEPT) {
            drop(upload);
        } else {
            uploads->sorted.items[kept++] = *upload;
        }
    }
    uploads->sorted.count = kept;
}

void od_uploads_free(od_uploads *uploads) {
    for (int i = 0; i < uploads->sorted.count; i++) {
        drop(&uploads->sorted.items[i]);
    }
    for (int i = 0; i < OD_UNIT_MESH_COUNT; i++) {
        drop(&uploads->units[i]);
    }
    od_array_free(&uploads->sorted);
}
