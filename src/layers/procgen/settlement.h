// What the steps of lv_populate share. Each returns false only when memory ran out.
#pragma once

#include "layers/procgen/populate.h"
#include "terrain/footprint.h"
#include "terrain/sampler.h"

// Metres from its square within which a village has houses.
#define LV_VILLAGE_RADIUS 78.0

// Metres by which a house or tree may extend beyond the terrain of its landblock.
#define LV_SETTLEMENT_REACH 30.0

typedef struct lv_settlement {
    lv_content_layer base;
    const lv_heightmap *map;
    lv_heightfield heightfield;
    lv_populate_options options;
    LV_ARRAY(lv_place) villages;
    LV_ARRAY(lv_road) roads;             // each starts at a village's square, and may end at another's
    LV_ARRAY(lv_oriented_rect) plots;    // ground that something has taken
    LV_ARRAY(lv_listed_instance) listed; // all but the scenery, which is generated landblock by landblock
} lv_settlement;

// Whether a point of the ground is above the water and the beach. Where a map has no data, that is mostly sea.
bool lv_settlement_is_dry(const lv_settlement *s, lv_vec3 point);

// The height at a point, or NaN if that is off the map or not dry.
double lv_settlement_dry_height(const lv_settlement *s, lv_vec2 point);

// Whether a point is within `margin` of any plot.
bool lv_settlement_is_taken(const lv_settlement *s, lv_vec2 point, double margin);

// Finds the way from a point to the nearest road's middle. False if none is within `reach`.
bool lv_roads_nearest(const lv_settlement *s, lv_vec2 point, double reach, lv_vec2 *to_road);

bool lv_sites_choose(lv_settlement *s);
bool lv_roads_build(lv_settlement *s);
bool lv_village_build(lv_settlement *s, size_t village);

// 0 at the foot of the land, or at the sea, and 1 at the tree line.
double lv_woods_altitude(const lv_settlement *s, double z);

// 0..1: how thickly trees stand at a point of the ground.
double lv_woods_density(const lv_settlement *s, lv_vec3 point);

// Finds the way that a road would take: short, dry, and never steeper than it must be.

// Fills an empty road with the corners of the best way, and leaves it empty if water is in the way.
// False when memory ran out. Any number of threads may search at once.
bool lv_route_find(const lv_settlement *s, lv_vec2 from, lv_vec2 to, lv_road *road);

// Adds a landblock's scenery. False when memory ran out.
bool lv_settlement_plant(const lv_settlement *settlement, lv_landblock *block);
