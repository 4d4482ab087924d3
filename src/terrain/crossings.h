// Where a straight line on the map crosses the edges of the terrain's triangles. Between two crossings the ground is
// straight too, so the heights at the crossings give its exact profile.
#pragma once

#include "terrain/heightfield.h"

// `fraction` is of the way along the line.
typedef void lv_crossing_visitor(void *context, double fraction);

// Visits the crossings between the two ends, in order. The edge of the map is one. The ends themselves are not.
void lv_crossings_visit(const lv_grid *grid, lv_vec2 from, lv_vec2 to, lv_crossing_visitor *visit, void *context);

// Widens `lowest` and `highest` to the ground along the line. False if any of it has no ground.
bool lv_crossings_height_range(const lv_heightfield *heightfield, lv_vec2 from, lv_vec2 to, double *lowest,
                               double *highest);
