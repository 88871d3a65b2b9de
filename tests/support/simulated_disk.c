#include "support/simulated_disk.h"

#include "base/hash.h"
#include "os/file.h"
#include "os/path.h"
#include "os/thread.h"
#include "os/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// It is kept open, so that its number is not given to another file.
typedef struct inode {
    ino_t number;
    int handle;
    nf_text synced;
} inode;

typedef struct entry {
    char *path;
    size_t inode;
} entry;

typedef NF_ARRAY(entry) entries;

typedef struct disk {
    nf_mutex mutex;
    enum { OFF, FAILING, RECORDING } mode;
    int calls, failing_call, error;
    bool fails_for_good;
    NF_ARRAY(inode) inodes;
    entries synced;
    disk_images cuts;
    NF_ARRAY(uint64_t) cut_hashes;
} disk;

static disk *the_disk(void)
{
    static disk only = {.mutex = NF_MUTEX_INIT};
    return &only;
}

// ---- Images

static void list_files(const char *folder, nf_strings *out)
{
    nf_strings names = {0};
    nf_folder_list(folder, &names, NULL);
    NF_EACH (char *, name, names) {
        char *path = nf_path_join(folder, *name);
        if (nf_file_stat(path).kind == NF_FILE_FOLDER) {
            list_files(path, out);
            free(path);
        } else {
            NF_PUSH(*out, path);
        }
    }
    nf_strings_free(&names);
}

disk_image disk_image_take(void)
{
    nf_strings paths = {0};
    disk_image image = {0};
    list_files(".", &paths);
    NF_EACH (char *, path, paths) {
        NF_PUSH(image, (disk_file){.path = *path});
        assert_true(nf_file_read(*path, 64, &NF_LAST(image).bytes, NULL));
    }
    free(paths.items);
    return image;
}

void disk_image_restore(const disk_image *image)
{
    nf_strings paths = {0};
    list_files(".", &paths);
    NF_EACH (char *, path, paths) {
        nf_tree_delete(*path);
    }
    nf_strings_free(&paths);
    NF_EACH (const disk_file, file, *image) {
        write_bytes(file->path, file->bytes.items ? file->bytes.items : "", file->bytes.count);
    }
}

void disk_image_free(disk_image *image)
{
    NF_EACH (disk_file, file, *image) {
        free(file->path);
        free(file->bytes.items);
    }
    free(image->items);
}

// ---- Recording

static nf_text read_inode(const inode *node)
{
    nf_text bytes = {0};
    char block[4096];
    for (ssize_t got; (got = pread(node->handle, block, sizeof block, (off_t)bytes.count)) > 0;) {
        nf_text_add_bytes(&bytes, block, (size_t)got);
    }
    return bytes;
}

static size_t find_inode(disk *d, ino_t number)
{
    size_t i = 0;
    while (i < d->inodes.count && d->inodes.items[i].number != number) {
        i++;
    }
    return i;
}

static entries current_entries(disk *d)
{
    nf_strings paths = {0};
    entries now = {0};
    list_files(".", &paths);
    NF_EACH (char *, path, paths) {
        struct stat status = {0};
        stat(*path, &status);
        NF_PUSH(now, (entry){*path, find_inode(d, status.st_ino)});
        if (NF_LAST(now).inode == d->inodes.count) {
            NF_PUSH(d->inodes, (inode){status.st_ino, .handle = open(*path, O_RDONLY | O_CLOEXEC)});
        }
    }
    free(paths.items);
    return now;
}

static void free_entries(entries *list)
{
    NF_EACH (entry, each, *list) {
        free(each->path);
    }
    free(list->items);
    *list = (entries){0};
}

static void add_cut(disk *d, const entries *names, bool with_synced_contents)
{
    disk_image image = {0};
    uint64_t hash = NF_HASH_START;
    NF_EACH (const entry, each, *names) {
        const inode *node = &d->inodes.items[each->inode];
        nf_text bytes = with_synced_contents ? node->synced : read_inode(node);
        if (with_synced_contents) {
            NF_CLONE_ITEMS(bytes);
        }
        NF_PUSH(image, (disk_file){nf_string_copy(each->path), bytes});
        hash = nf_hash_string(hash, each->path);
        NF_EACH (const char, byte, bytes) {
            hash = nf_hash_byte(hash, (uint8_t)*byte);
        }
    }
    NF_EACH (const uint64_t, known, d->cut_hashes) {
        if (*known == hash) {
            disk_image_free(&image);
            return;
        }
    }
    NF_PUSH(d->cut_hashes, hash);
    NF_PUSH(d->cuts, image);
}

static void add_cuts(disk *d)
{
    entries now = current_entries(d);
    for (int synced_contents = 0; synced_contents < 2; synced_contents++) {
        add_cut(d, &now, synced_contents);
        add_cut(d, &d->synced, synced_contents);
    }
    free_entries(&now);
}

static bool is_in_folder(const entry *each, ino_t folder)
{
    struct stat status = {0};
    char *path = nf_path_folder(each->path);
    stat(path, &status);
    free(path);
    return status.st_ino == folder;
}

static void sync_folder(disk *d, ino_t folder)
{
    entries now = current_entries(d);
    entries synced = {0};
    NF_EACH (const entry, each, d->synced) {
        if (!is_in_folder(each, folder)) {
            NF_PUSH(synced, (entry){nf_string_copy(each->path), each->inode});
        }
    }
    NF_EACH (const entry, each, now) {
        if (is_in_folder(each, folder)) {
            NF_PUSH(synced, (entry){nf_string_copy(each->path), each->inode});
        }
    }
    free_entries(&now);
    free_entries(&d->synced);
    d->synced = synced;
}

static void note_sync(disk *d, int handle)
{
    struct stat status = {0};
    fstat(handle, &status);
    const size_t i = find_inode(d, status.st_ino);
    if (S_ISDIR(status.st_mode)) {
        sync_folder(d, status.st_ino);
    } else if (i < d->inodes.count) {
        free(d->inodes.items[i].synced.items);
        d->inodes.items[i].synced = read_inode(&d->inodes.items[i]);
    }
}

// ---- Starting and stopping

void disk_start_failing(int call, int error, bool for_good)
{
    disk *d = the_disk();
    d->failing_call = call;
    d->error = error;
    d->fails_for_good = for_good;
    d->calls = 0;
    d->mode = FAILING;
}

void disk_start_recording(void)
{
    disk *d = the_disk();
    d->synced = current_entries(d);
    NF_EACH (inode, node, d->inodes) {
        node->synced = read_inode(node);
    }
    d->calls = 0;
    d->mode = RECORDING;
}

static disk_images take_cuts(disk *d)
{
    const disk_images cuts = d->cuts;
    free(d->cut_hashes.items);
    memset(&d->cut_hashes, 0, sizeof d->cut_hashes);
    d->cuts = (disk_images){0};
    return cuts;
}

int disk_stop(disk_images *cuts, disk_images *final_cuts)
{
    disk *d = the_disk();
    if (d->mode == RECORDING) {
        *cuts = take_cuts(d);
        add_cuts(d);
        *final_cuts = take_cuts(d);
    }
    d->mode = OFF;
    NF_EACH (inode, node, d->inodes) {
        close(node->handle);
        free(node->synced.items);
    }
    free(d->inodes.items);
    memset(&d->inodes, 0, sizeof d->inodes);
    free_entries(&d->synced);
    return d->calls;
}

// ---- The calls. Nothing is really synced, which would only take time.

enum { SYNC = -1 };

static long call(long number, long a, long b, long c, long e)
{
    disk *d = the_disk();
    nf_mutex_lock(&d->mutex);
    const int index = d->calls++;
    const bool fails = d->mode == FAILING &&
                       (index == d->failing_call || (d->fails_for_good && index > d->failing_call));
    if (d->mode == RECORDING) {
        add_cuts(d);
    }
    if (d->mode == RECORDING && number == SYNC) {
        note_sync(d, (int)a);
    }
    long value = fails ? -1 : 0;
    if (!fails && number != SYNC) {
        value = syscall(number, a, b, c, e);
    }
    const int error = fails ? d->error : errno;
    nf_mutex_unlock(&d->mutex);
    errno = error;
    return value;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.
ssize_t write(int handle, const void *bytes, size_t size)
{
    return call(SYS_write, handle, (long)bytes, (long)size, 0);
}

ssize_t pwrite(int handle, const void *bytes, size_t size, off_t offset)
{
    return call(SYS_pwrite64, handle, (long)bytes, (long)size, offset);
}

int ftruncate(int handle, off_t size)
{
    return (int)call(SYS_ftruncate, handle, size, 0, 0);
}

int fsync(int handle)
{
    return (int)call(SYNC, handle, 0, 0, 0);
}

int fdatasync(int handle)
{
    return fsync(handle);
}

int rename(const char *from, const char *to)
{
    return (int)call(SYS_renameat, AT_FDCWD, (long)from, AT_FDCWD, (long)to);
}

int unlink(const char *path)
{
    return (int)call(SYS_unlinkat, AT_FDCWD, (long)path, 0, 0);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
