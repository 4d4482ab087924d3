// Reading TIFF and BigTIFF as plain images. GDAL reads a GeoTIFF; see formats/geo/dataset.h.
//
// Only a file's first image is read, in strips or tiles, with any compression that libtiff supports. Integer and float
// samples keep their type. Paletted, YCbCr and CMYK images become 8-bit colour.
#pragma once

#include "image/raster.h"
#include "os/file.h"

// The pair of functions that load.c needs; see readers.h.
bool lv_tiff_has_signature(const lv_file *file);
bool lv_tiff_read(const lv_file *file, lv_raster *raster, lv_error *err);

// An open TIFF, for callers that need its tags too. The file must outlive it.
typedef struct lv_tiff lv_tiff;

lv_tiff *lv_tiff_open(const lv_file *file, lv_error *err);
void lv_tiff_close(lv_tiff *tiff);

// Returns true if the file has GeoTIFF's or GDAL's tags, or a mask, which a plain image's reader would miss.
bool lv_tiff_needs_gdal(const lv_file *file);

// GeoTIFF's tags.
enum {
    LV_TIFF_PIXEL_SCALE = 33550,
    LV_TIFF_TIE_POINTS = 33922,
    LV_TIFF_TRANSFORMATION = 34264,
    LV_TIFF_GEO_KEYS = 34735,
    LV_TIFF_GEO_DOUBLES = 34736,
    LV_TIFF_GEO_TEXT = 34737,
    LV_TIFF_GDAL_METADATA = 42112,
    LV_TIFF_GDAL_NODATA = 42113,
};

// These get a private tag and return its number of values, which is 0 if the tag is missing or of
// another type. The values are valid until lv_tiff_close.
size_t lv_tiff_doubles(const lv_tiff *tiff, uint32_t tag, const double **values);
size_t lv_tiff_shorts(const lv_tiff *tiff, uint32_t tag, const uint16_t **values);

// Copies as much of a text tag as fits, or "" if it is missing.
void lv_tiff_text(const lv_tiff *tiff, uint32_t tag, char *text, size_t size);
