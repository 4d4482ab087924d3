// `landview view`, the default command: opens the interactive viewer.
#include "cli/positions.h"
#include "viewer/viewer.h"

static bool run_viewer(lv_cli_context *cli, lv_warning_log *warning_log, lv_error *err) {
    const char *const *values = cli->args.values;
    lv_viewer_options options = {.starts_walking = values[LV_OPT_WALK] != NULL,
                                 .starts_still = values[LV_OPT_STILL] != NULL,
                                 .is_fixed_size = values[LV_OPT_FIXED_SIZE] != NULL,
                                 .has_camera = values[LV_OPT_EYE] || values[LV_OPT_TOP] || values[LV_OPT_AT] ||
                                               values[LV_OPT_FOV],
                                 .warning_log = warning_log,
                                 .other_version = values[LV_OPT_DIFF],
                                 .heights = values[LV_OPT_COMPARE]};
    lv_render_request request;
    const bool ok = lv_args_integer(&cli->args, LV_OPT_FRAMES, 1, INT32_MAX, &options.frames, err) &&
                    lv_cli_read_comparison(cli, &options.height_options, &options.tolerance, err) &&
                    lv_cli_read_render_request(cli, &request, err) &&
                    (!request.frame.subject || !options.starts_walking ||
                     LV_FAIL(err, LV_ERROR_USAGE, "--walk needs a world, and not one model, building or dungeon"));
    options.height_options.inputs = NULL; // the table is not one of the world's files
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
    cli->content_cache = &(lv_server_cache){0};
    const bool ok = run_viewer(cli, &warning_log, err);
    lv_server_cache_free(cli->content_cache);
    cli->content_cache = NULL;
    cli->log = warning_log.onward;
    lv_warning_log_close(&warning_log);
    return ok;
}

const lv_command lv_command_view = {
    .name = "view",
    .operands = "[WORLD]",
    .summary = "open the interactive viewer, to fly or walk",
    .details = "Opens the world in a window. Its files are hot reloaded whenever they are saved. To open another "
               "world, drop its file on the window. A map file or a server's content that is dropped there is "
               "added to the open world. A model file opens alone.\n\n"
               "The main keys are:\n"
               "  W A S D      move (by key position, on any keyboard layout)\n"
               "  Q E          fly down, up\n"
               "  F            switch between flying and walking\n"
               "  Space        jump\n"
               "  B            throw a ball\n"
               "  right-drag   look around\n"
               "  wheel        change the flying speed; hold Shift to go faster\n"
               "  click        inspect an object; in a scene, drag to move it\n"
               "  Ctrl+G       go to a place\n"
               "  Ctrl+F       browse the records of dat files\n"
               "  I            show the selection alone\n"
               "  M            open the map, or in a dungeon its plan\n"
               "  U            measure distances and slopes, with a profile\n"
               "  [ ]          half an hour earlier, later (the two keys right of P)\n"
               "  P            stop or start a dat world's animations\n"
               "  Enter        go through a portal of the server's content\n"
               "  N            toggle the nudge, the 1 cm offset that prevents z-fighting\n"
               "  Tab          hide the panels\n"
               "  F1           list and rebind all the keys\n"
               "  Esc          cancel, or deselect\n"
               "  Ctrl+Q       quit",
    .examples = {{"Open a greyscale heightmap with 4 m cells and 400 m of relief",
                  "hills.png --cell-size 4 --height-range 0,400"},
                 {"Start on foot in a village of the demo island", "demo --at Gullby --walk"}},
    .max_operands = 1,
    .options = {LV_WORLD_OPTIONS, LV_CAMERA_OPTIONS, LV_RENDER_OPTIONS, LV_OPTION(FRAMES), LV_OPTION(WALK),
                LV_OPTION(STILL), LV_OPTION(FIXED_SIZE), LV_SUBJECT_OPTIONS, LV_OPTION(COMPARE), LV_OPTION(AXES),
                LV_OPTION(TOLERANCE), LV_OPTION(DIFF)},
    .overrides = {{LV_OPT_TOP, NULL, "start above this rectangle, looking straight down in perspective"}},
    .run = run,
};
