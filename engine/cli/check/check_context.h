// The state of the file being checked, and the functions that the check command's modules share.
#pragma once
#include "cli/check/check_file.h"

enum { NF_MAX_PER_KIND = 20 }; // How many of one kind are listed for a file.
#define NF_NO_OFFSET SIZE_MAX  // The offset of a problem that has no position in the text.

// The file being checked.
typedef struct nf_check_context {
    nf_check_results *results;
    size_t first_message;
    const char *path;
    nf_source source; // Its name is the one to show.
    nf_song song;
    nf_asset_paths *assets;
} nf_check_context;

// messages.c

// Counts a warning, and returns whether it is among the first `max` of its kind. Only then is it
// worth locating and formatting, and it must be given to nf_check_list_warning, which takes the
// message.
bool nf_check_count_warning(nf_check_context *context, const char *kind, size_t max);
void nf_check_list_warning(nf_check_context *context, const char *kind, size_t offset,
                           char *message);
// Does both.
void nf_check_warn(nf_check_context *context, const char *kind, size_t offset, char *message);
// The same, at the place where `name` is written as a value.
void nf_check_warn_at_name(nf_check_context *context, const char *kind, const char *name,
                           char *message);
// NF_NO_OFFSET unless the text has the key exactly once.
size_t nf_check_find_key(const nf_check_context *context, const char *key);
// Leaves `problems` empty.
void nf_check_add_problems(nf_check_context *context, nf_problems *problems);
void nf_check_sort_messages(nf_check_context *context);

// media.c

// Looks for every file that the charts name. Returns the length of each chart's music, or
// NF_UNKNOWN_LENGTH, and the caller frees them. `is_complete` is false if the song was read with
// errors.
int64_t *nf_check_media(nf_check_context *context, bool is_complete);
// The path of the chart's music, or NULL if none is found. The caller frees it.
char *nf_check_find_music(const nf_check_context *context, const nf_chart *chart);
void nf_check_media_cache_free(nf_check_media_cache *cache);

// names.c

// Warns of charts that share a name with one of their song that was checked before them.
void nf_check_names(nf_check_context *context);

// sync.c

void nf_check_sync(nf_check_context *context);
