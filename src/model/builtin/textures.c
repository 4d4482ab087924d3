#include "model/builtin/textures.h"

#include <assert.h>

#include "math/noise.h"
#include "math/random.h"
#include "model/builtin/builtin.h"
#include "os/thread.h"

// Returns the colour at (u, v), each 0..1, with v downwards. Opposite edges must match, so that the texture tiles.
typedef lv_rgba texture_function(double u, double v);

static double fraction(double value) {
    return value - lv_floor(value);
}

// A pseudo-random number in 0..1 that depends only on the arguments.
static double hash_fraction(uint64_t seed, int x, int y) {
    lv_random random = lv_random_at(seed, x, y);
    return lv_random_between(&random, 0, 1);
}

// Warmth is -1 (bluish) to 1 (reddish).
static lv_rgba grey(double level, double warmth) {
    return (lv_rgba){lv_image_byte(level * (1 + 0.07 * warmth)), lv_image_byte(level),
                     lv_image_byte(level * (1 - 0.1 * warmth)), 255};
}

// A point's position in a brick pattern, in which each row of blocks is shifted against the one above.
typedef struct block {
    double s, t;  // 0..1 across and down the block
    double value; // random, 0..1, and constant over one block
} block;

static block block_at(uint64_t seed, double u, double v, int across, int down) {
    const int row = lv_floor(fraction(v) * down);
    const double x = fraction(u + (row * 0.5 + hash_fraction(seed, -1, row) * 0.3) / across) * across;
    return (block){fraction(x), fraction(v * down), hash_fraction(seed, lv_floor(x), row)};
}

// For a coordinate of 0..1 across a stripe: 0 at either edge, rising to 1 at `width` from the edge.
static double away_from_edge(double across, double width) {
    return lv_smoothstep(0, width, lv_min(across, 1 - across));
}

static lv_rgba plaster(double u, double v) {
    const double stain = lv_noise_tiled(1, u, v, 3, 2, 3);
    return grey(0.9 + 0.07 * stain + 0.04 * lv_noise_tiled(2, u, v, 48, 48, 1), -stain);
}

static lv_rgba planks(double u, double v) {
    const double board = hash_fraction(3, lv_floor(u * 8), 0);
    const double grain = lv_noise_tiled(4, u, fraction(v + board), 48, 3, 2);
    return grey((0.7 + 0.2 * board + 0.16 * grain) * lv_lerp(0.45, 1, away_from_edge(fraction(u * 8), 0.09)),
                board - 0.5);
}

static lv_rgba masonry(double u, double v) {
    const double rough = lv_noise_tiled(5, u, v, 12, 12, 3);
    const block stone = block_at(6, u + 0.012 * rough, v + 0.012 * lv_noise_tiled(7, u, v, 6, 6, 1), 5, 9);
    const double face = away_from_edge(stone.s, 0.06) * away_from_edge(stone.t, 0.12);
    return grey(lv_lerp(0.48, 0.68 + 0.22 * stone.value + 0.14 * rough - 0.08 * stone.t, face),
                2 * fraction(stone.value * 7) - 1);
}

static lv_rgba tall_masonry(double u, double v) {
    return masonry(u, fraction(2 * v));
}

static lv_rgba bricks(double u, double v) {
    const block brick = block_at(28, u, v, 12, 36);
    const double face = away_from_edge(brick.s, 0.06) * away_from_edge(brick.t, 0.2);
    return grey(lv_lerp(0.9, 0.66 + 0.2 * brick.value, face) + 0.08 * lv_noise_tiled(29, u, v, 4, 4, 2),
                2 * fraction(brick.value * 7) - 1);
}

static lv_rgba gravel(double u, double v) {
    return grey(0.76 + 0.1 * lv_noise_tiled(30, u, v, 3, 3, 3) + 0.12 * lv_noise_tiled(31, u, v, 56, 56, 1), 0);
}

static lv_rgba cobbles(double u, double v) {
    const lv_noise_cell stone = lv_noise_cells(8, u, v, 7);
    const double top = 0.7 + 0.2 * stone.value + 0.1 * lv_noise_tiled(9, u, v, 16, 16, 2);
    return grey(lv_lerp(0.44, top, lv_smoothstep(0, 0.07, stone.edge)), 2 * fraction(stone.value * 7) - 1);
}

static lv_rgba roof_tiles(double u, double v) {
    const block tile = block_at(10, u, v, 10, 8);
    const double overlapped = lv_lerp(0.5, 1, lv_smoothstep(0, 0.45, tile.t));
    const double level = 0.72 + 0.22 * tile.value + 0.14 * lv_noise_tiled(11, u, v, 3, 3, 3);
    return grey(level * overlapped * lv_lerp(0.6, 1, away_from_edge(tile.s, 0.1)), 2 * fraction(tile.value * 7) - 1);
}

static lv_rgba thatch(double u, double v) {
    const double straw = lv_noise_tiled(12, u, v, 64, 5, 2), weather = lv_noise_tiled(13, u, v, 3, 3, 2);
    const double course = fraction(v * 4 + 0.3 * straw + 0.2 * weather);
    return grey((0.82 + 0.24 * straw + 0.1 * weather) * lv_lerp(0.78, 1, lv_smoothstep(0, 0.5, course)), weather);
}

static lv_rgba window(double u, double v) {
    const bool glass = away_from_edge(u, 0.1) == 1 && away_from_edge(v, 0.08) == 1 && fabs(u - 0.5) > 0.025 &&
                       fabs(v - 0.36) > 0.016 && fabs(v - 0.64) > 0.016;
    const double reflection = lv_smoothstep(1.3, 0.2, v + 0.5 * u);
    return glass ? grey(0.13 + 0.3 * reflection, -3) : grey(0.86, 0.5);
}

static lv_rgba bark(double u, double v) {
    return grey(0.6 + 0.75 * fabs(lv_noise_tiled(14, u, v, 10, 3, 3)), 0);
}

static double rock_pattern(double u, double v) {
    const double rough = lv_noise_tiled(15, u, v, 5, 5, 5);
    const lv_noise_cell slab = lv_noise_cells(16, u + 0.07 * rough, v + 0.07 * lv_noise_tiled(17, u, v, 4, 4, 3), 6);
    return 0.44 + 0.36 * rough + 0.2 * slab.value - 0.16 * slab.value * lv_smoothstep(0.07, 0, slab.edge);
}

static lv_rgba rock(double u, double v) {
    return grey(0.4 + 0.7 * rock_pattern(u, v), 0);
}

// The brightness of the top leaf at a point, or 0 where there is none. Leaves lie on a jittered grid of `count` by
// `count`, and only within `radius` of the centre.
static double leaf_at(double u, double v, int count, double radius) {
    const double x = u * count, y = v * count;
    double top = 0;
    for (int j = lv_floor(y) - 1; j <= lv_floor(y) + 1; j++) {
        for (int i = lv_floor(x) - 1; i <= lv_floor(x) + 1; i++) {
            lv_random random = lv_random_at(18, (i + count) % count, (j + count) % count);
            const double stem_x = i + lv_random_between(&random, 0, 1), stem_y = j + lv_random_between(&random, 0, 1);
            const double from_middle = lv_vec2_length((lv_vec2){stem_x / count - 0.5, stem_y / count - 0.5});
            if (from_middle > radius * lv_random_between(&random, 0.62, 1))
                continue;
            const double lean = lv_random_between(&random, -2, 2), length = sqrt(1 + lean * lean);
            const double along = ((x - stem_x) * lean + (y - stem_y)) / length;
            const double across = ((x - stem_x) - (y - stem_y) * lean) / length;
            if (fabs(across) < 0.46 * (1 - along * along / 0.8))
                top = lv_max(top, lv_random_between(&random, 0.62, 0.98) + (across > 0 ? 0.04 : 0));
        }
    }
    return top;
}

static lv_rgba foliage(double u, double v) {
    const double leaf = lv_max(0.5, leaf_at(u, v, 18, INFINITY));
    return grey(leaf + 0.2 * lv_noise_tiled(19, u, v, 4, 4, 1), 5 * (leaf - 0.75));
}

static lv_rgba leaf_card(double u, double v) {
    const double leaf = leaf_at(u, v, 18, 0.45);
    return leaf > 0 ? grey(leaf, 5 * (leaf - 0.75)) : (lv_rgba){0};
}

static lv_rgba boughs(double u, double v) {
    const double needles = lv_noise_tiled(20, u, v, 40, 9, 2);
    const double from_stem = 2 * fabs(fraction(u * 4) - 0.5);
    const double tip = 0.92 - 0.14 * hash_fraction(21, lv_floor(u * 4), 0) - 0.28 * from_stem + 0.2 * needles;
    return v < lv_min(tip, 0.95) ? grey(0.8 + 0.42 * needles - 0.16 * from_stem, 4 * (v - 0.6)) : (lv_rgba){0};
}

static lv_rgba patterns(double u, double v) {
    const double grass = 0.5 + 0.22 * lv_noise_tiled(22, u, v, 8, 8, 3) + 0.42 * lv_noise_tiled(23, u, v, 56, 56, 2);
    const lv_noise_cell pebble = lv_noise_cells(24, u, v, 36);
    const double grit = 0.48 + 0.26 * lv_noise_tiled(25, u, v, 6, 6, 2) + 0.2 * lv_noise_tiled(26, u, v, 96, 96, 1) +
                        (pebble.value > 0.86 ? 0.3 * lv_smoothstep(0.04, 0.16, pebble.edge) : 0);
    return (lv_rgba){lv_image_byte(grass), lv_image_byte(rock_pattern(u, v)), lv_image_byte(grit),
                     lv_image_byte(0.5 + 0.62 * lv_noise_tiled(27, u, v, 4, 4, 5))};
}

static const struct {
    texture_function *colour_at; // a facade has that of its wall
    int side;                    // pixels
    double size;                 // metres
    bool is_alpha_tested;
} SURFACES[LV_BUILTIN_SURFACE_COUNT] = {
    [LV_PLASTER] = {plaster, 128, 3, false},
    [LV_PLANKS] = {planks, 256, 2, false},
    [LV_MASONRY] = {masonry, 256, 2.8, false},
    [LV_COBBLES] = {cobbles, 256, 3.2, false},
    [LV_ROOF_TILES] = {roof_tiles, 256, 3.2, false},
    [LV_THATCH] = {thatch, 256, 3.2, false},
    [LV_WINDOW] = {window, 128, 1, false},
    [LV_BARK] = {bark, 128, 1.5, false},
    [LV_ROCK] = {rock, 128, 2.5, false},
    [LV_FOLIAGE] = {foliage, 128, 3, false},
    [LV_LEAF_CARD] = {leaf_card, 256, 1, true},
    [LV_BOUGHS] = {boughs, 256, 1, true},
    [LV_BRICKS] = {bricks, 256, 3, false},
    [LV_GRAVEL] = {gravel, 128, 8, false},
    [LV_DOOR] = {planks, 256, 1, false},
    [LV_FACADE_PLASTER] = {plaster, 256, LV_BAY_SIZE, false},
    [LV_FACADE_STONE] = {masonry, 256, LV_BAY_SIZE, false},
    [LV_FACADE_BRICK] = {bricks, 256, LV_BAY_SIZE, false},
    [LV_FACADE_TIMBER] = {planks, 256, LV_BAY_SIZE, false},
    [LV_FACADE_FLATS] = {plaster, 256, LV_BAY_SIZE, false},
    [LV_FACADE_GLASS] = {plaster, 256, LV_BAY_SIZE, false},
    [LV_FACADE_SHOP] = {plaster, 256, LV_BAY_SIZE, false},
    [LV_FACADE_LANCET] = {tall_masonry, 256, LV_BAY_SIZE, false},
};

lv_material lv_builtin_surface_material(lv_builtin_surface surface) {
    // The cutoff is under a half, because foliage would otherwise thin out in the smaller mipmaps.
    const bool is_alpha_tested = SURFACES[surface].is_alpha_tested;
    return (lv_material){.texture = lv_asset_id(LV_ASSET_BUILTIN, surface),
                         .cutoff = is_alpha_tested ? 0.4F : 0,
                         .two_sided = is_alpha_tested,
                         .no_collision = is_alpha_tested || surface == LV_FOLIAGE};
}

double lv_builtin_surface_size(lv_builtin_surface surface) {
    return SURFACES[surface].size;
}

typedef struct paint_job {
    texture_function *colour_at;
    lv_image *image;
} paint_job;

static void paint_row(void *context, int y) {
    const paint_job *job = context;
    for (int x = 0; x < job->image->width; x++)
        *lv_image_at(job->image, x, y) = job->colour_at((x + 0.5) / job->image->width, (y + 0.5) / job->image->height);
}

static bool paint_image(texture_function *colour_at, int side, lv_image *image, lv_error *err) {
    if (!lv_image_new(image, side, side, err))
        return false;
    lv_parallel_for(side, paint_row, &(paint_job){colour_at, image});
    return true;
}

bool lv_builtin_texture(lv_texture_id id, lv_image *image, lv_error *err) {
    const uint64_t surface = lv_asset_key(id);
    assert(surface < LV_BUILTIN_SURFACE_COUNT);
    if (!paint_image(SURFACES[surface].colour_at, SURFACES[surface].side, image, err))
        return false;
    for (int y = 0; surface >= LV_DOOR && y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            *lv_image_at(image, x, y) = lv_facade_paint((lv_builtin_surface)surface, *lv_image_at(image, x, y),
                                                        (x + 0.5) / image->width, (y + 0.5) / image->height);
    lv_image_fill_transparent(image);
    return true;
}

bool lv_builtin_patterns(lv_image *image, lv_error *err) {
    return paint_image(patterns, 256, image, err);
}
