// From glTF's materials to ours, which have a colour, an opacity and light of their own, and no gloss or bumps.
#pragma once

#include "formats/importer/gltf/document.h"
#include "formats/importer/sender.h"

// What a material's vertices need.
typedef struct lv_gltf_material {
    uint32_t index;     // as it was sent
    double colour[4];   // linear
    bool ignores_alpha; // of a vertex
    size_t uv_set;
    double uv_matrix[2][3]; // from that set's u, v and 1 to ours

    // If its emissive texture has a UV mapping of its own: the material of a second copy of its triangles.
    const struct lv_gltf_material *light;
} lv_gltf_material;

// Set the first two members, and free the maps at the end.
typedef struct lv_gltf_materials {
    lv_gltf_document *document;
    lv_sender *sender;
    lv_hashmap by_json, images; // by the address of their JSON
} lv_gltf_materials;

// Sends the material and its images when it is first asked for. With no index it is glTF's default. NULL on failure.
const lv_gltf_material *lv_gltf_material_of(lv_gltf_materials *materials, const json_t *index, lv_error *err);

// An amount of light as a screen is sent it.
static inline uint8_t lv_linear_to_srgb(double linear) {
    return lv_image_byte(linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}
