// The folder functions of os/file.h.
#include "os/file.h"

#include "os/system.h"
#include "os/win32/handle.h"
#include "os/win32/wide.h"

#include <wchar.h>

bool nf_system_create_folder(const char *path, nf_problems *problems)
{
    wchar_t *wide = nf_wide_path(path);
    const bool is_created = CreateDirectoryW(wide, NULL);
    const DWORD cause = GetLastError();
    free(wide);
    if (is_created || nf_file_stat(path).kind == NF_FILE_FOLDER) {
        return true;
    }
    SetLastError(cause);
    return nf_fail_with_last_error(problems, path, "create the folder");
}

// A folder's read-only attribute means nothing; its access list and its volume decide.
bool nf_folder_is_writable(const char *path)
{
    HANDLE folder = nf_open_handle(path, FILE_ADD_FILE, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (!folder) {
        return GetLastError() == ERROR_SHARING_VIOLATION;
    }
    DWORD flags = 0;
    GetVolumeInformationByHandleW(folder, NULL, 0, NULL, NULL, &flags, NULL, 0);
    CloseHandle(folder);
    return !(flags & FILE_READ_ONLY_VOLUME);
}

void nf_folder_delete_if_empty(const char *path)
{
    wchar_t *wide = nf_wide_path(path);
    if (!(GetFileAttributesW(wide) &
          FILE_ATTRIBUTE_REPARSE_POINT)) { // A link would go, empty or not.
        RemoveDirectoryW(wide);
    }
    free(wide);
}

// Files in OneDrive are reparse points too, but are not links.
static nf_file_kind kind_of(const WIN32_FIND_DATAW *entry)
{
    if (entry->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
        IsReparseTagNameSurrogate(entry->dwReserved0)) {
        return NF_FILE_OTHER;
    }
    return entry->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? NF_FILE_FOLDER : NF_FILE_REGULAR;
}

static wchar_t *pattern_of_all_in(const char *path)
{
    wchar_t *pattern = nf_wide_path(path);
    size_t length = wcslen(pattern);
    pattern = nf_resize(pattern, length + 3, sizeof *pattern);
    if (length > 0) {
        length -= pattern[length - 1] == '\\';
        wmemcpy(pattern + length, L"\\*", 3);
    }
    return pattern;
}

bool nf_folder_read(const char *path, nf_folder_entries *out, nf_problems *problems)
{
    wchar_t *pattern = pattern_of_all_in(path);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileExW(pattern, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL,
                                     FIND_FIRST_EX_LARGE_FETCH);
    const DWORD cause = GetLastError();
    free(pattern);
    if (search == INVALID_HANDLE_VALUE) {
        // An empty drive has not even a "." to list.
        const bool is_empty =
            cause == ERROR_FILE_NOT_FOUND && nf_file_stat(path).kind == NF_FILE_FOLDER;
        SetLastError(cause);
        return is_empty || nf_fail_with_last_error(problems, path, "list the folder");
    }
    do {
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0) {
            NF_PUSH(*out, (nf_folder_entry){nf_narrow_path(entry.cFileName), kind_of(&entry)});
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}
