// The platform layer that the rest of os/ is built on. posix/ and windows/ each implement all of it, and also
// lv_user_folder, lv_peak_resident_bytes and lv_path_list_drives. Their files compile to nothing on the other system.
//
// Text is UTF-8. A failure sets errno. The caller frees a returned `char *`.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "os/path.h"

// The message for an errno value.
const char *lv_system_strerror(int error_number);

typedef struct lv_file_status {
    enum { LV_FILE_REGULAR, LV_FILE_FOLDER, LV_FILE_SPECIAL } kind; // special: a pipe or a device
    uint64_t size;
    uint64_t change_time;   // opaque; differs after any change, even if the modification time was set back
    uint64_t volume, inode; // together they identify the file, whatever name it is reached by
} lv_file_status;

// Follows links.
bool lv_system_stat(const char *path, lv_file_status *status);

bool lv_system_is_link(const char *path);

typedef intptr_t lv_handle;
enum { LV_NO_HANDLE = -1 };

// Opens a file for reading. Never blocks on a pipe, and leaves other programs free to write, rename or delete the file.
lv_handle lv_system_open(const char *path, lv_file_status *status);
void lv_system_close(lv_handle handle);

// See lv_file_read_at.
size_t lv_system_read_at(lv_handle handle, uint64_t offset, void *buffer, size_t size);

// Like fopen. `mode` is "rb" or "wb".
FILE *lv_system_fopen(const char *path, const char *mode);

bool lv_system_is_terminal(FILE *stream);

// For a stream that has failed: returns true if it is a pipe whose reader has closed it.
bool lv_system_is_broken_pipe(FILE *stream);

// Adds the name of each entry, in any order. The names may include "." and "..".
bool lv_system_list(const char *folder, lv_paths *names);

// A private folder is accessible only to the user. On Windows it inherits that from the user's profile folder.
bool lv_system_make_folder(const char *path, bool is_private);
void lv_system_remove_folder(const char *path); // if it is empty
void lv_system_remove_file(const char *path);

// An absolute path with only '/' as its separator. It may still contain "." and "..".
char *lv_system_absolute_path(const char *path);

// Like realpath: also resolves links, "." and "..". The path must exist.
char *lv_system_real_path(const char *path);

// A copy of a path in lower case. Windows converts every alphabet, and other systems only ASCII.
char *lv_system_lower_case(const char *path);

// The number of logical processors, or less than 1 if it is unknown.
long lv_system_cores(void);
