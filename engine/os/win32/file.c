#include "os/file.h"

#include "os/clock.h"
#include "os/path.h"
#include "os/system.h"
#include "os/win32/handle.h"
#include "os/win32/wide.h"

#include <inttypes.h>

#define UNIX_EPOCH_TICKS UINT64_C(116444736000000000) // A file's time counts from 1601.

enum { NS_PER_TICK = 100, MAX_TRANSFER = 1 << 26 };

static nf_file_info describe(DWORD attributes, DWORD size_high, DWORD size_low, FILETIME modified)
{
    const uint64_t ticks = (uint64_t)modified.dwHighDateTime << 32 | modified.dwLowDateTime;
    return (nf_file_info){attributes & FILE_ATTRIBUTE_DIRECTORY ? NF_FILE_FOLDER : NF_FILE_REGULAR,
                          (int64_t)size_high << 32 | size_low,
                          (int64_t)((ticks - UNIX_EPOCH_TICKS) * NS_PER_TICK)};
}

static nf_file_info stat_through_link(const char *path)
{
    nf_file_info info = {NF_FILE_NONE, 0, 0};
    HANDLE file = nf_open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (file) {
        BY_HANDLE_FILE_INFORMATION found;
        if (GetFileInformationByHandle(file, &found)) {
            info = describe(found.dwFileAttributes, found.nFileSizeHigh, found.nFileSizeLow,
                            found.ftLastWriteTime);
        }
        CloseHandle(file);
    }
    return info;
}

nf_file_info nf_file_stat(const char *path)
{
    nf_file_info info = {NF_FILE_NONE, 0, 0};
    wchar_t *wide = nf_wide_path(path);
    WIN32_FILE_ATTRIBUTE_DATA found;
    if (wcsncmp(wide, L"\\\\.\\", 4) == 0) { // A device, or a pipe, which a look would use up.
        info.kind = NF_FILE_OTHER;
    } else if (GetFileAttributesExW(wide, GetFileExInfoStandard, &found)) {
        info = found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT
                   ? stat_through_link(path)
                   : describe(found.dwFileAttributes, found.nFileSizeHigh, found.nFileSizeLow,
                              found.ftLastWriteTime);
    }
    free(wide);
    return info;
}

bool nf_file_has_other_case(const char *path)
{
    const char *name = nf_path_name(path);
    if (!name[strspn(name, ".")]) { // Such as "..", which has no case of its own.
        return false;
    }
    wchar_t *wide = nf_wide_path(path);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide, &entry);
    const bool is_there = search != INVALID_HANDLE_VALUE;
    const bool differs = is_there && wcscmp(entry.cFileName, wcsrchr(wide, '\\') + 1) != 0;
    if (is_there) {
        FindClose(search);
    }
    free(wide);
    return differs;
}

// ---- Reading

FILE *nf_file_open(const char *path, nf_problems *problems)
{
    nf_file_kind kind = nf_file_stat(path).kind;
    if (kind == NF_FILE_FOLDER || kind == NF_FILE_OTHER) {
        nf_fail(problems, path, "cannot open it: it is not an ordinary file");
        return NULL;
    }
    FILE *file = nf_stream_of_handle(nf_open_handle(path, GENERIC_READ, OPEN_EXISTING, 0), "rb");
    if (!file) {
        nf_fail_with_last_error(problems, path, "open it");
    }
    return file;
}

static size_t size_of(HANDLE file)
{
    LARGE_INTEGER size;
    return GetFileSizeEx(file, &size) ? (size_t)size.QuadPart : 0;
}

bool nf_file_read(const char *path, size_t limit_mib, nf_text *out, nf_problems *problems)
{
    HANDLE file = nf_open_handle(path, GENERIC_READ, OPEN_EXISTING, 0);
    if (!file) {
        const bool is_folder = GetLastError() == NF_ERROR_IS_FOLDER;
        return nf_fail_with_last_error(problems, path, is_folder ? "read it" : "open it");
    }
    // A pipe has no size and a file may grow, so the limit is checked again as the bytes come.
    const size_t limit = limit_mib << 20;
    size_t size = size_of(file);
    bool ok = true;
    for (DWORD got = 1; ok && got > 0 && size <= limit;) {
        NF_RESERVE(*out, size + 2);
        const DWORD room = (DWORD)NF_MIN(out->capacity - out->count - 1, MAX_TRANSFER);
        ok = ReadFile(file, out->items + out->count, room, &got, NULL) ||
             GetLastError() == ERROR_BROKEN_PIPE ||
             nf_fail_with_last_error(problems, path, "read it");
        out->count += got;
        out->items[out->count] = '\0';
        size = NF_MAX(size, out->count);
    }
    CloseHandle(file);
    return ok &&
           (size <= limit ||
            nf_fail(problems, path, "the file is larger than the limit of %zu MiB", limit_mib));
}

nf_mapped_file nf_file_map(const char *path)
{
    nf_mapped_file mapped = {0};
    HANDLE file = nf_open_handle(path, GENERIC_READ, OPEN_EXISTING, 0);
    if (!file) {
        return mapped;
    }
    HANDLE mapping = CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL);
    if (mapping) {
        mapped = (nf_mapped_file){MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0), size_of(file)};
        CloseHandle(mapping);
    }
    CloseHandle(file);
    return mapped;
}

void nf_file_unmap(nf_mapped_file file)
{
    if (file.bytes) {
        UnmapViewOfFile(file.bytes);
    }
}

// ---- Renaming

// This replaces even a file that is open, but needs Windows 10 and NTFS.
static bool rename_as_posix(const char *from, const wchar_t *to)
{
    enum { RENAME_INFO_EX = 22, REPLACE_IF_EXISTS = 1, POSIX_SEMANTICS = 2 };
    HANDLE file = nf_open_handle(from, DELETE, OPEN_EXISTING,
                                 FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
    if (!file) {
        return false;
    }
    const size_t name_size = wcslen(to) * sizeof *to;
    FILE_RENAME_INFO *info = nf_alloc(1, sizeof *info + name_size);
    info->ReplaceIfExists = REPLACE_IF_EXISTS | POSIX_SEMANTICS; // The low byte of the flags.
    info->FileNameLength = (DWORD)name_size;
    memcpy((char *)info + offsetof(FILE_RENAME_INFO, FileName), to, name_size);
    const bool ok = SetFileInformationByHandle(file, (FILE_INFO_BY_HANDLE_CLASS)RENAME_INFO_EX,
                                               info, (DWORD)(sizeof *info + name_size));
    free(info);
    CloseHandle(file);
    return ok;
}

// The last resort, where a reader keeps the file open and the file system has no such rename. It
// takes two steps, and a kill between them leaves the old file whole, as NAME.old.
static bool rename_in_two_steps(const wchar_t *from, const wchar_t *to, const char *to_path)
{
    const DWORD cause = GetLastError();
    char *aside_path = nf_unused_name(to_path, "old");
    wchar_t *aside = nf_wide_path(aside_path);
    const DWORD not_in_use = FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY;
    bool ok = false;
    if (cause == ERROR_ACCESS_DENIED && !(GetFileAttributesW(to) & not_in_use) &&
        MoveFileW(to, aside)) {
        ok = MoveFileExW(from, to, MOVEFILE_WRITE_THROUGH);
        ok ? DeleteFileW(aside) : MoveFileW(aside, to);
    }
    free(aside);
    free(aside_path);
    SetLastError(cause);
    return ok;
}

// A failure is reported of `subject`.
static bool rename_over(const char *from, const char *to, const char *subject, const char *action,
                        nf_problems *problems)
{
    wchar_t *wide_from = nf_wide_path(from);
    wchar_t *wide_to = nf_wide_path(to);
    HANDLE claim = NULL;
    bool ok;
    int waited_ms = 0;
    do {
        ok = MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
        const DWORD cause = GetLastError();
        ok = ok || rename_as_posix(from, wide_to);
        SetLastError(cause);
        claim = ok || claim ? claim : nf_claim_for_replacing(to);
    } while (!ok && nf_wait_if_busy(&waited_ms, NF_REPLACE_WAIT_MS));
    ok = ok || rename_in_two_steps(wide_from, wide_to, to) ||
         nf_fail_with_last_error(problems, subject, action);
    if (claim) {
        CloseHandle(claim);
    }
    free(wide_to);
    free(wide_from);
    return ok;
}

bool nf_file_rename(const char *from, const char *to, nf_problems *problems)
{
    return rename_over(from, to, from, "rename it", problems);
}

// ---- Writing

static bool write_all(HANDLE file, const char *bytes, size_t size)
{
    for (DWORD written; size > 0; bytes += written, size -= written) {
        if (!WriteFile(file, bytes, (DWORD)NF_MIN(size, MAX_TRANSFER), &written, NULL)) {
            return false;
        }
    }
    return true;
}

static bool flush(HANDLE file)
{
    return FlushFileBuffers(file) || GetLastError() == ERROR_INVALID_FUNCTION;
}

// Closes `file`, which may be NULL, and reports the last error unless all is `ok`.
static bool finish_writing(HANDLE file, bool ok, const char *path, nf_problems *problems)
{
    ok = ok || nf_fail_with_last_error(problems, path, "write it");
    if (file) {
        CloseHandle(file);
    }
    return ok;
}

bool nf_file_sync(const char *path, nf_problems *problems)
{
    if (nf_file_stat(path).kind == NF_FILE_FOLDER) { // Renames are written through.
        return true;
    }
    HANDLE file = nf_open_handle(path, GENERIC_WRITE, OPEN_EXISTING, 0);
    return finish_writing(file, file && flush(file), path, problems);
}

static void delete_file(const char *path)
{
    wchar_t *wide = nf_wide_path(path);
    DeleteFileW(wide);
    free(wide);
}

// A running writer has it open, however long it has been stopped, and then this cannot.
static void delete_if_abandoned(const char *path)
{
    const int64_t modified = nf_file_stat(path).modified_ns / (NF_SECOND * 1000);
    if (modified < nf_unix_time() - NF_TEMPORARY_STALE_SECONDS) {
        wchar_t *wide = nf_wide_path(path);
        HANDLE file = CreateFileW(wide, DELETE, 0, NULL, OPEN_EXISTING,
                                  FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT, NULL);
        if (file != INVALID_HANDLE_VALUE) {
            CloseHandle(file);
        }
        free(wide);
    }
}

// Deletes the temporary files of writers that were killed.
static void delete_stale_temporaries(const char *folder)
{
    nf_folder_entries entries = {0};
    nf_folder_read(folder, &entries, NULL);
    NF_EACH (nf_folder_entry, entry, entries) {
        if (entry->kind == NF_FILE_REGULAR && nf_is_temporary_name(entry->name)) {
            char *path = nf_path_join(folder, entry->name);
            delete_if_abandoned(path);
            free(path);
        }
        free(entry->name);
    }
    free(entries.items);
}

static char *temporary_path_in(const char *folder)
{
    char *name = nf_string_printf(NF_TEMPORARY_START "%lu-%" PRId64 NF_TEMPORARY_END,
                                  GetCurrentThreadId(), nf_wall_us());
    char *path = nf_path_join(folder, name);
    free(name);
    return path;
}

static bool replace_file(const char *path, const char *target, const void *bytes, size_t size,
                         bool syncs, nf_problems *problems)
{
    char *folder = nf_path_folder(target);
    char *temporary = temporary_path_in(folder);
    HANDLE file = nf_open_handle(temporary, GENERIC_WRITE, CREATE_NEW, 0);
    const bool is_written = file && write_all(file, bytes, size) && (!syncs || flush(file));
    const bool ok = finish_writing(file, is_written, path, problems) &&
                    rename_over(temporary, target, path, "write it", problems);
    if (file && !ok) {
        delete_file(temporary);
    }
    free(temporary);
    free(folder);
    return ok;
}

bool nf_file_write(const char *path, const void *bytes, size_t size, nf_problems *problems)
{
    const nf_file_kind kind = nf_file_stat(path).kind;
    if (kind == NF_FILE_OTHER || kind == NF_FILE_FOLDER) { // Neither is ever replaced.
        HANDLE file = nf_open_handle(path, GENERIC_WRITE, OPEN_EXISTING, 0);
        return finish_writing(file, file && write_all(file, bytes, size), path, problems);
    }
    char *target = nf_path_resolve(path); // A link stays a link.
    char *folder = nf_path_folder(target);
    delete_stale_temporaries(folder);
    const bool ok = replace_file(path, target, bytes, size, true, problems);
    free(folder);
    free(target);
    return ok;
}

char *nf_file_temporary_path(const char *path)
{
    char *folder = nf_path_folder(path);
    delete_stale_temporaries(folder);
    char *temporary = temporary_path_in(folder);
    free(folder);
    return temporary;
}

bool nf_file_write_copy(const char *path, const void *bytes, size_t size, nf_problems *problems)
{
    return replace_file(path, path, bytes, size, false, problems);
}

bool nf_file_extend(const char *path, size_t kept, const void *bytes, size_t size,
                    nf_problems *problems)
{
    HANDLE file = nf_open_handle(path, GENERIC_WRITE, OPEN_EXISTING, 0);
    const LARGE_INTEGER position = {.QuadPart = (LONGLONG)kept};
    const bool ok = file && SetFilePointerEx(file, position, NULL, FILE_BEGIN) &&
                    (size_of(file) == kept || SetEndOfFile(file)) && write_all(file, bytes, size);
    return finish_writing(file, ok, path, problems);
}

void nf_file_make_private(const char *path)
{
    (void)path; // A file takes the rights of its folder, and the player's folder is theirs alone.
}
