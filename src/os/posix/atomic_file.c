#define _GNU_SOURCE // NOLINT(*-reserved-identifier,cert-*): for O_TMPFILE

#include "os/atomic_file.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#if defined(__linux__)
#include <linux/limits.h>
#include <sys/xattr.h>
#elif defined(__APPLE__)
#include <copyfile.h>
#endif

#include "core/text.h"
#include "os/path.h"

struct lv_atomic_file {
    int descriptor;
    char *target;
    char *name; // NULL while it has none
};

typedef struct alias {
    char path[32];
} alias;

// Only by this path can a file that has no name be given one.
static alias alias_of(int descriptor) {
    alias a;
    snprintf(a.path, sizeof a.path, "/proc/self/fd/%d", descriptor);
    return a;
}

// Unlike realpath, this follows a link to a file that is not there yet.
static char *follow_links(const char *start) {
    enum { MAX_LINKS = 40 }; // as Linux has
    char *path = lv_text_copy(start), link[PATH_MAX];
    for (int links = 0; path; links++) {
        const ssize_t length = readlink(path, link, sizeof link - 1);
        if (length < 0)
            return path;
        link[length] = '\0';
        char *folder = links < MAX_LINKS ? lv_path_folder(path) : NULL;
        free(path);
        path = folder ? lv_path_join(folder, link) : NULL;
        free(folder);
        errno = links < MAX_LINKS ? ENOMEM : ELOOP;
    }
    return NULL;
}

// Such a file lasts only while it is open, so a large batch is kept from taking every descriptor.
static bool open_unnamed(lv_atomic_file *file, mode_t mode) {
#ifdef O_TMPFILE
    char *folder = lv_path_folder(file->target);
    const int descriptor = folder ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode) : -1;
    free(folder);
    struct rlimit max;
    if (descriptor >= 0 && getrlimit(RLIMIT_NOFILE, &max) == 0 && (rlim_t)descriptor < max.rlim_cur / 2 &&
        access(alias_of(descriptor).path, F_OK) == 0)
        file->descriptor = descriptor;
    else if (descriptor >= 0)
        close(descriptor);
#endif
    (void)mode;
    return file->descriptor >= 0;
}

// Makes the file, unless it is open already.
static bool take_name(lv_atomic_file *file, mode_t mode) {
    for (int attempt = 0; attempt < LV_ATOMIC_FILE_ATTEMPTS; attempt++) {
        char *name = lv_atomic_file_name(file->target, (unsigned long)getpid(), attempt);
        if (!name)
            return false;
        const bool is_open = file->descriptor >= 0;
        if (!is_open)
            file->descriptor = open(name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
        if (is_open ? linkat(AT_FDCWD, alias_of(file->descriptor).path, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0
                    : file->descriptor >= 0) {
            file->name = name;
            return true;
        }
        free(name);
        if (errno != EEXIST)
            break;
    }
    return false;
}

// Extended attributes, and the access list, which on Linux is one. False if there is such a list and it is lost.
static bool copy_attributes(const char *from, int to) {
#if defined(__linux__)
    static const char access_list[] = "system.posix_acl_access";
    char *names = malloc(XATTR_LIST_MAX + XATTR_SIZE_MAX), *value = names ? names + XATTR_LIST_MAX : NULL;
    const ssize_t length = names ? listxattr(from, names, XATTR_LIST_MAX) : 0;
    bool has_list = names != NULL;
    fremovexattr(to, access_list); // which it may have from its folder
    for (ssize_t at = 0; at < length; at += (ssize_t)strlen(names + at) + 1) {
        const char *name = names + at;
        if (strncmp(name, "security.", strlen("security.")) == 0 && strcmp(name, "security.selinux") != 0)
            continue; // those vouch for the old content
        const ssize_t size = getxattr(from, name, value, XATTR_SIZE_MAX);
        const bool is_copied = size >= 0 && fsetxattr(to, name, value, (size_t)size, 0) == 0;
        has_list &= is_copied || strcmp(name, access_list) != 0;
    }
    free(names);
    return has_list;
#elif defined(__APPLE__)
    const int source = open(from, O_RDONLY | O_CLOEXEC);
    if (source >= 0) {
        fcopyfile(source, to, NULL, COPYFILE_ACL | COPYFILE_XATTR);
        close(source);
    }
    return true; // there the group's bits are its own, with a list or without
#else
    (void)from;
    (void)to;
    return true;
#endif
}

// As far as the user and the disk allow. What was meant for one group, or for those on a list, is never given to
// another.
static void inherit(int descriptor, const char *path, const struct stat *old) {
    const bool has_group =
        fchown(descriptor, old->st_uid, old->st_gid) == 0 || fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    const mode_t for_group = copy_attributes(path, descriptor) && has_group ? old->st_mode & S_IRWXG
                                                                            : (mode_t)((old->st_mode & S_IRWXO) << 3);
    fchmod(descriptor, (mode_t)(old->st_mode & (S_IRWXU | S_IRWXO)) | for_group);
}

static bool create(lv_atomic_file *file) {
    struct stat old;
    const bool replaces = stat(file->target, &old) == 0;
    if (!replaces && errno != ENOENT)
        return false;
    // A rename would ask only the folder. Root may write anything, so the bits are asked too.
    if (replaces && (!(old.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(file->target, W_OK) != 0)) {
        errno = EROFS;
        return false;
    }
    const mode_t mode = replaces ? 0600 : 0666;
    if (!open_unnamed(file, mode) && !take_name(file, mode))
        return false;
    if (replaces)
        inherit(file->descriptor, file->target, &old);
    return true;
}

lv_atomic_file *lv_atomic_file_open(const char *target, FILE **stream) {
    lv_atomic_file *file = malloc(sizeof *file);
    if (!file)
        return NULL;
    *file = (lv_atomic_file){.descriptor = -1, .target = follow_links(target)};
    const int copy = file->target && create(file) ? fcntl(file->descriptor, F_DUPFD_CLOEXEC, 0) : -1;
    *stream = copy >= 0 ? fdopen(copy, "wb") : NULL;
    if (*stream)
        return file;
    if (copy >= 0)
        close(copy);
    lv_atomic_file_close(file);
    return NULL;
}

bool lv_atomic_file_sync(lv_atomic_file *file) {
    if (fsync(file->descriptor) != 0 && errno != EINVAL && errno != ENOTSUP) // which a disk says if it has no way to
        return false;
    if (file->name) {
        close(file->descriptor);
        file->descriptor = -1;
    }
    return true;
}

bool lv_atomic_file_prepare(lv_atomic_file *file) {
    return file->name || take_name(file, 0);
}

bool lv_atomic_file_commit(lv_atomic_file *file) {
    if (rename(file->name, file->target) != 0)
        return false;
    free(file->name);
    file->name = NULL;
    return true;
}

void lv_atomic_file_close(lv_atomic_file *file) {
    if (!file)
        return;
    const int cause = errno;
    if (file->descriptor >= 0)
        close(file->descriptor);
    if (file->name)
        unlink(file->name);
    free(file->name);
    free(file->target);
    free(file);
    errno = cause;
}

#endif
