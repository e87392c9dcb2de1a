#include "io/asset/mesh/draco.h"

#include <draco/compression/decode.h>

struct od_draco {
    draco::Mesh mesh;
};

od_draco *od_draco_decode(const void *bytes, size_t size) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(static_cast<const char *>(bytes), size);
        std::unique_ptr<od_draco> decoded(new od_draco);
        bool is_sound = draco::Decoder().DecodeBufferToGeometry(&buffer, &decoded->mesh).ok();
        return is_sound ? decoded.release() : nullptr;
    } catch (const std::exception &) {
        return nullptr;
    }
}

void od_draco_free(od_draco *mesh) {
    delete mesh;
}

uint32_t od_draco_vertex_count(const od_draco *mesh) {
    return mesh->mesh.num_points();
}

uint32_t od_draco_triangle_count(const od_draco *mesh) {
    return mesh->mesh.num_faces();
}

void od_draco_get_indices(const od_draco *mesh, double *indices) {
    for (draco::FaceIndex i(0); i < mesh->mesh.num_faces(); ++i) {
        for (draco::PointIndex corner : mesh->mesh.face(i)) {
            *indices++ = corner.value();
        }
    }
}

bool od_draco_get_attribute(od_draco *mesh, uint32_t id, int width, double *numbers) {
    int index = mesh->mesh.GetAttributeIdByUniqueId(id);
    if (index < 0) {
        return false;
    }
    draco::PointAttribute *attribute = mesh->mesh.attribute(index);
    attribute->set_normalized(false);
    bool converted = true;
    for (draco::PointIndex i(0); converted && i < mesh->mesh.num_points(); ++i, numbers += width) {
        converted = attribute->ConvertValue(attribute->mapped_index(i), static_cast<int8_t>(width),
                                            numbers);
    }
    return converted;
}
