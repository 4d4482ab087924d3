// `landview export`: reads the options for tools/export.
#include "tools/export/export.h"
#include "cli/command.h"

// Lists the paths, besides that of the world, from which the export may include files.
static bool read_include_from(const lv_args *args, lv_paths *paths, lv_error *err) {
    for (int i = 0; i < args->include_from.count; i++) {
        if (!lv_paths_add(paths, lv_path_find(".", args->include_from.values[i])))
            return lv_out_of_memory(err);
        if (!lv_path_is_folder(paths->items[i]))
            return LV_FAIL(err, LV_ERROR_USAGE, "--include-from %s: no such folder", args->include_from.values[i]);
    }
    for (int i = 0; i < args->content.count; i++)
        if (!lv_paths_add(paths, lv_path_find(".", args->content.values[i])))
            return lv_out_of_memory(err);
    for (int i = 0; i < args->features.count; i++)
        if (!lv_paths_add(paths, lv_path_find(".", args->features.values[i])))
            return lv_out_of_memory(err);
    const char *texture = args->values[LV_OPT_TEXTURE];
    return !texture || lv_paths_add(paths, lv_path_find(".", texture)) || lv_out_of_memory(err);
}

static bool read_options(lv_cli_context *cli, lv_export_options *options, lv_error *err) {
    const lv_args *args = &cli->args;
    lv_kinds kinds;
    *options = (lv_export_options){.has_region = args->values[LV_OPT_REGION] != NULL,
                                   .is_at_origin = args->values[LV_OPT_AT_ORIGIN] != NULL,
                                   .inputs = &cli->inputs,
                                   .log = cli->log,
                                   .progress = lv_progress_set,
                                   .user = &cli->progress};
    const bool ok = lv_cli_read_kinds(cli, &kinds, err) && read_include_from(args, &options->include_from, err) &&
                    (!options->has_region || lv_args_rect(args, LV_OPT_REGION, &options->region, err)) &&
                    lv_args_real(args, LV_OPT_MAX_ERROR, 0, LV_MAX_HEIGHT, &options->max_error, err);
    options->hidden = LV_ALL_KINDS & ~kinds;
    return ok;
}

static bool run(lv_cli_context *cli, lv_error *err) {
    const char *path = cli->args.values[LV_OPT_OUTPUT];
    if (!path)
        return LV_FAIL(err, LV_ERROR_USAGE, "export needs a file to write: -o FILE, ending in " LV_EXPORT_EXTENSIONS);
    lv_export_options options;
    bool ok = read_options(cli, &options, err) && lv_export_check(path, &options, err) &&
              lv_cli_open_world(cli, 0, err) && lv_cli_check_output(cli, LV_OPT_OUTPUT, err) &&
              lv_cli_read_subject(cli, &options.subject, err) &&
              (options.subject || !options.is_at_origin ||
               LV_FAIL(err, LV_ERROR_USAGE, "--at-origin needs --building or --dungeon"));
    if (ok)
        lv_progress_begin(&cli->progress, "exporting");
    ok = ok && lv_export(cli->world, path, &options, err);
    lv_paths_free(&options.include_from);
    return ok;
}

const lv_command lv_command_export = {
    .name = "export",
    .operands = "[WORLD] -o FILE",
    .summary = "convert a world to a mesh, heightmap or scene file",
    .details =
        "The extension of the output file selects the format:\n"
        "  .glb, .obj   a textured mesh (binary glTF or OBJ) of the terrain with its cutouts, the sea and all "
        "objects. Y is up, so x,y,z becomes x,z,-y. NAME.obj comes with NAME.mtl and NAME_files.\n"
        "  .png, .r16   a 16-bit heightmap. Its scale is stored in a PNG text chunk or in NAME.r16.txt, and "
        "landview reads it back.\n"
        "  .tif         a GeoTIFF DEM in metres, with the origin and CRS of the source.\n"
        "  .json        a scene file that opens as the same world, including the world options given here. "
        "Its assets are copied into NAME_files, and each house from --populate is listed.\n\n"
        "A model file as WORLD, --model, --building or --dungeon is exported alone, as a mesh. The materials of a dat "
        "world are named by the ids of their Surfaces.\n\n"
        "A scene can refer to any file on this machine, so an export includes files only from the folders of "
        "WORLD, --texture, --features, --content and --include-from. A .json export refers to other files by path, "
        "and the other formats fail.",
    .examples = {{"Export the demo island for Blender or a game engine", "demo -o island.glb"},
                 {"Convert a DEM to a simplified mesh that is accurate to 2 m",
                  "survey.tif -o survey.obj --max-error 2"}},
    .max_operands = 1,
    .options = {LV_WORLD_OPTIONS, LV_OPTION(OUTPUT), LV_OPTION(REGION), LV_OPTION(MAX_ERROR), LV_OPTION(ONLY),
                LV_OPTION(INCLUDE_FROM), LV_SUBJECT_OPTIONS, LV_OPTION(AT_ORIGIN)},
    .overrides = {{LV_OPT_ONLY, NULL,
                   "put only these kinds in a mesh, separated by commas: terrain, building, room, object, scenery, "
                   "water, lining, spawn"},
                  {LV_OPT_OUTPUT, "FILE", "the file to write"},
                  {LV_OPT_REGION, NULL, "export only this rectangle, as a mesh or heightmap"}},
    .run = run,
};
