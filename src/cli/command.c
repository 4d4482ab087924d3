#include "cli/command.h"

#include "base/text.h"

static bool read_cell_size(const lv_args *args, lv_vec2 *cell, lv_error *err) {
    double sizes[2];
    const int count = lv_text_numbers(args->values[LV_OPT_CELL_SIZE], sizes, 2);
    if (count)
        *cell = (lv_vec2){sizes[0], sizes[count - 1]};
    return (count && lv_heightmap_allows_cell(*cell)) ||
           lv_args_reject(args, LV_OPT_CELL_SIZE, "from 0.001 to 100000 metres", err);
}

static bool read_world_options(const lv_args *args, lv_open_options *options, lv_error *err) {
    lv_heightmap_options *map = &options->heightmap;
    map->has_height_range = args->values[LV_OPT_HEIGHT_RANGE] != NULL;
    options->has_island_seed = args->values[LV_OPT_ISLAND_SEED] != NULL;
    options->no_highres = args->values[LV_OPT_NO_HIGHRES] != NULL;
    long seed = 0;
    const bool ok = (!args->values[LV_OPT_CELL_SIZE] || read_cell_size(args, &map->cell_size, err)) &&
                    (!map->has_height_range || lv_args_numbers(args, LV_OPT_HEIGHT_RANGE, map->height_range, 2, err)) &&
                    lv_args_whole(args, LV_OPT_ISLAND_SEED, 0, INT32_MAX, &seed, err);
    options->island_seed = (uint64_t)seed;
    return ok;
}

const char *lv_call_world_path(const lv_call *call, int other_operands) {
    return call->args.operand_count > other_operands ? call->args.operands[0] : LV_DEMO;
}

bool lv_call_open_world(lv_call *call, int other_operands, lv_error *err) {
    lv_open_options options = {.log = call->log};
    if (read_world_options(&call->args, &options, err))
        call->world = lv_world_open(lv_call_world_path(call, other_operands), &options, err);
    return call->world != NULL;
}

bool lv_call_spare_inputs(const lv_call *call, lv_option output, const char *const inputs[LV_SOURCE_MAX_FILES],
                          lv_error *err) {
    const char *path = call->args.values[output];
    for (int i = 0; path && i < LV_SOURCE_MAX_FILES; i++)
        if (inputs[i] && lv_path_same_file(path, inputs[i]))
            return LV_FAIL(err, LV_ERROR_USAGE, "%s: is being read, so %s will not replace it", path,
                           lv_option_about(output)->name);
    return true;
}
