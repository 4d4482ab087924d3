// What a command is, and what commands share.
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "cli/options.h"
#include "cli/progress.h"
#include "core/error.h"
#include "formats/text/table.h"
#include "render/render_session.h"
#include "scene/open.h"

// The state of one run of a command. lv_cli_run frees all of it afterwards.
typedef struct lv_cli_context {
    lv_args args;
    FILE *out;
    lv_progress progress; // a command need not end its last task
    lv_log log;
    lv_world *world;         // NULL until lv_cli_open_world succeeds
    lv_open_options options; // the options that the world was opened with
    lv_inputs inputs;        // the files read so far, which outputs must not replace
    bool found_faults;       // a completed check sets this to make the exit status 1
} lv_cli_context;

typedef struct lv_command {
    const char *name;     // one word, or two
    const char *operands; // as help shows them
    const char *summary;
    const char *details; // for its own help
    int min_operands, max_operands;
    lv_option_set options;
    bool (*run)(lv_cli_context *cli, lv_error *err);
} lv_command;

extern const lv_command lv_command_view, lv_command_shot, lv_command_info, lv_command_height, lv_command_ray,
    lv_command_list, lv_command_locate, lv_command_walk, lv_command_drop, lv_command_audit, lv_command_export,
    lv_command_map, lv_command_bench, lv_command_dat_list, lv_command_dat_texture, lv_command_dat_verify;

// Returns the WORLD operand, or "demo" if it was omitted. `other_operands` is the number of operands that follow it.
const char *lv_cli_world_path(const lv_cli_context *cli, int other_operands);

// Opens WORLD with the world options, and stores it in `cli->world`.
bool lv_cli_open_world(lv_cli_context *cli, int other_operands, lv_error *err);

// Fails if the option `output` names one of the files that have been read.
bool lv_cli_check_output(const lv_cli_context *cli, lv_option output, lv_error *err);

// Reads the kinds that --only selects. Without the option, all kinds are selected.
bool lv_cli_read_kinds(const lv_cli_context *cli, lv_kinds *kinds, lv_error *err);

// Returns true if there is no terrain at a point. A point inside a cutout is still on the map.
bool lv_cli_is_off_map(const lv_cli_context *cli, lv_vec2 point);

// Unless `count` is 0, warns "COUNT of TOTAL SUBJECT off the map" and gives the map's bounds. `subject` includes the
// verb, as in "points are".
void lv_cli_warn_off_map(const lv_cli_context *cli, size_t count, size_t total, const char *subject);

// Calls lv_table_read with --text-encoding, and records the file as an input. The caller frees `table->items`.
bool lv_cli_read_table(lv_cli_context *cli, const char *typed_path, const char *const *columns, size_t column_count,
                       lv_table *table, lv_error *err);

// Prints JSON with the lowest precision at which every number round-trips. Takes ownership of `value`, and reports NULL
// as out of memory.
bool lv_cli_print_json(FILE *out, json_t *value, lv_error *err);

// Help, made from the tables of commands and options.

// Returns the commands in the order that help lists them, and NULL past the last.
const lv_command *lv_command_at(size_t index);

void lv_help_overview(FILE *out, const lv_command *const *commands, size_t count);
void lv_help_command(FILE *out, const lv_command *command);

// Reads the camera and rendering options, opens the world, and places the camera in it.
bool lv_cli_read_render_request(lv_cli_context *cli, lv_render_request *request, lv_error *err);
