#define _DEFAULT_SOURCE // NOLINT(*-reserved-identifier,cert-*): for madvise

#include "os/memory.h"

#include <stdint.h>
#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

void *lv_memory_alloc_large(size_t count, size_t item_size) {
    char *block = calloc(count, item_size);
#ifdef MADV_HUGEPAGE
    const size_t page = 2 << 20, size = count * item_size, lead = page - (uintptr_t)block % page;
    if (block && size >= 2 * page)
        madvise(block + lead, (size - lead) / page * page, MADV_HUGEPAGE);
#endif
    return block;
}

void lv_memory_trim(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
