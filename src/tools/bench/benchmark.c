#include "tools/bench/benchmark.h"

#include <stdio.h>
#include <stdlib.h>

#include "os/thread.h"
#include "render/cpu_timer.h"
#include "render/frame_pipeline.h"

typedef struct benchmark_run {
    lv_render_session session;
    lv_frame_pipeline pipeline;
    const lv_render_request *request;
    lv_frame_request next;
    lv_drawn_frame drawn;
} benchmark_run;

// What is measured in every frame.
enum { FRAME_SECONDS, CPU_SECONDS, BUILD_SECONDS, SCALE, SERIES };

static bool draw_frame(benchmark_run *run, lv_camera camera, bool is_streamed, lv_error *err) {
    run->next.view = lv_view_of(&camera, run->request->session.width, run->request->session.height);
    run->next.options.is_streamed = run->next.draw.is_streamed = is_streamed;
    if (!lv_frame_pipeline_draw(&run->pipeline, &run->session, &run->next, &run->drawn, err))
        return false;
    run->next.options.eye = run->drawn.eye;
    return true;
}

// Draws the first view until nothing is pending.
static bool load_first_view(benchmark_run *run, lv_benchmark *result, lv_error *err) {
    bool ok = draw_frame(run, run->request->camera, true, err);
    result->first_image = lv_seconds_now();
    while (ok && run->drawn.stats.pending > run->drawn.list->blocked)
        ok = draw_frame(run, run->request->camera, true, err);
    result->near_ground = lv_seconds_now();
    while (ok && run->drawn.stats.pending)
        ok = draw_frame(run, run->request->camera, true, err);
    result->settled = lv_seconds_now();
    return ok;
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static bool time_frames(benchmark_run *run, const lv_world *world, const lv_benchmark_options *options,
                        double *const series[SERIES], lv_benchmark *result, lv_error *err) {
    run->next.is_moving = true;
    if (!draw_frame(run, run->request->camera, true, err)) // which only fills the pipeline
        return false;
    for (long i = 0; i < options->frames; i++) {
        const double fraction = (double)(i + 1) / (double)options->frames;
        const lv_camera camera = lv_camera_path_at(world, &run->request->camera, fraction);
        run->next.options.clock += 1 / LV_STEPS_PER_SECOND;
        if (options->is_preloaded)
            lv_frame_pipeline_flush(&run->pipeline);
        if (options->is_preloaded && !draw_frame(run, camera, false, err))
            return false;
        const double start = lv_seconds_now();
        lv_cpu_timer_start();
        const bool ok = draw_frame(run, camera, !options->is_preloaded, err);
        series[CPU_SECONDS][i] = lv_cpu_timer_stop();
        if (!ok)
            return false;
        series[FRAME_SECONDS][i] = lv_seconds_now() - start;
        series[BUILD_SECONDS][i] = run->drawn.build_seconds;
        series[SCALE][i] = run->drawn.scale;
        const lv_frame_stats a = result->max, b = run->drawn.stats;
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

// Sorts the values. The percentiles are by nearest rank.
static lv_frame_times summarise(double *values, size_t count) {
    lv_sort_doubles(values, count);
    return (lv_frame_times){values[(count - 1) / 2], values[(99 * count - 1) / 100], values[count - 1]};
}

bool lv_benchmark_run(const lv_world *world, const lv_render_request *request, const lv_benchmark_options *options,
                      lv_benchmark *result, lv_error *err) {
    const size_t frames = (size_t)options->frames;
    double *values = calloc(SERIES * frames, sizeof *values), *series[SERIES];
    if (!values)
        return lv_out_of_memory(err);
    for (size_t i = 0; i < SERIES; i++)
        series[i] = &values[i * frames];
    benchmark_run run = {.request = request,
                         .next = {.options = request->frame,
                                  .draw.no_nudge = request->no_nudge,
                                  .is_fixed_size = options->is_fixed_size}};
    lv_render_request moving = *request;
    moving.session.is_interactive = true;
    bool ok = lv_render_session_open(&run.session, world, &moving, err);
    if (ok) {
        *result = (lv_benchmark){.quality = run.next.options.quality = run.session.options.quality};
        snprintf(result->renderer, sizeof result->renderer, "%s", lv_context_renderer(run.session.context));
        ok = load_first_view(&run, result, err) && time_frames(&run, world, options, series, result, err);
    }
    if (ok) {
        result->frame = summarise(series[FRAME_SECONDS], frames);
        result->cpu = summarise(series[CPU_SECONDS], frames);
        result->build = summarise(series[BUILD_SECONDS], frames);
        result->scale = summarise(series[SCALE], frames).median;
    }
    lv_frame_pipeline_free(&run.pipeline);
    lv_render_session_close(&run.session);
    free(values);
    return ok;
}
