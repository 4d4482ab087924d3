#include "os/system.h"

#ifdef _WIN32

#include "os/windows/win32.h"

#include <errno.h>
#include <io.h>
#include <psapi.h>
#include <shlobj.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "core/hash.h"
#include "core/text.h"
#include "os/process_stats.h"
#include "os/user_folders.h"

const char *lv_system_reason(int number) {
    return number == EBUSY    ? "another program is using it"
           : number == EILSEQ ? "Windows allows no such name"
                              : strerror(number);
}

// Some network disks give every file the number zero.
static uint64_t number_by_name(HANDLE file) {
    wchar_t *wide = lv_win32_final_path(file);
    char *path = wide ? lv_win32_narrow(CharUpperW(wide)) : NULL;
    const uint64_t number = path ? lv_text_hash(path) : 0;
    free(path);
    free(wide);
    return number;
}

static bool describe(HANDLE file, lv_entry *entry) {
    *entry = (lv_entry){.kind = LV_ENTRY_OTHER};
    if (GetFileType(file) != FILE_TYPE_DISK)
        return true;
    BY_HANDLE_FILE_INFORMATION facts;
    FILE_BASIC_INFO times;
    if (!GetFileInformationByHandle(file, &facts) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times))
        return lv_win32_fail();
    const uint64_t number = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow;
    // FAT keeps only the time of writing.
    const uint64_t changed = lv_hash((uint64_t)times.ChangeTime.QuadPart) + (uint64_t)times.LastWriteTime.QuadPart;
    *entry = (lv_entry){.kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? LV_ENTRY_FOLDER : LV_ENTRY_FILE,
                        .size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
                        .changed = changed,
                        .volume = facts.dwVolumeSerialNumber,
                        .number = number ? number : number_by_name(file)};
    return true;
}

// Such as \\.\NUL and \\.\pipe\a, but not \\.\C:\a. Opening a pipe just to ask would use up its one connection.
static bool is_device(const wchar_t *path) {
    return wcsncmp(path, L"\\\\.\\", 4) == 0 && !(path[4] && path[5] == L':' && path[6]);
}

bool lv_system_stat(const char *path, lv_entry *entry) {
    wchar_t *wide = lv_win32_path(path);
    bool ok = wide != NULL;
    if (ok && is_device(wide)) {
        *entry = (lv_entry){.kind = LV_ENTRY_OTHER, .number = lv_text_hash(path)};
    } else if (ok) {
        HANDLE file = lv_win32_peek(wide);
        ok = file != INVALID_HANDLE_VALUE ? describe(file, entry) : lv_win32_fail();
        if (file != INVALID_HANDLE_VALUE)
            CloseHandle(file);
    }
    free(wide);
    return ok;
}

// Other reparse points, such as a cloud drive's files, are no links.
bool lv_system_is_link(const char *path) {
    wchar_t *wide = lv_win32_path(path);
    WIN32_FIND_DATAW found;
    HANDLE search = wide ? FindFirstFileW(wide, &found) : INVALID_HANDLE_VALUE;
    free(wide);
    if (search == INVALID_HANDLE_VALUE)
        return false;
    FindClose(search);
    return found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT && IsReparseTagNameSurrogate(found.dwReserved0);
}

lv_handle lv_system_open(const char *path, lv_entry *entry) {
    wchar_t *wide = lv_win32_path(path);
    if (!wide)
        return LV_NO_HANDLE;
    HANDLE file =
        CreateFileW(wide, GENERIC_READ, LV_FRACTION_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    const bool ok = file != INVALID_HANDLE_VALUE ? describe(file, entry) : lv_win32_fail();
    if (!ok && file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
    free(wide);
    return ok ? (lv_handle)file : LV_NO_HANDLE;
}

void lv_system_close(lv_handle handle) {
    CloseHandle((HANDLE)handle);
}

size_t lv_system_read_at(lv_handle handle, uint64_t offset, void *buffer, size_t size) {
    enum { MAX_AT_ONCE = 16 << 20 }; // bytes. Network disks refuse much more
    size_t done = 0;
    for (DWORD got = 1; done < size && got; done += got) {
        OVERLAPPED at = {.Offset = (DWORD)(offset + done), .OffsetHigh = (DWORD)((offset + done) >> 32)};
        const DWORD wanted = size - done < MAX_AT_ONCE ? (DWORD)(size - done) : MAX_AT_ONCE;
        if (!ReadFile((HANDLE)handle, (char *)buffer + done, wanted, &got, &at))
            break;
    }
    return done;
}

FILE *lv_system_stream(const char *path, const char *mode) {
    wchar_t *wide = lv_win32_path(path);
    if (!wide)
        return NULL;
    const bool reads = *mode == 'r';
    HANDLE file = CreateFileW(wide, reads ? GENERIC_READ : GENERIC_WRITE, LV_FRACTION_ALL, NULL,
                              reads || is_device(wide) ? OPEN_EXISTING : CREATE_ALWAYS, 0, NULL);
    FILE *stream = file != INVALID_HANDLE_VALUE || lv_win32_fail() ? lv_win32_stream(file, mode) : NULL;
    free(wide);
    return stream;
}

static HANDLE handle_of(FILE *stream) {
    return _fileno(stream) < 0 ? INVALID_HANDLE_VALUE : (HANDLE)_get_osfhandle(_fileno(stream));
}

// _isatty would say that NUL is one.
bool lv_system_is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode);
}

// Writing to a pipe fails for no other reason.
bool lv_system_is_broken_pipe(FILE *stream) {
    return GetFileType(handle_of(stream)) == FILE_TYPE_PIPE;
}

bool lv_system_list(const char *folder, lv_paths *names) {
    char *all = lv_path_join(folder, "*");
    wchar_t *pattern = all ? lv_win32_path(all) : NULL;
    free(all);
    if (!pattern)
        return false;
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(pattern, &found);
    // The root of an empty disk has not even the dots.
    bool ok = search != INVALID_HANDLE_VALUE || GetLastError() == ERROR_FILE_NOT_FOUND || lv_win32_fail();
    free(pattern);
    if (search == INVALID_HANDLE_VALUE)
        return ok && lv_path_is_folder(folder);
    do
        ok = lv_paths_add(names, lv_win32_narrow(found.cFileName));
    while (ok && FindNextFileW(search, &found));
    FindClose(search);
    return ok;
}

bool lv_path_list_drives(lv_paths *roots) {
    const DWORD drives = GetLogicalDrives();
    for (int i = 0; i <= 'Z' - 'A'; i++)
        if (drives >> i & 1 && !lv_paths_add(roots, lv_text_copy((char[]){(char)('A' + i), ':', '/', '\0'})))
            return false;
    return true;
}

bool lv_system_make_folder(const char *path, bool is_private) {
    (void)is_private;
    wchar_t *wide = lv_win32_path(path);
    const bool ok = wide && (CreateDirectoryW(wide, NULL) || lv_win32_fail());
    free(wide);
    return ok;
}

void lv_system_remove_folder(const char *path) {
    wchar_t *wide = lv_win32_path(path);
    if (wide)
        RemoveDirectoryW(wide);
    free(wide);
}

// Takes over a path from the root, which may be NULL, and gives it in our form.
static char *from_native(wchar_t *wide) {
    char *whole = wide ? lv_win32_narrow(wide) : NULL;
    free(wide);
    if (!whole)
        return NULL;
    for (char *c = strchr(whole, '\\'); c; c = strchr(c, '\\'))
        *c = '/';
    if (strncmp(whole, "//?/UNC/", 8) == 0)
        memmove(whole + 2, whole + 8, strlen(whole + 8) + 1);
    else if (strncmp(whole, "//?/", 4) == 0 && whole[4] && whole[5] == ':')
        memmove(whole, whole + 4, strlen(whole + 4) + 1);
    return whole;
}

char *lv_system_absolute_path(const char *path) {
    return from_native(lv_win32_path(*path ? path : "."));
}

char *lv_system_real_path(const char *path) {
    wchar_t *wide = lv_win32_path(path);
    HANDLE file = wide && !is_device(wide) ? lv_win32_peek(wide) : INVALID_HANDLE_VALUE;
    free(wide);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    char *real = from_native(lv_win32_final_path(file));
    CloseHandle(file);
    return real;
}

char *lv_user_folder(lv_user_folder_kind kind) {
    static const struct {
        const wchar_t *variable;
        int known_as;
    } folders[] = {[LV_FOLDER_HOME] = {L"USERPROFILE", CSIDL_PROFILE},
                   [LV_FOLDER_CONFIG] = {L"APPDATA", CSIDL_APPDATA},
                   [LV_FOLDER_PICTURES] = {NULL, CSIDL_MYPICTURES}};
    wchar_t path[4 * MAX_PATH];
    const wchar_t *variable = folders[kind].variable;
    const DWORD length = variable ? GetEnvironmentVariableW(variable, path, LV_COUNT(path)) : 0;
    const bool found = (length && length < LV_COUNT(path)) ||
                       SHGetFolderPathW(NULL, folders[kind].known_as, NULL, SHGFP_TYPE_CURRENT, path) == S_OK;
    char *native = found ? lv_win32_narrow(path) : NULL, *folder = native ? lv_path_absolute(native) : NULL;
    free(native);
    return folder;
}

uint64_t lv_peak_bytes(void) {
    PROCESS_MEMORY_COUNTERS counters = {0};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.PeakWorkingSetSize;
}

long lv_system_cores(void) {
    SYSTEM_INFO facts;
    GetSystemInfo(&facts);
    return (long)facts.dwNumberOfProcessors;
}

#endif
