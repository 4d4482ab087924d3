#include "formats/dat/image.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "core/array.h"
#include "formats/dat/dxt.h"
#include "formats/dat/ids.h"

// A 16-bit index refers to a palette of 2,048 colours. It is shifted down if the palette has only 256.
enum { ALPHA_TEST_INDICES = 8, SHORT_PALETTE = 256, SHORT_PALETTE_SHIFT = 3 };

// Returns 0 for an unknown format.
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
    case LV_DAT_A1R5G5B5:
    case LV_DAT_A4R4G4B4:
    case LV_DAT_INDEX16:
        return 16;
    case LV_DAT_R8G8B8:
    case LV_DAT_LANDSCAPE_RGB:
    case LV_DAT_RGB_PLANES:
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
    const uint64_t padding = is_dxt(image->format) ? 3 : 0; // DXT stores whole blocks of 4 x 4
    const uint64_t width = (image->width + padding) & ~padding, height = (image->height + padding) & ~padding;
    if (!bits_per_pixel(image->format))
        lv_reader_fail(in, LV_ERROR_UNSUPPORTED, "pixel format %u is not supported", (unsigned)image->format);
    else if (!width || !height || width > LV_IMAGE_MAX_SIDE || height > LV_IMAGE_MAX_SIDE)
        lv_reader_fail(in, LV_ERROR_LIMIT, "an image of %u x %u pixels: each side must be 1 to %d", image->width,
                       image->height, LV_IMAGE_MAX_SIDE);
    else if (width * height * bits_per_pixel(image->format) / 8 > image->data_size)
        lv_reader_fail(in, LV_ERROR_CORRUPT, "%u bytes are too few for %u x %u pixels", image->data_size, image->width,
                       image->height);
}

static void read_modern(lv_reader *in, lv_dat_image *image) {
    lv_skip(in, 4); // category
    image->width = lv_read_u32(in);
    image->height = lv_read_u32(in);
    image->format = (lv_dat_format)lv_read_u32(in);
    image->data_size = lv_read_u32(in);
    if (image->format != LV_DAT_JPEG)
        check_size(in, image);
    image->data = lv_read_span(in, image->data_size, 1);
}

static lv_dat_format read_old_format(lv_reader *in) {
    static const lv_dat_format formats[] = {
        [2] = LV_DAT_P8,     [3] = LV_DAT_A1R5G5B5,    [4] = LV_DAT_A4R4G4B4,
        [7] = LV_DAT_R5G6B5, [10] = LV_DAT_RGB_PLANES, [11] = LV_DAT_LANDSCAPE_ALPHA};
    const uint32_t kind = lv_read_u32(in);
    if (kind < LV_COUNT(formats) && formats[kind])
        return formats[kind];
    lv_reader_fail(in, LV_ERROR_UNSUPPORTED, "image kind %u is not supported", kind);
    return LV_DAT_P8;
}

// Other readers disagree on whether an old colour texture is planar or interleaved, so this looks at the data. In
// planar data a byte is closer to the next byte than to the one three bytes later.
static bool is_interleaved(const uint8_t *data, size_t size) {
    uint64_t to_next = 0, to_third = 0;
    for (size_t i = 0; i + 3 < size; i++) {
        to_next += (uint64_t)abs(data[i] - data[i + 1]);
        to_third += (uint64_t)abs(data[i] - data[i + 3]);
    }
    return to_next > to_third + to_third / 4; // noise, for which the two sums are similar, counts as planar
}

static void read_old(lv_reader *in, lv_dat_image *image) {
    image->format = lv_dat_type_of(in->id) == LV_DAT_IMAGE ? LV_DAT_LANDSCAPE_RGB : read_old_format(in);
    image->width = lv_read_u32(in);
    image->height = lv_read_u32(in);
    image->data_size = (uint32_t)(in->size - in->at);
    check_size(in, image);
    image->data_size = lv_reader_ok(in) ? image->width * image->height * bits_per_pixel(image->format) / 8 : 0;
    image->data = lv_read_span(in, image->data_size, 1);
    if (image->data && image->format == LV_DAT_RGB_PLANES && is_interleaved(image->data, image->data_size))
        image->format = LV_DAT_LANDSCAPE_RGB;
}

bool lv_dat_parse_image(lv_reader *in, lv_dat_image *image, lv_error *err) {
    lv_read_own_id(in);
    image->is_old = in->is_old;
    (in->is_old ? read_old : read_modern)(in, image);
    image->palette = lv_dat_image_is_paletted(image) ? lv_read_u32(in) : 0;
    if (in->at < in->size) // user interface images are not known to be padded
        lv_skip_old_padding(in);
    return lv_reader_finish(in, err);
}

bool lv_dat_parse_palette(lv_reader *in, lv_dat_palette *palette, lv_error *err) {
    lv_read_own_id(in);
    palette->count = lv_read_u32(in);
    palette->colours = lv_read_list(in, &palette->count, 4, sizeof *palette->colours);
    for (uint32_t i = 0; i < palette->count; i++)
        palette->colours[i] = lv_read_colour(in);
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
    case LV_DAT_A1R5G5B5:
        return (lv_rgba){lv_widen_5(p[1] >> 2), lv_widen_5(lv_le16(p) >> 5), lv_widen_5(p[0]), p[1] >> 7 ? 255 : 0};
    case LV_DAT_A4R4G4B4:
        return (lv_rgba){lv_widen_4(p[1]), lv_widen_4(p[0] >> 4), lv_widen_4(p[0]), lv_widen_4(p[1] >> 4)};
    default:
        return (lv_rgba){p[0], p[0], p[0], 255};
    }
}

static bool decode_paletted(const lv_dat_image *image, lv_dat_palette palette, bool alpha_test, lv_image *out,
                            lv_error *err) {
    const bool wide = image->format == LV_DAT_INDEX16;
    const int shift = wide && palette.count == SHORT_PALETTE ? SHORT_PALETTE_SHIFT : 0;
    const uint32_t transparent_indices = !alpha_test ? 0 : image->is_old ? 1 : ALPHA_TEST_INDICES;
    const uint8_t *data = image->data;
    lv_rgba *pixels = out->pixels;
    for (size_t i = 0, area = lv_image_area(out); i < area; i++) {
        const uint32_t index = wide ? lv_le16(data + 2 * i) : data[i];
        if (index >> shift >= palette.count)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "pixel %zu has index %u, and its palette has %u colours", i, index,
                           palette.count);
        memcpy(&pixels[i], index < transparent_indices ? &(lv_rgba){0} : &palette.colours[index >> shift],
               sizeof *pixels);
    }
    return true;
}

// The common format is passed as a constant, so that the compiler removes the switch from the loop.
static inline void decode_direct(lv_dat_format format, const uint8_t *data, lv_rgba *restrict pixels, size_t area) {
    for (size_t i = 0, step = bits_per_pixel(format) / 8; i < area; i++)
        pixels[i] = decode_pixel(format, data + i * step);
}

bool lv_dat_decode_image(const lv_dat_image *image, lv_dat_palette palette, bool alpha_test, lv_image *out,
                         lv_error *err) {
    assert(image->format != LV_DAT_JPEG);
    if (!lv_image_new(out, image->width, image->height, err))
        return false;
    if (is_dxt(image->format)) {
        lv_dxt_decode(image->format, image->data, out);
    } else if (image->format == LV_DAT_RGB_PLANES) {
        const size_t area = lv_image_area(out);
        for (size_t i = 0; i < area; i++)
            out->pixels[i] = (lv_rgba){image->data[i], image->data[area + i], image->data[2 * area + i], 255};
    } else if (image->format == LV_DAT_A8R8G8B8) {
        decode_direct(LV_DAT_A8R8G8B8, image->data, out->pixels, lv_image_area(out));
    } else if (!lv_dat_image_is_paletted(image)) {
        decode_direct(image->format, image->data, out->pixels, lv_image_area(out));
    } else if (!decode_paletted(image, palette, alpha_test, out, err)) {
        lv_image_free(out);
        return false;
    }
    return true;
}
