// Reading and writing OpenEXR, as floats.
#pragma once

#include "formats/image/png.h"

// The pair of functions that load.c needs; see readers.h. Only a file's first part is read, in scanlines or tiles. The
// channels used are R, G and B if all three exist, or else the first of Y, R, Z and any other. A is added as alpha in
// both cases.
bool lv_exr_has_signature(const lv_file *file);
bool lv_exr_read(const lv_file *file, lv_raster *raster, lv_error *err);

// Like lv_exr_read. If there is a string attribute named `text->keyword`, also copies as much of it as fits.
bool lv_exr_read_with_text(const lv_file *file, lv_raster *raster, lv_png_text *text, lv_error *err);

// Writes 32-bit floats, uncompressed, as the channel Y or as equal R, G and B. The text becomes a string attribute. The
// stream must be able to seek, and the caller checks it for errors afterwards.
bool lv_exr_write_grey(FILE *stream, const lv_rows *rows, const lv_png_text *text, bool as_rgb, lv_error *err);
