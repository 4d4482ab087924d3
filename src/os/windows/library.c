#include "os/library.h"

#ifdef _WIN32

#include "os/windows/win32.h"

lv_library *lv_library_load(const char *name, lv_error *err) {
    wchar_t wide[MAX_PATH];
    HMODULE module = MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, MAX_PATH) ? LoadLibraryW(wide) : NULL;
    if (!module)
        lv_error_set(err, LV_ERROR_MISSING, "%s: Windows error %lu", name, GetLastError());
    return (lv_library *)module;
}

lv_library_function lv_library_find(lv_library *library, const char *name) {
    return (lv_library_function)GetProcAddress((HMODULE)library, name);
}

#endif
