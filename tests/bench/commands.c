// The benchmarks that time whole programs.
#include "bench/bench.h"

#define HILLS_RANGE "--height-range", "0,655.35"

void bench_terrain(void) {
    enum { RUNS = 3 };
    static const char *const keys[] = {"first_ms", "whole_ms", "near_ms"};
    static const char *const rows[] = {"1025 x 1025, first frame: osgTerrain / ours",
                                       "1025 x 1025, whole map: osgTerrain / ours",
                                       "1025 x 1025, near the ground: osgTerrain / ours"};
    const char *path = hills_r16(1025);
    show_status("drawing terrain");
    double samples[2][4][RUNS + 1]; // [program][the three times, then memory][run]; run 0 is a warm-up
    child_result c[2];
    for (int run = 0; run <= RUNS; run++) {
        for (int program = 0; program < 2; program++) {
            c[program] = run_child(WORDS(program ? TERRAIN_OSG : TERRAIN_OURS, path));
            for (int k = 0; k < 4; k++)
                samples[program][k][run] = k < 3 ? json_number_in(&c[program], keys[k]) : c[program].peak_mib;
        }
    }
    for (int k = 0; k < 3; k++)
        report_ratio(rows[k], median_of(samples[1][k] + 1, RUNS), median_of(samples[0][k] + 1, RUNS), "ms", AT_LEAST,
                     (double[]){3, 15, 2}[k]);
    report_ratio("1025 x 1025, memory: ours / osgTerrain", median_of(samples[0][3] + 1, RUNS),
                 median_of(samples[1][3] + 1, RUNS), "MiB", AT_MOST, 0.7);
    for (int view = 0; view < 2; view++) {
        const char *key = view ? "near_pixels" : "whole_pixels";
        const double ours = json_number_in(&c[0], key), theirs = json_number_in(&c[1], key);
        report_match(fabs(ours / theirs - 1) < 0.005, "terrain covers %.0f pixels of ours and %.0f of theirs", ours,
                     theirs);
    }
}

#define RAW_SHOT(path)                                                                                                 \
    WORDS(LANDVIEW, "shot", path, HILLS_RANGE, "-o", "shot.png", "--eye", "12000,12000,700", "--look",                 \
          "12600,12600,300")

void bench_raw(void) {
    const char *small = hills_r16(1025), *large = hills_r16(8193);
    show_status("a large heightmap");
    child_result c[2];
    run_interleaved((const char *const *[]){RAW_SHOT(large), RAW_SHOT(small)}, 2, c);
    report_ratio("screenshot of a RAW: 8193 x 8193 / 1025 x 1025", c[0].seconds, c[1].seconds, "s", AT_MOST, 4);
    report_limit("its additional memory", (c[0].peak_mib - c[1].peak_mib) * (1 << 20) / (8193.0 * 8193 - 1025 * 1025),
                 "B/sample", 4);
}

// From above, both worlds show the same objects.
#define FROM_ABOVE "--eye", "32556,34520,150", "--look", "32556,34600,64"
#define FROM_THE_AIR "--eye", "24500,-9000,30000", "--look", "24500,20000,0"
#define FIRST_FRAME(world) WORDS(LANDVIEW, "bench", world, "--json", "--frames", "1")
#define SHOT(world, ...) WORDS(LANDVIEW, "shot", world, "-o", "shot.png", __VA_ARGS__)

static lv_bytes kinds_from_above(const char *world) {
    run_child(SHOT(world, FROM_ABOVE, "--kind-out", "kinds.pgm"));
    return read_file("kinds.pgm");
}

void bench_village(void) {
    const char *full = full_dat_world(), *small = small_dat_world();
    show_status("a village");
    child_result c[3];
    run_interleaved((const char *const *[]){SHOT(full, FROM_ABOVE), SHOT(small, FROM_ABOVE),

                                            SHOT(full, FROM_THE_AIR)},
                    LV_COUNT(c), c);
    report_ratio("a village from above: full-size world / 6 x 6", c[0].seconds, c[1].seconds, "s", AT_MOST, 1.5);
    lv_bytes a = kinds_from_above(full), b = kinds_from_above(small);
    report_match(a.count == b.count && !memcmp(a.items, b.items, a.count), "the kind at each pixel");
    free(a.items);
    free(b.items);
    double first_ms[2];
    median_json_numbers((const char *const *[]){FIRST_FRAME(full), FIRST_FRAME(small)}, 2, "open_ms", 7, first_ms);
    report_ratio("the window's first frame: full-size world / 6 x 6", first_ms[0], first_ms[1], "ms", AT_MOST, 1.5);
    report_ratio("the full-size world from the air / its village from above", c[2].seconds, c[0].seconds, "s", AT_MOST,
                 4);
}

#define FLIGHT(world, ...) WORDS(LANDVIEW, "bench", world, "--json", "--fixed-size", __VA_ARGS__)

void bench_flight(void) {
    const char *full = full_dat_world();
    run_child(FLIGHT(full, "--frames", "10"));
    const child_result streamed = run_child(FLIGHT(full, "--frames", "600"));
    const child_result preloaded = run_child(FLIGHT(full, "--frames", "600", "--preloaded"));
    report_ratio("flight, 99th-percentile frame: streaming / preloaded", json_number_in(&streamed, "p99"),
                 json_number_in(&preloaded, "p99"), "ms", AT_MOST, 1.5);
    report_remark("medians %.1f and %.1f ms; streaming: first frame after %.0f ms, %.0f frames fully loaded",
                  json_number_in(&streamed, "median"), json_number_in(&preloaded, "median"),
                  json_number_in(&streamed, "open_ms"), json_number_in(&streamed, "whole_frames"));
    report_limit("flight, memory while streaming", streamed.peak_mib, "MiB", 512);
    // Preloading makes every frame complete, so the counts are the true maximum.
    const child_result high =
        run_child(FLIGHT(full, "--frames", "60", "--preloaded", "--quality", "high", "--size", "1920x1080"));
    report_limit("flight, high, 1920 x 1080: draw calls of the busiest frame", json_number_in(&high, "draw_calls"), "",
                 300);
    report_remark("those calls draw %.0f ranges", json_number_in(&high, "draw_ranges"));
    report_limit("flight, high, 1920 x 1080: triangles", json_number_in(&high, "triangles") / 1e6, "million", 2);
}
