// This uses libpng rather than stb_image, which ignores checksums and so would turn a damaged file into wrong heights.
#include "formats/image/png.h"

#include <png.h>
#include <string.h>

#include "core/text.h"

// All state that changes during a read is here, outside the stack frame that calls setjmp, so it survives a longjmp.
typedef struct decoder {
    const lv_file *file;
    uint64_t offset;
    png_structp png;
    png_infop info;
    lv_raster *raster;
    lv_png_text *text; // or NULL
    lv_error *err;
} decoder;

bool lv_png_has_signature(const lv_file *file) {
    return lv_file_starts_with(file, "\x89PNG\r\n\x1A\n", 8);
}

static void on_error(png_structp png, png_const_charp cause) {
    decoder *d = png_get_error_ptr(png);
    lv_error_set(d->err, LV_ERROR_CORRUPT, "the PNG is damaged at or before byte %llu: %s",
                 (unsigned long long)d->offset, cause);
    png_longjmp(png, 1);
}

// libpng warns only about inessential data, such as a bad colour profile.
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

static void find_text(const decoder *d) {
    png_textp chunks = NULL;
    for (int i = png_get_text(d->png, d->info, &chunks, NULL); i--;)
        if (strcmp(chunks[i].key, d->text->keyword) == 0)
            snprintf(d->text->text, sizeof d->text->text, "%s", chunks[i].text);
}

static bool decode(decoder *d) {
    if (setjmp(png_jmpbuf(d->png)))
        return false;
    png_set_read_fn(d->png, d, on_read);
    // Our own limits are checked below, with a better message.
    png_set_user_limits(d->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(d->png, d->info);
    if (d->text)
        find_text(d);
    // Check the size before libpng allocates a row of whatever width the file claims.
    const int64_t cols = png_get_image_width(d->png, d->info), rows = png_get_image_height(d->png, d->info);
    if (!lv_raster_check_size(cols, rows, d->err))
        return false;
    png_set_expand(d->png);
    const int passes = png_set_interlace_handling(d->png);
    png_read_update_info(d->png, d->info);
    const lv_sample_type type = png_get_bit_depth(d->png, d->info) == 16 ? LV_SAMPLE_U16 : LV_SAMPLE_U8;
    if (!lv_raster_new(d->raster, cols, rows, png_get_channels(d->png, d->info), type, d->err) ||
        !lv_raster_check_claim(d->raster, lv_file_size(d->file), d->err))
        return false;
    for (int pass = 0; pass < passes; pass++)
        for (int row = 0; row < rows; row++)
            png_read_row(d->png, lv_raster_pixel(d->raster, 0, row), NULL);
    png_read_end(d->png, NULL);
    lv_raster_from_order(d->raster, true);
    return true;
}

bool lv_png_read_with_text(const lv_file *file, lv_raster *raster, lv_png_text *text, lv_error *err) {
    decoder d = {.file = file, .raster = raster, .text = text, .err = err};
    d.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &d, on_error, on_warning);
    d.info = d.png ? png_create_info_struct(d.png) : NULL;
    const bool ok = d.info ? decode(&d) : lv_out_of_memory(err);
    png_destroy_read_struct(&d.png, &d.info, NULL);
    return ok;
}

bool lv_png_read(const lv_file *file, lv_raster *raster, lv_error *err) {
    return lv_png_read_with_text(file, raster, NULL, err);
}

enum { COMPRESSION_LEVEL = 3 }; // out of 9. Higher levels take several times as long and save only a tenth

// The state of a write, kept outside the setjmp frame like `decoder`.
typedef struct encoder {
    FILE *stream;    // the output is either this stream
    lv_bytes *bytes; // or this buffer
    lv_rows rows;
    int bits, colour_type, filter;
    const lv_png_text *text;
    bool zero_is_transparent;
    lv_error *err;
} encoder;

static void on_write_error(png_structp png, png_const_charp cause) {
    lv_error_set(((encoder *)png_get_error_ptr(png))->err, LV_ERROR_IO, "%s", cause);
    png_longjmp(png, 1);
}

static void on_write(png_structp png, png_bytep bytes, size_t size) {
    encoder *e = png_get_io_ptr(png);
    if (e->stream ? fwrite(bytes, 1, size, e->stream) < size : !LV_RESERVE(e->bytes, size))
        png_error(png, e->stream ? "a write failed" : "out of memory");
    if (!e->stream && size) {
        memcpy(e->bytes->items + e->bytes->count, bytes, size);
        e->bytes->count += size;
    }
}

static void on_flush(png_structp png) {
    (void)png;
}

static void set_text(png_structp png, png_infop info, lv_png_text text) {
    char keyword[PNG_KEYWORD_MAX_LENGTH + 1] = "";
    lv_text_append(keyword, sizeof keyword, text.keyword);
    png_set_text(png, info, &(png_text){PNG_TEXT_COMPRESSION_NONE, keyword, text.text}, 1);
}

static bool write_all(encoder *e, png_structp png, png_infop info) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_write_fn(png, e, on_write, on_flush);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_set_filter(png, 0, e->filter);
    png_set_IHDR(png, info, (png_uint_32)e->rows.cols, (png_uint_32)e->rows.rows, e->bits, e->colour_type,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (e->text)
        set_text(png, info, *e->text);
    if (e->zero_is_transparent)
        png_set_tRNS(png, info, NULL, 0, &(png_color_16){0});
    png_write_info(png, info);
    if (e->colour_type == PNG_COLOR_TYPE_RGB)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    if (*(const uint8_t *)&(uint16_t){1}) // this computer is little-endian
        png_set_swap(png);
    for (int row = 0; row < e->rows.rows; row++)
        png_write_row(png, e->rows.get(e->rows.context, row));
    png_write_end(png, NULL);
    return true;
}

static bool encode(encoder *e) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, e, on_write_error, NULL);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    const bool ok = info ? write_all(e, png, info) : lv_out_of_memory(e->err);
    png_destroy_write_struct(&png, &info);
    return ok;
}

static const void *image_row(void *image, int row) {
    return lv_image_at(image, 0, row);
}

static bool encode_image(lv_image image, FILE *stream, lv_bytes *bytes, lv_error *err) {
    const int type = lv_image_coverage(&image, 1) < 1 ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB;
    return encode(&(encoder){.stream = stream,
                             .bytes = bytes,
                             .rows = {.cols = image.width, .rows = image.height, .get = image_row, .context = &image},
                             .bits = 8,
                             .colour_type = type,
                             .filter = PNG_FILTER_SUB,
                             .err = err});
}

bool lv_png_write(FILE *stream, const lv_image *image, lv_error *err) {
    return encode_image(*image, stream, NULL, err);
}

bool lv_png_encode(const lv_image *image, lv_bytes *bytes, lv_error *err) {
    return encode_image(*image, NULL, bytes, err);
}

bool lv_png_write_grey(FILE *stream, const lv_rows *rows, const lv_png_text *text, bool zero_is_transparent,
                       lv_error *err) {
    return encode(&(encoder){.stream = stream,
                             .rows = *rows,
                             .bits = 16,
                             .colour_type = PNG_COLOR_TYPE_GRAY,
                             .filter = PNG_FILTER_PAETH,
                             .text = text,
                             .zero_is_transparent = zero_is_transparent,
                             .err = err});
}
