// Surface (0x08), which is a material, and SurfaceTexture (0x05), which lists the images of a material's texture.
#pragma once

#include "formats/dat/reader.h"
#include "image/image.h"

enum {
    LV_DAT_SURFACE_TEXTURED = 0x2,
    LV_DAT_SURFACE_ALPHA_TEST = 0x4, // implies textured
    LV_DAT_SURFACE_TRANSLUCENT = 0x10,
    LV_DAT_SURFACE_ALPHA = 0x100,
    LV_DAT_SURFACE_INVERSE_ALPHA = 0x200,
    LV_DAT_SURFACE_ADDITIVE = 0x10000,
};

typedef struct lv_dat_surface {
    uint32_t type;                  // LV_DAT_SURFACE_* flags. TRANSLUCENT is set whenever there is translucency
    uint32_t texture;               // a SurfaceTexture
    uint32_t palette;               // 0 for the image's own
    lv_rgba colour;                 // white if textured
    float translucency, luminosity; // 0..1
} lv_dat_surface;

static inline bool lv_dat_surface_is_textured(const lv_dat_surface *surface) {
    return surface->type & (LV_DAT_SURFACE_TEXTURED | LV_DAT_SURFACE_ALPHA_TEST);
}

bool lv_dat_parse_surface(lv_reader *in, lv_dat_surface *surface, lv_error *err);

// The ids of one image at several resolutions, highest first. Some may be missing from the files.
typedef struct lv_dat_surface_texture {
    uint32_t image_count;
    uint32_t *images;
} lv_dat_surface_texture;

bool lv_dat_parse_surface_texture(lv_reader *in, lv_dat_surface_texture *texture, lv_error *err);
