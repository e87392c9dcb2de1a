/* Meshes and images in the GPU's memory. Each is uploaded when first drawn, and dropped when it has
 * not been drawn for a while. */
#ifndef OD_VIEW_RENDER_UPLOADS_H
#define OD_VIEW_RENDER_UPLOADS_H

#include "base/array.h"
#include "view/render/unit_meshes.h"

#include <odeon/image.h>

#include <epoxy/gl.h>

typedef struct od_upload {
    const void *source; /* retained, so that no other object can take its address */
    uint64_t last_used;
    GLuint vertex_array, buffers[2], texture;
    int triangle_count;
} od_upload;

typedef struct od_uploads {
    OD_ARRAY(od_upload) sorted; /* by source */
    od_upload units[OD_UNIT_MESH_COUNT];
    uint64_t picture;
} od_uploads;

/* Feeds an attribute with floats from the bound array buffer. */
static inline void od_point_attribute(GLuint location, int floats, size_t stride, size_t offset) {
    const void *start = (const void *)offset; // NOLINT(performance-no-int-to-ptr): OpenGL's way
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride, start);
}

/* These return NULL on failure, or an entry that lasts until the next call. */
const od_upload *od_upload_mesh(od_uploads *uploads, const od_mesh *mesh);
const od_upload *od_upload_unit_mesh(od_uploads *uploads, od_unit_mesh which);
const od_upload *od_upload_image(od_uploads *uploads, const od_image *image);

void od_uploads_end_picture(od_uploads *uploads);
void od_uploads_free(od_uploads *uploads);

#endif
