// The state that the steps of lv_populate share. Private to this folder. The steps that return bool return false only
// when memory ran out.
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
    LV_ARRAY(lv_oriented_rect) occupied; // the ground covered by squares, houses and gardens
    LV_ARRAY(lv_listed_instance) listed; // all but the scenery, which is generated landblock by landblock
} lv_settlement;

// Returns true if a point on the ground is above the water and the beach. A void in the map counts as wet, because most
// voids are sea.
bool lv_settlement_is_dry(const lv_settlement *settlement, lv_vec3 point);

// The height at a point, or NaN if that is off the map or not dry.
double lv_settlement_dry_height(const lv_settlement *settlement, lv_vec2 point);

// Returns true if a point is within `margin` of any occupied rectangle.
bool lv_settlement_is_occupied(const lv_settlement *settlement, lv_vec2 point, double margin);

// Finds the offset from a point to the nearest point on a road's centre line. False if no road is within `reach`.
bool lv_roads_nearest(const lv_settlement *settlement, lv_vec2 point, double reach, lv_vec2 *to_road);

// The steps of lv_populate, in order.
bool lv_sites_choose(lv_settlement *settlement);
bool lv_roads_build(lv_settlement *settlement);
bool lv_village_build(lv_settlement *settlement, size_t village);

// Relative altitude: 0 at the lowest terrain or at the sea, and 1 at the tree line.
double lv_woods_altitude(const lv_settlement *settlement, double z);

// The density of trees at a point on the ground, 0..1.
double lv_woods_density(const lv_settlement *settlement, lv_vec3 point);

// Finds a route that is short, dry and as gentle as possible, and puts its points into an empty road. The road stays
// empty if water blocks every route. Any number of threads may search at once.
bool lv_route_find(const lv_settlement *settlement, lv_vec2 from, lv_vec2 to, lv_road *road);

// Adds a landblock's scenery.
bool lv_woods_generate(const lv_settlement *settlement, lv_landblock *block);
