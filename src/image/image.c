#include "image/image.h"

#include <stdlib.h>
#include <string.h>

#include "os/memory.h"

bool lv_image_new(lv_image *image, int64_t width, int64_t height, lv_error *err) {
    *image = (lv_image){0};
    if (width < 1 || height < 1 || width > LV_IMAGE_MAX_SIDE || height > LV_IMAGE_MAX_SIDE)
        return LV_FAIL(err, LV_ERROR_LIMIT, "an image of %lld x %lld pixels: each side must be 1 to %d",
                       (long long)width, (long long)height, LV_IMAGE_MAX_SIDE);
    lv_rgba *pixels = lv_memory_alloc_large((size_t)(width * height), sizeof *pixels);
    if (!pixels)
        return lv_out_of_memory(err);
    *image = (lv_image){(int)width, (int)height, pixels};
    return true;
}

bool lv_image_chequer(lv_image *image, lv_error *err) {
    enum { SIDE = 64, SQUARE = 16 };
    const bool ok = lv_image_new(image, SIDE, SIDE, err);
    for (int y = 0; ok && y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            *lv_image_at(image, x, y) =
                (x / SQUARE + y / SQUARE) % 2 ? (lv_rgba){110, 0, 110, 255} : (lv_rgba){255, 0, 255, 255};
    return ok;
}

void lv_image_free(lv_image *image) {
    free(image->pixels);
    *image = (lv_image){0};
}

lv_rgba lv_image_mean(const lv_image *image) {
    uint64_t r = 0, g = 0, b = 0, count = 0;
    for (int y = 0; y < image->height; y++) {
        const lv_rgba *row = lv_image_at(image, 0, y);
        uint32_t row_r = 0, row_g = 0, row_b = 0, row_count = 0; // 32 bits, so that the loop vectorises well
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

static uint32_t pack_pixel(const lv_rgba *pixel) {
    uint32_t word;
    memcpy(&word, pixel, sizeof word);
    return word;
}

void lv_image_fill_transparent(lv_image *image) {
    lv_rgba fill = lv_image_mean(image);
    fill.a = 0;
    lv_rgba *pixels = image->pixels;
    const uint32_t alpha = pack_pixel(&(lv_rgba){.a = UINT8_MAX}), packed_fill = pack_pixel(&fill);
    for (size_t i = 0, area = lv_image_area(image); i < area; i++)
        memcpy(&pixels[i], &(uint32_t){pack_pixel(&pixels[i]) & alpha ? pack_pixel(&pixels[i]) : packed_fill},
               sizeof fill);
}

void lv_image_crop(lv_image *image, lv_area part) {
    for (int y = 0; y < part.rows && (part.cols < image->width || part.row); y++)
        memmove(image->pixels + (ptrdiff_t)y * part.cols, lv_image_at(image, part.col, part.row + y),
                (size_t)part.cols * sizeof(lv_rgba));
    image->width = part.cols;
    image->height = part.rows;
}

void lv_image_paste(lv_image *image, int x, int y, const lv_image *part) {
    for (int row = 0; row < part->height; row++)
        memcpy(lv_image_at(image, x, y + row), lv_image_at(part, 0, row), (size_t)part->width * sizeof(lv_rgba));
}

// A box filter. It sums two channels in each 32-bit word (SWAR), in a form that the compiler can also vectorise.
static inline void average_2x2(lv_rgba *to, const lv_rgba *top, const lv_rgba *bottom, int right) {
    const uint32_t a = pack_pixel(top), b = pack_pixel(top + right), c = pack_pixel(bottom),
                   d = pack_pixel(bottom + right);
    const uint32_t mask = 0x00FF00FF, rounding = 0x00020002;
    const uint32_t even = (a & mask) + (b & mask) + (c & mask) + (d & mask) + rounding;
    const uint32_t odd = (a >> 8 & mask) + (b >> 8 & mask) + (c >> 8 & mask) + (d >> 8 & mask) + rounding;
    memcpy(to, &(uint32_t){(even >> 2 & mask) | (odd >> 2 & mask) << 8}, sizeof *to);
}

static void average_row(lv_rgba *restrict to, const lv_rgba *top, const lv_rgba *bottom, size_t count) {
    for (size_t x = 0; x < count; x++)
        average_2x2(to + x, top + 2 * x, bottom + 2 * x, 1);
}

// When a side is odd, the middle pixel is dropped, so that the image does not shift. Returns the number of pixel pairs
// before the dropped one.
static int pairs_before_gap(int side) {
    return side % 2 && side > 1 ? (side + 2) / 4 : side;
}

bool lv_image_halve(const lv_image *image, lv_image *half, lv_error *err) {
    const int right = image->width > 1, down = image->height > 1;
    if (!lv_image_new(half, image->width >> right, image->height >> down, err))
        return false;
    const size_t width = (size_t)half->width, left_width = (size_t)lv_min(half->width, pairs_before_gap(image->width));
    for (int y = 0; y < half->height; y++) {
        const lv_rgba *top = lv_image_at(image, 0, 2 * y + (y >= pairs_before_gap(image->height)));
        const lv_rgba *bottom = top + (down ? image->width : 0);
        lv_rgba *to = lv_image_at(half, 0, y);
        if (right)
            average_row(to, top, bottom, left_width);
        else
            average_2x2(to, top, bottom, 0);
        if (left_width < width)
            average_row(to + left_width, top + 2 * left_width + 1, bottom + 2 * left_width + 1, width - left_width);
    }
    return true;
}

lv_area lv_mipmaps_follow(lv_mipmaps *mipmaps, int level, lv_area changed) {
    const lv_image *image = &mipmaps->levels[level], *half = image + 1;
    const lv_area area = lv_area_intersection(
        (lv_area){changed.col / 2 - 1, changed.row / 2 - 1, changed.cols / 2 + 3, changed.rows / 2 + 3},
        (lv_area){0, 0, half->width, half->height});
    for (int y = area.row; y < area.row + area.rows; y++) {
        for (int x = area.col; x < area.col + area.cols; x++) {
            const lv_rgba *top = lv_image_at(image, 2 * x + (x >= pairs_before_gap(image->width)),
                                             2 * y + (y >= pairs_before_gap(image->height)));
            average_2x2(lv_image_at(half, x, y), top, top + (image->height > 1 ? image->width : 0), image->width > 1);
        }
    }
    return area;
}

double lv_image_coverage(const lv_image *image, double cutoff) {
    const int min = (int)ceil(255 * lv_min(cutoff, 2));
    size_t covered = 0;
    for (size_t i = 0; i < lv_image_area(image); i++)
        covered += image->pixels[i].a >= min;
    return (double)covered / (double)lv_image_area(image);
}

// Scales alpha up until the coverage is at least `coverage`. Downsampling blurs alpha, and would otherwise thin
// alpha-tested foliage to nothing.
static void preserve_coverage(lv_image *image, double cutoff, double coverage) {
    size_t counts[256] = {0};
    for (size_t i = 0; i < lv_image_area(image); i++)
        counts[image->pixels[i].a]++;
    int min_alpha = 255; // of the pixels that must pass the alpha test
    for (size_t covered = counts[255]; min_alpha > 1 && (double)covered < coverage * (double)lv_image_area(image);)
        covered += counts[--min_alpha];
    // Aim above the cutoff, because texture filtering lowers alpha again at edges.
    const double gain = lv_lerp(cutoff, 1, 0.5) / min_alpha;
    uint8_t scaled_alpha[256];
    for (int alpha = 0; alpha < 256; alpha++)
        scaled_alpha[alpha] = lv_image_byte(alpha * gain);
    for (lv_rgba *p = image->pixels, *end = p + lv_image_area(image); 255 * gain > 1 && p < end; p++)
        p->a = scaled_alpha[p->a];
}

bool lv_image_resize(const lv_image *image, int width, int height, lv_image *copy, lv_error *err) {
    if (!lv_image_new(copy, width, height, err))
        return false;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *lv_image_at(copy, x, y) = *lv_image_at(image, x * image->width / width, y * image->height / height);
    return true;
}

// The two source pixels that an output pixel lies between, and the weight of the second, out of 256.
typedef struct bilinear_taps {
    int first, second;
    uint32_t fraction;
} bilinear_taps;

static bilinear_taps taps_for(int at, int copy_side, int side, bool repeats) {
    const double position = (at + 0.5) * side / copy_side - 0.5;
    const int first = lv_floor(position);
    const uint32_t fraction = (uint32_t)(256 * (position - first));
    return repeats ? (bilinear_taps){(first + side) % side, (first + 1) % side, fraction}
                   : (bilinear_taps){lv_clamp_int(first, 0, side - 1), lv_clamp_int(first + 1, 0, side - 1), fraction};
}

// Interpolates two packed pixels, two channels at a time. `fraction` is out of 256.
static uint32_t lerp_packed(uint32_t a, uint32_t b, uint32_t fraction) {
    const uint32_t mask = 0x00FF00FF, rounding = 0x00800080, rest = 256 - fraction;
    return (((a & mask) * rest + (b & mask) * fraction + rounding) >> 8 & mask) |
           (((a >> 8 & mask) * rest + (b >> 8 & mask) * fraction + rounding) & ~mask);
}

bool lv_image_stretch(const lv_image *image, int width, int height, bool repeats, lv_image *copy, lv_error *err) {
    bilinear_taps columns[LV_IMAGE_MAX_SIDE];
    if (!lv_image_new(copy, width, height, err))
        return false;
    for (int x = 0; x < width; x++)
        columns[x] = taps_for(x, width, image->width, repeats);
    for (int y = 0; y < height; y++) {
        const bilinear_taps down = taps_for(y, height, image->height, repeats);
        const lv_rgba *top = lv_image_at(image, 0, down.first), *bottom = lv_image_at(image, 0, down.second);
        lv_rgba *to = lv_image_at(copy, 0, y);
        for (const bilinear_taps *c = columns; c < columns + width; c++) {
            const uint32_t upper = lerp_packed(pack_pixel(top + c->first), pack_pixel(top + c->second), c->fraction);
            const uint32_t lower =
                lerp_packed(pack_pixel(bottom + c->first), pack_pixel(bottom + c->second), c->fraction);
            memcpy(to++, &(uint32_t){lerp_packed(upper, lower, down.fraction)}, sizeof *to);
        }
    }
    return true;
}

static double coverage_of(const lv_image *image, double cutoff) {
    return cutoff > 0 ? lv_image_coverage(image, cutoff) : 0;
}

static bool halve(const lv_image *image, double cutoff, double coverage, lv_image *half, lv_error *err) {
    if (!lv_image_halve(image, half, err))
        return false;
    if (coverage > 0)
        preserve_coverage(half, cutoff, coverage);
    return true;
}

static bool build_chain(lv_mipmaps *mipmaps, lv_image image, double cutoff, double coverage, lv_error *err) {
    *mipmaps = (lv_mipmaps){1, {image}};
    for (lv_image *last = mipmaps->levels; lv_image_area(last) > 1; last++, mipmaps->count++)
        if (!halve(last, cutoff, coverage, last + 1, err))
            return false;
    return true;
}

bool lv_mipmaps_make(lv_mipmaps *mipmaps, lv_image image, double cutoff, lv_error *err) {
    return build_chain(mipmaps, image, cutoff, coverage_of(&image, cutoff), err);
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
    return build_chain(mipmaps, image, cutoff, coverage, err);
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
