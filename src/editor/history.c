#include "editor/history.h"

#include <string.h>

bool lv_step_take(const lv_step *step, lv_roster *roster) {
    if (!step->before.number)
        return lv_roster_find(roster, step->after.number) || lv_roster_insert(roster, step->index, step->after);
    lv_scene_thing *thing = lv_roster_find(roster, step->before.number);
    if (thing && step->after.number)
        lv_thing_take_traits(thing, &step->after, lv_thing_differences(&step->before, &step->after));
    else if (thing)
        memmove(thing, thing + 1, (--roster->count - (size_t)(thing - roster->items)) * sizeof *thing);
    return true;
}

bool lv_history_make_room(lv_history *history) {
    return LV_RESERVE(&history->steps, 1);
}

void lv_history_add(lv_history *history, lv_step step) {
    history->steps.items[history->done++] = step;
    history->steps.count = history->done;
}
