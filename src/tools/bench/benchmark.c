#include "tools/bench/benchmark.h"

#include <stdio.h>
#include <stdlib.h>

#include "os/thread.h"

typedef struct benchmark_run {
    lv_render_session session;
    const lv_render_request *request;
    lv_frame_options frame;
    lv_frame_stats stats; // of the last frame. Its `pending` includes the draw list's
    size_t blocked;       // as in the draw list
} benchmark_run;

static bool draw_frame(benchmark_run *run, lv_camera camera, bool is_streamed, lv_error *err) {
    const lv_view view = lv_view_of(&camera, run->request->session.width, run->request->session.height);
    run->frame.is_streamed = is_streamed;
    const lv_draw_list *list = lv_frame_build(run->session.frame_builder, &view, &run->frame, err);
    const lv_draw_options options = {.no_nudge = run->request->no_nudge, .is_streamed = is_streamed};
    if (!list || !lv_renderer_draw_and_wait(run->session.renderer, list, options, err))
        return false;
    run->frame.eye = list->eye;
    run->stats = lv_renderer_stats(run->session.renderer);
    run->stats.pending += list->pending;
    run->blocked = list->blocked;
    return true;
}

// Draws the first view until nothing is pending.
static bool load_first_view(benchmark_run *run, lv_benchmark *result, lv_error *err) {
    bool ok = draw_frame(run, run->request->camera, true, err);
    result->first_image = lv_seconds_now();
    while (ok && run->stats.pending > run->blocked)
        ok = draw_frame(run, run->request->camera, true, err);
    result->near_ground = lv_seconds_now();
    while (ok && run->stats.pending)
        ok = draw_frame(run, run->request->camera, true, err);
    result->settled = lv_seconds_now();
    return ok;
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static bool time_frames(benchmark_run *run, const lv_world *world, const lv_benchmark_options *options, double *seconds,
                        lv_benchmark *result, lv_error *err) {
    for (long i = 0; i < options->frames; i++) {
        const double fraction = (double)(i + 1) / (double)options->frames;
        const lv_camera camera = lv_camera_path_at(world, &run->request->camera, fraction);
        run->frame.clock += 1 / LV_STEPS_PER_SECOND;
        if (options->is_preloaded && !draw_frame(run, camera, false, err))
            return false;
        const double start = lv_seconds_now();
        if (!draw_frame(run, camera, !options->is_preloaded, err))
            return false;
        seconds[i] = lv_seconds_now() - start;
        const lv_frame_stats a = result->max, b = run->stats;
        result->max = (lv_frame_stats){.calls = larger(a.calls, b.calls),
                                       .ranges = larger(a.ranges, b.ranges),
                                       .triangles = larger(a.triangles, b.triangles),
                                       .uploaded = larger(a.uploaded, b.uploaded),
                                       .late_tiles = larger(a.late_tiles, b.late_tiles),
                                       .pending = larger(a.pending, b.pending),
                                       .resident = larger(a.resident, b.resident)};
        result->whole_frames += !b.pending;
        if (options->on_frame)
            options->on_frame(options->context, fraction);
    }
    return true;
}

bool lv_benchmark_run(const lv_world *world, const lv_render_request *request, const lv_benchmark_options *options,
                      lv_benchmark *result, lv_error *err) {
    const size_t frames = (size_t)options->frames;
    double *seconds = calloc(frames, sizeof *seconds);
    benchmark_run run = {.request = request, .frame = request->frame};
    lv_render_request moving = *request;
    moving.session.is_interactive = true;
    bool ok = seconds ? lv_render_session_open(&run.session, world, &moving, err) : lv_out_of_memory(err);
    if (ok) {
        *result = (lv_benchmark){.quality = run.frame.quality = run.session.options.quality};
        snprintf(result->renderer, sizeof result->renderer, "%s", lv_context_renderer(run.session.context));
        ok = load_first_view(&run, result, err) && time_frames(&run, world, options, seconds, result, err);
    }
    if (ok) {
        lv_sort_doubles(seconds, frames);
        result->median = seconds[(frames - 1) / 2];
        result->p99 = seconds[(99 * frames - 1) / 100]; // by nearest rank
        result->worst = seconds[frames - 1];
    }
    lv_render_session_close(&run.session);
    free(seconds);
    return ok;
}
