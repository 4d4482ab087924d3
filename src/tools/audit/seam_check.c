#include "tools/audit/checks.h"

#include <stdio.h>

#include "world/placement.h"

#define MIN_STEP 0.001    // metres
#define OUTLINE_STEPS 6.0 // times the step: the outline's reach each way, so that a small step is shown close up

void lv_block_name(const lv_world *world, int bx, int by, char name[LV_BLOCK_NAME_SIZE]) {
    const lv_location_text id = lv_world_terrain(world)->notation->block_id((lv_block){bx, by});
    if (*id.text)
        snprintf(name, LV_BLOCK_NAME_SIZE, "%s", id.text);
    else
        snprintf(name, LV_BLOCK_NAME_SIZE, "%d,%d", bx, by);
}

// Sample `along` of column `number` of a patch, or of row `number` if `is_column` is false.
static lv_vec3 edge_point(const lv_patch *patch, bool is_column, int number, int along) {
    const int i = is_column ? number : along, j = is_column ? along : number;
    return (lv_vec3){patch->gx[i] * patch->cell.x, patch->gy[j] * patch->cell.y, patch->z[j][i]};
}

static void check_edge(lv_finding_list *list, const lv_landblock *block, bool is_east, lv_rect region) {
    const lv_heightfield *heightfield = &lv_world_terrain(list->world)->heightfield;
    const int bx = block->bx + is_east, by = block->by + !is_east;
    const lv_tile tile = lv_grid_block_tile(&heightfield->grid, bx, by);
    lv_patch next;
    if (!lv_grid_has_tile(&heightfield->grid, tile) || !lv_heightfield_patch(heightfield, tile, &next))
        return;
    lv_vec3 low = {0}, high = {0};
    for (int along = 0; along < LV_PATCH_SIDE; along++) {
        const lv_vec3 a = edge_point(&block->patch, is_east, LV_BLOCK_SIDE, along),
                      b = edge_point(&next, is_east, 0, along);
        if (fabs(a.z - b.z) > high.z - low.z &&
            lv_rect_contains(region, lv_vec3_xy(lv_world_from_terrain(list->world, a)))) {
            low = a.z < b.z ? a : b;
            high = a.z < b.z ? b : a;
        }
    }
    const double step = high.z - low.z;
    if (step <= MIN_STEP)
        return;
    char own[LV_BLOCK_NAME_SIZE], other[LV_BLOCK_NAME_SIZE], name[LV_FINDING_NAME_SIZE];
    lv_block_name(list->world, block->bx, block->by, own);
    lv_block_name(list->world, bx, by, other);
    snprintf(name, sizeof name, "%s and %s", own, other);
    const double reach = lv_min(OUTLINE_STEPS * step, is_east ? next.cell.y : next.cell.x);
    const lv_vec2 half = {is_east ? 0 : reach, is_east ? reach : 0};
    lv_finding finding = lv_finding_of_terrain(list->world, LV_FINDING_SEAM, name, low,
                                               (lv_aabb){{-half.x, -half.y, 0}, {half.x, half.y, step}});
    finding.amount = step;
    finding.to = high;
    lv_finding_list_add(list, &finding);
}

void lv_check_seams(lv_finding_list *list, const lv_landblock *block, lv_rect region) {
    if (!block->has_terrain || !lv_world_terrain(list->world)->may_have_seams)
        return;
    check_edge(list, block, true, region);
    check_edge(list, block, false, region);
}
