// The materials of a mesh export, and the images that they use. Each is listed once, in order of first use.
#pragma once

#include "tools/export/region.h"

#define LV_NO_IMAGE SIZE_MAX

// glTF and OBJ have only alpha blending, so a texture with another blend mode gets an alpha that approximates it.
typedef enum lv_export_image_kind {
    LV_EXPORT_IMAGE_PLAIN,
    LV_EXPORT_IMAGE_INVERSE_ALPHA,
    LV_EXPORT_IMAGE_ADDITIVE, // added to what is behind it, so its alpha is its brightness
    LV_EXPORT_IMAGE_TERRAIN,
    LV_EXPORT_IMAGE_TERRAIN_UNDER_SEA,
} lv_export_image_kind;

typedef struct lv_export_image {
    lv_texture_id texture;
    lv_export_image_kind kind;
} lv_export_image;

typedef struct lv_export_material {
    // Unique once it has been added: the id of its dat Surface, or its purpose and index, as in "water-3".
    char name[32];
    uint32_t surface;
    size_t image;
    lv_rgba colour; // multiplies `image`
    size_t emissive_image;
    lv_rgba emissive; // multiplies `emissive_image`. Black for no emission
    lv_texture_sampler sampler;
    float cutoff, glow; // as in lv_material. `glow` is the fraction of `emissive` that is emitted
    bool is_blended, is_two_sided, is_glossy;
} lv_export_material;

// A zeroed struct is empty. Check `out_of_memory` once, after adding everything.
typedef struct lv_export_materials {
    LV_ARRAY(lv_export_material) all;
    LV_ARRAY(lv_export_image) images;
    lv_hashmap material_numbers, image_numbers; // index plus one, by a hash of the contents
    lv_hashmap surfaces;                        // the ids that name a material
    bool out_of_memory;
} lv_export_materials;

// Each of these adds a material unless an equal one exists, and returns its index.
size_t lv_export_material_of(lv_export_materials *materials, const lv_material *material, lv_rgba colour);
size_t lv_export_material_of_terrain(lv_export_materials *materials, bool with_sea);
size_t lv_export_material_of_sea(lv_export_materials *materials);

void lv_export_materials_free(lv_export_materials *materials);

// All other images are PNG.
static inline bool lv_export_image_is_jpeg(lv_export_image image) {
    return image.kind >= LV_EXPORT_IMAGE_TERRAIN;
}

// Appends the encoded image to `bytes`, which the caller frees. The terrain's image covers `region`.
bool lv_export_image_encode(const lv_world *world, lv_region region, lv_export_image image, lv_bytes *bytes,
                            lv_error *err);

// ---- The terrain's texture

// Bakes the terrain's unlit colour over a region into one texture, with north at the top.

enum { LV_TERRAIN_IMAGE_MAX_SIDE = 4096 }; // pixels; nearly every device can load this

// The image's edges lie on the region's, and its sides are powers of two. With `with_sea`, the sea bed has the colour
// of the water above it. It uses every core. The caller frees the image even on failure.
bool lv_terrain_image(const lv_world *world, lv_region region, bool with_sea, lv_image *image, lv_error *err);
