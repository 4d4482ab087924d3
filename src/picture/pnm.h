// Netpbm's PGM and PPM, binary or plain, of up to 16 bits. White is the file's own highest possible value.
#pragma once

#include "base/file.h"
#include "picture/raster.h"

// Two letters are too weak a signature, so this asks for a whole header.
bool lv_pnm_has_signature(const lv_file *file);

bool lv_pnm_read(const lv_file *file, lv_raster *raster, lv_error *err);
