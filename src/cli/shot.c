// `landview shot`: a headless screenshot, with optional height and kind images.
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "formats/image/save.h"
#include "tools/map/legend.h"

// Returns true if two paths name the same file, which need not exist yet.
static bool is_same_output(const char *a, const char *b) {
    char *folders[] = {lv_path_folder(a), lv_path_folder(b)};
    const bool is_same_folder = folders[0] && folders[1] && lv_path_same_file(folders[0], folders[1]);
    free(folders[0]);
    free(folders[1]);
    return strcmp(a, b) == 0 || lv_path_same_file(a, b) ||
           (is_same_folder && strcmp(lv_path_name(a), lv_path_name(b)) == 0);
}

static bool check_outputs(const lv_cli_context *cli, lv_error *err) {
    static const lv_option outputs[] = {LV_OPT_OUTPUT, LV_OPT_Z_OUT, LV_OPT_KIND_OUT};
    for (size_t i = 0; i < LV_COUNT(outputs); i++) {
        const char *path = cli->args.values[outputs[i]], *next = cli->args.values[outputs[(i + 1) % LV_COUNT(outputs)]];
        if (path && next && is_same_output(path, next))
            return LV_FAIL(err, LV_ERROR_USAGE, "%s: is named for two outputs", path);
        if (!lv_cli_check_output(cli, outputs[i], err))
            return false;
    }
    return true;
}

static bool save_outputs(const lv_args *args, const lv_capture *capture, lv_error *err) {
    const char *z_path = args->values[LV_OPT_Z_OUT], *kind_path = args->values[LV_OPT_KIND_OUT];
    const int width = capture->image.width, height = capture->image.height;
    lv_output_batch files = {0};
    const bool ok = lv_save_add_png(&files, args->values[LV_OPT_OUTPUT], &capture->image, err) &&
                    (!z_path || lv_save_add_pfm(&files, z_path, width, height, capture->z, err)) &&
                    (!kind_path || lv_save_add_pgm(&files, kind_path, width, height, capture->kinds, err));
    return lv_output_batch_end(&files, ok, err);
}

static bool run(lv_cli_context *cli, lv_error *err) {
    if (!cli->args.values[LV_OPT_OUTPUT])
        return LV_FAIL(err, LV_ERROR_USAGE, "shot needs a file to write: -o FILE.png");
    lv_render_request request;
    if (!lv_cli_read_render_request(cli, &request, err) || !check_outputs(cli, err))
        return false;
    // The heights of a top view are used as measurements, so terrain LOD is turned off.
    request.frame.exact_terrain = request.camera.is_top && cli->args.values[LV_OPT_Z_OUT];
    const bool probe = cli->args.values[LV_OPT_Z_OUT] || cli->args.values[LV_OPT_KIND_OUT];
    const lv_surface surface = request.frame.surface ? request.frame.surface : lv_surface_for(cli->world);
    lv_capture capture = {0};
    lv_progress_begin(&cli->progress, "drawing");
    const bool ok = lv_render_screenshot(cli->world, &request, probe, &capture, err) &&
                    (surface != LV_SURFACE_ELEVATION || request.camera.is_top || request.frame.subject ||
                     lv_legend_draw(cli->world, &capture.image, err)) &&
                    lv_credit_draw(cli->world, &capture.image, err) && save_outputs(&cli->args, &capture, err);
    lv_capture_free(&capture);
    return ok;
}

const lv_command lv_command_shot = {
    .name = "shot",
    .operands = "[WORLD] -o FILE.png",
    .summary = "save a screenshot, with no window",
    .details =
        "Renders one frame with the viewer's renderer, after everything in view has loaded. It is headless, "
        "and needs no display or GPU.\n\n"
        "WORLD may be a model file. That, --model, --building or --dungeon is drawn alone, and framed unless a camera "
        "is given. A dungeon is seen from above, without its ceilings.",
    .examples = {{"Take a screenshot of a village on the demo island", "demo --at Gullby -o gullby.png"},
                 {"Render an orthographic top view, with its heights",
                  "demo --top 0,0,1600,900 -o top.png --z-out top.pfm"}},
    .max_operands = 1,
    .options = {LV_WORLD_OPTIONS, LV_CAMERA_OPTIONS, LV_RENDER_OPTIONS, LV_SUBJECT_OPTIONS, LV_OPTION(OUTPUT),
                LV_OPTION(Z_OUT), LV_OPTION(KIND_OUT)},
    .overrides = {{LV_OPT_OUTPUT, "FILE.png", "the screenshot to write"}},
    .run = run,
};
