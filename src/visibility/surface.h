// The ways of colouring the ground (--surface), and the colour ramp of the one that shows elevation.
#pragma once

#include "world/world.h"

typedef enum lv_surface {
    LV_SURFACE_DEFAULT,   // see lv_surface_for
    LV_SURFACE_NATURAL,   // the drape, the scene's materials, a dat world's textures, or terrain_materials.h
    LV_SURFACE_ELEVATION, // a colour ramp
    LV_SURFACE_CLAY,      // one colour, with ambient occlusion
    LV_SURFACES
} lv_surface;

// The names that users write. The first is NULL.
extern const char *const LV_SURFACE_NAMES[LV_SURFACES];

// The surface that suits a world. It is natural unless grass would mislead: a seabed or a continent gets elevation
// colours, and another planet, or a survey that is fine enough to show roofs and streets, gets clay.
lv_surface lv_surface_for(const lv_world *world);

// Heights are in terrain space.
typedef struct lv_elevation_ramp {
    double low, high;
    double shore; // blues lie below this. It equals `low` unless the terrain is a seabed
} lv_elevation_ramp;

lv_elevation_ramp lv_elevation_ramp_of(const lv_world *world);
lv_vec3 lv_elevation_colour(const lv_elevation_ramp *ramp, double z);

enum { LV_MAX_LEGEND_TICKS = 12 };

// The ramp's legend: round heights in world space, from the highest down.
typedef struct lv_legend {
    lv_elevation_ramp ramp;
    int count;
    struct lv_legend_tick {
        double fraction; // of the way up the ramp
        char label[32];
    } ticks[LV_MAX_LEGEND_TICKS];
} lv_legend;

lv_legend lv_legend_of(const lv_world *world);
