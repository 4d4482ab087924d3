// Locates landview-importer. The program starts a copy of itself to read model files, but a library cannot restart its
// host, so it needs this separate executable.
#pragma once

// The path is relative to the library's own file, so an installation can be moved. The caller frees it. NULL on
// failure.
char *lv_importer_path(void);
