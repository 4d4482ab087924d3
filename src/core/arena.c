#include "core/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifndef __has_feature
#define __has_feature(name) 0 // NOLINT(*-reserved-identifier,cert-*): clang has it, and older gcc does not
#endif

// AddressSanitizer only detects overruns at the end of a malloc block, so each allocation gets its own chunk there.
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
enum { CHUNK_BYTES = 0, ALIGN = 1 };
#else
enum { CHUNK_BYTES = 16 * 1024, ALIGN = alignof(max_align_t) };
#endif

struct lv_arena_chunk {
    struct lv_arena_chunk *older;
    size_t used, size;
    alignas(max_align_t) unsigned char bytes[];
};

void *lv_arena_alloc(lv_arena *arena, size_t count, size_t item_size) {
    if (item_size && count > SIZE_MAX / 2 / item_size)
        return NULL;
    const size_t bytes = (count * item_size + ALIGN - 1) / ALIGN * ALIGN;
    struct lv_arena_chunk *chunk = arena->newest;
    if (!chunk || !CHUNK_BYTES || chunk->size - chunk->used < bytes) {
        const size_t size = bytes > CHUNK_BYTES ? bytes : CHUNK_BYTES;
        chunk = malloc(sizeof *chunk + size);
        if (!chunk)
            return NULL;
        *chunk = (struct lv_arena_chunk){.older = arena->newest, .size = size};
        arena->newest = chunk;
    }
    void *memory = chunk->bytes + chunk->used;
    chunk->used += bytes;
    return memset(memory, 0, bytes);
}

void *lv_arena_copy(lv_arena *arena, const void *items, size_t count, size_t item_size) {
    void *copy = lv_arena_alloc(arena, count, item_size);
    return copy && count ? memcpy(copy, items, count * item_size) : copy;
}

char *lv_arena_strdup(lv_arena *arena, const char *text) {
    return lv_arena_copy(arena, text, strlen(text) + 1, 1);
}

size_t lv_arena_bytes(const lv_arena *arena) {
    size_t bytes = 0;
    for (const struct lv_arena_chunk *chunk = arena->newest; chunk; chunk = chunk->older)
        bytes += sizeof *chunk + chunk->size;
    return bytes;
}

void lv_arena_free(lv_arena *arena) {
    while (arena->newest) {
        struct lv_arena_chunk *chunk = arena->newest;
        arena->newest = chunk->older;
        free(chunk);
    }
}
