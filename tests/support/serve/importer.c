// A program that opens models starts itself again to read them, so each test must be ready for that, as landview's own
// `main` is. Constructors are given the arguments on Linux and macOS, and Windows needs none.
#include "formats/importer/job.h"

__attribute__((constructor)) static void serve(int argc, char **argv) {
#ifdef _WIN32
    lv_subprocess_serve(NULL, lv_import_job);
#else
    lv_subprocess_serve(argv[0], lv_import_job);
#endif
}
