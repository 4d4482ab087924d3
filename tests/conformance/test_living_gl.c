// What is drawn of a living dat world, against poses that ACE's animation code gave.
#include "scene/open.h"
#include "support/offscreen.h"

enum { SIDE = 11, MIDDLE = SIDE * SIDE / 2 };

static offscreen_fixture fair;

static int open_fair(void **state) {
    lv_error err;
    lv_world *world = lv_world_open(FAIR, &(lv_open_options){.content = FAIR "/content", .show_hidden = true}, &err);
    assert_ok(world);
    fair = open_offscreen(state, world);
    return 0;
}

static int close_fair(void **state) {
    close_offscreen(&fair);
    return 0;
}

static lv_vec3 point_at(const lv_csv *row, size_t first) {
    return (lv_vec3){number_in(row, first), number_in(row, first + 1), number_in(row, first + 2)};
}

static void look(lv_vec3 eye, lv_vec3 target, double clock) {
    fair.frame_options.clock = clock;
    fair.frame_options.eye = (lv_room_location){0};
    shoot(&fair, lv_camera_look_at(eye, target, 1), SIDE, SIDE);
}

static void check_sight(void *context, const lv_csv *row) {
    const lv_vec3 eye = point_at(row, 3), target = point_at(row, 6);
    if (!strcmp(lv_csv_field(row, 0), "far-dungeon")) // which is without the content
        return;
    look(eye, target, number_in(row, 2));
    const bool is_there = !strcmp(lv_kind_name(fair.shot.kinds[MIDDLE]), lv_csv_field(row, 9)) &&
                          fabs(fair.shot.z[MIDDLE] - target.z) < 0.1;
    const lv_rgba c = fair.shot.image.pixels[MIDDLE];
    const char hue = c.r >= c.g && c.r >= c.b ? 'r' : c.g >= c.b ? 'g' : 'b', wanted_hue = *lv_csv_field(row, 11);
    CHECK(is_there == (number_in(row, 10) != 0) && (!wanted_hue || hue == wanted_hue), "%s %s", lv_csv_field(row, 0),
          lv_csv_field(row, 1));
}

static void poses_doors_clothes_and_scrolling_are_as_expected(void **state) {
    for_each_csv_row(FAIR "/expected/sights.csv", check_sight, NULL);
}

static void check_particle(void *context, const lv_csv *row) {
    look(point_at(row, 1), point_at(row, 4), 20);
    const lv_rgba with = fair.shot.image.pixels[MIDDLE];
    const float z = fair.shot.z[MIDDLE];
    fair.list->particles.count = 0;
    for (size_t i = 0; i < fair.list->interiors.count; i++)
        fair.list->interiors.items[i].particles.count = 0;
    draw(&fair, false);
    const lv_rgba without = fair.shot.image.pixels[MIDDLE];
    CHECK((abs(with.r - without.r) + abs(with.g - without.g) + abs(with.b - without.b) > 12) ==
              (number_in(row, 7) != 0),
          "%s", lv_csv_field(row, 0));
    assert_memory_equal(&z, &fair.shot.z[MIDDLE], sizeof z);
}

static void particles_change_the_colour_and_not_the_height(void **state) {
    for_each_csv_row(FAIR "/expected/particles.csv", check_particle, NULL);
}

static void a_frame_moves_only_if_something_in_it_does(void **state) {
    look((lv_vec3){32545, 34640, 70}, (lv_vec3){32545, 34672, 68}, 10);
    assert_true(fair.list->is_moving);
    look((lv_vec3){32480, 34580, 70}, (lv_vec3){32478, 34578, 59}, 10);
    assert_that(!fair.list->is_moving && !fair.list->particles.count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_doors_clothes_and_scrolling_are_as_expected),
        cmocka_unit_test(particles_change_the_colour_and_not_the_height),
        cmocka_unit_test(a_frame_moves_only_if_something_in_it_does),
    };
    return cmocka_run_group_tests(tests, open_fair, close_fair);
}
