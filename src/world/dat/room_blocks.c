#include "world/dat/room_blocks.h"

#include "base/thread.h"
#include "world/dat/models.h"
#include "world/dat/rooms.h"

typedef struct survey {
    const lv_dat *cell;
    lv_room_block *blocks;
    double radius; // within which every shape lies of its origin
} survey;

static double largest_radius(const lv_dat *portal) {
    size_t count = 0;
    const lv_dat_entry *entries =
        portal ? lv_dat_entries_between(portal, LV_DAT_ENVIRONMENT_BASE, LV_DAT_ENVIRONMENT_BASE | UINT16_MAX, &count)
               : NULL;
    double radius = 0;
    for (size_t i = 0; i < count; i++) {
        lv_arena arena = {0};
        lv_dat_record record;
        lv_error ignored;
        const bool is_read = lv_dat_load(portal, LV_DAT_ENVIRONMENT, entries[i].id, &arena, &record, &ignored);
        for (uint32_t k = 0; is_read && k < record.environment.shape_count; k++) {
            const lv_box box = lv_dat_shape_bounds(&record.environment.shapes[k]);
            if (!lv_box_is_empty(box))
                radius = lv_max(radius, lv_vec3_length(lv_box_centre(box)) + lv_box_radius(box));
        }
        lv_arena_free(&arena);
    }
    return radius;
}

static void measure_block(void *context, int index) {
    const survey *s = context;
    lv_room_block *block = &s->blocks[index];
    size_t count;
    const lv_dat_entry *entries =
        lv_dat_entries_between(s->cell, lv_dat_cell_file_id(block->bx, block->by, LV_DAT_FIRST_ROOM),
                               lv_dat_cell_file_id(block->bx, block->by, LV_DAT_LAST_ROOM), &count);
    lv_arena arena = {0};
    for (size_t i = 0; i < count; i++) {
        lv_dat_record record;
        lv_error ignored;
        if (!lv_dat_load(s->cell, LV_DAT_ENV_CELL, entries[i].id, &arena, &record, &ignored))
            continue;
        const lv_dat_env_cell *room = &record.env_cell;
        for (uint32_t k = 0; k <= room->object_count; k++) {
            const lv_dat_placed placed = {0, k ? room->objects[k - 1].frame : room->frame};
            const lv_vec3 origin = lv_dat_thing(LV_KIND_ROOM, placed, block->bx, block->by).frame.origin;
            block->bounds = lv_box_union(block->bounds, lv_box_round((lv_sphere){origin, k ? 0 : s->radius}));
        }
    }
    lv_arena_free(&arena);
}

bool lv_dat_list_room_blocks(const lv_dat_files *files, lv_room_blocks *blocks) {
    size_t count;
    const lv_dat_entry *entries = lv_dat_entries(files->cell, &count);
    for (size_t i = 0; i < count; i++) {
        const lv_room_block block = {lv_dat_id_bx(entries[i].id), lv_dat_id_by(entries[i].id), LV_EMPTY_BOX};
        const lv_room_block *last = blocks->count ? &blocks->items[blocks->count - 1] : NULL;
        const bool is_new = !last || last->bx != block.bx || last->by != block.by;
        if (is_new && lv_dat_id_is_room(entries[i].id) && !LV_PUSH(blocks, block))
            return false;
    }
    lv_parallel_for((int)blocks->count, measure_block,
                    &(survey){files->cell, blocks->items, largest_radius(files->portal)});
    return true;
}
