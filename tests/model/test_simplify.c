// Generated levels of detail.
#include "model/simplify.h"
#include "support/check.h"

#define FLOOR_Z 0.25
#define RADIUS 5.0
#define MAX_PIXEL_ERROR 1.25

static lv_vertex on_ball(int around, int up, int steps, bool is_faceted) {
    const lv_vec3 direction = lv_vec3_direction(360.0 * around / steps, 170.0 * up / steps - 85);
    return lv_vertex_make(lv_vec3_scale(direction, RADIUS), is_faceted ? (lv_vec3){0, 0, 1} : direction,
                          (lv_vec2){0, 0}, (lv_rgba){255, 255, 255, 255});
}

// A faceted ball shares no vertex between faces, like a model that is all seams.
static lv_model ball(int steps, bool is_faceted) {
    lv_model model = {0};
    for (int i = 0; i < steps * steps; i++) {
        lv_vertex corners[4];
        for (int k = 0; k < 4; k++) {
            corners[k] = on_ball(i % steps + k / 2, i / steps + (k == 1 || k == 2), steps, is_faceted);
            corners[k].uv[0] = is_faceted ? (float)i : 0;
        }
        lv_model_add_polygon(&model, &(lv_material){.texture = 7}, corners, 4);
    }
    return model;
}

static void check_ball(bool is_faceted) {
    lv_model model = ball(120, is_faceted);
    lv_model_simplify(&model);
    assert_false(model.out_of_memory);
    const double radius = lv_vec3_distance(model.bounds.min, model.bounds.max) / 2;
    const lv_model *last = &model;
    for (; last->next_lod; last = last->next_lod) {
        const lv_model *mesh = last->next_lod;
        const double pixel = radius / last->next_lod_below;
        assert_in_range(lv_model_triangle_count(mesh), 1, lv_model_triangle_count(last) * 4 / 5);
        assert_int_equal(mesh->submeshes.items->material.texture, 7);
        assert_near(lv_vec3_max_component(lv_vec3_sub(mesh->bounds.max, model.bounds.max)), 0, MAX_PIXEL_ERROR * pixel);
        const uint32_t *indices = mesh->submeshes.items->indices.items;
        for (size_t i = 0; i < mesh->submeshes.items->indices.count; i += 3) {
            lv_vec3 middle = {0, 0, 0};
            for (size_t k = i; k < i + 3; k++)
                middle = lv_vec3_add_scaled(middle, lv_vertex_position(&mesh->vertices.items[indices[k]]), 1 / 3.0);
            assert_near(lv_vec3_length(middle), RADIUS, MAX_PIXEL_ERROR * pixel);
        }
    }
    assert_in_range(lv_model_triangle_count(last), 1, lv_model_triangle_count(&model) / 50);
    lv_model_free(&model);
}

static void lods_of_a_smooth_model_are_within_about_a_pixel(void **state) {
    check_ball(false);
}

static void lods_of_a_faceted_model_are_within_about_a_pixel(void **state) {
    check_ball(true);
}

// A floor that moved by a centimetre would sink into the ground.
static void lods_keep_floors_in_their_plane_and_keep_portals(void **state) {
    lv_model model = ball(40, true);
    for (int i = 0; i < 400; i++) {
        lv_vertex corners[4];
        for (int k = 0; k < 4; k++) {
            const int east = i % 20 + (k == 1 || k == 2), north = i / 20 + k / 2;
            corners[k] = lv_vertex_make((lv_vec3){east / 2.0 - RADIUS, north / 2.0 - RADIUS, FLOOR_Z},
                                        (lv_vec3){0, 0, 1}, (lv_vec2){i, 0}, (lv_rgba){1, 2, 3, 255});
        }
        lv_model_add_polygon(&model, &(lv_material){.texture = 7}, corners, 4);
    }
    assert_true(LV_PUSH(&model.portals, (lv_shell_portal){.doorway = 3}));
    lv_model_simplify(&model);
    assert_non_null(model.next_lod);
    for (const lv_model *mesh = model.next_lod; mesh; mesh = mesh->next_lod) {
        size_t on_floor = 0;
        for (const lv_vertex *v = mesh->vertices.items; v < mesh->vertices.items + mesh->vertices.count; v++) {
            on_floor += v->colour.r == 1;
            assert_that(v->colour.r != 1 || v->position[2] == FLOOR_Z);
        }
        assert_that(on_floor >= 3 && mesh->portals.count == 1 && mesh->portals.items->doorway == 3);
    }
    lv_model_free(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lods_of_a_smooth_model_are_within_about_a_pixel),
        cmocka_unit_test(lods_of_a_faceted_model_are_within_about_a_pixel),
        cmocka_unit_test(lods_keep_floors_in_their_plane_and_keep_portals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
