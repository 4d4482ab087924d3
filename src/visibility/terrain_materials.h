// The terrain's materials, as data: the colour of each, and the heights, slopes and distances at which it appears.
//
// A palette lists materials in painting order, and each is blended over those before it by its weight. For example,
// this one fades in as the altitude rises from 30% to 62% of the terrain's height range:
//
//     {"HEATH", {0.50, 0.48, 0.30}, LV_INPUT_ALTITUDE, .weight = {LV_CURVE_SMOOTH, 0.3, 0.62, 1}}
//
// A palette has two readers, which tests/render/test_terrain_colour.c holds equal:
//   - shaders/terrain.frag, which gets lv_natural_palette as macros (see lv_terrain_palette_glsl);
//   - the CPU evaluator of terrain_colour.h, which the export uses with lv_natural_palette, and the map with its own.
//
// To change a colour or a threshold, edit the table in terrain_materials.c and nothing else. To add a material, add a
// row there and one `mix` line at the same position in terrain_palette.glsl.
//
// Colours are red, green and blue from 0 to 1, before lighting.
#pragma once

#include "world/terrain.h"

typedef enum lv_curve {
    LV_CURVE_SMOOTH,       // smoothstep
    LV_CURVE_LINEAR,       // a straight line, clamped at both ends
    LV_CURVE_PROPORTIONAL, // the input itself, not clamped. `from` and `to` are ignored
} lv_curve;

// Maps an input to a weight, which is 0 at `from` and `max` at `to`. `from` may be the larger.
typedef struct lv_ramp {
    lv_curve curve;
    double from, to, max;
} lv_ramp;

// The property of the ground that decides a material's weight. Most are perturbed by noise, which frays the borders.
typedef enum lv_terrain_input {
    LV_INPUT_ONE,           // always 1, for a base that covers everything
    LV_INPUT_ALTITUDE,      // 0 to 1 over the lv_altitude_range
    LV_INPUT_SNOW_ALTITUDE, // the altitude, reduced on slopes and ridges, where snow does not settle
    LV_INPUT_STEEPNESS,     // 1 minus the z of the normal, increased on ridges and by the palette's `alpine` ramp
    LV_INPUT_GRADIENT,      // rise over run
    LV_INPUT_DRYNESS,       // about 0 to 1: patches of noise, higher on ridges
    LV_INPUT_WOOD,          // the density of trees, 0 to 1
    LV_INPUT_SHORE,         // metres above the sea, increased on slopes
    LV_INPUT_ROAD,          // metres outside the edge of the nearest road
} lv_terrain_input;

// How noise varies the colour within a material.
typedef enum lv_grain {
    LV_GRAIN_NONE,
    LV_GRAIN_PLANTS,
    LV_GRAIN_ROCK, // between `colour` and `highlight`
    LV_GRAIN_SAND, // also darker where it is wet
    LV_GRAIN_ROAD, // also lighter in the wheel ruts
} lv_grain;

typedef struct lv_terrain_material {
    const char *name; // the prefix of its macros in GLSL
    lv_vec3 colour;
    lv_terrain_input input;
    lv_ramp weight;
    lv_grain grain;
    lv_vec3 highlight; // only for LV_GRAIN_ROCK
    bool covers_drape; // it is painted over a draped image too
} lv_terrain_material;

typedef struct lv_sea_colours {
    lv_vec3 shallow, deep;
    double shallow_rate, deep_rate; // per metre of depth: each colour replaces what is below it exponentially
    double open_depth;   // metres: how deep a sea looks, away from its shore, where the ground is at the water level
    double opaque_depth; // metres. CPU only: deeper than this the bed is not evaluated, as it adds under 1/255
    double foam;         // shader only: the opacity of the foam along the shore
} lv_sea_colours;

// Metres of water over ground at this height. It is zero or less on dry ground.
static inline double lv_sea_apparent_depth(const lv_sea_colours *sea, const lv_terrain *terrain, double z) {
    return !terrain->has_water ? -INFINITY : z == terrain->water_level ? sea->open_depth : terrain->water_level - z;
}

// There are three kinds of ground. Procedural ground is painted with the materials. A scene's own materials
// (world/splat.h) replace those, and a draped image lies over either. Both lie under the materials that cover a drape.
// Ground with a layer set (terrain_layers.h) shows its own textures.
typedef struct lv_terrain_palette {
    const lv_terrain_material *materials;
    size_t material_count;
    double min_altitude_span;    // metres. Lower hills never reach the colours of high ground
    lv_ramp alpine;              // by altitude: added to the steepness, so that high ground is rockier
    lv_ramp dry_sand;            // by metres above the sea
    double wet_sand;             // the brightness of sand that is not dry
    double hollow_shade;         // the fraction by which the deepest hollows are darkened
    double drape_grain;          // shader only: the strength of the noise on a draped image, whose roads are frayed too
    lv_vec3 clay;                // shader only: the colour of the clay surface
    double tree_line, snow_line; // the altitudes that stand for those of world/climate.h, or zero to ignore them
    lv_sea_colours sea;

    // CPU only. A cartographic palette has no noise and no mipmaps, and replaces each texture of a layer set with one
    // flat colour. The colours of images are faded towards the paper.
    bool is_cartographic;
    lv_vec3 paper;
    double paper_fraction; // in the colour of a draped image or of a dry terrain type
    double water_fraction; // of `sea.shallow`, in the colour of a terrain type that is water
} lv_terrain_palette;

// The palette of the 3D view and of exports.
extern const lv_terrain_palette lv_natural_palette;

// The heights that LV_INPUT_ALTITUDE maps to 0 and 1 are `base` and `base + span`, in metres.
typedef struct lv_altitude_range {
    double base, span;

    // LV_INPUT_DRYNESS has broad patches of noise. On real land they are faint, and it rises with height instead, so
    // that valleys and uplands can be told apart from far away.
    double patchiness, middle, dryness_per_metre;
} lv_altitude_range;

// On real land the range follows from the tree line and the snow line. Otherwise it starts at the terrain's lowest
// point or at sea level, whichever is higher.
lv_altitude_range lv_altitude_range_of(const lv_terrain_palette *palette, const lv_terrain *terrain, double lowest,
                                       double highest);

enum { LV_PALETTE_GLSL_SIZE = 4096 };

// Writes a palette as GLSL macros, which cost a software renderer less than uniforms would. A material named HEATH
// gives HEATH_COLOUR and HEATH_WEIGHT(input). The other members keep their names, in capitals.
void lv_terrain_palette_glsl(const lv_terrain_palette *palette, char glsl[LV_PALETTE_GLSL_SIZE]);
