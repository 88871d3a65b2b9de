#include "os/process.h"

#include "os/win32/wide.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>

enum { STREAM_BUFFER = 1 << 16 };

// The runtime's own parser of the command line. No public header of MinGW declares it.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
__declspec(dllimport) int __wgetmainargs(int *argc, wchar_t ***argv, wchar_t ***environment,
                                         int expands_wildcards, int *startup_info);

static bool has_handle(DWORD which)
{
    return GetFileType(GetStdHandle(which)) != FILE_TYPE_UNKNOWN;
}

// Buffered, since a console garbles a character that is written a byte at a time.
static void prepare_stream(FILE *stream, bool is_open)
{
    if (is_open || (GetConsoleOutputCP() != 0 && freopen("CONOUT$", "w", stream))) {
        _setmode(_fileno(stream), O_BINARY);
        setvbuf(stream, NULL, _IOFBF, STREAM_BUFFER);
    }
}

// notefall.exe is a windowed program, which gets pipes and files from its parent but no console.
static void prepare_streams(void)
{
    const bool has_out = has_handle(STD_OUTPUT_HANDLE);
    const bool has_error = has_handle(STD_ERROR_HANDLE);
    if (!has_out || !has_error) {
        AttachConsole(ATTACH_PARENT_PROCESS);
    }
    prepare_stream(stdout, has_out);
    prepare_stream(stderr, has_error);
}

// With wildcards expanded, which the shells of Windows leave to the program.
static nf_strings arguments_in_utf8(void)
{
    int count = 0;
    int startup_info = 0;
    wchar_t **wide;
    wchar_t **environment;
    __wgetmainargs(&count, &wide, &environment, true, &startup_info);
    nf_strings arguments = {0};
    for (int i = 0; i < count; i++) {
        NF_PUSH(arguments, nf_narrow(wide[i]));
    }
    NF_PUSH(arguments, NULL);
    return arguments;
}

int nf_process_run(int (*run)(int argc, char **argv), int argc, char **argv)
{
    (void)argc;
    (void)argv;
    SetErrorMode(SEM_FAILCRITICALERRORS); // No "insert a disk" for a song folder that is unplugged.
    SetDllDirectoryW(L""); // No DLL from the working folder, which may be a downloaded song's.
    prepare_streams();
    const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    nf_strings arguments = arguments_in_utf8();
    const int status = run((int)arguments.count - 1, arguments.items);
    nf_strings_free(&arguments);
    fflush(NULL);
    SetConsoleOutputCP(code_page);
    return status;
}

void nf_process_show_failure(const nf_problem *problem)
{
    if (!problem || has_handle(STD_ERROR_HANDLE) || GetConsoleOutputCP() != 0) {
        return;
    }
    nf_text text = {0};
    nf_problem_describe(problem, &text);
    wchar_t *wide = nf_wide(text.items);
    MessageBoxW(NULL, wide, L"Notefall cannot start", MB_OK | MB_ICONERROR);
    free(wide);
    free(text.items);
}

// Frees `value`.
static char *narrow_unless_empty(wchar_t *value)
{
    char *text = *value ? nf_narrow(value) : NULL;
    free(value);
    return text;
}

char *nf_environment(const char *name)
{
    wchar_t *wide_name = nf_wide(name);
    const DWORD room = GetEnvironmentVariableW(wide_name, NULL, 0);
    wchar_t *value = nf_alloc(room + 1, sizeof *value);
    GetEnvironmentVariableW(wide_name, value, room);
    free(wide_name);
    return narrow_unless_empty(value);
}

char *nf_registry_text(const char *key, const char *name)
{
    enum { MAX_LENGTH = 4096 };
    const HKEY roots[] = {HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE};
    wchar_t *wide_key = nf_wide(key);
    wchar_t *wide_name = nf_wide(name);
    wchar_t *value = nf_alloc(MAX_LENGTH, sizeof *value);
    for (size_t i = 0; !*value && i < NF_COUNT(roots); i++) {
        DWORD size = MAX_LENGTH * sizeof *value;
        if (RegGetValueW(roots[i], wide_key, wide_name, RRF_RT_REG_SZ, NULL, value, &size) != 0) {
            *value = '\0';
        }
    }
    free(wide_name);
    free(wide_key);
    return narrow_unless_empty(value);
}
