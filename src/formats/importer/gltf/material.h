// Converts glTF's PBR materials to lv_import_material, which has base colour, opacity and emission, but no specular or
// normal maps.
#pragma once

#include "formats/importer/gltf/document.h"
#include "formats/importer/sender.h"

// The parts of a material that are baked into its vertices.
typedef struct lv_gltf_material {
    uint32_t index;     // from lv_sender_add_material
    double colour[4];   // linear
    bool ignores_alpha; // vertex alpha has no effect
    size_t uv_set;
    double uv_matrix[2][3]; // the texture transform, applied to (u, v, 1) of that set

    // If the emissive texture has its own UV mapping, the triangles are sent again with this additive material.
    // Otherwise NULL.
    const struct lv_gltf_material *emissive_pass;
} lv_gltf_material;

// The materials and images of one document that have been sent so far.
typedef struct lv_gltf_materials {
    lv_gltf_document *document;
    lv_sender *sender;
    lv_hashmap by_json, images; // by the address of their JSON
} lv_gltf_materials;

lv_gltf_materials lv_gltf_materials_make(lv_gltf_document *document, lv_sender *sender);
void lv_gltf_materials_free(lv_gltf_materials *materials);

// Returns a material, and on first use sends it and its images. A NULL index gives glTF's default material. NULL on
// failure.
const lv_gltf_material *lv_gltf_material_of(lv_gltf_materials *materials, const json_t *index, lv_error *err);

// The sRGB transfer function.
static inline uint8_t lv_linear_to_srgb(double linear) {
    return lv_image_byte(linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}
