// Hints to the system about memory. Where it takes none, they do no harm.
#pragma once

#include <stddef.h>

// calloc, for a block that will all be filled. If it is large it asks for large pages, which are quicker both to get
// and to read at random.
void *lv_memory_alloc_large(size_t count, size_t item_size);

// Gives back what has been freed. Otherwise the C library may keep much of it, for the threads that used it.
void lv_memory_trim(void);
