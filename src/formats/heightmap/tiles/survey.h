// A survey: a small sample of a tile source, which stands in for all of it when its height range, its voids and its sea
// are judged. Its cost is bounded, and it depends only on the files.
#pragma once

#include "formats/heightmap/tiles/source.h"

// `coverage` is the fraction of the grid that the survey stands for. The rest has no tiles. Fails only if nothing could
// be read. The caller frees the samples even on failure.
bool lv_survey(const lv_tile_source *source, lv_samples *survey, double *coverage, lv_error *err);
