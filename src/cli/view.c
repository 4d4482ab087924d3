#include "cli/picture_options.h"
#include "viewer/viewer.h"

static bool run(lv_call *call, lv_error *err) {
    long frames = 0;
    lv_picture_request request;
    if (!lv_args_whole(&call->args, LV_OPT_FRAMES, 1, INT32_MAX, &frames, err) ||
        !lv_picture_request_read(call, &request, err))
        return false;
    lv_world *world = call->world;
    call->world = NULL;
    return lv_viewer_run(world, lv_call_world_path(call, 0), &call->options, &request, frames, err);
}

const lv_command lv_command_view = {
    .name = "view",
    .operands = "[WORLD]",
    .summary = "fly around in a window",
    .details =
        "Opens a window on the world. It shows each change that is saved to the world's files, and opens a file\n"
        "that is dropped on it.\n\n"
        "  W A S D      fly (by position, on any keyboard layout)\n"
        "  Q E          down, up\n"
        "  right-drag   look round\n"
        "  wheel        change speed; hold Shift for five times as fast\n"
        "  [ ]          half an hour earlier, later (the two keys right of P)\n"
        "  N            switch the 1 cm nudge that lets floors win against the ground\n"
        "  Esc          quit",
    .most_operands = 1,
    .options = LV_WORLD_OPTIONS | LV_PICTURE_OPTIONS | LV_OPTION(FRAMES),
    .run = run,
};
