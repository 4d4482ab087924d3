// Where the program starts on Windows.
#include "cli/cli.h"

#ifdef _WIN32

#include "os/windows/win32.h"

#include <fcntl.h>
#include <io.h>

#include "formats/importer/job.h"

// A laptop's driver looks for these, and then gives the program its faster GPU.
__declspec(dllexport) const DWORD NvOptimusEnablement = 1;
__declspec(dllexport) const int AmdPowerXpressRequestHighPerformance = 1;

// The console's code page outlives the program, so it is put back, on Ctrl+C too.
static UINT old_code_page;

static BOOL WINAPI restore_console(DWORD event) {
    (void)event;
    SetConsoleOutputCP(old_code_page);
    return FALSE;
}

// Bytes go out as they are. Without a buffer a console would get each alone, and not whole characters.
static void prepare_streams(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY); // as text, the C library would recode it for a console
    setvbuf(stdout, NULL, _IOFBF, 1 << 16);
    setvbuf(stderr, NULL, _IOFBF, 1 << 12);
    old_code_page = GetConsoleOutputCP();
    SetConsoleCtrlHandler(restore_console, TRUE);
    SetConsoleOutputCP(CP_UTF8);
}

int wmain(int argc, wchar_t **argv);

int wmain(int argc, wchar_t **argv) {
    lv_subprocess_serve(NULL, lv_import_job);
    SetErrorMode(SEM_FAILCRITICALERRORS); // or looking at a drive that has no disk brings up a dialog
    lv_paths words = {0};
    bool ok = true;
    for (int i = 1; ok && i < argc; i++)
        ok = lv_paths_add(&words, lv_win32_narrow(argv[i]));
    ok = ok && LV_PUSH(&words, NULL);
    prepare_streams();
    if (!ok)
        fputs("landview: out of memory\n", stderr);
    const int status =
        ok ? lv_cli_run((int)words.count - 1, (const char *const *)words.items, stdout, stderr) : LV_EXIT_FAILED;
    fflush(stderr);
    restore_console(0);
    lv_paths_free(&words);
    return status;
}

#endif
