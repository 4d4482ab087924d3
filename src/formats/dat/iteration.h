// The iteration record (0xFFFF0001): which patches a file has had.
#pragma once

#include "formats/dat/reader.h"

typedef struct lv_dat_iteration {
    uint32_t total; // tells one release of a file from another
} lv_dat_iteration;

bool lv_dat_parse_iteration(lv_reader *in, lv_dat_iteration *iteration, lv_error *err);
