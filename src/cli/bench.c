// `landview bench`: runs the benchmark of tools/bench, and prints the timings.
#include "cli/command.h"
#include "os/memory.h"
#include "os/thread.h"
#include "tools/bench/benchmark.h"

enum { DEFAULT_FRAMES = 200, MAX_FRAMES = 1000000 };

typedef struct bench_report {
    lv_benchmark benchmark;
    lv_benchmark_options options;
    lv_render_request request;
    double start, peak_mib;
} bench_report;

// Rounds up to 0.01 ms.
static double milliseconds(double seconds) {
    return ceil(seconds * 1e5) / 100;
}

static json_t *times_as_json(lv_frame_times times) {
    return json_pack("{s:f, s:f, s:f}", "median", milliseconds(times.median), "p99", milliseconds(times.p99), "worst",
                     milliseconds(times.worst));
}

static void print_times(FILE *out, const char *label, lv_frame_times times) {
    fprintf(out, "%-14s %.1f ms median, %.1f ms 99th percentile, %.1f ms worst\n", label, milliseconds(times.median),
            milliseconds(times.p99), milliseconds(times.worst));
}

static json_t *as_json(const bench_report *report) {
    const lv_benchmark *timings = &report->benchmark;
    // clang-format off
    return json_pack("{s:s, s:s, s:[ii], s:I, s:f, s:f, s:f, s:o, s:o, s:o, s:f, s:I, s:I, s:I, s:I, s:I, s:f}",
        "renderer", timings->renderer,
        "quality", timings->quality->name,
        "size", report->request.session.width, report->request.session.height,
        "frames", (json_int_t)report->options.frames,
        "open_ms", milliseconds(timings->first_image - report->start),
        "near_ms", milliseconds(timings->near_ground - report->start),
        "settled_ms", milliseconds(timings->settled - report->start),
        "frame_ms", times_as_json(timings->frame),
        "cpu_ms", times_as_json(timings->cpu),
        "build_ms", times_as_json(timings->build),
        "scale", round(1000 * timings->scale) / 1000,
        "whole_frames", (json_int_t)timings->whole_frames,
        "draw_calls", (json_int_t)timings->max.calls,
        "draw_ranges", (json_int_t)timings->max.ranges,
        "triangles", (json_int_t)timings->max.triangles,
        "late_tiles", (json_int_t)timings->max.late_tiles,
        "peak_mib", report->peak_mib);
    // clang-format on
}

static void print_text(FILE *out, const bench_report *report) {
    const lv_benchmark *timings = &report->benchmark;
    fprintf(out, "renderer       %s\n", timings->renderer);
    fprintf(out, "image          %d x %d, quality %s\n", report->request.session.width, report->request.session.height,
            timings->quality->name);
    fprintf(out, "first frame    %.0f ms, fully loaded after %.0f ms\n",
            milliseconds(timings->first_image - report->start), milliseconds(timings->settled - report->start));
    print_times(out, "frame time", timings->frame);
    print_times(out, "outside GL", timings->cpu);
    print_times(out, "draw lists", timings->build);
    fprintf(out, "resolution     %.0f%% of the width in the median frame\n", 100 * timings->scale);
    fprintf(out, "frames         %ld, of which %ld were fully loaded\n", report->options.frames, timings->whole_frames);
    fprintf(out, "busiest frame  %zu draw calls of %zu ranges, %zu triangles\n", timings->max.calls,
            timings->max.ranges, timings->max.triangles);
    fprintf(out, "peak memory    %.0f MiB\n", report->peak_mib);
}

static bool run(lv_cli_context *cli, lv_error *err) {
    bench_report report = {.options = {.frames = DEFAULT_FRAMES,
                                       .is_preloaded = cli->args.values[LV_OPT_PRELOADED] != NULL,
                                       .is_fixed_size = cli->args.values[LV_OPT_FIXED_SIZE] != NULL,
                                       .on_frame = lv_progress_set,
                                       .context = &cli->progress},
                           .start = lv_seconds_now()};
    if (!lv_args_integer(&cli->args, LV_OPT_FRAMES, 1, MAX_FRAMES, &report.options.frames, err) ||
        !lv_cli_read_render_request(cli, &report.request, err))
        return false;
    lv_progress_begin(&cli->progress, "benchmarking");
    if (!lv_benchmark_run(cli->world, &report.request, &report.options, &report.benchmark, err))
        return false;
    lv_progress_end(&cli->progress);
    report.peak_mib = ceil((double)lv_peak_resident_bytes() / (1 << 20) * 10) / 10;
    if (cli->args.values[LV_OPT_JSON])
        return lv_cli_print_json(cli->out, as_json(&report), err);
    print_text(cli->out, &report);
    return true;
}

const lv_command lv_command_bench = {
    .name = "bench",
    .operands = "[WORLD]",
    .summary = "benchmark rendering along a fixed camera path",
    .details = "Measures load time, frame times, draw calls and peak memory. The camera circles the initial view, "
               "crosses the map, skims the ground, and climbs until the whole map is visible. It renders and streams "
               "as the viewer does, but headless.",
    .examples = {{"Run a short benchmark of the demo island", "demo --frames 60"},
                 {"Time rendering alone, without streaming", "demo --quality high --preloaded --json"}},
    .max_operands = 1,
    .options = {LV_WORLD_OPTIONS, LV_OPTION(AT), LV_OPTION(EYE), LV_OPTION(LOOK), LV_OPTION(FOV), LV_RENDER_OPTIONS,
                LV_OPTION(FRAMES), LV_OPTION(PRELOADED), LV_OPTION(FIXED_SIZE), LV_OPTION(JSON)},
    .overrides = {{LV_OPT_FRAMES, NULL,
                   "number of frames to time; the path is always the same, so more frames make smaller steps "
                   "(default: 200)"}},
    .run = run,
};
