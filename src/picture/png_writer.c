#include "picture/png_writer.h"

#include <png.h>
#include <string.h>

#include "base/text.h"

enum { EFFORT = 3 }; // zlib's, out of 9. More takes several times as long, and saves a tenth

// All that changes during a write is in here, outside the frame that calls setjmp.
typedef struct encoder {
    FILE *stream;    // to write to,
    lv_bytes *bytes; // or else these
    lv_rows rows;
    int bits, colour_type, filter;
    const lv_png_text *text;
    bool black_is_clear;
    lv_error *err;
} encoder;

static void on_error(png_structp png, png_const_charp cause) {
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
    png_set_compression_level(png, EFFORT);
    png_set_filter(png, 0, e->filter);
    png_set_IHDR(png, info, (png_uint_32)e->rows.cols, (png_uint_32)e->rows.rows, e->bits, e->colour_type,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (e->text)
        set_text(png, info, *e->text);
    if (e->black_is_clear)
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
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, e, on_error, NULL);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    const bool ok = info ? write_all(e, png, info) : lv_out_of_memory(e->err);
    png_destroy_write_struct(&png, &info);
    return ok;
}

static const void *row_of(void *image, int row) {
    return lv_image_at(image, 0, row);
}

static bool encode_image(lv_image image, FILE *stream, lv_bytes *bytes, lv_error *err) {
    const int type = lv_image_coverage(&image, 1) < 1 ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB;
    return encode(
        &(encoder){stream, bytes, {image.width, image.height, row_of, &image}, 8, type, PNG_FILTER_SUB, .err = err});
}

bool lv_png_write(FILE *stream, const lv_image *image, lv_error *err) {
    return encode_image(*image, stream, NULL, err);
}

bool lv_png_encode(const lv_image *image, lv_bytes *bytes, lv_error *err) {
    return encode_image(*image, NULL, bytes, err);
}

bool lv_png_write_grey(FILE *stream, const lv_rows *rows, const lv_png_text *text, bool black_is_clear, lv_error *err) {
    return encode(
        &(encoder){stream, NULL, *rows, 16, PNG_COLOR_TYPE_GRAY, PNG_FILTER_PAETH, text, black_is_clear, err});
}
