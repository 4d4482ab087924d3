// An arena (bump) allocator: many allocations that are freed in one call. A zeroed lv_arena is empty. Not thread-safe.
//
//     lv_arena arena = {0};
//     double *heights = lv_arena_alloc(&arena, count, sizeof *heights);
//     char *name = lv_arena_strdup(&arena, "hills");
//     lv_arena_free(&arena);
#pragma once

#include <stddef.h>

typedef struct lv_arena {
    struct lv_arena_chunk *newest;
} lv_arena;

// Returns zeroed memory, aligned for any type. NULL only when memory ran out, never for a count of zero.
void *lv_arena_alloc(lv_arena *arena, size_t count, size_t item_size);

// Allocates a copy of an array. `items` may be NULL if `count` is zero.
void *lv_arena_copy(lv_arena *arena, const void *items, size_t count, size_t item_size);

// Allocates a copy of a string.
char *lv_arena_strdup(lv_arena *arena, const char *text);

// The total size of the arena's chunks.
size_t lv_arena_bytes(const lv_arena *arena);

// Frees everything and leaves the arena empty, ready for use.
void lv_arena_free(lv_arena *arena);
