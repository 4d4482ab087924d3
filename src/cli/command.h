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

// One run of a command.
typedef struct lv_call {
    lv_args args;
    FILE *out;
    lv_progress progress; // ended for the command
    lv_log log;
    lv_world *world;         // once lv_call_open_world has been called; closed for the command
    lv_open_options options; // that it was opened with
    lv_inputs inputs;        // the files that have been read
    bool found_faults;       // set by a check that ran to its end, and found some
} lv_call;

typedef struct lv_command {
    const char *name;     // one word, or two
    const char *operands; // as help shows them
    const char *summary;
    const char *details; // for its own help
    int min_operands, max_operands;
    lv_options options;
    bool (*run)(lv_call *call, lv_error *err);
} lv_command;

extern const lv_command lv_command_view, lv_command_shot, lv_command_info, lv_command_height, lv_command_ray,
    lv_command_list, lv_command_locate, lv_command_walk, lv_command_drop, lv_command_audit, lv_command_export,
    lv_command_map, lv_command_bench, lv_command_dat_list, lv_command_dat_texture, lv_command_dat_verify;

// The WORLD operand. It comes first, before `other_operands` more, and when it is left out it is the demo.
const char *lv_call_world_path(const lv_call *call, int other_operands);

// Opens that world with the world options.
bool lv_call_open_world(lv_call *call, int other_operands, lv_error *err);

// Fails if an option names a file to write that is one of the inputs.
bool lv_call_check_output(const lv_call *call, lv_option output, lv_error *err);

// The kinds that --only names, or else all.
bool lv_call_kinds(const lv_call *call, lv_kinds *kinds, lv_error *err);

bool lv_call_is_off_map(const lv_call *call, lv_vec2 point);

// If there are any: "3 of 20 points are off the map", and where that is.
void lv_call_warn_off_map(const lv_call *call, size_t count, size_t all, const char *what);

// As lv_table_read, for a path as the user wrote it. It becomes one of the inputs.
bool lv_call_table(lv_call *call, const char *written, const char *const *columns, size_t column_count, lv_table *table,
                   lv_error *err);

// Printing JSON.

// Numbers get as few digits as let them all read back exactly. Takes over `value`; NULL means that memory ran out.
bool lv_json_print(FILE *out, json_t *value, lv_error *err);

// Help, made from the tables of commands and options.

// In the order that help lists them. NULL past the last.
const lv_command *lv_command_at(size_t index);

void lv_help_overview(FILE *out, const lv_command *const *commands, size_t count);
void lv_help_command(FILE *out, const lv_command *command);

// The options that `view` and `shot` share.

// Checks the options, opens the call's world, and places the camera in it.
bool lv_render_request_read(lv_call *call, lv_render_request *request, lv_error *err);
