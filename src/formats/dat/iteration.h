// The iteration record (0xFFFF0001), which says how many patches have been applied to a file.
#pragma once

#include "formats/dat/reader.h"

typedef struct lv_dat_iteration {
    uint32_t total; // identifies the release of the file
} lv_dat_iteration;

bool lv_dat_parse_iteration(lv_reader *in, lv_dat_iteration *iteration, lv_error *err);
