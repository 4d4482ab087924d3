// This uses libpng rather than stb_image, which ignores checksums and so would turn a damaged file into wrong ground.
#include "heightmap/png_reader.h"

#include <png.h>
#include <stdlib.h>

enum {
    SIGNATURE_BYTES = 8,
    GREY_TOLERANCE = 2, // levels of 255 by which red, green and blue may differ; editors leave such noise
};

// All that changes during a read is in here, outside the frame that calls setjmp, and so is still good after a longjmp.
typedef struct decoder {
    const lv_file *file;
    uint64_t offset;
    png_structp png;
    png_infop info;
    uint8_t *row;
    lv_heightmap *map;
    size_t transparent;
    lv_error *err;
} decoder;

bool lv_png_has_signature(const lv_file *file) {
    uint8_t bytes[SIGNATURE_BYTES];
    return lv_file_read_at(file, 0, bytes, sizeof bytes) == sizeof bytes && png_sig_cmp(bytes, 0, sizeof bytes) == 0;
}

static void on_error(png_structp png, png_const_charp cause) {
    decoder *d = png_get_error_ptr(png);
    lv_error_set(d->err, LV_ERROR_CORRUPT, "the PNG is damaged at or before byte %llu: %s",
                 (unsigned long long)d->offset, cause);
    png_longjmp(png, 1);
}

// libpng warns only about what it can do without, such as a wrong colour profile.
static void on_warning(png_structp png, png_const_charp cause) {
    (void)png;
    (void)cause;
}

static void on_read(png_structp png, png_bytep bytes, size_t size) {
    decoder *d = png_get_io_ptr(png);
    const size_t got = lv_file_read_at(d->file, d->offset, bytes, size);
    d->offset += got;
    if (got < size) {
        lv_error_set(d->err, LV_ERROR_CORRUPT, "truncated: the file ends at byte %llu, in the middle of the PNG",
                     (unsigned long long)d->offset);
        png_longjmp(png, 1);
    }
}

static unsigned channel_at(const decoder *d, size_t index) {
    return d->map->type == LV_SAMPLE_U8 ? d->row[index] : (unsigned)d->row[2 * index] << 8 | d->row[2 * index + 1];
}

// The decoded row holds the samples of columns first_col, first_col + step, and so on.
static bool store_row(decoder *d, int row, int first_col, int step) {
    const size_t channels = png_get_channels(d->png, d->info);
    const unsigned tolerance = GREY_TOLERANCE * (lv_heightmap_full_scale(d->map) / UINT8_MAX);
    size_t at = 0;
    for (int col = first_col; col < d->map->cols; col += step, at += channels) {
        unsigned value = channel_at(d, at);
        if (channels % 2 == 0 && channel_at(d, at + channels - 1) == 0)
            d->transparent++;
        if (channels >= 3) {
            const unsigned r = value, g = channel_at(d, at + 1), b = channel_at(d, at + 2);
            if (lv_max(r, lv_max(g, b)) - lv_min(r, lv_min(g, b)) > tolerance)
                return LV_FAIL(d->err, LV_ERROR_UNSUPPORTED,
                               "column %d, row %d: (%u, %u, %u) is not grey; only grey images are read as heights", col,
                               row, r, g, b);
            value = (r + g + b + 1) / 3;
        }
        lv_heightmap_store(d->map, col, row, value);
    }
    return true;
}

static bool read_pass(decoder *d, int first_row, int row_step, int first_col, int col_step) {
    // A pass with no columns has no rows in the file either.
    for (int row = first_row; row < d->map->rows && first_col < d->map->cols; row += row_step) {
        png_read_row(d->png, d->row, NULL);
        if (!store_row(d, row, first_col, col_step))
            return false;
    }
    return true;
}

static bool read_samples(decoder *d) {
    if (png_get_interlace_type(d->png, d->info) == PNG_INTERLACE_NONE)
        return read_pass(d, 0, 1, 0, 1);
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
        if (!read_pass(d, PNG_PASS_START_ROW(pass), PNG_PASS_ROW_OFFSET(pass), PNG_PASS_START_COL(pass),
                       PNG_PASS_COL_OFFSET(pass)))
            return false;
    return true;
}

static bool decode(decoder *d) {
    if (setjmp(png_jmpbuf(d->png)))
        return false;
    png_set_read_fn(d->png, d, on_read);
    png_set_user_limits(d->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // ours come next, with a better message
    png_read_info(d->png, d->info);
    const lv_sample_type type = png_get_bit_depth(d->png, d->info) == 16 ? LV_SAMPLE_U16 : LV_SAMPLE_U8;
    if (!lv_heightmap_new(d->map, png_get_image_width(d->png, d->info), png_get_image_height(d->png, d->info), type,
                          d->err))
        return false;
    png_set_expand(d->png); // palettes to colours, and depths below 8 to 8
    png_read_update_info(d->png, d->info);
    d->row = malloc(png_get_rowbytes(d->png, d->info));
    if (!d->row)
        return lv_out_of_memory(d->err);
    if (!read_samples(d))
        return false;
    png_read_end(d->png, NULL);
    return true;
}

bool lv_png_read_heightmap(const lv_file *file, lv_log log, lv_heightmap *map, lv_error *err) {
    *map = (lv_heightmap){0};
    decoder d = {.file = file, .map = map, .err = err};
    d.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &d, on_error, on_warning);
    d.info = d.png ? png_create_info_struct(d.png) : NULL;
    const bool ok = d.info ? decode(&d) : lv_out_of_memory(err);
    png_destroy_read_struct(&d.png, &d.info, NULL);
    free(d.row);
    if (!ok) {
        lv_heightmap_free(map);
        lv_error_prefix(err, "%s", lv_file_path(file));
    } else if (d.transparent) {
        lv_warn(log, "%s: transparency is ignored: %zu transparent samples have the height of their grey",
                lv_file_path(file), d.transparent);
    }
    return ok;
}
