// RenderSurface (0x06), an image in one of thirteen pixel formats, and Palette (0x04). Old files store their textures
// in 0x05 records instead, in six formats.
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
    LV_DAT_RGB_PLANES = 1000, // old files only, under another number: a red, a green and a blue plane
    LV_DAT_DXT1 = 0x31545844,
    LV_DAT_DXT3 = 0x33545844,
    LV_DAT_DXT5 = 0x35545844,
} lv_dat_format;

typedef struct lv_dat_image {
    lv_dat_format format;
    uint32_t width, height; // both 0 for JPEG
    const uint8_t *data;    // checked to be long enough for the dimensions
    uint32_t data_size;
    uint32_t palette; // the id of its Palette, for a paletted format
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

// Decodes any format except JPEG, whose data is a complete JPEG file. One-channel formats become opaque grey. The
// caller frees `out`.
// Only paletted formats use `palette` and `alpha_test`. The latter makes indices 0 to 7 transparent, or only index 0 in
// an old image.
bool lv_dat_decode_image(const lv_dat_image *image, lv_dat_palette palette, bool alpha_test, lv_image *out,
                         lv_error *err);
