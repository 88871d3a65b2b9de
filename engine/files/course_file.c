#include "files/course_file.h"

#include "base/hash.h"
#include "files/bundled_data.h"
#include "os/file.h"
#include "os/path.h"

#define FOLDER "courses"

// Without the hash that an installed file has on its end.
static char *stem_of(const char *path)
{
    enum { DIGITS = 8 };
    const char *name = nf_path_name(path);
    const size_t length = strlen(name) - strlen(".crs");
    const bool has_hash = length > DIGITS + 1 && name[length - DIGITS - 1] == ' ' &&
                          strspn(name + length - DIGITS, "0123456789abcdef") == DIGITS;
    return nf_string_copy_bytes(name, has_hash ? length - DIGITS - 1 : length);
}

static bool load(const char *path, nf_text *bytes, nf_crs *out, nf_problems *problems)
{
    if (!nf_file_read(path, NF_MAX_CRS_MIB, bytes, problems) ||
        !nf_crs_read(path, bytes, out, problems)) {
        return false;
    }
    if (!*out->name) {
        free(out->name);
        out->name = stem_of(path);
    }
    return true;
}

static int by_name(const void *left, const void *right)
{
    return nf_compare_nocase(*(char *const *)left, *(char *const *)right);
}

static void load_folder(const char *parent, nf_crs_list *out, nf_problems *problems)
{
    char *folder = nf_path_join(parent, FOLDER);
    nf_strings names = {0};
    nf_folder_list(folder, &names, NULL);
    NF_SORT(names, by_name);
    NF_EACH (char *, name, names) {
        char *path = nf_path_join(folder, *name);
        nf_text bytes = {0};
        nf_crs crs;
        if (nf_equal_nocase(nf_path_extension(path), "crs") && load(path, &bytes, &crs, problems)) {
            NF_PUSH(*out, crs);
        }
        free(bytes.items);
        free(path);
    }
    nf_strings_free(&names);
    free(folder);
}

nf_crs_list nf_course_files_load(const char *home, nf_problems *problems)
{
    nf_crs_list list = {0};
    nf_problems found = {0};
    char *bundled = nf_bundled_charts();
    load_folder(bundled, &list, &found);
    load_folder(home, &list, &found);
    nf_problems_move_as_warnings(&found, problems);
    free(bundled);
    return list;
}

void nf_crs_list_free(nf_crs_list *list)
{
    NF_EACH (nf_crs, crs, *list) {
        nf_crs_free(crs);
    }
    free(list->items);
    *list = (nf_crs_list){0};
}

bool nf_course_file_install(const char *home, const char *path, nf_problems *problems)
{
    nf_text bytes = {0};
    nf_crs crs = {0};
    bool ok = load(path, &bytes, &crs, problems);
    if (ok) {
        // Named for its contents too, so one that is there is this, perhaps edited since.
        char *folder = nf_path_join(home, FOLDER);
        char *stem = stem_of(path);
        char *copy =
            nf_string_printf("%s/%s %08x.crs", folder, stem,
                             (unsigned)nf_hash_bytes(NF_HASH_START, bytes.items, bytes.count));
        ok = nf_file_stat(copy).kind == NF_FILE_REGULAR ||
             (nf_folder_create(folder, problems) &&
              nf_file_write(copy, bytes.items, bytes.count, problems));
        free(copy);
        free(stem);
        free(folder);
    }
    nf_crs_free(&crs);
    free(bytes.items);
    return ok;
}
