// landview-importer: the subprocess that the library starts to read model files.
#include "formats/importer/job.h"

int main(int argc, char **argv) {
    lv_subprocess_serve(argc ? argv[0] : NULL, lv_import_job);
    fputs("landview-importer is started by the landview library, and does nothing by itself\n", stderr);
    return 2;
}
