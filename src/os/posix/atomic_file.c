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
    char *name; // NULL while the file is unnamed, and after the commit
};

typedef struct fd_path {
    char path[32];
} fd_path;

// linkat can give an unnamed file a name only through this path.
static fd_path fd_path_of(int descriptor) {
    fd_path result;
    snprintf(result.path, sizeof result.path, "/proc/self/fd/%d", descriptor);
    return result;
}

// Unlike realpath, this also follows a link whose target does not exist.
static char *follow_links(const char *start) {
    enum { MAX_LINKS = 40 }; // the same limit as Linux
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

// An unnamed file must stay open, so this fails once half of the descriptors are in use. A large batch then falls back
// to named files.
static bool open_unnamed(lv_atomic_file *file, mode_t mode) {
#ifdef O_TMPFILE
    char *folder = lv_path_folder(file->target);
    const int descriptor = folder ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode) : -1;
    free(folder);
    struct rlimit limit;
    if (descriptor >= 0 && getrlimit(RLIMIT_NOFILE, &limit) == 0 && (rlim_t)descriptor < limit.rlim_cur / 2 &&
        access(fd_path_of(descriptor).path, F_OK) == 0)
        file->descriptor = descriptor;
    else if (descriptor >= 0)
        close(descriptor);
#endif
    (void)mode;
    return file->descriptor >= 0;
}

// Gives an open unnamed file a temporary name, or else creates a file with such a name.
static bool assign_name(lv_atomic_file *file, mode_t mode) {
    for (int attempt = 0; attempt < LV_ATOMIC_FILE_ATTEMPTS; attempt++) {
        char *name = lv_atomic_file_name(file->target, (unsigned long)getpid(), attempt);
        if (!name)
            return false;
        const bool is_open = file->descriptor >= 0;
        if (!is_open)
            file->descriptor = open(name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
        if (is_open ? linkat(AT_FDCWD, fd_path_of(file->descriptor).path, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0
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

// Copies the extended attributes and the access control list (ACL), which on Linux is one of them. False if the file
// has an ACL that could not be copied.
static bool copy_attributes(const char *from, int to) {
#if defined(__linux__)
    static const char acl_name[] = "system.posix_acl_access";
    char *names = malloc(XATTR_LIST_MAX + XATTR_SIZE_MAX), *value = names ? names + XATTR_LIST_MAX : NULL;
    const ssize_t length = names ? listxattr(from, names, XATTR_LIST_MAX) : 0;
    bool is_acl_kept = names != NULL;
    fremovexattr(to, acl_name); // it may have inherited one from its folder
    for (ssize_t at = 0; at < length; at += (ssize_t)strlen(names + at) + 1) {
        const char *name = names + at;
        if (strncmp(name, "security.", strlen("security.")) == 0 && strcmp(name, "security.selinux") != 0)
            continue; // signatures and capabilities apply only to the old content
        const ssize_t size = getxattr(from, name, value, XATTR_SIZE_MAX);
        const bool is_copied = size >= 0 && fsetxattr(to, name, value, (size_t)size, 0) == 0;
        is_acl_kept &= is_copied || strcmp(name, acl_name) != 0;
    }
    free(names);
    return is_acl_kept;
#elif defined(__APPLE__)
    const int source = open(from, O_RDONLY | O_CLOEXEC);
    if (source >= 0) {
        fcopyfile(source, to, NULL, COPYFILE_ACL | COPYFILE_XATTR);
        close(source);
    }
    return true; // on macOS the group bits do not depend on the ACL
#else
    (void)from;
    (void)to;
    return true;
#endif
}

// Copies the owner, group and permissions, as far as the user and the file system allow. If the group or the ACL cannot
// be kept, the group gets only the rights of "others", so that nobody gains access.
static void inherit_permissions(int descriptor, const char *path, const struct stat *old) {
    const bool has_group =
        fchown(descriptor, old->st_uid, old->st_gid) == 0 || fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    const mode_t group_bits = copy_attributes(path, descriptor) && has_group ? old->st_mode & S_IRWXG
                                                                             : (mode_t)((old->st_mode & S_IRWXO) << 3);
    fchmod(descriptor, (mode_t)(old->st_mode & (S_IRWXU | S_IRWXO)) | group_bits);
}

static bool create(lv_atomic_file *file) {
    struct stat old;
    const bool replaces = stat(file->target, &old) == 0;
    if (!replaces && errno != ENOENT)
        return false;
    // rename checks only the folder's permissions, so check the file's here. access always succeeds for root, so test
    // the mode bits too.
    if (replaces && (!(old.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(file->target, W_OK) != 0)) {
        errno = EROFS;
        return false;
    }
    const mode_t mode = replaces ? 0600 : 0666;
    if (!open_unnamed(file, mode) && !assign_name(file, mode))
        return false;
    if (replaces)
        inherit_permissions(file->descriptor, file->target, &old);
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
    if (fsync(file->descriptor) != 0 && errno != EINVAL && errno != ENOTSUP) // these mean that fsync is unsupported
        return false;
    if (file->name) {
        close(file->descriptor);
        file->descriptor = -1;
    }
    return true;
}

bool lv_atomic_file_prepare(lv_atomic_file *file) {
    return file->name || assign_name(file, 0);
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
    const int saved_errno = errno;
    if (file->descriptor >= 0)
        close(file->descriptor);
    if (file->name)
        unlink(file->name);
    free(file->name);
    free(file->target);
    free(file);
    errno = saved_errno;
}

#endif
