// Grows villages, roads and woods on any heightmap, the same for the same seed. The heights are never changed: a house
// stands at the highest ground under it, on foundations that reach the lowest.
#pragma once

#include "formats/heightmap/heightmap.h"
#include "world/terrain.h"

// Metres by which a house or tree may stick out from the land of its landblock.
#define LV_SETTLEMENT_REACH 30.0

typedef struct lv_populate_options {
    uint64_t seed;
    int villages; // at most; fewer where there is too little gentle, dry ground. Zero goes by the map's area
    bool has_water;
    double water_level;
    bool cellars; // under each inn that is high enough above the water
} lv_populate_options;

typedef struct lv_settlement lv_settlement;

// The map must have been surveyed, and must outlive the settlement. Nothing is put where it had no data.
lv_settlement *lv_populate(lv_heightmap *map, const lv_populate_options *options, lv_error *err);
void lv_settlement_free(lv_settlement *settlement);

const lv_place *lv_settlement_places(const lv_settlement *settlement, size_t *count);
const lv_road *lv_settlement_roads(const lv_settlement *settlement, size_t *count);

// The buildings and objects.
const lv_instance *lv_settlement_instances(const lv_settlement *settlement, size_t *count);

// Adds a landblock's scenery. False when memory ran out.
bool lv_settlement_plant(const lv_settlement *settlement, lv_landblock *block);

void lv_settlement_cover(const lv_settlement *settlement, const lv_patch *patch, lv_cover *cover);
