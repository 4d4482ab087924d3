// A heightmap in memory: a grid of heights, held in its file's own sample type. load.h reads one from a file.
#pragma once

#include "formats/heightmap/georeference.h"
#include "image/raster.h"
#include "terrain/heightfield.h"

// Row 0 is north. Sample (col, row) is at x = col * cell.x, y = (rows - 1 - row) * cell.y.
typedef struct lv_heightmap {
    lv_raster raster;     // of one channel, and at least 2 x 2
    lv_vec2 cell;         // metres between samples
    double offset, scale; // a height is offset + scale * its sample

    double lowest, highest; // set by lv_heightmap_compute_range

    size_t void_count; // samples that had no data in the file, and have been filled in
    uint8_t *voids;    // nonzero for each such sample. NULL if there are none

    lv_georeference *georeference; // owned. NULL if the file has none, or if the options have overridden it
} lv_heightmap;

void lv_heightmap_free(lv_heightmap *map);

// Sets `lowest` and `highest`.
void lv_heightmap_compute_range(lv_heightmap *map);

// Returns a view of the map. The map must not move or change its scale while the view is in use.
lv_heightfield lv_heightmap_heightfield(lv_heightmap *map);

// Returns the heightmap behind a heightfield, or NULL if the heightfield has another source.
const lv_heightmap *lv_heightmap_of_heightfield(const lv_heightfield *heightfield);

// Returns true if the sample nearest to a point was filled in.
bool lv_heightmap_is_void(const lv_heightmap *map, lv_vec2 point);
