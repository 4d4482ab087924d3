#include "cli/command.h"
#include "picture/save.h"
#include "world/dat/textures.h"

static bool read_id(const char *word, uint32_t *id, lv_error *err) {
    return lv_dat_id_parse(word, id) ||
           LV_FAIL(err, LV_ERROR_USAGE, "'%s' is not a record id; one looks like 0x06000102", word);
}

static bool run(lv_call *call, lv_error *err) {
    const char *output = call->args.values[LV_OPT_OUTPUT];
    if (!output)
        return LV_FAIL(err, LV_ERROR_USAGE, "dat texture needs a file to write: -o FILE.png");
    uint32_t id;
    lv_dat_files files;
    const lv_dat_files_options options = {LV_DAT_PORTAL, call->args.values[LV_OPT_NO_HIGHRES] != NULL, call->log};
    if (!read_id(call->args.operands[1], &id, err) || !lv_dat_files_open(&files, call->args.operands[0], &options, err))
        return false;
    lv_image image = {0};
    const bool ok = lv_dat_files_note(&files, &call->inputs, err) && lv_call_spare_inputs(call, LV_OPT_OUTPUT, err) &&
                    lv_dat_load_image(&files, id, 0, false, &image, err) && lv_save_png(output, &image, err);
    lv_image_free(&image);
    lv_dat_files_close(&files);
    return ok;
}

const lv_command lv_command_dat_texture = {
    .name = "dat texture",
    .operands = "WORLD ID -o FILE.png",
    .summary = "decode one texture of a dat world",
    .details =
        "Writes one image as a PNG. ID is that of an image (0x06... or 0x07...), or of a SurfaceTexture (0x05...),\n"
        "which stands for the sharpest of its images.",
    .least_operands = 2,
    .most_operands = 2,
    .options = LV_OPTION(OUTPUT) | LV_OPTION(NO_HIGHRES),
    .run = run,
};
