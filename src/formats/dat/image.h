// RenderSurface (0x06), an image in one of thirteen pixel formats, and Palette (0x04). The old files keep their
// textures in 0x05 records instead, in six formats.
#pragma once

#include "formats/dat/reader.h"
#include "image/image.h"

typedef enum lv_dat_format {
    LV_DAT_R8G8B8 = 20,
    LV_DAT_A8R8G8B8 = 21,
    LV_DAT_R5G6B5 = 23,
    LV_DAT_A1R5G5B5 = 25, // old files only
    LV_DAT_A4R4G4B4 = 26,
    LV_DAT_A8 = 28,
    LV_DAT_P8 = 41,
    LV_DAT_INDEX16 = 101,
    LV_DAT_LANDSCAPE_RGB = 243,
    LV_DAT_LANDSCAPE_ALPHA = 244,
    LV_DAT_JPEG = 500,
    LV_DAT_RGB_PLANES = 1000, // old files only, where it has another number: all the red, the green, then the blue
    LV_DAT_DXT1 = 0x31545844,
    LV_DAT_DXT3 = 0x33545844,
    LV_DAT_DXT5 = 0x35545844,
} lv_dat_format;

typedef struct lv_dat_image {
    lv_dat_format format;
    uint32_t width, height; // both 0 for JPEG
    const uint8_t *data;    // long enough for the size
    uint32_t data_size;
    uint32_t palette; // for a paletted format
    bool is_old;
} lv_dat_image;

typedef struct lv_dat_palette {
    uint32_t count;
    lv_rgba *colours;
} lv_dat_palette;

static inline bool lv_dat_image_is_paletted(const lv_dat_image *image) {
    return image->format == LV_DAT_P8 || image->format == LV_DAT_INDEX16;
}

bool lv_dat_parse_image(lv_reader *in, lv_dat_image *image, lv_error *err);
bool lv_dat_parse_palette(lv_reader *in, lv_dat_palette *palette, lv_error *err);

// Decodes any format but JPEG, whose data is a whole JPEG file. One-channel formats become opaque grey.
// Only paletted formats use `palette`, and `alpha_test`, which makes indices 0..7 transparent, or in an old image 0.
bool lv_dat_decode_image(const lv_dat_image *image, lv_dat_palette palette, bool alpha_test, lv_image *out,
                         lv_error *err);
