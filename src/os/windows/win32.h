// Between our ways and those of the Windows API.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// Each result is the caller's to free. On failure it is NULL, and errno is set.
char *lv_win32_narrow(const wchar_t *text);

// From the root, and marked so that it may pass the old limit of 260 characters.
wchar_t *lv_win32_path(const char *path);

// Sets errno from GetLastError, and is false.
bool lv_win32_fail(void);

// A stream that owns the handle, even on failure. `mode` is "rb" or "wb".
FILE *lv_win32_stream(HANDLE handle, const char *mode);

// Where an open file really is, past any links.
wchar_t *lv_win32_final_path(HANDLE file);

// To ask about a file or folder, without reading it or hindering anyone. It follows links.
HANDLE lv_win32_peek(const wchar_t *path);

enum { LV_FRACTION_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

#endif
