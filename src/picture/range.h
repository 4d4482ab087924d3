// The extremes of a raster's samples.
#pragma once

#include "picture/raster.h"

typedef struct lv_raster_range {
    double least, most; // of the samples that are numbers
    bool has_nan;
} lv_raster_range;

// Reads them all, on every core.
lv_raster_range lv_raster_range_of(const lv_raster *raster);
