// The readers of the image formats that are only read. load.c lists them.
#pragma once

#include "image/raster.h"
#include "os/file.h"

// Windows bitmaps: palettes of 1 to 8 bits, plain or run-length coded, and colour of 16 to 32 bits.

bool lv_bmp_has_signature(const lv_file *file);
bool lv_bmp_read(const lv_file *file, lv_raster *raster, lv_error *err);

// OpenEXR, as floats: the first part of a file, in lines or tiles. It takes channels R, G and B; or else Y, R, Z or the
// first that there is; and A with either.

bool lv_exr_has_signature(const lv_file *file);
bool lv_exr_read(const lv_file *file, lv_raster *raster, lv_error *err);

// Netpbm's PGM and PPM, binary or plain, of up to 16 bits. White is the file's own highest possible value.

// Two letters are too weak a signature, so this asks for a whole header.
bool lv_pnm_has_signature(const lv_file *file);

bool lv_pnm_read(const lv_file *file, lv_raster *raster, lv_error *err);

// Truevision TGA: grey, colour or with a palette; plain or run-length coded; starting from any corner.

// Only a file of the second version has one, at its end.
bool lv_tga_has_signature(const lv_file *file);

bool lv_tga_read(const lv_file *file, lv_raster *raster, lv_error *err);

// WebP, lossy or lossless. An animation is refused.

bool lv_webp_has_signature(const lv_file *file);
bool lv_webp_read(const lv_file *file, lv_raster *raster, lv_error *err);
