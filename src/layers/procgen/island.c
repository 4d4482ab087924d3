#include "layers/procgen/island.h"

#include "math/noise.h"
#include "os/thread.h"

enum { SIDE = 513, TERRACES = 4 };

// Metres. One step of a 16-bit sample is 1 cm, and the sea is at zero.
#define CELL 6.0
#define EXTENT (CELL * (SIDE - 1))
#define SEA_BED (-30.0)
#define HEIGHT_STEP 0.01

// A level terrace is made for each village, which lv_populate then finds. A porch there is coplanar with the terrain,
// and so shows what the nudge is for.
#define TERRACE_RADIUS 106.0
#define TERRACE_FADE 195.0
#define TERRACE_SPACING 620.0
#define MIN_TERRACE_HEIGHT 5.0

typedef struct island {
    uint64_t seed;
    lv_vec3 terraces[TERRACES];
    lv_raster *raster;
} island;

// Ridged multifractal noise, 0..1: sharp ridges, with finer ones only on their flanks.
static double ridged_noise(uint64_t seed, lv_vec2 p) {
    double sum = 0, strength = 0.56, weight = 1;
    for (uint64_t octave = 0; octave < 6; octave++) {
        const double noise = lv_noise(seed + octave, p.x, p.y);
        const double crest = lv_max(0, 1.04 - 1.5 * sqrt(noise * noise + 0.001));
        sum += strength * weight * crest * crest;
        weight = lv_clamp(1.5 * weight * crest * crest, 0.15, 1);
        strength *= 0.47;
        p = (lv_vec2){1.7 * p.x - 1.15 * p.y, 1.15 * p.x + 1.7 * p.y};
    }
    return sum;
}

// The height before the terraces are levelled.
static double natural_height(uint64_t island_seed, lv_vec2 point) {
    const uint64_t seed = island_seed * 100;
    const lv_vec2 p = {2 * point.x / EXTENT - 1, 2 * point.y / EXTENT - 1};
    const double from_middle = lv_vec2_length(p);
    const double offshore = lv_smoothstep(0.8, 0.99, from_middle);
    if (offshore == 1)
        return SEA_BED;
    // Above zero is land; bays and headlands come from the noise.
    const double coast = lv_noise_fractal(seed, 1.9 * p.x + 0.3, 1.9 * p.y + 0.6, 5);
    const double inland = 0.4 - 0.8 * from_middle * from_middle + 0.5 * coast;
    const double shelf = inland > 0 ? 55 * inland : 130 * inland;
    const double hills = 40 * (0.5 + lv_noise_fractal(seed + 1, 5 * p.x, 5 * p.y, 4));
    const double bend = 0.25 * lv_noise(seed + 2, 4 * p.x, 4 * p.y);
    const double peaks = 260 * ridged_noise(seed + 10, (lv_vec2){2.4 * p.x + bend + 0.4, 2.4 * p.y - bend + 0.2});
    const double z = shelf + hills * lv_smoothstep(0, 0.22, inland) + peaks * lv_smoothstep(0.07, 0.6, inland);
    return lv_lerp(lv_max(z, SEA_BED), SEA_BED, offshore);
}

// Lower is better: gentle ground, a little above the sea, with water in sight.
static double terrace_cost(uint64_t seed, lv_vec3 at) {
    double unevenness = 0, lowest_near = INFINITY;
    for (int heading = 0; heading < 360; heading += 60) {
        unevenness += fabs(natural_height(seed, lv_vec2_towards(lv_vec3_xy(at), heading, TERRACE_RADIUS)) - at.z) / 6;
        lowest_near = lv_min(lowest_near, natural_height(seed, lv_vec2_towards(lv_vec3_xy(at), heading, TERRACE_FADE)));
    }
    return unevenness + 0.8 * fabs(at.z - 11) + 0.6 * fabs(lowest_near + 2);
}

static void choose_terraces(island *isle) {
    enum { GRID_SIDE = 24 }; // candidate sites along each side
    struct {
        lv_vec3 at;
        double cost;
    } candidates[GRID_SIDE * GRID_SIDE];
    for (int i = 0; i < GRID_SIDE * GRID_SIDE; i++) {
        const int col = i % GRID_SIDE, row = i / GRID_SIDE;
        const lv_vec2 p = {EXTENT * lv_lerp(0.15, 0.85, col / (GRID_SIDE - 1.0)),
                           EXTENT * lv_lerp(0.15, 0.85, row / (GRID_SIDE - 1.0))};
        candidates[i].at = (lv_vec3){p.x, p.y, natural_height(isle->seed, p)};
        candidates[i].cost = terrace_cost(isle->seed, candidates[i].at);
    }
    for (int terrace = 0; terrace < TERRACES; terrace++) {
        int best = 0;
        for (int i = 1; i < GRID_SIDE * GRID_SIDE; i++)
            if (candidates[i].cost < candidates[best].cost)
                best = i;
        const lv_vec3 at = candidates[best].at;
        isle->terraces[terrace] = (lv_vec3){at.x, at.y, lv_max(MIN_TERRACE_HEIGHT, round(at.z))};
        for (int i = 0; i < GRID_SIDE * GRID_SIDE; i++)
            if (lv_vec2_distance(lv_vec3_xy(candidates[i].at), lv_vec3_xy(at)) < TERRACE_SPACING)
                candidates[i].cost = INFINITY;
    }
}

static void make_row(void *context, int row) {
    island *isle = context;
    for (int col = 0; col < SIDE; col++) {
        const lv_vec2 p = {col * CELL, (SIDE - 1 - row) * CELL};
        double z = natural_height(isle->seed, p);
        for (int i = 0; i < TERRACES; i++) {
            const double distance = lv_vec2_distance(p, lv_vec3_xy(isle->terraces[i]));
            z = lv_lerp(isle->terraces[i].z, z, lv_smoothstep(TERRACE_RADIUS, TERRACE_FADE, distance));
        }
        lv_raster_set(isle->raster, lv_raster_index(isle->raster, col, row),
                      lv_clamp((z - SEA_BED) / HEIGHT_STEP, 0, UINT16_MAX));
    }
}

bool lv_island_raster(uint64_t seed, lv_raster *raster, lv_error *err) {
    island isle = {.seed = seed, .raster = raster};
    if (!lv_raster_new(raster, SIDE, SIDE, 1, LV_SAMPLE_U16, err))
        return false;
    choose_terraces(&isle);
    lv_parallel_for(SIDE, make_row, &isle);
    return true;
}

lv_heightmap_options lv_island_scale(void) {
    return (lv_heightmap_options){.cell_size = {CELL, CELL},
                                  .has_height_range = true,
                                  .height_range = {SEA_BED, SEA_BED + HEIGHT_STEP * UINT16_MAX}};
}

int lv_island_villages(void) {
    return TERRACES;
}
