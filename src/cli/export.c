// `landview export`: reads the options for tools/export.
#include "tools/export/export.h"

#include <stdlib.h>

#include "cli/command.h"
#include "core/text.h"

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

static bool read_samples(const lv_args *args, lv_export_options *options, lv_error *err) {
    const char *text = args->values[LV_OPT_SAMPLES];
    long side = 0;
    if (!text || lv_text_size(text, 2, LV_RASTER_MAX_SIDE, &options->cols, &options->rows))
        return true;
    const bool ok = lv_args_integer(args, LV_OPT_SAMPLES, 2, LV_RASTER_MAX_SIDE, &side, err);
    options->cols = options->rows = (int)side;
    return ok;
}

static bool read_engine(const lv_args *args, lv_export_options *options, lv_error *err) {
    const char *name = args->values[LV_OPT_FOR];
    options->engine = name ? lv_engine_named(name) : LV_ENGINE_NONE;
    return !name || options->engine || lv_args_reject(args, LV_OPT_FOR, "one of " LV_ENGINE_NAMES, err);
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
                    read_samples(args, options, err) && read_engine(args, options, err) &&
                    (!options->has_region || lv_args_rect(args, LV_OPT_REGION, &options->region, err)) &&
                    lv_args_real(args, LV_OPT_MAX_ERROR, 0, LV_MAX_HEIGHT, &options->max_error, err);
    options->hidden = LV_ALL_KINDS & ~kinds;
    return ok;
}

static bool export_world(lv_cli_context *cli, lv_export_options options, lv_error *err) {
    const char *path = cli->args.values[LV_OPT_OUTPUT];
    if (!lv_export_check(path, &options, err) || !lv_cli_open_world(cli, 0, err) ||
        !lv_cli_check_output(cli, LV_OPT_OUTPUT, err) || !lv_cli_read_subject(cli, &options.subject, err))
        return false;
    if (!options.subject && options.is_at_origin)
        return LV_FAIL(err, LV_ERROR_USAGE, "--at-origin needs --building or --dungeon");
    lv_engine_report report = {""};
    options.report = &report;
    lv_progress_begin(&cli->progress, "exporting");
    const bool ok = lv_export(cli->world, path, &options, err);
    lv_progress_end(&cli->progress);
    if (ok)
        fputs(report.text, cli->out);
    return ok;
}

// A name with no extension gets the engine's.
static bool run(lv_cli_context *cli, lv_error *err) {
    const char *typed = cli->args.values[LV_OPT_OUTPUT];
    if (!typed)
        return LV_FAIL(err, LV_ERROR_USAGE, "export needs a file to write: -o FILE, ending in " LV_EXPORT_EXTENSIONS);
    lv_export_options options;
    bool ok = read_options(cli, &options, err);
    const bool is_bare = options.engine && *lv_path_name(typed) && !*lv_path_extension(typed);
    char *path = lv_text_format("%s%s", typed, is_bare ? lv_engine_get_info(options.engine)->extension : "");
    cli->args.values[LV_OPT_OUTPUT] = path;
    ok = ok && (path || lv_out_of_memory(err)) && export_world(cli, options, err);
    cli->args.values[LV_OPT_OUTPUT] = typed;
    free(path);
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
        "  .exr, .r32   a heightmap of 32-bit floats in metres, with its cell size stored likewise.\n"
        "  .tif         a GeoTIFF DEM in metres, with the origin and CRS of the source.\n"
        "  .json        a scene file that opens as the same world, including the world options given here. "
        "Its assets are copied into NAME_files, and each house from --populate is listed.\n\n"
        "--for writes a heightmap in the size, format and row order that an engine imports, and a table of the placed "
        "objects, FILE.objects.csv. FILE needs no extension. It warns if the engine's triangles would differ from the "
        "world's, and names the option that cures it, such as --diagonals.\n\n"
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
                LV_OPTION(SAMPLES), LV_OPTION(FOR), LV_OPTION(INCLUDE_FROM), LV_SUBJECT_OPTIONS, LV_OPTION(AT_ORIGIN)},
    .overrides =
        {{LV_OPT_ONLY, NULL,
          "put only these kinds in a mesh or in the table of --for, separated by commas: terrain, building, room, "
          "object, scenery, water, lining, spawn"},
         {LV_OPT_OUTPUT, "FILE", "the file to write"},
         {LV_OPT_REGION, NULL, "export only this rectangle, as a mesh or heightmap"}},
    .run = run,
};
