// Input tables whose first two columns are a position: the world's metres, longitude and latitude, the DEM's own
// coordinates, or those of --points-crs.
//
//     lv_positions points = {0};
//     if (lv_positions_read(cli, path, (const char *[]){"x", "y"}, 2, &points, err))
//         for (size_t i = 0; i < points.table.count; i += 2)
//             printf("%f,%f\n", points.table.items[i], points.table.items[i + 1]);
//     lv_positions_free(&points);
#pragma once

#include "cli/command.h"

// A zeroed one is empty.
typedef struct lv_positions {
    lv_table table; // its positions are in world space, or NaN where they cannot be converted
    lv_table_extras extras;
    const char *next_kept; // the first kept field that has not been printed
} lv_positions;

// Reads the table with --text-encoding, --points-crs and --keep, and records the file as an input. The world must be
// open. The caller frees the result even on failure.
bool lv_positions_read(lv_cli_context *cli, const char *typed_path, const char *const *columns, size_t column_count,
                       lv_positions *positions, lv_error *err);
void lv_positions_free(lv_positions *positions);

// Warns if positions that were given in metres are probably longitudes and latitudes, or the DEM's own coordinates.
void lv_positions_check_metres(const lv_cli_context *cli, const lv_table *table, size_t column_count);

// Prints the output's header, followed by the names of the kept columns. One that `header` has too gets "input_".
void lv_positions_print_header(lv_positions *positions, const char *header, FILE *out);

// Prints the next row's kept fields, and ends the line.
void lv_positions_end_row(lv_positions *positions, FILE *out);
