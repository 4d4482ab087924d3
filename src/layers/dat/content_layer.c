// The buildings, objects, scenery, rooms and towns of the dat files.
#include <stdlib.h>

#include "layers/dat/faults.h"
#include "layers/dat/location.h"
#include "layers/dat/models.h"
#include "layers/dat/rooms.h"
#include "layers/dat/scenery.h"

// Metres. The files do not say how far an instance may overhang its landblock. This allows two landblocks to the side,
// and twice the height of the game's sky upwards.
#define MAX_OVERHANG ((lv_vec3){384, 384, 2000})

typedef struct dat_layer {
    lv_content_layer base;
    lv_dat_database *database;
    lv_dat_heightfield *heightfield;
    lv_place towns[LV_TOWN_COUNT];
} dat_layer;

static const dat_layer *self(const lv_content_layer *layer) {
    return (const dat_layer *)layer;
}

static void close_layer(lv_content_layer *layer) {
    free(layer);
}

static bool add_placed(lv_landblock *block, lv_kind kind, lv_dat_placed placed, uint32_t building) {
    lv_instance instance = lv_dat_instance(kind, placed, block->bx, block->by);
    instance.building = building;
    return !placed.model || lv_landblock_add(block, instance);
}

static bool generate(lv_content_layer *layer, lv_kinds kinds, lv_landblock *block) {
    lv_dat_database *database = self(layer)->database;
    lv_arena arena = {0};
    const lv_dat_landblock_info info = lv_dat_database_info(database, block->bx, block->by, &arena);
    bool ok = true;
    for (uint32_t i = 0; ok && kinds & LV_KINDS_OF(LV_KIND_BUILDING) && i < info.building_count; i++)
        ok = add_placed(block, LV_KIND_BUILDING, info.buildings[i].shell, i);
    for (uint32_t i = 0; ok && kinds & LV_KINDS_OF(LV_KIND_OBJECT) && i < info.object_count; i++)
        ok = add_placed(block, LV_KIND_OBJECT, info.objects[i], 0);
    if (ok && kinds & LV_KINDS_OF(LV_KIND_SCENERY))
        ok = lv_dat_add_scenery(database, lv_dat_heightfield_block(self(layer)->heightfield, block->bx, block->by),
                                &info, block);
    lv_arena_free(&arena);
    return ok;
}

static bool load_interior(lv_content_layer *layer, int bx, int by, lv_interior *interior) {
    lv_arena arena = {0};
    const lv_dat_landblock_info info = lv_dat_database_info(self(layer)->database, bx, by, &arena);
    const bool ok = lv_dat_load_interior(self(layer)->database, bx, by, &info, interior);
    lv_arena_free(&arena);
    return ok;
}

static bool list_room_blocks(lv_content_layer *layer, lv_room_blocks *blocks) {
    return lv_dat_list_room_blocks(&self(layer)->database->files, blocks);
}

static lv_block block_of_room(uint32_t room) {
    return (lv_block){lv_dat_id_bx(room), lv_dat_id_by(room)};
}

static bool find_faults(const lv_content_layer *layer, int bx, int by, lv_fault_finder *finder) {
    return lv_dat_find_block_faults(self(layer)->heightfield, bx, by, finder);
}

static const lv_content_layer_ops OPS = {
    .close = close_layer,
    .generate = generate,
    .load_interior = load_interior,
    .list_room_blocks = list_room_blocks,
    .block_of_room = block_of_room,
    .find_faults = find_faults,
};

lv_content_layer *lv_dat_layer_new(const lv_terrain *terrain, lv_error *err) {
    dat_layer *layer = calloc(1, sizeof *layer);
    if (!layer) {
        lv_out_of_memory(err);
        return NULL;
    }
    layer->heightfield = lv_dat_terrain_heightfield(terrain);
    layer->database = lv_dat_heightfield_database(layer->heightfield);
    layer->base = (lv_content_layer){
        .ops = &OPS,
        .read_only_reason = "it belongs to the dat files, which are never changed",
        .is_finished = true,
        .generated_kinds = LV_ALL_BUT_SPAWNS,
        .max_overhang = MAX_OVERHANG,
        .places = layer->towns,
        .place_count = lv_dat_find_towns(&terrain->heightfield, layer->towns),
    };
    return &layer->base;
}
