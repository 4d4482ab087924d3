#include "os/child.h"

#ifdef _WIN32

#include "os/windows/win32.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define COMMAND_LINE L"" LV_CHILD_NAME

struct lv_child {
    HANDLE process, requests;
    FILE *responses;
};

// Other threads may be starting processes too, so the child inherits only an explicit list of handles.
static bool start_program(lv_child *child, const char *path, HANDLE in, HANDLE out) {
    enum { MAX_PATH_LENGTH = 1 << 15 };
    wchar_t own_path[MAX_PATH_LENGTH], line[] = COMMAND_LINE, *program_path = path ? lv_win32_path(path) : NULL;
    HANDLE inherited[] = {in, out};
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW start = {{.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                             .hStdInput = in,
                             .hStdOutput = out},
                            malloc(size)};
    const bool has_list =
        start.lpAttributeList && InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    PROCESS_INFORMATION process_info;
    const bool ok =
        has_list && (path ? program_path != NULL : GetModuleFileNameW(NULL, own_path, MAX_PATH_LENGTH) > 0) &&
        SetHandleInformation(in, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
        SetHandleInformation(out, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
        UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited,
                                  sizeof inherited, NULL, NULL) &&
        CreateProcessW(path ? program_path : own_path, line, NULL, NULL, TRUE,
                       EXTENDED_STARTUPINFO_PRESENT | DETACHED_PROCESS, NULL, NULL, &start.StartupInfo, &process_info);
    if (ok) {
        child->process = process_info.hProcess;
        CloseHandle(process_info.hThread);
    } else {
        lv_win32_fail();
    }
    if (has_list)
        DeleteProcThreadAttributeList(start.lpAttributeList);
    free(start.lpAttributeList);
    free(program_path);
    return ok;
}

// Takes ownership of `out`.
static bool start_process(lv_child *child, const char *program, HANDLE out) {
    HANDLE in;
    bool ok = CreatePipe(&in, &child->requests, NULL, 0) || lv_win32_fail();
    if (ok) {
        ok = start_program(child, program, in, out);
        CloseHandle(in);
        if (!ok)
            CloseHandle(child->requests);
    }
    CloseHandle(out);
    return ok;
}

lv_child *lv_child_start(const char *program, FILE **responses) {
    enum { PIPE_BYTES = 1 << 18 };
    lv_child *child = malloc(sizeof *child);
    HANDLE in, out;
    if (!child || !(CreatePipe(&in, &out, NULL, PIPE_BYTES) || lv_win32_fail())) {
        free(child);
        return NULL;
    }
    *responses = child->responses = lv_win32_stream(in, "rb");
    if (*responses && start_process(child, program, out))
        return child;
    if (*responses)
        fclose(*responses);
    else
        CloseHandle(out);
    free(child);
    return NULL;
}

bool lv_child_send(lv_child *child, const void *bytes, size_t size) {
    DWORD sent;
    return WriteFile(child->requests, bytes, (DWORD)size, &sent, NULL) && sent == size;
}

lv_child_status lv_child_finish(lv_child *child) {
    fclose(child->responses);
    CloseHandle(child->requests);
    DWORD exit_code = 0;
    TerminateProcess(child->process, LV_CHILD_OTHER); // no more output is needed from it
    WaitForSingleObject(child->process, INFINITE);
    GetExitCodeProcess(child->process, &exit_code);
    CloseHandle(child->process);
    free(child);
    return lv_child_status_of(exit_code);
}

_Noreturn void lv_child_exit(lv_child_status status) {
    TerminateProcess(GetCurrentProcess(), (UINT)status);
    _exit((int)status);
}

// A crash must end the child silently, with no dialog, debugger or error report.
static LONG WINAPI on_crash(EXCEPTION_POINTERS *crash) {
    (void)crash;
    lv_child_exit(LV_CHILD_OTHER);
}

static void on_abort(int number) {
    (void)number;
    lv_child_exit(LV_CHILD_OTHER);
}

static FILE *duplicate_std_stream(DWORD which, const char *mode) {
    HANDLE self = GetCurrentProcess(), copy;
    return DuplicateHandle(self, GetStdHandle(which), self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS)
               ? lv_win32_stream(copy, mode)
               : NULL;
}

bool lv_child_begin(const char *name, FILE **requests, FILE **responses) {
    (void)name;
    if (wcscmp(GetCommandLineW(), COMMAND_LINE) != 0)
        return false;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(on_crash);
    signal(SIGABRT, on_abort);
    _set_error_mode(_OUT_TO_STDERR);
    *requests = duplicate_std_stream(STD_INPUT_HANDLE, "rb");
    *responses = duplicate_std_stream(STD_OUTPUT_HANDLE, "wb");
    if (!freopen("NUL", "w", stdout)) // keeps the libraries' output out of the responses
        *responses = NULL;
    return true;
}

#endif
