// The properties that the Inspector lists for a pick, as text.
#pragma once

#include "editor/pick.h"
#include "tools/records/search.h"

typedef struct lv_property {
    const char *label;
    char value[256];
    lv_record_match link; // the page of the browser that the value leads to, or zero
} lv_property;

// The first is a heading: its label is the kind, and its value is the instance's name or model. One with an empty label
// continues a list of links.
typedef LV_ARRAY(lv_property) lv_properties;

// Replaces the list's contents. False when memory ran out.
bool lv_inspect(lv_collision_world *collision, const lv_pick *pick, lv_properties *properties);
