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
#include "os/memory.h"
#include "os/path.h"

const char *lv_system_strerror(int error_number) {
    return error_number == EBUSY    ? "another program is using it"
           : error_number == EILSEQ ? "Windows allows no such name"
                                    : strerror(error_number);
}

// Some network drives report a file index of zero for every file, so the path's hash serves instead.
static uint64_t inode_from_path(HANDLE file) {
    wchar_t *wide = lv_win32_final_path(file);
    char *path = wide ? lv_win32_narrow(CharUpperW(wide)) : NULL;
    const uint64_t inode = path ? lv_text_hash(path) : 0;
    free(path);
    free(wide);
    return inode;
}

static bool query_status(HANDLE file, lv_file_status *status) {
    *status = (lv_file_status){.kind = LV_FILE_SPECIAL};
    if (GetFileType(file) != FILE_TYPE_DISK)
        return true;
    BY_HANDLE_FILE_INFORMATION info;
    FILE_BASIC_INFO times;
    if (!GetFileInformationByHandle(file, &info) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times))
        return lv_win32_fail();
    const uint64_t inode = (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow;
    // FAT stores only the last write time.
    const uint64_t change_time = lv_hash((uint64_t)times.ChangeTime.QuadPart) + (uint64_t)times.LastWriteTime.QuadPart;
    *status =
        (lv_file_status){.kind = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? LV_FILE_FOLDER : LV_FILE_REGULAR,
                         .size = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow,
                         .change_time = change_time,
                         .volume = info.dwVolumeSerialNumber,
                         .inode = inode ? inode : inode_from_path(file)};
    return true;
}

// True for \\.\NUL and \\.\pipe\a, but not \\.\C:\a. Opening a pipe just to query it would use up its one connection.
static bool is_device(const wchar_t *path) {
    return wcsncmp(path, L"\\\\.\\", 4) == 0 && !(path[4] && path[5] == L':' && path[6]);
}

bool lv_system_stat(const char *path, lv_file_status *status) {
    wchar_t *wide = lv_win32_path(path);
    bool ok = wide != NULL;
    if (ok && is_device(wide)) {
        *status = (lv_file_status){.kind = LV_FILE_SPECIAL, .inode = lv_text_hash(path)};
    } else if (ok) {
        HANDLE file = lv_win32_open_for_query(wide);
        ok = file != INVALID_HANDLE_VALUE ? query_status(file, status) : lv_win32_fail();
        if (file != INVALID_HANDLE_VALUE)
            CloseHandle(file);
    }
    free(wide);
    return ok;
}

// Other reparse points, such as a cloud drive's placeholders, are not links.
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

lv_handle lv_system_open(const char *path, lv_file_status *status) {
    wchar_t *wide = lv_win32_path(path);
    if (!wide)
        return LV_NO_HANDLE;
    HANDLE file = CreateFileW(wide, GENERIC_READ, LV_SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    const bool ok = file != INVALID_HANDLE_VALUE ? query_status(file, status) : lv_win32_fail();
    if (!ok && file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
    free(wide);
    return ok ? (lv_handle)file : LV_NO_HANDLE;
}

void lv_system_close(lv_handle handle) {
    CloseHandle((HANDLE)handle);
}

size_t lv_system_read_at(lv_handle handle, uint64_t offset, void *buffer, size_t size) {
    enum { MAX_READ_BYTES = 16 << 20 }; // network drives reject much larger reads
    size_t done = 0;
    for (DWORD got = 1; done < size && got; done += got) {
        OVERLAPPED at = {.Offset = (DWORD)(offset + done), .OffsetHigh = (DWORD)((offset + done) >> 32)};
        const DWORD wanted = size - done < MAX_READ_BYTES ? (DWORD)(size - done) : MAX_READ_BYTES;
        if (!ReadFile((HANDLE)handle, (char *)buffer + done, wanted, &got, &at))
            break;
    }
    return done;
}

FILE *lv_system_fopen(const char *path, const char *mode) {
    wchar_t *wide = lv_win32_path(path);
    if (!wide)
        return NULL;
    const bool reads = *mode == 'r';
    HANDLE file = CreateFileW(wide, reads ? GENERIC_READ : GENERIC_WRITE, LV_SHARE_ALL, NULL,
                              reads || is_device(wide) ? OPEN_EXISTING : CREATE_ALWAYS, 0, NULL);
    FILE *stream = file != INVALID_HANDLE_VALUE || lv_win32_fail() ? lv_win32_stream(file, mode) : NULL;
    free(wide);
    return stream;
}

static HANDLE handle_of(FILE *stream) {
    return _fileno(stream) < 0 ? INVALID_HANDLE_VALUE : (HANDLE)_get_osfhandle(_fileno(stream));
}

// _isatty would also be true for NUL.
bool lv_system_is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode);
}

// A write to a pipe fails only when its reader has closed it.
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
    // The root of an empty drive has no entries, not even "." and "..".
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

void lv_system_remove_file(const char *path) {
    wchar_t *wide = lv_win32_path(path);
    if (wide)
        DeleteFileW(wide);
    free(wide);
}

void lv_system_remove_folder(const char *path) {
    wchar_t *wide = lv_win32_path(path);
    if (wide)
        RemoveDirectoryW(wide);
    free(wide);
}

// Converts an absolute wide path to UTF-8 with forward slashes and no \\?\ prefix. Frees `wide`, which may be NULL.
static char *from_native(wchar_t *wide) {
    char *absolute = wide ? lv_win32_narrow(wide) : NULL;
    free(wide);
    if (!absolute)
        return NULL;
    for (char *c = strchr(absolute, '\\'); c; c = strchr(c, '\\'))
        *c = '/';
    if (strncmp(absolute, "//?/UNC/", 8) == 0)
        memmove(absolute + 2, absolute + 8, strlen(absolute + 8) + 1);
    else if (strncmp(absolute, "//?/", 4) == 0 && absolute[4] && absolute[5] == ':')
        memmove(absolute, absolute + 4, strlen(absolute + 4) + 1);
    return absolute;
}

char *lv_system_absolute_path(const char *path) {
    return from_native(lv_win32_path(*path ? path : "."));
}

char *lv_system_real_path(const char *path) {
    wchar_t *wide = lv_win32_path(path);
    HANDLE file = wide && !is_device(wide) ? lv_win32_open_for_query(wide) : INVALID_HANDLE_VALUE;
    free(wide);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    char *real = from_native(lv_win32_final_path(file));
    CloseHandle(file);
    return real;
}

char *lv_system_lower_case(const char *path) {
    wchar_t *wide = lv_win32_widen(path);
    char *lower = wide ? lv_win32_narrow(CharLowerW(wide)) : lv_text_copy(path);
    free(wide);
    return lower;
}

char *lv_user_folder(lv_user_folder_kind kind) {
    static const struct {
        const wchar_t *variable;
        int csidl;
    } folders[] = {[LV_FOLDER_HOME] = {L"USERPROFILE", CSIDL_PROFILE},
                   [LV_FOLDER_CONFIG] = {L"APPDATA", CSIDL_APPDATA},
                   [LV_FOLDER_CACHE] = {L"LOCALAPPDATA", CSIDL_LOCAL_APPDATA},
                   [LV_FOLDER_PICTURES] = {NULL, CSIDL_MYPICTURES}};
    wchar_t path[4 * MAX_PATH];
    const wchar_t *variable = folders[kind].variable;
    const DWORD length = variable ? GetEnvironmentVariableW(variable, path, LV_COUNT(path)) : 0;
    const bool found = (length && length < LV_COUNT(path)) ||
                       SHGetFolderPathW(NULL, folders[kind].csidl, NULL, SHGFP_TYPE_CURRENT, path) == S_OK;
    char *native = found ? lv_win32_narrow(path) : NULL, *folder = native ? lv_path_absolute(native) : NULL;
    free(native);
    return folder;
}

uint64_t lv_peak_resident_bytes(void) {
    PROCESS_MEMORY_COUNTERS counters = {0};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.PeakWorkingSetSize;
}

long lv_system_cores(void) {
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return (long)info.dwNumberOfProcessors;
}

#endif
