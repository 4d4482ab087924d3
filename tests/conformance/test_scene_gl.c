// Scenes rendered with real GL: draped textures, imported models, holes, cellars and roads.
#include "support/maps.h"
#include "support/offscreen.h"
#include "support/png_writer.h"
#include "support/synthetic_world.h"

#define TERRAIN "\"terrain\": {\"heightmap\": \"land.pgm\", \"height_range\": [0, 655.35]"

static double flat(int gx, int gy) {
    return 50;
}

static offscreen_fixture open_scene(void **state, opened *o, const char *scene) {
    write_text("scene.json", scene);
    must_open(o, "scene.json", "");
    return open_offscreen(state, o->world);
}

static lv_rgba colour_at(offscreen_fixture *s, double x, double y) {
    shoot(s, top(x - 0.1, y - 0.1, x + 0.1, y + 0.1), 1, 1);
    return s->shot.image.pixels[0];
}

// Red in the north-west quarter, green east of it and blue south of it.
static unsigned quarters(int col, int row, int channel) {
    return 200 * (channel == (col >= 3) + 2 * (row >= 3));
}

static void a_texture_is_draped_north_up_from_edge_to_edge(void **state) {
    write_png("ground.png", (png_layout){6, 6, 8, PNG_COLOR_TYPE_RGB}, quarters);
    for (int side = 6; side <= 9; side += 3) {
        write_terrain("land.pgm", side, side, flat);
        opened o;
        offscreen_fixture s = open_scene(state, &o, "{" TERRAIN ", \"texture\": \"ground.png\"}}");
        const double pixel = side == 6 ? 24 : 32, middle = 12 * (side - 1); // one texel per sample is centred on it
        const lv_rgba red = colour_at(&s, middle - pixel / 2, middle + pixel / 2);
        const lv_rgba green = colour_at(&s, middle + pixel / 2, middle + pixel / 2);
        const lv_rgba blue = colour_at(&s, middle - pixel / 2, middle - pixel / 2);
        assert_that(red.r > 120 && green.g > 120 && blue.b > 120 &&
                    red.g + red.b + green.r + green.b + blue.r + blue.g < 6);
        assert_in_range(colour_at(&s, middle - pixel / 4, middle + pixel / 2).g, 30, 65);
        close_offscreen(&s);
    }
}

static unsigned half_transparent(int col, int row, int channel) {
    return channel == 3 ? 255 * (col < 32) : 255;
}

static void a_sheet_is_alpha_tested_and_lit_the_same_on_both_sides(void **state) {
    write_terrain("land.pgm", 9, 9, flat);
    write_png("sheet.png", (png_layout){64, 64, 8, PNG_COLOR_TYPE_RGB_ALPHA}, half_transparent);
    write_text("sheet.mtl", "newmtl m\nmap_Kd sheet.png\n");
    lv_rgba seen[2];
    for (int is_upside_down = 0; is_upside_down < 2; is_upside_down++) {
        write_printf("sheet.obj",
                     "mtllib sheet.mtl\nv 0 0 0\nv 8 0 0\nv 8 8 0\nv 0 8 0\nvt 0 0\nvt 1 0\nusemtl m\nf %s\n",
                     is_upside_down ? "4/1 3/2 2/2 1/1" : "1/1 2/2 3/2 4/1");
        opened o;
        offscreen_fixture s = open_scene(
            state, &o,
            "{" TERRAIN "}, \"objects\": [{\"model\": \"sheet.obj\", \"up\": \"z\", \"position\": [9, 9]}]}");
        shoot(&s, top(9, 9, 17, 17), 8, 8);
        assert_that(count_kind(&s, LV_KIND_OBJECT) == 32 && s.shot.kinds[0] == LV_KIND_OBJECT);
        seen[is_upside_down] = s.shot.image.pixels[1];
        close_offscreen(&s);
    }
    assert_that(seen[0].r > 220 && seen[1].r == seen[0].r);
}

static void a_few_instances_on_a_large_map_are_found_however_far_they_overhang(void **state) {
    write_terrain("land.pgm", 513, 9, flat);
    write_box("pier.obj", (lv_aabb){{0, -2, 0}, {9000, 2, 3}});
    opened o;
    offscreen_fixture s = open_scene(
        state, &o,
        "{" TERRAIN "}, \"buildings\": [{\"model\": \"pier.obj\", \"up\": \"z\", \"position\": [-50, 96, 50]}]}");
    shoot(&s, top(8900, 95, 8902, 97), 4, 4);
    assert_int_equal(count_kind(&s, LV_KIND_BUILDING), 16);
    close_offscreen(&s);
}

static void a_hole_stays_open_on_far_terrain_and_costs_only_its_own_tiles(void **state) {
    write_terrain("land.pgm", 257, 257, flat);
    opened o;
    offscreen_fixture s =
        open_scene(state, &o, "{" TERRAIN ", \"holes\": [[3100, 3000, 3500, 3300], [5000, 9, 5001, 10]]}}");
    shoot(&s, lv_camera_look_at((lv_vec3){3250, 3150, 5050}, (lv_vec3){3250, 3150, 0}, 50), 200, 200);
    for (size_t i = 0; i < lv_image_area(&s.shot.image); i++) {
        const lv_vec2 p = lv_vec3_xy(point_of(&s, i, 50));
        assert_int_equal(s.shot.kinds[i] == LV_KIND_SKY, lv_rect_contains((lv_rect){{3100, 3000}, {3500, 3300}}, p));
    }
    size_t holed = 0, whole = 0;
    for (const lv_draw_item *item = s.list->items.items; item->kind == LV_KIND_TERRAIN; item++) {
        assert_that(item->terrain.tile.level > 0);
        ++*(item->terrain.cutouts.count ? &holed : &whole);
    }
    assert_that(holed && whole);
    close_offscreen(&s);
}

static double hillside(int gx, int gy) {
    return 50 + 3 * gx + (gx * 7 + gy * 3) % 5 / 5.0;
}

static void a_cellar_is_cut_where_it_is_queried_and_shows_no_sky(void **state) {
    write_terrain("land.pgm", 17, 17, hillside);
    opened o;
    offscreen_fixture s = open_scene(
        state, &o,
        "{" TERRAIN "}, \"buildings\": [{\"model\": \"builtin:barrel\", \"position\": [191, 193], \"heading\": 25,"
        " \"below_ground\": [{\"min\": [-4, -3, -3], \"max\": [4, 3, 0]}, {\"min\": [4, -1, -3], \"max\": [10, 1, 0]}]}]}");
    const lv_vec3 middle = {193, 192, lv_world_terrain_height_or(o.world, (lv_vec2){191, 193}, NAN) - 1};
    for (int heading = 0; heading < 360; heading += 60) {
        shoot(&s, lv_camera_look_at(lv_vec3_add_scaled(middle, lv_vec3_direction(heading, 40), 18), middle, 40), 160,
              120);
        assert_that(count_kind(&s, LV_KIND_LINING) > 2000 && !count_kind(&s, LV_KIND_SKY));
    }
    s.frame_options.hidden = LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_TERRAIN);
    shoot(&s, top(177, 179, 205, 207), 100, 100);
    for (size_t i = 0; i < lv_image_area(&s.shot.image); i++)
        assert_int_equal(s.shot.kinds[i] == LV_KIND_SKY,
                         isnan(lv_world_height_or(o.world, lv_vec3_xy(point_of(&s, i, 0)), NAN)) != 0);
    assert_near((double)count_kind(&s, LV_KIND_SKY) * 0.28 * 0.28, 14.6 * 6.6, 1);
    close_offscreen(&s);
}

static bool is_road_coloured(lv_rgba colour) {
    return colour.r > colour.g + 8;
}

static void roads_are_drawn_on_cells_as_large_as_a_village(void **state) {
    write_terrain("land.pgm", 9, 9, flat);
    opened o;
    offscreen_fixture s = open_scene(state, &o, "{" TERRAIN ", \"cell_size\": 200, \"populate\": 2}}");
    const lv_roads *roads = lv_world_roads(o.world);
    s.frame_options.hidden = LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_TERRAIN);
    assert_in_range(roads->count, 5, 20);
    for (const lv_road *road = roads->items; road < roads->items + roads->count; road++) {
        const lv_vec2 *p = &road->points.items[road->points.count * 2 / 3];
        const lv_vec2 verge = lv_vec2_towards(p[0], lv_heading_of(lv_vec2_sub(p[1], p[0])) + 90, 5);
        assert_true(is_road_coloured(colour_at(&s, p->x, p->y)));
        assert_false(is_road_coloured(colour_at(&s, verge.x, verge.y)));
    }
    close_offscreen(&s);
}

static void the_sun_and_sky_do_not_rotate_with_the_terrain(void **state) {
    write_terrain("land.pgm", 9, 9, flat);
    lv_rgba seen[2][64];
    for (int turned = 0; turned < 2; turned++) {
        opened o;
        offscreen_fixture s = open_scene(state, &o,
                                         turned ? "{" TERRAIN "}, \"placement\": {\"rotation\": [0.8, 0.36, 0, 0.48]}}"
                                                : "{" TERRAIN "}}");
        shoot(&s, (lv_camera){.eye = {0, 0, 900}, .heading = 230, .pitch = 35, .fov = 50}, 8, 8);
        memcpy(seen[turned], s.shot.image.pixels, sizeof seen[0]);
        close_offscreen(&s);
    }
    for (int i = 0; i < 64; i++)
        assert_near(seen[1][i].r, seen[0][i].r, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_is_draped_north_up_from_edge_to_edge),
        cmocka_unit_test(a_sheet_is_alpha_tested_and_lit_the_same_on_both_sides),
        cmocka_unit_test(a_few_instances_on_a_large_map_are_found_however_far_they_overhang),
        cmocka_unit_test(a_hole_stays_open_on_far_terrain_and_costs_only_its_own_tiles),
        cmocka_unit_test(a_cellar_is_cut_where_it_is_queried_and_shows_no_sky),
        cmocka_unit_test(roads_are_drawn_on_cells_as_large_as_a_village),
        cmocka_unit_test(the_sun_and_sky_do_not_rotate_with_the_terrain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
