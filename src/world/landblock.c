#include "world/landblock.h"

#include <stdlib.h>

static int cell_along(double local, double cell_size) {
    return (int)lv_clamp(local / cell_size, 0, LV_BLOCK_SIDE - 1);
}

int lv_cell_at(lv_vec2 local, lv_vec2 cell_size) {
    return cell_along(local.y, cell_size.y) * LV_BLOCK_SIDE + cell_along(local.x, cell_size.x);
}

bool lv_landblock_add(lv_landblock *block, lv_instance instance) {
    const lv_vec2 local = lv_vec2_sub(lv_vec3_xy(instance.transform.origin), lv_patch_rect(&block->patch).min);
    instance.cell = lv_cell_at(local, block->patch.cell);
    return LV_PUSH(&block->instances, instance);
}

static size_t rank_of(const lv_instance *instance) {
    return (size_t)instance->cell * LV_KIND_COUNT + instance->kind;
}

// By counting, which keeps the order of equals.
bool lv_landblock_order(lv_landblock *block) {
    const lv_instances added = block->instances;
    if (added.count < 2)
        return true;
    lv_instance *ordered = malloc(added.count * sizeof *ordered);
    if (!ordered)
        return false;
    size_t next[LV_BLOCK_CELLS * LV_KIND_COUNT + 1] = {0};
    for (size_t i = 0; i < added.count; i++)
        next[rank_of(&added.items[i]) + 1]++;
    for (size_t rank = 1; rank < LV_COUNT(next); rank++)
        next[rank] += next[rank - 1];
    for (size_t i = 0; i < added.count; i++)
        ordered[next[rank_of(&added.items[i])]++] = added.items[i];
    free(added.items);
    block->instances = (lv_instances){ordered, added.count, added.count};
    return true;
}

void lv_landblock_free(lv_landblock *block) {
    free(block->instances.items);
    block->instances = (lv_instances){0};
}
