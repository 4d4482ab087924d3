#include "dat/image.h"

#include <assert.h>

#include "dat/dxt.h"
#include "dat/surface.h"

enum { CUT_OUT_INDICES = 8, SHORT_PALETTE = 256, FULL_PALETTE = 2048 };

// Zero for a format that does not exist.
static uint32_t bits_per_pixel(lv_dat_format format) {
    switch (format) {
    case LV_DAT_DXT1:
        return 4;
    case LV_DAT_A8:
    case LV_DAT_P8:
    case LV_DAT_LANDSCAPE_ALPHA:
    case LV_DAT_DXT3:
    case LV_DAT_DXT5:
        return 8;
    case LV_DAT_R5G6B5:
    case LV_DAT_A4R4G4B4:
    case LV_DAT_INDEX16:
        return 16;
    case LV_DAT_R8G8B8:
    case LV_DAT_LANDSCAPE_RGB:
        return 24;
    case LV_DAT_A8R8G8B8:
        return 32;
    default:
        return 0;
    }
}

static bool is_dxt(lv_dat_format format) {
    return format == LV_DAT_DXT1 || format == LV_DAT_DXT3 || format == LV_DAT_DXT5;
}

static void check_size(lv_reader *in, const lv_dat_image *image) {
    const uint64_t spare = is_dxt(image->format) ? 3 : 0; // DXT stores whole blocks of 4 x 4
    const uint64_t width = (image->width + spare) & ~spare, height = (image->height + spare) & ~spare;
    if (!bits_per_pixel(image->format))
        lv_reader_fail(in, LV_ERROR_UNSUPPORTED, "pixel format %u is not supported", (unsigned)image->format);
    else if (!width || !height || width > LV_IMAGE_MAX_SIDE || height > LV_IMAGE_MAX_SIDE)
        lv_reader_fail(in, LV_ERROR_LIMIT, "an image of %u x %u pixels: each side must be 1 to %d", image->width,
                       image->height, LV_IMAGE_MAX_SIDE);
    else if (width * height * bits_per_pixel(image->format) / 8 > image->data_size)
        lv_reader_fail(in, LV_ERROR_CORRUPT, "%u bytes are too few for %u x %u pixels", image->data_size, image->width,
                       image->height);
}

bool lv_dat_parse_image(lv_reader *in, lv_dat_image *image, lv_error *err) {
    lv_read_own_id(in);
    lv_skip(in, 4); // category
    image->width = lv_read_u32(in);
    image->height = lv_read_u32(in);
    image->format = (lv_dat_format)lv_read_u32(in);
    image->data_size = lv_read_u32(in);
    if (image->format != LV_DAT_JPEG)
        check_size(in, image);
    image->data = lv_read_span(in, image->data_size, 1);
    image->palette = lv_dat_image_is_paletted(image) ? lv_read_u32(in) : 0;
    return lv_reader_finish(in, err);
}

bool lv_dat_parse_palette(lv_reader *in, lv_dat_palette *palette, lv_error *err) {
    lv_read_own_id(in);
    palette->count = lv_read_u32(in);
    palette->colours = lv_read_list(in, &palette->count, 4, sizeof *palette->colours);
    for (uint32_t i = 0; i < palette->count; i++)
        palette->colours[i] = lv_dat_colour(lv_read_u32(in));
    return lv_reader_finish(in, err);
}

static lv_rgba decode_pixel(lv_dat_format format, const uint8_t *p) {
    switch (format) {
    case LV_DAT_A8R8G8B8:
        return (lv_rgba){p[2], p[1], p[0], p[3]};
    case LV_DAT_R8G8B8:
        return (lv_rgba){p[2], p[1], p[0], 255};
    case LV_DAT_LANDSCAPE_RGB:
        return (lv_rgba){p[0], p[1], p[2], 255};
    case LV_DAT_R5G6B5:
        return lv_widen_565(lv_le16(p));
    case LV_DAT_A4R4G4B4:
        return (lv_rgba){lv_widen_4(p[1]), lv_widen_4(p[0] >> 4), lv_widen_4(p[0]), lv_widen_4(p[1] >> 4)};
    default:
        return (lv_rgba){p[0], p[0], p[0], 255};
    }
}

static bool decode_paletted(const lv_dat_image *image, lv_dat_palette palette, bool cut_out, lv_image *out,
                            lv_error *err) {
    const bool wide = image->format == LV_DAT_INDEX16;
    const uint32_t divisor = wide && palette.count == SHORT_PALETTE ? FULL_PALETTE / SHORT_PALETTE : 1;
    for (size_t i = 0; i < lv_image_area(out); i++) {
        const uint32_t index = wide ? lv_le16(image->data + 2 * i) : image->data[i];
        if (index / divisor >= palette.count)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "pixel %zu has index %u, and its palette has %u colours", i, index,
                           palette.count);
        out->pixels[i] = cut_out && index < CUT_OUT_INDICES ? (lv_rgba){0} : palette.colours[index / divisor];
    }
    return true;
}

bool lv_dat_decode_image(const lv_dat_image *image, lv_dat_palette palette, bool cut_out, lv_image *out,
                         lv_error *err) {
    assert(image->format != LV_DAT_JPEG);
    if (!lv_image_new(out, image->width, image->height, err))
        return false;
    if (is_dxt(image->format)) {
        lv_dxt_decode(image->format, image->data, out);
    } else if (!lv_dat_image_is_paletted(image)) {
        const size_t step = bits_per_pixel(image->format) / 8;
        for (size_t i = 0; i < lv_image_area(out); i++)
            out->pixels[i] = decode_pixel(image->format, image->data + i * step);
    } else if (!decode_paletted(image, palette, cut_out, out, err)) {
        lv_image_free(out);
        return false;
    }
    return true;
}
