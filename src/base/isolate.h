// Running code that cannot be trusted with a damaged file. It gets a process of its own, so whether it crashes, hangs
// or eats all memory, the caller gets an error and lives on.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

// What the job may use: so much to begin with, and so much more for each byte that it has been allowed for.
enum { LV_ISOLATE_SECONDS = 4, LV_ISOLATE_SECONDS_PER_MIB = 2, LV_ISOLATE_MIB = 768, LV_ISOLATE_BYTES_PER_BYTE = 100 };

typedef struct lv_allowance lv_allowance;

// For the job to call with the size of each file that it takes on.
void lv_allowance_raise(lv_allowance *allowance, uint64_t bytes);

// The job sees a copy of the caller's memory, and can answer only through `out`. It need free nothing.
typedef void lv_isolated_job(const void *context, lv_allowance *allowance, FILE *out);

// Runs in the caller. It must not trust what it reads, and must fail with LV_ERROR_IO if the answer is cut short.
typedef bool lv_isolated_reader(void *context, FILE *in, lv_error *err);

bool lv_isolate(lv_isolated_job *job, lv_isolated_reader *reader, void *context, lv_error *err);
