// Helpers for the benchmarks, which run in the folder that holds their data. A section generates its input, times the
// work and reports rows of the results table. To add one, declare it below and list it in SECTIONS in main.c.
//
//     child_result c[2];
//     run_interleaved((const char *const *[]){WORDS(LANDVIEW, "info", path), WORDS("gdalinfo", path)}, 2, c);
//     report_ratio("info: GDAL / ours", c[1].seconds, c[0].seconds, "s", AT_LEAST, 1.5);
#pragma once

#include "os/memory.h"
#include "os/thread.h"
#include "support/check.h"
#include "world/world.h"

// Each function generates its input unless the file exists, and returns the path. The hills have 24 m cells.
const char *hills_r16(int side);           // heights in centimetres; `side` is 257, 1025, 3241, 4097 or 8193
const char *hills_r32(void);               // 2049 x 2049 samples, in metres
const char *hills_geotiff(void);           // 4097 x 4097 samples, written by GDAL
const char *hills_srtm(void);              // a tile of 3601 x 3601 samples
const char *huge_geotiff(void);            // 100,000 x 100,000 samples, with overviews
const char *many_tiles(bool are_geotiffs); // a folder of 400 tiles of 1201 x 1201, with no overviews
const char *full_dat_world(void);
const char *small_dat_world(void); // 6 x 6 landblocks of the full world
const char *full_content(void);    // a folder of SQL for the full world, of the size and shape of ACE's

const char *released_landview(void); // version 0.1.0, built from the repository's history

lv_world *open_hills(void); // opens hills_r32

typedef struct child_result {
    double seconds, peak_mib;
    char output[4096];
} child_result;

// Runs a program, which must exit with status 0 or 1, and measures it. `argv` ends with NULL.
child_result run_child(const char *const *argv);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Runs the commands alternately, after one warm-up round, and returns the median time and memory of each.
void run_interleaved(const char *const *const *commands, size_t count, child_result *results);

// Returns the number that follows `"key":` in a child's output, or the first such number after `"object":`.
double json_number_in(const child_result *result, const char *key);
double json_number_under(const child_result *result, const char *object, const char *key);

// Runs the commands alternately, after one warm-up round, and returns the median of that number for each.
void median_json_numbers(const char *const *const *commands, size_t count, const char *key, int runs, double *medians);

// Sorts `values` in place.
double median_of(double *values, size_t count);

// Shows a status line until the next row is printed, if standard error is a terminal.
void show_status(const char *status);

typedef enum target_kind { AT_LEAST, AT_MOST } target_kind;

// Each prints one row of the table: the ratio a / b against a target, a value against a maximum, or a remark.
void report_ratio(const char *label, double a, double b, const char *unit, target_kind kind, double target);
void report_limit(const char *label, double value, const char *unit, double max);
void report_remark(const char *format, ...) LV_PRINTF(1);

// Reports whether two programs gave the same results. A mismatch makes the run fail.
void report_match(bool matches, const char *format, ...) LV_PRINTF(2);

// Prints how many targets were met, and returns the exit status.
int report_end(void);

void bench_queries(void);
void bench_balls(void);
void bench_geotiff(void);
void bench_start(void);
void bench_terrain(void);
void bench_raw(void);
void bench_village(void);
void bench_flight(void);
void bench_frames(void);
void bench_tiles(void);
void bench_content(void);
void bench_motion(void);
void bench_city(void);
void bench_records(void);
void bench_growth(void);
void bench_materials(void);
void bench_drag(void);
void bench_endurance(void);
