// A heightmap: a grid of heights in its file's own sample type. It is held in memory, or if it is too large for that,
// read on demand. load.h opens one.
#pragma once

#include "formats/geo/georeference.h"
#include "formats/heightmap/samples.h"
#include "os/path.h"
#include "terrain/heightfield.h"

typedef struct lv_height_pages lv_height_pages;

// How landview 0.1.0 scaled the same file.
typedef struct lv_version1_scale {
    lv_vec2 cell;         // without --cell-size. Zero if it cannot have differed
    double height_factor; // its heights were ours times this
} lv_version1_scale;

// Row 0 is north. Sample (col, row) is at x = col * cell.x, y = (rows - 1 - row) * cell.y.
typedef struct lv_heightmap {
    lv_raster raster;     // of one channel, and at least 2 x 2
    lv_vec2 cell;         // metres between samples
    double offset, scale; // a height is offset + scale * its sample
    lv_diagonal_rule diagonals;

    // NULL for a map in memory. Otherwise the raster has no samples, there are no `voids`, and the height range, the
    // counts and the sea are estimates.
    lv_height_pages *pages;
    size_t tile_count; // 0 if it is one file

    double lowest, highest; // set by lv_heightmap_compute_range

    bool is_unplaced_land;                  // it seems to be real land, but does not say where on Earth
    bool is_cell_guessed, is_range_guessed; // the file has no scale, and the options gave none

    size_t void_count, not_land_count; // the samples that had no data in the file, and those of them that are not land
    uint8_t *voids;                    // an lv_void_state for each sample. NULL if all have data
    bool has_sea;                      // it is on a globe, and a wide region of zeros reaches its edge

    lv_georeference *georeference; // owned. NULL if the file does not say where it lies
    lv_paths files;                // the sidecars and other files that it was read from
    lv_version1_scale version1;
} lv_heightmap;

void lv_heightmap_free(lv_heightmap *map);

// Sets `lowest` and `highest`.
void lv_heightmap_compute_range(lv_heightmap *map);

// Returns a view of the map. The map must not move or change its scale while the view is in use.
lv_heightfield lv_heightmap_heightfield(lv_heightmap *map);

// The same, but it has ground everywhere: the voids that are not land are filled like any others. A map that is
// read on demand does not fill them.
lv_heightfield lv_heightmap_filled_heightfield(lv_heightmap *map);

// Returns the heightmap behind a heightfield, without any shaping, or NULL if the heightfield has another source.
const lv_heightmap *lv_heightmap_of_heightfield(const lv_heightfield *heightfield);

// Returns true if the sample nearest to a point had no data.
bool lv_heightmap_is_void(const lv_heightmap *map, lv_vec2 point);

// Returns true if the height at a point depends on a sample that had no data.
bool lv_heightmap_is_filled(const lv_heightmap *map, lv_vec2 point);
