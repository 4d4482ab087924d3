#include "support/png_writer.h"

#include "os/system.h"
#include "support/check.h"

static void write_rows(png_structp png, png_infop info, png_layout layout, unsigned (*value)(int, int, int)) {
    const int channels = png_get_channels(png, info);
    uint8_t *bytes = malloc((size_t)layout.width * 8);
    assert_that(bytes);
    png_set_packing(png);
    for (int passes = png_set_interlace_handling(png); passes; passes--) {
        for (int row = 0; row < layout.height; row++) {
            uint8_t *next = bytes;
            for (int i = 0; i < layout.width * channels; i++) {
                const unsigned sample = value(i / channels, row, i % channels);
                if (layout.depth == 16)
                    *next++ = (uint8_t)(sample >> 8);
                *next++ = (uint8_t)sample;
            }
            png_write_row(png, bytes);
        }
    }
    free(bytes);
}

void write_png(const char *path, png_layout layout, unsigned (*value)(int col, int row, int channel)) {
    FILE *file = lv_system_fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    assert_that(file && info);
    png_init_io(png, file);
    png_set_IHDR(png, info, (png_uint_32)layout.width, (png_uint_32)layout.height, layout.depth, layout.colour_type,
                 layout.interlaced, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_gAMA(png, info, 0.7); // which a reader of heights must ignore
    png_color palette[256];
    for (int i = 0; i < 256; i++)
        palette[255 - i] = (png_color){(png_byte)i, (png_byte)i, (png_byte)i};
    if (layout.colour_type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, palette, 256);
    png_write_info(png, info);
    write_rows(png, info, layout, value);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
}

lv_image read_png(const char *path) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    CHECK(png_image_begin_read_from_file(&png, path), "%s: %s", path, png.message);
    png.format = PNG_FORMAT_RGBA;
    lv_image image;
    lv_error err;
    assert_ok(lv_image_new(&image, png.width, png.height, &err));
    CHECK(png_image_finish_read(&png, NULL, image.pixels, 0, NULL), "%s: %s", path, png.message);
    return image;
}
