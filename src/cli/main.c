#include "cli/cli.h"

int main(int argc, char **argv) {
    return lv_cli_run(argc - 1, (const char *const *)argv + 1, stdout, stderr);
}
