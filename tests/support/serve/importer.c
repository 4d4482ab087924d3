// A program that opens models starts a copy of itself to import them, so each test must call lv_subprocess_serve, as
// landview's `main` does. Constructors receive the arguments on Linux and macOS, and Windows does not need them.
#include "formats/importer/job.h"

__attribute__((constructor)) static void serve(int argc, char **argv) {
#ifdef _WIN32
    lv_subprocess_serve(NULL, lv_import_job);
#else
    lv_subprocess_serve(argv[0], lv_import_job);
#endif
}
