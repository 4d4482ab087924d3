// Reading a table of positions (scene/positions.h) with the command's options, and printing the columns that it kept.
#pragma once

#include "cli/command.h"
#include "scene/positions.h"

// Reads --text-encoding, --points-crs and --keep.
lv_position_options lv_cli_position_options(lv_cli_context *cli);

// Those options with --axes, and --tolerance.
bool lv_cli_read_comparison(lv_cli_context *cli, lv_position_options *options, double *tolerance, lv_error *err);

// lv_positions_read with the options of the first function.
bool lv_cli_read_positions(lv_cli_context *cli, const char *typed_path, const char *const *columns, size_t column_count,
                           lv_positions *positions, lv_error *err);

// Prints the output's header and the names of the kept columns. One that `header` has too gets "input_". The kept
// columns come first if all were kept, and otherwise last.
void lv_positions_print_header(lv_positions *positions, const char *header, FILE *out);

// Call these before and after each row's own fields. They print its kept fields, and end the line.
void lv_positions_begin_row(lv_positions *positions, FILE *out);
void lv_positions_end_row(lv_positions *positions, FILE *out);
