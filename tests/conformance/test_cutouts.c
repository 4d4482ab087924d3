// A cellar is the same for eye, query, ray and walker, on three worlds: one so large that it comes and goes as the eye
// moves, one that is loaded whole, and an island with a sea. The argument picks one.
#include "model/builtin/builtin.h"
#include "physics/raycast.h"
#include "physics/terrain_collision.h"
#include "render/terrain_pass.h"
#include "support/field.h"
#include "support/made_world.h"
#include "support/offscreen.h"

typedef struct site {
    const char *terrain_keys, *keys;
    lv_vec2 at; // of the inn, on a corner of four landblocks
    bool is_streamed;
    field field;
    lv_transform inn;
} site;

#define HEADING 25.0

// In the inn's frame: its own cut, and that of a yard beside it with an open cellar.
static const lv_rect INN_CUTOUT = {{-6.1, -3.6}, {6.1, 3.6}}, YARD_CUTOUT = {{11.7, -3.3}, {20.3, 3.3}};

static lv_vec3 place(const site *s, double x, double y, double z) {
    return lv_transform_apply(s->inn, (lv_vec3){x, y, z});
}

// A yard 16 m from the inn, a second that overlaps it, and an authored hole that overlaps the second.
static void write_scene(const site *s, bool has_first_yard, bool has_second_yard) {
    const lv_transform transform = {{s->at.x, s->at.y, 0}, lv_quat_heading(HEADING)};
    lv_bytes out = {0};
    const lv_vec3 hole = lv_transform_apply(transform, (lv_vec3){16, -9, 0});
    put_text(&out, "{\"terrain\": {\"heightmap\": \"land.pgm\", \"height_range\": [0, 655.35]%s,", s->terrain_keys);
    put_text(&out, "\"holes\": [[%f, %f, %f, %f]]}%s, \"buildings\": [", hole.x - 2, hole.y - 2, hole.x + 2, hole.y + 2,
             s->keys);
    put_text(&out, "{\"model\": \"builtin:cellar-inn\", \"position\": [%f, %f], \"heading\": %f}", s->at.x, s->at.y,
             HEADING);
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

static void open_site(site *s, bool has_first_yard, bool has_second_yard) {
    write_scene(s, has_first_yard, has_second_yard);
    open_field(&s->field, "scene.json", "");
    s->inn = lv_world_contents(s->field.opened.world)->instances.items[0].transform;
    s->field.collision.cache.budget = s->is_streamed ? 0 : SIZE_MAX;
}

static void keep_height(void *context, const lv_triangle *triangle) {
    lv_ray *down = context;
    down->until = lv_min(down->until, lv_triangle_ray(triangle, down));
}

// Checks that query, ray and collision agree on the ground at a point, and gives it. NaN for none.
static double agreed_ground(site *s, lv_vec2 p) {
    const double z = lv_world_height_or(s->field.opened.world, p, NAN);
    lv_ray down = {{p.x, p.y, 900}, {0, 0, -1}, 0, INFINITY};
    const lv_hit hit = lv_raycast(&s->field.collision, down.origin, down.direction, LV_KINDS_OF(LV_KIND_TERRAIN));
    lv_terrain_visit_triangles(&s->field.collision, lv_aabb_from_rect(lv_rect_grow((lv_rect){p, p}, 0.5), 0, 900),
                               keep_height, &down);
    assert_that(isnan(z) ? !hit.kind && isinf(down.until) : fabs(hit.point.z - z) + fabs(900 - down.until - z) < 1e-9);
    return z;
}

// Gives the square metres that are cut.
static double check_from_above(site *s, studio *stage) {
    const lv_vec3 middle = place(s, 8, -3, 0);
    const double west = round(middle.x) - 18, south = round(middle.y) - 18;
    stage->plan.hidden = LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_TERRAIN);
    shoot(stage, top(west, south, west + 36, south + 36), 72, 72);
    for (size_t i = 0; i < lv_image_area(&stage->shot.image); i++) {
        const double z = agreed_ground(s, lv_vec3_xy(point_of(stage, i, 0)));
        assert_int_equal(stage->shot.kinds[i] == LV_KIND_TERRAIN, !isnan(z));
        if (!isnan(z))
            assert_near(stage->shot.z[i] + LV_TERRAIN_NUDGE, z, 0.001);
    }
    stage->plan.hidden = 0;
    return (double)count_kind(stage, LV_KIND_SKY) / 4;
}

static double area_of(lv_rect rect) {
    return (rect.max.x - rect.min.x) * (rect.max.y - rect.min.y);
}

static void look_round_inside(site *s, studio *stage) {
    static const lv_vec3 eyes[] = {{2, -2.5, 0.9}, {-4, 0, -1.3}, {3.8, 1, -4.3}, {16, 0, -1.5}};
    for (size_t i = 0; i < 6 * LV_COUNT(eyes); i++) {
        const lv_vec3 eye = lv_transform_apply(s->inn, eyes[i / 6]);
        shoot(stage, (lv_camera){eye, 60.0 * (double)i, i / 6 % 3 ? -10 : -48, 80}, 96, 96);
        assert_int_equal(count_kind(stage, LV_KIND_SKY) + count_kind(stage, LV_KIND_TERRAIN) +
                             count_kind(stage, LV_KIND_WATER) + count_kind(stage, LV_KIND_SCENERY),
                         0);
    }
}

static void walk_to(site *s, lv_character *character, double x, double y, double z) {
    const bool is_reached = lv_character_walk_to(&s->field.collision, character, lv_vec3_xy(place(s, x, y, 0)));
    const lv_vec3 feet = lv_transform_to_local(s->inn, feet_of(*character));
    CHECK(is_reached && (isnan(z) || fabs(feet.z - z) < 1e-5), "on the way to %g,%g,%g it ended at %f,%f,%f", x, y, z,
          feet.x, feet.y, feet.z);
}

// It heads for a point beyond the corner, and must end touching both walls.
static void walk_into_corner(site *s, lv_character *character, lv_vec3 corner, double east, double north) {
    assert_false(lv_character_walk_to(&s->field.collision, character,
                                      lv_vec3_xy(place(s, corner.x + east, corner.y + north, 0))));
    assert_near_vec3(lv_transform_to_local(s->inn, feet_of(*character)), 0.002, corner.x - east * LV_CHARACTER_RADIUS,
                     corner.y - north * LV_CHARACTER_RADIUS, corner.z);
}

static void walk_through_the_inn(site *s) {
    lv_character w = stand_at(&s->field, place(s, 0, 12, 9));
    walk_to(s, &w, 0, 0, 0);
    walk_to(s, &w, 4, -1, 0);
    walk_to(s, &w, 4, -2.6, 0);
    walk_to(s, &w, -3, -2.6, -3);
    walk_into_corner(s, &w, (lv_vec3){-5.8, -3.3, -3}, -1, -1);
    walk_to(s, &w, -3, 0, -3);
    walk_into_corner(s, &w, (lv_vec3){-5.8, 3.3, -3}, -1, 1);
    walk_to(s, &w, -3, -0.9, -3);
    walk_to(s, &w, 5, -0.9, -3);
    walk_into_corner(s, &w, (lv_vec3){5.8, -3.3, -3}, 1, -1);
    walk_into_corner(s, &w, (lv_vec3){5.8, 3.3, -3}, 1, 1);
    walk_to(s, &w, 5.3, -0.9, -3);
    walk_to(s, &w, 5, -0.9, -3);
    walk_to(s, &w, -3, -0.9, -3);
    walk_to(s, &w, -3, 2.6, -3);
    walk_to(s, &w, 3.8, 2.6, -6);
    walk_into_corner(s, &w, (lv_vec3){4.5, 3.3, -6}, 1, 1);
    walk_into_corner(s, &w, (lv_vec3){4.5, 0.2, -6}, 1, -1);
    walk_into_corner(s, &w, (lv_vec3){-1.5, 0.2, -6}, -1, -1);
    static const lv_vec2 way_out[] = {{3.8, 0.9}, {3.8, 2.6}, {-3, 2.6}, {-3, -2.6},
                                      {4, -2.6},  {4, -1},    {0, 0},    {0, 12}};
    for (size_t i = 0; i < LV_COUNT(way_out); i++)
        walk_to(s, &w, way_out[i].x, way_out[i].y, NAN);
    assert_near(w.floor, agreed_ground(s, lv_vec3_xy(w.base)), 1e-9);
}

// It steps on to the yard's apron on the high side, and drops in.
static void walk_into_the_yard(site *s) {
    const lv_transform yard = lv_world_contents(s->field.opened.world)->instances.items[1].transform;
    lv_character w = stand_at(&s->field, place(s, 23, 0, 9));
    walk_to(s, &w, 20.3, 0, NAN);
    assert_that(w.floor > lv_world_uncut_height_or(s->field.opened.world, lv_vec3_xy(w.base), NAN) + 0.039);
    const double floor = yard.origin.z - s->inn.origin.z - 3;
    walk_to(s, &w, 16, 0, floor);
    for (int corner = 0; corner < 4; corner++) {
        const double east = corner & 1 ? 1 : -1, north = corner & 2 ? 1 : -1;
        walk_into_corner(s, &w, (lv_vec3){16 + 4 * east, 3 * north, floor}, east, north);
    }
}

static void fly_away(site *s, studio *stage) {
    const lv_rect map = lv_grid_rect(lv_world_grid(stage->world));
    const int bx = (int)(s->at.x / 192), by = (int)(s->at.y / 192);
    lv_error err;
    assert_true(lv_frame_builder_has_block(stage->stage.frame_builder, bx, by));
    for (int step = 0; step < 60 && lv_frame_builder_has_block(stage->stage.frame_builder, bx, by); step++) {
        const lv_vec2 at = lv_vec2_lerp(s->at, map.max, 0.2 + step / 80.0);
        const lv_view view = lv_view_of(&(lv_camera){{at.x, at.y, 300}, 45, -20, 90}, 1600, 900);
        assert_ok(lv_frame_build(stage->stage.frame_builder, &view, &stage->plan, &err));
        agreed_ground(s, at);
    }
    assert_int_equal(lv_frame_builder_has_block(stage->stage.frame_builder, bx, by), !s->is_streamed);
}

static void check_coming_back(void **state, site *s) {
    open_site(s, true, false);
    studio stage = open_studio(state, s->field.opened.world);
    const double cutout = check_from_above(s, &stage);
    assert_near(cutout, area_of(INN_CUTOUT) + area_of(YARD_CUTOUT) + 16, 1.5);
    look_round_inside(s, &stage);
    walk_through_the_inn(s);
    walk_into_the_yard(s);

    const lv_camera camera = lv_camera_looking(place(s, 20, 14, 12), place(s, 10, 0, 0), 60);
    shoot(&stage, camera, 160, 120);
    lv_capture before = stage.shot;
    stage.shot = (lv_capture){0};
    fly_away(s, &stage);
    shoot(&stage, camera, 160, 120);
    assert_that(count_kind(&stage, LV_KIND_LINING) > 500);
    assert_memory_equal(before.z, stage.shot.z, lv_image_area(&before.image) * sizeof *before.z);
    assert_near(check_from_above(s, &stage), cutout, 0);
    walk_through_the_inn(s);
    lv_capture_free(&before);
    lv_collision_world_free(&s->field.collision);
    close_studio(&stage);
}

static void check_counting(void **state, site *s) {
    for (int yards = 3; yards >= 0; yards--) {
        const bool has_first = yards & 1, has_second = yards & 2;
        open_site(s, has_first, has_second);
        studio stage = open_studio(state, s->field.opened.world);
        check_from_above(s, &stage);
        assert_int_equal(!!isnan(agreed_ground(s, lv_vec3_xy(place(s, 13, 1, 0)))), has_first);
        assert_int_equal(!!isnan(agreed_ground(s, lv_vec3_xy(place(s, 13, -2.5, 0)))), has_first || has_second);
        assert_int_equal(!!isnan(agreed_ground(s, lv_vec3_xy(place(s, 12.2, -6, 0)))), has_second);
        assert_that(isnan(agreed_ground(s, lv_vec3_xy(place(s, 16, -8, 0)))));
        assert_that(isnan(agreed_ground(s, lv_vec3_xy(place(s, 16, -10, 0)))));
        lv_collision_world_free(&s->field.collision);
        close_studio(&stage);
    }
}

static void check_site(void **state, site s, int side, double (*height)(int gx, int gy)) {
    write_terrain("land.pgm", side, side, height);
    check_coming_back(state, &s);
    s.terrain_keys = ""; // growing a large map takes seconds each time
    check_counting(state, &s);
}

// It falls gently towards the inn's door, and rises towards its yard.
static double slope(int gx, int gy) {
    return 100 + 6 * sin((gx - 32) / 6.0) - 6 * sin((gy - 32) / 6.0) + 0.1 * ((gx * 7 + gy * 3) % 5);
}

static void streamed(void **state) {
    check_site(state, (site){", \"populate\": 3, \"villages\": 1", "", {769, 767}, true}, 769, slope);
}

static void loaded_whole(void **state) {
    check_site(state, (site){"", "", {769, 767}}, 41, slope);
}

// The pit's floor is a few decimetres above the sea.
static double island(int gx, int gy) {
    return lv_max(0, 26.4 - 0.4 * (gy - 32) - 0.3 * (pow(gx - 32, 2) + pow(gy - 32, 2)));
}

static void an_island_with_a_sea(void **state) {
    check_site(state, (site){"", ", \"water_level\": 20", {769, 767}}, 65, island);
}

static void the_demo(void **state) {
    site s = {0};
    open_field(&s.field, LV_DEMO, "");
    const lv_instances *instances = &lv_world_contents(s.field.opened.world)->instances;
    int inns = 0;
    for (const lv_instance *instance = instances->items; instance < instances->items + instances->count; instance++) {
        s.inn = instance->transform;
        if (instance->model == lv_builtin_id(LV_CELLAR_INN)) {
            walk_through_the_inn(&s);
            inns++;
        }
    }
    assert_in_range(inns, 1, 4);
    close_field(&s.field);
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
