#include "tools/records/sweep.h"

#include <stdlib.h>

#include "os/thread.h"

enum { SLOTS = 64 }; // grains in a batch

typedef struct batch {
    const lv_sweep *sweep;
    size_t first;
    lv_bytes results[SLOTS];
    atomic_bool out_of_memory;
} batch;

static bool is_cancelled(const lv_sweep *sweep) {
    return sweep->monitor.is_cancelled && *sweep->monitor.is_cancelled;
}

static void produce_grain(void *context, int slot) {
    batch *b = context;
    const lv_sweep *sweep = b->sweep;
    const size_t first = b->first + (size_t)slot * sweep->grain;
    lv_bytes results = b->results[slot]; // a copy, so that threads do not share a cache line
    results.count = 0;
    for (size_t i = first; i < first + sweep->grain && i < sweep->count && !is_cancelled(sweep); i++)
        if (!sweep->produce(sweep->context, i, &results))
            b->out_of_memory = true;
    b->results[slot] = results;
}

bool lv_sweep_run(const lv_sweep *sweep, lv_error *err) {
    batch b = {sweep};
    bool ok = true;
    for (; ok && b.first < sweep->count; b.first += SLOTS * sweep->grain) {
        if (sweep->monitor.progress)
            sweep->monitor.progress(sweep->monitor.user, (double)b.first / (double)sweep->count);
        lv_parallel_for(SLOTS, produce_grain, &b);
        ok = (!b.out_of_memory || lv_out_of_memory(err)) &&
             (!is_cancelled(sweep) || LV_FAIL(err, LV_ERROR_USAGE, "cancelled"));
        for (int i = 0; ok && i < SLOTS; i++)
            ok = !b.results[i].count || sweep->consume(sweep->context, b.results[i].items, b.results[i].count, err);
    }
    for (int i = 0; i < SLOTS; i++)
        free(b.results[i].items);
    return ok;
}
