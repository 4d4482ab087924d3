// The memory of this process. The hints to the operating system have no effect where they are not supported.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Like calloc, for a block that will be filled completely. A large block requests huge pages, which are faster both to
// fault in and to access at random.
void *lv_memory_alloc_large(size_t count, size_t item_size);

// Returns freed memory to the system. The C library may otherwise keep much of it in its per-thread arenas.
void lv_memory_trim(void);

// The peak resident set size.
uint64_t lv_peak_resident_bytes(void);
