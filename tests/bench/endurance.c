// Half an hour over the full-size world, from town to town, drawn as the window draws. Does anything pile up?
#include <malloc.h>
#include <unistd.h>

#include "bench/bench.h"
#include "render/gl.h"
#include "render/render_session.h"
#include "scene/open.h"
#include "tools/bench/camera_path.h"
#include "visibility/framing.h"

enum { WIDTH = 640, HEIGHT = 360, LAP_SECONDS = 100, EARLY_LAPS = 3, ALL_LAPS = 18 };

enum { MAX_GL_NAMES = 1 << 20 };

typedef struct voyage {
    lv_world *world;
    lv_render_session stage;
    long frames;
} voyage;

typedef struct holdings {
    double resident_mib, heap_mib, gl_objects;
} holdings;

// Whether anything was still to come.
static bool draw(voyage *v, lv_camera camera) {
    const lv_view view = lv_view_of(&camera, WIDTH, HEIGHT);
    const lv_frame_options options = {v->stage.options.quality, .time_of_day = LV_DEFAULT_TIME_OF_DAY,
                                      .is_streamed = true};
    lv_error err;
    const lv_draw_list *list = lv_frame_build(v->stage.frame_builder, &view, &options, &err);
    assert_ok(list && lv_renderer_draw_and_wait(v->stage.renderer, list, (lv_draw_options){.is_streamed = true}, &err));
    v->frames++;
    return list->pending || lv_renderer_stats(v->stage.renderer).pending;
}

static lv_camera view_of_town(const voyage *v, size_t lap) {
    lv_focus focus;
    lv_error err;
    assert_ok(lv_places_find(v->world, lv_world_place(v->world, lap * 7 % lv_world_place_count(v->world))->name, &focus,
                             &err));
    return lv_frame_focus(v->world, &focus, LV_DEFAULT_FOV);
}

static void fly_lap(voyage *v, size_t lap) {
    const lv_camera first = view_of_town(v, lap);
    const double start = lv_seconds_now();
    while (lv_seconds_now() < start + LAP_SECONDS)
        draw(v, lv_camera_path_at(v->world, &first, lv_min((lv_seconds_now() - start) / LAP_SECONDS, 1)));
}

// Always over the first town, once it lacks nothing.
static holdings take_stock(voyage *v) {
    const lv_camera camera = view_of_town(v, 0);
    while (draw(v, camera))
        continue;
    holdings h = {0};
    for (GLuint name = 1; name < MAX_GL_NAMES; name++)
        h.gl_objects += glIsTexture(name) + glIsBuffer(name) + glIsVertexArray(name) + glIsFramebuffer(name) +
                        glIsRenderbuffer(name) + glIsProgram(name) + glIsShader(name);
    const struct mallinfo2 heap = mallinfo2();
    h.heap_mib = (double)(heap.uordblks + heap.hblkhd) / (1 << 20);
    lv_bytes sizes = read_file("/proc/self/statm"); // in pages: all, and then resident
    h.resident_mib = strtod(strchr(sizes.items, ' '), NULL) * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
    free(sizes.items);
    return h;
}

void bench_endurance(void) {
    lv_error err;
    voyage v = {0};
    v.world = lv_world_open(full_dat_world(), &(lv_open_options){0}, &err);
    assert_ok(v.world);
    lv_render_request request = {.session = {.width = WIDTH, .height = HEIGHT, .is_moving = true}};
    request.camera = view_of_town(&v, 0);
    assert_ok(lv_render_session_open(&v.stage, v.world, &request, &err));
    holdings early = {0}, now = {0};
    for (size_t lap = 0; lap < ALL_LAPS; lap++) {
        say_doing("flying for half an hour");
        fly_lap(&v, lap);
        if ((lap + 1) % EARLY_LAPS)
            continue;
        now = take_stock(&v);
        early = lap + 1 == EARLY_LAPS ? now : early;
        report_remark("%zu minutes, %ld frames: %.0f MiB resident, %.0f MiB allocated, %.0f GL objects",
                      (lap + 1) * LAP_SECONDS / 60, v.frames, now.resident_mib, now.heap_mib, now.gl_objects);
    }
    report_ratio("resident memory: after 30 minutes / after 5", now.resident_mib, early.resident_mib, "MiB", AT_MOST,
                 1.05);
    report_ratio("GL objects: after 30 minutes / after 5", now.gl_objects, early.gl_objects, "", AT_MOST, 1.05);
    lv_render_session_close(&v.stage);
    lv_world_close(v.world);
}
