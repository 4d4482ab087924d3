// Atomic file replacement, for os/output.h: write a temporary file, then rename it over the target, which need not
// exist. If the process ends first, even by a kill, the temporary file is removed and the target is unchanged. Call
// open, sync, prepare, commit and close in that order. A failure sets errno.
//
// Linux uses an unnamed file (O_TMPFILE), and Windows a file that is marked for deletion. On macOS, and on file systems
// that support neither, a killed process leaves a file named .landview-*.part.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct lv_atomic_file lv_atomic_file;

// Follows a symbolic link at `target`. If the target exists, the new file gets its permissions and attributes; if it is
// read-only, this fails with EROFS. The caller writes to `stream`, and closes it.
lv_atomic_file *lv_atomic_file_open(const char *target, FILE **stream);

// Flushes the file to disk. Call it after closing the stream.
bool lv_atomic_file_sync(lv_atomic_file *file);

// Does every remaining step that could need disk space. After this, a kill leaves the temporary file behind.
bool lv_atomic_file_prepare(lv_atomic_file *file);

// Renames the temporary file over the target.
bool lv_atomic_file_commit(lv_atomic_file *file);

// Frees the handle, and removes the temporary file unless it was committed. Accepts NULL, and preserves errno.
void lv_atomic_file_close(lv_atomic_file *file);

// For posix/ and windows/: a temporary path in the target's folder, for the caller to free. NULL when memory ran out.
char *lv_atomic_file_name(const char *target, unsigned long process, int attempt);
enum { LV_ATOMIC_FILE_ATTEMPTS = 100 };
