// WebP, lossy or lossless. An animation is refused.
#pragma once

#include "base/file.h"
#include "picture/raster.h"

bool lv_webp_has_signature(const lv_file *file);
bool lv_webp_read(const lv_file *file, lv_raster *raster, lv_error *err);
