// Frame times against version 0.1.0: the whole frame in software, and landview's own share of it.
#include "bench/bench.h"

enum { SOFTWARE_RUNS = 3 };

#define SAMPLE_MS 0.5 // as perf is told in nanoseconds below
#define FLIGHT(program, world, ...) program, "bench", world, "--json", "--frames", __VA_ARGS__

static void compare_in_software(const char *name, const char *world) {
    char label[80];
    double ms[3];
    show_status(name);
    median_json_numbers((const char *const *[]){WORDS(FLIGHT(released_landview(), world, "60")),
                                                WORDS(FLIGHT(LANDVIEW, world, "60")),
                                                WORDS(FLIGHT(LANDVIEW, world, "60", "--fixed-size"))},
                        LV_COUNT(ms), "median", SOFTWARE_RUNS, ms);
    snprintf(label, sizeof label, "%s, median frame: 0.1.0 / now, moving", name);
    report_ratio(label, ms[0], ms[1], "ms", AT_LEAST, 3);
    const child_result scaled = run_child(WORDS(FLIGHT(LANDVIEW, world, "10")));
    report_ratio("    the share of the width that is drawn", json_number_in(&scaled, "scale"), 1, "", AT_LEAST, 0.5);
    snprintf(label, sizeof label, "%s, median frame: 0.1.0 / now, at a fixed size", name);
    report_ratio(label, ms[0], ms[2], "ms", AT_LEAST, 1.3);
}

// Version 0.1.0 does not report its own time, so both versions are measured by sampling. This counts the samples that
// fell in the program's own code on its main thread, once the first view had loaded. The result is in milliseconds a
// frame.
static double profile_own_time(const char *program, const char *last_option, child_result *flight) {
    *flight = run_child(
        WORDS("perf", "record", "--quiet", "--event=cpu-clock:u", "--count=500000", "--output=perf.data",
              FLIGHT(program, full_dat_world(), "60", "--quality", "high", "--size", "1920x1080", last_option)));
    CHECK(*flight->output, "perf could not sample; as root, set kernel.perf_event_paranoid to 2");
    run_child(WORDS("perf", "script", "--input=perf.data", "--fields=pid,tid,time,ip,dso"));
    FILE *samples = fopen("output.txt", "r");
    assert_that(samples);
    double start = NAN;
    size_t count = 0;
    for (char line[4096]; fgets(line, sizeof line, samples);) { // "PID/TID TIME: ADDRESS (FILE)"
        char *rest;
        const long process = strtol(line, &rest, 10), thread = strtol(rest + 1, &rest, 10);
        const double time = strtod(rest, &rest);
        if (!strstr(rest, "/landview)"))
            continue;
        start = isnan(start) ? time + json_number_in(flight, "settled_ms") / 1000 : start;
        count += process == thread && time > start;
    }
    fclose(samples);
    return (double)count * SAMPLE_MS / json_number_in(flight, "frames");
}

static void compare_own_time(void) {
    child_result flight;
    show_status("profiling a flight");
    const double released = profile_own_time(released_landview(), NULL, &flight);
    const double now = profile_own_time(LANDVIEW, "--fixed-size", &flight);
    report_ratio("high, 1920 x 1080, own code on the frame's thread: 0.1.0 / now", released, now, "ms", AT_LEAST, 8);
    report_ratio("    outside GL: worst frame / median", json_number_under(&flight, "cpu_ms", "worst"),
                 json_number_under(&flight, "cpu_ms", "median"), "ms", AT_MOST, 4);
    report_remark("building a draw list on the other thread takes %.1f ms, and at worst %.1f",
                  json_number_under(&flight, "build_ms", "median"), json_number_under(&flight, "build_ms", "worst"));
}

void bench_frames(void) {
    compare_in_software("the demo", "demo");
    compare_in_software("the full-size world", full_dat_world());
    compare_own_time();
}
