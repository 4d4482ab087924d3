#include "base/child.h"

#ifdef _WIN32

#include "base/windows/win32.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/thread.h"

// The whole command line of the new process. It stands where the program's name would, so no user can type it.
#define COMMAND_LINE L"landview:isolated"

enum { PIPE_BYTES = 2 * LV_ISOLATE_MAX_REQUEST }; // which holds any request, so that sending one never waits

struct lv_child {
    FILE *answer;
    HANDLE process;

    // Instead, in a program that does not offer the job.
    lv_thread *thread;
    lv_isolated_job *job;
    const void *request;
    size_t size;
    FILE *out;
};

static lv_isolated_job *offered_job(void) {
    lv_isolated_job *const *offer;
    const FARPROC address = GetProcAddress(GetModuleHandleW(NULL), "lv_isolate_offer");
    memcpy(&offer, &address, sizeof offer);
    return offer ? *offer : NULL;
}

// Other threads may be starting processes too, so it is told just which handles to inherit.
static bool start_program(lv_child *child, HANDLE in, HANDLE out) {
    enum { LONGEST_PATH = 1 << 15 };
    wchar_t program[LONGEST_PATH], line[] = COMMAND_LINE;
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
    PROCESS_INFORMATION made;
    const bool ok = has_list && GetModuleFileNameW(NULL, program, LONGEST_PATH) &&
                    SetHandleInformation(in, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
                    SetHandleInformation(out, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
                    UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited,
                                              sizeof inherited, NULL, NULL) &&
                    CreateProcessW(program, line, NULL, NULL, TRUE, EXTENDED_STARTUPINFO_PRESENT | DETACHED_PROCESS,
                                   NULL, NULL, &start.StartupInfo, &made);
    if (ok) {
        child->process = made.hProcess;
        CloseHandle(made.hThread);
    } else {
        lv_win32_fail();
    }
    if (has_list)
        DeleteProcThreadAttributeList(start.lpAttributeList);
    free(start.lpAttributeList);
    return ok;
}

// Each of these two takes over `out`.
static bool start_process(lv_child *child, HANDLE out) {
    HANDLE in, feed;
    bool ok = CreatePipe(&in, &feed, NULL, PIPE_BYTES) || lv_win32_fail();
    if (ok) {
        DWORD sent;
        ok = WriteFile(feed, child->request, (DWORD)child->size, &sent, NULL) || lv_win32_fail();
        CloseHandle(feed);
        ok = ok && start_program(child, in, out);
        CloseHandle(in);
    }
    CloseHandle(out);
    return ok;
}

static void run_here(void *argument) {
    const lv_child *child = argument;
    child->job(child->request, child->size, NULL, child->out);
    fclose(child->out);
}

static bool start_thread(lv_child *child, HANDLE out) {
    child->out = lv_win32_stream(out, "wb");
    child->thread = child->out ? lv_thread_start(run_here, child) : NULL;
    if (child->out && !child->thread)
        fclose(child->out);
    return child->thread != NULL;
}

lv_child *lv_child_start(lv_isolated_job *job, const void *request, size_t size, FILE **answer) {
    lv_child *child = malloc(sizeof *child);
    HANDLE in, out;
    if (!child || !(CreatePipe(&in, &out, NULL, PIPE_BYTES) || lv_win32_fail())) {
        free(child);
        return NULL;
    }
    *answer = lv_win32_stream(in, "rb");
    *child = (lv_child){.answer = *answer, .job = job, .request = request, .size = size};
    if (*answer && (job == offered_job() ? start_process(child, out) : start_thread(child, out)))
        return child;
    if (*answer)
        fclose(*answer);
    else
        CloseHandle(out);
    free(child);
    return NULL;
}

lv_child_end lv_child_finish(lv_child *child) {
    fclose(child->answer); // after which the job's writes fail, and do not wait
    lv_thread_join(child->thread);
    DWORD status = 0;
    if (child->process) {
        TerminateProcess(child->process, LV_CHILD_OTHER); // if it is still there, it has nothing more to say
        WaitForSingleObject(child->process, INFINITE);
        GetExitCodeProcess(child->process, &status);
        CloseHandle(child->process);
    }
    free(child);
    return lv_child_end_of(status);
}

_Noreturn void lv_child_exit(lv_child_end end) {
    TerminateProcess(GetCurrentProcess(), (UINT)end);
    _exit((int)end);
}

// A crash must end this process, and quietly: no dialog, no debugger, no report.
static LONG WINAPI on_crash(EXCEPTION_POINTERS *crash) {
    (void)crash;
    lv_child_exit(LV_CHILD_OTHER);
}

static void on_abort(int number) {
    (void)number;
    lv_child_exit(LV_CHILD_OTHER);
}

void lv_isolate_serve(void) {
    if (wcscmp(GetCommandLineW(), COMMAND_LINE) != 0 || !offered_job())
        return;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(on_crash);
    signal(SIGABRT, on_abort);
    _set_error_mode(_OUT_TO_STDERR);
    char request[LV_ISOLATE_MAX_REQUEST];
    DWORD size = 0;
    HANDLE self = GetCurrentProcess(), out;
    ReadFile(GetStdHandle(STD_INPUT_HANDLE), request, sizeof request, &size, NULL);
    // What the job's libraries print must not get into its answer.
    const bool ok =
        DuplicateHandle(self, GetStdHandle(STD_OUTPUT_HANDLE), self, &out, 0, FALSE, DUPLICATE_SAME_ACCESS) &&
        freopen("NUL", "w", stdout);
    lv_child_run(offered_job(), request, size, ok ? lv_win32_stream(out, "wb") : NULL);
}

#endif
