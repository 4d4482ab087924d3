#include "cli/command.h"
#include "os/process_stats.h"
#include "tools/bench/benchmark.h"

enum { DEFAULT_FRAMES = 200, MAX_FRAMES = 1000000 };

typedef struct report {
    lv_benchmark benchmark;
    lv_benchmark_options options;
    lv_render_request request;
    double start, peak_mib;
} report;

// To a hundredth.
static double milliseconds(double seconds) {
    return ceil(seconds * 1e5) / 100;
}

static json_t *as_json(const report *r) {
    const lv_benchmark *t = &r->benchmark;
    // clang-format off
    return json_pack("{s:s, s:s, s:[ii], s:I, s:f, s:f, s:{s:f, s:f, s:f}, s:I, s:I, s:I, s:I, s:f}",
        "renderer", t->renderer,
        "quality", t->quality->name,
        "size", r->request.session.width, r->request.session.height,
        "frames", (json_int_t)r->options.frames,
        "open_ms", milliseconds(t->first_image - r->start),
        "settled_ms", milliseconds(t->settled - r->start),
        "frame_ms", "median", milliseconds(t->median), "p99", milliseconds(t->p99), "worst", milliseconds(t->worst),
        "whole_frames", (json_int_t)t->whole_frames,
        "draw_calls", (json_int_t)t->max.calls,
        "draw_ranges", (json_int_t)t->max.ranges,
        "triangles", (json_int_t)t->max.triangles,
        "peak_mib", r->peak_mib);
    // clang-format on
}

static void print_text(FILE *out, const report *r) {
    const lv_benchmark *t = &r->benchmark;
    fprintf(out, "renderer       %s\n", t->renderer);
    fprintf(out, "picture        %d x %d, quality %s\n", r->request.session.width, r->request.session.height,
            t->quality->name);
    fprintf(out, "first picture  %.0f ms, and whole after %.0f ms\n", milliseconds(t->first_image - r->start),
            milliseconds(t->settled - r->start));
    fprintf(out, "a frame        %.1f ms median, %.1f ms 99th percentile, %.1f ms worst\n", milliseconds(t->median),
            milliseconds(t->p99), milliseconds(t->worst));
    fprintf(out, "frames         %ld, of which %ld lacked nothing\n", r->options.frames, t->whole_frames);
    fprintf(out, "busiest frame  %zu draw calls of %zu ranges, %zu triangles\n", t->max.calls, t->max.ranges,
            t->max.triangles);
    fprintf(out, "memory         %.0f MiB at its peak\n", r->peak_mib);
}

static bool run(lv_call *call, lv_error *err) {
    report r = {
        .options = {DEFAULT_FRAMES, call->args.values[LV_OPT_PRELOADED] != NULL, lv_progress_set, &call->progress},
        .start = lv_seconds_now()};
    if (!lv_args_integer(&call->args, LV_OPT_FRAMES, 1, MAX_FRAMES, &r.options.frames, err) ||
        !lv_render_request_read(call, &r.request, err))
        return false;
    lv_progress_begin(&call->progress, "flying");
    if (!lv_benchmark_run(call->world, &r.request, &r.options, &r.benchmark, err))
        return false;
    lv_progress_end(&call->progress);
    r.peak_mib = ceil((double)lv_peak_bytes() / (1 << 20) * 10) / 10;
    if (call->args.values[LV_OPT_JSON])
        return lv_json_print(call->out, as_json(&r), err);
    print_text(call->out, &r);
    return true;
}

const lv_command lv_command_bench = {
    .name = "bench",
    .operands = "[WORLD]",
    .summary = "time a fixed flight over the world",
    .details = "Flies round the first view, across the map, along the ground and up until all of it shows, in 200\n"
               "frames unless --frames says otherwise. It draws as the window does, but needs no display.",
    .max_operands = 1,
    .options = LV_WORLD_OPTIONS | (LV_RENDER_OPTIONS & ~LV_OPTION(TOP)) | LV_OPTION(FRAMES) | LV_OPTION(MEMORY) |
               LV_OPTION(PRELOADED) | LV_OPTION(JSON),
    .run = run,
};
