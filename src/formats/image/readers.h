// The readers of most image formats. png.h, jpeg.h, tiff.h and exr.h have the others, and the FORMATS
// table in load.c lists them all.
//
// Each format has two functions. lv_X_has_signature looks at the file's content. lv_X_read fills an empty raster, which
// the caller frees even on failure; its errors do not name the file.
#pragma once

#include "image/raster.h"
#include "os/file.h"

// Windows bitmaps: palettes of 1 to 8 bits, plain or run-length encoded, and colour of 16 to 32 bits.
bool lv_bmp_has_signature(const lv_file *file);
bool lv_bmp_read(const lv_file *file, lv_raster *raster, lv_error *err);

// Netpbm's PGM and PPM, binary or ASCII, of up to 16 bits. White is the header's maximum value. Two characters are too
// weak a signature, so the check requires a whole valid header.

bool lv_pnm_has_signature(const lv_file *file);
bool lv_pnm_read(const lv_file *file, lv_raster *raster, lv_error *err);

// Truevision TGA: greyscale, colour or paletted, optionally run-length encoded, with its origin in any corner. Only
// version 2 files have a signature, which is at the end.

bool lv_tga_has_signature(const lv_file *file);
bool lv_tga_read(const lv_file *file, lv_raster *raster, lv_error *err);

// WebP, lossy or lossless. An animation is refused.

bool lv_webp_has_signature(const lv_file *file);
bool lv_webp_read(const lv_file *file, lv_raster *raster, lv_error *err);
