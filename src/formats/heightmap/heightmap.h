// A grid of heights, held in its file's own sample type.
#pragma once

#include "formats/heightmap/georeference.h"
#include "image/raster.h"
#include "terrain/heightfield.h"

// Row 0 is north. Sample (col, row) stands at x = col * cell.x, y = (rows - 1 - row) * cell.y.
typedef struct lv_heightmap {
    lv_raster raster; // of one channel, and at least 2 x 2
    lv_vec2 cell;
    double offset, scale; // a height is offset + scale * its sample

    double lowest, highest; // once it has been surveyed

    size_t void_count; // of samples that the file lacked, and that have been filled in
    uint8_t *voids;    // for each sample, whether it is one of those. NULL if none is

    lv_georeference *georeference; // owned. NULL if the file does not say where it lies, or options have overruled it
} lv_heightmap;

void lv_heightmap_free(lv_heightmap *map);

// Finds the lowest and highest height.
void lv_heightmap_compute_range(lv_heightmap *map);

// The map as land. It must stay where it is, and keep its scale, for as long as the land is used.
lv_heightfield lv_heightmap_heightfield(lv_heightmap *map);

// The other way. NULL for land that is no heightmap.
const lv_heightmap *lv_heightmap_of_heightfield(const lv_heightfield *heightfield);

// Whether the sample nearest to a point was filled in.
bool lv_heightmap_is_void(const lv_heightmap *map, lv_vec2 point);
