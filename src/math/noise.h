// Smooth repeatable noise, for generated land and textures. Features are about one unit wide.
#pragma once

#include <stdint.h>

// Gradient noise, within -1..1.
double lv_noise(uint64_t seed, double x, double y);

// A sum of octaves, each twice as fine and half as strong as the last. Within -1..1, and mostly within half of that.
double lv_noise_fractal(uint64_t seed, double x, double y, int octaves);

// The same over a tile that repeats: u and v run 0..1 across it, and it is `across` by `down` features large.
double lv_noise_tiled(uint64_t seed, double u, double v, int across, int down, int octaves);

// A point's place in a repeating pattern of irregular cells, `count` to a side.
typedef struct lv_noise_cell {
    double edge;  // distance to the cell's border, in cell widths
    double value; // 0..1, the same all over one cell
} lv_noise_cell;

lv_noise_cell lv_noise_cells(uint64_t seed, double u, double v, int count);
