#include "os/library.h"

#ifndef _WIN32

#include <dlfcn.h>
#include <string.h>

lv_library *lv_library_load(const char *name, lv_error *err) {
    lv_library *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        lv_error_set(err, LV_ERROR_MISSING, "%s", dlerror());
    return library;
}

// ISO C has no cast from an object pointer to a function pointer. POSIX guarantees that copying the bytes works.
lv_library_function lv_library_find(lv_library *library, const char *name) {
    const void *address = dlsym(library, name);
    lv_library_function function;
    memcpy(&function, &address, sizeof function);
    return function;
}

char *lv_library_data(lv_library *library, const char *name) {
    (void)library, (void)name;
    return NULL;
}

#endif
