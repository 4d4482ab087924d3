// Loading model files, and looking at what came of them.
#pragma once

#include "assets/model_cache.h"
#include "support/maps.h"
#include "support/png_writer.h"

typedef struct fixture {
    lv_inputs inputs;
    warnings warned;
    lv_shelf shelf;
} fixture;

static inline int set_up(void **state) {
    fixture *b = *state = calloc(1, sizeof *b);
    assert_that(b);
    b->shelf.swatches = (lv_swatches){&b->inputs, log_to(&b->warned)};
    return 0;
}

static inline int tear_down(void **state) {
    fixture *b = *state;
    lv_shelf_free(&b->shelf);
    lv_inputs_free(&b->inputs);
    free(b);
    return 0;
}

static inline const lv_shelf_model *load(fixture *b, const char *name, bool is_z_up) {
    const lv_model_id id = lv_shelf_load(&b->shelf, &(lv_shelf_request){name, ".", is_z_up, 0.5});
    assert_that(id);
    return lv_shelf_get(&b->shelf, id);
}

static inline const lv_model *load_sound(fixture *b, const char *name) {
    const lv_shelf_model *loaded = load(b, name, false);
    CHECK(!b->warned.count, "%s", b->warned.text);
    return &loaded->model;
}

static inline lv_vec3 vec3_of(const float *v) {
    return (lv_vec3){v[0], v[1], v[2]};
}

static inline const lv_vertex *corner(const lv_model *model, size_t part, size_t index) {
    return &model->vertices.items[model->parts.items[part].indices.items[index]];
}

// Each corner's normal is that of its triangle, as the winding gives it.
static inline void assert_flat_and_wound_alike(const lv_model *model) {
    for (size_t i = 0; i < model->parts.items[0].indices.count; i++) {
        const size_t first = i - i % 3;
        const lv_vec3 a = vec3_of(corner(model, 0, first)->position);
        const lv_vec3 n = lv_vec3_unit(lv_vec3_cross(lv_vec3_sub(vec3_of(corner(model, 0, first + 1)->position), a),
                                                     lv_vec3_sub(vec3_of(corner(model, 0, first + 2)->position), a)));
        assert_near_vec3(vec3_of(corner(model, 0, i)->normal), 1e-6, n.x, n.y, n.z);
    }
}

static inline lv_rgba first_pixel(const fixture *b, const lv_model *model, size_t part) {
    lv_image image;
    lv_error err;
    assert_that(model->parts.items[part].material.texture);
    assert_ok(lv_swatches_image(&b->shelf.swatches, model->parts.items[part].material.texture, &image, &err));
    const lv_rgba pixel = image.pixels[0];
    lv_image_free(&image);
    return pixel;
}

static inline unsigned ochre(int col, int row, int channel) {
    return channel == 3 ? 255 * (col < 2) : 200 - 70 * (unsigned)channel;
}

static inline unsigned dim(int col, int row, int channel) {
    return 100;
}

static inline double area_of(const lv_model *model) {
    double area = 0;
    for (const lv_model_part *part = model->parts.items; part < model->parts.items + model->parts.count; part++)
        for (size_t i = 0; i < part->indices.count; i += 3)
            area += lv_vec3_length(lv_face_normal(model->vertices.items, &part->indices.items[i])) / 2;
    return area;
}

#define assert_uv(vertex, u, v) (assert_near((vertex)->uv[0], u, 1e-4), assert_near((vertex)->uv[1], v, 1e-4))

#define MODEL_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
