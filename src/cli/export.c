#include "cli/command.h"
#include "world/scene/write.h"

static bool run(lv_call *call, lv_error *err) {
    const char *path = call->args.values[LV_OPT_OUTPUT];
    if (!path)
        return LV_FAIL(err, LV_ERROR_USAGE, "export needs a file to write: -o FILE.json");
    if (!lv_path_has_extension(path, ".json"))
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: export writes a scene file, whose name must end in .json", path);
    return lv_call_open_world(call, 0, err) && lv_call_spare_inputs(call, LV_OPT_OUTPUT, err) &&
           lv_scene_write(call->world, path, &call->inputs, err);
}

const lv_command lv_command_export = {
    .name = "export",
    .operands = "[WORLD] -o FILE.json",
    .summary = "write the world as a scene file",
    .details = "Writes a scene file that opens to the same world, with the options given here in it. Its heightmap,\n"
               "texture and models are copied into FILE_files, unless they are in its folder already. Dat files stay\n"
               "where they are. The houses of --populate are listed one by one, so that they can be edited.",
    .most_operands = 1,
    .options = LV_WORLD_OPTIONS | LV_OPTION(OUTPUT),
    .run = run,
};
