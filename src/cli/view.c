// `landview view`, the default command: opens the interactive viewer.
#include "cli/command.h"
#include "viewer/viewer.h"

static bool run_viewer(lv_cli_context *cli, lv_warning_log *warning_log, lv_error *err) {
    lv_viewer_options options = {.starts_walking = cli->args.values[LV_OPT_WALK] != NULL, .warning_log = warning_log};
    lv_render_request request;
    const bool ok = lv_args_integer(&cli->args, LV_OPT_FRAMES, 1, INT32_MAX, &options.frames, err) &&
                    lv_cli_read_render_request(cli, &request, err);
    // The world refers to the warning log, so it must be closed before lv_cli_run would close it.
    lv_world *world = cli->world;
    cli->world = NULL;
    if (!ok)
        lv_world_close(world);
    return ok && lv_viewer_run(world, lv_cli_world_path(cli, 0), &cli->options, &request, options, err);
}

static bool run(lv_cli_context *cli, lv_error *err) {
    lv_warning_log warning_log;
    if (!lv_warning_log_open(&warning_log, cli->log, err))
        return false;
    cli->log = lv_warning_log_log(&warning_log);
    const bool ok = run_viewer(cli, &warning_log, err);
    cli->log = warning_log.onward;
    lv_warning_log_close(&warning_log);
    return ok;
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
        "  click        inspect; in a scene, drag to move\n"
        "  Ctrl+G, M    go to a place; the map\n"
        "  [ ]          half an hour earlier, later (the two keys right of P)\n"
        "  N            switch the 1 cm nudge that lets floors win against the ground\n"
        "  Tab          hide the panels\n"
        "  F1           list every key, and change any\n"
        "  Esc          cancel, or deselect\n"
        "  Ctrl+Q       quit",
    .max_operands = 1,
    .options = LV_WORLD_OPTIONS | LV_RENDER_OPTIONS | LV_OPTION(FRAMES) | LV_OPTION(WALK) | LV_OPTION(MEMORY),
    .run = run,
};
