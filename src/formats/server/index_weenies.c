#include "core/text.h"
#include "formats/server/index.h"

enum { NOT_DRAWN = 0x20, GRAVITY = 0x400, HIDDEN = 0x4000 }; // physics bits

#define MIN_SCALE 1e-3F
#define MAX_SCALE 1e3F

static bool add_weenie(lv_server_content *content, const lv_row *row) {
    const uint32_t wcid = row->entry->cells[LV_WEENIE_WCID].u;
    const lv_weenie own = {.wcid = wcid,
                           .type = row->entry->cells[LV_WEENIE_TYPE].u,
                           .name = lv_arena_strdup(&content->arena, lv_entry_text(row->entry)),
                           .source = {row->file, row->entry->line},
                           .scale = 1,
                           .shade = NAN,
                           .dye = -1,
                           .init_generated = -1,
                           .max_generated = -1,
                           .has_gravity = true,
                           .is_hidden = wcid == LV_PLACEHOLDER_WCID || wcid == LV_LINK_SPOT_WCID};
    lv_weenie *weenie = own.name ? lv_arena_copy(&content->arena, &own, 1, sizeof own) : NULL;
    return weenie && LV_PUSH(&content->weenies, weenie) && lv_hashmap_put(&content->by_wcid, wcid, weenie);
}

static void set_data_id(lv_weenie *w, uint32_t type, uint32_t id) {
    w->setup = type == LV_DID_SETUP ? id : w->setup;
    w->motion_table = type == LV_DID_MOTION_TABLE ? id : w->motion_table;
    w->base_palette = type == LV_DID_BASE_PALETTE ? id : w->base_palette;
    w->clothing = type == LV_DID_CLOTHING ? id : w->clothing;
}

static void set_float(lv_weenie *w, uint32_t type, float value) {
    if (type == LV_FLOAT_SCALE) // the game takes a scale of zero as none
        w->scale = value > 0 ? fminf(fmaxf(value, MIN_SCALE), MAX_SCALE) : 1;
    w->shade = type == LV_FLOAT_SHADE ? value : w->shade;
    w->radius = type == LV_FLOAT_RADIUS ? value : w->radius;
    w->translucency = type == LV_FLOAT_TRANSLUCENCY ? fminf(fmaxf(value, 0), 1) : w->translucency;
}

static void set_int(lv_weenie *w, uint32_t type, lv_cell value) {
    w->item_type = type == LV_INT_ITEM_TYPE ? value.u : w->item_type;
    w->dye = type == LV_INT_DYE ? value.i : w->dye;
    w->max_generated = type == LV_INT_MAX_GENERATED ? value.i : w->max_generated;
    w->init_generated = type == LV_INT_INIT_GENERATED ? value.i : w->init_generated;
    if (type == LV_INT_PHYSICS) {
        w->has_gravity = value.u & GRAVITY;
        w->is_hidden |= (value.u & (NOT_DRAWN | HIDDEN)) != 0;
    }
}

// These come after the ints, since the gravity flag overrides the physics bit.
static void set_bool(lv_weenie *w, uint32_t type, bool value) {
    w->has_gravity = type == LV_BOOL_GRAVITY ? value : w->has_gravity;
    w->starts_open = type == LV_BOOL_OPEN ? value : w->starts_open;
    w->is_hidden |= value && (type == LV_BOOL_UNSEEN || type == LV_BOOL_NOT_DRAWN);
}

static bool set_property(lv_arena *arena, lv_weenie *w, const lv_entry *entry) {
    const uint32_t type = entry->cells[LV_PROPERTY_TYPE].u;
    const lv_cell *value = &entry->cells[LV_PROPERTY_VALUE];
    if (entry->table == LV_TABLE_DATA_ID)
        set_data_id(w, type, value->u);
    else if (entry->table == LV_TABLE_FLOAT)
        set_float(w, type, value->real);
    else if (entry->table == LV_TABLE_INT)
        set_int(w, type, *value);
    else if (entry->table == LV_TABLE_BOOL)
        set_bool(w, type, value->u);
    else if (entry->table == LV_TABLE_POSITION && type == LV_POSITION_DESTINATION)
        w->destination = lv_position_in(value);
    else if (entry->table == LV_TABLE_STRING && type == LV_STRING_NAME)
        w->name = lv_arena_strdup(arena, lv_entry_text(entry));
    else if (entry->table == LV_TABLE_STRING && type == LV_STRING_EVENT)
        w->waits_for_event = *lv_entry_text(entry);
    return w->name != NULL;
}

static bool prepend_to_list(lv_arena *arena, lv_weenie *w, const lv_entry *entry) {
    const lv_cell *c = entry->cells;
    if (entry->table == LV_TABLE_GENERATOR) {
        const lv_profile profile = {w->profiles,
                                    c[LV_PROFILE_PROBABILITY].real,
                                    c[LV_PROFILE_WCID].u,
                                    c[LV_PROFILE_INIT_CREATE].i,
                                    c[LV_PROFILE_MAX_CREATE].i,
                                    c[LV_PROFILE_WHERE].u,
                                    c[LV_PROFILE_DYE].i,
                                    c[LV_PROFILE_SHADE].real,
                                    lv_position_in(&c[LV_PROFILE_POSITION])};
        return (w->profiles = lv_arena_copy(arena, &profile, 1, sizeof profile)) != NULL;
    }
    if (entry->table == LV_TABLE_CREATE_LIST) {
        const lv_wielded item = {w->wielded, c[LV_CREATE_WCID].u, c[LV_CREATE_DESTINATION].u & LV_CREATE_BY_CHANCE,
                                 c[LV_CREATE_DYE].i, c[LV_CREATE_SHADE].real};
        return (w->wielded = lv_arena_copy(arena, &item, 1, sizeof item)) != NULL;
    }
    const lv_weenie_swap swap =
        entry->table == LV_TABLE_PALETTE ? (lv_weenie_swap){w->swaps, LV_SWAP_OF_PALETTE, c[LV_PALETTE_ID].u,
                                                            c[LV_PALETTE_OFFSET].u, c[LV_PALETTE_LENGTH].u}
        : entry->table == LV_TABLE_TEXTURE_MAP
            ? (lv_weenie_swap){w->swaps, LV_SWAP_OF_TEXTURE, c[LV_SWAP_NEW].u, c[LV_SWAP_PART].u, c[LV_SWAP_OLD].u}
            : (lv_weenie_swap){w->swaps, LV_SWAP_OF_PART, c[LV_SWAP_NEW].u, c[LV_SWAP_PART].u};
    return (w->swaps = lv_arena_copy(arena, &swap, 1, sizeof swap)) != NULL;
}

// Returns true unless a later row of the same weenie sets the same property.
static bool is_last_setting(lv_hashmap *seen, const lv_entry *entry, bool *ok) {
    const uint64_t key = (uint64_t)entry->cells[LV_PROPERTY_TYPE].u << 32 | entry->cells[LV_PROPERTY_WCID].u;
    const bool is_last = !lv_hashmap_get(seen, key);
    *ok = lv_hashmap_add_key(seen, key);
    return is_last;
}

// Goes from the last row to the first.
static bool add_properties(const lv_rows *rows, lv_server_content *content) {
    lv_hashmap seen = {0};
    bool ok = true;
    for (size_t i = rows->list.count; ok && i--;) {
        const lv_entry *entry = rows->list.items[i].entry;
        lv_weenie *weenie = entry ? lv_hashmap_get(&content->by_wcid, entry->cells[LV_PROPERTY_WCID].u) : NULL;
        if (weenie && entry->table >= LV_TABLE_GENERATOR)
            ok = prepend_to_list(&content->arena, weenie, entry);
        else if (weenie && is_last_setting(&seen, entry, &ok))
            ok = ok && set_property(&content->arena, weenie, entry);
    }
    lv_hashmap_free(&seen, NULL);
    return ok;
}

static bool add_labels(const lv_rows *rows, lv_server_content *content) {
    bool ok = true;
    for (size_t i = rows->list.count; ok && i--;) {
        const lv_entry *entry = rows->list.items[i].entry;
        const uint32_t wcid = entry->cells[LV_NAMED_WCID].u;
        if (lv_server_weenie(content, wcid) || lv_hashmap_get(&content->labels, wcid))
            continue;
        char *label = lv_arena_strdup(&content->arena, lv_entry_text(entry));
        if (label)
            lv_text_make_printable(label);
        ok = label && lv_hashmap_put(&content->labels, wcid, label);
    }
    return ok;
}

static bool add_points(const lv_rows *rows, lv_server_content *content) {
    bool ok = true;
    for (size_t i = 0; ok && i < rows->list.count; i++) {
        const lv_entry *entry = rows->list.items[i].entry;
        if (!entry || lv_sparse_array_get(&rows->newest, entry->cells[LV_NAMED_TEXT].u) != i + 1)
            continue;
        const lv_point_of_interest point = {lv_arena_strdup(&content->arena, lv_entry_text(entry)),
                                            entry->cells[LV_NAMED_WCID].u};
        ok = point.name && LV_PUSH(&content->points, point);
    }
    return ok;
}

bool lv_index_weenies(const lv_replay *replay, lv_server_content *content) {
    const lv_rows *weenies = &replay->tables[LV_TABLE_WEENIE];
    bool ok = true;
    for (size_t i = 0; ok && i < weenies->list.count; i++)
        ok = !weenies->list.items[i].entry || add_weenie(content, &weenies->list.items[i]);
    for (lv_table_id table = LV_TABLE_WEENIE + 1; ok && table < LV_TABLES; table++)
        ok = add_properties(&replay->tables[table], content);
    return ok && add_labels(&replay->tables[LV_TABLE_LABEL], content) &&
           add_points(&replay->tables[LV_TABLE_POINT_OF_INTEREST], content);
}
