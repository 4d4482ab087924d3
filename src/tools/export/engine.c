#include "tools/export/engine.h"

#include <limits.h>

#include "core/array.h"
#include "core/text.h"
#include "image/raster.h"

enum { UNITY_MIN_SIDE = 33, JOLT_MIN_SIDE = 4 };
enum { UNREAL_MAX_COMPONENTS = 32, UNREAL_MIN_GOOD_QUADS = 63 };

static const lv_engine_info ENGINES[LV_ENGINES] = {
    [LV_ENGINE_GODOT] = {"godot", "Godot", ".r32", NULL, LV_DIAGONALS_SW_NE, LV_Y_UP_Z_SOUTH, LV_RASTER_MAX_SIDE,
                         .needs_square_cells = true},
    [LV_ENGINE_TERRAIN3D] = {"terrain3d", "Terrain3D", ".exr", NULL, LV_DIAGONALS_SE_NW, LV_Y_UP_Z_SOUTH, 16384,
                             .needs_square_cells = true},
    [LV_ENGINE_UNITY] = {"unity", "Unity", ".raw", NULL, LV_DIAGONALS_SW_NE, LV_Y_UP_Z_NORTH, 4097},
    [LV_ENGINE_UNREAL] = {"unreal", "Unreal", ".png", ".r16", LV_DIAGONALS_SE_NW, LV_Z_UP_Y_SOUTH, 8161},
    [LV_ENGINE_BULLET] = {"bullet", "Bullet", ".r32", NULL, LV_DIAGONALS_SW_NE, LV_Y_UP_Z_SOUTH, LV_RASTER_MAX_SIDE},
    [LV_ENGINE_JOLT] = {"jolt", "Jolt", ".r32", NULL, LV_DIAGONALS_SE_NW, LV_Y_UP_Z_SOUTH, 16384, .has_gaps = true},
};

const lv_engine_info *lv_engine_get_info(lv_engine engine) {
    return &ENGINES[engine];
}

lv_engine lv_engine_named(const char *name) {
    for (lv_engine engine = LV_ENGINE_NONE + 1; engine < LV_ENGINES; engine++)
        if (lv_text_equal_loosely(name, ENGINES[engine].name))
            return engine;
    return LV_ENGINE_NONE;
}

// Bullet's diamond subdivision is no match for `alternate`, because its rays and its contacts split opposite ways.
lv_diagonal_rule lv_engine_diagonals(lv_engine engine, lv_diagonal_rule own) {
    return engine == LV_ENGINE_BULLET && own == LV_DIAGONALS_SE_NW ? own : ENGINES[engine].diagonals;
}

// Each section is a draw call, so small ones are used only where they fit exactly. Larger components win a tie.
lv_landscape_layout lv_landscape_layout_for(int cols, int rows) {
    static const int quads[] = {255, 127, 63, 31, 15, 7};
    lv_landscape_layout best = {0};
    int best_area = INT_MAX;
    for (size_t i = 0; i < LV_COUNT(quads); i++) {
        for (int sections = 2; sections >= 1; sections--) {
            const int side = quads[i] * sections, across = (cols - 2) / side + 1, down = (rows - 2) / side + 1;
            const int area = across * side * down * side;
            if (across <= UNREAL_MAX_COMPONENTS && down <= UNREAL_MAX_COMPONENTS && area < best_area &&
                (quads[i] >= UNREAL_MIN_GOOD_QUADS || area == (cols - 1) * (rows - 1))) {
                best = (lv_landscape_layout){quads[i], sections, across, down};
                best_area = area;
            }
        }
    }
    return best;
}

void lv_engine_fit_size(lv_engine engine, int *cols, int *rows) {
    const int longer = *cols > *rows ? *cols : *rows;
    if (engine == LV_ENGINE_UNITY) {
        int side = UNITY_MIN_SIDE;
        while (side < longer)
            side = 2 * side - 1;
        *cols = *rows = side;
    } else if (engine == LV_ENGINE_JOLT) {
        *cols = *rows = longer > JOLT_MIN_SIDE ? longer : JOLT_MIN_SIDE;
    } else if (engine == LV_ENGINE_UNREAL) {
        const lv_landscape_layout layout = lv_landscape_layout_for(*cols, *rows);
        *cols = layout.components_x * layout.sections * layout.quads + 1;
        *rows = layout.components_y * layout.sections * layout.quads + 1;
    }
}
