// The heights, terrain textures and sky of the dat files.
#include <stdlib.h>
#include <string.h>

#include "layers/dat/faults.h"
#include "layers/dat/location.h"
#include "layers/dat/sky.h"

typedef struct dat_terrain {
    lv_terrain base;
    lv_dat_database *database;
    lv_dat_catalogue *catalogue;
    lv_dat_heightfield *heightfield;
    lv_dat_terrain_layers layers;
} dat_terrain;

static const dat_terrain *self(const lv_terrain *terrain) {
    return (const dat_terrain *)terrain;
}

lv_dat_heightfield *lv_dat_terrain_heightfield(const lv_terrain *terrain) {
    return self(terrain)->heightfield;
}

static void close_terrain(lv_terrain *terrain) {
    lv_dat_heightfield_close(self(terrain)->heightfield);
    free(terrain);
}

static void height_range(lv_terrain *terrain, double *lowest, double *highest) {
    lv_dat_heightfield_range(self(terrain)->heightfield, lowest, highest);
}

static void layer_codes(lv_terrain *terrain, int bx, int by, uint32_t codes[LV_BLOCK_CELLS]) {
    const lv_dat_landblock *block = lv_dat_heightfield_block(self(terrain)->heightfield, bx, by);
    if (block)
        lv_dat_pal_codes(block, codes);
    else
        memset(codes, 0, LV_BLOCK_CELLS * sizeof *codes);
}

static lv_layer_stack layer_stack(lv_terrain *terrain, uint32_t code) {
    return lv_dat_layer_stack(&self(terrain)->layers, code);
}

static void daylight(lv_terrain *terrain, lv_time_of_day time_of_day, lv_daylight *light) {
    lv_dat_daylight(&self(terrain)->database->region.sky, time_of_day, light);
}

static bool find_faults(const lv_terrain *terrain, lv_fault_finder *finder) {
    return lv_dat_find_terrain_faults(self(terrain)->database, &terrain->layer_set, finder);
}

static const lv_terrain_ops OPS = {
    .close = close_terrain,
    .height_range = height_range,
    .layer_codes = layer_codes,
    .layer_stack = layer_stack,
    .daylight = daylight,
    .find_faults = find_faults,
};

lv_dat_database *lv_dat_database_of(const lv_world *world) {
    const lv_terrain *terrain = lv_world_terrain(world);
    return terrain->ops == &OPS ? self(terrain)->database : NULL;
}

lv_dat_catalogue *lv_dat_catalogue_of(const lv_world *world) {
    return lv_dat_database_of(world) ? self(lv_world_terrain(world))->catalogue : NULL;
}

bool lv_dat_cell_corners_at(const lv_world *world, int gx, int gy, lv_dat_cell_corners *corners) {
    const lv_dat_landblock *block = lv_dat_database_of(world)
                                        ? lv_dat_heightfield_block(self(lv_world_terrain(world))->heightfield,
                                                                   gx / LV_BLOCK_SIDE, gy / LV_BLOCK_SIDE)
                                        : NULL;
    for (lv_corner corner = LV_SW; block && corner < LV_CORNERS; corner++) {
        const int vertex = LV_PATCH_SIDE * (gx % LV_BLOCK_SIDE + lv_corner_east(corner)) + gy % LV_BLOCK_SIDE +
                           lv_corner_north(corner);
        corners->heights[corner] = block->height[vertex];
        corners->words[corner] = block->terrain[vertex];
    }
    return block != NULL;
}

lv_terrain *lv_dat_terrain_open(lv_asset_provider *provider, lv_error *err) {
    lv_dat_database *database = lv_dat_provider_database(provider);
    dat_terrain *terrain = calloc(1, sizeof *terrain);
    lv_dat_heightfield *heightfield = terrain || lv_out_of_memory(err) ? lv_dat_heightfield_open(database, err) : NULL;
    if (!heightfield) {
        free(terrain);
        return NULL;
    }
    terrain->database = database;
    terrain->catalogue = lv_dat_provider_catalogue(provider);
    terrain->heightfield = heightfield;
    lv_dat_terrain_layers *layers = &terrain->layers;
    lv_dat_terrain_layers_of(&database->region, layers);
    terrain->base = (lv_terrain){
        .ops = &OPS,
        .notation = &LV_DAT_NOTATION,
        .kind = "dat",
        .assumed = database->has_region ? NULL : "the game's default height table, because there is no Region record",
        .heightfield = lv_dat_heightfield_view(heightfield),
        .has_gaps = true,
        .may_have_seams = true,
        .layer_set = {.type_count = LV_DAT_TERRAIN_TEXTURES,
                      .mask_count = layers->first[LV_DAT_MASK_USES],
                      .types = layers->types,
                      .masks = layers->masks},
        .has_sky = database->region.sky.group_count > 0,
        .has_retail_mode = true,
    };
    return &terrain->base;
}
