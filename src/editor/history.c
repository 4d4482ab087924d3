#include "editor/history.h"

#include <string.h>

bool lv_step_take(const lv_step *step, lv_object_list *list) {
    if (!step->before.id)
        return lv_object_list_find(list, step->after.id) || lv_object_list_insert(list, step->index, step->after);
    lv_scene_object *object = lv_object_list_find(list, step->before.id);
    if (object && step->after.id)
        lv_scene_object_copy_fields(object, &step->after, lv_scene_object_differences(&step->before, &step->after));
    else if (object)
        memmove(object, object + 1, (--list->count - (size_t)(object - list->items)) * sizeof *object);
    return true;
}

bool lv_history_make_room(lv_history *history) {
    return LV_RESERVE(&history->steps, 1);
}

void lv_history_add(lv_history *history, lv_step step) {
    history->steps.items[history->done++] = step;
    history->steps.count = history->done;
}
