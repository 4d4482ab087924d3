#include "visibility/draw_list.h"

#include <stdlib.h>

bool lv_draw_list_slices_into(const lv_draw_list *list, lv_aabb box) {
    return list->debug_draw.is_sliced && lv_aabb_transform(box, list->placement, 1).max.z > list->debug_draw.slice;
}

bool lv_draw_list_slices_off(const lv_draw_list *list, lv_aabb box) {
    return list->debug_draw.is_sliced && lv_aabb_transform(box, list->placement, 1).min.z > list->debug_draw.slice;
}

void lv_draw_list_clear(lv_draw_list *list) {
    list->items.count = list->casters.count = list->cutouts.count = list->sky.count = list->closed_doorways.count = 0;
    list->interiors.count = list->indoor_items.count = list->portal_triangles.count = list->lights.count =
        list->prefetch.count = list->sides.count = 0;
    for (lv_drape_kind kind = 0; kind < LV_DRAPE_KINDS; kind++)
        list->drape_pages[kind].count = 0;
    list->particles.count = list->indoor_particles.count = 0;
    list->dynamic.count = list->debug_draw.lines.count = 0;
    list->is_moving = list->has_subject = false;
}

void lv_draw_list_free(lv_draw_list *list) {
    free(list->debug_draw.lines.items);
    free(list->dynamic.items);
    free(list->items.items);
    free(list->casters.items);
    free(list->cutouts.items);
    for (lv_drape_kind kind = 0; kind < LV_DRAPE_KINDS; kind++)
        free(list->drape_pages[kind].items);
    free(list->sides.items);
    free(list->sky.items);
    free(list->closed_doorways.items);
    free(list->interiors.items);
    free(list->indoor_items.items);
    free(list->particles.items);
    free(list->indoor_particles.items);
    free(list->prefetch.items);
    free(list->portal_triangles.items);
    free(list->lights.items);
}
