#include "files/archive.h"

#include "base/utf8.h"
#include "files/unpacked_index.h"
#include "files/zip_reader.h"
#include "os/file.h"
#include "os/path.h"
#include "os/tree.h"

#include <inttypes.h>
#include <zip.h>

#define UNFINISHED ".notefall-unpacking-"

enum { MAX_STEM_BYTES = 200 }; // With its tag, within the 255 that file systems allow.

typedef struct unpacker {
    const atomic_bool *cancel;
    nf_progress *progress; // May be NULL.
    nf_problems *problems;
    nf_zip_totals totals;
    int folders; // Created so far. Paths imply folders, so the entry count does not limit them.
} unpacker;

bool nf_is_song_archive(const char *path)
{
    static const char *const extensions[] = {"nfz", "osz", "olz", "qp", "mcz", NULL};
    return nf_word_index(nf_path_extension(path), extensions) >= 0;
}

bool nf_is_archive(const char *path)
{
    static const char *const packs[] = {"smzip", "zip", NULL};
    return nf_is_song_archive(path) || nf_word_index(nf_path_extension(path), packs) >= 0;
}

static bool check_not_cancelled(const unpacker *u, const nf_zip *zip)
{
    return !(u->cancel && *u->cancel) ||
           nf_fail(u->problems, zip->label, "unpacking was cancelled");
}

nf_archive_tag nf_archive_tag_of(const nf_zip *zip)
{
    nf_archive_tag result;
    snprintf(result.text, sizeof result.text, "[%016" PRIx64 "]", zip->hash);
    return result;
}

static char *folder_path_for(const nf_zip *zip, const char *parent)
{
    char *stem = nf_path_stem(zip->label);
    nf_text name = {0};
    nf_text_add(&name, "");
    nf_text_add_printable(&name, stem + strspn(stem, ".")); // A dot would hide the folder.
    name.count = nf_utf8_fit(name.items, MAX_STEM_BYTES);
    nf_text_printf(&name, " %s", nf_archive_tag_of(zip).text);
    char *path = nf_path_join(parent, name.items);
    free(name.items);
    free(stem);
    return path;
}

static bool fail_to_read(const nf_zip *zip, const nf_zip_file *file, zip_error_t *error)
{
    int code = zip_error_code_zip(error);
    bool damaged = code == ZIP_ER_CRC || code == ZIP_ER_ZLIB || code == ZIP_ER_INCONS ||
                   code == ZIP_ER_EOF || code == ZIP_ER_COMPRESSED_DATA;
    return nf_fail(zip->problems, zip->label,
                   damaged ? "the entry \"%s\" is damaged (%s); try downloading the archive again"
                           : "cannot unpack the entry \"%s\": %s",
                   file->name, zip_error_strerror(error));
}

// The declared sizes have been checked against the limit, so refusing a file that exceeds its
// declared size also limits the bytes really written.
static bool copy_bytes(const unpacker *u, const nf_zip *zip, const nf_zip_file *file,
                       zip_file_t *in, FILE *out, const char *path)
{
    char chunk[1 << 15];
    for (uint64_t left = file->size; check_not_cancelled(u, zip);) {
        int64_t got = zip_fread(in, chunk, sizeof chunk);
        if (got < 0) {
            return fail_to_read(zip, file, zip_file_get_error(in));
        }
        if ((uint64_t)got > left || (got == 0 && left > 0)) {
            return nf_fail(u->problems, zip->label,
                           "the entry \"%s\" is damaged: it is not the size that it claims",
                           file->name);
        }
        if (got == 0) {
            return true;
        }
        if (!nf_stream_write(out, path, chunk, (size_t)got, u->problems)) {
            return false;
        }
        left -= (uint64_t)got;
        if (u->progress) {
            u->progress->total = (size_t)u->totals.bytes;
            u->progress->done += (size_t)got;
        }
    }
    return false;
}

static bool make_folders_for(unpacker *u, const nf_zip *zip, const char *path)
{
    char *folder = nf_path_folder(path);
    bool ok = nf_file_stat(folder).kind == NF_FILE_FOLDER;
    if (!ok && ++u->folders > NF_MAX_ENTRIES) {
        nf_fail(u->problems, zip->label, "its folders pass the limit of %d entries",
                NF_MAX_ENTRIES);
    } else if (!ok) {
        ok = make_folders_for(u, zip, folder) && nf_folder_create(folder, u->problems);
    }
    free(folder);
    return ok;
}

static bool write_file(unpacker *u, const nf_zip *zip, const nf_zip_file *file, const char *path)
{
    zip_file_t *in = zip_fopen_index(zip->handle, file->index, 0);
    if (!in) {
        return fail_to_read(zip, file, zip_get_error(zip->handle));
    }
    FILE *out = make_folders_for(u, zip, path) ? nf_stream_create(path, u->problems) : NULL;
    bool copied = out && copy_bytes(u, zip, file, in, out, path);
    bool closed = out && nf_stream_close(out, path, u->problems);
    zip_fclose(in);
    return copied && closed;
}

// Where an entry goes. If the file system would take a name for another that is there already, it
// gets its twin name, under which files/asset_paths.h looks first.
static char *path_of_entry(const char *folder, const char *name)
{
    nf_text path = {0};
    nf_text_add(&path, folder);
    for (const char *at = name; *(at += strspn(at, "/")); at += strcspn(at, "/")) {
        const size_t start = path.count + 1;
        nf_text_printf(&path, "/%.*s", (int)strcspn(at, "/"), at);
        if (nf_file_has_other_case(path.items)) {
            char *twin = nf_twin_name(path.items + start);
            path.count = start;
            nf_text_add(&path, twin);
            free(twin);
        }
    }
    return path.items;
}

static bool write_files(unpacker *u, const nf_zip *zip, const char *folder)
{
    bool ok = true;
    for (size_t i = 0; ok && i < zip->files.count; i++) {
        char *path = path_of_entry(folder, zip->files.items[i].name);
        ok = write_file(u, zip, &zip->files.items[i], path);
        free(path);
    }
    return ok;
}

// Replaces an archive that was unpacked from `pack` with a folder of its contents.
static bool unpack_nested(unpacker *u, const nf_zip *pack, const char *path, const char *name)
{
    char *label = nf_path_join(pack->label, name);
    nf_zip song;
    bool ok = nf_zip_open(&song, path, label, &u->totals, u->problems);
    if (ok) {
        char *parent = nf_path_folder(path);
        char *subfolder = folder_path_for(&song, parent);
        ok = write_files(u, &song, subfolder);
        free(subfolder);
        free(parent);
    }
    nf_zip_close(&song);
    nf_tree_delete(path);
    free(label);
    return ok;
}

static bool unpack_nested_songs(unpacker *u, const nf_zip *pack, const char *folder)
{
    nf_strings paths = {0};    // All are found before any is deleted, since a twin needs its other.
    const char *previous = ""; // A name may be listed twice, but is one file by now.
    NF_EACH (const nf_zip_file, file, pack->files) {
        const bool is_song = nf_is_song_archive(file->name) && strcmp(file->name, previous) != 0;
        NF_PUSH(paths, is_song ? path_of_entry(folder, file->name) : NULL);
        previous = file->name;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < paths.count; i++) {
        ok = !paths.items[i] || unpack_nested(u, pack, paths.items[i], pack->files.items[i].name);
    }
    nf_strings_free(&paths);
    return ok;
}

static char *unpack_new(unpacker *u, const nf_zip *zip, const char *songs_folder)
{
    char *prefix = nf_path_join(songs_folder, UNFINISHED);
    char *unfinished = nf_folder_create_unique(prefix, u->problems);
    free(prefix);
    if (!unfinished) {
        return NULL;
    }
    char *folder = folder_path_for(zip, songs_folder);
    if (!write_files(u, zip, unfinished) || !unpack_nested_songs(u, zip, unfinished) ||
        !nf_file_rename(unfinished, folder, u->problems)) {
        nf_tree_delete(unfinished);
        free(folder);
        folder = NULL;
    }
    free(unfinished);
    return folder;
}

static void clear_unfinished(const char *songs_folder, const nf_strings *names)
{
    NF_EACH (char *, name, *names) {
        if (strncmp(*name, UNFINISHED, strlen(UNFINISHED)) == 0) {
            char *path = nf_path_join(songs_folder, *name);
            nf_tree_delete(path);
            free(path);
        }
    }
}

// Two names may have been guessed alike, so the file is unpacked again rather than renamed.
static bool correct_name(unpacker *u, const nf_zip *zip, const nf_zip_file *file,
                         const char *folder)
{
    char *old = nf_path_join(folder, zip->guessed_names.items[file->index]);
    char *path = nf_path_join(folder, file->name);
    char *unfinished = nf_path_join(folder, UNFINISHED "file");
    bool ok = true;
    if (nf_file_stat(path).kind == NF_FILE_NONE && !nf_is_song_archive(path)) {
        ok = write_file(u, zip, file, unfinished) && make_folders_for(u, zip, path) &&
             nf_file_rename(unfinished, path, u->problems);
        const nf_file_info info = nf_file_stat(old);
        if (ok && info.kind == NF_FILE_REGULAR && (uint64_t)info.size == file->size) {
            nf_tree_delete(old);
        }
        nf_tree_delete(unfinished);
    }
    free(unfinished);
    free(path);
    free(old);
    return ok;
}

// Version 1.0.0 unpacked under the guessed names. Adding the archive again puts them right.
static bool correct_names(unpacker *u, const nf_zip *zip, const char *folder)
{
    NF_EACH (const nf_zip_file, file, zip->files) {
        if (strcmp(zip->guessed_names.items[file->index], file->name) != 0 &&
            !correct_name(u, zip, file, folder)) {
            return false;
        }
    }
    return true;
}

// The lock stops two processes from unpacking the same contents. It also means that any unfinished
// folder seen while holding it was left by a process that died.
static char *find_or_unpack(unpacker *u, const nf_zip *zip, const char *songs_folder)
{
    nf_folder_lock lock = nf_folder_lock_acquire(songs_folder, u->cancel);
    nf_unpacked_index index = {0};
    char *folder = NULL;
    if (check_not_cancelled(u, zip) &&
        nf_unpacked_index_open(&index, songs_folder, lock.held, u->problems)) {
        if (lock.held) {
            clear_unfinished(songs_folder, &index.names);
        }
        folder = nf_unpacked_index_find(&index, nf_archive_tag_of(zip).text);
        if (!folder) {
            folder = unpack_new(u, zip, songs_folder);
        } else if (!correct_names(u, zip, folder)) {
            free(folder);
            folder = NULL;
        }
    }
    nf_unpacked_index_close(&index, folder);
    nf_folder_lock_release(lock);
    return folder;
}

static char *unpack(unpacker u, const char *archive, const char *songs_folder)
{
    nf_zip zip;
    bool ready = nf_zip_open(&zip, archive, archive, &u.totals, u.problems) &&
                 nf_folder_create(songs_folder, u.problems);
    char *folder = ready ? find_or_unpack(&u, &zip, songs_folder) : NULL;
    nf_zip_close(&zip);
    return folder;
}

char *nf_archive_unpack(const char *archive, const char *songs_folder, const atomic_bool *cancel,
                        nf_problems *problems)
{
    return unpack((unpacker){.cancel = cancel, .problems = problems}, archive, songs_folder);
}

char *nf_archive_unpack_with_progress(const char *archive, const char *songs_folder,
                                      nf_progress *progress, nf_problems *problems)
{
    return unpack(
        (unpacker){.cancel = &progress->cancelled, .progress = progress, .problems = problems},
        archive, songs_folder);
}
