// A model, a building or a dungeon that is taken alone: its export, its picture and its floor plan.
#include "cli/run.h"
#include "support/dat_worlds.h"
#include "support/maps.h"
#include "tools/map/floor_plan.h"

enum { SIZE = 200 };

static result r;
static lv_error err;

// Exports an OBJ, and returns the bounds of its vertices with z up.
static lv_aabb exported_bounds(const char *words) {
    char line[256];
    lv_aabb bounds = LV_EMPTY_AABB;
    snprintf(line, sizeof line, "export %s -o out.obj", words);
    output_of(&r, line);
    FILE *file = fopen("out.obj", "r");
    assert_that(file);
    while (fgets(line, sizeof line, file)) {
        char *rest = line + 1;
        const double x = strtod(rest, &rest), up = strtod(rest, &rest), south = strtod(rest, &rest);
        if (strncmp(line, "v ", 2) == 0)
            bounds = lv_aabb_include(bounds, (lv_vec3){x, -south, up});
    }
    fclose(file);
    return bounds;
}

static void check_model(void *context, const double *cells, const char *last) {
    char words[64];
    snprintf(words, sizeof words, "VALE --model 0x%08X", (unsigned)cells[0]);
    const lv_aabb bounds = exported_bounds(words);
    assert_near_vec3(bounds.min, 0.001, cells[2], cells[3], cells[4]);
    assert_near_vec3(bounds.max, 0.001, cells[5], cells[6], cells[7]);
}

static void each_model_is_exported_with_the_bounds_that_another_reader_finds(void **state) {
    for_each_row(EXPECTED "models.csv", 8, check_model, NULL);
}

static void a_building_comes_with_its_cellar_and_names_its_surfaces(void **state) {
    const lv_aabb in_place = exported_bounds("VALE --building 0xA9B40107");
    const lv_aabb moved = exported_bounds("VALE --building 0xA9B40107 --at-origin");
    assert_near(in_place.min.z, 56, 0.03);
    assert_near(moved.min.z, -3, 0.03);
    assert_that(lv_aabb_distance(moved, (lv_vec3){0}) == 0 && lv_aabb_radius(moved) < 15);
    lv_bytes materials = read_file("out.mtl");
    assert_that(LV_PUSH(&materials, 0));
    assert_contains((const char *)materials.items, "newmtl 0x08000112\n");
    free(materials.items);
}

static void a_dungeon_is_found_by_room_landblock_or_name(void **state) {
    const lv_aabb by_room = exported_bounds(FAIR " --dungeon 0xA8BD0102");
    assert_near_vec3(by_room.min, 0.03, 32321, 34683, -18);
    assert_near_vec3(by_room.max, 0.03, 32331, 34709, -13.5);
    assert_near_vec3(exported_bounds(FAIR " --dungeon A8BD --at-origin").min, 0.03, -5, -13, 0);
    assert_near_vec3(exported_bounds(FAIR " --content " FAIR "/content --dungeon vault").max, 0.03, 32331, 34709,
                     -13.5);
    assert_rejected("export VALE --dungeon A7B2 -o out.obj", "dungeon");
    assert_rejected("export VALE --dungeon ABB6 -o out.png", "mesh");
    assert_rejected("export VALE --model 0x02000999 -o out.obj", "0x02000999");
}

// The file has y up.
static void a_model_file_keeps_its_coordinates(void **state) {
    write_box("box.obj", (lv_aabb){{10, 20, 3}, {12, 21, 7}});
    const lv_aabb bounds = exported_bounds("box.obj");
    assert_near_vec3(bounds.min, 1e-4, 10, -7, 20);
    assert_near_vec3(bounds.max, 1e-4, 12, -3, 21);
}

// The bounds of the pixels that differ from the background, as fractions of the picture.
static lv_aabb covered_by(const char *words) {
    char line[256];
    lv_aabb covered = LV_EMPTY_AABB;
    snprintf(line, sizeof line, "shot %s --size %dx%d -o out.png", words, SIZE, SIZE);
    output_of(&r, line);
    lv_image image = read_image("out.png");
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            if (abs(image.pixels[y * SIZE + x].r - image.pixels->r) +
                    abs(image.pixels[y * SIZE + x].b - image.pixels->b) >
                16)
                covered = lv_aabb_include(covered, (lv_vec3){x / (SIZE - 1.0), y / (SIZE - 1.0)});
    lv_image_free(&image);
    return covered;
}

static void a_subject_fills_its_picture_and_a_slice_removes_its_top(void **state) {
    static const char *const SUBJECTS[] = {"VALE --model 0x02000102", "VALE --dungeon ABB6",
                                           "VALE --building 0xA9B40100", "box.obj"};
    write_box("box.obj", (lv_aabb){{100, 200, 3}, {100.02, 200.01, 3.04}});
    for (size_t i = 0; i < LV_COUNT(SUBJECTS); i++) {
        const lv_aabb covered = covered_by(SUBJECTS[i]);
        CHECK(covered.min.x > 0 && covered.min.y > 0 && covered.max.x < 1 && covered.max.y < 1 &&
                  lv_aabb_radius(covered) > 0.3,
              "%s is badly framed", SUBJECTS[i]);
    }
    assert_that(covered_by("VALE --model 0x02000102 --slice 4").min.y >
                covered_by("VALE --model 0x02000102").min.y + 0.25);
}

static uint32_t room_at(const lv_world *world, const lv_floor_plan *plan, int floor, lv_vec2 point) {
    const lv_room *room = lv_floor_plan_room_at(world, plan, floor, point);
    return room ? room->id : 0;
}

static void a_plan_has_a_floor_for_the_cellar(void **state) {
    warnings warned;
    lv_world *world = open_world(VALE, &warned);
    lv_floor_plan plan;
    assert_ok(lv_floor_plan_open(world, 0xA9B40105, &plan, &err));
    assert_int_equal(plan.heights.count, 2);
    assert_that(lv_floor_plan_floor_at(&plan, 57.7) == 0 && lv_floor_plan_floor_at(&plan, 60.7) == 1);
    assert_int_equal(room_at(world, &plan, 0, (lv_vec2){32554, 34627.5}), 0xA9B40107);
    assert_int_equal(room_at(world, &plan, 1, (lv_vec2){32554, 34627.5}), 0xA9B40105);
    assert_int_equal(room_at(world, &plan, 1, (lv_vec2){32500, 34627.5}), 0);
    lv_floor_plan_free(&plan);
    lv_world_close(world);
}

// At ten pixels to the metre. The corridor of the fair's dungeon runs north from y 34693, and is 3 m wide.
static void a_plan_shows_walls_doorways_and_spawns(void **state) {
    output_of(&r, "map " FAIR " --content " FAIR
                  "/content --dungeon A8BD --region 32316,34690,32336,34710 --size 200x200 -o out.png");
    lv_image image = read_image("out.png");
    const lv_rgba wall = image.pixels[160 * SIZE + 85], doorway = image.pixels[170 * SIZE + 100],
                  floor = image.pixels[160 * SIZE + 100], spawn = image.pixels[30 * SIZE + 100],
                  paper = image.pixels[160 * SIZE + 20];
    assert_that(wall.r < 80 && doorway.b > doorway.r + 40 && floor.b < paper.b - 30 && spawn.r > 2 * spawn.g);
    lv_image_free(&image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_model_is_exported_with_the_bounds_that_another_reader_finds),
        cmocka_unit_test(a_building_comes_with_its_cellar_and_names_its_surfaces),
        cmocka_unit_test(a_dungeon_is_found_by_room_landblock_or_name),
        cmocka_unit_test(a_model_file_keeps_its_coordinates),
        cmocka_unit_test(a_subject_fills_its_picture_and_a_slice_removes_its_top),
        cmocka_unit_test(a_plan_has_a_floor_for_the_cellar),
        cmocka_unit_test(a_plan_shows_walls_doorways_and_spawns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
