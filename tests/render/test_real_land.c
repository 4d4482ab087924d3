// How real land is drawn: drapes, voids, the sea, the sides and the first view.
#include "render/unlit.h"
#include "support/maps.h"
#include "support/offscreen.h"
#include "support/png_writer.h"
#include "visibility/framing.h"
#include "visibility/surface.h"

static offscreen_fixture open_land(void **state, const char *dem, const char *texture) {
    static opened land;
    write_printf("scene.json", "{\"version\": 2, \"terrain\": {\"heightmap\": \"%s\"%s%s%s}}", dem,
                 texture ? ", \"texture\": \"" : "", texture ? texture : "", texture ? "\"" : "");
    must_open(&land, "scene.json", "");
    return open_offscreen(state, land.world);
}

static lv_vec3 colour_at(const offscreen_fixture *s, int x, int y) {
    return lv_rgba_fractions(*lv_image_at(&s->shot.image, x, y));
}

typedef struct drape_check {
    offscreen_fixture draped;
    const offscreen_fixture *bare;
} drape_check;

// Each pixel of the image is centred on a sample.
static void check_colour(void *context, const lv_csv *row) {
    const drape_check *c = context;
    double n[5];
    for (size_t i = 0; i < LV_COUNT(n); i++)
        n[i] = number_in(row, i);
    const int x = 5 * (int)n[0] + 2, y = 5 * (int)n[1] + 2;
    const lv_vec3 wanted =
        *lv_csv_field(row, 2) ? (lv_vec3){n[2] / 255, n[3] / 255, n[4] / 255} : colour_at(c->bare, x, y);
    assert_near(lv_vec3_distance(colour_at(&c->draped, x, y), wanted), 0, 0.12);
}

static void a_drape_lies_where_it_belongs(void **state) {
    const lv_rect region = {{-5, -5}, {475, 355}};
    offscreen_fixture bare = open_land(state, GEO "field.tif", NULL);
    shoot_unlit(&bare, region, 240, 180);
    const offscreen_fixture picture = bare;
    bare.shot = (lv_capture){0};
    close_offscreen(&bare);
    const char *const names[] = {"wider", "part", "deep", "clear"};
    for (size_t i = 0; i < LV_COUNT(names); i++) {
        char path[512];
        snprintf(path, sizeof path, GEO "photo-%s.tif", names[i]);
        drape_check c = {open_land(state, GEO "field.tif", path), &picture};
        shoot_unlit(&c.draped, region, 240, 180);
        snprintf(path, sizeof path, GEO "expected/photo-%s.csv", names[i]);
        for_each_csv_row(path, check_colour, &c);
        close_offscreen(&c.draped);
    }
    lv_capture_free(&(lv_capture){picture.shot.image, picture.shot.z, picture.shot.kinds});
}

static unsigned stripes(int col, int row, int channel) {
    return col / 2 % 2 ? 230 : 20;
}

// The stripes are so fine that the drape's overview is an even grey.
static void a_large_drape_is_sharp_near_the_eye(void **state) {
    enum { WIDTH = 4 * LV_DRAPE_OVERVIEW_SIDE, SHOWN = 600 };
    write_png("stripes.png", (png_layout){WIDTH, 64, 8, PNG_COLOR_TYPE_GRAY}, stripes);
    offscreen_fixture s = open_land(state, GEO "field.tif", "stripes.png");
    const double pixel = 470.0 / WIDTH;
    shoot_unlit(&s, (lv_rect){{4000 * pixel, 100}, {(4000 + SHOWN) * pixel, 100 + 8 * pixel}}, SHOWN, 8);
    for (int x = 0; x < SHOWN; x++)
        assert_near(colour_at(&s, x, 4).x, stripes(x, 0, 0) / 255.0, 0.1);
    close_offscreen(&s);
}

static void what_is_drawn_is_exactly_what_has_a_height(void **state) {
    offscreen_fixture s = open_land(state, GEO "void-sea.tif", NULL);
    shoot(&s, (lv_camera){.is_top = true, .region = lv_grid_rect(lv_world_grid(s.world))}, 63 * 4, 47 * 3);
    for (size_t i = 0; i < lv_image_area(&s.shot.image); i++)
        assert_int_equal(s.shot.kinds[i] == LV_KIND_TERRAIN,
                         !isnan(lv_world_height_or(s.world, lv_vec3_xy(point_of(&s, i, 0)), NAN)));
    assert_in_range(count_kind(&s, LV_KIND_TERRAIN), 1000, lv_image_area(&s.shot.image) - 1000);
    close_offscreen(&s);
}

static void ground_at_sea_level_is_water(void **state) {
    offscreen_fixture s = open_land(state, GEO "zero-sea.tif", NULL);
    shoot(&s, (lv_camera){.is_top = true, .region = lv_grid_rect(lv_world_grid(s.world))}, 63 * 4, 47 * 3);
    for (size_t i = 0; i < lv_image_area(&s.shot.image); i++) {
        const lv_rgba colour = s.shot.image.pixels[i];
        if (lv_world_height_or(s.world, lv_vec3_xy(point_of(&s, i, 0)), NAN) == 0)
            assert_that(s.shot.kinds[i] == LV_KIND_WATER && colour.b > colour.g && colour.b > colour.r + 30);
    }
    assert_that(count_kind(&s, LV_KIND_WATER) > 1000);
    close_offscreen(&s);
}

static void the_first_view_has_all_of_the_land_and_its_sides(void **state) {
    enum { WIDTH = 320, HEIGHT = 200, COVERED = 80 };
    offscreen_fixture s = open_land(state, GEO "cone-north.tif", NULL);
    shoot(&s, lv_frame_whole_map(s.world, LV_DEFAULT_FOV, (double)WIDTH / HEIGHT, (double)COVERED / WIDTH), WIDTH,
          HEIGHT);
    lv_rect seen = LV_EMPTY_RECT;
    int earthy = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (s.shot.kinds[y * WIDTH + x] == LV_KIND_TERRAIN)
                seen = lv_rect_union(seen, (lv_rect){{x, y}, {x, y}});
            else
                earthy += colour_at(&s, x, y).x > colour_at(&s, x, y).z;
        }
    }
    assert_that(seen.min.x > 2 && seen.min.y > 2 && seen.max.x < WIDTH - COVERED - 2 && seen.max.y < HEIGHT - 3);
    assert_that(seen.max.x - seen.min.x > 0.85 * (WIDTH - COVERED) && earthy > 300);
    close_offscreen(&s);
}

static void the_default_surface_suits_the_land(void **state) {
    const struct {
        const char *path, *settings;
        lv_surface surface;
    } cases[] = {{GEO "field.tif", "", LV_SURFACE_NATURAL},
                 {GEO "field.tif", "cell_size=1", LV_SURFACE_CLAY},
                 {GEO "moon.tif", "", LV_SURFACE_CLAY},
                 {GEO "depths.tif", "", LV_SURFACE_ELEVATION},
                 {GEO "minutes.asc", "", LV_SURFACE_ELEVATION}};
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        opened o;
        must_open(&o, cases[i].path, cases[i].settings);
        assert_int_equal(lv_surface_for(o.world), cases[i].surface);
        lv_world_close(o.world);
    }
}

static void elevation_colours_are_those_of_the_legend(void **state) {
    offscreen_fixture s = open_land(state, GEO "cone-north.tif", NULL);
    const lv_elevation_ramp ramp = lv_elevation_ramp_of(s.world);
    s.frame_options.surface = LV_SURFACE_ELEVATION;
    shoot_unlit(&s, lv_grid_rect(lv_world_grid(s.world)), 128, 128);
    for (int x = 20; x < 64; x++)
        assert_near(lv_vec3_distance(colour_at(&s, x, 64), lv_elevation_colour(&ramp, s.shot.z[64 * 128 + x])), 0,
                    0.08);
    close_offscreen(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drape_lies_where_it_belongs),
        cmocka_unit_test(a_large_drape_is_sharp_near_the_eye),
        cmocka_unit_test(what_is_drawn_is_exactly_what_has_a_height),
        cmocka_unit_test(ground_at_sea_level_is_water),
        cmocka_unit_test(the_first_view_has_all_of_the_land_and_its_sides),
        cmocka_unit_test(the_default_surface_suits_the_land),
        cmocka_unit_test(elevation_colours_are_those_of_the_legend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
