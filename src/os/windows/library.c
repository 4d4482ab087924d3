#include "os/library.h"

#ifdef _WIN32

#include "os/windows/win32.h"

#include <stdlib.h>

#include "core/text.h"
#include "os/path.h"

static const char *explain(DWORD error) {
    return error == ERROR_MOD_NOT_FOUND    ? "it is missing, or a DLL that it needs is"
           : error == ERROR_BAD_EXE_FORMAT ? "it is not a DLL for 64-bit Windows"
           : error == ERROR_PROC_NOT_FOUND ? "a DLL that it needs has the wrong version"
                                           : "it cannot be loaded";
}

// A library that is named by its path may need other DLLs from its own folder, which Windows searches only on request.
lv_library *lv_library_load(const char *name, lv_error *err) {
    const bool is_path = lv_path_name(name) != name;
    wchar_t *wide = is_path ? lv_win32_path(name) : lv_win32_widen(name);
    HMODULE module = wide ? LoadLibraryExW(wide, NULL, is_path ? LOAD_WITH_ALTERED_SEARCH_PATH : 0) : NULL;
    const DWORD error = GetLastError();
    if (!module)
        lv_error_set(err, LV_ERROR_MISSING, "%s: %s; Windows error %lu", name, explain(error), error);
    free(wide);
    return (lv_library *)module;
}

lv_library_function lv_library_find(lv_library *library, const char *name) {
    return (lv_library_function)GetProcAddress((HMODULE)library, name);
}

char *lv_library_data(lv_library *library, const char *name) {
    char *folder = lv_win32_module_folder((HMODULE)library);
    char *path = folder ? lv_text_format("%sdata\\%s", folder, name) : NULL;
    free(folder);
    if (path && lv_path_exists(path))
        return path;
    free(path);
    return NULL;
}

#endif
