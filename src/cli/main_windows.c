// The entry point on Windows. It converts the arguments to UTF-8 and sets up the console.
#include "cli/cli.h"

#ifdef _WIN32

#include "os/windows/win32.h"

#include <fcntl.h>
#include <io.h>

#include "formats/importer/job.h"

// On a laptop with two GPUs, the driver selects the faster one for a program that exports these symbols.
__declspec(dllexport) const DWORD NvOptimusEnablement = 1;
__declspec(dllexport) const int AmdPowerXpressRequestHighPerformance = 1;

// The console's code page outlives the program, so it is restored on exit and on Ctrl+C.
static UINT old_code_page;

static BOOL WINAPI restore_console(DWORD event) {
    (void)event;
    SetConsoleOutputCP(old_code_page);
    return FALSE;
}

// The streams are binary, so that bytes pass unchanged. They are buffered because a console would otherwise receive
// multi-byte characters one byte at a time.
static void prepare_streams(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY); // in text mode, the C library would re-encode it for a console
    setvbuf(stdout, NULL, _IOFBF, 1 << 16);
    setvbuf(stderr, NULL, _IOFBF, 1 << 12);
    old_code_page = GetConsoleOutputCP();
    SetConsoleCtrlHandler(restore_console, TRUE);
    SetConsoleOutputCP(CP_UTF8);
}

int wmain(int argc, wchar_t **argv);

int wmain(int argc, wchar_t **argv) {
    lv_subprocess_serve(NULL, lv_import_job);
    SetErrorMode(SEM_FAILCRITICALERRORS); // otherwise, accessing an empty drive opens a dialog
    lv_paths utf8_argv = {0};
    bool ok = true;
    for (int i = 1; ok && i < argc; i++)
        ok = lv_paths_add(&utf8_argv, lv_win32_narrow(argv[i]));
    ok = ok && LV_PUSH(&utf8_argv, NULL);
    prepare_streams();
    if (!ok)
        fputs("landview: out of memory\n", stderr);
    const int status = ok ? lv_cli_run((int)utf8_argv.count - 1, (const char *const *)utf8_argv.items, stdout, stderr)
                          : LV_EXIT_FAILED;
    fflush(stderr);
    restore_console(0);
    lv_paths_free(&utf8_argv);
    return status;
}

#endif
