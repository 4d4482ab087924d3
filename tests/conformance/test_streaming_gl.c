// Streaming with real GL: the final image, the upload rate and the number of draw calls.
#include "render/model_store.h"
#include "support/dat_worlds.h"
#include "support/large_world.h"
#include "support/maps.h"
#include "support/offscreen.h"
#include "support/png_writer.h"
#include "support/synthetic_world.h"

enum { WIDTH = 320, HEIGHT = 180 };

static lv_frame_stats stream_frame(offscreen_fixture *s, lv_camera camera) {
    lv_error err;
    const lv_view view = lv_view_of(&camera, WIDTH, HEIGHT);
    s->frame_options.is_streamed = true;
    s->list = lv_frame_build(s->session.frame_builder, &view, &s->frame_options, &err);
    lv_capture_free(&s->shot);
    assert_ok(s->list && lv_renderer_capture(s->session.renderer, s->list,
                                             (lv_draw_options){.probe = true, .is_streamed = true}, &s->shot, &err));
    lv_frame_stats stats = lv_renderer_stats(s->session.renderer);
    stats.pending += s->list->pending;
    return stats;
}

static void reopen_session(offscreen_fixture *s, lv_budget budget) {
    lv_error err;
    lv_render_request request = {s->session.options};
    request.session.budget = budget;
    lv_render_session_close(&s->session);
    assert_ok(lv_render_session_open(&s->session, s->world, &request, &err));
}

static lv_image take_image(offscreen_fixture *s) {
    const lv_image image = s->shot.image;
    s->shot.image = (lv_image){0};
    return image;
}

static void assert_shows(const offscreen_fixture *s, const lv_image *wanted) {
    assert_that(memcmp(s->shot.image.pixels, wanted->pixels, lv_image_area(wanted) * sizeof(lv_rgba)) == 0);
}

static void the_streamed_image_converges_to_the_screenshot_with_any_thread_count_and_budget(void **state) {
    warnings warned = {0};
    write_large_world(SIX_BY_SIX, 3);
    offscreen_fixture s = open_offscreen(state, open_world(".", &warned));
    const double ground = lv_world_height_or(s.world, (lv_vec2){32556, 34600}, NAN);
    const lv_camera town = lv_camera_look_at((lv_vec3){32556, 34560, ground + 8}, (lv_vec3){32556, 34600, ground}, 60);
    shoot(&s, town, WIDTH, HEIGHT);
    assert_that(count_kind(&s, LV_KIND_BUILDING) > 1000);
    const size_t fully_resident = lv_renderer_stats(s.session.renderer).resident;
    lv_image wanted = take_image(&s);

    const lv_budget budgets[] = {{.threads = 1}, {.bytes = 2, .threads = 16}};
    for (size_t i = 0; i < LV_COUNT(budgets); i++) {
        reopen_session(&s, budgets[i]);
        for (int visit = 0; visit < 2; visit++) {
            assert_int_equal(stream_frame(&s, town).pending > 0, !visit || budgets[i].bytes);
            while (stream_frame(&s, town).pending)
                assert_that(count_kind(&s, LV_KIND_TERRAIN) > 1000);
            assert_shows(&s, &wanted);
            stream_frame(&s, top(0, 0, 1, 1));
            const bool has_evicted_most = stream_frame(&s, top(0, 0, 1, 1)).resident < fully_resident / 4;
            assert_int_equal(has_evicted_most, budgets[i].bytes > 0);
        }
    }
    lv_image_free(&wanted);
    close_offscreen(&s);
}

static double flat(int gx, int gy) {
    return 0;
}

static unsigned stripes(int col, int row, int channel) {
    return channel == 1 && col % 64 < 32 ? 255 : 0;
}

static unsigned shade;

static unsigned shaded(int col, int row, int channel) {
    return channel ? shade : 255;
}

// Writes NAME.obj and NAME.mtl: a 10 m square that is textured with NAME.png.
static void write_sign(const char *name) {
    char path[64];
    snprintf(path, sizeof path, "%s.mtl", name);
    write_printf(path, "newmtl a\nKd 1 1 1\nmap_Kd %s.png\n", name);
    snprintf(path, sizeof path, "%s.obj", name);
    write_printf(path,
                 "mtllib %s.mtl\nusemtl a\nv 0 1 0\nv 10 1 0\nv 10 1 -10\nv 0 1 -10\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                 "f 1/1 2/2 3/3 4/4\n",
                 name);
}

// Opens a scene with `count` signs in rows of 20, which cycle through `models` different models.
static offscreen_fixture open_signs(void **state, opened *o, int count, int models) {
    write_terrain("land.pgm", 17, 17, flat);
    lv_bytes text = {0};
    put_text(&text, "{\"terrain\": {\"heightmap\": \"land.pgm\", \"height_range\": [0, 655.35]}, \"objects\": [");
    for (int i = 0; i < count; i++)
        put_text(&text, "%s{\"model\": \"sign%d.obj\", \"position\": [%d, %d]}", i ? "," : "", i % models,
                 12 * (i % 20), 12 * (i / 20));
    put_text(&text, "]}");
    save_bytes("signs.json", &text);
    must_open(o, "signs.json", "");
    return open_offscreen(state, o->world);
}

static void a_large_texture_is_uploaded_in_slices_and_only_when_near(void **state) {
    enum { SIDE = 2048, BYTES = 4 * SIDE * SIDE };
    write_png("sign0.png", (png_layout){SIDE, SIDE, 8, PNG_COLOR_TYPE_RGB}, stripes);
    write_sign("sign0");
    opened o;
    offscreen_fixture s = open_signs(state, &o, 1, 1);
    shoot(&s, top(0, 0, 320, 180), WIDTH, HEIGHT);
    assert_in_range(lv_renderer_stats(s.session.renderer).resident, 1, BYTES / 100);

    size_t uploaded = 0;
    for (lv_frame_stats stats = {.pending = 1}; stats.pending; uploaded += stats.uploaded) {
        stats = stream_frame(&s, top(0, 0, 10, 10));
        assert_in_range(stats.uploaded, 0, LV_UPLOAD_BUDGET + 4 * SIDE);
        assert_int_equal(count_kind(&s, LV_KIND_OBJECT), WIDTH * HEIGHT);
    }
    assert_in_range(uploaded, BYTES, 2 * BYTES);
    for (size_t i = 2; i < lv_image_area(&s.shot.image); i += 5) // the middle of each stripe
        assert_int_equal(s.shot.image.pixels[i].g > 100, i % 10 == 2);
    close_offscreen(&s);
}

static size_t gl_calls;

// Intercepts a GL draw function and counts its calls, to verify the renderer's own statistics.
#define SPY(name, parameters, arguments)                                                                               \
    static __typeof__(glad_debug_gl##name) real_##name;                                                                \
    static void spy_##name parameters {                                                                                \
        gl_calls++;                                                                                                    \
        real_##name arguments;                                                                                         \
    }
#define INSTALL_SPY(name) (real_##name = glad_debug_gl##name, glad_debug_gl##name = spy_##name)
SPY(DrawArrays, (GLenum a, GLint b, GLsizei c), (a, b, c))
SPY(MultiDrawArrays, (GLenum a, const GLint *b, const GLsizei *c, GLsizei d), (a, b, c, d))
SPY(MultiDrawElementsIndirect, (GLenum a, GLenum b, const void *c, GLsizei d, GLsizei e), (a, b, c, d, e))
SPY(DrawElementsInstancedBaseVertex, (GLenum a, GLsizei b, GLenum c, const void *d, GLsizei e, GLint f),
    (a, b, c, d, e, f))

static size_t calls_for_signs(void **state, int count, int models) {
    opened o;
    offscreen_fixture s = open_signs(state, &o, count, models);
    INSTALL_SPY(DrawArrays);
    INSTALL_SPY(MultiDrawArrays);
    INSTALL_SPY(MultiDrawElementsIndirect);
    INSTALL_SPY(DrawElementsInstancedBaseVertex);
    gl_calls = 0;
    shoot(&s, top(0, 0, 320, 240), 320, 240);
    assert_int_equal(count_kind(&s, LV_KIND_OBJECT), 100 * count);
    for (int i = 1; i < models; i++) // each model has its own texture
        assert_that(s.shot.image.pixels[235 * 320 + 12 * i + 5].g > s.shot.image.pixels[235 * 320 + 12 * i - 7].g);
    assert_int_equal(lv_renderer_stats(s.session.renderer).calls, gl_calls);
    close_offscreen(&s);
    return gl_calls;
}

static void draw_calls_grow_with_neither_instances_nor_far_textures(void **state) {
    for (unsigned i = 0; i < 10; i++) {
        char name[16];
        shade = 20 * i;
        snprintf(name, sizeof name, "sign%u.png", i);
        write_png(name, (png_layout){64, 64, 8, PNG_COLOR_TYPE_RGB}, shaded);
        *strchr(name, '.') = '\0';
        write_sign(name);
    }
    const size_t for_one = calls_for_signs(state, 1, 1);
    assert_int_equal(calls_for_signs(state, 400, 1), for_one);
    // Plain GL 3.3 needs a call for each side of each mesh, and each shot here draws twice.
    assert_int_equal(calls_for_signs(state, 400, 10), for_one + (*state ? 4 * 9 : 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_streamed_image_converges_to_the_screenshot_with_any_thread_count_and_budget),
        cmocka_unit_test(a_large_texture_is_uploaded_in_slices_and_only_when_near),
        cmocka_unit_test(draw_calls_grow_with_neither_instances_nor_far_textures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + cmocka_run_group_tests(tests, without_clip_control, NULL);
}
