// The materials of an export, and the pictures that they use. Each is listed once, in the order of first use.
#pragma once

#include "tools/export/region.h"

#define LV_NO_IMAGE SIZE_MAX

// glTF and OBJ blend by alpha alone, so a texture that blends in another way gets an alpha that comes near it.
typedef enum lv_export_image_kind {
    LV_EXPORT_IMAGE_PLAIN,
    LV_EXPORT_IMAGE_INVERSE_ALPHA,
    LV_EXPORT_IMAGE_LIGHT, // it is added to what is behind, so it is as opaque as it is bright
    LV_EXPORT_IMAGE_TERRAIN,
    LV_EXPORT_IMAGE_TERRAIN_UNDER_SEA,
} lv_export_image_kind;

typedef struct lv_export_image {
    lv_texture_id texture;
    lv_export_image_kind kind;
} lv_export_image;

typedef struct lv_export_material {
    const char *name; // what it is for. Many share one
    size_t image;
    lv_rgba colour; // multiplies that
    size_t emissive_image;
    lv_rgba emissive; // multiplies that, and is black for no light of its own
    lv_texture_sampler sampler;
    float cutoff, glow; // as a material's. The second is the share of `emissive` that it gives off
    bool is_blended, is_two_sided, is_glossy;
} lv_export_material;

// Zero is none. A maker checks `out_of_memory` at the end.
typedef struct lv_export_materials {
    LV_ARRAY(lv_export_material) all;
    LV_ARRAY(lv_export_image) images;
    lv_hashmap material_numbers, image_numbers; // from 1
    bool out_of_memory;
} lv_export_materials;

// Each gives an index, which is the same whenever it is asked again.
size_t lv_export_material_of(lv_export_materials *materials, const lv_material *material, lv_rgba colour);
size_t lv_export_material_of_terrain(lv_export_materials *materials, bool with_sea);
size_t lv_export_material_of_sea(lv_export_materials *materials);

void lv_export_materials_free(lv_export_materials *materials);

// The others are PNG.
static inline bool lv_export_image_is_jpeg(lv_export_image image) {
    return image.kind >= LV_EXPORT_IMAGE_TERRAIN;
}

// Appends its file to bytes that the caller frees. The ground's covers the window.
bool lv_export_image_encode(const lv_world *world, lv_region region, lv_export_image image, lv_bytes *bytes,
                            lv_error *err);
