// Reading TIFF and BigTIFF, and writing float TIFF. formats/heightmap interprets the GeoTIFF tags.
//
// Only a file's first image is read, in strips or tiles, with any compression that libtiff supports. Integer and float
// samples keep their type. Paletted, YCbCr and CMYK images become 8-bit colour.
#pragma once

#include <stdio.h>

#include "image/raster.h"
#include "os/file.h"

// ---- Reading

// The pair of functions that load.c needs; see readers.h.
bool lv_tiff_has_signature(const lv_file *file);
bool lv_tiff_read(const lv_file *file, lv_raster *raster, lv_error *err);

// An open TIFF, for callers that need its tags too. The file must outlive it.
typedef struct lv_tiff lv_tiff;

lv_tiff *lv_tiff_open(const lv_file *file, lv_error *err);
void lv_tiff_close(lv_tiff *tiff);

// Zero reads the TIFF as an ordinary image.
typedef struct lv_tiff_options {
    bool keep_raw_values; // the samples are measurements, so ignore a palette or "white is zero"
    double fill_value;    // for the strips or tiles that a sparse file omits
} lv_tiff_options;

// Reads the current image into an empty raster, which the caller frees even on failure.
bool lv_tiff_read_samples(lv_tiff *tiff, lv_tiff_options options, lv_raster *raster, lv_error *err);

// Makes the transparency mask, which is zero where there is no data, the current image. Returns false if there is none.
bool lv_tiff_find_mask(lv_tiff *tiff);

// These get a private tag of the current image and return its number of values, which is 0 if the tag is missing or of
// another type. The values are valid until lv_tiff_find_mask or lv_tiff_close.
size_t lv_tiff_doubles(const lv_tiff *tiff, uint32_t tag, const double **values);
size_t lv_tiff_shorts(const lv_tiff *tiff, uint32_t tag, const uint16_t **values);

// Copies as much of a text tag as fits, or "" if it is missing.
void lv_tiff_text(const lv_tiff *tiff, uint32_t tag, char *text, size_t size);

// ---- Writing

// A private tag. It is omitted if its count is 0. The count of a text is 1.
typedef struct lv_tiff_tag {
    uint32_t tag;
    enum { LV_TIFF_SHORTS, LV_TIFF_DOUBLES, LV_TIFF_TEXT } type;
    const void *values;
    size_t count;
} lv_tiff_tag;

// Writes one band of 32-bit floats, uncompressed so that any program can read it. The stream must be seekable, and the
// size must be within a raster's limits.
bool lv_tiff_write_floats(FILE *stream, const lv_rows *rows, const lv_tiff_tag *tags, size_t tag_count, lv_error *err);
