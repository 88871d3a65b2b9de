#include "os/tree.h"

#include "base/hash.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include "os/system.h"
#include "os/win32/handle.h"
#include "os/win32/wide.h"

#include <inttypes.h>

enum { DELETE_WAIT_MS = 200 };

FILE *nf_stream_create(const char *path, nf_problems *problems)
{
    FILE *stream = nf_stream_of_handle(nf_open_handle(path, GENERIC_WRITE, CREATE_ALWAYS, 0), "wb");
    if (!stream) {
        nf_fail_with_last_error(problems, path, "write it");
    }
    return stream;
}

char *nf_folder_create_unique(const char *prefix, nf_problems *problems)
{
    for (unsigned number = 1;; number++) {
        char *path = nf_string_printf("%s%u", prefix, number);
        wchar_t *wide = nf_wide_path(path);
        const DWORD cause = CreateDirectoryW(wide, NULL) ? ERROR_SUCCESS : GetLastError();
        free(wide);
        if (cause == ERROR_SUCCESS) {
            return path;
        }
        if (cause != ERROR_ALREADY_EXISTS) {
            SetLastError(cause);
            nf_fail_with_last_error(problems, path, "create the folder");
            free(path);
            return NULL;
        }
        free(path);
    }
}

// Each user has a temporary folder of their own, so whatever is made there is private.
char *nf_system_create_private_folder(const char *prefix, nf_problems *problems)
{
    char *own = nf_string_printf("%s%lu-", prefix, GetCurrentProcessId());
    char *path = nf_folder_create_unique(own, problems);
    free(own);
    return path;
}

// A folder that is no link or junction.
static bool is_real_folder(const char *path)
{
    HANDLE file = nf_open_handle(path, 0, OPEN_EXISTING,
                                 FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
    if (!file) {
        return false;
    }
    FILE_ATTRIBUTE_TAG_INFO info;
    BY_HANDLE_FILE_INFORMATION plain;
    const bool is_folder =
        GetFileInformationByHandle(file, &plain) &&
        plain.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY &&
        (!(plain.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) ||
         (GetFileInformationByHandleEx(file, FileAttributeTagInfo, &info, sizeof info) &&
          !IsReparseTagNameSurrogate(info.ReparseTag)));
    CloseHandle(file);
    return is_folder;
}

bool nf_system_is_own_folder(const char *path)
{
    return is_real_folder(path);
}

void nf_tree_delete(const char *path)
{
    wchar_t *wide = nf_wide_path(path);
    const DWORD attributes = GetFileAttributesW(wide);
    if (attributes != INVALID_FILE_ATTRIBUTES) {
        const bool is_folder = attributes & FILE_ATTRIBUTE_DIRECTORY;
        if (is_folder && is_real_folder(path)) {
            nf_folder_delete_contents(path);
        }
        if (attributes & FILE_ATTRIBUTE_READONLY) {
            SetFileAttributesW(wide, FILE_ATTRIBUTE_NORMAL);
        }
        int waited_ms = 0;
        while (!(is_folder ? RemoveDirectoryW(wide) : DeleteFileW(wide)) &&
               nf_wait_if_busy(&waited_ms, DELETE_WAIT_MS)) {
        }
    }
    free(wide);
}

// Windows cannot lock a folder, and a lock file would change it. So the lock is a kernel object
// that is named after the folder: whoever creates it holds the lock, and it ends with its handle.
static wchar_t *lock_name(const char *path)
{
    char *resolved = nf_path_resolve(path);
    char *name = nf_string_printf("Global\\notefall-folder-%016" PRIx64,
                                  nf_hash_string(NF_HASH_START, resolved));
    wchar_t *wide = nf_wide(name);
    free(name);
    free(resolved);
    return wide;
}

static nf_folder_lock try_lock(const wchar_t *name)
{
    SetLastError(ERROR_SUCCESS);
    HANDLE object = CreateEventW(NULL, FALSE, FALSE, name);
    const DWORD cause = GetLastError();
    if (object && cause != ERROR_ALREADY_EXISTS) {
        return (nf_folder_lock){(intptr_t)object, .held = true};
    }
    if (object) {
        CloseHandle(object);
    }
    return (nf_folder_lock){.is_held_elsewhere =
                                object || cause == ERROR_ACCESS_DENIED}; // Another user's.
}

nf_folder_lock nf_folder_lock_acquire(const char *path, const atomic_bool *cancel)
{
    if (nf_file_stat(path).kind == NF_FILE_NONE) {
        return (nf_folder_lock){0};
    }
    wchar_t *name = lock_name(path);
    nf_folder_lock lock;
    while ((lock = try_lock(name)).is_held_elsewhere && !(cancel && *cancel)) {
        nf_sleep(10 * NF_MS);
    }
    free(name);
    return lock;
}

void nf_folder_lock_release(nf_folder_lock lock)
{
    if (lock.held) {
        CloseHandle((HANDLE)lock.handle); // NOLINT(performance-no-int-to-ptr)
    }
}
