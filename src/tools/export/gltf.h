// The JSON of a glTF file. Each item is turned into text as it is added, which takes a tenth of the memory of a tree.
#pragma once

#include "tools/export/export_scene.h"

typedef struct lv_gltf_list {
    lv_bytes text; // the items, with commas between
    size_t count;
} lv_gltf_list;

// Zero is empty.
typedef struct lv_gltf {
    lv_gltf_list views, accessors, meshes, materials, textures, samplers, images;
    size_t sampler_numbers[LV_WRAPS][LV_WRAPS][2]; // from 1, by a sampler's members
    lv_gltf_list nodes[LV_GROUPS];
    uint64_t binary_size; // of all that has been added, which lies in that order
    bool out_of_memory;
} lv_gltf;

// A mesh's share of the binary chunk is these, each padded to four bytes: its vertices; their colours, if any part is
// painted; and each part's indices.
typedef struct lv_gltf_vertex {
    float position[3], normal[3], uv[2];
} lv_gltf_vertex;

typedef struct lv_gltf_colour {
    uint16_t linear[4];
} lv_gltf_colour;

lv_gltf_vertex lv_gltf_vertex_of(const lv_export_vertex *vertex);
lv_gltf_colour lv_gltf_colour_of(const lv_export_vertex *vertex);
bool lv_gltf_has_colours(const lv_export_mesh *mesh);

// In bytes. The highest number of each size is kept for restarting a strip.
static inline size_t lv_gltf_index_size(const lv_export_mesh *mesh) {
    return mesh->vertices.count <= UINT16_MAX ? sizeof(uint16_t) : sizeof(uint32_t);
}

static inline uint64_t lv_gltf_padded(uint64_t size) {
    return (size + 3) / 4 * 4;
}

// Add every load, then every picture, and then every finish, each in its own order.
void lv_gltf_add_batch(lv_gltf *gltf, const lv_mesh_batch *batch, const lv_export_materials *materials);
void lv_gltf_add_image(lv_gltf *gltf, lv_export_image image, size_t size);
void lv_gltf_add_material(lv_gltf *gltf, const lv_export_material *exported);

// Joins it all up, into bytes that the caller frees. False when memory ran out, now or before.
bool lv_gltf_text(lv_gltf *gltf, lv_bytes *text);

void lv_gltf_free(lv_gltf *gltf);
