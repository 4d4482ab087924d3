// A file that is being written to take the place of another, or of none. If the process ends first, however it ends,
// the draft is gone and the other is as it was. A failure leaves its cause in errno.
//
// Linux has files with no name for that, and Windows files that are deleted as they close. On macOS, and on disks that
// have neither, a process that is killed leaves a file named .landview-*.part.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct lv_atomic_file lv_atomic_file;

// A symbolic link at `target` is followed. The draft gets the permissions and attributes of a file that is there, and
// fails with EROFS if that is read-only. The caller writes to `stream`, and closes it.
lv_atomic_file *lv_atomic_file_open(const char *target, FILE **stream);

// Once the stream is closed: waits until the disk has it all.
bool lv_atomic_file_sync(lv_atomic_file *file);

// Then, does all that may still need room on the disk. From here on a kill would leave the draft behind.
bool lv_atomic_file_prepare(lv_atomic_file *file);

// And last, takes the target's place in one step.
bool lv_atomic_file_commit(lv_atomic_file *file);

// Removes it, unless it has been published. NULL will do. It leaves errno alone.
void lv_atomic_file_close(lv_atomic_file *file);

// For the systems' own files: a path in the target's folder that is unlikely to be taken. NULL when memory ran out.
char *lv_atomic_file_name(const char *target, unsigned long process, int attempt);
enum { LV_ATOMIC_FILE_ATTEMPTS = 100 };
