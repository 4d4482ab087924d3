#include <stdlib.h>

#include "formats/dat/ids.h"
#include "formats/server/index.h"
#include "terrain/sampler.h"

#define ENCOUNTER_MARGIN 0.5 // metres by which a server keeps an encounter inside its landblock

// Most outdoor rows give cell 0000, and some a wrong one, so only the landblock and the coordinates count.
static uint32_t true_cell(const lv_server_position *position) {
    if (lv_dat_id_is_room(position->cell))
        return position->cell;
    const double last = 256 * LV_BLOCK_SIDE - 1;
    const int gx =
        (int)lv_clamp(lv_dat_id_bx(position->cell) * LV_BLOCK_SIDE + position->origin[0] / LV_STANDARD_CELL, 0, last);
    const int gy =
        (int)lv_clamp(lv_dat_id_by(position->cell) * LV_BLOCK_SIDE + position->origin[1] / LV_STANDARD_CELL, 0, last);
    return lv_dat_outdoor_cell_id(gx / LV_BLOCK_SIDE, gy / LV_BLOCK_SIDE, gx % LV_BLOCK_SIDE, gy % LV_BLOCK_SIDE);
}

static float encounter_coordinate(int32_t cell) {
    return (float)lv_clamp(cell * LV_STANDARD_CELL, ENCOUNTER_MARGIN, LV_STANDARD_BLOCK - ENCOUNTER_MARGIN);
}

// The low bits of an encounter's cell are put together, so that the keys of one landblock lie in one short run.
static lv_spawn spawn_of(const lv_row *row) {
    const lv_cell *cells = row->entry->cells;
    lv_spawn spawn = {.source = {row->file, row->entry->line}, .is_encounter = row->entry->table == LV_TABLE_ENCOUNTER};
    if (spawn.is_encounter) {
        const lv_cell x = cells[LV_ENCOUNTER_X], y = cells[LV_ENCOUNTER_Y];
        spawn.position = (lv_server_position){
            cells[LV_ENCOUNTER_LANDBLOCK].u << 16, {encounter_coordinate(x.i), encounter_coordinate(y.i), NAN}, {1}};
        spawn.guid = spawn.position.cell | (x.u & 0xF8) << 8 | (y.u & 0xF8) << 3 | (x.u & 7) << 3 | (y.u & 7);
        spawn.wcid = cells[LV_ENCOUNTER_WCID].u;
    } else {
        spawn.position = lv_position_in(&cells[LV_INSTANCE_POSITION]);
        spawn.guid = cells[LV_INSTANCE_GUID].u;
        spawn.wcid = cells[LV_INSTANCE_WCID].u;
        spawn.is_link_child = cells[LV_INSTANCE_IS_CHILD].u;
    }
    spawn.cell = true_cell(&spawn.position);
    return spawn;
}

typedef LV_ARRAY(const lv_row *) row_list;

// Lists the rows last first, so that of two encounters in one place the later is kept.
static bool list_rows(const lv_replay *replay, row_list *rows, uint32_t *counts) {
    static const lv_table_id tables[] = {LV_TABLE_ENCOUNTER, LV_TABLE_INSTANCE};
    lv_sparse_array encounters = {0};
    bool ok = true;
    for (size_t t = 0; t < LV_COUNT(tables); t++) {
        for (size_t i = replay->tables[tables[t]].list.count; ok && i--;) {
            const lv_row *row = &replay->tables[tables[t]].list.items[i];
            const lv_spawn spawn = row->entry ? spawn_of(row) : (lv_spawn){0};
            if (!row->entry || (spawn.is_encounter && lv_sparse_array_get(&encounters, spawn.guid)))
                continue;
            ok = LV_PUSH(rows, row) && (!spawn.is_encounter || lv_sparse_array_set(&encounters, spawn.guid, 1));
            counts[spawn.cell >> 16]++;
        }
    }
    lv_sparse_array_free(&encounters);
    return ok;
}

// A counting sort, which fills each landblock from its end.
static bool sort_spawns(const lv_replay *replay, lv_server_content *content) {
    row_list rows = {0};
    uint32_t *first = content->first_spawn = calloc(LV_SERVER_LANDBLOCKS + 1, sizeof *first);
    bool ok = first && list_rows(replay, &rows, first) && (content->spawns = calloc(rows.count + 1, sizeof(lv_spawn)));
    for (size_t block = 1; ok && block <= LV_SERVER_LANDBLOCKS; block++)
        first[block] += first[block - 1];
    for (size_t i = 0; ok && i < rows.count; i++) {
        const lv_spawn spawn = spawn_of(rows.items[i]);
        const uint32_t number = first[spawn.cell >> 16]--;
        content->spawns[number - 1] = spawn;
        ok = lv_sparse_array_set(&content->by_key, lv_spawn_key(&spawn), number);
    }
    content->spawn_count = rows.count;
    free(rows.items);
    return ok;
}

static int compare_links(const void *first, const void *second) {
    const lv_spawn_link *a = first, *b = second;
    return a->parent != b->parent ? LV_ORDER(a->parent, b->parent) : LV_ORDER(a->child, b->child);
}

bool lv_index_spawns(const lv_replay *replay, lv_server_content *content) {
    const lv_rows *links = &replay->tables[LV_TABLE_LINK];
    const bool ok = sort_spawns(replay, content);
    for (size_t i = 0; ok && i < links->list.count; i++) {
        const lv_entry *link = links->list.items[i].entry;
        const uint32_t child = link ? lv_sparse_array_get(&content->by_key, link->cells[LV_LINK_CHILD].u) : 0;
        if (child)
            content->spawns[child - 1].parent = link->cells[LV_LINK_PARENT].u;
    }
    return ok;
}

bool lv_index_links(const lv_replay *replay, lv_server_content *content) {
    const lv_rows *rows = &replay->tables[LV_TABLE_LINK];
    bool ok = true;
    for (size_t i = 0; ok && i < rows->list.count; i++) {
        const lv_row *row = &rows->list.items[i];
        ok = !row->entry || LV_PUSH(&content->links, (lv_spawn_link){row->entry->cells[LV_LINK_PARENT].u,
                                                                     row->entry->cells[LV_LINK_CHILD].u,
                                                                     {row->file, row->entry->line}});
    }
    lv_sort(content->links.items, content->links.count, sizeof(lv_spawn_link), compare_links);
    return ok;
}
