// A building of a map file, stood on the land. Its local space has its origin inside the outline, at the height of the
// lowest ground on it, and its axes along the walls.
#pragma once

#include "layers/features/faults.h"
#include "layers/features/style.h"
#include "model/builtin/builtin.h"
#include "world/terrain.h"

// Metres.
#define LV_LEVEL_HEIGHT 3.0
#define LV_DEFAULT_BUILDING_HEIGHT 6.0
#define LV_MIN_HEADROOM 2.5 // from the highest ground on an outline to the top
#define LV_MAX_BUILDING_HEIGHT 1000.0
#define LV_MAX_BUILDING_WIDTH 5000.0
#define LV_WALL_DEPTH LV_FOUNDATION_DEPTH // below the lowest ground, which a pad or a road nearby may lower
#define LV_MAX_EAVES 0.7                  // beyond the outline, at a corner

// An outline with walls and a roof. Heights are local.
typedef struct lv_volume {
    const lv_feature *feature;
    lv_building_style style;
    float lowest, highest; // the ground on its outline. Both are the bottom of a part that starts higher up
    float top;
    bool is_grounded;
} lv_volume;

typedef struct lv_building {
    const lv_feature_file *file;
    lv_volume body;
    const lv_volume *parts;
    uint32_t part_count;
    bool hides_body; // its parts fill its outline

    lv_outline footprint; // in terrain space
    lv_vec3 origin;
    double heading;
    lv_rect plan; // the local bounds of its walls
    float top;    // of its highest part
    double lift;  // from the heights of a solid to local ones
} lv_building;

// What buildings are stood on.
typedef struct lv_site {
    const lv_terrain *terrain;
    double upland; // the height above which houses are of stone
} lv_site;

lv_site lv_site_of(const lv_terrain *terrain);

// Fills in a building from its `body.feature`, whose rings it normalises. A solid must have its `footprint` already.
// Any number of threads may stand different buildings.
lv_feature_fault lv_building_stand(lv_building *building, lv_feature_file *file, const lv_site *site);

// Finds the footprint of a solid: its faces that look up. False when memory ran out.
bool lv_solid_footprint(const lv_feature_file *file, const lv_feature *solid, lv_arena *arena, lv_outline *footprint);

// Fills in a part, which has been stood as if it were a building, and extends its building to hold it.
lv_volume lv_building_adopt(lv_building *whole, const lv_building *part);

static inline lv_transform lv_building_transform(const lv_building *building) {
    return (lv_transform){building->origin, lv_quat_heading(building->heading)};
}

// The local bounds of its model.
lv_aabb lv_building_bounds(const lv_building *building);
