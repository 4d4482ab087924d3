// The entry point on Windows. It converts the arguments to UTF-8 and sets up the console.
//
// It is linked twice. landview.exe is a GUI program, so Explorer opens no console for it, but a shell does not wait for
// it either. landview.com is a console program, and is the one that a shell picks when the user types `landview`.
#include "cli/cli.h"

#ifdef _WIN32

#include "os/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "formats/importer/job.h"
#include "os/system.h"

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

static bool is_connected(FILE *stream) {
    return _fileno(stream) >= 0 && GetFileType((HANDLE)_get_osfhandle(_fileno(stream))) != FILE_TYPE_UNKNOWN;
}

// A GUI program has only the streams that were redirected. The others go to the console that it was started from.
// Returns false if there is nowhere to print errors.
static bool connect_streams(void) {
    const bool has_output = is_connected(stdout), has_errors = is_connected(stderr);
    const bool has_console = !(has_output && has_errors) && (GetConsoleCP() || AttachConsole(ATTACH_PARENT_PROCESS));
    if (!has_output)
        (void)freopen(has_console ? "CONOUT$" : "NUL", "w+", stdout);
    return has_errors || (freopen(has_console ? "CONOUT$" : "NUL", "w+", stderr) && has_console);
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

// Returns a file that is deleted when it is closed, or NULL. tmpfile would try the root of the drive.
static FILE *open_log(void) {
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    HANDLE file = GetTempPathW(LV_COUNT(folder), folder) && GetTempFileNameW(folder, L"lv", 0, path)
                      ? CreateFileW(path, GENERIC_READ | GENERIC_WRITE, LV_SHARE_ALL, NULL, CREATE_ALWAYS,
                                    FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL)
                      : INVALID_HANDLE_VALUE;
    return file != INVALID_HANDLE_VALUE ? lv_win32_stream(file, "wb") : NULL;
}

// The error is the log's last line, after any warnings.
static void show_error(FILE *log) {
    static const char PREFIX[] = "landview: ";
    char text[2 * LV_MESSAGE_SIZE] = "";
    const int64_t size = log && fflush(log) == 0 ? _ftelli64(log) - 1 : 0; // without the last newline
    if (size > 0) {
        const size_t count = (uint64_t)size < sizeof text ? (size_t)size : sizeof text - 1;
        lv_system_read_at(_get_osfhandle(_fileno(log)), (uint64_t)size - count, text, count);
    }
    const char *line = strrchr(text, '\n') ? strrchr(text, '\n') + 1 : text;
    wchar_t *message = *line ? lv_win32_widen(line + (strstr(line, PREFIX) == line ? strlen(PREFIX) : 0)) : NULL;
    MessageBoxW(NULL, message ? message : L"landview failed. Run it from a command prompt to see why.",
                L"landview cannot continue", MB_ICONERROR | MB_SETFOREGROUND);
    free(message);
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
    const bool can_print = connect_streams();
    prepare_streams();
    FILE *log = can_print ? NULL : open_log(), *messages = log ? log : stderr;
    if (!ok)
        fputs("landview: out of memory\n", messages);
    const int status = ok ? lv_cli_run((int)utf8_argv.count - 1, (const char *const *)utf8_argv.items, stdout, messages)
                          : LV_EXIT_FAILED;
    fflush(stderr);
    if (status == LV_EXIT_FAILED && !can_print)
        show_error(log);
    restore_console(0);
    lv_paths_free(&utf8_argv);
    return status;
}

#endif
