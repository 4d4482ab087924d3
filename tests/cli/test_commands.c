// The commands, as a script would call them.
#include <SDL.h>
#include <jansson.h>

#include "cli/command.h"
#include "cli/run.h"
#include "support/dat_worlds.h"
#include "support/maps.h"
#include "support/png_writer.h"

static unsigned ramp(int col, int row, int channel) {
    return (unsigned)(10 * col + row);
}

static int write_ramp(void **state) {
    write_png("ramp.png", (png_layout){12, 7, 8, PNG_COLOR_TYPE_GRAY}, ramp);
    return 0;
}

static void help_and_version_are_printed(void **state) {
    assert_prints("--help", "dat texture");
    assert_prints("dat --help", "dat list");
    assert_prints("dat -h", "dat list");
    assert_prints("shot -h", "--kind-out");
    assert_prints("help height", "--points");
    assert_prints("--version", "landview 0.");
}

static void help_lists_own_options_first_and_describes_them_for_that_command(void **state) {
    result r;
    const char *own = strstr(output_of(&r, "map --help"), "\noptions:\n"), *world = strstr(r.out, "\nworld options:\n");
    assert_that(own && world && own < world && !strstr(world, "--size"));
    assert_contains(own, "1600");
    assert_null(strstr(r.out, "1280x720"));
    assert_prints("shot --help", "1280x720");
    assert_prints("drop --help", "--bounce FRACTION");
}

static void every_commands_help_fits_80_columns_and_has_examples_that_parse(void **state) {
    const lv_command *command;
    for (size_t i = 0; (command = lv_command_at(i)) != NULL; i++) {
        assert_that(command->examples[0].purpose);
        for (lv_option option = 0; option < LV_OPTION_COUNT; option++)
            assert_that(command->options.has[option] || !lv_command_own_options(command).has[option]);
        result r;
        char line[256];
        for (size_t k = 0; k < LV_MAX_EXAMPLES && command->examples[k].purpose; k++) {
            snprintf(line, sizeof line, "%s %s --help", command->name, command->examples[k].arguments);
            output_of(&r, line); // options are parsed before --help takes effect
            for (const char *row = strtok(r.out, "\n"); row; row = strtok(NULL, "\n"))
                CHECK(strlen(row) <= 80, "%s: this line is too long: %s", command->name, row);
        }
    }
}

static void names_cannot_inject_terminal_escapes_or_spreadsheet_formulas(void **state) {
    write_text(
        "names.json",
        "{\"terrain\": {\"heightmap\": \"ramp.png\"}, \"places\": [{\"name\": \"é\\u009b2J\\u001b\", \"position\": [1, 1]}],"
        "\"objects\": [{\"name\": \" =1;+2; -3 é\\u001b[2J\\u202e\", \"model\": \"builtin:well\", \"position\": [1, 1]}]}");
    assert_prints("list names.json objects", ",' =1;'+2; -3 é?[2J?\n");
    assert_prints("info names.json --json", "\"é\\u009B2J\\u001B\"");
    assert_prints("info names.json", " é?2J? ");
}

static void typos_get_a_suggestion(void **state) {
    assert_rejected("shto demo", "the nearest command is `shot`");
    assert_rejected("dat textrue x", "the nearest command is `dat texture`");
    assert_rejected("info --jsno", "did you mean --json?");
    assert_rejected("--no-nudg", "did you mean --no-nudge?");
    assert_rejected("info --top 1,2,3,4", "--top is not an option of info");
    assert_rejected("list demo bildings", "did you mean buildings?");
    assert_rejected("shot -o a.png --only terain", "the nearest is 'terrain'");
    assert_rejected("shot VALE -o a.png --at Holtberg", "the nearest name is 'Holtburg'");
}

static void bad_values_are_rejected_before_any_work(void **state) {
    const char *const cases[][2] = {
        {"info ramp.png --cell-size nan", "--cell-size nan: expected M or MX,MY"},
        {"info ramp.png --cell-size 0", "from 0.001"},
        {"info ramp.png --cell-size --json", "--cell-size needs a value"},
        {"info ramp.png --height-range 5", "expected LO,HI"},
        {"info VALE --cell-size 2", "--cell-size is only for heightmaps"},
        {"info ramp.png other.png", "'other.png' is one argument too many"},
        {"height ramp.png 5", "X is 'ramp.png'"},
        {"shot", "-o FILE.png"},
        {"shot -o a.png --size 900000x900000", "1 to 8192"},
        {"shot -o a.png --eye 1,2,3", "must be given together"},
        {"shot -o a.png --eye 1,2,3 --look 1,2,3", "the same point"},
        {"shot -o a.png --top 1,2,1,9", "at least 1 mm"},
        {"shot -o a.png --top 0,0,9,9 --at 1,1", "only one of"},
        {"shot ramp.png -o a.png --at -1,5", "ramp.png: there is no ground at -1,5"},
        {"shot ramp.png -o ./ramp.png", "will not replace it"},
        {"shot ramp.png -o a.png --z-out a.png", "two outputs"},
        {"dat texture VALE 0x01000105 -o a.png", "is not a texture"},
        {"dat texture VALE 0x06FFFFFF -o a.png", "record 0x06FFFFFF: is not in the file"},
        {"shot -o a.png --time 24:01", "expected HH:MM, from 00:00 to 24:00"},
        {"shot -o a.png --time 9", "expected HH:MM"},
        {"shot -o a.png --time 9:60", "expected HH:MM"},
        {"shot ramp.png -o a.png --retail", "only for dat files"},
        {"info ramp.png --no-highres", "only for dat files"},
        {"locate VALE Atlantis", "no place 'Atlantis'"},
        {"locate ramp.png A9B4", "'A9B4' is not X,Y"},
        {"info ramp.png --encoding rgb", "one of grey, terrain-rgb, terrarium and gsi"},
        {"info ramp.png --raw-size 5", "expected WxH"},
        {"info ramp.png --populate=soon", "as the seed"},
        {"info ramp.png --villages 3", "--villages is only for populated terrain"},
        {"info VALE --texture ramp.png", "--texture is only for heightmaps"},
        {"shot demo --texture ramp.png -o ramp.png", "will not replace it"},
        {"export ramp.png -o a.fbx", "ends in .glb, .obj"},
        {"export ramp.png -o absent/a.json", "its folder does not exist"},
    };
    for (size_t i = 0; i < LV_COUNT(cases); i++)
        assert_rejected(cases[i][0], cases[i][1]);
    assert_false(lv_path_exists("a.png"));
}

// Windows always has a display, so SDL is told not to use it.
static void without_a_display_the_window_points_to_shot(void **state) {
    SDL_SetHint("SDL_VIDEODRIVER", "dummy"); // by name, because SDL before 2.0.22 has no macro for it
    assert_rejected("view ramp.png", "landview shot");
    SDL_ClearHints();
}

static void bad_files_are_named_with_the_cause(void **state) {
    write_text("empty.png", "");
    write_text("words.png", "not a picture\n");
    write_text("notes\177.txt", "nor is this\n");
    write_text("stub.dat", "too short");
    make_folder("bare");
    assert_rejected("info absent.png", "absent.png: no such file");
    assert_rejected("empty.png", "empty.png: the file is empty");
    assert_rejected("info words.png", "words.png: not a PNG");
    assert_rejected("info notes\177.txt", "notes?.txt: not a kind of world");
    assert_rejected("info stub.dat", "stub.dat: truncated");
    assert_rejected("info bare", "bare: holds no client_cell_1.dat");
    assert_rejected("dat list bare", "bare: is a folder");
}

static void info_describes_a_world_and_says_what_it_assumed(void **state) {
    result r;
    json_t *info = json_loads(output_of(&r, "info --json ramp.png --cell-size=0.1,3 --height-range -55,200"), 0, NULL);
    json_t *wanted =
        json_pack("{s:s, s:[ii], s:[ff], s:[ffff], s:f, s:f, s:n, s:i, s:i, s:i, s:[], s:n, s:n, s:n, s:i, s:i, s:i, "
                  "s:s}",
                  "kind", "heightmap", "samples", 12, 7, "cell_size", 0.1, 3.0, "bounds", 0.0, 0.0, 11 * 0.1, 18.0,
                  "height_min", -55.0, "height_max", 61.0, "water_level", "landblocks", 2, "nodata", 0, "buildings", 0,
                  "places", "assumed", "crs", "geo_bounds", "tiles", 1, "spawns", 0, "weenies", 0, "diagonals", "game");
    CHECK(json_equal(info, wanted), "%s", r.out);
    json_decref(info);
    json_decref(wanted);
    assert_prints("info ramp.png", "cells of 24 m (--cell-size); black is 0 m and white 26.4 m (--height-range)");
    assert_prints("info VALE", "landblocks  36\nbuildings   13\nplaces      Holtburg");
}

static void height_prints_one_row_per_point(void **state) {
    result r;
    write_text("points.csv", "Y;X\n2;1,5\n-1;-1\n");
    run(&r, "height ramp.png --cell-size 1 --height-range 0,255 --points points.csv");
    assert_contains(r.messages, "1 of 2 points are off the map");
    assert_string_equal(
        r.out, "x,y,z,nx,ny,nz\n1.500000,2.000000,19.000000,-0.990148,0.099015,0.099015\n-1.000000,-1.000000,,,,\n");
    run(&r, "height ramp.png -1 -.5");
    assert_contains(r.out, "-1.000000,-0.500000,,,,\n");
    write_text("rays.csv", "ox,oy,oz,dx,dy,dz\n1,1,99,0,0,1\n-9,1,99,0,0,-1\n-1,1,99,1,0,-1\n");
    run(&r, "ray ramp.png --rays rays.csv");
    assert_contains(r.messages, "1 of 3 rays hit nothing and start off the map");
    assert_rejected("height VALE 0xA9B40019 [84 7.1 94.005] 1 0 0 0", "`landview locate");
    assert_rejected("height VALE 42.1N 33.6E", "`landview locate");
    write_text("roads.json", "{\"type\": \"FeatureCollection\", \"features\": []}");
    assert_rejected("height roads.json 1 1", "roads.json: has no features");
}

static void lists_have_their_columns(void **state) {
    result r;
    assert_string_equal(output_of(&r, "list VALE buildings --region 32560,34590,32550,34580"),
                        "model,x,y,z,qw,qx,qy,qz,scale,bx,by,cell,cell_id,ground_z,name\n"
                        "0x01000134,32558.000000,34586.000000,59.000000,0.000000,0.000000,0.000000,-1.000000,1.000000,"
                        "169,180,12,0xA9B40022,59.000000,\n");
    assert_string_equal(strchr(output_of(&r, "list VALE dungeons"), '\n') + 1,
                        "0xABB60100,32862.000000,34950.000000,-12.000000,1.000000,0.000000,0.000000,0.000000,1.000000,"
                        "171,182,1,0xABB60100,79.031250,\n");
    assert_prints("list VALE rooms --region 32870,34920,32880,34930",
                  "\n0xABB60109,32874.000000,34926.000000,-12.000000,");
    assert_prints("list VALE scenery --region 32070,34205,32071,34206", "\n0x02000103,32070.551");
    assert_prints("list VALE furniture --region 32560,34583,32561,34584", "\n0x02000108,32560.400");
    assert_prints("list VALE furniture --region 32560,34583,32561,34584", ",0xA9B40101,");
    assert_prints("list objects", "\nbuiltin:");
    lv_bytes cell = read_file(VALE "/client_cell_1.dat");
    write_file("copy.dat", cell.items, cell.count);
    assert_prints("dat list copy.dat", "id,size,crc32\n0xA7B2FFFF,252,0x31FE46CB\n");
    assert_int_equal(remove("copy.dat"), 0);
    free(cell.items);
}

static void locate_gives_metres_map_coordinates_and_a_loc_line(void **state) {
    result r;
    assert_string_equal(output_of(&r, "locate VALE holtburg"),
                        "x,y,z,map,loc,lon,lat\n32532.000000,34567.100000,59.000000,\"42.1N, 33.6E\","
                        "0xA9B40019 [84.000000 7.100000 59.000000] 0.996917 0.000000 0.000000 -0.078459,,\n");
    assert_prints("locate VALE 0xA9B40101",
                  "\n32558.000000,34586.000000,59.000000,,0xA9B40101 [110.000000 26.000000 59.0");
    assert_prints("locate VALE 0n0w", "\n24468.000000,24468.000000,,\"0.0, 0.0\",,,\n");
    assert_prints("locate ramp.png -5,2,3", "\n-5.000000,2.000000,3.000000,,,,\n");
}

static void a_moved_scene_is_reported_in_world_space(void **state) {
    write_box("=hut.obj", (lv_aabb){{0, 0, 0}, {1, 1, 1}});
    write_text("moved.json",
               "{\"terrain\": {\"dat\": \"" VALE "\"}, \"water_level\": 1,"
               " \"placement\": {\"position\": [32000, 34000, 10], \"rotation\": [0, 0, 0, 1]},"
               " \"objects\": [{\"name\": \"@a,b\", \"model\": \"=hut.obj\", \"position\": [32532, 34567]}]}");
    assert_prints(
        "list moved.json objects --region -533,-568,-531,-566",
        "\n'=hut.obj,-532.000000,-567.000000,69.000000,0.000000,0.000000,0.000000,1.000000,1.000000,169,180,3,"
        "0xA9B40019,69.000000,\"'@a,b\"\n");
    assert_prints("locate moved.json Holtburg",
                  "\n-532.000000,-567.100000,69.000000,\"42.1N, 33.6E\",0xA9B40019 [84.0");
    assert_prints("locate moved.json -558,-586,69", ",,0xA9B40101 [110.000000 26.000000 59.0");
    assert_prints("info moved.json",
                  "scene\nsamples     49 x 49\ncell size   24 x 24 m\nbounds      -1216,-1328 to -64,-176\n"
                  "heights     58.0000 to 210.8750 m\nwater level 11 m\n");
    assert_prints("export moved.json -o again.json --water-level 5", "");
    assert_prints("info again.json",
                  "water level 5 m\nlandblocks  36\nbuildings   13\nplaces      Holtburg         -532.0,");
    assert_rejected("export moved.json -o ./moved.json", "will not replace it");
}

static void the_seed_after_populate_is_optional(void **state) {
    result first, second;
    assert_string_equal(output_of(&first, "info --populate ramp.png"),
                        output_of(&second, "info --populate 1 ramp.png"));
    assert_string_not_equal(first.out, output_of(&second, "info ramp.png --populate 2"));
}

static void verify_prints_a_report_with_no_folder_in_it_and_exits_1_on_failures(void **state) {
    assert_prints("dat verify VALE", "  EnvCell                   46         0           0\n");
    WRITE_DAT("cut.dat", LV_DAT_CELL, landblock_record(1, 1, 0, 1), truncated(landblock_record(1, 2, 0, 1)));
    result r;
    run(&r, "dat verify ./cut.dat");
    assert_that(r.status == 1 && !*r.messages && !strchr(r.out, '/'));
    assert_contains(r.out, "  failed: LandBlock record 0x0102FFFF, offset 170: the record ends too soon\n");
    assert_contains(r.out, "\nportal file: none\n\nhigh-resolution file: none\n\nfailures: 1\n");
    assert_int_equal(remove("cut.dat"), 0);
}

static void a_texture_is_written_as_png(void **state) {
    assert_prints("dat texture VALE 600013f -o texture.png", "");
    lv_image written = read_png("texture.png"), wanted = read_png(VALE "/expected/textures/0x0600013F.png");
    assert_that(written.width == 13 && written.height == 7);
    assert_memory_equal(written.pixels, wanted.pixels, lv_image_area(&wanted) * sizeof(lv_rgba));
    lv_image_free(&written);
    lv_image_free(&wanted);
}

static void shot_writes_kinds_from_the_top_and_heights_from_the_bottom(void **state) {
    assert_prints("shot ramp.png --cell-size 1 --height-range 0,255 -o top.png --z-out z.pfm --kind-out k.pgm "
                  "--top 0,0,2,12 --size 1x2",
                  "");
    lv_bytes kinds = read_file("k.pgm"), heights = read_file("z.pfm");
    float z[2];
    assert_that(kinds.count == 13 && heights.count == 20);
    assert_memory_equal(kinds.items, "P5\n1 2\n255\n\0\1", 13);
    assert_memory_equal(heights.items, "Pf\n1 2\n-1.0\n", 12);
    memcpy(z, heights.items + 12, sizeof z);
    assert_near(z[0], 13 - 0.01, 1e-4);
    assert_that(isnan(z[1]));
    free(kinds.items);
    free(heights.items);
}

// Takes a screenshot, and returns a mask of the kinds that cover at least 0.5% of it.
static unsigned kinds_seen(const char *options) {
    char line[256];
    snprintf(line, sizeof line, "shot -o view.png --kind-out view.pgm --size 200x100 %s", options);
    assert_prints(line, "");
    lv_bytes file = read_file("view.pgm");
    unsigned counts[8] = {0}, seen = 0;
    for (size_t i = file.count - 20000; i < file.count; i++)
        seen |= (unsigned)(++counts[file.items[i] & 7] >= 100) << file.items[i];
    free(file.items);
    return seen;
}

static void the_initial_view_shows_a_village(void **state) {
    enum { SKY = 1, TERRAIN = 2, BUILDING = 4, ROOM = 8, OBJECT = 16, SCENERY = 32, WATER = 64 };
    assert_int_equal(kinds_seen("demo") | OBJECT, SKY | TERRAIN | BUILDING | OBJECT | SCENERY | WATER);
    assert_int_equal(kinds_seen("demo --only building,water"), SKY | BUILDING | WATER);
    assert_int_equal(kinds_seen("VALE") | OBJECT, SKY | TERRAIN | BUILDING | OBJECT | SCENERY);
    assert_int_equal(kinds_seen("VALE --at 0xABB60105") | OBJECT, ROOM | OBJECT);
    assert_int_equal(kinds_seen("VALE --at 32200,34300") & BUILDING, 0);
}

static void ray_prints_one_row_per_ray(void **state) {
    write_text("rays.csv", "ox;oy;oz;dx;dy;dz\n32606;34591;70,5;0;0;-3\n32606;34591;70;0;0;1\n");
    assert_prints("ray VALE --rays rays.csv",
                  "kind,distance,x,y,z\nbuilding,11.500000,32606.000000,34591.000000,59.000000\nnone,,,,\n");
    assert_prints("ray VALE --rays rays.csv --only terrain", "\nterrain,11.500000,");
    assert_rejected("ray VALE", "--rays FILE");
    write_text("rays.csv", "ox,oy,oz,dx,dy,dz\n1,2,3,0,0,1\n4,5,6,0,0,0\n");
    assert_rejected("ray VALE --rays rays.csv", "rays.csv: ray 2, from 4,5,6: dx, dy and dz are all zero");
    write_text("rays.csv", "ox,oy,oz,dx,dy,dz\n1,2,3e11,0,0,1\n");
    assert_rejected("ray VALE --rays rays.csv", "ray 1: ox, oy and oz must be within 1e10");
}

static void walk_prints_one_row_per_waypoint(void **state) {
    write_text("route.csv", "x,y,z\n32566.5,34625,80\n32559.5,34625,\n32565.5,34625,0\n");
    assert_prints("walk VALE --route route.csv", "x,y,z,reached\n32566.500000,34625.000000,59.000000,1\n32561.98");
    assert_prints("walk VALE --route route.csv", "59.000000,0\n32565.500000,34625.000000,59.000000,1\n");
    assert_rejected("walk demo --route route.csv --cell-size 0.01 --height-scale 0.001", "over the limit of 32 cells");
    write_text("route.csv", "x,y,z\n0,0,0\n");
    assert_rejected("walk VALE --route route.csv",
                    "route.csv: waypoint 1: there is nothing to stand on at or below 0,0,0");
    write_text("route.csv", "x,y,z\n32566,34625,\n");
    assert_rejected("walk VALE --route route.csv", "waypoint 1: has no z");
    write_text("route.csv", "x,y,z\n32566,34625,59\n1e9,0,0\n");
    assert_rejected("walk VALE --route route.csv", "waypoint 2: is over the limit of 100 km");
}

static void drop_reports_its_balls_and_draws_them(void **state) {
    result r, again;
    const char *line = "drop VALE --balls 3 --radius 1 --region 32600,34586,32612,34596 --top 32590,34575,32622,34607"
                       " --size 64x64 --only object -o drop.png";
    json_t *report = json_loads(output_of(&r, line), 0, NULL), *bodies;
    int counts[4];
    double seconds, depth, x, y, z, radius;
    assert_int_equal(json_unpack(report, "{s:i, s:i, s:i, s:i, s:f, s:f, s:o}", "balls", &counts[0], "below_ground",
                                 &counts[1], "left_map", &counts[2], "asleep", &counts[3], "seconds", &seconds,
                                 "max_penetration", &depth, "bodies", &bodies),
                     0);
    assert_that(counts[0] == 3 && counts[1] + counts[2] == 0 && counts[3] == 3 && seconds > 2 && seconds < 20 &&
                depth < 0.005);
    assert_int_equal(
        json_unpack(json_array_get(bodies, 2), "{s:[fff], s:f}", "position", &x, &y, &z, "radius", &radius), 0);
    assert_that(radius == 1 && fabs(z - 60) < 0.005);
    json_decref(report);
    lv_image image = read_png("drop.png");
    const lv_rgba ball = *lv_image_at(&image, (int)(2 * (x - 32590)), (int)(2 * (34607 - y)));
    assert_that(ball.r > ball.b && lv_image_at(&image, 0, 0)->r <= lv_image_at(&image, 0, 0)->b);
    lv_image_free(&image);

    assert_string_equal(output_of(&again, line), r.out);
    assert_string_not_equal(output_of(&r, "drop VALE --balls 1 --seed 2"), output_of(&again, "drop VALE --balls 1"));
    assert_prints("drop VALE --balls 1 --height 7.5 --seconds 0 --region 32600.1,34586.3,32600.1,34586.3", " 66.5\n");
    assert_rejected("drop --balls 10000000000", "from 1 to 100000");
    assert_rejected("drop --bounce 2", "from 0 to 0.95");
    assert_rejected("drop VALE --region 0,0,9,9", "the region 0,0,9,9 has no ground");
}

static void a_building_over_a_cellar_has_a_ground_z_and_works_with_at(void **state) {
    write_text("inn.json", "{\"terrain\": {\"dat\": \"" VALE "\"}, \"buildings\": [{\"name\": \"Inn\","
                           " \"model\": \"builtin:cellar-inn\", \"position\": [32578, 34660]}]}");
    assert_prints("height inn.json 32578 34660", "34660.000000,,,,\n");
    assert_prints("list inn.json buildings", ",59.000000,Inn\n");
    assert_prints("shot inn.json --at 32578,34660 --size 8x8 -o inn.png", "");
}

static void bench_reports_its_frame_statistics(void **state) {
    result r;
    json_t *report = json_loads(output_of(&r, "bench VALE --frames 5 --size 64x36 --preloaded --json"), 0, NULL);
    int frames, whole, calls;
    double opened_after, median, worst;
    assert_int_equal(json_unpack(report, "{s:i, s:i, s:i, s:F, s:{s:F, s:F}}", "frames", &frames, "whole_frames",
                                 &whole, "draw_calls", &calls, "open_ms", &opened_after, "frame_ms", "median", &median,
                                 "worst", &worst),
                     0);
    assert_that(frames == 5 && whole == 5 && calls > 3 && opened_after > 0 && median > 0 && worst >= median);
    json_decref(report);
    report = json_loads(output_of(&r, "bench VALE --frames 5 --size 64x36 --fixed-size --json"), 0, NULL);
    double cpu_ms, cpu_p99, scale;
    assert_that(
        json_unpack(report, "{s:{s:F, s:F}, s:F}", "cpu_ms", "median", &cpu_ms, "p99", &cpu_p99, "scale", &scale) == 0);
    assert_that(scale == 1 && cpu_ms > 0 && cpu_ms <= cpu_p99);
    json_decref(report);
    assert_prints("bench ramp.png --frames 2 --size 8x8 --quality high --memory 1", "8 x 8, quality high");
    assert_rejected("bench --memory 0", "--memory");
}

static void plain_terrain_looks_different_and_has_the_same_heights(void **state) {
    assert_prints("shot VALE --size 64x36 -o rich.png --z-out rich.pfm", "");
    assert_prints("shot VALE --size 64x36 -o plain.png --z-out plain.pfm --plain", "");
    const lv_bytes files[] = {read_file("rich.png"), read_file("plain.png"), read_file("rich.pfm"),
                              read_file("plain.pfm")};
    assert_that(files[1].count < files[0].count);
    assert_memory_equal(files[2].items, files[3].items, files[2].count);
    for (size_t i = 0; i < LV_COUNT(files); i++)
        free(files[i].items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_are_printed),
        cmocka_unit_test(help_lists_own_options_first_and_describes_them_for_that_command),
        cmocka_unit_test(every_commands_help_fits_80_columns_and_has_examples_that_parse),
        cmocka_unit_test(names_cannot_inject_terminal_escapes_or_spreadsheet_formulas),
        cmocka_unit_test(typos_get_a_suggestion),
        cmocka_unit_test(bad_values_are_rejected_before_any_work),
        cmocka_unit_test(without_a_display_the_window_points_to_shot),
        cmocka_unit_test(bad_files_are_named_with_the_cause),
        cmocka_unit_test(info_describes_a_world_and_says_what_it_assumed),
        cmocka_unit_test(height_prints_one_row_per_point),
        cmocka_unit_test(ray_prints_one_row_per_ray),
        cmocka_unit_test(walk_prints_one_row_per_waypoint),
        cmocka_unit_test(drop_reports_its_balls_and_draws_them),
        cmocka_unit_test(a_building_over_a_cellar_has_a_ground_z_and_works_with_at),
        cmocka_unit_test(lists_have_their_columns),
        cmocka_unit_test(verify_prints_a_report_with_no_folder_in_it_and_exits_1_on_failures),
        cmocka_unit_test(locate_gives_metres_map_coordinates_and_a_loc_line),
        cmocka_unit_test(a_moved_scene_is_reported_in_world_space),
        cmocka_unit_test(the_seed_after_populate_is_optional),
        cmocka_unit_test(a_texture_is_written_as_png),
        cmocka_unit_test(shot_writes_kinds_from_the_top_and_heights_from_the_bottom),
        cmocka_unit_test(the_initial_view_shows_a_village),
        cmocka_unit_test(bench_reports_its_frame_statistics),
        cmocka_unit_test(plain_terrain_looks_different_and_has_the_same_heights),
    };
    return cmocka_run_group_tests(tests, write_ramp, NULL);
}
