#include "math/noise.h"

#include <math.h>

#include "math/random.h"
#include "math/vec.h"

static int wrap(int value, int period) {
    const bool needs_modulo = period && (value < 0 || value >= period); // rare, and slow
    return needs_modulo ? (value % period + period) % period : value;
}

// The dot product of a lattice point's random gradient with the offset (dx, dy).
static double gradient_dot(uint64_t seed, int x, int y, double dx, double dy) {
    const uint64_t bits = lv_random_at(seed, x, y).state;
    return ((double)(bits & 0xFFFF) / 32767.5 - 1) * dx + ((double)(bits >> 48) / 32767.5 - 1) * dy;
}

// Perlin's quintic fade curve.
static double fade(double t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

// Perlin noise. A period of zero means that the noise does not repeat along that axis.
static double gradient_noise(uint64_t seed, double x, double y, int period_x, int period_y) {
    const int i = lv_floor(x), j = lv_floor(y);
    const double s = x - i, t = y - j;
    const int x0 = wrap(i, period_x), x1 = wrap(i + 1, period_x), y0 = wrap(j, period_y), y1 = wrap(j + 1, period_y);
    const double south = lv_lerp(gradient_dot(seed, x0, y0, s, t), gradient_dot(seed, x1, y0, s - 1, t), fade(s));
    const double north =
        lv_lerp(gradient_dot(seed, x0, y1, s, t - 1), gradient_dot(seed, x1, y1, s - 1, t - 1), fade(s));
    return lv_lerp(south, north, fade(t));
}

double lv_noise(uint64_t seed, double x, double y) {
    return gradient_noise(seed, x, y, 0, 0);
}

double lv_noise_fractal(uint64_t seed, double x, double y, int octaves) {
    double sum = 0, amplitude = 1;
    for (int n = 0; n < octaves; n++) {
        sum += amplitude * lv_noise(seed + (uint64_t)n * 1013, x, y);
        // Each octave is also rotated, which hides the lattice.
        const double rotated_x = 1.6 * x - 1.2 * y;
        y = 1.2 * x + 1.6 * y;
        x = rotated_x;
        amplitude /= 2;
    }
    return lv_clamp(sum, -1, 1);
}

double lv_noise_tiled(uint64_t seed, double u, double v, int period_x, int period_y, int octaves) {
    double sum = 0, amplitude = 1;
    for (int n = 0; n < octaves; n++) {
        const double shift = 0.37 * n; // keeps the octaves' zeros apart
        sum += amplitude * gradient_noise(seed + (uint64_t)n * 1013, u * period_x + shift, v * period_y + shift,
                                          period_x, period_y);
        period_x *= 2;
        period_y *= 2;
        amplitude /= 2;
    }
    return lv_clamp(sum, -1, 1);
}

lv_noise_cell lv_noise_cells(uint64_t seed, double u, double v, int count) {
    const double x = u * count, y = v * count;
    double nearest = INFINITY, second = INFINITY, value = 0;
    for (int j = lv_floor(y) - 1; j <= lv_floor(y) + 1; j++) {
        for (int i = lv_floor(x) - 1; i <= lv_floor(x) + 1; i++) {
            lv_random random = lv_random_at(seed, wrap(i, count), wrap(j, count));
            const double dx = i + lv_random_between(&random, 0.15, 0.85) - x;
            const double dy = j + lv_random_between(&random, 0.15, 0.85) - y;
            const double squared = dx * dx + dy * dy;
            second = lv_min(second, lv_max(nearest, squared));
            if (squared < nearest) {
                nearest = squared;
                value = lv_random_between(&random, 0, 1);
            }
        }
    }
    return (lv_noise_cell){(sqrt(second) - sqrt(nearest)) / 2, value};
}
