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

static size_t sort_key(const lv_instance *instance) {
    return (size_t)instance->cell * LV_KIND_COUNT + instance->kind;
}

// A counting sort, which is stable.
bool lv_landblock_sort(lv_landblock *block) {
    const lv_instances unsorted = block->instances;
    if (unsorted.count < 2)
        return true;
    lv_instance *sorted = malloc(unsorted.count * sizeof *sorted);
    if (!sorted)
        return false;
    size_t next[LV_BLOCK_CELLS * LV_KIND_COUNT + 1] = {0};
    for (size_t i = 0; i < unsorted.count; i++)
        next[sort_key(&unsorted.items[i]) + 1]++;
    for (size_t key = 1; key < LV_COUNT(next); key++)
        next[key] += next[key - 1];
    for (size_t i = 0; i < unsorted.count; i++)
        sorted[next[sort_key(&unsorted.items[i])]++] = unsorted.items[i];
    free(unsorted.items);
    block->instances = (lv_instances){sorted, unsorted.count, unsorted.count};
    return true;
}

void lv_landblock_free(lv_landblock *block) {
    free(block->instances.items);
    block->instances = (lv_instances){0};
}
