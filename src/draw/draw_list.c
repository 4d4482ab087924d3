#include "draw/draw_list.h"

#include <stdlib.h>

void lv_draw_list_clear(lv_draw_list *list) {
    list->items.count = list->casters.count = list->cuts.count = list->sky.count = list->shut_doorways.count = 0;
    list->interiors.count = list->indoor_items.count = list->corners.count = list->lights.count = list->soon.count = 0;
}

void lv_draw_list_free(lv_draw_list *list) {
    free(list->items.items);
    free(list->casters.items);
    free(list->cuts.items);
    free(list->sky.items);
    free(list->shut_doorways.items);
    free(list->interiors.items);
    free(list->indoor_items.items);
    free(list->soon.items);
    free(list->corners.items);
    free(list->lights.items);
}
