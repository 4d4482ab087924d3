// Evaluates a palette (terrain_materials.h) on the CPU: the unlit colour of the ground at a point, for procedural,
// splat, draped and layered terrain. With lv_natural_palette it matches shaders/terrain.frag without FINE, which is the
// variant that does not depend on the direction of view.
//
//     lv_terrain_evaluator evaluator;
//     if (lv_terrain_evaluator_open(&evaluator, world, &lv_natural_palette, &err)) {
//         const lv_terrain_point point = {.position = {110, 26, 40}, .size = 0.5, .normal_z = 1, .road_distance = 99};
//         const lv_vec3 colour = lv_terrain_colour(&evaluator, &point).ground;
//     }
//     lv_terrain_evaluator_close(&evaluator);
//
// An open evaluator is safe from any number of threads.
#pragma once

#include "visibility/terrain_materials.h"
#include "visibility/terrain_textures.h"
#include "world/layer_lookup.h"

typedef struct lv_terrain_evaluator {
    const lv_world *world;
    const lv_terrain *terrain;
    const lv_terrain_palette *palette;
    lv_altitude_range altitudes;
    lv_terrain_textures textures;        // a cartographic palette loads only the drape
    lv_rect drape_rect, markings_rect;   // what those two of `textures` cover
    lv_vec3 type_colours[UINT8_MAX + 1]; // only for a cartographic palette: the colour of each terrain type
} lv_terrain_evaluator;

// Loads the textures that the palette needs, and may read all of the terrain. The world and the palette must outlive
// the evaluator. The caller closes it even on failure.
bool lv_terrain_evaluator_open(lv_terrain_evaluator *evaluator, const lv_world *world,
                               const lv_terrain_palette *palette, lv_error *err);

// Reads a large drape, and paints the markings, in enough detail for this rectangle of terrain space, at this many
// metres to a pixel. Points outside the rectangle then have neither.
bool lv_terrain_evaluator_focus(lv_terrain_evaluator *evaluator, lv_rect rect, double pixel, lv_error *err);

void lv_terrain_evaluator_close(lv_terrain_evaluator *evaluator);

// A point on the ground. Members that none of the palette's inputs read may be left out.
typedef struct lv_terrain_point {
    lv_vec3 position;        // in terrain space
    double size;             // metres across the pixel that the colour is for
    double normal_z;         // of the smooth normal
    lv_vec2 gradient;        // rise over run along any two perpendicular axes
    double convexity;        // -1 in a hollow, to 1 on a ridge
    double wood;             // as in lv_cover
    double road_distance;    // metres from the centre line of the nearest road
    lv_layer_lookup *lookup; // the calling thread's own. Only a cartographic palette needs it
} lv_terrain_point;

// A cartographic palette keeps the water types of a layer set apart from the dry ones, so that the caller can draw a
// shoreline between them. In every other case all the colour is in `ground`, and `offshore` is -INFINITY.
typedef struct lv_terrain_colours {
    lv_vec3 ground, water;
    double offshore; // pixels from the shoreline; negative on dry ground
} lv_terrain_colours;

// The colour as if there were no sea.
lv_terrain_colours lv_terrain_colour(const lv_terrain_evaluator *evaluator, const lv_terrain_point *point);

// The colour of the ground as it is seen through any sea above it.
lv_vec3 lv_terrain_colour_through_sea(const lv_terrain_evaluator *evaluator, const lv_terrain_point *point);
