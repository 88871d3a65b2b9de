#include "os/file.h"

#include "os/clock.h"
#include "os/path.h"
#include "os/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_with_errno(nf_problems *problems, const char *path, const char *action)
{
    return nf_fail(problems, path, "cannot %s: %s", action, strerror(errno));
}

static nf_file_kind kind_of(bool is_regular, bool is_folder)
{
    if (is_regular) {
        return NF_FILE_REGULAR;
    }
    return is_folder ? NF_FILE_FOLDER : NF_FILE_OTHER;
}

nf_file_info nf_file_stat(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return (nf_file_info){NF_FILE_NONE, 0, 0};
    }
    nf_file_kind kind = kind_of(S_ISREG(status.st_mode), S_ISDIR(status.st_mode));
    uint64_t ns = (uint64_t)status.st_mtim.tv_sec * 1000000000U + (uint64_t)status.st_mtim.tv_nsec;
    return (nf_file_info){kind, status.st_size, (int64_t)ns};
}

bool nf_file_has_other_case(const char *path)
{
    (void)path;
    return false;
}

FILE *nf_file_open(const char *path, nf_problems *problems)
{
    nf_file_kind kind = nf_file_stat(path).kind;
    if (kind == NF_FILE_FOLDER || kind == NF_FILE_OTHER) {
        nf_fail(problems, path, "cannot open it: it is not an ordinary file");
        return NULL;
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail_with_errno(problems, path, "open it");
    }
    return file;
}

bool nf_file_read(const char *path, size_t limit_mib, nf_text *out, nf_problems *problems)
{
    const size_t limit = limit_mib << 20;
    size_t size = (size_t)nf_file_stat(path).size;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return fail_with_errno(problems, path, "open it");
    }
    // A pipe has no size and a file may grow, so the limit is checked again as the bytes come.
    ssize_t got = 1;
    while (got > 0 && size <= limit) {
        NF_RESERVE(*out, size + 2);
        got = read(file, out->items + out->count, out->capacity - out->count - 1);
        out->count += (size_t)NF_MAX(got, 0);
        out->items[out->count] = '\0';
        size = NF_MAX(size, out->count);
    }
    bool ok = got >= 0 || fail_with_errno(problems, path, "read it");
    close(file);
    return ok &&
           (size <= limit ||
            nf_fail(problems, path, "the file is larger than the limit of %zu MiB", limit_mib));
}

static bool write_all(int file, const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        bytes += NF_MAX(written, 0);
        size -= (size_t)NF_MAX(written, 0);
    }
    return true;
}

bool nf_file_sync(const char *path, nf_problems *problems)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    const bool is_unsupported = file < 0 && errno == EACCES; // A folder that can only be written.
    const bool ok = is_unsupported || (file >= 0 && (fsync(file) == 0 || errno == EINVAL)) ||
                    fail_with_errno(problems, path, "write it");
    if (file >= 0) {
        close(file);
    }
    return ok;
}

char *nf_system_error_text(int code)
{
    return nf_string_copy(strerror(code));
}

// A running writer holds a lock, however long it has been stopped. The age covers the moment before
// it takes that, and a writer on another machine whose lock does not show here.
static void delete_if_abandoned(int folder, const char *name)
{
    int file = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return;
    }
    struct stat status;
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode) &&
        status.st_mtime < nf_unix_time() - NF_TEMPORARY_STALE_SECONDS &&
        flock(file, LOCK_SH | LOCK_NB) == 0) {
        unlinkat(folder, name, 0);
    }
    close(file);
}

// Deletes the temporary files of writers that were killed.
static void delete_stale_temporaries(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (nf_is_temporary_name(entry->d_name)) {
            delete_if_abandoned(dirfd(folder), entry->d_name);
        }
    }
    closedir(folder);
}

static char *temporary_path_in(const char *folder)
{
    return nf_string_printf("%s/" NF_TEMPORARY_START "%ld-%" PRId64 NF_TEMPORARY_END, folder,
                            (long)getpid(), nf_wall_us());
}

static bool replace_file(const char *path, const char *temporary, const void *bytes, size_t size,
                         bool syncs)
{
    int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return false;
    }
    flock(file, LOCK_EX | LOCK_NB);
    struct stat old;
    if (stat(path, &old) == 0) {
        fchmod(file, old.st_mode & 0777);
    }
    bool ok = write_all(file, bytes, size) && (!syncs || fsync(file) == 0) &&
              rename(temporary, path) == 0;
    int cause = errno;
    close(file);
    if (!ok) {
        unlink(temporary);
    }
    errno = cause;
    return ok;
}

// A device or a pipe is written to, never replaced.
static bool write_in_place(const char *path, const void *bytes, size_t size, nf_problems *problems)
{
    int file = open(path, O_WRONLY | O_CLOEXEC);
    bool ok =
        (file >= 0 && write_all(file, bytes, size)) || fail_with_errno(problems, path, "write it");
    if (file >= 0) {
        close(file);
    }
    return ok;
}

bool nf_file_write(const char *path, const void *bytes, size_t size, nf_problems *problems)
{
    if (nf_file_stat(path).kind == NF_FILE_OTHER) {
        return write_in_place(path, bytes, size, problems);
    }
    char *target = nf_path_resolve(path); // A link stays a link.
    char *folder = nf_path_folder(target);
    delete_stale_temporaries(folder);
    char *temporary = temporary_path_in(folder);
    bool ok = replace_file(target, temporary, bytes, size, true) ||
              fail_with_errno(problems, path, "write it");
    ok = ok && nf_file_sync(folder, problems); // So that the rename outlasts a power cut.
    free(temporary);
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
    char *folder = nf_path_folder(path);
    char *temporary = temporary_path_in(folder);
    const bool ok = replace_file(path, temporary, bytes, size, false) ||
                    fail_with_errno(problems, path, "write it");
    free(temporary);
    free(folder);
    return ok;
}

// Truncating is work for the file system even when it changes nothing.
static bool truncate_to(int file, off_t size)
{
    return lseek(file, 0, SEEK_END) == size || ftruncate(file, size) == 0;
}

bool nf_file_extend(const char *path, size_t kept, const void *bytes, size_t size,
                    nf_problems *problems)
{
    int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    bool ok = (file >= 0 && truncate_to(file, (off_t)kept) && write_all(file, bytes, size)) ||
              fail_with_errno(problems, path, "write it");
    if (file >= 0) {
        close(file);
    }
    return ok;
}

bool nf_file_rename(const char *from, const char *to, nf_problems *problems)
{
    return rename(from, to) == 0 || fail_with_errno(problems, from, "rename it");
}

bool nf_folder_is_writable(const char *path)
{
    return faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) == 0;
}

void nf_folder_delete_if_empty(const char *path)
{
    rmdir(path);
}

bool nf_folder_read(const char *path, nf_folder_entries *out, nf_problems *problems)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return fail_with_errno(problems, path, "list the folder");
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            nf_file_kind kind = kind_of(entry->d_type == DT_REG, entry->d_type == DT_DIR);
            NF_PUSH(*out, (nf_folder_entry){nf_string_copy(entry->d_name), kind});
        }
    }
    closedir(folder);
    return true;
}

bool nf_system_create_folder(const char *path, nf_problems *problems)
{
    return mkdir(path, 0777) == 0 || nf_file_stat(path).kind == NF_FILE_FOLDER ||
           fail_with_errno(problems, path, "create the folder");
}

nf_mapped_file nf_file_map(const char *path)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return (nf_mapped_file){0};
    }
    const size_t size = (size_t)lseek(file, 0, SEEK_END);
    const void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    return bytes == MAP_FAILED ? (nf_mapped_file){0} : (nf_mapped_file){bytes, size};
}

void nf_file_unmap(nf_mapped_file file)
{
    if (file.bytes) {
        munmap((void *)file.bytes, file.size);
    }
}

void nf_file_make_private(const char *path)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0600);
    if (file >= 0) {
        fchmod(file, 0600);
        close(file);
    }
}
