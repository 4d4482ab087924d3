#include "base/mipmaps.h"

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
