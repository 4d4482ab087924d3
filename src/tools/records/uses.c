#include "tools/records/uses.h"

#include <stdlib.h>

#include "layers/dat/models.h"
#include "layers/dat/scenery.h"
#include "layers/spawns/spawn_layer.h"

enum { GRAIN = 4 }; // landblocks

typedef struct finder {
    const lv_world *world;
    lv_dat_database *database;
    const lv_spawn_layer *spawns; // or NULL
    lv_use_search *search;
    lv_dat_dependants dependants;
    lv_block_range blocks;
    lv_kinds outdoor_kinds;
    bool needs_rooms;
    atomic_size_t count;
} finder;

// The search of one landblock.
typedef struct block_search {
    const finder *f;
    lv_block block;
    lv_bytes *out;
    size_t count;
    bool ok;
} block_search;

const char *lv_use_kind_name(const lv_use *use) {
    const bool is_furniture = use->instance.kind == LV_KIND_OBJECT && use->instance.room;
    return is_furniture ? "furniture" : lv_kind_name(use->instance.kind);
}

static bool needs(const finder *f, uint32_t id) {
    return lv_dat_dependants_have(&f->dependants, id);
}

static void report_if(block_search *b, bool is_use, const lv_instance *instance) {
    const lv_use_search *search = b->f->search;
    b->count += is_use;
    b->ok &= !is_use || search->produce(search->context, &(lv_use){*instance, b->block}, b->out);
}

static bool model_needs(const finder *f, lv_model_id model) {
    return lv_asset_source_of(model) == LV_ASSET_PROVIDED && needs(f, (uint32_t)model);
}

static bool is_of_record(const finder *f, const lv_instance *instance) {
    const lv_dat_type type = lv_dat_cell_file_type_of(f->search->key.id);
    return f->search->key.is_in_cell_file && lv_world_layer_of(f->world, instance->id)->ops->load_interior &&
           type == (instance->kind == LV_KIND_SCENERY ? LV_DAT_LANDBLOCK : LV_DAT_LANDBLOCK_INFO);
}

// Generating scenery is most of the work, and most landblocks have no Scene that matters.
static bool may_have_scenery(const finder *f, lv_block block) {
    const lv_dat_landblock *landblock =
        f->dependants.scenes.pages.count
            ? lv_dat_heightfield_block(lv_dat_terrain_heightfield(lv_world_terrain(f->world)), block.bx, block.by)
            : NULL;
    for (int vertex = 0; landblock && vertex < LV_PATCH_SAMPLES; vertex++)
        if (lv_sparse_array_get(&f->dependants.scenes, lv_dat_scene_at(&f->database->region, landblock, block, vertex)))
            return true;
    return false;
}

static void search_outdoors(block_search *b) {
    const finder *f = b->f;
    const lv_kinds kinds = f->outdoor_kinds | (may_have_scenery(f, b->block) ? LV_KINDS_OF(LV_KIND_SCENERY) : 0);
    if (!kinds)
        return;
    lv_landblock block;
    lv_error err;
    b->ok &= lv_world_landblock(f->world, b->block.bx, b->block.by, kinds, &block, &err);
    for (size_t i = 0; b->ok && i < block.instances.count; i++) {
        const lv_instance *instance = &block.instances.items[i];
        report_if(b,
                  model_needs(f, instance->model) || (instance->kind == LV_KIND_SCENERY && needs(f, instance->scene)) ||
                      is_of_record(f, instance),
                  instance);
    }
    lv_landblock_free(&block);
}

static void search_room(block_search *b, uint32_t id, const lv_dat_env_cell *room) {
    const finder *f = b->f;
    bool is_needed = lv_dat_key_equal(f->search->key, (lv_dat_key){id, true}) || needs(f, room->environment);
    for (uint32_t i = 0; !is_needed && i < room->surface_count; i++)
        is_needed = needs(f, room->surfaces[i]);
    for (uint32_t i = 0; i <= room->object_count; i++) {
        if (!(i ? needs(f, room->objects[i - 1].model) : is_needed))
            continue;
        lv_instance instance =
            lv_dat_instance(i ? LV_KIND_OBJECT : LV_KIND_ROOM,
                            i ? room->objects[i - 1] : (lv_dat_placed){id, room->transform}, b->block.bx, b->block.by);
        instance.room = id;
        report_if(b, true, &instance);
    }
}

// The records are read directly, since an interior does not keep its rooms' Surfaces.
static void search_rooms(block_search *b) {
    size_t count;
    const lv_dat_entry *entries = lv_dat_room_entries(b->f->database->files.cell, b->block.bx, b->block.by, &count);
    lv_arena arena = {0};
    for (size_t i = 0; i < count; i++) {
        lv_dat_record record;
        if (entries[i].stored_size && (!i || entries[i].id != entries[i - 1].id) &&
            lv_dat_database_load(b->f->database, LV_DAT_ENV_CELL, entries[i].id, &arena, &record))
            search_room(b, entries[i].id, &record.env_cell);
    }
    lv_arena_free(&arena);
}

static bool any_change_needs(const finder *f, lv_dat_obj_desc changes) {
    bool is_needed = false;
    for (size_t i = 0; !is_needed && i < changes.count; i++)
        is_needed = needs(f, changes.changes[i].id);
    return is_needed;
}

static bool dye_is_from_set(const finder *f, lv_dat_obj_desc dye, uint32_t id) {
    const lv_dat_record *record =
        lv_dat_type_of(id) == LV_DAT_PALETTE_SET ? lv_dat_database_cached(f->database, LV_DAT_PALETTE_SET, id) : NULL;
    for (uint32_t i = 0; record && i < record->palette_set.count; i++)
        for (size_t k = 1; k < dye.count; k++) // the first is the base palette
            if (dye.changes[k].id == record->palette_set.palettes[i])
                return true;
    return false;
}

// A ClothingTable has an outfit for each of many Setups, and many dyes, so only the chosen ones count.
static bool outfit_needs(block_search *b, uint32_t setup, lv_dat_obj_desc obj_desc) {
    const finder *f = b->f;
    lv_dat_appearance appearance;
    b->ok &= lv_dat_appearance_of(f->database, f->spawns->catalogue, setup, obj_desc, &appearance);
    const lv_dat_obj_desc dye = lv_dat_catalogue_obj_desc(f->spawns->catalogue, appearance.dye);
    const bool is_needed = any_change_needs(f, (lv_dat_obj_desc){appearance.swaps.count, appearance.swaps.items}) ||
                           any_change_needs(f, dye) || dye_is_from_set(f, dye, f->search->key.id);
    free(appearance.swaps.items);
    return is_needed;
}

static bool spawn_needs(block_search *b, const lv_instance *instance) {
    const finder *f = b->f;
    if (!f->search->key.id)
        return lv_spawn_layer_identify(f->world, instance->id).wcid == f->search->wcid;
    const lv_dat_obj_desc obj_desc =
        lv_dat_catalogue_obj_desc(f->spawns->catalogue, lv_dat_model_obj_desc(instance->model));
    bool is_needed = model_needs(f, instance->model), may_be_worn = false;
    for (size_t i = 0; !is_needed && i < obj_desc.count; i++) {
        const lv_dat_change *change = &obj_desc.changes[i];
        const bool is_outfit = change->kind == LV_CHANGE_OUTFIT || change->kind == LV_CHANGE_DYED_OUTFIT;
        *(is_outfit && change->id != f->search->key.id ? &may_be_worn : &is_needed) |= needs(f, change->id);
    }
    return is_needed || (may_be_worn && outfit_needs(b, (uint32_t)instance->model, obj_desc));
}

// The interior is needed only to keep what a generator scatters inside its room.
static void search_spawns(block_search *b) {
    const finder *f = b->f;
    size_t count;
    const lv_spawn *spawns =
        lv_server_spawns_in(&f->spawns->content, lv_dat_cell_file_id(b->block.bx, b->block.by, 0) >> 16, &count);
    lv_instances instances = {0};
    lv_interior interior = {0};
    for (size_t i = 0; b->ok && i < count; i++) {
        const lv_weenie *weenie = lv_server_weenie(&f->spawns->content, spawns[i].wcid);
        if (weenie && weenie->profiles && lv_dat_id_is_room(spawns[i].cell) && !interior.room_count)
            b->ok = lv_world_interior(f->world, b->block.bx, b->block.by, &interior, &(lv_error){0});
        b->ok &= lv_spawn_add_instances(f->world, &spawns[i], &interior, &instances);
    }
    for (size_t i = 0; b->ok && i < instances.count; i++)
        report_if(b, spawn_needs(b, &instances.items[i]), &instances.items[i]);
    lv_interior_free(&interior);
    free(instances.items);
}

static bool search_block(void *context, size_t index, lv_bytes *out) {
    finder *f = context;
    block_search b = {f, lv_block_range_at(f->blocks, index), out, .ok = true};
    search_outdoors(&b);
    if (f->needs_rooms)
        search_rooms(&b);
    if (f->spawns)
        search_spawns(&b);
    f->count += b.count;
    return b.ok;
}

static bool pass_on(void *context, const void *results, size_t size, lv_error *err) {
    const lv_use_search *search = ((const finder *)context)->search;
    return search->consume(search->context, results, size, err);
}

// Decides what has to be looked at. False when memory ran out.
static bool plan_search(finder *f, const lv_dat_graph *graph) {
    const lv_dat_key key = f->search->key;
    const lv_kinds built = LV_KINDS_OF(LV_KIND_BUILDING) | LV_KINDS_OF(LV_KIND_OBJECT);
    if (key.is_in_cell_file) {
        const lv_dat_type type = lv_dat_cell_file_type_of(key.id);
        const lv_vec2 middle =
            lv_vec2_scale((lv_vec2){lv_dat_id_bx(key.id) + 0.5, lv_dat_id_by(key.id) + 0.5}, LV_STANDARD_BLOCK);
        f->blocks = lv_grid_blocks_under(lv_world_grid(f->world), (lv_rect){middle, middle});
        f->outdoor_kinds = type == LV_DAT_LANDBLOCK        ? LV_KINDS_OF(LV_KIND_SCENERY)
                           : type == LV_DAT_LANDBLOCK_INFO ? built
                                                           : 0;
        f->needs_rooms = type == LV_DAT_ENV_CELL;
        f->spawns = NULL;
    }
    if (!key.id || key.is_in_cell_file)
        return true;
    const bool ok = lv_dat_find_dependants(graph, key.id, &f->dependants);
    const bool *has = f->dependants.has_type, has_models = has[LV_DAT_SETUP] || has[LV_DAT_GFX_OBJ];
    f->outdoor_kinds = has_models ? built : 0;
    f->needs_rooms = has_models || has[LV_DAT_SURFACE] || has[LV_DAT_ENVIRONMENT];
    f->search->is_in_region = has[LV_DAT_REGION];
    return ok;
}

bool lv_find_uses(const lv_world *world, const lv_dat_graph *graph, lv_use_search *search, lv_error *err) {
    finder f = {world, lv_dat_database_of(world), lv_spawn_layer_of(world), search,
                .blocks = lv_grid_blocks(lv_world_grid(world))};
    bool ok = plan_search(&f, graph) || lv_out_of_memory(err);
    ok = ok && lv_sweep_run(
                   &(lv_sweep){lv_block_range_count(f.blocks), GRAIN, search_block, pass_on, &f, search->monitor}, err);
    search->count = f.count;
    lv_dat_dependants_free(&f.dependants);
    return ok;
}
