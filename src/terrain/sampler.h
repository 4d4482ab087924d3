// The ground under a point: the mesh's own triangle, never nudged. All of it is safe from any number of threads.
// Each function is false where there is no ground. Edges count as ground.
#pragma once

#include "terrain/heightfield.h"

// Metres. The cell and landblock of a dat world, and the default for a heightmap that gives none.
#define LV_STANDARD_CELL 24.0
#define LV_STANDARD_BLOCK (LV_BLOCK_SIDE * LV_STANDARD_CELL)

// Cells. A point computed as (samples - 1) * cell size must count as on the map, however that product was rounded.
#define LV_EDGE_SLACK 1e-9

typedef struct lv_ground {
    double z;
    lv_vec3 normal; // of the triangle, unit length
} lv_ground;

// On a loaded landblock (a patch of level 0). `local` is in metres from its south-west corner.
bool lv_sample_block(const lv_patch *block, lv_vec2 local, lv_ground *ground);

// On the raw height bytes of dat landblock (bx, by), in file order (9 * east + north), and the Region's height table.
bool lv_sample_bytes(const uint8_t bytes[LV_PATCH_SAMPLES], const float table[256], int bx, int by, lv_vec2 local,
                     lv_ground *ground);

// Anywhere on the map. It reads only the cell's four corners, and answers as lv_sample_block does.
bool lv_sample_heightfield(const lv_heightfield *heightfield, lv_vec2 point, lv_ground *ground);

// The very same height with no normal, which is quicker, or `otherwise` where there is no ground.
double lv_sample_height_or(const lv_heightfield *heightfield, lv_vec2 point, double otherwise);

// The very same heights for many points, and NaN where there is no ground. It is quicker than asking one by one.
void lv_sample_heights(const lv_heightfield *heightfield, const lv_vec2 *points, size_t count, double *heights);
