// Files that are nothing but samples, with the north row first.
#pragma once

#include "heightmap/reading.h"

#define LV_RAW_EXTENSIONS ".raw .r8 .r16 .r32"

// The size and type come from the options, the extension and the file's length.
bool lv_raw_read(const lv_file *file, lv_reading *r, lv_error *err);

// An SRTM tile: one square degree of big-endian 16-bit metres, whose name says where it is.
bool lv_hgt_read(const lv_file *file, lv_reading *r, lv_error *err);
