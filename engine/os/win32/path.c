#include "os/path.h"

#include "os/process.h"
#include "os/system.h"
#include "os/win32/handle.h"
#include "os/win32/wide.h"

enum { MAX_LONG_PATH = 32768 };

const char *nf_path_separators(void)
{
    return "/\\";
}

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

// Past one name and the separator after it.
static const char *skip_name(const char *at)
{
    at += strcspn(at, nf_path_separators());
    return at + (*at != '\0');
}

// "C:" and "C:name" are taken for names with a colon, not for paths from a drive's working folder.
size_t nf_path_root_length(const char *path)
{
    if (!is_separator(path[0])) {
        const bool has_drive = nf_lower(path[0]) >= 'a' && nf_lower(path[0]) <= 'z' &&
                               path[1] == ':' && is_separator(path[2]);
        return has_drive ? (size_t)(skip_name(path) - path) : 0;
    }
    if (!is_separator(path[1])) {
        return 1;
    }
    const char *second = skip_name(path + 2); // //server/share/, //?/C:/ or //?/UNC/server/share/
    const char *end = skip_name(second);
    if (path[2] == '?' && nf_starts_with_nocase(second, "UNC")) {
        end = skip_name(skip_name(end));
    }
    return (size_t)(end - path);
}

// With links followed, and each name in its stored case. NULL if there is no such file.
static wchar_t *final_path(const char *path)
{
    HANDLE file = nf_open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (!file) {
        return NULL;
    }
    wchar_t *final = nf_resize(NULL, MAX_LONG_PATH, sizeof *final);
    const DWORD length = GetFinalPathNameByHandleW(file, final, MAX_LONG_PATH, 0);
    CloseHandle(file);
    if (length == 0 || length >= MAX_LONG_PATH) { // Some RAM disks and cloud drives cannot tell.
        free(final);
        return NULL;
    }
    return final;
}

char *nf_path_resolve(const char *path)
{
    wchar_t *wide = final_path(path);
    wide = wide ? wide : nf_wide_path(*path ? path : ".");
    char *resolved = nf_narrow_path(wide);
    free(wide);
    if (resolved[0] && resolved[1] == ':') {
        resolved[0] = nf_upper(resolved[0]);
    }
    const size_t root = nf_path_root_length(resolved);
    if (root > 0 && resolved[root - 1] != '/') { // A share by itself.
        char *closed = nf_string_printf("%s/", resolved);
        free(resolved);
        return closed;
    }
    return resolved;
}

char *nf_path_native(const char *path)
{
    wchar_t *wide = nf_wide_path(path);
    char *native = nf_narrow(wide);
    free(wide);
    return native;
}

char *nf_system_program_path(void)
{
    wchar_t *wide = nf_alloc(MAX_LONG_PATH, sizeof *wide);
    GetModuleFileNameW(NULL, wide, MAX_LONG_PATH);
    char *path = nf_narrow_path(wide);
    char *resolved = nf_path_resolve(path);
    free(path);
    free(wide);
    return resolved;
}

char *nf_system_temporary_folder(void)
{
    wchar_t wide[MAX_PATH + 1] = L".";
    GetTempPathW(NF_COUNT(wide), wide);
    char *path = nf_narrow_path(wide);
    char *resolved = nf_path_resolve(path); // It is often given in short names, as in USERNA~1.
    free(path);
    return resolved;
}

char *nf_system_player_folder(void)
{
    char *data = nf_environment("APPDATA");
    char *folder = nf_path_join(data ? data : ".", "Notefall");
    nf_path_use_slashes(folder);
    free(data);
    return folder;
}
