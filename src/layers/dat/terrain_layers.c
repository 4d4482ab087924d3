#include "layers/dat/terrain_layers.h"

#include "core/hash.h"
#include "layers/dat/textures.h"
#include "terrain/sampler.h"

// Bit masks of cell corners.
enum { SW = 1 << LV_SW, SE = 1 << LV_SE, NE = 1 << LV_NE, NW = 1 << LV_NW, ALL = SW | SE | NE | NW };

// A bit mask of the terrain types that are water: running, still, shallow, still shallow, deep, and imitation running.
#define WATER_TYPES (UINT64_C(0x1F) << 16 | UINT64_C(1) << 22)

#define ROAD_HALF_WIDTH 5.0 // metres from the line between a road's vertices

static void copy_masks(lv_dat_terrain_layers *layers, lv_dat_mask_use use, lv_dat_masks masks) {
    int at = layers->first[use];
    for (uint32_t i = 0; i < masks.count && i < LV_MAX_TERRAIN_MASKS / LV_DAT_MASK_USES; i++, at++) {
        layers->masks[at] = lv_dat_texture_id(masks.items[i].texture, 0, false);
        layers->corners[at] = masks.items[i].corners;
    }
    layers->first[use + 1] = at;
}

static void add_fallback_masks(lv_dat_terrain_layers *layers) {
    static const uint32_t corners[] = {NW, NW | SW, NW | SW, NW | SE, NW};
    static const int first[] = {0, 1, 2, LV_COUNT(corners)};
    for (int i = 0; i < (int)LV_COUNT(corners); i++) {
        layers->corners[i] = corners[i];
        layers->masks[i] = lv_fallback_mask(corners[i], i >= first[LV_DAT_ROAD_MASKS]);
    }
    for (int use = 0; use <= LV_DAT_MASK_USES; use++)
        layers->first[use] = first[use];
}

void lv_dat_terrain_layers_of(const lv_dat_region *region, lv_dat_terrain_layers *layers) {
    *layers = (lv_dat_terrain_layers){0};
    for (int type = 0; type < LV_DAT_TERRAIN_TEXTURES; type++) {
        const lv_dat_terrain_texture texture = region->grounds[type];
        layers->types[type] = (lv_terrain_type){
            texture.texture ? lv_dat_texture_id(texture.texture, 0, false) : lv_fallback_terrain_texture(type),
            (uint8_t)lv_clamp(texture.repeats, 1, UINT8_MAX), WATER_TYPES >> type & 1};
    }
    for (lv_dat_mask_use use = 0; use < LV_DAT_MASK_USES; use++)
        copy_masks(layers, use, region->masks[use]);
    if (!layers->first[LV_DAT_MASK_USES])
        add_fallback_masks(layers);
}

static inline uint32_t corner_bits(unsigned word, int corner) {
    return lv_dat_word_road(word) << (26 - 2 * corner) | lv_dat_word_type(word) << (15 - 5 * corner);
}

// `word` points to the cell's south-west vertex in its landblock's array of terrain words.
static inline uint32_t code_at(const uint16_t *word) {
    return 1U << 28 | corner_bits(word[0], LV_SW) | corner_bits(word[LV_PATCH_SIDE], LV_SE) |
           corner_bits(word[LV_PATCH_SIDE + 1], LV_NE) | corner_bits(word[1], LV_NW);
}

uint32_t lv_dat_pal_code(const lv_dat_landblock *block, int cx, int cy) {
    return code_at(&block->terrain[LV_PATCH_SIDE * cx + cy]);
}

void lv_dat_pal_codes(const lv_dat_landblock *block, uint32_t codes[LV_BLOCK_CELLS]) {
    uint32_t by_vertex[LV_PATCH_SAMPLES - LV_PATCH_SIDE - 1]; // one contiguous loop, which the compiler vectorises
    for (size_t vertex = 0; vertex < LV_COUNT(by_vertex); vertex++)
        by_vertex[vertex] = code_at(&block->terrain[vertex]);
    for (int cy = 0; cy < LV_BLOCK_SIDE; cy++)
        for (int cx = 0; cx < LV_BLOCK_SIDE; cx++)
            *codes++ = by_vertex[LV_PATCH_SIDE * cx + cy];
}

static uint8_t type_at(uint32_t code, int corner) {
    return code >> (15 - 5 * corner) & 31;
}

static unsigned road_corners(uint32_t code) {
    unsigned corners = 0;
    for (int corner = 0; corner < LV_CORNERS; corner++)
        corners |= (unsigned)((code >> (26 - 2 * corner) & 3) != 0) << corner;
    return corners;
}

static uint8_t base_type(uint32_t code) {
    for (int a = 0; a < LV_CORNERS; a++)
        for (int b = a + 1; b < LV_CORNERS; b++)
            if (type_at(code, a) == type_at(code, b))
                return type_at(code, a);
    return type_at(code, LV_SW);
}

// Adds a layer with the first mask that can be rotated to cover these corners. The search starts at the mask that the
// code's hash picks, and only roads go on to try others.
static void add_layer(const lv_dat_terrain_layers *layers, uint32_t code, lv_dat_mask_use use, uint8_t type,
                      unsigned corners, lv_layer_stack *stack) {
    const int first = layers->first[use], count = layers->first[use + 1] - first;
    const uint32_t hash = 1379576222U * code - 1372186442U;
    const int picked = (int)lv_hash_pick(hash, (uint32_t)count);
    for (int tried = 0; tried < count && (!tried || use == LV_DAT_ROAD_MASKS); tried++) {
        const int mask = first + (picked + tried) % count;
        uint32_t covered = layers->corners[mask];
        for (uint8_t turns = 0; turns < 4; turns++, covered = (covered << 1 | covered >> 3) & ALL) {
            if (covered == corners) {
                stack->layers[stack->count++] = (lv_terrain_layer){type, (uint8_t)(mask + 1), turns};
                return;
            }
        }
    }
}

static void add_overlays(const lv_dat_terrain_layers *layers, uint32_t code, lv_layer_stack *stack) {
    int others[LV_CORNERS], count = 0;
    for (int corner = 0; corner < LV_CORNERS; corner++)
        if (type_at(code, corner) != stack->layers[0].type)
            others[count++] = corner;
    if (count == 2 && others[1] == others[0] + 1 && type_at(code, others[0]) == type_at(code, others[1])) {
        add_layer(layers, code, LV_DAT_SIDE_MASKS, type_at(code, others[0]), 3U << others[0], stack);
        return;
    }
    for (int i = 0; i < count; i++)
        add_layer(layers, code, LV_DAT_CORNER_MASKS, type_at(code, others[i]), 1U << others[i], stack);
}

// A road through three corners is two roads, each along a side.
static void split_road(unsigned corners, unsigned roads[2]) {
    static const unsigned halves[ALL + 1][2] = {
        [ALL ^ NW] = {SW | SE, SE | NE},
        [ALL ^ NE] = {SW | NW, SW | SE},
        [ALL ^ SE] = {SW | NW, NE | NW},
        [ALL ^ SW] = {SE | NE, NE | NW},
    };
    roads[0] = halves[corners][0] ? halves[corners][0] : corners;
    roads[1] = halves[corners][1];
}

lv_layer_stack lv_dat_layer_stack(const lv_dat_terrain_layers *layers, uint32_t code) {
    lv_layer_stack stack = {.count = 1, .road_corners = (uint8_t)road_corners(code)};
    for (int corner = 0; corner < LV_CORNERS; corner++)
        stack.corner_types[corner] = type_at(code, corner);
    stack.layers[0].type = stack.road_corners == ALL ? LV_DAT_ROAD : base_type(code);
    if (stack.road_corners == ALL)
        return stack;
    add_overlays(layers, code, &stack);
    unsigned roads[2];
    split_road(stack.road_corners, roads);
    for (int i = 0; i < 2 && roads[i]; i++)
        add_layer(layers, code, LV_DAT_ROAD_MASKS, LV_DAT_ROAD, roads[i], &stack);
    return stack;
}

// This is Manhattan distance, as in the game, so a diagonal road is narrower than a straight one.
static double distance_from_road(unsigned corners, lv_vec2 p) {
    const double to_east = LV_STANDARD_CELL - p.x, to_north = LV_STANDARD_CELL - p.y;
    const double distances[ALL + 1] = {
        [0] = INFINITY,
        [SW] = p.x + p.y,
        [SE] = to_east + p.y,
        [NE] = to_east + to_north,
        [NW] = p.x + to_north,
        [SW | NW] = p.x,
        [SE | NE] = to_east,
        [SW | SE] = p.y,
        [NW | NE] = to_north,
        [SW | NE] = fabs(p.x - p.y),
        [SE | NW] = fabs(p.x - to_north),
        [ALL] = 0,
    };
    return distances[corners];
}

double lv_dat_road_depth(unsigned corners, lv_vec2 point) {
    unsigned roads[2];
    split_road(corners, roads);
    return ROAD_HALF_WIDTH - lv_min(distance_from_road(roads[0], point), distance_from_road(roads[1], point));
}

bool lv_dat_is_on_road(uint32_t code, lv_vec2 point) {
    return lv_dat_road_depth(road_corners(code), point) > 0;
}
