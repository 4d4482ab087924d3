// Pictures of the records that are colours: images, SurfaceTextures, Surfaces, Palettes and PaletteSets.
#pragma once

#include "tools/records/fields.h"

// A palette is a pixel for each colour, row by row. The caller frees the image, which is empty for a record of any
// other type.
bool lv_record_preview(const lv_dat_files *files, lv_dat_key key, lv_image *image, lv_error *err);
