#include "world/climate.h"

#include "core/array.h"

#define ASSUMED_LATITUDE 43.0 // of real land that has no CRS

// Rounded figures for well-known ranges, in metres. The southern hemisphere is mostly ocean, and its summers are
// cooler.
static const struct {
    double latitude, tree_line, snow_line;
} LINES[] = {
    {-90, -1500, -500},                    // Antarctica
    {-64, -700, 100},   {-54, 550, 1100},  // Tierra del Fuego
    {-44, 1200, 2100},                     // the Southern Alps
    {-33, 2400, 4400},  {-20, 4000, 5700}, // the central Andes
    {0, 3700, 4800},    {20, 3900, 5000},  // Mexico
    {29, 3900, 5400},                      // the Himalaya
    {38, 2900, 4000},   {43, 2400, 3100},  // the Pyrenees
    {47, 2100, 2900},                      // the Alps
    {61, 1000, 1700},                      // southern Norway
    {70, 300, 1100},    {79, -400, 450},   // Svalbard
    {90, -900, 0},
};

lv_climate lv_climate_of(const lv_terrain *terrain) {
    const bool is_on_earth = terrain->georeference && terrain->georeference->crs.is_on_earth;
    if (!(is_on_earth || terrain->is_unplaced_land) || terrain->exaggeration <= 0)
        return (lv_climate){0};
    const double latitude = is_on_earth ? terrain->georeference->centre.y : ASSUMED_LATITUDE;
    size_t next = 1;
    while (next + 1 < LV_COUNT(LINES) && LINES[next].latitude < latitude)
        next++;
    const size_t previous = next - 1;
    const double t = (latitude - LINES[previous].latitude) / (LINES[next].latitude - LINES[previous].latitude);
    return (lv_climate){
        terrain->datum + terrain->exaggeration * lv_lerp(LINES[previous].tree_line, LINES[next].tree_line, t),
        terrain->datum + terrain->exaggeration * lv_lerp(LINES[previous].snow_line, LINES[next].snow_line, t)};
}
