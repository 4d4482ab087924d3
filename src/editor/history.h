// The changes that have been made to a roster, for undoing them and making them again.
#pragma once

#include "scene/object_list.h"

// A change of scale, each way. In each, `former_cell` is the cell size that it starts from.
typedef struct lv_rescaling {
    lv_setting_changes forth, back;
} lv_rescaling;

// What became of one thing. One with no id is none: it was added, or deleted.
typedef struct lv_step {
    lv_scene_object before, after;
    size_t index;            // where it stands in the roster, while it is there
    lv_rescaling *rescaling; // if it is set, the step is that instead
} lv_step;

// Zero is empty, and free(history.steps.items) ends it.
typedef struct lv_history {
    LV_ARRAY(lv_step) steps;
    size_t done; // the rest have been undone
} lv_history;

static inline lv_step lv_step_reversed(lv_step step) {
    return (lv_step){step.after, step.before, step.index, step.rescaling};
}

// Changes only the traits that the step did, so that what another program has done since stays. A thing that has gone
// meanwhile stays gone, and one that has come back is not doubled. False when memory ran out.
bool lv_step_take(const lv_step *step, lv_object_list *list);

// Makes sure that the next cannot fail. False when memory ran out.
bool lv_history_make_room(lv_history *history);

// What had been undone is forgotten.
void lv_history_add(lv_history *history, lv_step step);
