// Dated backups of what the player cannot make again, so that a fault noticed late can be undone.
// Those of `NAME.EXT` are `backups/NAME/YYYY-MM-DD.EXT` in the player's folder. The newest three
// are kept, and the first of each of the last three months that have any.
#pragma once
#include "base/text.h"

// The caller frees the paths.
char *nf_backup_folder(const char *home, const char *file);
char *nf_backup_path_today(const char *home, const char *file);
char *nf_backup_as_of(const char *home, const char *file, const char *date); // NULL if none.
nf_strings nf_backups_list(const char *home, const char *file);              // Newest first.

enum { NF_DATE_LENGTH = sizeof "YYYY-MM-DD" - 1 };
bool nf_starts_with_date(const char *text);

void nf_backups_prune(const char *home, const char *file);
