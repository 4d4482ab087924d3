// `landview profile`: the exact profile of the ground along a line.
#include "world/profile.h"
#include "cli/command.h"
#include "layers/features/projection.h"
#include "world/placement.h"
#include "world/places.h"

static bool locate(const lv_cli_context *cli, lv_option option, lv_vec2 *point, lv_error *err) {
    lv_focus focus;
    if (!lv_places_locate(cli->world, cli->args.values[option], cli->log, &focus, err)) {
        lv_error_prefix(err, "%s", lv_option_get_info(option)->name);
        return false;
    }
    *point = lv_vec3_xy(focus.centre);
    return true;
}

static bool add_ring(const lv_world *world, lv_vec2 *points, size_t count, lv_ground_profile *profile, lv_error *err) {
    for (size_t i = 0; i < count; i++) {
        if (!(lv_vec2_length(points[i]) < LV_MAX_COORDINATE))
            return LV_FAIL(err, LV_ERROR_CORRUPT, "point %zu of a line has no place in this world", i + 1);
        const double z = lv_world_terrain_height_or(world, points[i], 0);
        points[i] = lv_vec3_xy(lv_world_from_terrain(world, (lv_vec3){points[i].x, points[i].y, z}));
    }
    return lv_ground_profile_add_line(profile, world, points, count, err);
}

// A track comes in several segments where its recording paused.
static bool add_lines(const lv_cli_context *cli, lv_feature_file *file, lv_ground_profile *profile, lv_error *err) {
    size_t lines = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < file->features.count; i++) {
        const lv_feature *feature = &file->features.items[i];
        if (feature->type == LV_FEATURE_UNREADABLE)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "the geometry of feature %zu is damaged", i);
        for (size_t k = 0; ok && feature->type == LV_FEATURE_LINES && k < feature->ring_count; k++, lines++) {
            const lv_ring ring = file->rings.items[feature->first_ring + k];
            ok = add_ring(cli->world, file->points.items + ring.first, ring.count, profile, err);
        }
    }
    if (ok && lines > 1)
        lv_warn(cli->log, "%s: has %zu lines, which are taken one after another, without the gaps between them",
                file->path, lines);
    return ok && (lines || LV_FAIL(err, LV_ERROR_MISSING, "has no line, track or route"));
}

static bool follow_file(lv_cli_context *cli, const char *path, lv_ground_profile *profile, lv_error *err) {
    const lv_feature_options options = {cli->options.heightmap.text_encoding, cli->log, &cli->inputs};
    lv_feature_file file;
    const bool is_read = lv_feature_file_load(&file, &(lv_feature_source){path}, &options, err) &&
                         lv_features_project(&file, cli->world, err);
    const bool ok = is_read && add_lines(cli, &file, profile, err);
    if (is_read && !ok)
        lv_error_prefix(err, "%s", path);
    lv_feature_file_free(&file);
    return ok;
}

static double to_micrometres(double metres) {
    return round(metres * 1e6) / 1e6;
}

static bool print(const lv_cli_context *cli, const lv_ground_profile *profile, lv_error *err) {
    if (profile->gap_length > 0)
        lv_warn(cli->log, "%.10g m of the line's %.10g m have no ground, and count only towards its level length",
                round(profile->gap_length * 1000) / 1000, round(profile->length * 1000) / 1000);
    if (cli->args.values[LV_OPT_JSON])
        return lv_cli_print_json(cli->out,
                                 json_pack("{sf sf sf sf}", "length", to_micrometres(profile->length), "ground_length",
                                           to_micrometres(profile->ground_length), "ascent",
                                           to_micrometres(profile->ascent), "descent",
                                           to_micrometres(profile->descent)),
                                 err);
    lv_ground_profile_write(profile, cli->out);
    return true;
}

static bool run(lv_cli_context *cli, lv_error *err) {
    const char *const *values = cli->args.values;
    const char *path = values[LV_OPT_LINE];
    if (path ? values[LV_OPT_FROM] || values[LV_OPT_TO] : !values[LV_OPT_FROM] || !values[LV_OPT_TO])
        return LV_FAIL(err, LV_ERROR_USAGE, "give either --from PLACE and --to PLACE, or --line FILE");
    lv_ground_profile profile = {0};
    lv_vec2 ends[2];
    const bool ok = lv_cli_open_world(cli, 0, err) &&
                    (path ? follow_file(cli, path, &profile, err)
                          : locate(cli, LV_OPT_FROM, &ends[0], err) && locate(cli, LV_OPT_TO, &ends[1], err) &&
                                lv_ground_profile_add_line(&profile, cli->world, ends, 2, err)) &&
                    print(cli, &profile, err);
    lv_ground_profile_free(&profile);
    return ok;
}

const lv_command lv_command_profile = {
    .name = "profile",
    .operands = "[WORLD] --from PLACE --to PLACE | --line FILE",
    .summary = "measure the ground along a line or a GPX track",
    .details =
        "Prints CSV with the columns distance,x,y,z: the elevation profile of the ground. There is a row at both "
        "ends, at each bend, and wherever the line crosses the edge of a triangle, so straight lines between the "
        "rows are exact. The distance is in level metres. Off the map and inside a cutout, z is empty.\n\n"
        "With --json it prints the length, ground_length, ascent and descent instead.",
    .examples = {{"Cut a section across the demo island", "demo --from 300,900 --to 1500,900"},
                 {"Find the climb of a walk", "N42E001.hgt --line walk.gpx --json"}},
    .max_operands = 1,
    .options = {LV_WORLD_OPTIONS, LV_OPTION(FROM), LV_OPTION(TO), LV_OPTION(LINE), LV_OPTION(JSON)},
    .run = run,
};
