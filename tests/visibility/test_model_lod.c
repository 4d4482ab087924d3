// Tests LOD selection, invisible markers and billboards.
#include <float.h>

#include "layers/dat/models.h"
#include "support/dat_worlds.h"
#include "visibility/model_lod.h"

enum { LOD_OWNER = 0x01000001, NEAR = 0x01000002, MIDDLE = 0x01000003, FAR = 0x01000004, SETUP = 0x02000001 };
enum { LEVELS = 0x11000001, SURFACE = 0x08000001 };

#define LAST_LEVEL ((lv_dat_degrade_level){0, 1, FLT_MAX, FLT_MAX, FLT_MAX})

// Each mesh is a square whose red channel is the last digit of its id. The Setup has LOD_OWNER at twice the size, 3 m
// up.
static lv_world *open_with(const lv_dat_degrade_level *levels, uint32_t count) {
    lv_dat_part part = {LOD_OWNER, {{0, 0, 3}, LV_NO_ROTATION}, {2, 2, 2}};
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, landblock_record(0, 0, 0, 1));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, square_of(LOD_OWNER, (square_options){SURFACE, .degrade = LEVELS}),
              square_of(NEAR, (square_options){SURFACE + 1}), square_of(MIDDLE, (square_options){SURFACE + 2}),
              square_of(FAR, (square_options){SURFACE + 3}),
              setup_of(SETUP, &(lv_dat_setup){.part_count = 1, .parts = &part}),
              surface_record(SURFACE, 1, 0x010000, 0), surface_record(SURFACE + 1, 1, 0x020000, 0),
              surface_record(SURFACE + 2, 1, 0x030000, 0), surface_record(SURFACE + 3, 1, 0x040000, 0),
              degrade_of(LEVELS, levels, count), region_record(36, 0));
    static warnings warned;
    return open_world(".", &warned);
}

// The one mesh that is selected for an instance. Its model is NULL if none is.
static lv_draw_instance seen_from(lv_world *world, lv_instance instance, lv_camera camera, bool is_retail) {
    const lv_view view = lv_view_of(&camera, 1280, 720);
    lv_draw_items items = {0};
    assert_true(lv_lod_select(
        &(lv_lod_context){.view = &view, .quality = lv_quality_preset(LV_QUALITY_MEDIUM), .is_retail = is_retail},
        &instance, lv_assets_model(lv_world_assets(world), instance.model), 100, &items));
    assert_in_range(items.count, 0, 1);
    const lv_draw_instance placed = items.count ? items.items->placed : (lv_draw_instance){0};
    free(items.items);
    return placed;
}

static lv_instance instance_of(uint32_t model, double heading) {
    return lv_dat_instance(LV_KIND_OBJECT, (lv_dat_placed){model, {{12, 12, 0}, lv_quat_heading(heading)}}, 0, 0);
}

static uint32_t mesh_at(lv_world *world, uint32_t model, double distance, bool is_retail) {
    const lv_camera camera = {.eye = {12, 12 - distance, 0}, .fov = 60};
    const lv_model *mesh = seen_from(world, instance_of(model, 0), camera, is_retail).model;
    return mesh ? 0x01000000U | mesh->vertices.items->colour.r : 0;
}

static void retail_mode_changes_lod_at_98_and_114_metres_and_draws_nothing_past_440(void **state) {
    const lv_dat_degrade_level levels[] = {
        {NEAR, 1, 10, 20, 48}, {MIDDLE, 1, 30, 50, 64}, {FAR, 1, 90, 200, 390}, LAST_LEVEL};
    lv_world *world = open_with(levels, 4);
    const struct {
        double distance;
        uint32_t mesh;
    } cases[] = {{0, NEAR}, {97.9, NEAR}, {98, MIDDLE}, {113.9, MIDDLE}, {114, FAR}, {439.9, FAR}, {440, 0}};
    for (size_t i = 0; i < LV_COUNT(cases); i++) {
        assert_int_equal(mesh_at(world, LOD_OWNER, cases[i].distance, true), cases[i].mesh);
        assert_int_equal(mesh_at(world, SETUP, 2 * cases[i].distance, true), cases[i].mesh);
    }
    // Retail mode measures horizontally, so an instance is near when it is seen from high above its cell.
    assert_int_equal(seen_from(world, instance_of(LOD_OWNER, 0), (lv_camera){{12, 12, 900}, 0, -90, 60}, true)
                         .model->vertices.items->colour.r,
                     2);

    assert_int_equal(mesh_at(world, LOD_OWNER, 290, false), NEAR);
    assert_int_equal(mesh_at(world, LOD_OWNER, 300, false), MIDDLE);
    assert_int_equal(mesh_at(world, LOD_OWNER, 1e6, false), FAR);
    assert_int_equal(seen_from(world, instance_of(LOD_OWNER, 0), (lv_camera){.eye = {12, -900, 0}, .fov = 5}, false)
                         .model->vertices.items->colour.r,
                     2);
    lv_world_close(world);
}

static void a_marker_is_never_drawn(void **state) {
    const lv_dat_degrade_level levels[] = {{NEAR, 1, 0, 0, 0}, LAST_LEVEL};
    lv_world *world = open_with(levels, 2);
    assert_true(lv_model_is_empty(lv_assets_model(lv_world_assets(world), LOD_OWNER)) &&
                lv_model_is_empty(lv_assets_model(lv_world_assets(world), SETUP)));
    lv_world_close(world);
}

static void a_billboard_faces_the_eye_about_the_axis_of_its_mode(void **state) {
    // The instance faces east, so its own X axis points south. The line of sight is (1, 2, 2) / 3.
    const lv_camera camera = {.eye = {11, 10, 1}, .fov = 60};
    const double a = 1 / sqrt(5), b = 2 / sqrt(5), c = sqrt(0.5);
    const lv_vec3 wanted[][2] = {
        // The expected directions of its X and Y axes.
        [1] = {{0, -1, 0}, {1, 0, 0}},  [2] = {{b, -a, 0}, {1 / 3.0, 2 / 3.0, 2 / 3.0}},
        [3] = {{0, -1, 0}, {b, 0, -a}}, [4] = {{0, c, c}, {1, 0, 0}},
        [5] = {{b, -a, 0}, {a, b, 0}},
    };
    for (uint32_t mode = 1; mode <= 5; mode++) {
        lv_world *world = open_with(&(lv_dat_degrade_level){NEAR, mode, 1, 2, 3}, 1);
        const lv_transform transform = seen_from(world, instance_of(SETUP, 90), camera, false).transform;
        assert_near_vec3(transform.origin, 1e-9, 12, 12, 3);
        CHECK(lv_vec3_distance(lv_quat_rotate(transform.rotation, (lv_vec3){1, 0, 0}), wanted[mode][0]) < 1e-6 &&
                  lv_vec3_distance(lv_quat_rotate(transform.rotation, (lv_vec3){0, 1, 0}), wanted[mode][1]) < 1e-6,
              "mode %u", mode);
        assert_near(lv_assets_model(lv_world_assets(world), SETUP)->bounds.max.x, mode == 1 ? 2 : sqrt(8),
                    1e-6); // the bounds allow for any rotation
        lv_world_close(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(retail_mode_changes_lod_at_98_and_114_metres_and_draws_nothing_past_440),
        cmocka_unit_test(a_marker_is_never_drawn),
        cmocka_unit_test(a_billboard_faces_the_eye_about_the_axis_of_its_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
