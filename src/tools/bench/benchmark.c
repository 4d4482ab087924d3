#include "tools/bench/benchmark.h"

#include <stdio.h>
#include <stdlib.h>

#include "os/process_stats.h"
#include "tools/bench/camera_path.h"

typedef struct flight {
    lv_render_session stage;
    const lv_render_request *request;
    lv_frame_options plan;
    lv_frame_stats stats; // of the last frame, with all that it lacked
} flight;

static bool draw(flight *f, lv_camera camera, bool is_streamed, lv_error *err) {
    const lv_view view = lv_view_of(&camera, f->request->session.width, f->request->session.height);
    f->plan.is_streamed = is_streamed;
    const lv_draw_list *list = lv_frame_build(f->stage.frame_builder, &view, &f->plan, err);
    const lv_draw_options options = {.no_nudge = f->request->no_nudge, .is_streamed = is_streamed};
    if (!list || !lv_renderer_draw_and_wait(f->stage.renderer, list, options, err))
        return false;
    f->plan.eye = list->eye;
    f->stats = lv_renderer_stats(f->stage.renderer);
    f->stats.pending += list->pending;
    return true;
}

static bool settle(flight *f, lv_benchmark *benchmark, lv_error *err) {
    bool ok = draw(f, f->request->camera, true, err);
    benchmark->first_image = lv_seconds_now();
    while (ok && f->stats.pending)
        ok = draw(f, f->request->camera, true, err);
    benchmark->settled = lv_seconds_now();
    return ok;
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static bool fly(flight *f, const lv_world *world, const lv_benchmark_options *options, double *seconds,
                lv_benchmark *benchmark, lv_error *err) {
    for (long i = 0; i < options->frames; i++) {
        const double fraction = (double)(i + 1) / (double)options->frames;
        const lv_camera camera = lv_camera_path_at(world, &f->request->camera, fraction);
        if (options->is_preloaded && !draw(f, camera, false, err))
            return false;
        const double start = lv_seconds_now();
        if (!draw(f, camera, !options->is_preloaded, err))
            return false;
        seconds[i] = lv_seconds_now() - start;
        const lv_frame_stats a = benchmark->max, b = f->stats;
        benchmark->max = (lv_frame_stats){larger(a.calls, b.calls),         larger(a.ranges, b.ranges),
                                          larger(a.triangles, b.triangles), larger(a.uploaded, b.uploaded),
                                          larger(a.pending, b.pending),     larger(a.resident, b.resident)};
        benchmark->whole_frames += !b.pending;
        if (options->on_frame)
            options->on_frame(options->context, fraction);
    }
    return true;
}

bool lv_benchmark_run(const lv_world *world, const lv_render_request *request, const lv_benchmark_options *options,
                      lv_benchmark *benchmark, lv_error *err) {
    const size_t frames = (size_t)options->frames;
    double *seconds = calloc(frames, sizeof *seconds);
    flight f = {.request = request, .plan = request->frame};
    lv_render_request moving = *request;
    moving.session.is_moving = true;
    bool ok = seconds ? lv_render_session_open(&f.stage, world, &moving, err) : lv_out_of_memory(err);
    if (ok) {
        *benchmark = (lv_benchmark){.quality = f.plan.quality = f.stage.options.quality};
        snprintf(benchmark->renderer, sizeof benchmark->renderer, "%s", lv_context_renderer(f.stage.context));
        ok = settle(&f, benchmark, err) && fly(&f, world, options, seconds, benchmark, err);
    }
    if (ok) {
        lv_sort_numbers(seconds, frames);
        benchmark->median = seconds[(frames - 1) / 2];
        benchmark->p99 = seconds[(99 * frames - 1) / 100]; // by nearest rank
        benchmark->worst = seconds[frames - 1];
    }
    lv_render_session_close(&f.stage);
    free(seconds);
    return ok;
}
