// A picture in memory.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "core/error.h"
#include "math/vec.h"

// Pixels along either side, of any texture or shot.
enum { LV_IMAGE_MAX_SIDE = 8192 };

// Alpha is not premultiplied.
typedef struct lv_rgba {
    uint8_t r, g, b, a;
} lv_rgba;

// The top row is first. Zero is no image.
typedef struct lv_image {
    int width, height;
    lv_rgba *pixels;
} lv_image;

// Transparent black. Refuses a side of zero or above the limit.
bool lv_image_new(lv_image *image, int64_t width, int64_t height, lv_error *err);
void lv_image_free(lv_image *image);

static inline size_t lv_image_area(const lv_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static inline lv_rgba *lv_image_at(const lv_image *image, int x, int y) {
    return &image->pixels[(size_t)y * (size_t)image->width + (size_t)x];
}

// 0..1, clamped, as 0..255.
static inline uint8_t lv_image_byte(double fraction) {
    return (uint8_t)lv_floor(lv_clamp(fraction, 0, 1) * 255 + 0.5);
}

// Red, green and blue as 0..1.
static inline lv_vec3 lv_rgba_fractions(lv_rgba colour) {
    return (lv_vec3){colour.r / 255.0, colour.g / 255.0, colour.b / 255.0};
}

// The mean colour of the pixels that are not wholly transparent, or black if there are none. Opaque.
lv_rgba lv_image_mean(const lv_image *image);

void lv_image_make_opaque(lv_image *image);

// Gives transparent pixels the mean colour, so that filtering puts no dark fringe on a cut-out.
void lv_image_fill_transparent(lv_image *image);

// Makes the next mipmap level: half of each side, rounded down, and at least one pixel.
bool lv_image_half(const lv_image *image, lv_image *half, lv_error *err);

// The share of its pixels whose alpha is at least `cutoff`, which is 0..1.
double lv_image_coverage(const lv_image *image, double cutoff);

// Raises its alpha until that share is at least `coverage`. Halving blurs alpha, and would thin a cut-out to nothing.
void lv_image_keep_coverage(lv_image *image, double cutoff, double coverage);

// Makes a copy of another size, by taking the nearest pixel.
bool lv_image_resize(const lv_image *image, int width, int height, lv_image *copy, lv_error *err);

// The same, by mixing the four nearest as GL would. With `repeats`, those may be across an edge.
bool lv_image_stretch(const lv_image *image, int width, int height, bool repeats, lv_image *copy, lv_error *err);

// An image at every size down to one pixel. We make them, because glGenerateMipmap costs llvmpipe 0.3 s of compiling at
// every start, and because any thread can.

enum { LV_MAX_MIPMAPS = 14 }; // from LV_IMAGE_MAX_SIDE

// Zero is none.
typedef struct lv_mipmaps {
    int count;
    lv_image levels[LV_MAX_MIPMAPS];
} lv_mipmaps;

// Takes over the image. The caller frees them even on failure. If pixels whose alpha is under `cutoff` are not drawn,
// each level covers as much as the first.
bool lv_mipmaps_make(lv_mipmaps *mipmaps, lv_image image, double cutoff, lv_error *err);

// The same, but the first level is a square of this side, which shows what a level of that size would.
bool lv_mipmaps_make_square(lv_mipmaps *mipmaps, lv_image image, int side, bool repeats, double cutoff, lv_error *err);

size_t lv_mipmaps_bytes(const lv_mipmaps *mipmaps);

void lv_mipmaps_free(lv_mipmaps *mipmaps);
