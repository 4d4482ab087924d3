#include "layers/dat/catalogue.h"

#include <stdlib.h>

#include "core/hash.h"

enum { FIRST_SETUP = 0x02000000, LAST_SETUP = 0x02FFFFFF };

struct lv_dat_catalogue {
    const lv_dat *portal;
    lv_mutex *lock; // guards the members below
    lv_arena arena;
    LV_ARRAY(lv_dat_obj_desc) obj_descs;
    lv_hashmap numbers; // by the hash of an ObjDesc
    bool has_scrolls;
    lv_hashmap scrolls; // lv_vec3 by GfxObj
};

lv_dat_catalogue *lv_dat_catalogue_new(const lv_dat *portal) {
    lv_dat_catalogue *catalogue = malloc(sizeof *catalogue);
    if (catalogue)
        *catalogue = (lv_dat_catalogue){.portal = portal, .lock = lv_mutex_new()};
    if (catalogue && catalogue->lock)
        return catalogue;
    free(catalogue);
    return NULL;
}

void lv_dat_catalogue_free(lv_dat_catalogue *catalogue) {
    if (!catalogue)
        return;
    lv_mutex_free(catalogue->lock);
    lv_arena_free(&catalogue->arena);
    free(catalogue->obj_descs.items);
    lv_hashmap_free(&catalogue->numbers, NULL);
    lv_hashmap_free(&catalogue->scrolls, NULL);
    free(catalogue);
}

uint32_t lv_dat_catalogue_add(lv_dat_catalogue *catalogue, lv_dat_obj_desc obj_desc) {
    const uint64_t key = lv_hash_words(0, obj_desc.changes, obj_desc.count * sizeof *obj_desc.changes);
    lv_mutex_lock(catalogue->lock);
    uintptr_t number = (uintptr_t)lv_hashmap_get(&catalogue->numbers, key);
    if (!number && catalogue->obj_descs.count < LV_DAT_MAX_OBJ_DESCS) {
        obj_desc.changes = lv_arena_copy(&catalogue->arena, obj_desc.changes, obj_desc.count, sizeof *obj_desc.changes);
        if (obj_desc.changes && LV_PUSH(&catalogue->obj_descs, obj_desc) &&
            lv_hashmap_put(&catalogue->numbers, key, (void *)(uintptr_t)catalogue->obj_descs.count))
            number = catalogue->obj_descs.count;
    }
    lv_mutex_unlock(catalogue->lock);
    return (uint32_t)number;
}

lv_dat_obj_desc lv_dat_catalogue_obj_desc(lv_dat_catalogue *catalogue, uint32_t number) {
    lv_mutex_lock(catalogue->lock);
    const lv_dat_obj_desc obj_desc = number ? catalogue->obj_descs.items[number - 1] : (lv_dat_obj_desc){0};
    lv_mutex_unlock(catalogue->lock);
    return obj_desc;
}

// If memory runs out, the mesh just does not scroll.
static void note_scroll(lv_dat_catalogue *catalogue, const lv_dat_setup *setup, const lv_dat_hook *hook) {
    if (hook->type != LV_HOOK_TEXTURE_VELOCITY && hook->type != LV_HOOK_TEXTURE_VELOCITY_PART)
        return;
    lv_vec3 *velocity = lv_arena_copy(&catalogue->arena, &hook->vector, 1, sizeof *velocity);
    for (uint32_t i = 0; velocity && i < setup->part_count; i++)
        if (hook->part == LV_DAT_WHOLE_OBJECT || hook->part == i)
            lv_hashmap_put(&catalogue->scrolls, setup->parts[i].gfx_obj, velocity);
}

// A record that cannot be read is skipped silently, because loading its model gives the warning.
static void find_scrolls(lv_dat_catalogue *catalogue, uint32_t id, lv_arena *arena) {
    lv_dat_record setup, record;
    lv_error ignored;
    if (!lv_dat_load(catalogue->portal, LV_DAT_SETUP, id, arena, &setup, &ignored))
        return;
    if (setup.setup.script &&
        lv_dat_load(catalogue->portal, LV_DAT_SCRIPT, setup.setup.script, arena, &record, &ignored))
        for (uint32_t i = 0; i < record.script.count; i++)
            note_scroll(catalogue, &setup.setup, &record.script.entries[i].hook);
    if (setup.setup.animation &&
        lv_dat_load(catalogue->portal, LV_DAT_ANIMATION, setup.setup.animation, arena, &record, &ignored))
        for (uint32_t frame = 0; frame < record.animation.frame_count; frame++)
            for (uint32_t i = 0; i < record.animation.hooks[frame].count; i++)
                note_scroll(catalogue, &setup.setup, &record.animation.hooks[frame].items[i]);
}

lv_vec2 lv_dat_catalogue_scroll(lv_dat_catalogue *catalogue, uint32_t gfx_obj) {
    lv_mutex_lock(catalogue->lock);
    size_t count = 0;
    const lv_dat_entry *setups = catalogue->portal && !catalogue->has_scrolls
                                     ? lv_dat_entries_between(catalogue->portal, FIRST_SETUP, LAST_SETUP, &count)
                                     : NULL;
    for (size_t i = 0; i < count; i++) {
        lv_arena arena = {0};
        find_scrolls(catalogue, setups[i].id, &arena);
        lv_arena_free(&arena);
    }
    catalogue->has_scrolls = true;
    const lv_vec3 *velocity = lv_hashmap_get(&catalogue->scrolls, gfx_obj);
    lv_mutex_unlock(catalogue->lock);
    return velocity ? lv_vec3_xy(*velocity) : (lv_vec2){0};
}
