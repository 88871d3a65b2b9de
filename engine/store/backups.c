#include "store/backups.h"

#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include "os/tree.h"

enum { DAYS_KEPT = 3, MONTHS_KEPT = 3, MONTH_LENGTH = sizeof "YYYY-MM" - 1 };

char *nf_backup_folder(const char *home, const char *file)
{
    char *stem = nf_path_stem(file);
    char *folder = nf_string_printf("%s/backups/%s", home, stem);
    free(stem);
    return folder;
}

char *nf_backup_path_today(const char *home, const char *file)
{
    char *folder = nf_backup_folder(home, file);
    char *path = nf_string_printf("%s/%.*s.%s", folder, NF_DATE_LENGTH,
                                  nf_format_date(nf_unix_time()).text, nf_path_extension(file));
    free(folder);
    return path;
}

bool nf_starts_with_date(const char *text)
{
    for (const char *pattern = "0000-00-00"; *pattern; pattern++, text++) {
        if (*pattern == '0' ? !nf_is_digit(*text) : *text != *pattern) {
            return false;
        }
    }
    return true;
}

nf_strings nf_backups_list(const char *home, const char *file)
{
    char *folder = nf_backup_folder(home, file);
    nf_strings names = {0};
    nf_strings paths = {0};
    nf_folder_list(folder, &names, NULL);
    for (size_t i = names.count; i-- > 0;) {
        const char *name = names.items[i];
        if (nf_starts_with_date(name) && name[NF_DATE_LENGTH] == '.' &&
            strcmp(name + NF_DATE_LENGTH + 1, nf_path_extension(file)) == 0) {
            NF_PUSH(paths, nf_path_join(folder, name));
        }
    }
    nf_strings_free(&names);
    free(folder);
    return paths;
}

char *nf_backup_as_of(const char *home, const char *file, const char *date)
{
    nf_strings paths = nf_backups_list(home, file);
    char *found = NULL;
    NF_EACH (char *, path, paths) {
        if (!found && strncmp(nf_path_name(*path), date, NF_DATE_LENGTH) <= 0) {
            found = nf_string_copy(*path);
        }
    }
    nf_strings_free(&paths);
    return found;
}

void nf_backups_prune(const char *home, const char *file)
{
    nf_strings paths = nf_backups_list(home, file);
    int months = 0;
    for (size_t i = 0; i < paths.count; i++) {
        const char *older = i + 1 < paths.count ? nf_path_name(paths.items[i + 1]) : "";
        const bool is_first_of_month =
            strncmp(nf_path_name(paths.items[i]), older, MONTH_LENGTH) != 0;
        months += is_first_of_month;
        if (i >= DAYS_KEPT && !(is_first_of_month && months <= MONTHS_KEPT)) {
            nf_tree_delete(paths.items[i]);
        }
    }
    nf_strings_free(&paths);
}
