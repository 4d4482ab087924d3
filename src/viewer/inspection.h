// What there is to say about something that was picked.
#pragma once

#include "editor/pick.h"

typedef struct lv_fact {
    const char *label;
    char value[256];
} lv_fact;

// The first is a heading: its label is the kind, and its value the thing's name or model.
typedef LV_ARRAY(lv_fact) lv_facts;

// Replaces the facts. False when memory ran out.
bool lv_inspect(lv_collision_world *collision, const lv_pick *pick, lv_facts *facts);
