// What stands in a box of the land.
#pragma once

#include "physics/solids.h"

typedef void lv_solid_visitor(void *context, const lv_solid *solid);

typedef struct lv_nearby {
    lv_box box; // which the visitor may shrink, or empty to end the search
    bool with_scenery;
    lv_solid_visitor *visit;
    void *context;
} lv_nearby;

// Visits each building, object and lining whose drawn bounds touch the box, and the buildings' rooms and furniture.
void lv_nearby_visit(lv_solids *solids, const lv_nearby *nearby);

// The same for one landblock's layer.
void lv_nearby_visit_crowd(const lv_crowd *crowd, const lv_nearby *nearby);
