// The definition of a command, and the helpers that commands share.
//
// To add a command:
//  1. Create src/cli/NAME.c, with a `run` function and an lv_command like the one below. locate.c is the shortest
//     model. The build finds the file by itself.
//  2. Declare lv_command_NAME in this header, and add it to COMMANDS in cli.c.
//  3. For each new option, add an enumerator to lv_option in options.h and a row to OPTIONS in options.c.
//     Accept it with LV_OPTION(NAME) in the command's `options`, and read it from `cli->args`, as map.c does.
//  4. Describe it in docs/commands.md, and test it in tests/cli/test_commands.c.
// --help, the manual page and shell completion are generated from those tables.
//
//     static bool run(lv_cli_context *cli, lv_error *err) {
//         if (!lv_cli_open_world(cli, 0, err))
//             return false;
//         fprintf(cli->out, "%zu\n", lv_world_place_count(cli->world));
//         return true;
//     }
//
//     const lv_command lv_command_places = {
//         .name = "places",
//         .operands = "[WORLD]",
//         .summary = "count the named places",
//         .details = "Prints the number of named places in the world.",
//         .examples = {{"Count the demo's villages", "demo"}},
//         .max_operands = 1,
//         .options = {LV_WORLD_OPTIONS},
//         .run = run,
//     };
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "cli/options.h"
#include "cli/progress.h"
#include "core/error.h"
#include "formats/dat/files.h"
#include "formats/text/table.h"
#include "render/render_session.h"
#include "scene/open.h"

// The state of one run of a command. lv_cli_run frees all of it afterwards.
typedef struct lv_cli_context {
    lv_args args;
    FILE *out;
    lv_progress progress; // a command need not end its last task
    lv_log log;
    lv_world *world;                // NULL until lv_cli_open_world succeeds
    lv_open_options options;        // the options that the world was opened with
    char *content, *features;       // the path lists that those hold
    lv_server_cache *content_cache; // set by a command that will open the world again
    bool accepts_model;             // WORLD may be a model file, as it may wherever --model is an option
    lv_subject subject;
    lv_inputs inputs;  // the files read so far, which outputs must not replace
    bool found_faults; // a completed check sets this to make the exit status 1
} lv_cli_context;

typedef struct lv_command_example {
    const char *purpose;
    const char *arguments; // what follows "landview NAME "
} lv_command_example;

// Help for an option whose meaning or default is particular to one command.
typedef struct lv_option_override {
    lv_option option;
    const char *value; // the placeholder, or NULL for the one in the table of options
    const char *help;
} lv_option_override;

enum { LV_MAX_EXAMPLES = 2, LV_MAX_OVERRIDES = 4 };

typedef struct lv_command {
    const char *name;     // one word, or two for the `dat` commands
    const char *operands; // the rest of the usage line
    const char *summary;  // a short phrase in lower case, for the list of commands

    // Each line is a paragraph, which help wraps. A line that starts with two spaces is a table row: a key, then
    // optionally two or more spaces and a description.
    const char *details;
    lv_command_example examples[LV_MAX_EXAMPLES];
    const char *operand_choices; // space-separated words that shell completion offers, or NULL

    int min_operands, max_operands;
    lv_option_set options; // those accepted, besides --help and --version
    lv_option_override overrides[LV_MAX_OVERRIDES];

    // Returning false prints `err` and makes the exit status 2.
    bool (*run)(lv_cli_context *cli, lv_error *err);
} lv_command;

extern const lv_command lv_command_view, lv_command_shot, lv_command_info, lv_command_height, lv_command_ray,
    lv_command_list, lv_command_locate, lv_command_walk, lv_command_drop, lv_command_audit, lv_command_export,
    lv_command_map, lv_command_profile, lv_command_bench, lv_command_dat_list, lv_command_dat_texture,
    lv_command_dat_verify, lv_command_compare, lv_command_dat_show, lv_command_dat_uses, lv_command_dat_diff;

// ---- Helpers for commands

// Returns the WORLD operand, or "demo" if it was omitted. `other_operands` is the number of operands that follow it.
const char *lv_cli_world_path(const lv_cli_context *cli, int other_operands);

// Opens WORLD with the world options, and stores it in `cli->world`.
bool lv_cli_open_world(lv_cli_context *cli, int other_operands, lv_error *err);

// Reads --model, --building and --dungeon, once the world is open. `subject` is set to the context's own if one of them
// was given or WORLD is a model file, and otherwise to NULL.
bool lv_cli_read_subject(lv_cli_context *cli, const lv_subject **subject, lv_error *err);

// Fails if the option `output` names one of the files that have been read.
bool lv_cli_check_output(const lv_cli_context *cli, lv_option output, lv_error *err);

// Reads the kinds that --only selects. Without the option, all kinds are selected.
bool lv_cli_read_kinds(const lv_cli_context *cli, lv_kinds *kinds, lv_error *err);

// Returns true if there is no terrain at a point. A point inside a cutout is still on the map.
bool lv_cli_is_off_map(const lv_cli_context *cli, lv_vec2 point);

// Unless `count` is 0, warns "COUNT of TOTAL SUBJECT off the map" and gives the map's bounds. `subject` includes the
// verb, as in "points are".
void lv_cli_warn_off_map(const lv_cli_context *cli, size_t count, size_t total, const char *subject);

// Prints JSON with the lowest precision at which every number round-trips. Takes ownership of `value`, and reports NULL
// as out of memory.
bool lv_cli_print_json(FILE *out, json_t *value, lv_error *err);

// Reads a record's id, and finds which file has it. The portal file is preferred unless --cell-file was given.
bool lv_cli_read_record(const lv_cli_context *cli, const lv_dat_files *files, const char *word, lv_dat_key *key,
                        lv_error *err);

// Reads --size, if it was given.
bool lv_cli_read_size(const lv_args *args, int *width, int *height, lv_error *err);

// Reads --memory.
bool lv_cli_read_budget(const lv_args *args, lv_budget *budget, lv_error *err);

// Reads the camera and rendering options, opens the world, and places the camera in it.
bool lv_cli_read_render_request(lv_cli_context *cli, lv_render_request *request, lv_error *err);

// ---- Help, which packaging/describe also uses

// Returns the commands in the order that help lists them, and NULL past the last.
const lv_command *lv_command_at(size_t index);

// Returns the description of an option, with the command's override applied if it has one.
lv_option_info lv_command_option_info(const lv_command *command, lv_option option);

// Returns the command's options, with --help and --version.
lv_option_set lv_command_accepted_options(const lv_command *command);

// Returns the options of a group that the command accepts, and does not override.
lv_option_set lv_command_group_options(const lv_command *command, const lv_option_group *group);

// Returns the options that help lists as the command's own: those that are in no group, and those that it overrides.
lv_option_set lv_command_own_options(const lv_command *command);

void lv_help_overview(FILE *out);
void lv_help_command(FILE *out, const lv_command *command);
