#include "visibility/terrain_materials.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/text.h"
#include "visibility/splat_tiling.h"
#include "world/climate.h"

// clang-format off
static const lv_terrain_material NATURAL_MATERIALS[] = {
    // name        colour              input                    curve                  from  to     max    grain
    {"LUSH_GRASS", {0.29, 0.44, 0.19}, LV_INPUT_ONE,           {LV_CURVE_PROPORTIONAL, 0,    1,     1},    LV_GRAIN_PLANTS},
    {"DRY_GRASS",  {0.53, 0.57, 0.30}, LV_INPUT_DRYNESS,       {LV_CURVE_LINEAR,       0,    1,     1},    LV_GRAIN_PLANTS},
    {"HEATH",      {0.50, 0.48, 0.30}, LV_INPUT_ALTITUDE,      {LV_CURVE_SMOOTH,       0.3,  0.62,  1},    LV_GRAIN_PLANTS},
    {"WOODLAND",   {0.19, 0.29, 0.13}, LV_INPUT_WOOD,          {LV_CURVE_PROPORTIONAL, 0,    1,     0.85}, LV_GRAIN_PLANTS},
    {"ROCK",       {0.30, 0.30, 0.29}, LV_INPUT_STEEPNESS,     {LV_CURVE_SMOOTH,       0.2,  0.245, 1},    LV_GRAIN_ROCK,
     .highlight =  {0.63, 0.62, 0.57}},
    {"SNOW",       {0.90, 0.91, 0.95}, LV_INPUT_SNOW_ALTITUDE, {LV_CURVE_SMOOTH,       0.8,  0.86,  1},    LV_GRAIN_NONE},
    {"SAND",       {0.83, 0.76, 0.58}, LV_INPUT_SHORE,         {LV_CURVE_SMOOTH,       2,    1.2,   1},    LV_GRAIN_SAND},
    {"ROAD",       {0.62, 0.53, 0.39}, LV_INPUT_ROAD,          {LV_CURVE_SMOOTH,       0.4,  -0.5,  1},    LV_GRAIN_ROAD,
     .covers_drape = true},
};
// clang-format on

const lv_terrain_palette lv_natural_palette = {
    .materials = NATURAL_MATERIALS,
    .material_count = LV_COUNT(NATURAL_MATERIALS),
    .min_altitude_span = 300,
    .alpine = {LV_CURVE_SMOOTH, 0.5, 0.8, 0.2},
    .dry_sand = {LV_CURVE_SMOOTH, 0.05, 0.4, 1},
    .wet_sand = 0.82,
    .hollow_shade = 0.35,
    .drape_grain = 0.25,
    .clay = {0.8, 0.77, 0.72},
    .tree_line = 0.56,
    .snow_line = 0.84,
    .sea = {.shallow = {0.16, 0.60, 0.62},
            .deep = {0.05, 0.25, 0.42},
            .shallow_rate = 0.75,
            .deep_rate = 0.2,
            .open_depth = 30,
            .opaque_depth = 6,
            .foam = 0.6},
};

lv_altitude_range lv_altitude_range_of(const lv_terrain_palette *palette, const lv_terrain *terrain, double lowest,
                                       double highest) {
    const lv_climate climate = lv_climate_of(terrain);
    const double base = terrain->has_water ? lv_max(lowest, terrain->water_level) : lowest;
    const double relief = lv_max(highest - base, palette->min_altitude_span);
    if (climate.snow_line <= climate.tree_line || palette->snow_line <= 0)
        return (lv_altitude_range){base, relief, .patchiness = 0.9};
    const double span = (climate.snow_line - climate.tree_line) / (palette->snow_line - palette->tree_line);
    return (lv_altitude_range){climate.tree_line - palette->tree_line * span, span, .patchiness = 0.15,
                               .middle = lv_lerp(base, highest, 0.35), .dryness_per_metre = 1.5 / relief};
}

// ---- GLSL

LV_PRINTF(2) static void append(char *glsl, const char *format, ...) {
    const size_t length = strlen(glsl);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(glsl + length, LV_PALETTE_GLSL_SIZE - length, format, arguments);
    va_end(arguments);
    assert(strlen(glsl) + 1 < LV_PALETTE_GLSL_SIZE);
}

static void define_float(char *glsl, const char *name, double value) {
    append(glsl, "#define %s float(%s)\n", name, lv_text_exact(value).text);
}

static void define_colour(char *glsl, const char *name, const char *suffix, lv_vec3 colour) {
    append(glsl, "#define %s_%s vec3(%s, %s, %s)\n", name, suffix, lv_text_exact(colour.x).text,
           lv_text_exact(colour.y).text, lv_text_exact(colour.z).text);
}

// GLSL's smoothstep needs rising edges, so a falling ramp is written as one minus a rising one.
static void define_ramp(char *glsl, const char *name, lv_ramp ramp) {
    const lv_exact_text low = lv_text_exact(lv_min(ramp.from, ramp.to)),
                        high = lv_text_exact(lv_max(ramp.from, ramp.to));
    const char *flip = ramp.from > ramp.to ? "1.0 - " : "";
    append(glsl, "#define %s_WEIGHT(x) (float(%s) * (", name, lv_text_exact(ramp.max).text);
    if (ramp.curve == LV_CURVE_SMOOTH)
        append(glsl, "%ssmoothstep(float(%s), float(%s), x)", flip, low.text, high.text);
    else if (ramp.curve == LV_CURVE_LINEAR)
        append(glsl, "%sclamp(((x) - float(%s)) / float(%s - %s), 0.0, 1.0)", flip, low.text, high.text, low.text);
    else
        append(glsl, "x");
    append(glsl, "))\n");
}

void lv_terrain_palette_glsl(const lv_terrain_palette *palette, char glsl[LV_PALETTE_GLSL_SIZE]) {
    *glsl = '\0';
    for (size_t i = 0; i < palette->material_count; i++) {
        const lv_terrain_material *material = &palette->materials[i];
        define_colour(glsl, material->name, "COLOUR", material->colour);
        define_ramp(glsl, material->name, material->weight);
        if (material->grain == LV_GRAIN_ROCK)
            define_colour(glsl, material->name, "HIGHLIGHT", material->highlight);
    }
    define_ramp(glsl, "ALPINE", palette->alpine);
    define_ramp(glsl, "DRY_SAND", palette->dry_sand);
    define_float(glsl, "WET_SAND", palette->wet_sand);
    define_float(glsl, "HOLLOW_SHADE", palette->hollow_shade);
    define_float(glsl, "DRAPE_GRAIN", palette->drape_grain);
    define_float(glsl, "SPLAT_PATCHES", LV_SPLAT_PATCHES);
    define_float(glsl, "SPLAT_FEATHER", LV_SPLAT_FEATHER);
    define_colour(glsl, "SEA", "SHALLOW", palette->sea.shallow);
    define_colour(glsl, "SEA", "DEEP", palette->sea.deep);
    define_float(glsl, "SEA_SHALLOW_RATE", palette->sea.shallow_rate);
    define_float(glsl, "SEA_DEEP_RATE", palette->sea.deep_rate);
    define_colour(glsl, "CLAY", "COLOUR", palette->clay);
    define_float(glsl, "SEA_OPEN_DEPTH", palette->sea.open_depth);
    define_float(glsl, "SEA_FOAM", palette->sea.foam);
}
