// What differs from one system to the next, for the rest of base/ to build on. posix/ and windows/ each have all of it,
// and also lv_user_folder, lv_peak_bytes and lv_path_list_drives. Each of their files is empty on the other system.
// Text is UTF-8. A failure leaves its cause in errno. A `char *` that is returned is the caller's to free.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "os/path.h"

// The words for a value of errno.
const char *lv_system_reason(int number);

typedef struct lv_entry {
    enum { LV_ENTRY_FILE, LV_ENTRY_FOLDER, LV_ENTRY_OTHER } kind; // the last is a pipe or a device
    uint64_t size;
    uint64_t changed;        // differs after a change of any kind, even if the time of writing has been set back
    uint64_t volume, number; // together, the same under every name that it has
} lv_entry;

// Follows links.
bool lv_system_stat(const char *path, lv_entry *entry);

bool lv_system_is_link(const char *path);

typedef intptr_t lv_handle;
enum { LV_NO_HANDLE = -1 };

// For reading. It never waits for a pipe, and leaves other programs free to write, rename or delete the file.
lv_handle lv_system_open(const char *path, lv_entry *entry);
void lv_system_close(lv_handle handle);

// As lv_file_read_at.
size_t lv_system_read_at(lv_handle handle, uint64_t offset, void *buffer, size_t size);

// fopen, with "rb" or "wb".
FILE *lv_system_stream(const char *path, const char *mode);

bool lv_system_is_terminal(FILE *stream);

// For a stream that has failed: whether that is because it is a pipe whose reader has gone.
bool lv_system_is_broken_pipe(FILE *stream);

// Adds the name of each entry, perhaps with "." and "..", in any order.
bool lv_system_list(const char *folder, lv_paths *names);

// A private one is for the user alone. On Windows that comes from the profile that it is in.
bool lv_system_make_folder(const char *path, bool is_private);
void lv_system_remove_folder(const char *path); // if it is empty

// From the root, and with no separator but '/'. It may still have dots.
char *lv_system_absolute_path(const char *path);

// The same with no links or dots, for a path that exists.
char *lv_system_real_path(const char *path);

// Less than 1 if it is not known.
long lv_system_cores(void);
