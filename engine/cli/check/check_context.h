// What the parts of a checkup share.
#pragma once
#include "cli/check/check_file.h"
#include "files/asset_paths.h"

enum { NF_MOST_ALIKE = 20 }; // How many of one kind are listed for a file.
#define NF_NOWHERE SIZE_MAX  // The offset of what has no place in the text.

// The file being checked.
typedef struct nf_patient {
    nf_checkup *checkup;
    size_t first_remark;
    const char *path;
    nf_source source; // Its name is the one to show.
    nf_song song;
    nf_finder *finder;
} nf_patient;

// remarks.c

// Counts a warning, and returns whether it is among the first `most` of its kind. Only then is it
// worth placing and wording, and it must be given to nf_remark_list, which takes the message.
bool nf_remark_admit(nf_patient *p, const char *kind, size_t most);
void nf_remark_list(nf_patient *p, const char *kind, size_t offset, char *message);
void nf_remark_warn(nf_patient *p, const char *kind, size_t offset, char *message); // Does both.
void nf_remarks_take(nf_patient *p, nf_problems *problems); // Leaves `problems` empty.
void nf_remarks_sort(nf_patient *p);

// media.c

// Looks for every file that the charts name. Returns the length of each chart's music, or
// NF_UNKNOWN_LENGTH, and the caller frees them. A song that is not whole was read with errors.
int64_t *nf_checkup_media(nf_patient *p, bool is_whole);
// NULL if it has none that can be found. The caller frees it.
char *nf_checkup_find_music(const nf_patient *p, const nf_chart *chart);

// sync.c

void nf_checkup_sync(nf_patient *p);
