// The game and physics engines that a heightmap can be exported for, and what each requires. docs/engines.md gives the
// sources.
//
//     lv_engine_report report;
//     if (lv_export(world, "hills.raw", &(lv_export_options){.engine = LV_ENGINE_UNITY, .report = &report}, &err))
//         fputs(report.text, stdout);
//
// To add an engine, add a row to ENGINES in engine.c, and its importer's fields to engine_report.c.
#pragma once

#include "core/error.h"
#include "terrain/picker.h"

typedef enum lv_engine {
    LV_ENGINE_NONE,
    LV_ENGINE_GODOT,
    LV_ENGINE_TERRAIN3D,
    LV_ENGINE_UNITY,
    LV_ENGINE_UNREAL,
    LV_ENGINE_BULLET,
    LV_ENGINE_JOLT,
    LV_ENGINES
} lv_engine;

#define LV_ENGINE_NAMES "godot, terrain3d, unity, unreal, bullet or jolt"

// X is east in all of them.
typedef enum lv_engine_axes {
    LV_Y_UP_Z_SOUTH, // in metres, as in glTF
    LV_Y_UP_Z_NORTH, // in metres
    LV_Z_UP_Y_SOUTH, // in centimetres
} lv_engine_axes;

typedef struct lv_engine_info {
    const char *name;            // that users write
    const char *title;           // for messages and menus
    const char *extension;       // of the heightmap, such as ".raw"
    const char *other_extension; // that it also reads, or NULL
    lv_diagonal_rule diagonals;
    lv_engine_axes axes;
    int max_side; // samples
    bool needs_square_cells;
    bool has_gaps; // a sample can have no ground
} lv_engine_info;

// `engine` must not be LV_ENGINE_NONE.
const lv_engine_info *lv_engine_get_info(lv_engine engine);

// Returns LV_ENGINE_NONE if no engine has this name.
lv_engine lv_engine_named(const char *name);

// The rule by which the engine splits an export of a world that has `own`. Only Bullet has a choice.
lv_diagonal_rule lv_engine_diagonals(lv_engine engine, lv_diagonal_rule own);

// Increases a heightmap's size, if necessary, to the next that the engine accepts. Neither side may exceed `max_side`.
void lv_engine_fit_size(lv_engine engine, int *cols, int *rows);

// How an Unreal landscape is divided: into components, each of 1 x 1 or 2 x 2 sections of `quads` x `quads` cells.
typedef struct lv_landscape_layout {
    int quads, sections, components_x, components_y;
} lv_landscape_layout;

// The smallest layout that holds this many samples.
lv_landscape_layout lv_landscape_layout_for(int cols, int rows);

// What to type into the engine's importer, under its own field names. It is lines of text, for a fixed-width font.
typedef struct lv_engine_report {
    char text[4096];
} lv_engine_report;
