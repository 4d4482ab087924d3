#include "cli/picture_options.h"
#include "viewer/viewer.h"

static bool run(lv_call *call, lv_error *err) {
    lv_viewer_options options = {.starts_walking = call->args.values[LV_OPT_WALK] != NULL};
    lv_picture_request request;
    if (!lv_args_whole(&call->args, LV_OPT_FRAMES, 1, INT32_MAX, &options.frames, err) ||
        !lv_picture_request_read(call, &request, err))
        return false;
    lv_world *world = call->world;
    call->world = NULL;
    return lv_viewer_run(world, lv_call_world_path(call, 0), &call->options, &request, options, err);
}

const lv_command lv_command_view = {
    .name = "view",
    .operands = "[WORLD]",
    .summary = "fly and walk around in a window",
    .details =
        "Opens a window on the world. It shows each change that is saved to the world's files, and opens a file\n"
        "that is dropped on it.\n\n"
        "  W A S D      move (by position, on any keyboard layout)\n"
        "  Q E          fly down, up\n"
        "  F            switch between flying and walking\n"
        "  Space        jump\n"
        "  B            throw a ball\n"
        "  right-drag   look round\n"
        "  wheel        change the speed of flight; hold Shift to go faster\n"
        "  [ ]          half an hour earlier, later (the two keys right of P)\n"
        "  N            switch the 1 cm nudge that lets floors win against the ground\n"
        "  Esc          quit",
    .most_operands = 1,
    .options = LV_WORLD_OPTIONS | LV_PICTURE_OPTIONS | LV_OPTION(FRAMES) | LV_OPTION(WALK) | LV_OPTION(MEMORY),
    .run = run,
};
