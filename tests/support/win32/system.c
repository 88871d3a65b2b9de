#include "support/system.h"

#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include "os/system.h"
#include "os/win32/handle.h"
#include "os/win32/wide.h"
#include "support/sandbox.h"

const char *const null_device = "NUL";

char *make_temporary_folder(void)
{
    char *parent = nf_system_temporary_folder();
    // Not notefall-*, which the game looks into; and never the same twice, since a skipped test may
    // leave a lock held.
    char *prefix = nf_string_printf("%s/test-notefall-%lld-", parent, (long long)nf_wall_us());
    char *folder = nf_system_create_private_folder(prefix, NULL);
    free(prefix);
    free(parent);
    return folder;
}

// Backslashes are doubled only where a quote follows them.
static void add_quoted(nf_text *line, const char *word)
{
    nf_text_add(line, line->count ? " \"" : "\"");
    for (const char *at = word; *at; at++) {
        const char after = at[strspn(at, "\\")];
        if (*at == '"' || (*at == '\\' && (after == '"' || after == '\0'))) {
            nf_text_add(line, "\\");
        }
        nf_text_add_bytes(line, at, 1);
    }
    nf_text_add(line, "\"");
}

static HANDLE create_inheritable(const char *path)
{
    HANDLE file = nf_open_handle(path, GENERIC_WRITE, CREATE_ALWAYS, 0);
    assert_true(file && SetHandleInformation(file, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
    return file;
}

// The id is the process's handle.
pid_t spawn_program(const char *const *argv, const char *out_path, const char *err_path)
{
    if (strcmp(nf_path_extension(argv[0]), "exe") != 0) {
        skip_midway();
    }
    nf_text line = {0};
    for (const char *const *word = argv; *word; word++) {
        add_quoted(&line, *word);
    }
    wchar_t *wide_line = nf_wide(line.items);
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdOutput = create_inheritable(out_path),
                            .hStdError = create_inheritable(err_path)};
    PROCESS_INFORMATION started = {0};
    assert_true(
        CreateProcessW(NULL, wide_line, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &started));
    CloseHandle(started.hThread);
    CloseHandle(startup.hStdError);
    CloseHandle(startup.hStdOutput);
    free(wide_line);
    free(line.items);
    return (pid_t)started.hProcess;
}

// NOLINTBEGIN(performance-no-int-to-ptr)
bool has_program_ended(pid_t id, int *status)
{
    DWORD code;
    if (WaitForSingleObject((HANDLE)id, 0) != WAIT_OBJECT_0 ||
        !GetExitCodeProcess((HANDLE)id, &code)) {
        return false;
    }
    *status = (int)code;
    return CloseHandle((HANDLE)id);
}

int kill(pid_t id, int signal)
{
    return TerminateProcess((HANDLE)id, 128 + (UINT)signal) ? 0 : -1;
}

void stop_program(pid_t id)
{
    kill(id, SIGTERM);
    WaitForSingleObject((HANDLE)id, INFINITE);
    CloseHandle((HANDLE)id);
}
// NOLINTEND(performance-no-int-to-ptr)

int setenv(const char *name, const char *value, int overwrite)
{
    wchar_t *wide_name = nf_wide(name);
    wchar_t *wide_value = nf_wide(value);
    const int status = overwrite || !getenv(name) ? _wputenv_s(wide_name, wide_value) : 0;
    free(wide_value);
    free(wide_name);
    return status;
}

int unsetenv(const char *name)
{
    return setenv(name, "", true);
}

char *realpath(const char *path, char *unused)
{
    assert_null(unused);
    return nf_file_stat(path).kind == NF_FILE_NONE ? NULL : nf_path_resolve(path);
}

int skip_on_windows(int unused, ...)
{
    (void)unused;
    skip_midway();
    return -1;
}
