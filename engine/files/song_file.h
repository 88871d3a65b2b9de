// Opens charts on disk: one file in any format, or an archive or a folder of them.
#pragma once
#include "files/asset_paths.h"
#include "formats/common/import.h"
#include "os/scratch_folder.h"

#define NF_NOTHING_TO_PLAY                                                                         \
    "there is no osu!mania, StepMania, DWI, Quaver, Malody, BMS or Notefall chart here that can "  \
    "be played"
#define NF_SOUND_IS_NO_CHART "this is a sound file; name the chart that goes with it"

typedef struct nf_read_options {
    uint64_t seed;
    bool without_cues;
    nf_asset_paths *assets; // May be NULL. Files that share one have their folder listed once.
} nf_read_options;

// One chart file. `song` is left empty unless it is read. A name of no known format is taken as
// ours.
nf_read_result nf_song_read(const char *path, nf_read_options how, nf_song *song,
                            nf_problems *problems);
// The same from the file's bytes, but `song` keeps whatever was read, even of a broken file.
nf_read_result nf_song_parse(const char *path, const nf_text *bytes, nf_read_options how,
                             nf_song *song, nf_problems *problems);
// Gives a chart with no title its file's name.
void nf_title_by_default(nf_chart *chart, const char *path);

// The path of the file that a chart read from `path` replaces, or NULL. The caller frees it.
char *nf_chart_replaced_path(const nf_chart *chart, const char *path);

// An opened chart file, archive or song folder.
typedef struct nf_song_file {
    nf_song song;
    nf_strings paths;            // For each chart, the file that it is in.
    nf_scratch_folder *unpacked; // An archive's temporary folder, which lasts until the close.
} nf_song_file;

// Close it whatever the result.
bool nf_song_file_open(const char *path, nf_read_options how, nf_song_file *out,
                       nf_problems *problems);
nf_song_file nf_song_file_copy_of(const nf_song *song, const char *path); // As if read from there.
void nf_song_file_close(nf_song_file *file);

// The index of the chart that `choice` names, by difficulty or by number from 1; NULL names the
// first. Returns -1 after listing the choices in an error.
int nf_song_choose(const nf_song *song, const char *path, const char *choice,
                   nf_problems *problems);
