// Worlds that are read on demand, beside small ones and beside GDAL's own tools.
#include "bench/bench.h"

#define SHOT(world, ...) WORDS(LANDVIEW, "shot", world, "-o", "shot.png", __VA_ARGS__)
#define FIRST_FRAMES(world, ...) WORDS(LANDVIEW, "bench", world, "--json", "--frames", "1", __VA_ARGS__)
#define WITH_NO_CACHE(...) WORDS("sh", "-c", "rm -rf \"$XDG_CACHE_HOME/landview\" && exec \"$@\"", "sh", __VA_ARGS__)

// An eye 150 m above the ground, looking towards the middle of the map and its far horizon.
typedef struct viewpoint {
    char eye[64], look[64];
} viewpoint;

static viewpoint near_the_ground(const char *world, double x, double y) {
    char xs[32], ys[32];
    snprintf(xs, sizeof xs, "%g", x);
    snprintf(ys, sizeof ys, "%g", y);
    const child_result c = run_child(WORDS(LANDVIEW, "height", world, xs, ys));
    const char *row = strchr(c.output, '\n'), *z = row ? strchr(strchr(row, ',') + 1, ',') : NULL;
    assert_that(z);
    viewpoint v;
    snprintf(v.eye, sizeof v.eye, "%g,%g,%g", x, y, strtod(z + 1, NULL) + 150);
    snprintf(v.look, sizeof v.look, "%g,%g,%g", x + 700, y + 700, strtod(z + 1, NULL));
    return v;
}

#define FROM(v) "--eye", (v).eye, "--look", (v).look

static void compare_flights(const char *label, const char *world, const viewpoint *start) {
    show_status("flying");
#define FLIGHT(frames, ...)                                                                                            \
    WORDS(LANDVIEW, "bench", world, "--json", "--fixed-size", FROM(*start), "--frames", frames, __VA_ARGS__)
    const child_result streamed = run_child(FLIGHT("200", "--quality", "low"));
    const child_result preloaded = run_child(FLIGHT("200", "--quality", "low", "--preloaded"));
    const child_result longer = run_child(FLIGHT("500", "--quality", "low"));
    report_ratio(label, json_number_in(&streamed, "p99"), json_number_in(&preloaded, "p99"), "ms", AT_MOST, 1.5);
    report_remark("medians %.1f and %.1f ms; %.0f draw calls at most", json_number_in(&streamed, "median"),
                  json_number_in(&preloaded, "median"), json_number_in(&preloaded, "draw_calls"));
    report_ratio("its memory: 500 frames / 200", longer.peak_mib, streamed.peak_mib, "MiB", AT_MOST, 1.1);
}

static void bench_one_file(void) {
    const char *huge = huge_geotiff();
    if (!lv_path_exists("small.tif"))
        run_child(WORDS("gdal_translate", "-q", "-srcwin", "0", "0", "1025", "1025", "-co", "COMPRESS=DEFLATE", "-co",
                        "TILED=YES", huge, "small.tif"));
    const viewpoint far = near_the_ground(huge, 600000, 600000), near = near_the_ground("small.tif", 6000, 6000);
    show_status("ten billion samples");
    child_result c[4];
    run_interleaved((const char *const *[]){SHOT(huge, FROM(far)), SHOT("small.tif", FROM(near)), SHOT(huge, NULL),
                                            SHOT("small.tif", NULL)},
                    LV_COUNT(c), c);
    report_ratio("screenshot near the ground: 100,000 x 100,000 / 1025 x 1025", c[0].seconds, c[1].seconds, "s",
                 AT_MOST, 3);
    report_ratio("the same from the air", c[2].seconds, c[3].seconds, "s", AT_MOST, 3);
    report_limit("the memory of either", lv_max(c[0].peak_mib, c[2].peak_mib), "MiB", 1024);
    compare_flights("flight across it, 99th-percentile frame: streaming / preloaded", huge, &far);
}

static double median_near_ms(const char *const *command) {
    double times[3];
    for (size_t i = 0; i < LV_COUNT(times); i++) {
        const child_result c = run_child(command);
        times[i] = json_number_in(&c, "near_ms");
    }
    return median_of(times, LV_COUNT(times));
}

static void bench_many_tiles(bool are_geotiffs) {
    const char *all = many_tiles(are_geotiffs), *one = are_geotiffs ? "geotiffs/N40E010.tif" : "srtm/N40E010.hgt";
    const viewpoint far = near_the_ground(all, 200000, 200000), near = near_the_ground(one, 10000, 10000);
    show_status("400 tiles");
    const double first = median_near_ms(WITH_NO_CACHE(LANDVIEW, "bench", all, "--json", "--frames", "1", FROM(far)));
    report_ratio(are_geotiffs ? "400 deflated GeoTIFFs, first picture near the ground / one tile's"
                              : "400 SRTM tiles, first picture near the ground / one tile's",
                 first, median_near_ms(FIRST_FRAMES(one, FROM(near))), "ms", AT_MOST, 3);
    child_result c[3];
    const char *gdal = "rm -f all.vrt* && gdalbuildvrt -q all.vrt \"$0\"/* && gdaladdo -q all.vrt 8 16 32 64 128";
    run_interleaved((const char *const *[]){WORDS("sh", "-c", gdal, all),
                                            WITH_NO_CACHE(LANDVIEW, "shot", all, "-o", "shot.png", "--quality", "low"),
                                            SHOT(all, "--quality", "low")},
                    LV_COUNT(c), c);
    report_ratio("the whole in view: ours / gdalbuildvrt and gdaladdo", c[1].seconds, c[0].seconds, "s", AT_MOST, 1);
    report_ratio("the whole at a second start / the first picture", 1000 * c[2].seconds, first, "ms", AT_MOST, 2);
    compare_flights("flight across them, 99th-percentile frame: streaming / preloaded", all, &far);
}

void bench_tiles(void) {
    char *cache = lv_path_absolute("cache");
    assert_that(cache && setenv("XDG_CACHE_HOME", cache, true) == 0);
    free(cache);
    bench_one_file();
    bench_many_tiles(false);
    bench_many_tiles(true);
}
