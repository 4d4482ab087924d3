// The helpers that commands share: opening the world and printing JSON.
#include "cli/command.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "layers/dat/dat_world.h"
#include "world/placement.h"
#include "world/places.h"

// The world options that a scene file can also set. scene/options.h parses their values.
static const struct {
    lv_option option;
    lv_setting setting;
} SETTINGS[] = {
    {LV_OPT_CELL_SIZE, LV_SET_CELL_SIZE},         {LV_OPT_HEIGHT_RANGE, LV_SET_HEIGHT_RANGE},
    {LV_OPT_HEIGHT_SCALE, LV_SET_HEIGHT_SCALE},   {LV_OPT_NODATA, LV_SET_NODATA},
    {LV_OPT_ENCODING, LV_SET_ENCODING},           {LV_OPT_RAW_SIZE, LV_SET_RAW_SIZE},
    {LV_OPT_RAW_TYPE, LV_SET_RAW_TYPE},           {LV_OPT_FLIP_Y, LV_SET_FLIP_Y},
    {LV_OPT_POPULATE, LV_SET_POPULATE},           {LV_OPT_VILLAGES, LV_SET_VILLAGES},
    {LV_OPT_WATER_LEVEL, LV_SET_WATER_LEVEL},     {LV_OPT_NO_HIGHRES, LV_SET_NO_HIGHRES},
    {LV_OPT_TEXT_ENCODING, LV_SET_TEXT_ENCODING}, {LV_OPT_CRS, LV_SET_CRS},
    {LV_OPT_SHOW_HIDDEN, LV_SET_SHOW_HIDDEN},     {LV_OPT_DIAGONALS, LV_SET_DIAGONALS},
};

bool lv_cli_read_budget(const lv_args *args, lv_budget *budget, lv_error *err) {
    long mib = 0;
    const bool ok = lv_args_integer(args, LV_OPT_MEMORY, 1, 1 << 20, &mib, err);
    budget->bytes = (size_t)mib << 20;
    return ok;
}

bool lv_cli_read_size(const lv_args *args, int *width, int *height, lv_error *err) {
    return !args->values[LV_OPT_SIZE] || lv_text_size(args->values[LV_OPT_SIZE], 1, LV_IMAGE_MAX_SIDE, width, height) ||
           lv_args_reject(args, LV_OPT_SIZE, "each from 1 to 8192 pixels", err);
}

static bool read_world_options(const lv_args *args, lv_open_options *options, lv_error *err) {
    for (size_t i = 0; i < LV_COUNT(SETTINGS); i++) {
        const char *text = args->values[SETTINGS[i].option];
        if (text && !lv_setting_parse(SETTINGS[i].setting, text, options))
            return lv_args_reject(args, SETTINGS[i].option, lv_setting_rule(SETTINGS[i].setting), err);
    }
    long seed = 0;
    const bool ok = lv_args_integer(args, LV_OPT_ISLAND_SEED, 0, INT32_MAX, &seed, err) &&
                    lv_cli_read_budget(args, &options->heightmap.budget, err);
    options->has_island_seed = args->values[LV_OPT_ISLAND_SEED] != NULL;
    options->island_seed = (uint64_t)seed;
    options->texture = args->values[LV_OPT_TEXTURE];
    return ok;
}

const char *lv_cli_world_path(const lv_cli_context *cli, int other_operands) {
    return cli->args.operand_count > other_operands ? cli->args.operands[0] : LV_DEMO;
}

// Sets `list` to a path list for the caller to free, or to NULL if the option was not given.
static bool join_paths(const lv_repeated_option *option, char **list, lv_error *err) {
    lv_paths paths = {0};
    bool ok = true;
    for (int i = 0; ok && i < option->count; i++)
        ok = lv_paths_add(&paths, lv_text_copy(option->values[i]));
    *list = ok ? lv_path_list_join(&paths) : NULL;
    lv_paths_free(&paths);
    return *list || !option->count || lv_out_of_memory(err);
}

// lv_args_rect takes a landblock before the world is known, as a rectangle of terrain space.
static bool check_landblock_options(const lv_cli_context *cli, lv_error *err) {
    static const lv_option options[] = {LV_OPT_REGION, LV_OPT_TOP};
    const lv_transform placement = lv_world_placement(cli->world);
    const bool is_moved = lv_vec2_length(lv_vec3_xy(placement.origin)) > 0 || fabs(placement.rotation.w) < 1;
    for (size_t i = 0; i < LV_COUNT(options); i++) {
        const char *text = cli->args.values[options[i]];
        if (text && !strchr(text, ',') && (is_moved || !lv_dat_database_of(cli->world)))
            return lv_args_reject(&cli->args, options[i],
                                  "because only a dat world that no scene has moved has landblocks with such ids", err);
    }
    return true;
}

bool lv_cli_open_world(lv_cli_context *cli, int other_operands, lv_error *err) {
    if (!join_paths(&cli->args.content, &cli->content, err) || !join_paths(&cli->args.features, &cli->features, err))
        return false;
    cli->options = (lv_open_options){.content = cli->content,
                                     .features = cli->features,
                                     .content_cache = cli->content_cache,
                                     .accepts_model = cli->accepts_model,
                                     .log = cli->log,
                                     .inputs = &cli->inputs};
    lv_progress_begin(&cli->progress, "opening the world");
    if (read_world_options(&cli->args, &cli->options, err))
        cli->world = lv_world_open(lv_cli_world_path(cli, other_operands), &cli->options, err);
    lv_progress_end(&cli->progress);
    return cli->world && check_landblock_options(cli, err);
}

bool lv_cli_check_output(const lv_cli_context *cli, lv_option output, lv_error *err) {
    const char *path = cli->args.values[output];
    return !path || !lv_inputs_include(&cli->inputs, path) ||
           LV_FAIL(err, LV_ERROR_USAGE, "%s: is being read, so %s will not replace it", path,
                   lv_option_get_info(output)->name);
}

bool lv_cli_read_kinds(const lv_cli_context *cli, lv_kinds *kinds, lv_error *err) {
    *kinds = LV_ALL_KINDS;
    if (!cli->args.values[LV_OPT_ONLY] || lv_kinds_parse(cli->args.values[LV_OPT_ONLY], kinds, err))
        return true;
    lv_error_prefix(err, "--only");
    return false;
}

bool lv_cli_is_off_map(const lv_cli_context *cli, lv_vec2 point) {
    return isnan(lv_world_uncut_height_or(cli->world, point, NAN));
}

void lv_cli_warn_off_map(const lv_cli_context *cli, size_t count, size_t total, const char *subject) {
    if (!count)
        return;
    const lv_aabb map = lv_world_bounds(cli->world);
    lv_warn(cli->log, "%zu of %zu %s off the %s runs from %.10g,%.10g to %.10g,%.10g m%s", count, total, subject,
            lv_world_terrain(cli->world)->not_land_count ? "land; the map" : "map, which", map.min.x, map.min.y,
            map.max.x, map.max.y, lv_places_describe_bounds(cli->world).text);
}

static bool round_trips(const char *text, const json_t *value) {
    json_t *copy = json_loads(text, 0, NULL);
    const bool same = json_equal(copy, value);
    json_decref(copy);
    return same;
}

// Jansson escapes only the control characters below U+0020. A terminal also acts on others, so they are escaped here.
static void print_escaped(FILE *out, const char *text) {
    const char *unprinted = text;
    while (*text) {
        uint32_t code;
        const size_t control_length = (unsigned char)*text < 0x7F ? 0 : lv_text_control_at(text, &code);
        if (control_length) {
            fprintf(out, "%.*s\\u%04X", (int)(text - unprinted), unprinted, (unsigned)code);
            unprinted = text + control_length;
        }
        text += control_length ? control_length : 1;
    }
    fprintf(out, "%s\n", unprinted);
}

bool lv_cli_print_json(FILE *out, json_t *value, lv_error *err) {
    bool printed = false;
    for (size_t digits = DBL_DIG; value && !printed && digits <= DBL_DECIMAL_DIG; digits++) {
        char *text = json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(digits));
        printed = text && round_trips(text, value);
        if (printed)
            print_escaped(out, text);
        free(text);
    }
    json_decref(value);
    return printed || lv_out_of_memory(err);
}
