// The sampler: the height and normal of the ground under a point. It uses the mesh's own triangle, without the nudge.
// The functions that return bool are false where there is no ground; edges count as ground. All are thread-safe.
//
//     lv_ground ground;
//     if (lv_sample_heightfield(heightfield, (lv_vec2){110, 26}, &ground))
//         printf("%f m, slope %f degrees\n", ground.z, lv_degrees(acos(ground.normal.z)));
#pragma once

#include "terrain/heightfield.h"

// Metres. The cell and landblock sizes of a dat world, and the defaults for a heightmap that gives no cell size.
#define LV_STANDARD_CELL 24.0
#define LV_STANDARD_BLOCK (LV_BLOCK_SIDE * LV_STANDARD_CELL)

// In cells. A point computed as (samples - 1) * cell size must count as on the map, however that product was rounded.
#define LV_EDGE_TOLERANCE 1e-9

typedef struct lv_ground {
    double z;
    lv_vec3 normal; // of the triangle, unit length
} lv_ground;

// A point within a cell.
typedef struct lv_cell_point {
    int gx, gy;  // its south-west sample
    double s, t; // the fractions east and north
} lv_cell_point;

// False off the map, which gives the nearest point on it.
bool lv_cell_point_of(const lv_grid *grid, lv_vec2 point, lv_cell_point *cell);

// Samples a loaded landblock (a patch of level 0). `local` is in metres from its south-west corner.
bool lv_sample_block(const lv_patch *block, lv_vec2 local, lv_ground *ground);

// Samples the raw height bytes of dat landblock (bx, by), in file order (9 * east + north), using the Region's height
// table.
bool lv_sample_bytes(const uint8_t bytes[LV_PATCH_SAMPLES], const float table[256], int bx, int by, lv_vec2 local,
                     lv_ground *ground);

// Samples anywhere on the map. Reads only the cell's four corners, and gives the same result as lv_sample_block.
bool lv_sample_heightfield(const lv_heightfield *heightfield, lv_vec2 point, lv_ground *ground);

// Returns exactly the same height, or `otherwise` where there is no ground. Faster, because it computes no normal.
double lv_sample_height_or(const lv_heightfield *heightfield, lv_vec2 point, double otherwise);

// The same heights for many points, with NaN where there is no ground. Faster than one call for each point.
void lv_sample_heights(const lv_heightfield *heightfield, const lv_vec2 *points, size_t count, double *heights);
