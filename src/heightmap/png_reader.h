// Heightmaps in PNG: grey of any depth, or grey that was saved as colour or with a palette.
#pragma once

#include "base/file.h"
#include "heightmap/heightmap.h"

bool lv_png_has_signature(const lv_file *file);

// Reads the samples exactly as stored: gamma and colour profiles are about looks, and do not apply to heights.
bool lv_png_read_heightmap(const lv_file *file, lv_log log, lv_heightmap *map, lv_error *err);
