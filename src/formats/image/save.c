#include "formats/image/save.h"

#include "formats/image/png.h"

static bool write_png(FILE *stream, const void *image, lv_error *err) {
    return lv_png_write(stream, image, err);
}

bool lv_save_png(const char *path, const lv_image *image, lv_error *err) {
    return lv_output_save(path, write_png, image, err);
}

bool lv_save_add_png(lv_output_batch *batch, const char *path, const lv_image *image, lv_error *err) {
    return lv_output_batch_add(batch, path, write_png, image, err);
}

static const void *raster_row(void *raster, int row) {
    return lv_raster_pixel(raster, 0, row);
}

static bool write_grey_png(FILE *stream, const void *content, lv_error *err) {
    lv_raster raster = *(const lv_raster *)content;
    const lv_rows rows = {.cols = raster.cols, .rows = raster.rows, .get = raster_row, .context = &raster};
    return lv_png_write_grey(stream, &rows, NULL, false, err);
}

bool lv_save_add_grey_png(lv_output_batch *batch, const char *path, const lv_raster *raster, lv_error *err) {
    return lv_output_batch_add(batch, path, write_grey_png, raster, err);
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

bool lv_save_add_pgm(lv_output_batch *batch, const char *path, int width, int height, const uint8_t *values,
                     lv_error *err) {
    return lv_output_batch_add(batch, path, write_pgm, &(plane){(size_t)width, (size_t)height, values}, err);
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

bool lv_save_add_pfm(lv_output_batch *batch, const char *path, int width, int height, const float *values,
                     lv_error *err) {
    return lv_output_batch_add(batch, path, write_pfm, &(plane){(size_t)width, (size_t)height, values}, err);
}
