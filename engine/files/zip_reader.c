#include "files/zip_reader.h"

#include "base/hash.h"
#include "files/zip_names.h"
#include "os/file.h"
#include "os/path.h"

#include <zip.h>

static bool fail_to_open(const nf_zip *zip, zip_error_t *error)
{
    if (zip_error_code_zip(error) == ZIP_ER_NOZIP) {
        return nf_fail(zip->problems, zip->label,
                       "it is cut short, or is not a ZIP archive; try downloading it again");
    }
    return nf_fail(zip->problems, zip->label, "cannot read the archive: %s",
                   zip_error_strerror(error));
}

static bool open_handle(nf_zip *zip, const char *path)
{
    FILE *file = nf_file_open(path, zip->problems);
    if (!file) {
        return false;
    }
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_filep_create(file, 0, -1, &error);
    zip->handle = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    bool ok = zip->handle || fail_to_open(zip, &error);
    if (!source) {
        fclose(file);
    } else if (!ok) {
        zip_source_free(source);
    }
    zip_error_fini(&error);
    return ok;
}

// Whether `part` is one of the folders in `name`, or its last part.
static bool has_part(const char *name, const char *part)
{
    for (const char *at = name; (at = strstr(at, part)); at++) {
        char after = at[strlen(part)];
        if ((at == name || at[-1] == '/') && (after == '/' || after == '\0')) {
            return true;
        }
    }
    return false;
}

static bool leads_outside(const char *name)
{
    return nf_is_absolute_anywhere(name) || has_part(name, "..");
}

static int depth_of(const char *name)
{
    int depth = 0;
    for (; *name; name++) {
        depth += *name == '/';
    }
    return depth;
}

static bool is_link(const nf_zip *zip, uint64_t index)
{
    enum { UNIX_KIND = 0170000, UNIX_LINK = 0120000 };
    uint32_t attributes = 0;
    zip_file_get_external_attributes(zip->handle, index, 0, NULL, &attributes);
    return (attributes >> 16 & UNIX_KIND) == UNIX_LINK;
}

static bool check_entry(const nf_zip *zip, const zip_stat_t *entry, const char *name)
{
    if (leads_outside(name)) {
        return nf_fail(zip->problems, zip->label,
                       "the entry \"%s\" leads outside the archive's folder", name);
    }
    if (is_link(zip, entry->index)) {
        return nf_fail(zip->problems, zip->label,
                       "the entry \"%s\" is a link, which could lead outside the archive's folder",
                       name);
    }
    if (depth_of(name) > NF_MAX_FOLDER_DEPTH) {
        return nf_fail(zip->problems, zip->label,
                       "the entry \"%s\" is deeper than the limit of %d folders", name,
                       NF_MAX_FOLDER_DEPTH);
    }
    if (entry->encryption_method != ZIP_EM_NONE) {
        return nf_fail(zip->problems, zip->label,
                       "the entry \"%s\" is encrypted; unpack the archive with its password, and "
                       "add the folder",
                       name);
    }
    return true;
}

// Some archivers list the folder that they were given, as "/".
static bool is_root(const char *name)
{
    return name[strspn(name, "/")] == '\0';
}

static bool is_wanted(const char *name)
{
    return name[strlen(name) - 1] != '/' && !has_part(name, "__MACOSX");
}

static bool add_entry(nf_zip *zip, uint64_t index, const char *name, nf_zip_totals *totals)
{
    zip_stat_t entry;
    if (zip_stat_index(zip->handle, index, ZIP_FL_ENC_RAW, &entry) != 0) {
        return fail_to_open(zip, zip_get_error(zip->handle));
    }
    if (is_root(name)) {
        return true;
    }
    if (!check_entry(zip, &entry, name)) {
        return false;
    }
    if (!is_wanted(name)) {
        return true;
    }
    if (entry.size > ((uint64_t)NF_MAX_UNPACKED_GIB << 30) - totals->bytes) {
        return nf_fail(zip->problems, zip->label, "it unpacks to more than the limit of %d GiB",
                       NF_MAX_UNPACKED_GIB);
    }
    totals->bytes += entry.size;
    NF_PUSH(zip->files, (nf_zip_file){nf_string_copy(name), index, entry.size, entry.crc});
    return true;
}

static int compare_files(const void *a, const void *b)
{
    return strcmp(((const nf_zip_file *)a)->name, ((const nf_zip_file *)b)->name);
}

static void clear_files(nf_zip *zip)
{
    NF_EACH (nf_zip_file, file, zip->files) {
        free(file->name);
    }
    zip->files.count = 0;
}

static bool list_files(nf_zip *zip, const nf_strings *names, nf_zip_totals *totals)
{
    bool ok = true;
    clear_files(zip);
    for (size_t index = 0; ok && index < names->count; index++) {
        ok = add_entry(zip, index, names->items[index], totals);
    }
    NF_SORT(zip->files, compare_files);
    return ok && (zip->files.count > 0 || nf_fail(zip->problems, zip->label, "it holds no files"));
}

static uint64_t hash_files(const nf_zip *zip)
{
    uint64_t hash = NF_HASH_START;
    NF_EACH (const nf_zip_file, file, zip->files) {
        hash = nf_hash_byte(nf_hash_string(hash, file->name), 0);
        hash = nf_hash_integer(nf_hash_integer(hash, (int64_t)file->size), file->crc);
    }
    return hash;
}

static bool read_directory(nf_zip *zip, nf_zip_totals *totals)
{
    totals->entries += (uint64_t)zip_get_num_entries(zip->handle, 0);
    if (totals->entries > NF_MAX_ENTRIES) {
        return nf_fail(zip->problems, zip->label, "it holds more than the limit of %d entries",
                       NF_MAX_ENTRIES);
    }
    const nf_zip_totals before = *totals;
    zip->guessed_names = nf_zip_guess_names(zip);
    if (!list_files(zip, &zip->guessed_names, totals)) {
        return false;
    }
    zip->hash = hash_files(zip);
    nf_strings names = nf_zip_names_from_charts(zip, &zip->guessed_names);
    bool ok = true;
    if (names.count > 0) {
        *totals = before;
        ok = list_files(zip, &names, totals);
    }
    nf_strings_free(&names);
    return ok;
}

bool nf_zip_open(nf_zip *zip, const char *path, const char *label, nf_zip_totals *totals,
                 nf_problems *problems)
{
    *zip = (nf_zip){.label = label, .problems = problems};
    return open_handle(zip, path) && read_directory(zip, totals);
}

void nf_zip_close(nf_zip *zip)
{
    clear_files(zip);
    free(zip->files.items);
    nf_strings_free(&zip->guessed_names);
    if (zip->handle) {
        zip_discard(zip->handle);
    }
}

// libzip does not export its own.
uint32_t nf_zip_crc(const nf_text *bytes)
{
    uint32_t crc = UINT32_MAX;
    NF_EACH (const char, byte, *bytes) {
        crc ^= (uint8_t)*byte;
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1) * UINT32_C(0xEDB88320);
        }
    }
    return ~crc;
}
