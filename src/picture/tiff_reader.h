// TIFF and BigTIFF: the first image of a file, in strips or tiles, with any compression that libtiff has.
// Integers and floats are kept as they are. A palette, YCbCr or CMYK becomes 8-bit colour.
#pragma once

#include "base/file.h"
#include "picture/raster.h"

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
