// Tests that a cellar is the same for rendering, queries, rays and the character controller. There are three worlds:
// one so large that the cellar streams in and out, one that is loaded whole, and an island with a sea. The demo's inns
// are tested too. The argument selects one case.
#include "model/builtin/builtin.h"
#include "physics/raycast.h"
#include "physics/terrain_collision.h"
#include "render/terrain_pass.h"
#include "support/offscreen.h"
#include "support/physics_fixture.h"
#include "support/synthetic_world.h"

typedef struct test_site {
    const char *terrain_keys, *keys;
    lv_vec2 at; // the inn's position, on a corner of four landblocks
    bool is_streamed;
    physics_fixture field;
    lv_transform inn;
} test_site;

#define HEADING 25.0

// In the inn's local space: its own cutout, and that of the open cellar of a yard beside it.
static const lv_rect INN_CUTOUT = {{-6.1, -3.6}, {6.1, 3.6}}, YARD_CUTOUT = {{11.7, -3.3}, {20.3, 3.3}};

static lv_vec3 inn_to_world(const test_site *site, double x, double y, double z) {
    return lv_transform_apply(site->inn, (lv_vec3){x, y, z});
}

// Adds to the inn a yard 16 m away, a second yard that overlaps the first, and a hole that overlaps the second.
static void write_scene(const test_site *site, bool has_first_yard, bool has_second_yard) {
    const lv_transform transform = {{site->at.x, site->at.y, 0}, lv_quat_heading(HEADING)};
    lv_bytes out = {0};
    const lv_vec3 hole = lv_transform_apply(transform, (lv_vec3){16, -9, 0});
    put_text(&out, "{\"terrain\": {\"heightmap\": \"land.pgm\", \"height_range\": [0, 655.35]%s,", site->terrain_keys);
    put_text(&out, "\"holes\": [[%f, %f, %f, %f]]}%s, \"buildings\": [", hole.x - 2, hole.y - 2, hole.x + 2, hole.y + 2,
             site->keys);
    put_text(&out, "{\"model\": \"builtin:cellar-inn\", \"position\": [%f, %f], \"heading\": %f}", site->at.x,
             site->at.y, HEADING);
    for (int yard = !has_first_yard; yard <= has_second_yard; yard++) {
        const lv_vec3 at = lv_transform_apply(transform, (lv_vec3){16, -5 * yard, 0});
        put_text(&out,
                 ", {\"model\": \"builtin:bush\", \"scale\": 0.1, \"position\": [%.9f, %.9f], \"heading\": %f,"
                 " \"below_ground\": [{\"min\": [-4, -3, -3], \"max\": [4, 3, 0]}]}",
                 at.x, at.y, HEADING);
    }
    put_text(&out, "]}");
    save_bytes("scene.json", &out);
}

static void open_site(test_site *site, bool has_first_yard, bool has_second_yard) {
    write_scene(site, has_first_yard, has_second_yard);
    open_physics_fixture(&site->field, "scene.json", "");
    site->inn = lv_world_contents(site->field.opened.world)->instances.items[0].transform;
    site->field.collision.cache.budget = site->is_streamed ? 0 : SIZE_MAX;
}

static void clip_ray_to_triangle(void *context, const lv_triangle *triangle) {
    lv_ray *down = context;
    down->until = lv_min(down->until, lv_triangle_ray(triangle, down));
}

// Checks that query, ray and collision agree on the ground at a point, and returns its height. NaN if there is none.
static double agreed_ground(test_site *site, lv_vec2 p) {
    const double z = lv_world_height_or(site->field.opened.world, p, NAN);
    lv_ray down = {{p.x, p.y, 900}, {0, 0, -1}, 0, INFINITY};
    const lv_hit hit = lv_raycast(&site->field.collision, down.origin, down.direction, LV_KINDS_OF(LV_KIND_TERRAIN));
    lv_terrain_visit_triangles(&site->field.collision, lv_aabb_from_rect(lv_rect_grow((lv_rect){p, p}, 0.5), 0, 900),
                               clip_ray_to_triangle, &down);
    assert_that(isnan(z) ? !hit.kind && isinf(down.until) : fabs(hit.point.z - z) + fabs(900 - down.until - z) < 1e-9);
    return z;
}

// Compares a top-down image with the ground at each pixel, and returns the area of the cutouts in square metres.
static double check_from_above(test_site *site, offscreen_fixture *offscreen) {
    const lv_vec3 middle = inn_to_world(site, 8, -3, 0);
    const double west = round(middle.x) - 18, south = round(middle.y) - 18;
    offscreen->frame_options.hidden = LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_TERRAIN);
    shoot(offscreen, top(west, south, west + 36, south + 36), 72, 72);
    for (size_t i = 0; i < lv_image_area(&offscreen->shot.image); i++) {
        const double z = agreed_ground(site, lv_vec3_xy(point_of(offscreen, i, 0)));
        assert_int_equal(offscreen->shot.kinds[i] == LV_KIND_TERRAIN, !isnan(z));
        if (!isnan(z))
            assert_near(offscreen->shot.z[i] + LV_TERRAIN_NUDGE, z, 0.001);
    }
    offscreen->frame_options.hidden = 0;
    return (double)count_kind(offscreen, LV_KIND_SKY) / 4;
}

static double area_of(lv_rect rect) {
    return (rect.max.x - rect.min.x) * (rect.max.y - rect.min.y);
}

static void look_around_inside(test_site *site, offscreen_fixture *offscreen) {
    static const lv_vec3 eyes[] = {{2, -2.5, 0.9}, {-4, 0, -1.3}, {3.8, 1, -4.3}, {16, 0, -1.5}};
    for (size_t i = 0; i < 6 * LV_COUNT(eyes); i++) {
        const lv_vec3 eye = lv_transform_apply(site->inn, eyes[i / 6]);
        shoot(offscreen, (lv_camera){eye, 60.0 * (double)i, i / 6 % 3 ? -10 : -48, 80}, 96, 96);
        assert_int_equal(count_kind(offscreen, LV_KIND_SKY) + count_kind(offscreen, LV_KIND_TERRAIN) +
                             count_kind(offscreen, LV_KIND_WATER) + count_kind(offscreen, LV_KIND_SCENERY),
                         0);
    }
}

static void walk_to(test_site *site, lv_character *character, double x, double y, double z) {
    const bool is_reached =
        lv_character_walk_to(&site->field.collision, character, lv_vec3_xy(inn_to_world(site, x, y, 0)));
    const lv_vec3 feet = lv_transform_to_local(site->inn, feet_of(*character));
    CHECK(is_reached && (isnan(z) || fabs(feet.z - z) < 1e-5), "on the way to %g,%g,%g it ended at %f,%f,%f", x, y, z,
          feet.x, feet.y, feet.z);
}

// The character heads for a point beyond the corner, and must end up touching both walls.
static void walk_into_corner(test_site *site, lv_character *character, lv_vec3 corner, double east, double north) {
    assert_false(lv_character_walk_to(&site->field.collision, character,
                                      lv_vec3_xy(inn_to_world(site, corner.x + east, corner.y + north, 0))));
    assert_near_vec3(lv_transform_to_local(site->inn, feet_of(*character)), 0.002,
                     corner.x - east * LV_CHARACTER_RADIUS, corner.y - north * LV_CHARACTER_RADIUS, corner.z);
}

static void walk_through_the_inn(test_site *site) {
    lv_character character = stand_at(&site->field, inn_to_world(site, 0, 12, 9));
    walk_to(site, &character, 0, 0, 0);
    walk_to(site, &character, 4, -1, 0);
    walk_to(site, &character, 4, -2.6, 0);
    walk_to(site, &character, -3, -2.6, -3);
    walk_into_corner(site, &character, (lv_vec3){-5.8, -3.3, -3}, -1, -1);
    walk_to(site, &character, -3, 0, -3);
    walk_into_corner(site, &character, (lv_vec3){-5.8, 3.3, -3}, -1, 1);
    walk_to(site, &character, -3, -0.9, -3);
    walk_to(site, &character, 5, -0.9, -3);
    walk_into_corner(site, &character, (lv_vec3){5.8, -3.3, -3}, 1, -1);
    walk_into_corner(site, &character, (lv_vec3){5.8, 3.3, -3}, 1, 1);
    walk_to(site, &character, 5.3, -0.9, -3);
    walk_to(site, &character, 5, -0.9, -3);
    walk_to(site, &character, -3, -0.9, -3);
    walk_to(site, &character, -3, 2.6, -3);
    walk_to(site, &character, 3.8, 2.6, -6);
    walk_into_corner(site, &character, (lv_vec3){4.5, 3.3, -6}, 1, 1);
    walk_into_corner(site, &character, (lv_vec3){4.5, 0.2, -6}, 1, -1);
    walk_into_corner(site, &character, (lv_vec3){-1.5, 0.2, -6}, -1, -1);
    static const lv_vec2 way_out[] = {{3.8, 0.9}, {3.8, 2.6}, {-3, 2.6}, {-3, -2.6},
                                      {4, -2.6},  {4, -1},    {0, 0},    {0, 12}};
    for (size_t i = 0; i < LV_COUNT(way_out); i++)
        walk_to(site, &character, way_out[i].x, way_out[i].y, NAN);
    assert_near(character.floor, agreed_ground(site, lv_vec3_xy(character.base)), 1e-9);
}

// The character steps on to the yard's apron on the high side, and drops in.
static void walk_into_the_yard(test_site *site) {
    const lv_transform yard = lv_world_contents(site->field.opened.world)->instances.items[1].transform;
    lv_character character = stand_at(&site->field, inn_to_world(site, 23, 0, 9));
    walk_to(site, &character, 20.3, 0, NAN);
    assert_that(character.floor >
                lv_world_uncut_height_or(site->field.opened.world, lv_vec3_xy(character.base), NAN) + 0.039);
    const double floor = yard.origin.z - site->inn.origin.z - 3;
    walk_to(site, &character, 16, 0, floor);
    for (int corner = 0; corner < 4; corner++) {
        const double east = corner & 1 ? 1 : -1, north = corner & 2 ? 1 : -1;
        walk_into_corner(site, &character, (lv_vec3){16 + 4 * east, 3 * north, floor}, east, north);
    }
}

// A streamed frame shows only what is already in memory.
static bool is_inn_loaded(const test_site *site, offscreen_fixture *offscreen) {
    const lv_camera camera = top(site->at.x - 5, site->at.y - 5, site->at.x + 5, site->at.y + 5);
    const lv_view view = lv_view_of(&camera, 72, 72);
    lv_frame_options options = offscreen->frame_options;
    options.is_streamed = true;
    lv_error err;
    const lv_draw_list *list = lv_frame_build(offscreen->session.frame_builder, &view, &options, &err);
    assert_ok(list);
    for (size_t i = 0; i < list->items.count; i++)
        if (list->items.items[i].kind == LV_KIND_BUILDING || list->items.items[i].kind == LV_KIND_LINING)
            return true;
    return false;
}

static void fly_away(test_site *site, offscreen_fixture *offscreen) {
    const lv_rect map = lv_grid_rect(lv_world_grid(offscreen->world));
    lv_error err;
    assert_true(is_inn_loaded(site, offscreen));
    for (int step = 0; step < 60; step++) {
        const lv_vec2 at = lv_vec2_lerp(site->at, map.max, 0.2 + step / 80.0);
        const lv_view view = lv_view_of(&(lv_camera){{at.x, at.y, 300}, 45, -20, 90}, 1600, 900);
        assert_ok(lv_frame_build(offscreen->session.frame_builder, &view, &offscreen->frame_options, &err));
        agreed_ground(site, at);
    }
    assert_int_equal(is_inn_loaded(site, offscreen), !site->is_streamed);
}

static void check_leaving_and_returning(void **state, test_site *site) {
    open_site(site, true, false);
    offscreen_fixture offscreen = open_offscreen(state, site->field.opened.world);
    const double cutout = check_from_above(site, &offscreen);
    assert_near(cutout, area_of(INN_CUTOUT) + area_of(YARD_CUTOUT) + 16, 1.5);
    look_around_inside(site, &offscreen);
    walk_through_the_inn(site);
    walk_into_the_yard(site);

    const lv_camera camera = lv_camera_look_at(inn_to_world(site, 20, 14, 12), inn_to_world(site, 10, 0, 0), 60);
    shoot(&offscreen, camera, 160, 120);
    lv_capture before = offscreen.shot;
    offscreen.shot = (lv_capture){0};
    fly_away(site, &offscreen);
    shoot(&offscreen, camera, 160, 120);
    assert_that(count_kind(&offscreen, LV_KIND_LINING) > 500);
    assert_memory_equal(before.z, offscreen.shot.z, lv_image_area(&before.image) * sizeof *before.z);
    assert_near(check_from_above(site, &offscreen), cutout, 0);
    walk_through_the_inn(site);
    lv_capture_free(&before);
    lv_collision_world_free(&site->field.collision);
    close_offscreen(&offscreen);
}

static void check_overlapping_cutouts(void **state, test_site *site) {
    for (int yards = 3; yards >= 0; yards--) {
        const bool has_first = yards & 1, has_second = yards & 2;
        open_site(site, has_first, has_second);
        offscreen_fixture offscreen = open_offscreen(state, site->field.opened.world);
        check_from_above(site, &offscreen);
        assert_int_equal(!!isnan(agreed_ground(site, lv_vec3_xy(inn_to_world(site, 13, 1, 0)))), has_first);
        assert_int_equal(!!isnan(agreed_ground(site, lv_vec3_xy(inn_to_world(site, 13, -2.5, 0)))),
                         has_first || has_second);
        assert_int_equal(!!isnan(agreed_ground(site, lv_vec3_xy(inn_to_world(site, 12.2, -6, 0)))), has_second);
        assert_that(isnan(agreed_ground(site, lv_vec3_xy(inn_to_world(site, 16, -8, 0)))));
        assert_that(isnan(agreed_ground(site, lv_vec3_xy(inn_to_world(site, 16, -10, 0)))));
        lv_collision_world_free(&site->field.collision);
        close_offscreen(&offscreen);
    }
}

static void check_site(void **state, test_site site, int side, double (*height)(int gx, int gy)) {
    write_terrain("land.pgm", side, side, height);
    check_leaving_and_returning(state, &site);
    site.terrain_keys = ""; // populating a large map takes seconds each time
    check_overlapping_cutouts(state, &site);
}

// The ground falls gently towards the inn's door, and rises towards its yard.
static double slope(int gx, int gy) {
    return 100 + 6 * sin((gx - 32) / 6.0) - 6 * sin((gy - 32) / 6.0) + 0.1 * ((gx * 7 + gy * 3) % 5);
}

static void streamed(void **state) {
    check_site(
        state,
        (test_site){
            .terrain_keys = ", \"populate\": 3, \"villages\": 1", .keys = "", .at = {769, 767}, .is_streamed = true},
        769, slope);
}

static void loaded_whole(void **state) {
    check_site(state, (test_site){.terrain_keys = "", .keys = "", .at = {769, 767}}, 41, slope);
}

// The pit's floor is a few decimetres above the sea.
static double island(int gx, int gy) {
    return lv_max(0, 26.4 - 0.4 * (gy - 32) - 0.3 * (pow(gx - 32, 2) + pow(gy - 32, 2)));
}

static void an_island_with_a_sea(void **state) {
    check_site(state, (test_site){.terrain_keys = "", .keys = ", \"water_level\": 20", .at = {769, 767}}, 65, island);
}

static void the_demo(void **state) {
    test_site site = {0};
    open_physics_fixture(&site.field, LV_DEMO, "");
    const lv_instances *instances = &lv_world_contents(site.field.opened.world)->instances;
    int inns = 0;
    for (const lv_instance *instance = instances->items; instance < instances->items + instances->count; instance++) {
        site.inn = instance->transform;
        if (instance->model == lv_builtin_id(LV_CELLAR_INN)) {
            walk_through_the_inn(&site);
            inns++;
        }
    }
    assert_in_range(inns, 1, 4);
    close_physics_fixture(&site.field);
}

int main(int count, char **words) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(streamed),
        cmocka_unit_test(loaded_whole),
        cmocka_unit_test(an_island_with_a_sea),
        cmocka_unit_test(the_demo),
    };
    return choose_test(tests, LV_COUNT(tests), count > 1 ? words[1] : NULL) ? cmocka_run_group_tests(tests, NULL, NULL)
                                                                            : EXIT_FAILURE;
}
