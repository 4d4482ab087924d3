// Input tables whose first two columns are a position, in any of the forms that users have:
// - the world's metres, longitude and latitude, the DEM's own coordinates, or those of another CRS;
// - in a dat world, a cell id and metres within its landblock, or a log with a /loc line for each position.
//
//     lv_positions points;
//     if (lv_positions_read(world, path, (const char *[]){"x", "y"}, 2, &options, &points, err))
//         for (size_t i = 0; i < points.table.count; i += 2)
//             printf("%f,%f\n", points.table.items[i], points.table.items[i + 1]);
//     lv_positions_free(&points);
#pragma once

#include "formats/text/table.h"
#include "world/world.h"

#define LV_HEIGHT_COLUMN "z|origin_z|elevation|height" // its spellings

// Which of the first three columns point north and up. The first is always east.
typedef enum lv_axes { LV_AXES_Z_UP, LV_AXES_GLTF, LV_AXES_UNITY, LV_AXES_COUNT } lv_axes;

// Zero is the default for each.
typedef struct lv_position_options {
    const char *encoding;
    const char *crs;  // of the positions, whatever the columns are called
    const char *keep; // these two are as in lv_table_extras
    bool keeps_all;
    lv_axes axes;
    lv_log log;
    lv_inputs *inputs; // receives the file
} lv_position_options;

// A zeroed one is empty.
typedef struct lv_positions {
    lv_table table; // its positions are in world space, or NaN where they cannot be converted
    lv_table_extras extras;
    LV_ARRAY(uint32_t) cells; // the cell id of each row, or 0. Empty if the table has none
    const char *next_kept;    // for the caller: the first kept field that it has not used
} lv_positions;

// `columns` are as in table.h. If there is a third, it is the height. The caller frees the result even on failure.
bool lv_positions_read(const lv_world *world, const char *typed_path, const char *const *columns, size_t column_count,
                       const lv_position_options *options, lv_positions *positions, lv_error *err);
void lv_positions_free(lv_positions *positions);

// Warns if positions that were given in metres are probably longitudes and latitudes, or the DEM's own coordinates.
void lv_positions_check_metres(const lv_world *world, const lv_table *table, size_t column_count, lv_log log);
