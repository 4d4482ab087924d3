#include "base/image.h"

#include <stdlib.h>

bool lv_image_new(lv_image *image, int64_t width, int64_t height, lv_error *err) {
    *image = (lv_image){0};
    if (width < 1 || height < 1 || width > LV_IMAGE_MAX_SIDE || height > LV_IMAGE_MAX_SIDE)
        return LV_FAIL(err, LV_ERROR_LIMIT, "a picture of %lld x %lld pixels: each side must be 1 to %d",
                       (long long)width, (long long)height, LV_IMAGE_MAX_SIDE);
    lv_rgba *pixels = calloc((size_t)(width * height), sizeof *pixels);
    if (!pixels)
        return lv_out_of_memory(err);
    *image = (lv_image){(int)width, (int)height, pixels};
    return true;
}

void lv_image_free(lv_image *image) {
    free(image->pixels);
    *image = (lv_image){0};
}

lv_rgba lv_image_mean(const lv_image *image) {
    uint64_t r = 0, g = 0, b = 0, count = 0;
    for (size_t i = 0; i < lv_image_area(image); i++) {
        const lv_rgba pixel = image->pixels[i];
        if (pixel.a) {
            r += pixel.r;
            g += pixel.g;
            b += pixel.b;
            count++;
        }
    }
    count += !count;
    return (lv_rgba){(uint8_t)(r / count), (uint8_t)(g / count), (uint8_t)(b / count), 255};
}

void lv_image_make_opaque(lv_image *image) {
    for (size_t i = 0; i < lv_image_area(image); i++)
        image->pixels[i].a = 255;
}

void lv_image_fill_transparent(lv_image *image) {
    lv_rgba fill = lv_image_mean(image);
    fill.a = 0;
    for (size_t i = 0; i < lv_image_area(image); i++)
        if (!image->pixels[i].a)
            image->pixels[i] = fill;
}

static uint8_t mean_of(int a, int b, int c, int d) {
    return (uint8_t)((a + b + c + d + 2) / 4);
}

// The first of the two pixels that become pixel `at`. Where the side is odd, the one left out is in the middle,
// so that the picture shifts no way.
static int pair_start(int at, int side) {
    return 2 * at + (side % 2 && side > 1 && 4 * at >= side - 1);
}

void lv_image_halve(lv_image *image) {
    const lv_image full = *image;
    const int right = full.width > 1, down = full.height > 1;
    *image = (lv_image){full.width >> right, full.height >> down, full.pixels};
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const lv_rgba *top = lv_image_at(&full, pair_start(x, full.width), pair_start(y, full.height));
            const lv_rgba *bottom = top + (down ? full.width : 0);
            const lv_rgba a = top[0], b = top[right], c = bottom[0], d = bottom[right];
            *lv_image_at(image, x, y) = (lv_rgba){mean_of(a.r, b.r, c.r, d.r), mean_of(a.g, b.g, c.g, d.g),
                                                  mean_of(a.b, b.b, c.b, d.b), mean_of(a.a, b.a, c.a, d.a)};
        }
    }
}

double lv_image_coverage(const lv_image *image, double cutoff) {
    size_t covered = 0;
    for (size_t i = 0; i < lv_image_area(image); i++)
        covered += image->pixels[i].a >= 255 * cutoff;
    return (double)covered / (double)lv_image_area(image);
}

void lv_image_keep_coverage(lv_image *image, double cutoff, double coverage) {
    size_t counts[256] = {0};
    for (size_t i = 0; i < lv_image_area(image); i++)
        counts[image->pixels[i].a]++;
    int faintest = 255; // of the pixels that must pass
    for (size_t covered = counts[255]; faintest > 1 && (double)covered < coverage * (double)lv_image_area(image);)
        covered += counts[--faintest];
    // They must pass with room to spare, because filtering lowers them again at an edge.
    const double gain = lv_mix(cutoff, 1, 0.5) / faintest;
    for (size_t i = 0; 255 * gain > 1 && i < lv_image_area(image); i++)
        image->pixels[i].a = lv_image_byte(image->pixels[i].a * gain);
}

bool lv_image_resize(const lv_image *image, int width, int height, lv_image *copy, lv_error *err) {
    if (!lv_image_new(copy, width, height, err))
        return false;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *lv_image_at(copy, x, y) = *lv_image_at(image, x * image->width / width, y * image->height / height);
    return true;
}
