// Loads and saves settings.json in the player's folder. Saving is a background job, because waiting
// for the disk would drop a frame when the speed is changed mid-song. A save writes only what
// this copy of the game has changed, over whatever the file holds by then.
#pragma once
#include "store/settings/settings.h"

#define NF_SETTINGS_FILE "settings.json"

// Puts a backup (store/backups.h) in its place, and keeps the file as settings.json.replaced.
bool nf_settings_restore(const char *folder, const char *backup, nf_problems *problems);
// For read-only commands: a file that cannot be read is a warning, and stays where it is.
void nf_settings_load(const char *folder, nf_settings *out, nf_problems *problems);

typedef struct nf_settings_file nf_settings_file;

// Loads into `out`. A damaged file is renamed, with a warning that says to what; whatever could
// be read of it is kept. If it cannot be renamed, nothing is ever saved over it.
nf_settings_file *nf_settings_file_open(const char *folder, nf_settings *out,
                                        nf_problems *problems);
// Waits until every change is saved, and reports any failure that polling has not.
void nf_settings_file_close(nf_settings_file *file, nf_problems *problems);

void nf_settings_file_save(nf_settings_file *file, const nf_settings *settings); // Returns at once.
// Call it every frame. It reports, once, what went wrong in a save, and starts saving any change
// that was made during that save.
void nf_settings_file_poll(nf_settings_file *file, nf_problems *problems);
