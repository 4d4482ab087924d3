// A soak test for leaks: flies from town to town in the full-size world for half an hour, streaming as the viewer does.
#include <malloc.h>
#include <unistd.h>

#include "bench/bench.h"
#include "render/gl.h"
#include "render/render_session.h"
#include "scene/open.h"
#include "tools/bench/benchmark.h"
#include "visibility/framing.h"

enum { WIDTH = 640, HEIGHT = 360, LAP_SECONDS = 100, EARLY_LAPS = 3, ALL_LAPS = 18 };

enum { MAX_GL_NAMES = 1 << 20 };

typedef struct flight {
    lv_world *world;
    lv_render_session session;
    long frames;
} flight;

typedef struct resource_usage {
    double resident_mib, heap_mib, gl_objects;
} resource_usage;

// Returns true if any load is still pending.
static bool draw_frame(flight *f, lv_camera camera) {
    const lv_view view = lv_view_of(&camera, WIDTH, HEIGHT);
    const lv_frame_options options = {f->session.options.quality, .time_of_day = LV_DEFAULT_TIME_OF_DAY,
                                      .is_streamed = true};
    lv_error err;
    const lv_draw_list *list = lv_frame_build(f->session.frame_builder, &view, &options, &err);
    assert_ok(list && lv_renderer_draw(f->session.renderer, list, (lv_draw_options){.is_streamed = true}, &err));
    f->frames++;
    return list->pending || lv_renderer_stats(f->session.renderer).pending;
}

static lv_camera view_of_town(const flight *f, size_t lap) {
    lv_focus focus;
    lv_error err;
    assert_ok(lv_places_find(f->world, lv_world_place(f->world, lap * 7 % lv_world_place_count(f->world))->name, &focus,
                             &err));
    return lv_frame_focus(f->world, &focus, LV_DEFAULT_FOV);
}

static void fly_lap(flight *f, size_t lap) {
    const lv_camera first = view_of_town(f, lap);
    const double start = lv_seconds_now();
    while (lv_seconds_now() < start + LAP_SECONDS)
        draw_frame(f, lv_camera_path_at(f->world, &first, lv_min((lv_seconds_now() - start) / LAP_SECONDS, 1)));
}

// Always measures over the first town, once it is fully loaded, so that measurements are comparable.
static resource_usage measure_usage(flight *f) {
    const lv_camera camera = view_of_town(f, 0);
    while (draw_frame(f, camera))
        continue;
    resource_usage usage = {0};
    for (GLuint name = 1; name < MAX_GL_NAMES; name++)
        usage.gl_objects += glIsTexture(name) + glIsBuffer(name) + glIsVertexArray(name) + glIsFramebuffer(name) +
                            glIsRenderbuffer(name) + glIsProgram(name) + glIsShader(name);
    const struct mallinfo2 heap = mallinfo2();
    usage.heap_mib = (double)(heap.uordblks + heap.hblkhd) / (1 << 20);
    lv_bytes sizes = read_file("/proc/self/statm"); // the total size, then the resident size, in pages
    usage.resident_mib = strtod(strchr(sizes.items, ' '), NULL) * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
    free(sizes.items);
    return usage;
}

void bench_endurance(void) {
    lv_error err;
    flight f = {0};
    f.world = lv_world_open(full_dat_world(), &(lv_open_options){0}, &err);
    assert_ok(f.world);
    lv_render_request request = {.session = {.width = WIDTH, .height = HEIGHT, .is_interactive = true}};
    request.camera = view_of_town(&f, 0);
    assert_ok(lv_render_session_open(&f.session, f.world, &request, &err));
    resource_usage early = {0}, now = {0};
    for (size_t lap = 0; lap < ALL_LAPS; lap++) {
        show_status("flying for half an hour");
        fly_lap(&f, lap);
        if ((lap + 1) % EARLY_LAPS)
            continue;
        now = measure_usage(&f);
        early = lap + 1 == EARLY_LAPS ? now : early;
        report_remark("%zu minutes, %ld frames: %.0f MiB resident, %.0f MiB allocated, %.0f GL objects",
                      (lap + 1) * LAP_SECONDS / 60, f.frames, now.resident_mib, now.heap_mib, now.gl_objects);
    }
    report_ratio("resident memory: after 30 minutes / after 5", now.resident_mib, early.resident_mib, "MiB", AT_MOST,
                 1.05);
    report_ratio("GL objects: after 30 minutes / after 5", now.gl_objects, early.gl_objects, "", AT_MOST, 1.05);
    lv_render_session_close(&f.session);
    lv_world_close(f.world);
}
