// The ordinary loaders are run on a view of the database that logs to the finder, so the faults found are exactly those
// that drawing would meet.
#include "layers/dat/faults.h"

#include "layers/dat/models.h"
#include "layers/dat/rooms.h"
#include "layers/dat/scenery.h"
#include "layers/dat/textures.h"
#include "terrain/sampler.h"

typedef struct checker {
    lv_dat_database database;
    lv_dat_catalogue *catalogue; // only for checking a model
    lv_hashmap *sound;
    bool ok;
} checker;

static void check_texture(checker *c, lv_texture_id id) {
    if (!id || lv_is_fallback_texture(id) || lv_hashmap_get(c->sound, id))
        return;
    lv_image image;
    lv_error why;
    if (lv_dat_load_texture(&c->database.files, c->catalogue, id, &image, &why)) {
        lv_image_free(&image);
        c->ok &= lv_hashmap_add_key(c->sound, id);
    } else {
        c->ok &= why.code != LV_ERROR_MEMORY;
        lv_dat_database_report(&c->database, &why, "that texture is drawn grey");
    }
}

static void check_region(checker *c, const lv_terrain_layer_set *layer_set) {
    lv_dat_database_check_region(&c->database);
    for (int i = 0; i < layer_set->type_count; i++)
        check_texture(c, layer_set->types[i].texture);
    for (int i = 0; i < layer_set->mask_count; i++)
        check_texture(c, layer_set->masks[i]);
    check_texture(c, lv_dat_texture_id(c->database.region.shell_detail.texture, 0, false));
    check_texture(c, lv_dat_texture_id(c->database.region.room_detail.texture, 0, false));
}

static void check_block(checker *c, const lv_dat_landblock *landblock, int bx, int by) {
    if (!lv_dat_database_has_faults(c->database.parent)) // the parent has already read all these records
        return;
    const uint32_t id = lv_dat_cell_file_id(bx, by, LV_DAT_LANDBLOCK_WORD);
    lv_arena arena = {0};
    lv_dat_record record;
    if (!landblock && lv_dat_has(c->database.files.cell, id))
        lv_dat_database_load(&c->database, LV_DAT_LANDBLOCK, id, &arena, &record);
    const lv_dat_landblock_info info = lv_dat_database_info(&c->database, bx, by, &arena);
    lv_landblock block = {.bx = bx, .by = by, .patch.cell = {LV_STANDARD_CELL, LV_STANDARD_CELL}};
    lv_interior interior = {0};
    c->ok &= (!landblock || lv_dat_add_scenery(&c->database, landblock, &info, &block)) &&
             lv_dat_load_interior(&c->database, bx, by, &info, &interior);
    lv_interior_free(&interior);
    lv_landblock_free(&block);
    lv_arena_free(&arena);
}

static void check_textures_of(checker *c, const lv_model *mesh) {
    for (size_t i = 0; i < mesh->submeshes.count; i++)
        check_texture(c, mesh->submeshes.items[i].material.texture);
    for (size_t i = 0; i < mesh->parts.count; i++)
        for (size_t k = 0; k < mesh->parts.items[i].lods.count; k++)
            check_textures_of(c, &mesh->parts.items[i].lods.items[k].mesh);
}

// A particle is a bare mesh, so this recurses once at most.
static void check_model(checker *c, lv_model_id id) {
    lv_model model = {0};
    lv_dat_load_model(&c->database, c->catalogue, id, &model);
    c->ok &= !model.out_of_memory;
    check_textures_of(c, &model);
    for (size_t i = 0; model.motion && i < model.motion->emission_count; i++)
        check_model(c, model.motion->emissions[i].emitter.model);
    lv_model_free(&model);
}

// Each room is a model of its own, and a world has nearly a million, so only the textures are checked and no triangles
// are built.
static void check_room(checker *c, uint32_t id) {
    lv_arena arena = {0};
    lv_dat_record room;
    const bool is_read = lv_dat_database_load(&c->database, LV_DAT_ENV_CELL, id, &arena, &room);
    for (uint32_t i = 0; is_read && i < room.env_cell.surface_count; i++) {
        const lv_dat_record *record = lv_dat_database_cached(&c->database, LV_DAT_SURFACE, room.env_cell.surfaces[i]);
        if (record)
            check_texture(c, lv_dat_texture_id(record->surface.texture, record->surface.palette,
                                               record->surface.type & LV_DAT_SURFACE_ALPHA_TEST));
    }
    lv_arena_free(&arena);
}

static checker make_checker(lv_dat_database *database, lv_fault_finder *finder) {
    return (checker){.database = lv_dat_database_view(database, finder->log), .sound = &finder->verified, .ok = true};
}

bool lv_dat_find_terrain_faults(lv_dat_database *database, const lv_terrain_layer_set *layer_set,
                                lv_fault_finder *finder) {
    checker c = make_checker(database, finder);
    check_region(&c, layer_set);
    return c.ok;
}

bool lv_dat_find_block_faults(lv_dat_heightfield *heightfield, int bx, int by, lv_fault_finder *finder) {
    checker c = make_checker(lv_dat_heightfield_database(heightfield), finder);
    check_block(&c, lv_dat_heightfield_block(heightfield, bx, by), bx, by);
    return c.ok;
}

bool lv_dat_find_model_faults(lv_dat_database *database, lv_dat_catalogue *catalogue, lv_model_id id,
                              lv_fault_finder *finder) {
    checker c = make_checker(database, finder);
    c.catalogue = catalogue;
    if (lv_dat_model_use(id) == LV_DAT_AS_ROOM)
        check_room(&c, (uint32_t)id);
    else
        check_model(&c, id);
    return c.ok;
}
