#include "formats/image/readers.h"

#include <string.h>

#include "formats/image/bytes.h"

enum { INDEXED = 1, COLOUR, GREY, HAS_RUNS = 8 };                       // of the image type
enum { ALPHA_BITS = 0x0F, FROM_THE_RIGHT = 0x10, FROM_THE_TOP = 0x20 }; // of the descriptor

typedef struct targa {
    uint32_t type, descriptor;
    int width, height, bits;
    uint32_t first_colour, colours; // of the palette
    int colour_bits;                // of a palette's entry, or else of a pixel
    size_t palette_at;
} targa;

bool lv_tga_has_signature(const lv_file *file) {
    static const char signature[] = "TRUEVISION-XFILE.";
    char end[sizeof signature];
    return lv_file_size(file) >= sizeof end &&
           lv_file_read_at(file, lv_file_size(file) - sizeof end, end, sizeof end) == sizeof end &&
           memcmp(end, signature, sizeof end) == 0;
}

static int bytes_for(int bits) {
    return (bits + 7) / 8;
}

// Leaves the cursor at the first pixel.
static bool read_header(lv_byte_cursor *in, targa *t, lv_error *err) {
    const uint32_t id_length = lv_bytes_take(in, 1), has_palette = lv_bytes_take(in, 1);
    t->type = lv_bytes_take(in, 1);
    t->first_colour = lv_bytes_take(in, 2);
    t->colours = lv_bytes_take(in, 2) * has_palette;
    const int entry_bits = (int)lv_bytes_take(in, 1);
    in->at += 4; // where on a screen it goes
    t->width = (int)lv_bytes_take(in, 2);
    t->height = (int)lv_bytes_take(in, 2);
    t->bits = (int)lv_bytes_take(in, 1);
    t->descriptor = lv_bytes_take(in, 1);
    if (!lv_bytes_check(in, err))
        return false;
    t->palette_at = in->at + id_length;
    in->at = t->palette_at + (size_t)t->colours * (size_t)bytes_for(entry_bits);

    const uint32_t kind = t->type & ~(uint32_t)HAS_RUNS;
    t->colour_bits = kind == INDEXED ? entry_bits : t->bits;
    const bool is_colour = t->colour_bits == 15 || t->colour_bits == 16 || t->colour_bits == 24 || t->colour_bits == 32;
    const bool is_short = t->bits == 8 || t->bits == 16;
    if (has_palette > 1 ||
        !((kind == INDEXED && is_short && is_colour) || (kind == COLOUR && is_colour) || (kind == GREY && is_short)))
        return LV_FAIL(err, LV_ERROR_WRONG_KIND, "not a TGA: its header gives image type %u and %d bits a pixel",
                       t->type, t->bits);
    return true;
}

static bool take_pixel(lv_byte_cursor *in, const targa *t, uint32_t *value, lv_error *err) {
    *value = lv_bytes_take(in, bytes_for(t->bits));
    if (t->type % HAS_RUNS == INDEXED && in->at <= in->size) {
        const uint32_t index = *value - t->first_colour;
        if (index >= t->colours)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "byte %zu: colour %u is not in the TGA's palette", in->at - 1,
                           *value);
        const size_t entry = t->palette_at + (size_t)index * (size_t)bytes_for(t->colour_bits);
        *value = lv_bytes_take(&(lv_byte_cursor){in->bytes, in->size, entry}, bytes_for(t->colour_bits));
    }
    return lv_bytes_check(in, err);
}

static void put_pixel(const targa *t, uint32_t value, lv_raster *raster, size_t pixel) {
    if (raster->type == LV_SAMPLE_U16) {
        lv_raster_set(raster, pixel, value);
        return;
    }
    // Colours are stored as blue, green, red and alpha, from the low bits up.
    const bool is_colour = raster->channels >= 3, is_short = is_colour && t->colour_bits <= 16;
    uint8_t *to = (uint8_t *)raster->samples + pixel * (size_t)raster->channels;
    for (int i = 0; i < raster->channels; i++, value >>= is_short ? 5 : 8)
        to[is_colour && i < 3 ? 2 - i : i] = (uint8_t)(is_short ? (value & 31) * 255 / 31 : value);
}

static bool read_pixels(lv_byte_cursor *in, const targa *t, lv_raster *raster, lv_error *err) {
    const size_t area = lv_raster_area(raster);
    for (size_t pixel = 0; pixel < area;) {
        const uint32_t packet = t->type & HAS_RUNS ? lv_bytes_take(in, 1) : 0;
        const size_t count = (packet & 0x7F) + 1;
        if (count > area - pixel)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "byte %zu: a run goes past the TGA's last pixel", in->at - 1);
        uint32_t value = 0;
        for (size_t i = 0; i < count; i++) {
            if ((i == 0 || packet < 0x80) && !take_pixel(in, t, &value, err))
                return false;
            put_pixel(t, value, raster, pixel++);
        }
    }
    return true;
}

static bool decode(lv_byte_cursor *in, lv_raster *raster, lv_error *err) {
    targa t = {0};
    if (!read_header(in, &t, err))
        return false;
    // Sixteen bits of grey are grey and alpha only if the descriptor says so.
    const bool is_grey = t.type % HAS_RUNS == GREY, is_deep = is_grey && t.bits == 16 && !(t.descriptor & ALPHA_BITS);
    const int channels = is_deep ? 1 : is_grey ? t.bits / 8 : 3 + (t.colour_bits == 32);
    if (!lv_raster_new(raster, t.width, t.height, channels, is_deep ? LV_SAMPLE_U16 : LV_SAMPLE_U8, err) ||
        !read_pixels(in, &t, raster, err))
        return false;
    lv_raster_flip(raster, t.descriptor & FROM_THE_RIGHT, !(t.descriptor & FROM_THE_TOP));
    lv_raster_fix_blank_alpha(raster);
    return true;
}

bool lv_tga_read(const lv_file *file, lv_raster *raster, lv_error *err) {
    return lv_bytes_decode(file, decode, raster, err);
}
