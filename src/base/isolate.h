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

enum { LV_ISOLATE_MAX_REQUEST = 1 << 17 }; // bytes

// The job knows only its request, which holds no pointers, and can answer only through `out`.
typedef void lv_isolated_job(const void *request, size_t size, lv_allowance *allowance, FILE *out);

// Runs in the caller. It must not trust what it reads, and must fail with LV_ERROR_IO if the answer is cut short.
typedef bool lv_isolated_reader(void *context, FILE *in, lv_error *err);

bool lv_isolate(lv_isolated_job *job, const void *request, size_t size, lv_isolated_reader *reader, void *context,
                lv_error *err);

// Windows cannot fork, so there the program is started again, and it must help: the file that has `main` names the job
// with LV_ISOLATE_OFFER(job), and `main` first calls lv_isolate_serve, which returns only if it was not started for
// that. In a program that does not, the job runs on a thread with no protection at all, so it should free what it
// takes.
#ifdef _WIN32
#define LV_ISOLATE_OFFER(job) __declspec(dllexport) lv_isolated_job *const lv_isolate_offer = (job)
#else
#define LV_ISOLATE_OFFER(job) lv_isolated_job *const lv_isolate_offer = (job)
#endif
void lv_isolate_serve(void);
