#include "os/win32/handle.h"

#include "base/hash.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include "os/win32/wide.h"

#include <fcntl.h>
#include <inttypes.h>
#include <io.h>

enum { OPEN_WAIT_MS = 200 };

// The common causes are put as on other systems, in the language of the rest of the message.
char *nf_system_error_text(int code)
{
    static const struct {
        int code;
        const char *text;
    } common[] = {
        {ERROR_FILE_NOT_FOUND, "No such file or directory"},
        {ERROR_PATH_NOT_FOUND, "No such file or directory"},
        {ERROR_ACCESS_DENIED, "Permission denied"},
        {ERROR_FILE_EXISTS, "File exists"},
        {ERROR_ALREADY_EXISTS, "File exists"},
        {ERROR_DIRECTORY, "Not a directory"},
        {NF_ERROR_IS_FOLDER, "Is a directory"},
        {ERROR_DISK_FULL, "No space left on device"},
        {ERROR_HANDLE_DISK_FULL, "No space left on device"},
        {ERROR_WRITE_PROTECT, "Read-only file system"},
        {ERROR_FILENAME_EXCED_RANGE, "File name too long"},
        {ERROR_SHARING_VIOLATION, "Another program is using it"},
    };
    for (size_t i = 0; i < NF_COUNT(common); i++) {
        if (common[i].code == code) {
            return nf_string_copy(common[i].text);
        }
    }
    wchar_t message[512];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, (DWORD)code, 0, message, NF_COUNT(message), NULL);
    while (length > 0 && wcschr(L". \r\n", message[length - 1])) {
        message[--length] = '\0';
    }
    return length > 0 ? nf_narrow(message) : nf_string_printf("Windows error %d", code);
}

bool nf_fail_with_last_error(nf_problems *problems, const char *path, const char *action)
{
    char *cause = nf_system_error_text((int)GetLastError());
    nf_fail(problems, path, "cannot %s: %s", action, cause);
    free(cause);
    return false;
}

bool nf_wait_if_busy(int *waited_ms, int limit_ms)
{
    const DWORD cause = GetLastError();
    if (*waited_ms >= limit_ms || (cause != ERROR_SHARING_VIOLATION &&
                                   cause != ERROR_ACCESS_DENIED && cause != ERROR_DELETE_PENDING)) {
        return false;
    }
    const int step_ms = 1 + *waited_ms / 16;
    nf_sleep(step_ms * NF_MS);
    *waited_ms += step_ms;
    return true;
}

static bool is_folder(const wchar_t *path)
{
    const DWORD cause = GetLastError();
    const DWORD attributes = GetFileAttributesW(path);
    const bool found =
        attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
    SetLastError(cause);
    return found;
}

// Only the file's own name is used, so that every spelling of its path agrees at no cost.
static wchar_t *claim_name(const char *path)
{
    char *name = nf_string_printf("notefall-replacing-%016" PRIx64,
                                  nf_hash_string(NF_HASH_START, nf_path_name(path)));
    wchar_t *wide = nf_wide(name);
    free(name);
    return wide;
}

HANDLE nf_claim_for_replacing(const char *path)
{
    const DWORD cause = GetLastError();
    wchar_t *name = claim_name(path);
    HANDLE claim = CreateEventW(NULL, TRUE, FALSE, name);
    free(name);
    SetLastError(cause);
    return claim;
}

static void wait_for_replacing(const char *path)
{
    wchar_t *name = claim_name(path);
    const int64_t until_us = nf_wall_us() + NF_MS * 2 * NF_REPLACE_WAIT_MS;
    for (HANDLE claim; nf_wall_us() < until_us && (claim = OpenEventW(SYNCHRONIZE, FALSE, name));) {
        CloseHandle(claim);
        nf_sleep(NF_MS);
    }
    free(name);
}

HANDLE nf_open_handle(const char *path, DWORD access, DWORD creation, DWORD flags)
{
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    if (access == GENERIC_READ) {
        wait_for_replacing(path);
    }
    wchar_t *wide = nf_wide_path(path);
    HANDLE file;
    int waited_ms = 0;
    do {
        file = CreateFileW(wide, access, sharing, NULL, creation, flags, NULL);
        if (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_ACCESS_DENIED &&
            is_folder(wide)) {
            SetLastError(NF_ERROR_IS_FOLDER);
        }
    } while (file == INVALID_HANDLE_VALUE && access && nf_wait_if_busy(&waited_ms, OPEN_WAIT_MS));
    const DWORD cause = GetLastError();
    free(wide);
    SetLastError(cause);
    return file == INVALID_HANDLE_VALUE ? NULL : file;
}

FILE *nf_stream_of_handle(HANDLE file, const char *mode)
{
    if (!file) {
        return NULL;
    }
    const int number = _open_osfhandle((intptr_t)file, *mode == 'r' ? O_RDONLY : O_WRONLY);
    FILE *stream = number < 0 ? NULL : _fdopen(number, mode);
    if (!stream) {
        number < 0 ? CloseHandle(file) : _close(number);
        SetLastError(ERROR_TOO_MANY_OPEN_FILES);
    }
    return stream;
}
