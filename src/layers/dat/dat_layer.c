#include "layers/dat/dat_layer.h"

#include <stdlib.h>
#include <string.h>

#include "formats/dat/heightfield.h"
#include "layers/dat/collision.h"
#include "layers/dat/faults.h"
#include "layers/dat/models.h"
#include "layers/dat/rooms.h"
#include "layers/dat/scenery.h"
#include "layers/dat/sky.h"
#include "layers/dat/terrain_layers.h"
#include "layers/dat/textures.h"
#include "layers/dat/towns.h"

// Metres. The files do not say how far a thing may overhang. This allows two landblocks to the side, and upwards
// twice the height of the game's sky.
#define REACH ((lv_vec3){384, 384, 2000})

typedef struct dat_source {
    lv_terrain base;
    lv_dat_database database;
    lv_dat_heightfield *terrain;
    lv_dat_terrain_layers grounds;
    lv_place towns[LV_TOWN_COUNT];
} dat_source;

static dat_source *self(lv_terrain *terrain) {
    return (dat_source *)terrain;
}

static void close_source(lv_terrain *terrain) {
    lv_dat_heightfield_close(self(terrain)->terrain);
    lv_dat_database_close(&self(terrain)->database);
    free(terrain);
}

static void height_extremes(lv_terrain *terrain, double *lowest, double *highest) {
    lv_dat_heightfield_range(self(terrain)->terrain, lowest, highest);
}

static bool add_placed(lv_landblock *block, lv_kind kind, lv_dat_placed placed, uint32_t number) {
    lv_instance instance = lv_dat_instance(kind, placed, block->bx, block->by);
    instance.number = number;
    return !placed.model || lv_landblock_add(block, instance);
}

static bool add_instances(lv_terrain *terrain, lv_kinds kinds, lv_landblock *block) {
    lv_dat_database *database = &self(terrain)->database;
    lv_arena arena = {0};
    const lv_dat_landblock_info info = lv_dat_database_info(database, block->bx, block->by, &arena);
    bool ok = true;
    for (uint32_t i = 0; ok && kinds & LV_KINDS_OF(LV_KIND_BUILDING) && i < info.building_count; i++)
        ok = add_placed(block, LV_KIND_BUILDING, info.buildings[i].shell, i);
    for (uint32_t i = 0; ok && kinds & LV_KINDS_OF(LV_KIND_OBJECT) && i < info.object_count; i++)
        ok = add_placed(block, LV_KIND_OBJECT, info.objects[i], i);
    if (ok && kinds & LV_KINDS_OF(LV_KIND_SCENERY))
        ok = lv_dat_add_scenery(database, lv_dat_heightfield_block(self(terrain)->terrain, block->bx, block->by), &info,
                                block);
    lv_arena_free(&arena);
    return ok;
}

static bool load_interior(lv_terrain *terrain, int bx, int by, lv_interior *interior) {
    lv_arena arena = {0};
    const lv_dat_landblock_info info = lv_dat_database_info(&self(terrain)->database, bx, by, &arena);
    const bool ok = lv_dat_load_interior(&self(terrain)->database, bx, by, &info, interior);
    lv_arena_free(&arena);
    return ok;
}

static bool list_room_blocks(lv_terrain *terrain, lv_room_blocks *blocks) {
    return lv_dat_list_room_blocks(&self(terrain)->database.files, blocks);
}

static void ground_codes(lv_terrain *terrain, int bx, int by, uint32_t codes[LV_BLOCK_CELLS]) {
    const lv_dat_landblock *block = lv_dat_heightfield_block(self(terrain)->terrain, bx, by);
    if (block)
        lv_dat_pal_codes(block, codes);
    else
        memset(codes, 0, LV_BLOCK_CELLS * sizeof *codes);
}

static lv_layer_stack ground_mix(lv_terrain *terrain, uint32_t code) {
    return lv_dat_layer_stack(&self(terrain)->grounds, code);
}

static void daylight(lv_terrain *terrain, lv_time_of_day time_of_day, lv_daylight *light) {
    lv_dat_daylight(&self(terrain)->database.region.sky, time_of_day, light);
}

static void load_model(lv_terrain *terrain, lv_model_id id, lv_model *model) {
    lv_dat_load_model(&self(terrain)->database, id, model);
}

static void load_solid(lv_terrain *terrain, lv_model_id id, lv_model *model) {
    lv_dat_load_collision(&self(terrain)->database, id, model);
}

static bool load_texture(lv_terrain *terrain, lv_texture_id id, lv_image *image, lv_error *err) {
    if (lv_is_fallback_texture(id))
        return lv_fallback_texture_load(id, image, err);
    if (lv_dat_load_texture(&self(terrain)->database.files, id, image, err))
        return true;
    lv_dat_database_report(&self(terrain)->database, err, "that texture is drawn grey");
    return false;
}

static bool find_faults(const lv_terrain *terrain, lv_subject subject, lv_fault_finder *finder) {
    return lv_dat_find_faults(((const dat_source *)terrain)->terrain, &terrain->layer_set, subject, finder);
}

static const lv_terrain_ops OPS = {
    .close = close_source,
    .height_range = height_extremes,
    .add_instances = add_instances,
    .load_interior = load_interior,
    .list_room_blocks = list_room_blocks,
    .layer_codes = ground_codes,
    .layer_stack = ground_mix,
    .daylight = daylight,
    .load_model = load_model,
    .load_collision_model = load_solid,
    .load_texture = load_texture,
    .find_faults = find_faults,
};

static void describe(dat_source *source) {
    const lv_dat_region *region = &source->database.region;
    lv_dat_terrain_layers *grounds = &source->grounds;
    lv_dat_terrain_layers_of(region, grounds);
    source->base = (lv_terrain){
        .ops = &OPS,
        .kind = "dat",
        .assumed = source->database.has_region ? NULL : "the game's usual height table, for want of a Region",
        .heightfield = lv_dat_heightfield_view(source->terrain),
        .has_game_ids = true,
        .has_sky = region->sky.group_count > 0,
        .places = source->towns,
        .layer_set = {LV_DAT_TERRAIN_TEXTURES, grounds->first[LV_DAT_MASK_USES], grounds->types, grounds->masks},
        .reach = REACH,
    };
    source->base.place_count = lv_towns_on(&source->base.heightfield, source->towns);
}

lv_terrain *lv_dat_source_open(const char *path, const lv_open_options *options, lv_error *err) {
    dat_source *source = calloc(1, sizeof *source);
    if (!source) {
        lv_out_of_memory(err);
        return NULL;
    }
    if (lv_dat_database_open(&source->database, path, options->no_highres, options->log, err) &&
        lv_dat_files_add_inputs(&source->database.files, options->inputs, err))
        source->terrain = lv_dat_heightfield_open(&source->database, err);
    if (!source->terrain) {
        close_source(&source->base);
        return NULL;
    }
    describe(source);
    return &source->base;
}
