// Windows bitmaps: palettes of 1 to 8 bits, plain or run-length coded, and colour of 16 to 32 bits.
#pragma once

#include "base/file.h"
#include "picture/raster.h"

bool lv_bmp_has_signature(const lv_file *file);
bool lv_bmp_read(const lv_file *file, lv_raster *raster, lv_error *err);
