#include "visibility/layer_map.h"

#include <stdlib.h>
#include <string.h>

#include "core/hashmap.h"
#include "os/memory.h"
#include "os/thread.h"

typedef struct known_stack {
    uint32_t code, start;
    lv_rgba colour;
} known_stack;

typedef struct layer_map_builder {
    const lv_world *world;
    lv_block_range blocks;
    const lv_rgba *types, *masks;
    lv_layer_map *map;
    lv_hashmap known; // known_stack by code. A whole world has only a few thousand
    lv_arena arena;
} layer_map_builder;

static lv_rgba mean_colour(const layer_map_builder *m, const lv_layer_stack *stack) {
    lv_vec3 colour = {0};
    double dry = 1;
    for (int i = 0; i < stack->count; i++) {
        const lv_terrain_layer layer = stack->layers[i];
        const double kept = layer.mask ? m->masks[layer.mask - 1].r / 255.0 : 0;
        colour = lv_vec3_lerp(lv_rgba_fractions(m->types[layer.type]), colour, kept);
        dry = lv_lerp(m->types[layer.type].a / 255.0, dry, kept);
    }
    return (lv_rgba){lv_image_byte(colour.x), lv_image_byte(colour.y), lv_image_byte(colour.z), lv_image_byte(dry)};
}

// Returns NULL if out of memory.
static const known_stack *find_stack(layer_map_builder *m, uint32_t code) {
    known_stack *known = lv_hashmap_get(&m->known, code);
    if (known)
        return known;
    const lv_terrain_type *types = lv_world_terrain(m->world)->layer_set.types;
    const lv_layer_stack stack = lv_world_layer_stack(m->world, code);
    known = lv_arena_alloc(&m->arena, 1, sizeof *known);
    if (!known || !lv_hashmap_put(&m->known, code, known) || !LV_RESERVE(&m->map->table, LV_MAX_TERRAIN_LAYERS))
        return NULL;
    *known = (known_stack){code, (uint32_t)m->map->table.count, mean_colour(m, &stack)};
    for (int i = stack.count; i--;) {
        const lv_terrain_layer layer = stack.layers[i];
        m->map->table.items[m->map->table.count++] =
            (lv_layer_texel){layer.type, types[layer.type].repeats, layer.mask, layer.turns};
    }
    return known;
}

// Stores each cell's code, which look_up_codes then replaces.
static void read_row_of_blocks(void *context, int y) {
    const layer_map_builder *m = context;
    const lv_block_range all = m->blocks;
    const size_t across = (size_t)(all.last_bx - all.first_bx) + 1, width = across * LV_BLOCK_SIDE;
    for (size_t x = 0; x < across; x++) {
        uint32_t codes[LV_BLOCK_CELLS];
        lv_world_layer_codes(m->world, all.first_bx + (int)x, all.first_by + y, codes);
        for (size_t cy = 0; cy < LV_BLOCK_SIDE; cy++)
            memcpy(&m->map->cells[((size_t)y * LV_BLOCK_SIDE + cy) * width + x * LV_BLOCK_SIDE],
                   &codes[cy * LV_BLOCK_SIDE], LV_BLOCK_SIDE * sizeof *codes);
    }
}

static bool look_up_codes(layer_map_builder *m, const lv_image *colours) {
    uint32_t *cells = m->map->cells;
    known_stack current = {~*cells};
    for (size_t i = 0, area = lv_image_area(colours); i < area; i++) {
        if (current.code != cells[i]) {
            const known_stack *other = find_stack(m, cells[i]);
            if (!other)
                return false;
            current = *other;
        }
        colours->pixels[i] = current.colour;
        cells[i] = current.start;
    }
    return true;
}

bool lv_layer_map_make(const lv_world *world, lv_block_range blocks, const lv_rgba *types, const lv_rgba *masks,
                       lv_layer_map *map, lv_error *err) {
    const int across = blocks.last_bx - blocks.first_bx + 1, down = blocks.last_by - blocks.first_by + 1;
    *map = (lv_layer_map){.colours.count = 1};
    const lv_image *colours = map->colours.levels;
    if (!lv_image_new(map->colours.levels, (int64_t)across * LV_BLOCK_SIDE, (int64_t)down * LV_BLOCK_SIDE, err))
        return false;
    map->cells = lv_memory_alloc_large(lv_image_area(colours), sizeof *map->cells);
    layer_map_builder m = {.world = world, .blocks = blocks, .types = types, .masks = masks, .map = map};
    if (map->cells)
        lv_parallel_for(down, read_row_of_blocks, &m);
    bool ok = map->cells && look_up_codes(&m, colours);
    while (ok && map->table.count % LV_LAYER_TABLE_WIDTH)
        ok = LV_PUSH(&map->table, (lv_layer_texel){0});
    lv_hashmap_free(&m.known, NULL);
    lv_arena_free(&m.arena);
    return ok ? lv_mipmaps_make(&map->colours, *colours, 0, err) : lv_out_of_memory(err);
}

void lv_layer_map_free(lv_layer_map *map) {
    lv_mipmaps_free(&map->colours);
    free(map->cells);
    free(map->table.items);
    *map = (lv_layer_map){0};
}
