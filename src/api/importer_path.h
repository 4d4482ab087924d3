// The program that reads model files for the library, since a host cannot be started again to do so.
#pragma once

// Found from the library's own file, so that an installation can be moved. The caller frees it. NULL on failure.
char *lv_importer_path(void);
