// The interface of a chart exporter. A writer turns a song into the text of chart files, does the
// nearest thing where its format has no way to say something, and counts each such loss.
#pragma once
#include "chart/chart.h"

typedef struct nf_export_file {
    char *name; // With no folder.
    nf_text text;
} nf_export_file;

typedef struct nf_loss {
    const char *what; // A whole clause, such as "mines are left out".
    size_t count;
} nf_loss;

// Zeroed is empty.
typedef struct nf_export {
    NF_ARRAY(nf_export_file) files;
    NF_ARRAY(nf_loss) losses;
    int64_t pack_offset_us; // Set by the caller: what a Pack.ini will add to a simfile's times.
} nf_export;

// Adds no file if no chart can be written. File names in the song are written as they stand.
typedef void nf_chart_writer(const nf_song *song, nf_export *out);

void nf_export_add_loss(nf_export *out, size_t count, const char *what); // Borrows `what`.
void nf_export_free(nf_export *out);

// Counts what neither osu! nor StepMania has.
void nf_export_add_common_losses(nf_export *out, const nf_chart *chart);
bool nf_cue_is_whole_file(const nf_chart *chart, const nf_cue *cue);

// Charts from different games keep a name's two spellings in either order. With one, both are it.
typedef struct nf_spellings {
    const char *original, *romanised;
} nf_spellings;

nf_spellings nf_title_spellings(const nf_chart *chart);
nf_spellings nf_artist_spellings(const nf_chart *chart);

// A cleaned file name that keeps its extension and that a chart can refer to: it has no comma or
// semicolon, and no leading dot or space. The caller frees it.
char *nf_export_file_name(const char *name);
