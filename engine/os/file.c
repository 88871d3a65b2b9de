#include "os/file.h"

#include "os/path.h"
#include "os/system.h"

bool nf_is_temporary_name(const char *name)
{
    const size_t start = strlen(NF_TEMPORARY_START);
    return strncmp(name, NF_TEMPORARY_START, start) == 0 &&
           strcmp(name + start + strspn(name + start, "0123456789-"), NF_TEMPORARY_END) == 0;
}

// Frees `start`.
static char *first_unused(char *start, char before_number, const char *ending)
{
    char *path = nf_string_printf("%s%s", start, ending);
    for (int number = 2; nf_file_stat(path).kind != NF_FILE_NONE; number++) {
        free(path);
        path = nf_string_printf("%s%c%d%s", start, before_number, number, ending);
    }
    free(start);
    return path;
}

char *nf_unused_name(const char *path, const char *suffix)
{
    return first_unused(nf_string_printf("%s.%s", path, suffix), '-', "");
}

char *nf_unused_path(const char *folder, const char *stem, const char *ending)
{
    return first_unused(nf_path_join(folder, stem), ' ', ending);
}

bool nf_folder_create(const char *path, nf_problems *problems)
{
    if (nf_file_stat(path).kind == NF_FILE_FOLDER) {
        return true;
    }
    char *parent = nf_path_folder(path);
    const bool ok = strcmp(parent, path) == 0 || nf_folder_create(parent, problems);
    free(parent);
    return ok && nf_system_create_folder(path, problems);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool nf_folder_list(const char *path, nf_strings *out, nf_problems *problems)
{
    nf_folder_entries entries = {0};
    bool ok = nf_folder_read(path, &entries, problems);
    NF_EACH (const nf_folder_entry, entry, entries) {
        NF_PUSH(*out, entry->name);
    }
    free(entries.items);
    NF_SORT(*out, compare_names);
    return ok;
}
