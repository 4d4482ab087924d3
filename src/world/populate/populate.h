// Grows villages, roads and woods on any land, the same for the same seed. The heights are never changed: a house
// stands at the highest ground under it, on foundations that reach the lowest.
#pragma once

#include "world/source.h"

// Metres by which a house or tree may stick out from the land of its landblock.
#define LV_SETTLEMENT_REACH 30.0

typedef struct lv_populate_options {
    uint64_t seed;
    int villages; // at most; fewer where there is too little gentle, dry ground
    bool has_water;
    double water_level;
} lv_populate_options;

typedef struct lv_settlement lv_settlement;

// The land must outlive the settlement. `lowest` and `highest` are its extremes.
lv_settlement *lv_populate(const lv_land *land, double lowest, double highest, const lv_populate_options *options,
                           lv_error *err);
void lv_settlement_free(lv_settlement *settlement);

const lv_place *lv_settlement_places(const lv_settlement *settlement, size_t *count);

// As the operations of lv_source_ops.
bool lv_settlement_add_things(const lv_settlement *settlement, lv_kinds kinds, lv_landblock *block);
void lv_settlement_cover(const lv_settlement *settlement, const lv_patch *patch, lv_cover *cover);
