#include "formats/image/readers.h"

#include <string.h>

#include "formats/image/bytes.h"

enum { INDEXED = 1, COLOUR, GREY, RLE_FLAG = 8 };                       // image types
enum { ALPHA_BITS = 0x0F, FROM_THE_RIGHT = 0x10, FROM_THE_TOP = 0x20 }; // bits of the image descriptor

typedef struct tga_header {
    uint32_t type, descriptor;
    int width, height, bits;
    uint32_t first_colour, colours; // of the palette
    int colour_bits;                // of a palette's entry, or else of a pixel
    size_t palette_offset;
} tga_header;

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
static bool read_header(lv_byte_cursor *in, tga_header *tga, lv_error *err) {
    const uint32_t id_length = lv_cursor_read(in, 1), has_palette = lv_cursor_read(in, 1);
    tga->type = lv_cursor_read(in, 1);
    tga->first_colour = lv_cursor_read(in, 2);
    tga->colours = lv_cursor_read(in, 2) * has_palette;
    const int entry_bits = (int)lv_cursor_read(in, 1);
    in->at += 4; // the position on screen
    tga->width = (int)lv_cursor_read(in, 2);
    tga->height = (int)lv_cursor_read(in, 2);
    tga->bits = (int)lv_cursor_read(in, 1);
    tga->descriptor = lv_cursor_read(in, 1);
    if (!lv_cursor_check(in, err))
        return false;
    tga->palette_offset = in->at + id_length;
    in->at = tga->palette_offset + (size_t)tga->colours * (size_t)bytes_for(entry_bits);

    const uint32_t kind = tga->type & ~(uint32_t)RLE_FLAG;
    tga->colour_bits = kind == INDEXED ? entry_bits : tga->bits;
    const bool is_colour =
        tga->colour_bits == 15 || tga->colour_bits == 16 || tga->colour_bits == 24 || tga->colour_bits == 32;
    const bool is_short = tga->bits == 8 || tga->bits == 16;
    if (has_palette > 1 ||
        !((kind == INDEXED && is_short && is_colour) || (kind == COLOUR && is_colour) || (kind == GREY && is_short)))
        return LV_FAIL(err, LV_ERROR_WRONG_KIND, "not a TGA: its header gives image type %u and %d bits a pixel",
                       tga->type, tga->bits);
    return true;
}

static bool read_pixel(lv_byte_cursor *in, const tga_header *tga, uint32_t *value, lv_error *err) {
    *value = lv_cursor_read(in, bytes_for(tga->bits));
    if (tga->type % RLE_FLAG == INDEXED && in->at <= in->size) {
        const uint32_t index = *value - tga->first_colour;
        if (index >= tga->colours)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "byte %zu: colour %u is not in the TGA's palette", in->at - 1,
                           *value);
        const size_t entry = tga->palette_offset + (size_t)index * (size_t)bytes_for(tga->colour_bits);
        *value = lv_cursor_read(&(lv_byte_cursor){in->bytes, in->size, entry}, bytes_for(tga->colour_bits));
    }
    return lv_cursor_check(in, err);
}

static void store_pixel(const tga_header *tga, uint32_t value, lv_raster *raster, size_t pixel) {
    if (raster->type == LV_SAMPLE_U16) {
        lv_raster_set(raster, pixel, value);
        return;
    }
    // Colours are stored as blue, green, red and alpha, from the low bits up.
    const bool is_colour = raster->channels >= 3, is_short = is_colour && tga->colour_bits <= 16;
    uint8_t *to = (uint8_t *)raster->samples + pixel * (size_t)raster->channels;
    for (int i = 0; i < raster->channels; i++, value >>= is_short ? 5 : 8)
        to[is_colour && i < 3 ? 2 - i : i] = (uint8_t)(is_short ? (value & 31) * 255 / 31 : value);
}

static bool read_pixels(lv_byte_cursor *in, const tga_header *tga, lv_raster *raster, lv_error *err) {
    const size_t area = lv_raster_area(raster);
    for (size_t pixel = 0; pixel < area;) {
        const uint32_t packet = tga->type & RLE_FLAG ? lv_cursor_read(in, 1) : 0;
        const size_t count = (packet & 0x7F) + 1;
        if (count > area - pixel)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "byte %zu: a run goes past the TGA's last pixel", in->at - 1);
        uint32_t value = 0;
        for (size_t i = 0; i < count; i++) {
            if ((i == 0 || packet < 0x80) && !read_pixel(in, tga, &value, err))
                return false;
            store_pixel(tga, value, raster, pixel++);
        }
    }
    return true;
}

static bool decode(lv_byte_cursor *in, lv_raster *raster, lv_error *err) {
    tga_header tga = {0};
    if (!read_header(in, &tga, err))
        return false;
    // A 16-bit grey pixel is 8 bits of grey and 8 of alpha only if the descriptor says so.
    const bool is_grey = tga.type % RLE_FLAG == GREY,
               is_16_bit_grey = is_grey && tga.bits == 16 && !(tga.descriptor & ALPHA_BITS);
    const int channels = is_16_bit_grey ? 1 : is_grey ? tga.bits / 8 : 3 + (tga.colour_bits == 32);
    if (!lv_raster_new(raster, tga.width, tga.height, channels, is_16_bit_grey ? LV_SAMPLE_U16 : LV_SAMPLE_U8, err) ||
        !read_pixels(in, &tga, raster, err))
        return false;
    lv_raster_flip(raster, tga.descriptor & FROM_THE_RIGHT, !(tga.descriptor & FROM_THE_TOP));
    lv_raster_fix_blank_alpha(raster);
    return true;
}

bool lv_tga_read(const lv_file *file, lv_raster *raster, lv_error *err) {
    return lv_decode_whole_file(file, decode, raster, err);
}
