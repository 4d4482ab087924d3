#include "os/windows/win32.h"

#ifdef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <wchar.h>

#include "core/array.h"
#include "os/path.h"

bool lv_win32_fail(void) {
    static const struct {
        DWORD win32_error;
        int errno_value;
    } causes[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT},   {ERROR_PATH_NOT_FOUND, ENOENT},
        {ERROR_INVALID_DRIVE, ENOENT},    {ERROR_BAD_NETPATH, ENOENT},
        {ERROR_BAD_NET_NAME, ENOENT},     {ERROR_NOT_READY, ENOENT},
        {ERROR_INVALID_NAME, EILSEQ},     {ERROR_NO_UNICODE_TRANSLATION, EILSEQ},
        {ERROR_BAD_PATHNAME, EILSEQ},     {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
        {ERROR_ACCESS_DENIED, EACCES},    {ERROR_WRITE_PROTECT, EROFS},
        {ERROR_SHARING_VIOLATION, EBUSY}, {ERROR_LOCK_VIOLATION, EBUSY},
        {ERROR_FILE_EXISTS, EEXIST},      {ERROR_ALREADY_EXISTS, EEXIST},
        {ERROR_DISK_FULL, ENOSPC},        {ERROR_HANDLE_DISK_FULL, ENOSPC},
        {ERROR_OUTOFMEMORY, ENOMEM},      {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
        {ERROR_DIRECTORY, ENOTDIR},       {ERROR_TOO_MANY_OPEN_FILES, EMFILE},
    };
    const DWORD cause = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < LV_COUNT(causes); i++)
        if (causes[i].win32_error == cause)
            errno = causes[i].errno_value;
    return false;
}

char *lv_win32_narrow(const wchar_t *text) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = size || lv_win32_fail() ? malloc((size_t)size) : NULL;
    if (narrow)
        WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

wchar_t *lv_win32_widen(const char *text) {
    const int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    wchar_t *wide = count || lv_win32_fail() ? calloc((size_t)count, sizeof *wide) : NULL;
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

// C:\a becomes \\?\C:\a, and \\server\a becomes \\?\UNC\server\a. A device, such as \\.\NUL, stays as it is.
static void add_verbatim_prefix(wchar_t *path) {
    const bool is_unc = path[0] == L'\\';
    if (is_unc && (path[2] == L'?' || path[2] == L'.') && path[3] == L'\\')
        return;
    const wchar_t *prefix = is_unc ? L"\\\\?\\UNC" : L"\\\\?\\";
    wmemmove(path + wcslen(prefix), path + is_unc, wcslen(path + is_unc) + 1);
    wmemcpy(path, prefix, wcslen(prefix));
}

wchar_t *lv_win32_path(const char *path) {
    enum { MAX_PREFIX_LENGTH = 8 };
    errno = ENOENT;
    wchar_t *given = *path ? lv_win32_widen(path) : NULL;
    const DWORD count = given ? GetFullPathNameW(given, 0, NULL, NULL) : 0;
    wchar_t *absolute =
        count || (given && lv_win32_fail()) ? calloc(count + MAX_PREFIX_LENGTH, sizeof *absolute) : NULL;
    if (absolute && GetFullPathNameW(given, count, absolute, NULL) && *absolute)
        add_verbatim_prefix(absolute);
    free(given);
    return absolute;
}

FILE *lv_win32_stream(HANDLE handle, const char *mode) {
    const int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT | (*mode == 'r' ? _O_RDONLY : 0));
    FILE *stream = descriptor >= 0 ? _fdopen(descriptor, mode) : NULL;
    if (descriptor < 0)
        CloseHandle(handle);
    else if (!stream)
        _close(descriptor);
    return stream;
}

wchar_t *lv_win32_final_path(HANDLE file) {
    const DWORD count = GetFinalPathNameByHandleW(file, NULL, 0, 0);
    wchar_t *path = count || lv_win32_fail() ? calloc(count + 1, sizeof *path) : NULL;
    if (path)
        GetFinalPathNameByHandleW(file, path, count + 1, 0);
    return path;
}

char *lv_win32_module_folder(HMODULE module) {
    enum { MAX_PATH_LENGTH = 1 << 15 };
    wchar_t wide[MAX_PATH_LENGTH];
    char *path = GetModuleFileNameW(module, wide, MAX_PATH_LENGTH) || lv_win32_fail() ? lv_win32_narrow(wide) : NULL;
    char *folder = path ? lv_path_folder(path) : NULL;
    free(path);
    return folder;
}

HANDLE lv_win32_open_for_query(const wchar_t *path) {
    return CreateFileW(path, FILE_READ_ATTRIBUTES, LV_SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

#endif
