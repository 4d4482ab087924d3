#include "os/system.h"

#ifndef _WIN32

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/text.h"
#include "os/memory.h"

#ifdef __APPLE__
#define st_ctim st_ctimespec
enum { RESIDENT_UNIT = 1 }; // bytes
#else
enum { RESIDENT_UNIT = 1024 };
#endif

const char *lv_system_strerror(int error_number) {
    return strerror(error_number);
}

static lv_file_status status_of(const struct stat *info) {
    return (lv_file_status){.kind = S_ISREG(info->st_mode)   ? LV_FILE_REGULAR
                                    : S_ISDIR(info->st_mode) ? LV_FILE_FOLDER
                                                             : LV_FILE_SPECIAL,
                            .size = (uint64_t)info->st_size,
                            .change_time =
                                (uint64_t)info->st_ctim.tv_sec * 1000000000 + (uint64_t)info->st_ctim.tv_nsec,
                            .volume = (uint64_t)info->st_dev,
                            .inode = (uint64_t)info->st_ino};
}

bool lv_system_stat(const char *path, lv_file_status *status) {
    struct stat info;
    if (stat(path, &info) != 0)
        return false;
    *status = status_of(&info);
    return true;
}

bool lv_system_is_link(const char *path) {
    struct stat info;
    return lstat(path, &info) == 0 && S_ISLNK(info.st_mode);
}

lv_handle lv_system_open(const char *path, lv_file_status *status) {
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return LV_NO_HANDLE;
    struct stat info;
    if (fstat(descriptor, &info) != 0) {
        close(descriptor);
        return LV_NO_HANDLE;
    }
    *status = status_of(&info);
    return descriptor;
}

void lv_system_close(lv_handle handle) {
    close((int)handle);
}

size_t lv_system_read_at(lv_handle handle, uint64_t offset, void *buffer, size_t size) {
    size_t done = 0;
    while (done < size) {
        const ssize_t got = pread((int)handle, (char *)buffer + done, size - done, (off_t)(offset + done));
        if (got > 0)
            done += (size_t)got;
        else if (got == 0 || errno != EINTR)
            break;
    }
    return done;
}

FILE *lv_system_fopen(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool lv_system_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool lv_system_is_broken_pipe(FILE *stream) {
    struct pollfd end = {.fd = fileno(stream), .events = POLLOUT};
    return poll(&end, 1, 0) == 1 && end.revents & (POLLERR | POLLHUP);
}

bool lv_system_list(const char *folder, lv_paths *names) {
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    const struct dirent *entry = readdir(listing);
    while (entry && lv_paths_add(names, lv_text_copy(entry->d_name)))
        entry = readdir(listing);
    closedir(listing);
    errno = ENOMEM;
    return !entry;
}

bool lv_path_list_drives(lv_paths *roots) {
    (void)roots;
    return true;
}

bool lv_system_make_folder(const char *path, bool is_private) {
    return mkdir(path, is_private ? 0700 : 0777) == 0;
}

void lv_system_remove_file(const char *path) {
    unlink(path);
}

void lv_system_remove_folder(const char *path) {
    rmdir(path);
}

char *lv_system_absolute_path(const char *path) {
    char *base = *path == '/' ? lv_text_copy("/") : realpath(".", NULL);
    char *absolute = base ? lv_path_join(base, path) : NULL;
    free(base);
    return absolute;
}

char *lv_system_real_path(const char *path) {
    return realpath(path, NULL);
}

char *lv_system_lower_case(const char *path) {
    char *lower = lv_text_copy(path);
    for (char *c = lower; c && *c; c++)
        *c = lv_ascii_lower(*c);
    return lower;
}

uint64_t lv_peak_resident_bytes(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return (uint64_t)usage.ru_maxrss * RESIDENT_UNIT;
}

long lv_system_cores(void) {
    return sysconf(_SC_NPROCESSORS_ONLN);
}

#endif
