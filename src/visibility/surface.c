#include "visibility/surface.h"

#include <stdio.h>

// Metres.
#define LOWEST_DRY_LAND (-450.0) // the shore of the Dead Sea
#define MAX_SURVEY_CELL 6.0      // larger cells cannot show a building or a street
#define MIN_ATLAS_CELL 900.0
#define MIN_RAMP_SPAN 0.01

const char *const LV_SURFACE_NAMES[LV_SURFACES] = {NULL, "natural", "elevation", "clay"};

static bool is_seabed(const lv_terrain *terrain, double lowest, double highest) {
    return terrain->georeference && terrain->georeference->crs.is_on_earth && terrain->exaggeration > 0 &&
           (highest < terrain->datum || lowest < terrain->datum + terrain->exaggeration * LOWEST_DRY_LAND);
}

lv_surface lv_surface_for(const lv_world *world) {
    const lv_terrain *terrain = lv_world_terrain(world);
    if (!lv_georeference_is_on_globe(terrain->georeference) || terrain->drape || terrain->splat ||
        lv_world_roads(world)->count || lv_world_markings(world))
        return LV_SURFACE_NATURAL;
    if (!terrain->georeference->crs.is_on_earth)
        return LV_SURFACE_CLAY;
    double lowest, highest;
    lv_world_height_range(world, &lowest, &highest);
    const double cell = terrain->heightfield.grid.cell.y;
    if (cell >= MIN_ATLAS_CELL || (is_seabed(terrain, lowest, highest) && !terrain->has_water))
        return LV_SURFACE_ELEVATION;
    return cell <= MAX_SURVEY_CELL ? LV_SURFACE_CLAY : LV_SURFACE_NATURAL;
}

lv_elevation_ramp lv_elevation_ramp_of(const lv_world *world) {
    const lv_terrain *terrain = lv_world_terrain(world);
    lv_elevation_ramp ramp;
    lv_world_height_range(world, &ramp.low, &ramp.high);
    if (terrain->has_water && terrain->water_level < ramp.high)
        ramp.low = lv_max(ramp.low, terrain->water_level);
    ramp.high = lv_max(ramp.high, ramp.low + MIN_RAMP_SPAN);
    ramp.shore = is_seabed(terrain, ramp.low, ramp.high) ? lv_min(terrain->datum, ramp.high) : ramp.low;
    return ramp;
}

static lv_vec3 interpolate(const lv_vec3 *stops, size_t count, double fraction) {
    const double at = lv_clamp(fraction, 0, 1) * (double)(count - 1);
    const size_t below = (size_t)lv_min(at, (double)count - 2);
    return lv_vec3_lerp(stops[below], stops[below + 1], at - (double)below);
}

// The hypsometric and bathymetric tints of an atlas.
lv_vec3 lv_elevation_colour(const lv_elevation_ramp *ramp, double z) {
    static const lv_vec3 land[] = {{0.16, 0.45, 0.30}, {0.42, 0.63, 0.33}, {0.80, 0.79, 0.44}, {0.84, 0.63, 0.32},
                                   {0.66, 0.40, 0.25}, {0.62, 0.53, 0.52}, {0.95, 0.95, 0.96}};
    static const lv_vec3 sea[] = {{0.06, 0.13, 0.38}, {0.13, 0.35, 0.64}, {0.33, 0.60, 0.80}, {0.72, 0.88, 0.93}};
    return z < ramp->shore || ramp->shore == ramp->high
               ? interpolate(sea, LV_COUNT(sea), (z - ramp->low) / (ramp->shore - ramp->low))
               : interpolate(land, LV_COUNT(land), (z - ramp->shore) / (ramp->high - ramp->shore));
}

lv_legend lv_legend_of(const lv_world *world) {
    lv_legend legend = {lv_elevation_ramp_of(world)};
    const double lift = lv_world_placement(world).origin.z, low = legend.ramp.low + lift,
                 high = legend.ramp.high + lift;
    const double step = lv_round_number((high - low) / 4);
    const double top = floor(high / step);
    while ((top - legend.count) * step >= low && legend.count < LV_MAX_LEGEND_TICKS) {
        const double n = top - legend.count;
        struct lv_legend_tick *tick = &legend.ticks[legend.count++];
        tick->fraction = (n * step - low) / (high - low);
        snprintf(tick->label, sizeof tick->label, "%.10g m", n * step + 0.0);
    }
    return legend;
}
