// Makes things on worker threads, nearest first. Its owner says afresh in each round what it still lacks:
//
//     if (lv_loader_want(loader, TEXTURE, id, distance))
//         upload(lv_loader_take(loader, TEXTURE, id));
//     ...
//     lv_loader_submit(loader);
//
// Work that a round does not ask for is cancelled. Every call is for the owner's thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LV_LOADER_KINDS = 8 };

typedef struct lv_loader lv_loader;

typedef struct lv_loader_options {
    void *(*make)(void *context, int kind, uint64_t key); // on any thread. NULL when memory ran out
    void (*discard)(int kind, void *made);
    void *context;
    int threads; // default: one for each core but the owner's, and at least one
} lv_loader_options;

// NULL when memory ran out. Threads start when there is work for them.
lv_loader *lv_loader_open(const lv_loader_options *options);

// Waits only for the jobs that have begun.
void lv_loader_close(lv_loader *loader);

// True if it is ready to be taken. It never waits.
bool lv_loader_want(lv_loader *loader, int kind, uint64_t key, double distance);

// For one that is ready. The caller then owns it.
void *lv_loader_take(lv_loader *loader, int kind, uint64_t key);

// Ends the round. False if memory has ever run out.
bool lv_loader_submit(lv_loader *loader);

// Between rounds: throws all work away, and waits for the jobs that have begun.
void lv_loader_cancel(lv_loader *loader);

// How many the last round wanted and did not take.
size_t lv_loader_lacking(const lv_loader *loader);

// Joins in the work until all of those are ready.
void lv_loader_finish(lv_loader *loader);
