// TIFF and BigTIFF: the first image of a file, in strips or tiles, with any compression that libtiff has.
// Integers and floats are kept as they are. A palette, YCbCr or CMYK becomes 8-bit colour.
#pragma once

#include <stdio.h>

#include "image/raster.h"
#include "os/file.h"

bool lv_tiff_has_signature(const lv_file *file);
bool lv_tiff_read(const lv_file *file, lv_raster *raster, lv_error *err);

// For those who need its tags too. The file must outlive it.
typedef struct lv_tiff lv_tiff;

lv_tiff *lv_tiff_open(const lv_file *file, lv_error *err);
void lv_tiff_close(lv_tiff *tiff);

// Zero reads it as a picture.
typedef struct lv_tiff_options {
    bool are_measurements; // a palette or "white is zero" says only how to show the values, and is not applied
    double absent;         // the value of a strip or tile that the file leaves out
} lv_tiff_options;

bool lv_tiff_samples(lv_tiff *tiff, lv_tiff_options options, lv_raster *raster, lv_error *err);

// Leaves the first image for the mask that is zero where it has no data. False if there is none.
bool lv_tiff_find_mask(lv_tiff *tiff);

// Private tags, good until then. Each gives how many values there are: none if the type is another.
size_t lv_tiff_doubles(const lv_tiff *tiff, uint32_t tag, const double **values);
size_t lv_tiff_shorts(const lv_tiff *tiff, uint32_t tag, const uint16_t **values);

// Copies as much as fits. "" if there is none.
void lv_tiff_text(const lv_tiff *tiff, uint32_t tag, char *text, size_t size);

// Writing a TIFF of one band of 32-bit floats. It is not compressed, so that any program can read it.

// A private tag. One with a count of zero is left out, and a text has a count of one.
typedef struct lv_tiff_tag {
    uint32_t tag;
    enum { LV_TIFF_SHORTS, LV_TIFF_DOUBLES, LV_TIFF_TEXT } type;
    const void *values;
    size_t count;
} lv_tiff_tag;

// The stream must be able to seek. The size must be within a raster's limits.
bool lv_tiff_write_floats(FILE *stream, const lv_rows *rows, const lv_tiff_tag *tags, size_t tag_count, lv_error *err);
