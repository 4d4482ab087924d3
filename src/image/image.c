#include "image/image.h"

#include <stdlib.h>
#include <string.h>

#include "os/memory.h"

bool lv_image_new(lv_image *image, int64_t width, int64_t height, lv_error *err) {
    *image = (lv_image){0};
    if (width < 1 || height < 1 || width > LV_IMAGE_MAX_SIDE || height > LV_IMAGE_MAX_SIDE)
        return LV_FAIL(err, LV_ERROR_LIMIT, "a picture of %lld x %lld pixels: each side must be 1 to %d",
                       (long long)width, (long long)height, LV_IMAGE_MAX_SIDE);
    lv_rgba *pixels = lv_memory_alloc_large((size_t)(width * height), sizeof *pixels);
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
    for (int y = 0; y < image->height; y++) {
        const lv_rgba *row = lv_image_at(image, 0, y);
        uint32_t row_r = 0, row_g = 0, row_b = 0, row_count = 0; // narrow, so that many are added at once
        for (int x = 0; x < image->width; x++) {
            const uint8_t mask = row[x].a ? UINT8_MAX : 0;
            row_r += row[x].r & mask;
            row_g += row[x].g & mask;
            row_b += row[x].b & mask;
            row_count += mask & 1;
        }
        r += row_r;
        g += row_g;
        b += row_b;
        count += row_count;
    }
    count += !count;
    return (lv_rgba){(uint8_t)(r / count), (uint8_t)(g / count), (uint8_t)(b / count), 255};
}

void lv_image_make_opaque(lv_image *image) {
    lv_rgba *pixels = image->pixels;
    for (size_t i = 0, area = lv_image_area(image); i < area; i++)
        pixels[i].a = 255;
}

static uint32_t word_of(const lv_rgba *pixel) {
    uint32_t word;
    memcpy(&word, pixel, sizeof word);
    return word;
}

void lv_image_fill_transparent(lv_image *image) {
    lv_rgba fill = lv_image_mean(image);
    fill.a = 0;
    lv_rgba *pixels = image->pixels;
    const uint32_t alpha = word_of(&(lv_rgba){.a = UINT8_MAX}), filling = word_of(&fill);
    for (size_t i = 0, area = lv_image_area(image); i < area; i++)
        memcpy(&pixels[i], &(uint32_t){word_of(&pixels[i]) & alpha ? word_of(&pixels[i]) : filling}, sizeof fill);
}

// Two channels at a time, which a compiler can also do for many pixels at once.
static inline void put_mean(lv_rgba *to, const lv_rgba *top, const lv_rgba *bottom, int right) {
    const uint32_t a = word_of(top), b = word_of(top + right), c = word_of(bottom), d = word_of(bottom + right);
    const uint32_t mask = 0x00FF00FF, halves = 0x00020002;
    const uint32_t even = (a & mask) + (b & mask) + (c & mask) + (d & mask) + halves;
    const uint32_t odd = (a >> 8 & mask) + (b >> 8 & mask) + (c >> 8 & mask) + (d >> 8 & mask) + halves;
    memcpy(to, &(uint32_t){(even >> 2 & mask) | (odd >> 2 & mask) << 8}, sizeof *to);
}

static void put_means(lv_rgba *restrict to, const lv_rgba *top, const lv_rgba *bottom, size_t count) {
    for (size_t x = 0; x < count; x++)
        put_mean(to + x, top + 2 * x, bottom + 2 * x, 1);
}

// Where a side is odd, the pixel that is left out is in the middle, so that the picture shifts no way. This is how many
// pairs come before it.
static int pairs_before_gap(int side) {
    return side % 2 && side > 1 ? (side + 2) / 4 : side;
}

bool lv_image_half(const lv_image *image, lv_image *half, lv_error *err) {
    const int right = image->width > 1, down = image->height > 1;
    if (!lv_image_new(half, image->width >> right, image->height >> down, err))
        return false;
    const size_t width = (size_t)half->width, west = (size_t)lv_min(half->width, pairs_before_gap(image->width));
    for (int y = 0; y < half->height; y++) {
        const lv_rgba *top = lv_image_at(image, 0, 2 * y + (y >= pairs_before_gap(image->height)));
        const lv_rgba *bottom = top + (down ? image->width : 0);
        lv_rgba *to = lv_image_at(half, 0, y);
        if (right)
            put_means(to, top, bottom, west);
        else
            put_mean(to, top, bottom, 0);
        if (west < width)
            put_means(to + west, top + 2 * west + 1, bottom + 2 * west + 1, width - west);
    }
    return true;
}

double lv_image_coverage(const lv_image *image, double cutoff) {
    const int min = (int)ceil(255 * lv_min(cutoff, 2));
    size_t covered = 0;
    for (size_t i = 0; i < lv_image_area(image); i++)
        covered += image->pixels[i].a >= min;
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
    const double gain = lv_lerp(cutoff, 1, 0.5) / faintest;
    uint8_t raised[256];
    for (int alpha = 0; alpha < 256; alpha++)
        raised[alpha] = lv_image_byte(alpha * gain);
    for (lv_rgba *p = image->pixels, *end = p + lv_image_area(image); 255 * gain > 1 && p < end; p++)
        p->a = raised[p->a];
}

bool lv_image_resize(const lv_image *image, int width, int height, lv_image *copy, lv_error *err) {
    if (!lv_image_new(copy, width, height, err))
        return false;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *lv_image_at(copy, x, y) = *lv_image_at(image, x * image->width / width, y * image->height / height);
    return true;
}

// The two pixels that a pixel of the copy lies between, and its share of the second out of 256.
typedef struct between {
    int first, second;
    uint32_t fraction;
} between;

static between pixels_round(int at, int copy_side, int side, bool repeats) {
    const double place = (at + 0.5) * side / copy_side - 0.5;
    const int first = lv_floor(place);
    const uint32_t fraction = (uint32_t)(256 * (place - first));
    return repeats ? (between){(first + side) % side, (first + 1) % side, fraction}
                   : (between){lv_clamp_int(first, 0, side - 1), lv_clamp_int(first + 1, 0, side - 1), fraction};
}

// Two channels at a time.
static uint32_t mix(uint32_t a, uint32_t b, uint32_t fraction) {
    const uint32_t mask = 0x00FF00FF, halves = 0x00800080, rest = 256 - fraction;
    return (((a & mask) * rest + (b & mask) * fraction + halves) >> 8 & mask) |
           (((a >> 8 & mask) * rest + (b >> 8 & mask) * fraction + halves) & ~mask);
}

bool lv_image_stretch(const lv_image *image, int width, int height, bool repeats, lv_image *copy, lv_error *err) {
    between columns[LV_IMAGE_MAX_SIDE];
    if (!lv_image_new(copy, width, height, err))
        return false;
    for (int x = 0; x < width; x++)
        columns[x] = pixels_round(x, width, image->width, repeats);
    for (int y = 0; y < height; y++) {
        const between down = pixels_round(y, height, image->height, repeats);
        const lv_rgba *top = lv_image_at(image, 0, down.first), *bottom = lv_image_at(image, 0, down.second);
        lv_rgba *to = lv_image_at(copy, 0, y);
        for (const between *c = columns; c < columns + width; c++) {
            const uint32_t upper = mix(word_of(top + c->first), word_of(top + c->second), c->fraction);
            const uint32_t lower = mix(word_of(bottom + c->first), word_of(bottom + c->second), c->fraction);
            memcpy(to++, &(uint32_t){mix(upper, lower, down.fraction)}, sizeof *to);
        }
    }
    return true;
}

static double coverage_of(const lv_image *image, double cutoff) {
    return cutoff > 0 ? lv_image_coverage(image, cutoff) : 0;
}

static bool halve(const lv_image *image, double cutoff, double coverage, lv_image *half, lv_error *err) {
    if (!lv_image_half(image, half, err))
        return false;
    if (coverage > 0)
        lv_image_keep_coverage(half, cutoff, coverage);
    return true;
}

static bool make_covering(lv_mipmaps *mipmaps, lv_image image, double cutoff, double coverage, lv_error *err) {
    *mipmaps = (lv_mipmaps){1, {image}};
    for (lv_image *last = mipmaps->levels; lv_image_area(last) > 1; last++, mipmaps->count++)
        if (!halve(last, cutoff, coverage, last + 1, err))
            return false;
    return true;
}

bool lv_mipmaps_make(lv_mipmaps *mipmaps, lv_image image, double cutoff, lv_error *err) {
    return make_covering(mipmaps, image, cutoff, coverage_of(&image, cutoff), err);
}

bool lv_mipmaps_make_square(lv_mipmaps *mipmaps, lv_image image, int side, bool repeats, double cutoff, lv_error *err) {
    const double coverage = coverage_of(&image, cutoff);
    *mipmaps = (lv_mipmaps){0};
    while (image.width != side || image.height != side) {
        lv_image last = image;
        const bool ok = last.width >= 2 * side || last.height >= 2 * side
                            ? halve(&last, cutoff, coverage, &image, err)
                            : lv_image_stretch(&last, side, side, repeats, &image, err);
        lv_image_free(&last);
        if (!ok)
            return false;
    }
    return make_covering(mipmaps, image, cutoff, coverage, err);
}

size_t lv_mipmaps_bytes(const lv_mipmaps *mipmaps) {
    size_t pixels = 0;
    for (int level = 0; level < mipmaps->count; level++)
        pixels += lv_image_area(&mipmaps->levels[level]);
    return pixels * sizeof(lv_rgba);
}

void lv_mipmaps_free(lv_mipmaps *mipmaps) {
    while (mipmaps->count)
        lv_image_free(&mipmaps->levels[--mipmaps->count]);
}
