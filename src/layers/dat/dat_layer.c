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
    lv_source base;
    lv_dat_library library;
    lv_dat_land *land;
    lv_dat_grounds grounds;
    lv_place towns[LV_TOWN_COUNT];
} dat_source;

static dat_source *self(lv_source *source) {
    return (dat_source *)source;
}

static void close_source(lv_source *source) {
    lv_dat_land_close(self(source)->land);
    lv_dat_library_close(&self(source)->library);
    free(source);
}

static void height_extremes(lv_source *source, double *lowest, double *highest) {
    lv_dat_land_extremes(self(source)->land, lowest, highest);
}

static bool add_placed(lv_landblock *block, lv_kind kind, lv_dat_placed placed, uint32_t number) {
    lv_thing thing = lv_dat_thing(kind, placed, block->bx, block->by);
    thing.number = number;
    return !placed.model || lv_landblock_add(block, thing);
}

static bool add_things(lv_source *source, lv_kinds kinds, lv_landblock *block) {
    lv_dat_library *library = &self(source)->library;
    lv_arena arena = {0};
    const lv_dat_landblock_info info = lv_dat_library_info(library, block->bx, block->by, &arena);
    bool ok = true;
    for (uint32_t i = 0; ok && kinds & LV_KINDS_OF(LV_KIND_BUILDING) && i < info.building_count; i++)
        ok = add_placed(block, LV_KIND_BUILDING, info.buildings[i].shell, i);
    for (uint32_t i = 0; ok && kinds & LV_KINDS_OF(LV_KIND_OBJECT) && i < info.object_count; i++)
        ok = add_placed(block, LV_KIND_OBJECT, info.objects[i], i);
    if (ok && kinds & LV_KINDS_OF(LV_KIND_SCENERY))
        ok = lv_dat_add_scenery(library, lv_dat_land_block(self(source)->land, block->bx, block->by), &info, block);
    lv_arena_free(&arena);
    return ok;
}

static bool load_interior(lv_source *source, int bx, int by, lv_interior *interior) {
    lv_arena arena = {0};
    const lv_dat_landblock_info info = lv_dat_library_info(&self(source)->library, bx, by, &arena);
    const bool ok = lv_dat_load_interior(&self(source)->library, bx, by, &info, interior);
    lv_arena_free(&arena);
    return ok;
}

static bool list_room_blocks(lv_source *source, lv_room_blocks *blocks) {
    return lv_dat_list_room_blocks(&self(source)->library.files, blocks);
}

static void ground_codes(lv_source *source, int bx, int by, uint32_t codes[LV_BLOCK_CELLS]) {
    const lv_dat_landblock *block = lv_dat_land_block(self(source)->land, bx, by);
    if (block)
        lv_dat_ground_codes(block, codes);
    else
        memset(codes, 0, LV_BLOCK_CELLS * sizeof *codes);
}

static lv_ground_mix ground_mix(lv_source *source, uint32_t code) {
    return lv_dat_ground_mix(&self(source)->grounds, code);
}

static void daylight(lv_source *source, lv_moment moment, lv_daylight *light) {
    lv_dat_daylight(&self(source)->library.region.sky, moment, light);
}

static void load_model(lv_source *source, lv_model_id id, lv_model *model) {
    lv_dat_load_model(&self(source)->library, id, model);
}

static void load_solid(lv_source *source, lv_model_id id, lv_model *model) {
    lv_dat_load_solid(&self(source)->library, id, model);
}

static bool load_texture(lv_source *source, lv_texture_id id, lv_image *image, lv_error *err) {
    if (lv_is_stand_in(id))
        return lv_stand_in_texture(id, image, err);
    if (lv_dat_load_texture(&self(source)->library.files, id, image, err))
        return true;
    lv_dat_library_report(&self(source)->library, err, "that texture is drawn grey");
    return false;
}

static bool find_faults(const lv_source *source, lv_subject subject, lv_fault_finder *finder) {
    return lv_dat_find_faults(((const dat_source *)source)->land, &source->ground, subject, finder);
}

static const lv_source_ops OPS = {
    .close = close_source,
    .height_extremes = height_extremes,
    .add_things = add_things,
    .load_interior = load_interior,
    .list_room_blocks = list_room_blocks,
    .ground_codes = ground_codes,
    .ground_mix = ground_mix,
    .daylight = daylight,
    .load_model = load_model,
    .load_solid = load_solid,
    .load_texture = load_texture,
    .find_faults = find_faults,
};

static void describe(dat_source *source) {
    const lv_dat_region *region = &source->library.region;
    lv_dat_grounds *grounds = &source->grounds;
    lv_dat_grounds_of(region, grounds);
    source->base = (lv_source){
        .ops = &OPS,
        .kind = "dat",
        .assumed = source->library.has_region ? NULL : "the game's usual height table, for want of a Region",
        .land = lv_dat_land_view(source->land),
        .has_game_ids = true,
        .has_sky = region->sky.group_count > 0,
        .places = source->towns,
        .ground = {LV_DAT_GROUND_TYPES, grounds->first[LV_DAT_MASK_USES], grounds->types, grounds->masks},
        .reach = REACH,
    };
    source->base.place_count = lv_towns_on(&source->base.land, source->towns);
}

lv_source *lv_dat_source_open(const char *path, const lv_open_options *options, lv_error *err) {
    dat_source *source = calloc(1, sizeof *source);
    if (!source) {
        lv_out_of_memory(err);
        return NULL;
    }
    if (lv_dat_library_open(&source->library, path, options->no_highres, options->log, err) &&
        lv_dat_files_note(&source->library.files, options->inputs, err))
        source->land = lv_dat_land_open(&source->library, err);
    if (!source->land) {
        close_source(&source->base);
        return NULL;
    }
    describe(source);
    return &source->base;
}
