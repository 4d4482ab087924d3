// Deterministic 2D noise, for generated terrain and textures. Features are about one unit wide.
#pragma once

#include <stdint.h>

// Perlin gradient noise, within -1..1.
double lv_noise(uint64_t seed, double x, double y);

// Fractal Brownian motion (fBm): each octave has twice the frequency and half the amplitude of the last. Within -1..1,
// and mostly within half of that.
double lv_noise_fractal(uint64_t seed, double x, double y, int octaves);

// Tileable fBm. u and v run 0..1 across the tile, which is `period_x` by `period_y` features large.
double lv_noise_tiled(uint64_t seed, double u, double v, int period_x, int period_y, int octaves);

// A sample of Worley (cellular) noise.
typedef struct lv_noise_cell {
    double edge;  // approximate distance to the cell's border, (F2 - F1) / 2, in cell widths
    double value; // 0..1, constant within a cell
} lv_noise_cell;

// Tileable Worley noise. u and v run 0..1 across the tile, which has `count` cells along a side.
lv_noise_cell lv_noise_cells(uint64_t seed, double u, double v, int count);
