// A map's buildings and markings, drawn with real GL, against rays and the map itself.
#include "support/map_files.h"
#include "support/offscreen.h"

enum { SIDE = 240, BLOCKS = 40 };

static double rolling(int gx, int gy) {
    return 30 + 5 * sin(gx / 2.0) + 4 * cos(gy / 3.0);
}

static lv_camera from_above(lv_rect rect) {
    return (lv_camera){.is_top = true, .region = rect};
}

// Houses of 12 x 12 m every 30 m, from 100,100.
static physics_fixture *open_city(void) {
    static physics_fixture f;
    lv_bytes houses = {0};
    for (int i = 0; i < BLOCKS * BLOCKS; i++) {
        const int x = 100 + i % BLOCKS * 30, y = 100 + i / BLOCKS * 30;
        put_text(&houses, "%s" AREA("'height': %d, 'roof:shape': '%s'", "[[%d,%d],[%d,%d],[%d,%d],[%d,%d],[%d,%d]]"),
                 i ? "," : "", 8 + i % 5, i % 2 ? "gabled" : "flat", x, y, x + 12, y, x + 12, y + 12, x, y + 12, x, y);
    }
    put_bytes(&houses, "", 1);
    write_map("city.geojson", houses.items);
    free(houses.items);
    make_physics_fixture(&f, rolling, ", \"cell_size\": 96", ", \"features\": [\"city.geojson\"]");
    return &f;
}

// Returns the fraction of the pixels where either shows a building, in which both do.
static double agreement_with_rays(const offscreen_fixture *s, physics_fixture *f) {
    size_t either = 0, both = 0;
    for (size_t i = 0; i < lv_image_area(&s->shot.image); i++) {
        const bool is_hit =
            lv_raycast(&f->collision, s->list->view.eye, pixel_direction(s, i), LV_ALL_KINDS).kind == LV_KIND_BUILDING;
        either += is_hit || s->shot.kinds[i] == LV_KIND_BUILDING;
        both += is_hit && s->shot.kinds[i] == LV_KIND_BUILDING;
    }
    assert_that(either > 1000);
    return (double)both / (double)either;
}

static void near_houses_and_distant_proxies_are_where_rays_meet_them(void **state) {
    physics_fixture *f = open_city();
    offscreen_fixture s = open_offscreen(state, f->opened.world);
    shoot(&s, lv_camera_look_at((lv_vec3){90, 90, 70}, (lv_vec3){130, 130, 30}, 40), SIDE, SIDE);
    assert_near(agreement_with_rays(&s, f), 1, 0.01);
    shoot(&s, lv_camera_look_at((lv_vec3){700, 300, 500}, (lv_vec3){700, 700, 30}, 60), SIDE, SIDE);
    assert_near(agreement_with_rays(&s, f), 1, 0.15);
    assert_in_range(s.list->items.count, 10, BLOCKS * BLOCKS / 8);
    shoot(&s, from_above((lv_rect){{100, 100}, {340, 340}}), SIDE, SIDE);
    assert_in_range(count_kind(&s, LV_KIND_BUILDING), 64 * 12 * 12, 64 * 13 * 13);
    lv_collision_world_free(&f->collision);
    close_offscreen(&s);
}

static lv_rgba colour_at(const offscreen_fixture *s, lv_rect rect, double x, double y) {
    const lv_image *image = &s->shot.image;
    const int col = lv_floor((x - rect.min.x) / (rect.max.x - rect.min.x) * image->width),
              row = lv_floor((rect.max.y - y) / (rect.max.y - rect.min.y) * image->height);
    return image->pixels[row * image->width + col];
}

static bool is_grass(lv_rgba c) {
    return c.g > c.b + 25 && c.g > c.r;
}

static void roads_water_and_tracks_are_painted_at_their_true_places(void **state) {
    physics_fixture f;
    write_map("town.geojson", LINE("'highway': 'unclassified', 'width': '6'", "[0,800],[1500,800]"),
              AREA("'natural': 'water'", BOX(700, 810, 720, 830)), LINE("", "[730,700],[730,900]"),
              LINE("'highway': 'primary', 'tunnel': 'yes'", "[0,785],[1500,785]"));
    make_physics_fixture(&f, rolling, ", \"cell_size\": 96", ", \"features\": [\"town.geojson\"]");
    lv_collision_world_free(&f.collision);
    offscreen_fixture s = open_offscreen(state, f.opened.world);
    const lv_rect rect = {{690, 780}, {738, 828}};
    shoot(&s, from_above(rect), SIDE, SIDE);
    const lv_rgba road = colour_at(&s, rect, 695, 802.6), water = colour_at(&s, rect, 700.6, 810.6),
                  track = colour_at(&s, rect, 730, 820);
    assert_that(abs(road.g - road.b) < 15 && water.b > water.r + 30 && track.r > track.g + 80);
    assert_that(is_grass(colour_at(&s, rect, 695, 803.8)) && is_grass(colour_at(&s, rect, 698.8, 815)));
    assert_that(is_grass(colour_at(&s, rect, 710, 785)));
    assert_int_equal(count_kind(&s, LV_KIND_TERRAIN), SIDE * SIDE);
    close_offscreen(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(near_houses_and_distant_proxies_are_where_rays_meet_them),
        cmocka_unit_test(roads_water_and_tracks_are_painted_at_their_true_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
