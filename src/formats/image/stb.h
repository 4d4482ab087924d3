// stb_image, which decodes the pixels of BMP and TGA files.
//
// It misreads some valid headers and declines others, so bmp.c and tga.c first copy a file into the plainest layout of
// its format. It also reads zeros past the end of a file, which is reported here as an error.
#pragma once

#include "formats/image/bytes.h"

// Writes a little-endian integer of 1 to 4 bytes.
static inline void lv_put_little_endian(uint8_t *to, uint32_t value, int count) {
    for (int i = 0; i < count; i++)
        to[i] = (uint8_t)(value >> 8 * i);
}

// `raster` already has the size and the bytes per pixel that the file's header gives, and its samples are replaced. The
// caller has checked that an uncompressed file is long enough.
bool lv_stb_decode(const uint8_t *file, size_t size, lv_raster *raster, lv_error *err);
