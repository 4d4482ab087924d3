#include "world/rooms/room_index.h"

#include <stdlib.h>

static lv_aabb box_of_block(const void *index, size_t item) {
    return ((const lv_room_index *)index)->blocks.items[item].bounds;
}

bool lv_room_index_build(lv_room_index *index) {
    return lv_bvh_build(&index->tree, index->blocks.count, box_of_block, index);
}

typedef struct search {
    const lv_room_index *index;
    lv_aabb box;
    lv_room_blocks *found;
    bool ok;
} search;

static void add_if_overlapping(void *context, size_t item) {
    search *s = context;
    const lv_room_block *block = &s->index->blocks.items[item];
    s->ok &= !lv_aabb_overlaps(block->bounds, s->box) || LV_PUSH(s->found, *block);
}

static int compare_blocks(const void *first, const void *second) {
    const lv_room_block *a = first, *b = second;
    return a->bx != b->bx ? LV_ORDER(a->bx, b->bx) : LV_ORDER(a->by, b->by);
}

bool lv_room_index_find(const lv_room_index *index, lv_aabb box, lv_room_blocks *found) {
    search s = {.index = index, .box = box, .found = found, .ok = true};
    lv_bvh_query_box(&index->tree, box, add_if_overlapping, &s);
    lv_sort(found->items, found->count, sizeof *found->items, compare_blocks);
    return s.ok;
}

void lv_room_index_free(lv_room_index *index) {
    free(index->blocks.items);
    lv_bvh_free(&index->tree);
    *index = (lv_room_index){0};
}
