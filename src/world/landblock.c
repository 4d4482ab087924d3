#include "world/landblock.h"

#include <stdlib.h>
#include <string.h>

static int cell_along(double local, double cell_size) {
    return (int)lv_clamp(local / cell_size, 0, LV_BLOCK_SIDE - 1);
}

int lv_cell_at(lv_vec2 local, lv_vec2 cell_size) {
    return cell_along(local.y, cell_size.y) * LV_BLOCK_SIDE + cell_along(local.x, cell_size.x);
}

static bool comes_before(const lv_thing *a, const lv_thing *b) {
    return a->cell != b->cell ? a->cell < b->cell : a->kind < b->kind;
}

bool lv_landblock_add(lv_landblock *block, lv_thing thing) {
    const lv_vec2 local = lv_vec2_sub(lv_vec3_xy(thing.frame.origin), lv_patch_rect(&block->land).min);
    thing.cell = lv_cell_at(local, block->land.cell);
    lv_things *things = &block->things;
    if (!LV_RESERVE(things, 1))
        return false;
    size_t at = things->count;
    while (at && comes_before(&thing, &things->items[at - 1]))
        at--;
    memmove(&things->items[at + 1], &things->items[at], (things->count++ - at) * sizeof thing);
    things->items[at] = thing;
    return true;
}

void lv_landblock_free(lv_landblock *block) {
    free(block->things.items);
    block->things = (lv_things){0};
}
