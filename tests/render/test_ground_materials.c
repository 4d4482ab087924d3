// Ground materials look the same in the renderer, in an export and on a map, and combine with what else is on the
// ground.
#include "math/noise.h"
#include "render/unlit.h"
#include "support/maps.h"
#include "support/png_writer.h"
#include "tools/export/materials.h"
#include "tools/map/map.h"
#include "visibility/surface.h"
#include "visibility/terrain_colour.h"

enum { SAMPLES = 9, SIDE = 256 };

#define TOLERANCE (5 / 255.0)

static int seed;

static double slope(int gx, int gy) {
    return 10 + gx + 2 * gy;
}

static unsigned blotches(int col, int row, int channel) {
    return lv_image_byte(0.5 + lv_noise_tiled(4 * (uint64_t)seed + (uint64_t)channel, col / 64.0, row / 64.0, 6, 6, 2));
}

// A third of it is zero, so that the number of materials varies from place to place.
static unsigned patches(int col, int row, int channel) {
    return lv_image_byte(0.2 + 1.5 * lv_noise(4 * (uint64_t)seed + (uint64_t)channel, col / 7.3, row / 7.3));
}

static lv_world *open_scene(const char *heightmap, const char *keys, const char *materials) {
    static opened o;
    write_printf("scene.json", "{\"version\": 2, \"terrain\": {\"heightmap\": \"%s\", %s \"materials\": [%s]}}",
                 heightmap, keys, materials);
    must_open(&o, "scene.json", "");
    return o.world;
}

static lv_world *open_slope(double cell, const char *materials) {
    char keys[96];
    write_terrain("slope.pgm", SAMPLES, SAMPLES, slope);
    snprintf(keys, sizeof keys, "\"height_range\": [0, 655.35], \"cell_size\": %g,", cell);
    return open_scene("slope.pgm", keys, materials);
}

// Seven textures, of which one is regular, and a colour. Their pixels are 1/16 m or larger.
static lv_world *open_eight(double cell, int mask_side) {
    lv_bytes list = {0};
    for (seed = 0; seed < LV_MAX_SPLAT_MATERIALS; seed++) {
        char texture[32];
        snprintf(texture, sizeof texture, "%d.png", seed);
        write_png(texture, (png_layout){64, 64, 8, PNG_COLOR_TYPE_RGB}, blotches);
        if (seed % 4 == 0)
            write_png(seed ? "splat1.png" : "splat0.png", (png_layout){mask_side, mask_side, 8, PNG_COLOR_TYPE_RGBA},
                      patches);
        if (seed == 2)
            put_text(&list, ", {\"colour\": [250, 20, 90]");
        else
            put_text(&list, "%s{\"texture\": \"%s\", \"size\": %g, \"tiling\": \"%s\"", seed ? ", " : "", texture,
                     4 + 0.7 * seed, seed == 5 ? "regular" : "random");
        put_text(&list, ", \"mask\": \"splat%d.png\", \"channel\": \"%c\"}", seed / 4, "rgba"[seed % 4]);
    }
    put_number(&list, 0, 1);
    lv_world *world = open_slope(cell, (const char *)list.items);
    free(list.items);
    return world;
}

static bool is_near(lv_rgba drawn, lv_vec3 wanted, double tolerance) {
    return lv_vec3_max_component(lv_vec3_sub(lv_rgba_fractions(drawn), wanted)) <= tolerance;
}

// The fraction of pixels in which the shader and the evaluator agree. They may differ where two weights are nearly
// equal.
static double agreement(offscreen_fixture *s, lv_rect region) {
    lv_terrain_evaluator evaluator;
    lv_error err;
    assert_ok(lv_terrain_evaluator_open(&evaluator, s->world, &lv_natural_palette, &err));
    shoot_unlit(s, region, SIDE, SIDE);
    double count = 0;
    for (size_t i = 0; i < lv_image_area(&s->shot.image); i++) {
        const lv_terrain_point point = {point_of(s, i, s->shot.z[i]), lv_view_pixel_size(&s->list->view, 1), 1,
                                        .road_distance = 99};
        count += is_near(s->shot.image.pixels[i], lv_terrain_colour(&evaluator, &point).ground, TOLERANCE);
    }
    lv_terrain_evaluator_close(&evaluator);
    return count / (SIDE * SIDE);
}

static void the_shader_and_the_evaluator_agree(void **state) {
    offscreen_fixture s = open_offscreen(state, open_eight(2, 32));
    assert_near(agreement(&s, (lv_rect){{0, 0}, {16, 16}}), 1, 0.03);
    close_offscreen(&s);
}

// A float has steps of 6 cm there, which is a whole pixel of the finest texture. All eight weights are exactly equal.
static void they_agree_800_km_from_the_origin(void **state) {
    offscreen_fixture s = open_offscreen(state, open_eight(100000, 1));
    assert_near(agreement(&s, (lv_rect){{799992, 799992}, {800000, 800000}}), 1, 0.002);
    close_offscreen(&s);
}

static void low_quality_agrees_where_there_is_one_material(void **state) {
    write_png("one.png", (png_layout){64, 64, 8, PNG_COLOR_TYPE_RGB}, blotches);
    offscreen_fixture s =
        open_offscreen_at(state, LV_QUALITY_LOW, open_slope(2, "{\"texture\": \"one.png\", \"tiling\": \"random\"}"));
    assert_near(agreement(&s, (lv_rect){{0, 0}, {16, 16}}), 1, 0.002);
    close_offscreen(&s);
}

static double fraction_alike(const lv_image *a, const lv_image *b, int shift, double tolerance) {
    double count = 0;
    for (int y = 0; y < a->height; y++)
        for (int x = 0; x + shift < a->width; x++)
            count += is_near(*lv_image_at(a, x, y), lv_rgba_fractions(*lv_image_at(b, x + shift, y)), tolerance);
    return count / ((a->width - shift) * a->height);
}

static void an_export_shows_what_the_renderer_does(void **state) {
    offscreen_fixture s = open_offscreen(state, open_eight(2, 32));
    lv_image baked;
    lv_error err;
    assert_ok(lv_terrain_image(s.world, (lv_region){0, 0, SAMPLES - 1, SAMPLES - 1}, false, &baked, &err));
    assert_int_equal(baked.width, 512);
    shoot_unlit(&s, (lv_rect){{0, 0}, {16, 16}}, baked.width, baked.height);
    assert_near(fraction_alike(&baked, &s.shot.image, 0, TOLERANCE), 1, 0.03);
    lv_image_free(&baked);
    close_offscreen(&s);
}

static void random_tiling_hides_the_repeats(void **state) {
    write_png("one.png", (png_layout){64, 64, 8, PNG_COLOR_TYPE_RGB}, blotches);
    for (int is_random = 0; is_random < 2; is_random++) {
        offscreen_fixture s =
            open_offscreen(state, open_slope(8, is_random ? "{\"texture\": \"one.png\"}"
                                                          : "{\"texture\": \"one.png\", \"tiling\": \"regular\"}"));
        shoot_unlit(&s, (lv_rect){{0, 0}, {64, 64}}, SIDE, SIDE);
        const int repeat = (int)(LV_DEFAULT_SPLAT_SIZE * SIDE / 64);
        assert_near(fraction_alike(&s.shot.image, &s.shot.image, repeat, TOLERANCE), !is_random,
                    is_random ? 0.15 : 0.01);
        close_offscreen(&s);
    }
}

static double cliff(int gx, int gy) {
    return gy > 4 ? 200 : 0;
}

static unsigned top_is_white(int col, int row, int channel) {
    return row < 16 ? 255 : 0;
}

// The cliff is nearly vertical, so a texture that is laid from above would show less than one repeat on it.
static void a_cliff_is_textured_from_the_side_and_upright(void **state) {
    write_terrain("cliff.pgm", SAMPLES, SAMPLES, cliff);
    write_png("band.png", (png_layout){64, 64, 8, PNG_COLOR_TYPE_GRAY}, top_is_white);
    for (lv_quality_level level = LV_QUALITY_LOW; level <= LV_QUALITY_MEDIUM; level++) {
        offscreen_fixture s =
            open_offscreen_at(state, level,
                              open_scene("cliff.pgm", "\"height_range\": [0, 655.35], \"cell_size\": 2,",
                                         "{\"texture\": \"band.png\", \"size\": 8}"));
        for (int z = 97; z < 112; z += 2) {
            shoot(&s, lv_camera_look_at((lv_vec3){8, 4, z}, (lv_vec3){8, 9, z}, LV_DEFAULT_FOV), 64, 64);
            assert_int_equal(lv_image_at(&s.shot.image, 32, 32)->g > 40, z % 8 == 7);
        }
        close_offscreen(&s);
    }
}

#define RED_AND_BLUE(mask)                                                                                             \
    "{\"colour\": [255, 0, 0]}, {\"colour\": [0, 0, 255], \"mask\": \"" mask "\", \"channel\": \"g\"}"

typedef struct views {
    lv_image shot, map;
} views;

// Each pixel of the images is centred on a sample. The mask's green is given where it has any.
static void check_weight(void *context, const lv_csv *row) {
    const views *v = context;
    const int x = 5 * (int)number_in(row, 0) + 2, y = 5 * (int)number_in(row, 1) + 2;
    const double weight = number_in(row, 3) / 255;
    CHECK(is_near(*lv_image_at(&v->shot, x, y), (lv_vec3){1 - weight, 0, weight}, 0.1), "at %d, %d", x, y);
    const lv_rgba *mapped = lv_image_at(&v->map, x, y);
    CHECK(fabs(weight - 0.5) < 0.25 || (mapped->b > mapped->r) == (weight > 0.5), "on the map at %d, %d", x, y);
}

// It is in another CRS, and covers only a part of the land.
static void a_georeferenced_mask_lies_where_it_belongs(void **state) {
    offscreen_fixture s = open_offscreen(state, open_scene(GEO "field.tif", "", RED_AND_BLUE(GEO "photo-part.tif")));
    const lv_map_options options = {{{-5, -5}, {475, 355}}, 240, 180, .no_labels = true};
    shoot_unlit(&s, options.region, options.width, options.height);
    views v = {s.shot.image};
    lv_error err;
    assert_ok(lv_map_draw(s.world, &options, &v.map, &err));
    for_each_csv_row(GEO "expected/photo-part.csv", check_weight, &v);
    lv_image_free(&v.map);
    close_offscreen(&s);
}

static unsigned green_in_the_west(int col, int row, int channel) {
    return col < 8 && channel % 2 ? 255 : 0;
}

static void materials_show_where_a_drape_is_clear(void **state) {
    write_png("drape.png", (png_layout){16, 16, 8, PNG_COLOR_TYPE_RGBA}, green_in_the_west);
    write_terrain("slope.pgm", SAMPLES, SAMPLES, slope);
    offscreen_fixture s = open_offscreen(
        state, open_scene("slope.pgm", "\"height_range\": [0, 655.35], \"cell_size\": 2, \"texture\": \"drape.png\",",
                          "{\"colour\": [255, 0, 0]}"));
    shoot_unlit(&s, (lv_rect){{0, 0}, {16, 16}}, 16, 16);
    assert_that(is_near(*lv_image_at(&s.shot.image, 3, 8), (lv_vec3){0, 1, 0}, 0.1));
    assert_that(is_near(*lv_image_at(&s.shot.image, 12, 8), (lv_vec3){1, 0, 0}, TOLERANCE));
    close_offscreen(&s);
}

static void generated_roads_lie_on_top(void **state) {
    write_terrain("slope.pgm", SAMPLES, SAMPLES, slope);
    offscreen_fixture s = open_offscreen(
        state, open_scene("slope.pgm", "\"height_range\": [0, 655.35], \"cell_size\": 150, \"populate\": true,",
                          "{\"colour\": [0, 0, 255]}"));
    s.frame_options.hidden = LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_TERRAIN);
    assert_that(lv_world_roads(s.world)->count);
    const lv_road *road = lv_world_roads(s.world)->items;
    const lv_vec2 middle = road->points.items[road->points.count / 2];
    shoot_unlit(&s, lv_rect_grow((lv_rect){middle, middle}, 32), 64, 64);
    assert_that(lv_image_at(&s.shot.image, 32, 32)->r > 100);
    double blue = 0;
    for (size_t i = 0; i < lv_image_area(&s.shot.image); i++)
        blue += is_near(s.shot.image.pixels[i], (lv_vec3){0, 0, 1}, TOLERANCE);
    assert_that(blue > 64 * 64 / 2.0);
    close_offscreen(&s);
}

// Another planet is otherwise shown in clay.
static void materials_make_the_natural_surface_the_default(void **state) {
    for (int has_materials = 0; has_materials < 2; has_materials++) {
        lv_world *world = open_scene(GEO "moon.tif", "", has_materials ? "{\"colour\": [90, 90, 90]}" : "");
        assert_int_equal(lv_surface_for(world), has_materials ? LV_SURFACE_NATURAL : LV_SURFACE_CLAY);
        lv_world_close(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shader_and_the_evaluator_agree),
        cmocka_unit_test(they_agree_800_km_from_the_origin),
        cmocka_unit_test(low_quality_agrees_where_there_is_one_material),
        cmocka_unit_test(an_export_shows_what_the_renderer_does),
        cmocka_unit_test(random_tiling_hides_the_repeats),
        cmocka_unit_test(a_cliff_is_textured_from_the_side_and_upright),
        cmocka_unit_test(a_georeferenced_mask_lies_where_it_belongs),
        cmocka_unit_test(materials_show_where_a_drape_is_clear),
        cmocka_unit_test(generated_roads_lie_on_top),
        cmocka_unit_test(materials_make_the_natural_surface_the_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
