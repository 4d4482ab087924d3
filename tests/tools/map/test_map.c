// The map, and the command that writes it.
#include "cli/cli.h"
#include "os/thread.h"
#include "support/maps.h"
#include "tools/map/map.h"
#include "tools/map/text_raster.h"
#include "world/placement.h"

#define TERRAIN "\"terrain\": {\"heightmap\": \"land.pgm\", \"height_range\": [0, 655.35]"

typedef struct map {
    opened opened;
    lv_map_options options;
    lv_image image;
} map;

static void redraw(map *c, lv_rect region, int side, bool no_labels) {
    lv_error err;
    lv_image_free(&c->image);
    c->options = (lv_map_options){region, side, side, no_labels, log_to(&c->opened.warned)};
    assert_ok(lv_map_draw(c->opened.world, &c->options, &c->image, &err));
}

// The terrain is 384 m square.
static void open_scene(map *c, double (*height)(int gx, int gy), const char *keys) {
    write_terrain("land.pgm", 17, 17, height);
    write_printf("scene.json", "{" TERRAIN "%s}", keys);
    *c = (map){0};
    must_open(&c->opened, "scene.json", "");
}

static void close_map(map *c) {
    lv_image_free(&c->image);
    lv_world_close(c->opened.world);
}

static lv_rgba at(const map *c, double x, double y) {
    const lv_rect r = c->options.region;
    return *lv_image_at(&c->image, (int)((x - r.min.x) / (r.max.x - r.min.x) * c->image.width),
                        (int)((r.max.y - y) / (r.max.y - r.min.y) * c->image.height));
}

static bool is_water(lv_rgba c) {
    return c.b > c.g && c.b > c.r + 30;
}

static bool is_building(lv_rgba c) {
    return c.r > 2 * c.g;
}

static bool is_road(lv_rgba c) {
    return c.r > 245 && c.g > 230 && c.b < 210;
}

static bool is_ink(lv_rgba c) {
    return c.r < 90 && c.g < 90 && c.b < 90;
}

static double level(int gx, int gy) {
    return 51;
}

static double cone(int gx, int gy) {
    return 110 - 8 * hypot(gx - 6, gy - 9);
}

static void hills_are_lit_from_the_north_west_and_the_shore_is_where_the_ground_meets_the_sea(void **state) {
    static const char *const keys[] = {
        "}, \"water_level\": 70",
        "}, \"water_level\": 70, \"placement\": {\"position\": [5000, -70, 30], \"rotation\": [0.8, 0, 0, 0.6]}"};
    for (size_t k = 0; k < LV_COUNT(keys); k++) {
        map c;
        open_scene(&c, cone, keys[k]);
        const lv_world *world = c.opened.world;
        const lv_vec2 top = lv_vec3_xy(lv_world_from_terrain(world, (lv_vec3){144, 216, 0}));
        redraw(&c, lv_rect_grow((lv_rect){top, top}, 200), 400, true);
        assert_that(at(&c, top.x - 40, top.y + 40).g > at(&c, top.x + 40, top.y - 40).g + 40);
        for (int i = 0; i < 400 * 400; i += 13) {
            const int col = i % 400, row = i / 400;
            const lv_vec2 p = {top.x - 199.5 + col, top.y + 199.5 - row};
            const double depth = lv_world_water_level(world) - lv_world_height_or(world, p, 0);
            CHECK(fabs(depth) < 0.6 || is_water(c.image.pixels[i]) == (depth > 0), "%g m deep at %d", depth, i);
        }
        close_map(&c);
    }
}

static void a_building_has_its_own_outline_however_far_it_overhangs_and_a_hole_is_dark(void **state) {
    write_text("wedge.obj", "v 0 0 1\nv 900 0 1\nv 900 60 1\nf 1 2 3\n");
    map c;
    open_scene(&c, level,
               ", \"holes\": [[300, 300, 320, 330]]}, \"buildings\": [{\"model\": \"wedge.obj\", \"up\": \"z\","
               " \"position\": [-600, 100, 51]}]");
    redraw(&c, (lv_rect){{200, 50}, {500, 350}}, 300, true);
    assert_that(is_building(at(&c, 297, 157)) && is_building(at(&c, 210, 103)));
    assert_that(!is_building(at(&c, 303, 130)) && !is_building(at(&c, 205, 158)) && !is_building(at(&c, 250, 97)));
    assert_that(is_ink(at(&c, 301.5, 328.5)) && !is_ink(at(&c, 298.5, 328.5)));
    assert_that(at(&c, 382, 200).b < 180 && at(&c, 386, 200).b > 220); // paper, beyond the edge
    close_map(&c);
}

static void a_dat_world_has_its_lake_roads_trees_and_houses_at_any_scale(void **state) {
    map c = {0};
    must_open(&c.opened, VALE, "");
    redraw(&c, lv_aabb_rect(lv_world_bounds(c.opened.world)), 1152, true);
    assert_that(is_water(at(&c, 32920, 34390)) && !is_water(at(&c, 32920, 34600)));
    assert_that(is_road(at(&c, 32400, 34608)) && !is_road(at(&c, 32400, 34618)));
    assert_true(is_building(at(&c, 32556, 34623)));
    lv_instances plants = instances_of(c.opened.world, LV_KINDS_OF(LV_KIND_SCENERY));
    size_t dark_green = 0;
    for (size_t i = 0; i < plants.count; i++) {
        const lv_rgba colour = at(&c, plants.items[i].transform.origin.x, plants.items[i].transform.origin.y);
        dark_green += colour.g > colour.r + 35 && colour.r < 130;
    }
    assert_in_range(dark_green, plants.count / 4, plants.count);
    free(plants.items);
    redraw(&c, (lv_rect){{20000, 22000}, {45000, 47000}}, 500, true);
    assert_that(is_building(at(&c, 32556, 34623)) && is_water(at(&c, 32920, 34390)));
    redraw(&c, (lv_rect){{32556, 34623}, {32556.002, 34623.002}}, 64, false);
    assert_true(is_building(c.image.pixels[0]));
    close_map(&c);
}

static void a_drape_with_a_pixel_for_each_sample_is_centred_on_them(void **state) {
    lv_bytes stripes = {0};
    put_text(&stripes, "P3 17 17 255");
    for (int i = 0; i < 17 * 17; i++)
        put_text(&stripes, i % 17 % 2 ? " 255 0 0" : " 0 0 255");
    save_bytes("drape.ppm", &stripes);
    map c;
    open_scene(&c, level, ", \"texture\": \"drape.ppm\"}");
    redraw(&c, (lv_rect){{0, 0}, {384, 384}}, 384, true);
    assert_that(at(&c, 10, 200).b > at(&c, 10, 200).r && at(&c, 14, 200).r > at(&c, 14, 200).b);
    close_map(&c);
}

static void grown_roads_are_drawn(void **state) {
    map c;
    open_scene(&c, level, ", \"cell_size\": 60, \"populate\": 2}");
    const lv_roads *roads = lv_world_roads(c.opened.world);
    redraw(&c, (lv_rect){{0, 0}, {960, 960}}, 960, true);
    assert_that(roads->count > 2);
    for (const lv_road *road = roads->items; road < roads->items + roads->count; road++) {
        const lv_vec2 p = road->points.items[road->points.count * 2 / 3];
        assert_true(is_road(at(&c, p.x, p.y)));
    }
    close_map(&c);
}

static void skip_without(uint32_t character) {
    lv_font_file font;
    if (!lv_font_find(character, &font))
        skip();
}

static lv_text_bitmap set(const char *text) {
    lv_text_raster raster = {0};
    lv_text_bitmap bitmap;
    assert_true(lv_text_raster_draw(&raster, text, 20, &bitmap));
    lv_text_raster_free(&raster);
    for (int y = 0; y < bitmap.height; y++)
        for (int x = 0; x < bitmap.width; x++)
            assert_that(!bitmap.coverage[y * bitmap.width + x] ||
                        (x && y && x + 1 < bitmap.width && y + 1 < bitmap.height));
    free(bitmap.coverage);
    return bitmap;
}

static void letters_outside_ascii_are_whole(void **state) {
    skip_without(0x416);
    const lv_text_bitmap plain = set("Alesund"), ringed = set("Ålesund"), cyrillic = set("ЖЖЖЖ");
    assert_that(!ringed.has_missing_glyphs && ringed.width == plain.width && ringed.height > plain.height + 1);
    assert_that(!cyrillic.has_missing_glyphs && cyrillic.width > 4 * 14);
    assert_true(set("a\xF4\x8F\xBF\xBE").has_missing_glyphs); // a noncharacter
    assert_that(set("a\xE2\x82").width > set("a").width);     // truncated
}

// Outside the scale bar's rows.
static size_t count_ink(const map *c) {
    size_t count = 0;
    for (size_t i = 0; i < (size_t)c->image.width * (size_t)(c->image.height - 40); i++)
        count += is_ink(c->image.pixels[i]);
    return count;
}

static size_t ink_of_places(int count, double x, double y) {
    lv_bytes keys = {0};
    put_text(&keys, "}, \"places\": [");
    for (int i = 0; i < count; i++)
        put_text(&keys, "%s{\"name\": \"Höfn í Hornafirði\", \"position\": [%g, %g]}", i ? "," : "", x, y);
    put_bytes(&keys, "]", 2);
    map c;
    open_scene(&c, level, keys.items);
    free(keys.items);
    redraw(&c, (lv_rect){{0, 0}, {384, 384}}, 384, true);
    assert_int_equal(count_ink(&c), 0);
    redraw(&c, c.options.region, 384, false);
    const size_t ink = count_ink(&c);
    close_map(&c);
    return ink;
}

static void names_never_overlap_or_run_off_the_canvas(void **state) {
    skip_without(0xF0);
    const double one = (double)ink_of_places(1, 192, 192), two = (double)ink_of_places(2, 192, 192), name = two - one;
    assert_that(name > 100);
    // Each extra label that fits adds a whole name, and only a few fit.
    const double colliders = ((double)ink_of_places(30, 192, 192) - one) / name;
    assert_near(colliders, lv_clamp(round(colliders), 1, 4), 0.1);
    assert_near((double)ink_of_places(1, 376, 376), one, 0.1 * name);
    assert_int_equal(ink_of_places(1, 500, 192), 0);
}

static void the_scale_bar_is_true_and_missing_letters_are_reported(void **state) {
    skip_without('a');
    map c;
    open_scene(&c, level,
               "}, \"places\": [{\"name\": \"Odd \xF4\x8F\xBF\xBD\xF4\x8F\xBF\xBE\", \"position\": [99, 200]}]");
    redraw(&c, (lv_rect){{0, 0}, {450, 450}}, 600, false);
    int longest = 0;
    for (int i = 560 * 600, run = 0; i < 600 * 600; i++) {
        run = is_ink(c.image.pixels[i]) ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    assert_near(longest * 0.75, 100, 2.5);
    assert_contains(c.opened.warned.text, "no installed font has all the letters of \"Odd ");
    close_map(&c);
}

static void draw_copy(void *context, int index) {
    map *c = (map *)context + index;
    lv_error err;
    lv_map_draw(c->opened.world, &c->options, &c->image, &err);
}

static void threads_draw_the_same_map_and_a_bad_region_draws_none(void **state) {
    static map copies[3];
    must_open(&copies->opened, VALE, "");
    copies->options = (lv_map_options){{{32400, 34400}, {32900, 34800}}, 250, 130, true};
    copies[1] = copies[2] = copies[0];
    lv_parallel_for(3, draw_copy, copies);
    for (int i = 1; i < 3; i++) {
        assert_memory_equal(copies[i].image.pixels, copies->image.pixels, sizeof(lv_rgba) * 250 * 130);
        lv_image_free(&copies[i].image);
    }
    lv_error err;
    copies->options.region.max.x = NAN;
    assert_fails(lv_map_draw(copies->opened.world, &copies->options, &copies[1].image, &err), LV_ERROR_USAGE, "1 mm");
    assert_null(copies[1].image.pixels);
    close_map(copies);
}

#define RUN(...) run((const char *[]){"map", __VA_ARGS__, NULL})

// Returns the error message, or "" on success.
static const char *run(const char *const *words) {
    static char message[LV_MESSAGE_SIZE];
    int count = 0;
    while (words[count])
        count++;
    FILE *messages = tmpfile();
    const int status = lv_cli_run(count, words, stdout, messages);
    rewind(messages);
    message[fread(message, 1, sizeof message - 1, messages)] = '\0';
    fclose(messages);
    assert_that(status == 0 || (status == 2 && *message));
    return status ? message : "";
}

static void the_command_keeps_the_scale_square_and_refuses_what_it_cannot_do(void **state) {
    write_terrain("land.pgm", 17, 9, level);
    write_text("scene.json", "{" TERRAIN "}}");
    assert_string_equal(RUN("scene.json", "-o", "a.png"), "");
    lv_image image = read_image("a.png");
    assert_that(image.width == 1600 && image.height == 800);
    lv_image_free(&image);
    assert_string_equal(RUN("scene.json", "-o", "a.png", "--size", "100x100"), "");
    image = read_image("a.png");
    assert_that(lv_image_at(&image, 90, 23)->b > 220 && lv_image_at(&image, 90, 27)->b < 180); // paper, then land
    lv_image_free(&image);
    assert_contains(RUN("scene.json"), "-o FILE.png");
    assert_contains(RUN("scene.json", "-o", "land.pgm"), "land.pgm");
    assert_contains(RUN("scene.json", "-o", "b.png", "--size", "9000x9"), "8192");
    assert_contains(RUN("scene.json", "-o", "b.png", "--region", "1,1,1.0001,5"), "1 mm");
    assert_contains(RUN("scene.json", "-o", "b.png", "--region", "900,0,999,99"), "off the map, which is 0,0,384,192");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hills_are_lit_from_the_north_west_and_the_shore_is_where_the_ground_meets_the_sea),
        cmocka_unit_test(a_building_has_its_own_outline_however_far_it_overhangs_and_a_hole_is_dark),
        cmocka_unit_test(a_dat_world_has_its_lake_roads_trees_and_houses_at_any_scale),
        cmocka_unit_test(a_drape_with_a_pixel_for_each_sample_is_centred_on_them),
        cmocka_unit_test(grown_roads_are_drawn),
        cmocka_unit_test(letters_outside_ascii_are_whole),
        cmocka_unit_test(names_never_overlap_or_run_off_the_canvas),
        cmocka_unit_test(the_scale_bar_is_true_and_missing_letters_are_reported),
        cmocka_unit_test(threads_draw_the_same_map_and_a_bad_region_draws_none),
        cmocka_unit_test(the_command_keeps_the_scale_square_and_refuses_what_it_cannot_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
