#include "formats/image/readers.h"

#include <string.h>

#include "formats/image/stb.h"

enum { HEADER = 18, MAX_RUN = 128 };               // bytes, and pixels
enum { INDEXED = 1, COLOUR, GREY, RLE_FLAG = 8 };  // image types
enum { ALPHA_BITS = 0x0F, FROM_THE_RIGHT = 0x10 }; // bits of the image descriptor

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

// The plain layout has no image id, and has a palette only if the pixels use it, which then starts at index 0.
static bool decode_plain(const lv_byte_cursor *in, const tga_header *tga, lv_raster *raster, lv_error *err) {
    const bool is_indexed = tga->type % RLE_FLAG == INDEXED;
    const size_t from = is_indexed ? tga->palette_offset : in->at;
    const size_t gap = is_indexed ? tga->first_colour * (size_t)bytes_for(tga->colour_bits) : 0;
    const size_t size = HEADER + gap + in->size - from;
    uint8_t *plain = calloc(size, 1);
    if (!plain)
        return lv_out_of_memory(err);
    memcpy(plain, in->bytes, HEADER);
    lv_put_little_endian(plain, is_indexed ? 0x100 : 0, 2);
    plain[2] = (uint8_t)tga->type;
    lv_put_little_endian(plain + 3, is_indexed ? (tga->first_colour + tga->colours) << 16 : 0, 4);
    memcpy(plain + HEADER + gap, in->bytes + from, in->size - from);
    const bool ok = lv_stb_decode(plain, size, raster, err);
    free(plain);
    return ok;
}

// stb_image takes an index outside the palette as 0, so the indices are first decoded as grey levels.
static bool check_indices(const lv_byte_cursor *in, tga_header tga, lv_error *err) {
    tga.type += GREY - INDEXED;
    lv_raster indices;
    bool ok = lv_raster_new(&indices, tga.width, tga.height, 1, tga.bits == 8 ? LV_SAMPLE_U8 : LV_SAMPLE_U16, err) &&
              decode_plain(in, &tga, &indices, err);
    if (ok) {
        const lv_raster_range range = lv_raster_range_of(&indices);
        const bool is_low = range.min < tga.first_colour;
        ok = (!is_low && range.max < tga.first_colour + tga.colours) ||
             LV_FAIL(err, LV_ERROR_CORRUPT, "colour %g is not in the TGA's palette", is_low ? range.min : range.max);
    }
    lv_raster_free(&indices);
    return ok;
}

static bool decode(lv_byte_cursor *in, lv_raster *raster, lv_error *err) {
    tga_header tga = {0};
    if (!read_header(in, &tga, err))
        return false;
    // A 16-bit grey pixel is 8 bits of grey and 8 of alpha only if the descriptor says so.
    const bool is_grey = tga.type % RLE_FLAG == GREY,
               is_16_bit_grey = is_grey && tga.bits == 16 && !(tga.descriptor & ALPHA_BITS);
    const int channels = is_16_bit_grey ? 1 : is_grey ? tga.bits / 8 : 3 + (tga.colour_bits == 32);
    if (!lv_raster_new(raster, tga.width, tga.height, channels, is_16_bit_grey ? LV_SAMPLE_U16 : LV_SAMPLE_U8, err))
        return false;
    const size_t least = lv_raster_area(raster) / (tga.type & RLE_FLAG ? MAX_RUN : 1) * (size_t)bytes_for(tga.bits);
    if (!lv_cursor_check(&(lv_byte_cursor){in->bytes, in->size, in->at + least}, err) ||
        (tga.type % RLE_FLAG == INDEXED && !check_indices(in, tga, err)) || !decode_plain(in, &tga, raster, err))
        return false;
    lv_raster_flip(raster, tga.descriptor & FROM_THE_RIGHT, false); // which stb_image ignores
    lv_raster_fix_blank_alpha(raster);
    return true;
}

bool lv_tga_read(const lv_file *file, lv_raster *raster, lv_error *err) {
    return lv_decode_whole_file(file, decode, raster, err);
}
