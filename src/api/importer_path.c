#define _GNU_SOURCE // NOLINT(*-reserved-identifier,cert-*): for dladdr

#include "api/importer_path.h"

#include <stdlib.h>

#include "os/path.h"

#ifdef _WIN32
#include "os/windows/win32.h"
#else
#include <dlfcn.h>
#endif

static const char FROM_LIBRARY[] = LV_IMPORTER_FROM_LIBRARY;

static char *library_folder(void) {
#ifdef _WIN32
    HMODULE library;
    const DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    return GetModuleHandleExA(flags, FROM_LIBRARY, &library) ? lv_win32_module_folder(library) : NULL;
#else
    Dl_info library;
    return dladdr(FROM_LIBRARY, &library) ? lv_path_real_folder(library.dli_fname) : NULL;
#endif
}

char *lv_importer_path(void) {
    char *folder = library_folder(), *path = folder ? lv_path_join(folder, FROM_LIBRARY) : NULL;
    free(folder);
    return path;
}
