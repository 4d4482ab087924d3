#include "cli/command.h"
#include "os/process_stats.h"
#include "tools/bench/benchmark.h"

enum { USUAL_FRAMES = 200, MOST_FRAMES = 1000000 };

typedef struct report {
    lv_trial trial;
    lv_trial_options options;
    lv_picture_request request;
    double start, peak_mib;
} report;

// To a hundredth.
static double milliseconds(double seconds) {
    return ceil(seconds * 1e5) / 100;
}

static json_t *as_json(const report *r) {
    const lv_trial *t = &r->trial;
    // clang-format off
    return json_pack("{s:s, s:s, s:[ii], s:I, s:f, s:f, s:{s:f, s:f, s:f}, s:I, s:I, s:I, s:I, s:f}",
        "renderer", t->renderer,
        "quality", t->quality->name,
        "size", r->request.stage.width, r->request.stage.height,
        "frames", (json_int_t)r->options.frames,
        "open_ms", milliseconds(t->first_picture - r->start),
        "settled_ms", milliseconds(t->settled - r->start),
        "frame_ms", "median", milliseconds(t->median), "p99", milliseconds(t->p99), "worst", milliseconds(t->worst),
        "whole_frames", (json_int_t)t->whole_frames,
        "draw_calls", (json_int_t)t->most.calls,
        "draw_ranges", (json_int_t)t->most.ranges,
        "triangles", (json_int_t)t->most.triangles,
        "peak_mib", r->peak_mib);
    // clang-format on
}

static void print_text(FILE *out, const report *r) {
    const lv_trial *t = &r->trial;
    fprintf(out, "renderer       %s\n", t->renderer);
    fprintf(out, "picture        %d x %d, quality %s\n", r->request.stage.width, r->request.stage.height,
            t->quality->name);
    fprintf(out, "first picture  %.0f ms, and whole after %.0f ms\n", milliseconds(t->first_picture - r->start),
            milliseconds(t->settled - r->start));
    fprintf(out, "a frame        %.1f ms median, %.1f ms 99th percentile, %.1f ms worst\n", milliseconds(t->median),
            milliseconds(t->p99), milliseconds(t->worst));
    fprintf(out, "frames         %ld, of which %ld lacked nothing\n", r->options.frames, t->whole_frames);
    fprintf(out, "busiest frame  %zu draw calls of %zu ranges, %zu triangles\n", t->most.calls, t->most.ranges,
            t->most.triangles);
    fprintf(out, "memory         %.0f MiB at its peak\n", r->peak_mib);
}

static bool run(lv_call *call, lv_error *err) {
    report r = {
        .options = {USUAL_FRAMES, call->args.values[LV_OPT_PRELOADED] != NULL, lv_progress_set, &call->progress},
        .start = lv_seconds_now()};
    if (!lv_args_whole(&call->args, LV_OPT_FRAMES, 1, MOST_FRAMES, &r.options.frames, err) ||
        !lv_picture_request_read(call, &r.request, err))
        return false;
    lv_progress_begin(&call->progress, "flying");
    if (!lv_trial_run(call->world, &r.request, &r.options, &r.trial, err))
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
    .most_operands = 1,
    .options = LV_WORLD_OPTIONS | (LV_PICTURE_OPTIONS & ~LV_OPTION(TOP)) | LV_OPTION(FRAMES) | LV_OPTION(MEMORY) |
               LV_OPTION(PRELOADED) | LV_OPTION(JSON),
    .run = run,
};
