#include "picture/save.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/output.h"

// The image without its alpha, or NULL if it needs its alpha or memory ran out.
static uint8_t *drop_alpha(const lv_image *image) {
    uint8_t *rgb = malloc(3 * lv_image_area(image));
    for (size_t i = 0; rgb && i < lv_image_area(image); i++) {
        if (image->pixels[i].a != 255) {
            free(rgb);
            return NULL;
        }
        memcpy(rgb + 3 * i, &image->pixels[i], 3);
    }
    return rgb;
}

static bool write_png(FILE *stream, const void *content, lv_error *err) {
    const lv_image *image = content;
    uint8_t *rgb = drop_alpha(image);
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = rgb ? PNG_FORMAT_RGB : PNG_FORMAT_RGBA,
                     .flags = PNG_IMAGE_FLAG_FAST};
    const bool ok = png_image_write_to_stdio(&png, stream, 0, rgb ? (const void *)rgb : image->pixels, 0, NULL);
    free(rgb);
    return ok || LV_FAIL(err, LV_ERROR_IO, "%s", png.message);
}

bool lv_save_png(const char *path, const lv_image *image, lv_error *err) {
    return lv_output_save(path, write_png, image, err);
}

static bool write_grey_png(FILE *stream, const void *content, lv_error *err) {
    const lv_raster *raster = content;
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)raster->cols,
                     .height = (png_uint_32)raster->rows,
                     .format = PNG_FORMAT_LINEAR_Y};
    return png_image_write_to_stdio(&png, stream, 0, raster->samples, 0, NULL) ||
           LV_FAIL(err, LV_ERROR_IO, "%s", png.message);
}

bool lv_save_grey_png(const char *path, const lv_raster *raster, lv_error *err) {
    return lv_output_save(path, write_grey_png, raster, err);
}

typedef struct plane {
    size_t width, height;
    const void *values;
} plane;

static bool write_pgm(FILE *stream, const void *content, lv_error *err) {
    (void)err;
    const plane *p = content;
    fprintf(stream, "P5\n%zu %zu\n255\n", p->width, p->height);
    fwrite(p->values, p->width, p->height, stream);
    return true;
}

bool lv_save_pgm(const char *path, int width, int height, const uint8_t *values, lv_error *err) {
    return lv_output_save(path, write_pgm, &(plane){(size_t)width, (size_t)height, values}, err);
}

static bool write_pfm(FILE *stream, const void *content, lv_error *err) {
    (void)err;
    const plane *p = content;
    const bool little_endian = *(const uint8_t *)&(uint16_t){1};
    fprintf(stream, "Pf\n%zu %zu\n%s\n", p->width, p->height, little_endian ? "-1.0" : "1.0");
    for (size_t row = p->height; row--;)
        fwrite((const float *)p->values + row * p->width, sizeof(float), p->width, stream);
    return true;
}

bool lv_save_pfm(const char *path, int width, int height, const float *values, lv_error *err) {
    return lv_output_save(path, write_pfm, &(plane){(size_t)width, (size_t)height, values}, err);
}
