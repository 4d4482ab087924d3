#include "formats/importer/gltf/draco.h"

#include <draco/compression/decode.h>

struct lv_draco_mesh {
    draco::Mesh mesh;
};

lv_draco_mesh *lv_draco_decode(const void *bytes, size_t size) {
    draco::DecoderBuffer buffer;
    buffer.Init(static_cast<const char *>(bytes), size);
    auto decoded = std::make_unique<lv_draco_mesh>();
    return draco::Decoder().DecodeBufferToGeometry(&buffer, &decoded->mesh).ok() ? decoded.release() : nullptr;
}

void lv_draco_free(lv_draco_mesh *mesh) {
    delete mesh;
}

size_t lv_draco_vertex_count(const lv_draco_mesh *mesh) {
    return mesh->mesh.num_points();
}

size_t lv_draco_index_count(const lv_draco_mesh *mesh) {
    return size_t{3} * mesh->mesh.num_faces();
}

void lv_draco_indices(const lv_draco_mesh *mesh, double *indices) {
    for (draco::FaceIndex face(0); face < mesh->mesh.num_faces(); ++face)
        for (const draco::PointIndex &corner : mesh->mesh.face(face))
            *indices++ = corner.value();
}

bool lv_draco_attribute(lv_draco_mesh *mesh, size_t id, size_t width, double *values) {
    const int32_t number = mesh->mesh.GetAttributeIdByUniqueId(static_cast<uint32_t>(id));
    if (number < 0)
        return false;
    draco::PointAttribute &attribute = *mesh->mesh.attribute(number);
    attribute.set_normalized(false);
    for (draco::PointIndex point(0); point < mesh->mesh.num_points(); ++point, values += width)
        if (!attribute.ConvertValue(attribute.mapped_index(point), static_cast<int8_t>(width), values))
            return false;
    return true;
}
