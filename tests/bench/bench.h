// What the benchmarks share. They run in the folder that holds their data.
#pragma once

#include "os/memory.h"
#include "os/process_stats.h"
#include "support/check.h"
#include "world/world.h"

// Each makes its file unless it is there, and gives its name. The hills have 24 m cells.
const char *hills_r16(int side); // in centimetres. The side is 1025, 3241 or 8193
const char *hills_r32(void);     // of 2049 x 2049 metres
const char *hills_geotiff(void); // of 4097 x 4097, as GDAL writes one
const char *full_dat_world(void);
const char *small_dat_world(void); // 6 x 6 landblocks of the same

lv_world *open_hills(void); // those of hills_r32

typedef struct child {
    double seconds, peak_mib;
    char output[4096];
} child;

// Runs a program, which must succeed. The words end with NULL.
child run_child(const char *const *words);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Runs them in turn, after a turn to warm the caches, and gives the median time and memory of each.
void race(const char *const *const *commands, size_t count, child *results);

// What follows `"key":` in a child's output.
double number_after(const child *c, const char *key);

double median_of(double *values, size_t count);

// On a terminal, until the next row.
void say_doing(const char *what);

typedef enum bound { AT_LEAST, AT_MOST } bound;

// One row of the table. The ratio is a / b.
void report_ratio(const char *work, double a, double b, const char *unit, bound way, double target);
void report_figure(const char *work, double value, const char *unit, double max);
void report_remark(const char *format, ...) LV_PRINTF(1);

// Prints how the answers compare. A mismatch makes the run fail.
void report_match(bool matches, const char *format, ...) LV_PRINTF(2);

// Prints the count of targets, and gives the exit status.
int report_end(void);

void bench_queries(void);
void bench_balls(void);
void bench_geotiff(void);
void bench_terrain(void);
void bench_raw(void);
void bench_village(void);
void bench_flight(void);
void bench_growth(void);
void bench_endurance(void);
