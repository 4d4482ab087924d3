// Memory with one lifetime: many allocations, freed in one call. Zero is the empty arena. One thread at a time.
#pragma once

#include <stddef.h>

typedef struct lv_arena {
    struct lv_arena_chunk *newest;
} lv_arena;

// Zeroed and aligned for any type. NULL only when memory ran out, never for a count of zero.
void *lv_arena_alloc(lv_arena *arena, size_t count, size_t item_size);

// The same, filled from `items`, which may be NULL if there are none.
void *lv_arena_copy(lv_arena *arena, const void *items, size_t count, size_t item_size);

// The same for a string.
char *lv_arena_text(lv_arena *arena, const char *text);

// How much memory it holds.
size_t lv_arena_bytes(const lv_arena *arena);

// Frees everything and leaves the arena empty, ready for use.
void lv_arena_free(lv_arena *arena);
