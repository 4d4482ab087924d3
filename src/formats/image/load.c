#include "formats/image/load.h"

#include "formats/image/exr.h"
#include "formats/image/jpeg.h"
#include "formats/image/png.h"
#include "formats/image/readers.h"
#include "formats/image/tiff.h"

typedef struct format {
    const char *name, *extensions;
    bool (*has_signature)(const lv_file *file);
    bool (*read)(const lv_file *file, lv_raster *raster, lv_error *err);
    // Try the reader on the extension alone: the signature is optional, or the reader gives a better error.
    bool may_lack_signature;
} format;

static const format FORMATS[] = {
    {"PNG", ".png", lv_png_has_signature, lv_png_read},
    {"JPEG", ".jpg .jpeg", lv_jpeg_has_signature, lv_jpeg_read},
    {"TIFF", ".tif .tiff", lv_tiff_has_signature, lv_tiff_read},
    {"EXR", ".exr", lv_exr_has_signature, lv_exr_read},
    {"WebP", ".webp", lv_webp_has_signature, lv_webp_read},
    {"BMP", ".bmp", lv_bmp_has_signature, lv_bmp_read},
    {"PGM", ".pgm .ppm .pnm", lv_pnm_has_signature, lv_pnm_read, true},
    {"TGA", ".tga", lv_tga_has_signature, lv_tga_read, true},
};

static const format *by_signature(const lv_file *file) {
    for (size_t i = 0; i < LV_COUNT(FORMATS); i++)
        if (FORMATS[i].has_signature(file))
            return &FORMATS[i];
    return NULL;
}

static const format *by_extension(const char *path) {
    for (size_t i = 0; i < LV_COUNT(FORMATS); i++)
        if (lv_path_has_extension(path, FORMATS[i].extensions))
            return &FORMATS[i];
    return NULL;
}

bool lv_image_file_has_signature(const lv_file *file) {
    return by_signature(file) != NULL;
}

bool lv_image_file_has_extension(const char *path) {
    return by_extension(path) != NULL;
}

bool lv_image_file_read(const lv_file *file, lv_raster *raster, lv_error *err) {
    *raster = (lv_raster){0};
    const format *detected = by_signature(file), *f = detected ? detected : by_extension(lv_file_path(file));
    if (!lv_file_size(file))
        return LV_FAIL(err, LV_ERROR_CORRUPT, "the file is empty");
    if (!f)
        return LV_FAIL(err, LV_ERROR_WRONG_KIND, "not an image that landview reads: " LV_IMAGE_FORMATS);
    if (!detected && !f->may_lack_signature)
        return LV_FAIL(err, LV_ERROR_WRONG_KIND, "not a%s %s: it does not begin with the %s signature",
                       *f->name == 'E' ? "n" : "", f->name, f->name);
    if (f->read(file, raster, err))
        return true;
    lv_raster_free(raster);
    return false;
}

bool lv_image_file_load(const lv_file *file, lv_image *image, lv_error *err) {
    lv_raster raster;
    *image = (lv_image){0};
    const bool ok = lv_image_file_read(file, &raster, err) && lv_raster_to_image(&raster, image, err);
    lv_raster_free(&raster);
    if (!ok)
        lv_error_prefix(err, "%s", lv_file_path(file));
    return ok;
}
