#include "formats/dat/database.h"

#include <stdlib.h>

#include "core/hash.h"

#define WITHOUT_REGION "the terrain has the game's default heights and plain colours"

// The end of the warning about an unreadable record of each type.
static const char *const CONSEQUENCES[LV_DAT_TYPES] = {
    [LV_DAT_LANDBLOCK] = "that landblock is left out",
    [LV_DAT_LANDBLOCK_INFO] = "its buildings and objects are left out",
    [LV_DAT_ENV_CELL] = "that room is left out",
    [LV_DAT_GFX_OBJ] = "that mesh is left out",
    [LV_DAT_SETUP] = "that object is left out",
    [LV_DAT_ANIMATION] = "what plays it stands still",
    [LV_DAT_MOTION_TABLE] = "what uses it keeps its stored pose",
    [LV_DAT_PALETTE_SET] = "that dye is left out",
    [LV_DAT_CLOTHING] = "that clothing is left out",
    [LV_DAT_EMITTER] = "its particles are left out",
    [LV_DAT_SCRIPT] = "its effects are left out",
    [LV_DAT_SURFACE] = "its faces are drawn grey",
    [LV_DAT_ENVIRONMENT] = "the rooms of those shapes have no walls",
    [LV_DAT_DEGRADE] = "its mesh is drawn in full at any distance",
    [LV_DAT_SCENE] = "its scenery is left out",
    [LV_DAT_REGION] = (WITHOUT_REGION ", and there is no scenery"),
};

typedef struct cached_record {
    lv_arena arena;
    bool is_valid;
    lv_dat_record record;
} cached_record;

static void free_cached(void *entry) {
    lv_arena_free(&((cached_record *)entry)->arena);
    free(entry);
}

static void load_region(lv_dat_database *database) {
    const lv_dat *cell = database->files.cell, *portal = database->files.portal;
    if (!portal)
        lv_warn(database->log,
                "%s: there is no %s beside it, so " WITHOUT_REGION ", and no building, object or scenery is drawn",
                lv_dat_path(cell), lv_dat_default_name(LV_DAT_PORTAL, lv_dat_get_info(cell)->is_old));
    lv_dat_record record;
    database->has_region = portal && lv_dat_database_load(database, LV_DAT_REGION, lv_dat_region_id(portal),
                                                          &database->region_arena, &record);
    if (database->has_region)
        database->region = record.region;
    else
        lv_dat_default_height_table(database->region.height_table);
}

bool lv_dat_database_open(lv_dat_database *database, const char *path, bool no_highres, lv_log log, lv_error *err) {
    *database = (lv_dat_database){.log = log, .lock = lv_mutex_new()};
    if (!database->lock)
        return lv_out_of_memory(err);
    if (!lv_dat_files_open(&database->files, path, &(lv_dat_files_options){LV_DAT_CELL, no_highres, log}, err))
        return false;
    load_region(database);
    return true;
}

void lv_dat_database_close(lv_dat_database *database) {
    lv_dat_files_close(&database->files);
    lv_arena_free(&database->region_arena);
    lv_hashmap_free(&database->reported, NULL);
    lv_hashmap_free(&database->cached, free_cached);
    lv_mutex_free(database->lock);
}

lv_dat_database lv_dat_database_view(lv_dat_database *parent, lv_log log) {
    return (lv_dat_database){.files = parent->files,
                             .has_region = parent->has_region,
                             .region = parent->region,
                             .log = log,
                             .parent = parent};
}

void lv_dat_database_check_region(lv_dat_database *view) {
    if (!view->has_region)
        load_region(view);
    lv_arena_free(&view->region_arena);
    *view = lv_dat_database_view(view->parent, view->log);
}

// A fault is identified by the hash of its message, which names the file and the record but not what referred to it.
void lv_dat_database_report(lv_dat_database *database, const lv_error *error, const char *consequence) {
    if (database->parent) {
        lv_warn(database->log, "%s; %s", error->message, consequence);
        return;
    }
    uint64_t key = 0;
    for (const char *c = error->message; *c; c++)
        key = lv_hash(key + (unsigned char)*c);
    lv_mutex_lock(database->lock);
    if (!lv_hashmap_get(&database->reported, key)) {
        lv_hashmap_add_key(&database->reported, key); // if memory has run out, the warning is only repeated
        lv_warn(database->log, "%s; %s", error->message, consequence);
    }
    lv_mutex_unlock(database->lock);
}

bool lv_dat_database_has_faults(lv_dat_database *database) {
    lv_mutex_lock(database->lock);
    const bool has_faults = database->reported.count > 0;
    lv_mutex_unlock(database->lock);
    return has_faults;
}

bool lv_dat_database_load(lv_dat_database *database, lv_dat_type type, uint32_t id, lv_arena *arena,
                          lv_dat_record *record) {
    const lv_dat *dat = type <= LV_DAT_ENV_CELL ? database->files.cell : database->files.portal;
    lv_error err;
    if (!dat || (type == LV_DAT_GFX_OBJ && id == LV_DAT_UNSHIPPED_MESH && !lv_dat_has(dat, id)))
        return false;
    if (lv_dat_load(dat, type, id, arena, record, &err))
        return true;
    lv_dat_database_report(database, &err, CONSEQUENCES[type] ? CONSEQUENCES[type] : "it is left out");
    return false;
}

// The file is read outside the lock. If two threads read one record, the first to finish wins.
static const cached_record *load_and_cache(lv_dat_database *database, lv_dat_type type, uint32_t id, uint64_t key) {
    cached_record *loaded = calloc(1, sizeof *loaded);
    if (!loaded)
        return NULL;
    loaded->is_valid = lv_dat_database_load(database, type, id, &loaded->arena, &loaded->record);
    if (!loaded->is_valid)
        lv_arena_free(&loaded->arena);
    lv_mutex_lock(database->lock);
    const cached_record *entry = lv_hashmap_get(&database->cached, key);
    if (!entry && lv_hashmap_put(&database->cached, key, loaded))
        entry = loaded;
    else
        free_cached(loaded);
    lv_mutex_unlock(database->lock);
    return entry;
}

// The parent does not cache the reason for a failure, so a view loads a failed record again to report it.
static const lv_dat_record *cached_through_view(lv_dat_database *database, lv_dat_type type, uint32_t id) {
    const lv_dat_record *entry = lv_dat_database_cached(database->parent, type, id);
    lv_arena arena = {0};
    lv_dat_record record;
    if (!entry)
        lv_dat_database_load(database, type, id, &arena, &record);
    lv_arena_free(&arena);
    return entry;
}

const lv_dat_record *lv_dat_database_cached(lv_dat_database *database, lv_dat_type type, uint32_t id) {
    if (database->parent)
        return cached_through_view(database, type, id);
    const uint64_t key = (uint64_t)type << 32 | id;
    lv_mutex_lock(database->lock);
    const cached_record *entry = lv_hashmap_get(&database->cached, key);
    lv_mutex_unlock(database->lock);
    if (!entry)
        entry = load_and_cache(database, type, id, key);
    return entry && entry->is_valid ? &entry->record : NULL;
}

lv_dat_landblock_info lv_dat_database_info(lv_dat_database *database, int bx, int by, lv_arena *arena) {
    const uint32_t id = lv_dat_cell_file_id(bx, by, LV_DAT_INFO_WORD);
    lv_dat_record record;
    return lv_dat_has(database->files.cell, id) &&
                   lv_dat_database_load(database, LV_DAT_LANDBLOCK_INFO, id, arena, &record)
               ? record.info
               : (lv_dat_landblock_info){0};
}

const lv_dat_degrade *lv_dat_database_levels(lv_dat_database *database, const lv_dat_gfx_obj *mesh) {
    const lv_dat *portal = database->files.portal;
    if (!mesh->degrade || (lv_dat_get_info(portal)->is_old && !lv_dat_has(portal, mesh->degrade)))
        return NULL;
    const lv_dat_record *record = lv_dat_database_cached(database, LV_DAT_DEGRADE, mesh->degrade);
    return record && record->degrade.level_count ? &record->degrade : NULL;
}

const lv_dat_shape *lv_dat_database_shape(lv_dat_database *database, const lv_dat_env_cell *room) {
    const lv_dat_record *record = lv_dat_database_cached(database, LV_DAT_ENVIRONMENT, room->environment);
    const lv_dat_shape *shape = record ? lv_dat_find_shape(&record->environment, room->shape) : NULL;
    if (record && !shape) {
        lv_error error;
        lv_error_set(&error, LV_ERROR_MISSING, "%s: record 0x%08X: has no shape %u",
                     lv_dat_path(database->files.portal), room->environment, room->shape);
        lv_dat_database_report(database, &error, "the rooms of that shape have no walls");
    }
    return shape;
}

const lv_dat_gfx_obj *lv_dat_database_collision_mesh(lv_dat_database *database, uint32_t id) {
    const lv_dat_record *record = id ? lv_dat_database_cached(database, LV_DAT_GFX_OBJ, id) : NULL;
    const lv_dat_degrade *levels = record ? lv_dat_database_levels(database, &record->gfx_obj) : NULL;
    if (levels && levels->levels[0].gfx_obj)
        record = lv_dat_database_cached(database, LV_DAT_GFX_OBJ, levels->levels[0].gfx_obj);
    return record ? &record->gfx_obj : NULL;
}
