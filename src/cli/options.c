#include "cli/options.h"

#include <stdio.h>
#include <string.h>

#include "core/text.h"
#include "layers/dat/location.h"
#include "terrain/sampler.h"

static const lv_option_info OPTIONS[LV_OPTION_COUNT] = {
    [LV_OPT_CELL_SIZE] =
        {"--cell-size", NULL, "M or MX,MY",
         "distance between the samples of a heightmap or DEM, in metres (default: from the file, or 24)"},
    [LV_OPT_HEIGHT_RANGE] =
        {"--height-range", NULL, "LO,HI",
         "heights of black and white in a greyscale heightmap (default: 0 to a tenth of the map's longer side)"},
    [LV_OPT_HEIGHT_SCALE] = {"--height-scale", NULL, "K",
                             "vertical exaggeration: multiply every height by K (default: 1)"},
    [LV_OPT_DIAGONALS] = {"--diagonals", NULL, "RULE",
                          "how a heightmap's cells are split into triangles: game, sw-ne, se-nw or alternate "
                          "(default: from the file, or game)"},
    [LV_OPT_CRS] = {"--crs", NULL, "CODE",
                    "the coordinate reference system of WORLD, such as EPSG:25832, if it has none or a wrong one"},
    [LV_OPT_NODATA] = {"--nodata", NULL, "VALUE", "the stored NoData value, which marks missing samples"},
    [LV_OPT_ENCODING] = {"--encoding", NULL, "NAME",
                         "how colours encode height: grey, terrain-rgb, terrarium or gsi (default: detected)"},
    [LV_OPT_RAW_SIZE] = {"--raw-size", NULL, "WxH", "dimensions of a RAW heightmap, in samples (default: square)"},
    [LV_OPT_RAW_TYPE] = {"--raw-type", NULL, "TYPE",
                         "sample type of a RAW heightmap: u8, u16le, u16be, i16le, i16be, f32le or f32be "
                         "(default: from the extension)"},
    [LV_OPT_FLIP_Y] = {"--flip-y", NULL, NULL, "treat the heightmap's first row as south"},
    [LV_OPT_TEXTURE] = {"--texture", NULL, "FILE",
                        "drape an image, such as an orthophoto, over the heightmap: where it belongs if both are "
                        "georeferenced, and else stretched to fit"},
    [LV_OPT_FEATURES] = {"--features", NULL, "FILE",
                         "add the buildings, roads, water, woods and names of a map file: OpenStreetMap, GeoJSON, "
                         "Shapefile, GeoPackage, KML, GPX or CityJSON; may be repeated"},
    [LV_OPT_WATER_LEVEL] =
        {"--water-level", NULL, "Z",
         "sea level in metres, or none (default: 0 in the demo and in a DEM with a sea of zeros, and else none)"},
    [LV_OPT_POPULATE] = {"--populate", NULL, "[SEED]",
                         "generate villages, roads and woods on a heightmap (default seed: 1)"},
    [LV_OPT_VILLAGES] = {"--villages", NULL, "N",
                         "maximum number of villages for --populate (default: 2 to 12, by map area; 4 in the demo)"},
    [LV_OPT_ISLAND_SEED] = {"--island-seed", NULL, "N", "random seed of the demo island (default: 5)"},
    [LV_OPT_TEXT_ENCODING] =
        {"--text-encoding", NULL, "NAME",
         "character encoding of scenes, SQL, CSV tables and ASCII grids that have no byte-order mark (default: UTF-8)"},
    [LV_OPT_CONTENT] = {"--content", NULL, "PATH",
                        "show what an ACE server places in a dat world, from a SQL or JSON file or a folder of them; "
                        "may be repeated, and later ones replace earlier ones"},
    [LV_OPT_SHOW_HIDDEN] = {"--show-hidden", NULL, NULL,
                            "also show generators, markers and house hooks, which players do not see"},
    [LV_OPT_NO_HIGHRES] = {"--no-highres", NULL, NULL,
                           "ignore client_highres.dat, and use a dat world's standard-resolution textures"},
    [LV_OPT_OUTPUT] = {"-o", "--output", "PATH", "where to write the output"},
    [LV_OPT_MODEL] = {"--model", NULL, "ID",
                      "take one model alone, at the origin: a dat id such as 0x02000123, a room's id, or builtin:NAME"},
    [LV_OPT_BUILDING] =
        {"--building", NULL, "PLACE",
         "take one building alone, with its rooms: the one that has this room, or is nearest to this place"},
    [LV_OPT_DUNGEON] = {"--dungeon", NULL, "ID", "take one dungeon alone: a room of it, its landblock, or its name"},
    [LV_OPT_AT_ORIGIN] = {"--at-origin", NULL, NULL,
                          "move the building or dungeon from its place in the world to the origin"},
    [LV_OPT_AT] = {"--at", NULL, "PLACE",
                   "look at a named place or at X,Y[,Z]; on real land, also 42.5063N 1.5218E; "
                   "in a dat world, also map coordinates, a "
                   "landblock, a cell or a /loc line"},
    [LV_OPT_EYE] = {"--eye", NULL, "X,Y,Z", "camera position; requires --look"},
    [LV_OPT_LOOK] = {"--look", NULL, "X,Y,Z", "point that the camera looks at; requires --eye"},
    [LV_OPT_FOV] = {"--fov", NULL, "DEGREES", "vertical field of view (default: 60, or the game's with --retail)"},
    [LV_OPT_TOP] = {"--top", NULL, "X0,Y0,X1,Y1", "orthographic top view of this rectangle, north up"},
    [LV_OPT_SIZE] = {"--size", NULL, "WxH", "image or window size in pixels (default: 1280x720)"},
    [LV_OPT_QUALITY] = {"--quality", NULL, "LEVEL",
                        "LOD, shadows and anti-aliasing: low, medium or high (default: high on a GPU; in "
                        "software rendering, low for view and bench, and medium for screenshots)"},
    [LV_OPT_TIME] = {"--time", NULL, "HH:MM", "local solar time (default: 15:00)"},
    [LV_OPT_DATE] = {"--date", NULL, "YYYY-MM-DD", "with the latitude of real land, sets the sun (default: 21 March)"},
    [LV_OPT_CLOCK] = {"--clock", NULL, "S",
                      "seconds for which a dat world's animations and particles have run (default: 10)"},
    [LV_OPT_STILL] = {"--still", NULL, NULL, "start with animations and particles stopped"},
    [LV_OPT_COMPARE] = {"--compare", NULL, "FILE",
                        "check the heights in this table as `compare` does, and step through the worst with F8"},
    [LV_OPT_DIFF] = {"--diff", NULL, "WORLD", "mark the landblocks that differ from those of these other dat files"},
    [LV_OPT_SURFACE] = {"--surface", NULL, "NAME",
                        "how the ground is coloured: natural, elevation or clay (default: chosen to suit the land)"},
    [LV_OPT_DAY] = {"--day", NULL, "N",
                    "day in the game's calendar, which selects a dat world's weather (default: 3639)"},
    [LV_OPT_RETAIL] = {"--retail", NULL, NULL,
                       "use the game's own draw distances, fog and field of view in a dat world"},
    [LV_OPT_ONLY] =
        {"--only", NULL, "KINDS",
         "draw only these kinds, separated by commas: sky, terrain, building, room, object, scenery, water, "
         "lining, spawn"},
    [LV_OPT_SLICE] = {"--slice", NULL, "Z", "draw nothing above this height, to look into buildings and dungeons"},
    [LV_OPT_NO_NUDGE] = {"--no-nudge", NULL, NULL,
                         "draw the terrain at its true height, not 1 cm lower, to show z-fighting"},
    [LV_OPT_PLAIN] = {"--plain", NULL, NULL, "draw the terrain without textures"},
    [LV_OPT_Z_OUT] =
        {"--z-out", NULL, "FILE.pfm",
         "also save the world Z of each pixel; terrain reads 0.01 m low because of the nudge, and sky is NaN"},
    [LV_OPT_KIND_OUT] = {"--kind-out", NULL, "FILE.pgm",
                         "also save the kind of each pixel: 0 sky, 1 terrain, 2 building, 3 room, 4 object, 5 "
                         "scenery, 6 water, 7 lining, 8 spawn"},
    [LV_OPT_FRAMES] = {"--frames", NULL, "N", "quit after N frames"},
    [LV_OPT_WALK] = {"--walk", NULL, NULL, "start in walking mode, below the camera"},
    [LV_OPT_MEMORY] = {"--memory", NULL, "MIB",
                       "cache budget for streamed objects and textures, and again for terrain that is read on demand, "
                       "in MiB (default: 96)"},
    [LV_OPT_PRELOADED] = {"--preloaded", NULL, NULL, "time each frame only after everything it needs has loaded"},
    [LV_OPT_FIXED_SIZE] = {"--fixed-size", NULL, NULL,
                           "keep the full resolution while the camera moves, however slow the frames"},
    [LV_OPT_POINTS] = {"--points", NULL, "FILE",
                       "CSV table with the columns x and y, lon and lat, or easting and northing; - is standard input"},
    [LV_OPT_RAYS] = {"--rays", NULL, "FILE",
                     "CSV table with the columns ox, oy, oz (origin) and dx, dy, dz (direction); - is standard input"},
    [LV_OPT_ROUTE] = {"--route", NULL, "FILE",
                      "CSV table of waypoints with the columns x, y and z; - is standard input"},
    [LV_OPT_FROM] = {"--from", NULL, "PLACE", "where the line starts: a name, X,Y or any other form of --at"},
    [LV_OPT_TO] = {"--to", NULL, "PLACE", "where the line ends"},
    [LV_OPT_LINE] = {"--line", NULL, "FILE",
                     "follow the line of a map file, such as a GPX track or a GeoJSON LineString"},
    [LV_OPT_POINTS_CRS] = {"--points-crs", NULL, "CODE",
                           "the CRS of the table's positions, east first (default: the world's metres)"},
    [LV_OPT_AXES] =
        {"--axes", NULL, "NAME",
         "the table's axes: z-up, gltf (y is up and -z north, as in Godot and in an exported mesh) or unity (y is up "
         "and z north) (default: z-up)"},
    [LV_OPT_TOLERANCE] = {"--tolerance", NULL, "M", "the largest difference that counts as agreement (default: 0.002)"},
    [LV_OPT_KEEP] = {"--keep", NULL, "A,B", "copy these columns of the table to the output"},
    [LV_OPT_REGION] = {"--region", NULL, "X0,Y0,X1,Y1",
                       "use only this rectangle of the world, or a dat world's landblock such as A9B4"},
    [LV_OPT_ALL] = {"--all", NULL, NULL, "also check the placement of a dat world's outdoor objects"},
    [LV_OPT_MAX_ERROR] = {"--max-error", NULL, "M",
                          "simplify (decimate) the terrain mesh, keeping it within M metres of the true surface "
                          "(default: full resolution)"},
    [LV_OPT_SAMPLES] = {"--samples", NULL, "N or WxH",
                        "resample a heightmap to this size over the same bounds (default: the terrain's own samples)"},
    [LV_OPT_FOR] = {"--for", NULL, "ENGINE",
                    "write the heightmap and placed objects for godot, terrain3d, unity, unreal, bullet or jolt, and "
                    "print the numbers for its importer"},
    [LV_OPT_INCLUDE_FROM] = {"--include-from", NULL, "DIR",
                             "also allow files in or below DIR to be included; may be repeated"},
    [LV_OPT_BALLS] = {"--balls", NULL, "N", "number of balls (default: 100)"},
    [LV_OPT_SECONDS] = {"--seconds", NULL, "S",
                        "simulated time limit; the run ends sooner if all balls come to rest (default: 60)"},
    [LV_OPT_SEED] = {"--seed", NULL, "N", "random seed for the starting positions (default: 1)"},
    [LV_OPT_RADIUS] = {"--radius", NULL, "M", "ball radius in metres (default: 0.5)"},
    [LV_OPT_HEIGHT] = {"--height", NULL, "M",
                       "starting height above the region's highest terrain, in metres (default: 20)"},
    [LV_OPT_BOUNCE] = {"--bounce", NULL, "FRACTION",
                       "restitution: the fraction of its speed that a ball keeps on impact (default: 0.1)"},
    [LV_OPT_CELL_FILE] = {"--cell-file", NULL, NULL,
                          "take ID as a room or a landblock, if the portal file has a record with the same id"},
    [LV_OPT_JSON] = {"--json", NULL, NULL, "print JSON instead of text"},
    [LV_OPT_HELP] = {"--help", "-h", NULL, "show the help"},
    [LV_OPT_VERSION] = {"--version", NULL, NULL, "show the version"},
};

const lv_option_group LV_OPTION_GROUPS[LV_OPTION_GROUP_COUNT] = {
    {"camera", {LV_CAMERA_OPTIONS}},
    {"rendering", {LV_RENDER_OPTIONS}},
    {"world", {LV_WORLD_OPTIONS}},
};

bool lv_option_set_is_empty(const lv_option_set *set) {
    return !memchr(set->has, true, sizeof set->has);
}

const lv_option_info *lv_option_get_info(lv_option option) {
    return &OPTIONS[option];
}

static bool is_option(const char *word) {
    return word[0] == '-' && word[1] && !strchr("0123456789.", word[1]);
}

// Returns LV_OPTION_COUNT if no option has this name.
static lv_option find_option(const char *name) {
    lv_option option = 0;
    while (option < LV_OPTION_COUNT && strcmp(name, OPTIONS[option].name) != 0 &&
           (!OPTIONS[option].alias || strcmp(name, OPTIONS[option].alias) != 0))
        option++;
    return option;
}

static bool reject_unknown(const char *name, const char *command, lv_option_set allowed, lv_error *err) {
    if (find_option(name) != LV_OPTION_COUNT)
        return LV_FAIL(err, LV_ERROR_USAGE, "%s is not an option of %s; see `landview %s --help`", name, command,
                       command);
    lv_suggestion suggestion = {.typed = name};
    for (lv_option option = 0; option < LV_OPTION_COUNT; option++) {
        if (allowed.has[option]) {
            lv_suggestion_consider(&suggestion, OPTIONS[option].name);
            if (OPTIONS[option].alias)
                lv_suggestion_consider(&suggestion, OPTIONS[option].alias);
        }
    }
    if (lv_suggestion_is_close(&suggestion))
        return LV_FAIL(err, LV_ERROR_USAGE, "there is no option %s; did you mean %s?", name, suggestion.best);
    return LV_FAIL(err, LV_ERROR_USAGE,
                   "there is no option %s; the nearest is %s, and `landview %s --help` lists them all", name,
                   suggestion.best, command);
}

// `next` is the following argument, or NULL. `used_next` is set if it was consumed as the option's value.
static bool parse_option(lv_args *args, const char *word, const char *next, bool *used_next, const char *command,
                         lv_option_set allowed, lv_error *err) {
    char name[64];
    const char *equals = strchr(word, '=');
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    const lv_option option = find_option(name);
    if (option == LV_OPTION_COUNT || !allowed.has[option])
        return reject_unknown(name, command, allowed, err);
    if (!OPTIONS[option].value) {
        args->values[option] = "";
        return !equals || LV_FAIL(err, LV_ERROR_USAGE, "%s takes no value", name);
    }
    const bool is_optional = *OPTIONS[option].value == '[';
    *used_next = !equals && next && (is_optional ? !next[strspn(next, "0123456789")] : strncmp(next, "--", 2) != 0);
    args->values[option] = equals ? equals + 1 : *used_next ? next : "";
    lv_repeated_option *repeated = option == LV_OPT_CONTENT        ? &args->content
                                   : option == LV_OPT_FEATURES     ? &args->features
                                   : option == LV_OPT_INCLUDE_FROM ? &args->include_from
                                                                   : NULL;
    if (repeated) {
        if (repeated->count == LV_MAX_REPEATS)
            return LV_FAIL(err, LV_ERROR_LIMIT, "%s is given more than the limit of %d times", name, LV_MAX_REPEATS);
        repeated->values[repeated->count++] = args->values[option];
    }
    return *args->values[option] || is_optional ||
           LV_FAIL(err, LV_ERROR_USAGE, "%s needs a value: %s", name, OPTIONS[option].value);
}

bool lv_args_parse(lv_args *args, int argc, const char *const *argv, const char *command, lv_option_set allowed,
                   lv_error *err) {
    *args = (lv_args){0};
    bool options_ended = false;
    for (int i = 0; i < argc; i++) {
        bool used_next = false;
        if (options_ended || !is_option(argv[i])) {
            if (args->operand_count == LV_MAX_OPERANDS)
                return LV_FAIL(err, LV_ERROR_USAGE, "too many arguments; see `landview %s --help`", command);
            args->operands[args->operand_count++] = argv[i];
        } else if (strcmp(argv[i], "--") == 0) {
            options_ended = true;
        } else if (!parse_option(args, argv[i], i + 1 < argc ? argv[i + 1] : NULL, &used_next, command, allowed, err)) {
            return false;
        }
        i += used_next;
    }
    return true;
}

bool lv_args_reject(const lv_args *args, lv_option option, const char *rule, lv_error *err) {
    return LV_FAIL(err, LV_ERROR_USAGE, "%s %s: expected %s%s%s", OPTIONS[option].name, args->values[option],
                   OPTIONS[option].value, *rule ? ", " : "", rule);
}

bool lv_args_numbers(const lv_args *args, lv_option option, double *values, int count, lv_error *err) {
    if (lv_text_numbers(args->values[option], values, count) != count)
        return lv_args_reject(args, option, "", err);
    for (int i = 0; i < count; i++)
        if (fabs(values[i]) > LV_MAX_COORDINATE)
            return lv_args_reject(args, option, "each within 1e10 of zero", err);
    return true;
}

bool lv_args_integer(const lv_args *args, lv_option option, long min, long max, long *value, lv_error *err) {
    double number;
    if (!args->values[option])
        return true;
    if (lv_text_number(args->values[option], &number) && number == floor(number) && number >= (double)min &&
        number <= (double)max) {
        *value = (long)number;
        return true;
    }
    char rule[80];
    snprintf(rule, sizeof rule, "a whole number from %ld to %ld", min, max);
    return lv_args_reject(args, option, rule, err);
}

bool lv_args_real(const lv_args *args, lv_option option, double min, double max, double *value, lv_error *err) {
    if (!args->values[option] || (lv_text_number(args->values[option], value) && *value >= min && *value <= max))
        return true;
    char rule[80];
    snprintf(rule, sizeof rule, "from %g to %g", min, max);
    return lv_args_reject(args, option, rule, err);
}

bool lv_args_rect(const lv_args *args, lv_option option, lv_rect *rect, lv_error *err) {
    lv_location location;
    if (LV_DAT_NOTATION.parse(args->values[option], &location, err) && location.form == LV_LANDBLOCK_ID) {
        const lv_vec2 centre = lv_vec3_xy(location.position);
        *rect = lv_rect_grow((lv_rect){centre, centre}, LV_STANDARD_BLOCK / 2);
        return true;
    }
    double n[4];
    if (!strchr(args->values[option], ','))
        return lv_args_reject(args, option, "or in a dat world a landblock such as A9B4", err);
    if (!lv_args_numbers(args, option, n, 4, err))
        return false;
    *rect = lv_rect_between((lv_vec2){n[0], n[1]}, (lv_vec2){n[2], n[3]});
    return true;
}
