#include "files/unpacked_index.h"

#include "os/file.h"
#include "os/path.h"
#include "os/tree.h"

#include <inttypes.h>

#define INDEX_FOLDER ".notefall-index"
#define TIME_KEY "time"

enum { MIN_INDEXED_NAMES = 64 }; // Fewer are as quick to list.

// "" if there is none. The caller frees it.
static char *read_value(const nf_unpacked_index *index, const char *key)
{
    char *path = nf_path_join(index->path, key);
    nf_text value = {0};
    nf_file_read(path, 1, &value, NULL);
    nf_text_add(&value, "");
    free(path);
    return value.items;
}

static bool has_value(const nf_unpacked_index *index, const char *key, const char *value)
{
    char *stored = read_value(index, key);
    const bool same = strcmp(stored, value) == 0;
    free(stored);
    return same;
}

static bool write_value(const nf_unpacked_index *index, const char *key, const char *value)
{
    if (has_value(index, key, value)) {
        return true;
    }
    char *path = nf_path_join(index->path, key);
    nf_tree_delete(path); // ext4 flushes a file that is written over.
    FILE *out = nf_stream_create(path, NULL);
    const bool written = out && nf_stream_write(out, path, value, strlen(value), NULL);
    const bool closed = out && nf_stream_close(out, path, NULL);
    free(path);
    return written && closed;
}

static char *folder_time(const nf_unpacked_index *index)
{
    return nf_string_printf("%" PRId64, nf_file_stat(index->folder).modified_ns);
}

bool nf_unpacked_index_open(nf_unpacked_index *index, const char *folder, bool has_lock,
                            nf_problems *problems)
{
    *index = (nf_unpacked_index){.folder = folder};
    if (has_lock) {
        char *time = folder_time(index);
        index->path = nf_path_join(folder, INDEX_FOLDER);
        index->is_current = has_value(index, TIME_KEY, time);
        free(time);
    }
    return index->is_current || nf_folder_list(folder, &index->names, problems);
}

static char *path_if_tagged(const nf_unpacked_index *index, const char *name, const char *tag)
{
    const char *ending = strrchr(name, '[');
    char *path = ending && strcmp(ending, tag) == 0 ? nf_path_join(index->folder, name) : NULL;
    if (path && nf_file_stat(path).kind != NF_FILE_FOLDER) {
        free(path);
        return NULL;
    }
    return path;
}

char *nf_unpacked_index_find(const nf_unpacked_index *index, const char *tag)
{
    char *path = NULL;
    if (index->is_current) {
        char *name = read_value(index, tag);
        path = path_if_tagged(index, nf_path_name(name), tag);
        free(name);
    }
    for (size_t i = 0; !path && i < index->names.count; i++) {
        path = path_if_tagged(index, index->names.items[i], tag);
    }
    return path;
}

static bool add_name(const nf_unpacked_index *index, const char *name)
{
    const char *tag = strrchr(name, '[');
    return !tag || write_value(index, tag, name);
}

// The time goes last, so an index that could not be finished is not believed.
static void update(const nf_unpacked_index *index, const char *added)
{
    bool ok =
        nf_folder_create(index->path, NULL) && (!added || add_name(index, nf_path_name(added)));
    for (size_t i = index->names.count; ok && i-- > 0;) { // Of two with one tag, the first is kept.
        ok = add_name(index, index->names.items[i]);
    }
    char *time = folder_time(index);
    write_value(index, TIME_KEY, ok ? time : "");
    free(time);
}

void nf_unpacked_index_close(nf_unpacked_index *index, const char *added)
{
    if (index->path && (index->is_current || index->names.count >= MIN_INDEXED_NAMES)) {
        update(index, added);
    }
    nf_strings_free(&index->names);
    free(index->path);
}
