#include "os/atomic_file.h"

#ifdef _WIN32

#include "os/windows/win32.h"

#include <errno.h>
#include <stdlib.h>

struct lv_atomic_file {
    HANDLE file;
    wchar_t *target;
    wchar_t *name; // NULL after the commit
};

// Unlike FILE_FLAG_DELETE_ON_CLOSE, this can be undone.
static bool set_delete_pending(HANDLE file, bool is_pending) {
    FILE_DISPOSITION_INFO status = {is_pending};
    return SetFileInformationByHandle(file, FileDispositionInfo, &status, sizeof status) || lv_win32_fail();
}

static wchar_t *follow_links(const char *target) {
    wchar_t *path = lv_win32_path(target);
    const DWORD attributes = path ? GetFileAttributesW(path) : INVALID_FILE_ATTRIBUTES;
    const bool is_link = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
    HANDLE file = is_link ? lv_win32_open_for_query(path) : INVALID_HANDLE_VALUE;
    if (file == INVALID_HANDLE_VALUE)
        return path;
    free(path);
    path = lv_win32_final_path(file);
    CloseHandle(file);
    return path;
}

// Returns the security descriptor, for the caller to free. NULL if the file is missing or its file system has none.
static void *permissions_of(const wchar_t *path) {
    DWORD size = 0;
    GetFileSecurityW(path, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    void *permissions = size ? malloc(size) : NULL;
    if (permissions && GetFileSecurityW(path, DACL_SECURITY_INFORMATION, permissions, size, &size))
        return permissions;
    free(permissions);
    return NULL;
}

static bool try_name(lv_atomic_file *file, const char *target, int attempt, void *permissions) {
    char *name = lv_atomic_file_name(target, GetCurrentProcessId(), attempt);
    wchar_t *wide = name ? lv_win32_path(name) : NULL;
    free(name);
    if (!wide)
        return false;
    SECURITY_ATTRIBUTES security = {sizeof security, permissions, FALSE};
    file->file = CreateFileW(wide, GENERIC_WRITE | DELETE, 0, &security, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file->file == INVALID_HANDLE_VALUE) {
        lv_win32_fail();
        free(wide);
        return false;
    }
    file->name = wide;
    return true;
}

static bool create(lv_atomic_file *file) {
    const DWORD attributes = GetFileAttributesW(file->target);
    if (attributes == INVALID_FILE_ATTRIBUTES && GetLastError() == ERROR_INVALID_NAME)
        return lv_win32_fail();
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_READONLY) {
        errno = EROFS;
        return false;
    }
    char *target = lv_win32_narrow(file->target);
    void *permissions = permissions_of(file->target);
    for (int attempt = 0; target && attempt < LV_ATOMIC_FILE_ATTEMPTS; attempt++)
        if (try_name(file, target, attempt, permissions) || errno != EEXIST)
            break;
    free(permissions);
    free(target);
    return file->name && set_delete_pending(file->file, true);
}

lv_atomic_file *lv_atomic_file_open(const char *target, FILE **stream) {
    lv_atomic_file *file = malloc(sizeof *file);
    if (!file)
        return NULL;
    *file = (lv_atomic_file){.file = INVALID_HANDLE_VALUE, .target = follow_links(target)};
    HANDLE self = GetCurrentProcess(), copy;
    const bool ok =
        file->target && create(file) &&
        (DuplicateHandle(self, file->file, self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS) || lv_win32_fail());
    *stream = ok ? lv_win32_stream(copy, "wb") : NULL;
    if (*stream)
        return file;
    lv_atomic_file_close(file);
    return NULL;
}

bool lv_atomic_file_sync(lv_atomic_file *file) {
    return FlushFileBuffers(file->file) || lv_win32_fail();
}

bool lv_atomic_file_prepare(lv_atomic_file *file) {
    if (!set_delete_pending(file->file, false))
        return false;
    CloseHandle(file->file);
    file->file = INVALID_HANDLE_VALUE;
    return true;
}

// The move fails while either file is open, and virus scanners briefly open each new file, so this retries.
bool lv_atomic_file_commit(lv_atomic_file *file) {
    enum { TRIES = 20, PAUSE_MS = 50 };
    for (int tries = 1; !MoveFileExW(file->name, file->target, MOVEFILE_REPLACE_EXISTING); tries++) {
        lv_win32_fail();
        errno = errno == EACCES ? EBUSY : errno; // here "access denied" means that the file is in use
        if (errno != EBUSY || tries == TRIES)
            return false;
        Sleep(PAUSE_MS);
    }
    free(file->name);
    file->name = NULL;
    return true;
}

void lv_atomic_file_close(lv_atomic_file *file) {
    if (!file)
        return;
    const int saved_errno = errno;
    if (file->file != INVALID_HANDLE_VALUE)
        CloseHandle(file->file);
    if (file->name)
        DeleteFileW(file->name);
    free(file->name);
    free(file->target);
    free(file);
    errno = saved_errno;
}

#endif
