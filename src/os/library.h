// Loading a shared library at run time. A library stays loaded until the process ends.
#pragma once

#include "core/error.h"

typedef struct lv_library lv_library;

// Any function. The caller casts it to its real type.
typedef void (*lv_library_function)(void);

// `name` is a path, or a file name for the system to search for.
lv_library *lv_library_load(const char *name, lv_error *err);

// NULL if the library has no such function.
lv_library_function lv_library_find(lv_library *library, const char *name);

// The Windows zip keeps data in the folder `data` beside the program and its DLLs. Returns the path of `name` in that
// folder beside `library`, or beside the program if `library` is NULL, for the caller to free. Returns NULL if there is
// no such file, and always on other systems, where data is installed in the usual places.
char *lv_library_data(lv_library *library, const char *name);
