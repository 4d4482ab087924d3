// Helpers for the Windows API: UTF-16 conversion, long paths, handles and error codes. The caller frees a returned
// string. On failure it is NULL, and errno is set.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// These convert UTF-16 to UTF-8, and back.
char *lv_win32_narrow(const wchar_t *text);
wchar_t *lv_win32_widen(const char *text);

// Converts to an absolute UTF-16 path with the \\?\ prefix, which lifts the limit of 260 characters.
wchar_t *lv_win32_path(const char *path);

// Sets errno from GetLastError, and returns false.
bool lv_win32_fail(void);

// Wraps a handle in a stream. Takes ownership of the handle, also when it fails. `mode` is "rb" or "wb".
FILE *lv_win32_stream(HANDLE handle, const char *mode);

// The path of an open file, with links resolved.
wchar_t *lv_win32_final_path(HANDLE file);

// The folder of a loaded DLL, or of the program if `module` is NULL.
char *lv_win32_module_folder(HMODULE module);

// Opens a file or folder only to query its attributes, without blocking other programs. Follows links.
HANDLE lv_win32_open_for_query(const wchar_t *path);

enum { LV_SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

#endif
