// What the two files of inspection.h share. inspection_dat.c adds what only a dat world has.
#pragma once

#include "viewer/inspection.h"

typedef struct lv_inspector {
    lv_collision_world *collision;
    lv_world *world;
    const lv_pick *pick;
    lv_properties *properties;
    bool ok;
} lv_inspector;

// An empty value is left out.
void lv_inspector_add(lv_inspector *in, const char *label, const char *format, ...) LV_PRINTF(3);

// Makes the last property a link.
void lv_inspector_link(lv_inspector *in, lv_record_match page);

// Each adds nothing unless the pick comes from dat files. The first returns true if it does.
bool lv_inspect_dat_model(lv_inspector *in, const lv_model *model);
void lv_inspect_dat_parts(lv_inspector *in, const lv_model *model);
void lv_inspect_dat_cell(lv_inspector *in, const lv_picked_cell *cell);
