// Helpers that import a model file through a model cache and inspect the result.
#pragma once

#include "assets/model_cache.h"
#include "support/maps.h"
#include "support/png_writer.h"

typedef struct fixture {
    lv_inputs inputs;
    warnings warned;
    lv_model_cache model_cache;
} fixture;

static inline int set_up(void **state) {
    fixture *f = *state = calloc(1, sizeof *f);
    assert_that(f);
    f->model_cache.textures = (lv_texture_cache){.inputs = &f->inputs, .log = log_to(&f->warned)};
    return 0;
}

static inline int tear_down(void **state) {
    fixture *f = *state;
    lv_model_cache_free(&f->model_cache);
    lv_inputs_free(&f->inputs);
    free(f);
    return 0;
}

static inline const lv_imported_model *load(fixture *f, const char *name, bool is_z_up) {
    const lv_model_id id = lv_model_cache_load(
        &f->model_cache, &(lv_model_request){.name = name, .folder = ".", .is_z_up = is_z_up, .scale = 0.5});
    assert_that(id);
    return lv_model_cache_get(&f->model_cache, id);
}

static inline const lv_model *load_without_warnings(fixture *f, const char *name) {
    const lv_imported_model *loaded = load(f, name, false);
    CHECK(!f->warned.count, "%s", f->warned.text);
    return &loaded->model;
}

static inline lv_vec3 vec3_of(const float *v) {
    return (lv_vec3){v[0], v[1], v[2]};
}

static inline const lv_vertex *corner(const lv_model *model, size_t submesh_index, size_t index) {
    return &model->vertices.items[model->submeshes.items[submesh_index].indices.items[index]];
}

// Asserts that each corner's normal is that of its triangle, as the winding gives it.
static inline void assert_normals_match_winding(const lv_model *model) {
    for (size_t i = 0; i < model->submeshes.items[0].indices.count; i++) {
        const size_t first = i - i % 3;
        const lv_vec3 a = vec3_of(corner(model, 0, first)->position);
        const lv_vec3 n =
            lv_vec3_normalise(lv_vec3_cross(lv_vec3_sub(vec3_of(corner(model, 0, first + 1)->position), a),
                                            lv_vec3_sub(vec3_of(corner(model, 0, first + 2)->position), a)));
        assert_near_vec3(vec3_of(corner(model, 0, i)->normal), 1e-6, n.x, n.y, n.z);
    }
}

static inline lv_rgba first_pixel(const fixture *f, const lv_model *model, size_t submesh_index) {
    lv_image image;
    lv_error err;
    assert_that(model->submeshes.items[submesh_index].material.texture);
    assert_ok(lv_texture_cache_image(&f->model_cache.textures, model->submeshes.items[submesh_index].material.texture,
                                     &image, &err));
    const lv_rgba pixel = image.pixels[0];
    lv_image_free(&image);
    return pixel;
}

static inline unsigned ochre(int col, int row, int channel) {
    return channel == 3 ? 255 * (col < 2) : 200 - 70 * (unsigned)channel;
}

static inline unsigned dark_grey(int col, int row, int channel) {
    return 100;
}

static inline double area_of(const lv_model *model) {
    double area = 0;
    for (const lv_submesh *submesh = model->submeshes.items; submesh < model->submeshes.items + model->submeshes.count;
         submesh++)
        for (size_t i = 0; i < submesh->indices.count; i += 3)
            area += lv_vec3_length(lv_face_normal(model->vertices.items, &submesh->indices.items[i])) / 2;
    return area;
}

#define assert_uv(vertex, u, v) (assert_near((vertex)->uv[0], u, 1e-4), assert_near((vertex)->uv[1], v, 1e-4))

#define MODEL_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
