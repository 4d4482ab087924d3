#include "world/dat/source.h"

#include <stdlib.h>

#include "dat/ids.h"
#include "dat/landblock_info.h"
#include "world/dat/land.h"
#include "world/dat/models.h"
#include "world/dat/textures.h"
#include "world/dat/towns.h"

// Metres. The files do not say how far a thing may overhang. This allows two landblocks to the side, and upwards
// twice the height of the game's sky.
#define REACH ((lv_vec3){384, 384, 2000})

typedef struct dat_source {
    lv_source base;
    lv_dat_library library;
    lv_dat_region region;
    lv_dat_land *land;
    lv_ground_type ground_types[LV_DAT_GROUND_TYPES];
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

static bool add_placed(lv_landblock *block, lv_kind kind, const lv_dat_placed *placed, uint32_t count) {
    const lv_vec2 corner = lv_patch_rect(&block->land).min;
    for (uint32_t i = 0; i < count; i++) {
        lv_thing thing = {.kind = kind,
                          .model = lv_dat_model_id(placed[i].model, kind == LV_KIND_BUILDING),
                          .frame = placed[i].frame,
                          .scale = 1};
        thing.frame.origin = lv_vec3_add(thing.frame.origin, (lv_vec3){corner.x, corner.y, 0});
        if (placed[i].model && !lv_landblock_add(block, thing))
            return false;
    }
    return true;
}

static bool add_things(lv_source *source, lv_kinds kinds, lv_landblock *block) {
    lv_dat_library *library = &self(source)->library;
    const uint32_t id = lv_dat_cell_file_id(block->bx, block->by, LV_DAT_LANDBLOCK_INFO);
    if (!lv_dat_has(library->files.cell, id))
        return true;
    lv_arena arena = {0};
    lv_reader in;
    lv_dat_landblock_info info;
    lv_error err;
    if (!lv_dat_read(library->files.cell, id, &arena, &in, &err) || !lv_dat_parse_landblock_info(&in, &info, &err)) {
        lv_dat_library_report(library, id, &err, "its buildings and objects are left out");
        info = (lv_dat_landblock_info){0};
    }
    const uint32_t buildings = kinds & LV_KINDS_OF(LV_KIND_BUILDING) ? info.building_count : 0;
    const uint32_t objects = kinds & LV_KINDS_OF(LV_KIND_OBJECT) ? info.object_count : 0;
    const bool ok = add_placed(block, LV_KIND_BUILDING, info.buildings, buildings) &&
                    add_placed(block, LV_KIND_OBJECT, info.objects, objects);
    lv_arena_free(&arena);
    return ok;
}

static void cover(lv_source *source, const lv_patch *patch, lv_cover *out) {
    const lv_grid *grid = &source->land.grid;
    for (int cy = 0; cy < LV_BLOCK_SIDE && patch->gy[cy] < grid->last_gy; cy++) {
        for (int cx = 0; cx < LV_BLOCK_SIDE && patch->gx[cx] < grid->last_gx; cx++) {
            const int gx = patch->gx[cx], gy = patch->gy[cy];
            const lv_dat_landblock *block =
                lv_dat_land_block(self(source)->land, gx / LV_BLOCK_SIDE, gy / LV_BLOCK_SIDE);
            if (block)
                out->types[cy][cx] = lv_dat_base_type(block, gx % LV_BLOCK_SIDE, gy % LV_BLOCK_SIDE);
        }
    }
}

static void load_model(lv_source *source, lv_model_id id, lv_model *model) {
    lv_dat_load_model(&self(source)->library, id, model);
}

static bool load_texture(lv_source *source, lv_texture_id id, lv_image *image, lv_error *err) {
    return lv_dat_load_texture(&self(source)->library.files, id, image, err);
}

static const lv_source_ops OPS = {close_source, height_extremes, add_things, cover, load_model, load_texture};

static bool read_region(dat_source *source, lv_error *err) {
    lv_arena arena = {0};
    lv_reader in;
    const bool ok = lv_dat_read(source->library.files.portal, LV_DAT_REGION_ID, &arena, &in, err) &&
                    lv_dat_parse_region(&in, &source->region, err);
    lv_arena_free(&arena);
    return ok;
}

static void describe(dat_source *source) {
    for (int type = 0; type < LV_DAT_GROUND_TYPES; type++) {
        const lv_dat_ground ground = source->region.grounds[type];
        source->ground_types[type] = (lv_ground_type){lv_dat_texture_id(ground.texture, 0, false),
                                                      (uint8_t)lv_clamp(ground.repeats, 1, UINT8_MAX)};
    }
    source->base = (lv_source){
        .ops = &OPS,
        .kind = "dat",
        .land = lv_dat_land_view(source->land),
        .has_game_ids = true,
        .places = source->towns,
        .ground_types = source->ground_types,
        .ground_type_count = LV_DAT_GROUND_TYPES,
        .reach = REACH,
    };
    lv_dat_files_paths(&source->library.files, source->base.files);
    source->base.place_count = lv_towns_on(&source->base.land, source->towns);
}

lv_source *lv_dat_source_open(const char *path, lv_log log, lv_error *err) {
    dat_source *source = calloc(1, sizeof *source);
    if (!source) {
        lv_out_of_memory(err);
        return NULL;
    }
    if (lv_dat_library_open(&source->library, path, log, err) && read_region(source, err))
        source->land = lv_dat_land_open(&source->library, &source->region, err);
    if (!source->land) {
        close_source(&source->base);
        return NULL;
    }
    describe(source);
    return &source->base;
}
