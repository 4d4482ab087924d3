// Builds the JSON of a glTF file. Each item is serialised as it is added, which takes a tenth of the memory of a JSON
// tree.
#pragma once

#include "tools/export/export_scene.h"

typedef struct lv_gltf_list {
    lv_bytes text; // the items, separated by commas
    size_t count;
} lv_gltf_list;

// A zeroed struct is an empty document.
typedef struct lv_gltf {
    lv_gltf_list views, accessors, meshes, materials, textures, samplers, images;
    size_t sampler_numbers[LV_WRAPS][LV_WRAPS][2]; // index plus one, by wrap u, wrap v and `nearest`
    lv_gltf_list nodes[LV_GROUP_COUNT];
    uint64_t binary_size; // of the data added so far, which is laid out in the order of adding
    bool out_of_memory;
    const char *copyright; // the caller's own, or NULL
} lv_gltf;

// A mesh's data in the binary chunk is its vertices, then their colours if any submesh uses them, then the indices of
// each submesh. Each is padded to four bytes.
typedef struct lv_gltf_vertex {
    float position[3], normal[3], uv[2];
} lv_gltf_vertex;

typedef struct lv_gltf_colour {
    uint16_t linear[4];
} lv_gltf_colour;

lv_gltf_vertex lv_gltf_vertex_of(const lv_export_vertex *vertex);
lv_gltf_colour lv_gltf_colour_of(const lv_export_vertex *vertex);
bool lv_gltf_has_colours(const lv_export_mesh *mesh);

// In bytes. glTF reserves the highest value of each size for primitive restart.
static inline size_t lv_gltf_index_size(const lv_export_mesh *mesh) {
    return mesh->vertices.count <= UINT16_MAX ? sizeof(uint16_t) : sizeof(uint32_t);
}

static inline uint64_t lv_gltf_padded(uint64_t size) {
    return (size + 3) / 4 * 4;
}

// Add every batch, then every image, then every material. Images and materials must be added in index order.
void lv_gltf_add_batch(lv_gltf *gltf, const lv_mesh_batch *batch, const lv_export_materials *materials);
void lv_gltf_add_image(lv_gltf *gltf, lv_export_image image, size_t size);
void lv_gltf_add_material(lv_gltf *gltf, const lv_export_material *exported);

// Joins everything into JSON text, which the caller frees. False when memory ran out, now or earlier.
bool lv_gltf_serialise(lv_gltf *gltf, lv_bytes *text);

void lv_gltf_free(lv_gltf *gltf);
