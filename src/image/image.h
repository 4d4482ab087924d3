// 8-bit RGBA images in memory: allocation, resizing and mipmaps. formats/image reads and writes the files.
//
//     lv_image image;
//     lv_mipmaps mipmaps = {0};
//     if (lv_image_new(&image, 64, 64, err)) {
//         *lv_image_at(&image, 3, 5) = (lv_rgba){255, 0, 0, 255};
//         ok = lv_mipmaps_make(&mipmaps, image, 0.5, err); // takes ownership of the image
//     }
//     lv_mipmaps_free(&mipmaps);
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "core/error.h"
#include "image/area.h"
#include "math/vec.h"

// The maximum width and height of any texture or screenshot, in pixels.
enum { LV_IMAGE_MAX_SIDE = 8192 };

// Alpha is not premultiplied.
typedef struct lv_rgba {
    uint8_t r, g, b, a;
} lv_rgba;

// Rows run from top to bottom. A zeroed lv_image is empty.
typedef struct lv_image {
    int width, height;
    lv_rgba *pixels;
} lv_image;

// Allocates a transparent black image. Fails if a side is zero or above the limit.
bool lv_image_new(lv_image *image, int64_t width, int64_t height, lv_error *err);
void lv_image_free(lv_image *image);

// The magenta chequer that stands in for a texture that cannot be read.
bool lv_image_chequer(lv_image *image, lv_error *err);

static inline size_t lv_image_area(const lv_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static inline lv_rgba *lv_image_at(const lv_image *image, int x, int y) {
    return &image->pixels[(size_t)y * (size_t)image->width + (size_t)x];
}

// Converts 0..1 to 0..255, clamping the input.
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

// Gives fully transparent pixels the mean colour, so that filtering leaves no dark fringe around alpha-tested edges.
void lv_image_fill_transparent(lv_image *image);

// Keeps only a part of the image.
void lv_image_crop(lv_image *image, lv_area part);

// Copies all of `part` into the image, with its first pixel at x, y.
void lv_image_paste(lv_image *image, int x, int y, const lv_image *part);

// Makes the next mipmap level: half of each side, rounded down, and at least one pixel.
bool lv_image_halve(const lv_image *image, lv_image *half, lv_error *err);

// The fraction of pixels whose alpha is at least `cutoff`, which is 0..1.
double lv_image_coverage(const lv_image *image, double cutoff);

// Makes a resized copy with nearest-neighbour sampling.
bool lv_image_resize(const lv_image *image, int width, int height, lv_image *copy, lv_error *err);

// Makes a resized copy with bilinear filtering, as GL does. With `repeats`, sampling wraps around the edges.
bool lv_image_stretch(const lv_image *image, int width, int height, bool repeats, lv_image *copy, lv_error *err);

// ---- Mipmaps

enum { LV_MAX_MIPMAPS = 14 }; // enough for LV_IMAGE_MAX_SIDE

// A mipmap chain down to one pixel. A zeroed chain is empty. The levels are built on the CPU, because any thread can do
// that, and because glGenerateMipmap costs llvmpipe 0.3 s of shader compilation at every start.
typedef struct lv_mipmaps {
    int count;
    lv_image levels[LV_MAX_MIPMAPS];
} lv_mipmaps;

// Takes ownership of the image. The caller frees the chain even on failure. With an alpha test `cutoff` above zero,
// each level keeps the alpha coverage of the first.
bool lv_mipmaps_make(lv_mipmaps *mipmaps, lv_image image, double cutoff, lv_error *err);

// The same, but first resamples the image to a square of this side, which looks as a mipmap level of that size would.
bool lv_mipmaps_make_square(lv_mipmaps *mipmaps, lv_image image, int side, bool repeats, double cutoff, lv_error *err);

// Brings the next level up to date with an area of this one that has changed, and returns its own changed area. The
// chain must have been made with no cutoff.
lv_area lv_mipmaps_follow(lv_mipmaps *mipmaps, int level, lv_area changed);

size_t lv_mipmaps_bytes(const lv_mipmaps *mipmaps);

void lv_mipmaps_free(lv_mipmaps *mipmaps);
