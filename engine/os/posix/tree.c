#include "os/tree.h"

#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include "os/system.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *nf_stream_create(const char *path, nf_problems *problems)
{
    FILE *stream = fopen(path, "wbe");
    if (!stream) {
        nf_fail(problems, path, "cannot write it: %s", strerror(errno));
    }
    return stream;
}

char *nf_folder_create_unique(const char *prefix, nf_problems *problems)
{
    // Not mkdtemp, whose folders only their owner can read.
    for (unsigned number = 1;; number++) {
        char *path = nf_string_printf("%s%u", prefix, number);
        if (mkdir(path, 0777) == 0) {
            return path;
        }
        if (errno != EEXIST) {
            nf_fail(problems, path, "cannot create the folder: %s", strerror(errno));
            free(path);
            return NULL;
        }
        free(path);
    }
}

char *nf_system_create_private_folder(const char *prefix, nf_problems *problems)
{
    char *path = nf_string_printf("%sXXXXXX", prefix);
    if (!mkdtemp(path)) {
        nf_fail(problems, path, "cannot create the folder: %s", strerror(errno));
        free(path);
        return NULL;
    }
    return path;
}

bool nf_system_is_own_folder(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid();
}

void nf_tree_delete(const char *path)
{
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        nf_folder_delete_contents(path);
    }
    remove(path);
}

nf_folder_lock nf_folder_lock_acquire(const char *path, const atomic_bool *cancel)
{
    int handle = open(path, O_RDONLY | O_CLOEXEC);
    while (flock(handle, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK || (cancel && *cancel)) {
            return (nf_folder_lock){handle, false, errno == EWOULDBLOCK};
        }
        nf_sleep(10 * NF_MS);
    }
    return (nf_folder_lock){handle, true, false};
}

void nf_folder_lock_release(nf_folder_lock lock)
{
    if (lock.handle >= 0) {
        close((int)lock.handle);
    }
}
