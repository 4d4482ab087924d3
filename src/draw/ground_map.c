#include "draw/ground_map.h"

#include <stdlib.h>

#include "base/map.h"

typedef struct known_mix {
    uint32_t code, start;
    lv_rgba colour;
} known_mix;

typedef struct maker {
    const lv_world *world;
    const lv_rgba *types, *masks;
    lv_ground_map *map;
    lv_map known; // known_mix by code. A whole world has only some thousands
    lv_arena arena;
} maker;

static lv_rgba mean_colour(const maker *m, const lv_ground_mix *mix) {
    lv_vec3 colour = {0};
    for (int i = 0; i < mix->count; i++) {
        const lv_ground_layer layer = mix->layers[i];
        colour = lv_vec3_mix(lv_rgba_shares(m->types[layer.type]), colour,
                             layer.mask ? m->masks[layer.mask - 1].r / 255.0 : 0);
    }
    return (lv_rgba){lv_image_byte(colour.x), lv_image_byte(colour.y), lv_image_byte(colour.z), 255};
}

// NULL when memory ran out.
static const known_mix *mix_of(maker *m, uint32_t code) {
    known_mix *known = lv_map_get(&m->known, code);
    if (known)
        return known;
    const lv_ground_type *types = lv_world_source(m->world)->ground.types;
    const lv_ground_mix mix = lv_world_ground_mix(m->world, code);
    known = lv_arena_alloc(&m->arena, 1, sizeof *known);
    if (!known || !lv_map_put(&m->known, code, known) || !LV_RESERVE(&m->map->table, LV_MOST_GROUND_LAYERS))
        return NULL;
    *known = (known_mix){code, (uint32_t)m->map->table.count, mean_colour(m, &mix)};
    for (int i = mix.count; i--;) {
        const lv_ground_layer layer = mix.layers[i];
        m->map->table.items[m->map->table.count++] =
            (lv_ground_texel){layer.type, types[layer.type].repeats, layer.mask, layer.turns};
    }
    return known;
}

// `x` and `y` count landblocks from the map's corner.
static bool add_block(maker *m, lv_block_range all, int x, int y) {
    uint32_t codes[LV_BLOCK_CELLS];
    lv_world_ground_codes(m->world, all.first_bx + x, all.first_by + y, codes);
    const known_mix *mix = NULL;
    for (int cell = 0; cell < LV_BLOCK_CELLS; cell++) {
        if (!mix || mix->code != codes[cell])
            mix = mix_of(m, codes[cell]);
        if (!mix)
            return false;
        lv_rgba *pixel = lv_image_at(&m->map->colours, x * LV_BLOCK_SIDE + cell % LV_BLOCK_SIDE,
                                     y * LV_BLOCK_SIDE + cell / LV_BLOCK_SIDE);
        *pixel = mix->colour;
        m->map->cells[pixel - m->map->colours.pixels] = mix->start;
    }
    return true;
}

bool lv_ground_map_make(const lv_world *world, const lv_rgba *types, const lv_rgba *masks, lv_ground_map *map,
                        lv_error *err) {
    const lv_block_range all = lv_grid_blocks(&lv_world_source(world)->land.grid);
    const int across = all.last_bx - all.first_bx + 1, down = all.last_by - all.first_by + 1;
    *map = (lv_ground_map){0};
    if (!lv_image_new(&map->colours, (int64_t)across * LV_BLOCK_SIDE, (int64_t)down * LV_BLOCK_SIDE, err))
        return false;
    map->cells = malloc(lv_image_area(&map->colours) * sizeof *map->cells);
    maker m = {world, types, masks, map};
    bool ok = map->cells != NULL;
    for (int i = 0; ok && i < across * down; i++)
        ok = add_block(&m, all, i % across, i / across);
    while (ok && map->table.count % LV_GROUND_TABLE_WIDTH)
        ok = LV_PUSH(&map->table, (lv_ground_texel){0});
    lv_map_free(&m.known, NULL);
    lv_arena_free(&m.arena);
    return ok || lv_out_of_memory(err);
}

void lv_ground_map_free(lv_ground_map *map) {
    lv_image_free(&map->colours);
    free(map->cells);
    free(map->table.items);
    *map = (lv_ground_map){0};
}
