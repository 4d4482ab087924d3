// Finds the files of a server's content.
#pragma once

#include "os/inputs.h"

enum { LV_MAX_CONTENT_FILES = 1000000, LV_MAX_CONTENT_DEPTH = 32 };

// Adds a file, or every .sql and .json file in and below a folder. Each folder is taken in order of name, and names
// that start with a dot are skipped. Folders are recorded in `inputs`, which may be NULL, so that a new file is
// noticed.
bool lv_server_find_files(const char *path, lv_inputs *inputs, lv_paths *files, lv_error *err);
