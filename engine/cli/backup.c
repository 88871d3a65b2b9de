#include "cli/command.h"

#include "os/path.h"
#include "store/backups.h"
#include "store/library/library_db.h"
#include "store/scores/scores.h"
#include "store/settings/settings_file.h"

#include <inttypes.h>

enum { SCORES, LIBRARY, SETTINGS, KINDS };

static const char *const kind_names[] = {"scores", "library", "settings", NULL};
static const char *const kind_files[] = {"scores.db", "library.db", NF_SETTINGS_FILE};

static bool list(const nf_arguments *arguments, nf_problems *problems)
{
    const char *home = arguments->home;
    nf_text out = {0};
    for (int kind = 0; kind < KINDS; kind++) {
        nf_strings paths = nf_backups_list(home, kind_files[kind]);
        NF_EACH (char *, path, paths) {
            nf_text_printf(&out, "%.*s %s\n", NF_DATE_LENGTH, nf_path_name(*path),
                           kind_names[kind]);
        }
        nf_strings_free(&paths);
    }
    if (out.count == 0) {
        nf_text_add(&out, "There are no backups yet.\n");
    }
    return nf_print(out, problems);
}

static bool is_date(const char *text)
{
    static const int month_days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    if (!nf_starts_with_date(text) || text[NF_DATE_LENGTH]) {
        return false;
    }
    char *end;
    const long year = strtol(text, &end, 10);
    const long month = strtol(end + 1, &end, 10);
    const long day = strtol(end + 1, &end, 10);
    const bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return month >= 1 && month <= 12 && day >= 1 &&
           day <= month_days[month - 1] + (month == 2 && is_leap);
}

static bool restore_kind(const char *home, int kind, const char *backup, int64_t *added,
                         nf_problems *problems)
{
    if (kind == SETTINGS) {
        return nf_settings_restore(home, backup, problems);
    }
    const nf_player_db db = kind == SCORES ? nf_scores_db(home) : nf_library_db(home);
    return nf_player_db_restore(&db, backup, added, problems);
}

static bool restore(const nf_arguments *arguments, nf_problems *problems)
{
    const char *date = arguments->operands[0];
    const int kind = nf_word_index(arguments->operands[1], kind_names);
    if (!is_date(date)) {
        return nf_fail(problems, NULL, "\"%s\" is not a date, such as 2031-05-17", date);
    }
    if (kind < 0) {
        return nf_fail(problems, NULL, "\"%s\" is not scores, library or settings",
                       arguments->operands[1]);
    }
    const char *home = arguments->home;
    char *backup = nf_backup_as_of(home, kind_files[kind], date);
    int64_t added = 0;
    bool ok = backup ? restore_kind(home, kind, backup, &added, problems)
                     : nf_fail(problems, NULL,
                               "there is no backup of the %s from %s or before; \"notefall backup "
                               "list\" shows what there is",
                               kind_names[kind], date);
    if (ok) {
        nf_text out = {0};
        nf_text_printf(&out, "Restored the %s of %.*s", kind_names[kind], NF_DATE_LENGTH,
                       nf_path_name(backup));
        if (kind == SCORES) {
            nf_text_printf(&out, ": %" PRId64 " %s added", added,
                           added == 1 ? "play was" : "plays were");
        }
        nf_text_add(&out, ".\n");
        ok = nf_print(out, problems);
    }
    free(backup);
    return ok;
}

const nf_command nf_backup_list_command = {
    .name = "backup list",
    .operands = "",
    .summary = "Shows the dated backups of the scores, the library and the settings.",
    .run = list,
};

const nf_command nf_backup_restore_command = {
    .name = "backup restore",
    .operands = "DATE scores|library|settings",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "Adds a backup's scores, or puts back its library or settings. DATE is YYYY-MM-DD.",
    .run = restore,
};
