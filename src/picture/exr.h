// OpenEXR, as floats: the first part of a file, in lines or tiles. It takes channels R, G and B; or else Y, R, Z or the
// first that there is; and A with either.
#pragma once

#include "base/file.h"
#include "picture/raster.h"

bool lv_exr_has_signature(const lv_file *file);
bool lv_exr_read(const lv_file *file, lv_raster *raster, lv_error *err);
