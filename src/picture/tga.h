// Truevision TGA: grey, colour or with a palette; plain or run-length coded; starting from any corner.
#pragma once

#include "base/file.h"
#include "picture/raster.h"

// Only a file of the second version has one, at its end.
bool lv_tga_has_signature(const lv_file *file);

bool lv_tga_read(const lv_file *file, lv_raster *raster, lv_error *err);
