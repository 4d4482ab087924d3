// The forms of position that the game's servers and clients write. It is a part of positions.h.
#pragma once

#include "scene/positions.h"

#define LV_CELL_COLUMN "cell|obj_cell_id|objcell_id" // its spellings

// Reads the cell column, if there is one, and moves each position from its landblock into world space. A cell under
// 65536 is an index within a landblock, as `list` prints it, and leaves the position alone.
bool lv_positions_apply_cells(const lv_world *world, lv_positions *positions, size_t column_count, lv_error *err);

// Returns true if a file that had no header has a /loc line.
bool lv_positions_are_logged(const lv_positions *positions);

// Takes a row from each such line. If all columns are to be kept, they are `line` and `text`.
bool lv_positions_read_log(const lv_world *world, lv_positions *positions, size_t column_count, lv_log log,
                           lv_error *err);
