// The materials of an export, and the pictures that they use. Each is listed once, in the order of first use.
#pragma once

#include "tools/export/region.h"

#define LV_NO_PICTURE SIZE_MAX

// glTF and OBJ blend by alpha alone, so a texture that blends in another way gets an alpha that comes near it.
typedef enum lv_picture_kind {
    LV_PICTURE_PLAIN,
    LV_PICTURE_INVERSE_ALPHA,
    LV_PICTURE_LIGHT, // it is added to what is behind, so it is as opaque as it is bright
    LV_PICTURE_GROUND,
    LV_PICTURE_GROUND_UNDER_SEA,
} lv_picture_kind;

typedef struct lv_picture {
    lv_texture_id texture;
    lv_picture_kind kind;
} lv_picture;

typedef struct lv_finish {
    const char *name; // what it is for. Many share one
    size_t picture;
    lv_rgba colour; // multiplies that
    size_t emissive_picture;
    lv_rgba emissive; // multiplies that, and is black for no light of its own
    lv_texture_sampler sampler;
    float cutoff, glow; // as a material's. The second is the share of `emissive` that it gives off
    bool is_blended, is_two_sided, is_glossy;
} lv_finish;

// Zero is none. A maker checks `out_of_memory` at the end.
typedef struct lv_finishes {
    LV_ARRAY(lv_finish) all;
    LV_ARRAY(lv_picture) pictures;
    lv_map finish_numbers, picture_numbers; // from 1
    bool out_of_memory;
} lv_finishes;

// Each gives an index, which is the same whenever it is asked again.
size_t lv_finish_of_material(lv_finishes *finishes, const lv_material *material, lv_rgba colour);
size_t lv_finish_of_ground(lv_finishes *finishes, bool with_sea);
size_t lv_finish_of_sea(lv_finishes *finishes);

void lv_finishes_free(lv_finishes *finishes);

// The others are PNG.
static inline bool lv_picture_is_jpeg(lv_picture picture) {
    return picture.kind >= LV_PICTURE_GROUND;
}

// Appends its file to bytes that the caller frees. The ground's covers the window.
bool lv_picture_encode(const lv_world *world, lv_window window, lv_picture picture, lv_bytes *bytes, lv_error *err);
