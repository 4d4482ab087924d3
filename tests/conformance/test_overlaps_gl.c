// Instances that overlap several rooms or portals, a dungeon far from its landblock, and scene objects in dat rooms.
#include "physics/raycast.h"
#include "support/offscreen.h"
#include "support/physics_fixture.h"
#include "support/scans.h"
#include "world/places.h"

#define EXPECTED FAIR "/expected/"
#define BOX_HEIGHT 0.9

static lv_vec3 point_at(const lv_csv *row, size_t first) {
    return (lv_vec3){strtod(lv_csv_field(row, first), NULL), strtod(lv_csv_field(row, first + 1), NULL),
                     strtod(lv_csv_field(row, first + 2), NULL)};
}

// The field of view is so narrow that the room or cell that owns the instance is mostly culled. A ray cast must agree.
static void assert_seen(const char *path, lv_vec3 eye, lv_vec3 look, const char *kind) {
    physics_fixture f;
    open_physics_fixture(&f, path, "");
    const lv_hit hit = lv_raycast(&f.collision, eye, lv_vec3_sub(look, eye), LV_ALL_KINDS);
    lv_collision_world_free(&f.collision);
    offscreen_fixture s = open_offscreen(&(void *){NULL}, f.opened.world);
    shoot(&s, lv_camera_look_at(eye, look, 10), 11, 11);
    assert_string_equal(lv_kind_name(hit.kind), kind);
    assert_string_equal(lv_kind_name(s.shot.kinds[60]), kind);
    assert_near(lv_vec3_distance(hit.point, look), 0, 0.01);
    assert_near(s.shot.z[60], look.z, 0.1);
    close_offscreen(&s);
}

static void check_sight_line(void *context, const lv_csv *row) {
    if (!strcmp(lv_csv_field(row, 0), "overlap") || !strcmp(lv_csv_field(row, 0), "far-dungeon"))
        assert_seen(FAIR, point_at(row, 3), point_at(row, 6), lv_csv_field(row, 9));
}

static void instances_are_seen_from_every_cell_that_they_reach(void **state) {
    for_each_csv_row(EXPECTED "sights.csv", check_sight_line, NULL);
}

typedef struct walk {
    physics_fixture field;
    lv_character character;
    char name[32];
} walk;

static void check_waypoint(void *context, const lv_csv *row) {
    walk *w = context;
    if (strcmp(w->name, lv_csv_field(row, 0)) != 0)
        w->character = stand_at(&w->field, point_at(row, 1));
    snprintf(w->name, sizeof w->name, "%s", lv_csv_field(row, 0));
    const lv_vec3 wanted = point_at(row, 4); // the columns are: reached, final x and final y
    const bool has_reached = lv_character_walk_to(&w->field.collision, &w->character, lv_vec3_xy(point_at(row, 1)));
    CHECK(has_reached == (wanted.x != 0), "%s", w->name);
    assert_near_vec3(feet_of(w->character), 0.1, wanted.y, wanted.z, point_at(row, 1).z);
}

static void instances_are_solid_in_every_cell_that_they_reach(void **state) {
    walk w = {0};
    open_physics_fixture(&w.field, FAIR, "");
    for_each_csv_row(EXPECTED "routes.csv", check_waypoint, &w);
    close_physics_fixture(&w.field);
}

static void the_rooms_in_a_region_are_found_however_far_their_landblock_is(void **state) {
    physics_fixture f;
    open_physics_fixture(&f, FAIR, "");
    const lv_block_range range =
        lv_world_blocks_with_rooms_in(f.opened.world, (lv_rect){{32320, 34680}, {32330, 34690}});
    assert_that(range.first_bx == 0xA8 && range.last_bx == 0xA8 && range.last_by == 0xBD);
    close_physics_fixture(&f);
}

static void write_box_scene(const char *position) {
    write_box("box.obj", (lv_aabb){{-0.4, -0.4, 0}, {0.4, 0.4, BOX_HEIGHT}});
    write_printf("scene.json",
                 "{\"terrain\": {\"dat\": \"" FAIR "\"}, \"objects\": [{\"name\": \"box\", \"model\": \"box.obj\","
                 " \"up\": \"z\", \"position\": %s}]}",
                 position);
}

static void write_box_at(lv_vec3 p) {
    char position[128];
    snprintf(position, sizeof position, "[%.17g, %.17g, %.17g]", p.x, p.y, p.z);
    write_box_scene(position);
}

static void check_box(void *context, const lv_csv *row) {
    const lv_vec3 base = point_at(row, 2), start = point_at(row, 5);
    write_box_at(base);
    assert_seen("scene.json", lv_vec3_add(start, (lv_vec3){0, 0, LV_EYE_HEIGHT}),
                lv_vec3_add(base, (lv_vec3){0, 0, BOX_HEIGHT}), "object");
    physics_fixture f;
    open_physics_fixture(&f, "scene.json", "");
    assert_int_equal(lv_world_contents(f.opened.world)->instances.items->room, strtoul(lv_csv_field(row, 1), NULL, 16));
    lv_character character = stand_at(&f, start);
    lv_character_walk_to(&f.collision, &character, lv_vec3_xy(base));
    assert_that(lv_vec3_distance(feet_of(character), base) > 0.8);
    close_physics_fixture(&f);

    const lv_scan_options here = {.has_region = true,
                                  .region = lv_rect_grow((lv_rect){lv_vec3_xy(base), lv_vec3_xy(base)}, 1)};
    assert_found(scan_path("scene.json", here), "");
    char wanted[64];
    const double lift = strtod(lv_csv_field(row, 8), NULL);
    snprintf(wanted, sizeof wanted, "floating box %.2f", lift);
    write_box_at(lv_vec3_add(base, (lv_vec3){0, 0, lift}));
    assert_found(scan_path("scene.json", here), wanted);
}

static void a_scenes_object_is_seen_solid_and_audited_in_its_room(void **state) {
    for_each_csv_row(EXPECTED "spots.csv", check_box, NULL);
}

static void an_object_in_a_dungeon_is_not_hit_from_outdoors(void **state) {
    write_box_at((lv_vec3){32862, 34938, -12});
    physics_fixture f;
    open_physics_fixture(&f, "scene.json", "");
    assert_int_equal(
        lv_raycast(&f.collision, (lv_vec3){32862, 34938, 500}, (lv_vec3){0, 0, -1}, LV_KINDS_OF(LV_KIND_OBJECT)).kind,
        LV_KIND_SKY);
    close_physics_fixture(&f);
}

static void a_loc_line_must_name_a_room_that_contains_it(void **state) {
    opened o;
    write_box_scene("\"2847146241 [110 26 59.005]\"");
    must_open(&o, "scene.json", "");
    const lv_instance box = *lv_world_contents(o.world)->instances.items;
    assert_near_vec3(box.transform.origin, 1e-9, 32558, 34586, 59.005);
    assert_int_equal(box.room, 0xA9B40101);
    const char *const lines[][2] = {{"0xA9B40F01 [110 26 59]", "is not in the file"},
                                    {"0xA9B40101 [110 26 99]", "not in room 0xA9B40101"},
                                    {"0xA9B40101 [170 26 59]", "not in room 0xA9B40101"}};
    for (size_t i = 0; i < LV_COUNT(lines); i++) {
        lv_focus focus;
        lv_error err;
        warnings warned = {0};
        assert_ok(lv_places_locate(o.world, lines[i][0], log_to(&warned), &focus, &err));
        assert_contains(warned.text, lines[i][1]);
        assert_false(lv_places_find(o.world, lines[i][0], &focus, &err));
        char position[64];
        snprintf(position, sizeof position, "\"%s\"", lines[i][0]);
        write_box_scene(position);
        assert_not_opened("scene.json", "", lines[i][1]);
    }
    lv_world_close(o.world);
}

static void a_position_may_name_a_place_and_a_place_a_room(void **state) {
    opened o;
    write_text("scene.json", "{\"terrain\": {\"dat\": \"" FAIR "\"}, \"placement\": {\"position\": [100, 0, 0]},"
                             " \"places\": [{\"name\": \"Deep\", \"position\": \"0xA8BD0100\"}], \"objects\": ["
                             "{\"model\": \"builtin:crate\", \"position\": \"deep\"},"
                             "{\"model\": \"builtin:crate\", \"position\": \"32600, 34500\"}]}");
    must_open(&o, "scene.json", "");
    const lv_instance *instances = lv_world_contents(o.world)->instances.items;
    assert_that(instances[0].room == 0xA8BD0100 && instances[0].transform.origin.z == -18);
    assert_near_vec3(instances[1].transform.origin, 1e-9, 32500, 34500,
                     lv_world_height_or(o.world, (lv_vec2){32600, 34500}, NAN));
    lv_world_close(o.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instances_are_seen_from_every_cell_that_they_reach),
        cmocka_unit_test(instances_are_solid_in_every_cell_that_they_reach),
        cmocka_unit_test(the_rooms_in_a_region_are_found_however_far_their_landblock_is),
        cmocka_unit_test(a_scenes_object_is_seen_solid_and_audited_in_its_room),
        cmocka_unit_test(an_object_in_a_dungeon_is_not_hit_from_outdoors),
        cmocka_unit_test(a_loc_line_must_name_a_room_that_contains_it),
        cmocka_unit_test(a_position_may_name_a_place_and_a_place_a_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
