// `landview locate`: converts a place to metres, map coordinates, a /loc line and degrees.
#include "cli/command.h"
#include "formats/text/csv.h"
#include "world/geography.h"
#include "world/places.h"

static bool run(lv_cli_context *cli, lv_error *err) {
    lv_focus focus;
    if (!lv_cli_open_world(cli, 1, err))
        return false;
    if (!lv_places_locate(cli->world, cli->args.operands[cli->args.operand_count - 1], cli->log, &focus, err)) {
        lv_error_prefix(err, "%s", lv_cli_world_path(cli, 1));
        return false;
    }
    const lv_vec3 p = focus.centre;
    const lv_written_position written =
        lv_written_position_of(cli->world, (lv_transform){p, focus.rotation}, focus.room);
    fputs("x,y,z,map,loc,lon,lat\n", cli->out);
    lv_csv_write_numbers(cli->out, (double[]){p.x, p.y, p.z}, 3, ',');
    lv_csv_write_text(cli->out, written.map.text);
    fputc(',', cli->out);
    lv_csv_write_text(cli->out, written.loc.text);
    fputc(',', cli->out);
    const lv_vec2 degrees = lv_world_degrees_at(cli->world, p);
    lv_csv_write_degrees(cli->out, degrees.x, degrees.y, '\n');
    return true;
}

const lv_command lv_command_locate = {
    .name = "locate",
    .operands = "[WORLD] PLACE",
    .summary = "convert a place name, degrees or /loc line to coordinates",
    .details =
        "Prints CSV with the columns x,y,z,map,loc,lon,lat: the place in metres, in the game's map coordinates, as a "
        "/loc line, and in degrees. If PLACE has no z, z is the terrain height, or empty where there is no terrain.\n\n"
        "PLACE is a name or X,Y[,Z]. On real land it can also be degrees (42.5063N 1.5218E, or geo:42.5063,1.5218). "
        "In a dat world it can also be map coordinates (42.1N, 33.6E), a "
        "landblock (A9B4), a cell (0xA9B40100) or a /loc line. Quote it if it contains spaces. A /loc line "
        "whose room does not exist, or does not contain its point, is converted with a warning.",
    .examples = {{"Find a village on the demo island", "demo Gullby"},
                 {"Convert the game's map coordinates to metres", "dats/ \"42.1N, 33.6E\""}},
    .min_operands = 1,
    .max_operands = 2,
    .options = {LV_WORLD_OPTIONS},
    .run = run,
};
