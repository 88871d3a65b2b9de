// Every chart format, known by its file's extension. One that we cannot read has a reader that only
// says so.
#pragma once
#include "formats/common/import.h"

// Where the files that a chart refers to may be.
typedef enum nf_path_scope {
    NF_ANYWHERE,    // Our own charts.
    NF_SONG_FOLDER, // Not absolute, and not above the chart's folder.
    NF_SONG_LIBRARY // StepMania's: up as far as the folder of packs; any audio will do for the
                    // music.
} nf_path_scope;

typedef struct nf_format {
    const char *extension;
    nf_chart_reader *read;
    nf_path_scope path_scope;
    bool holds_whole_song; // Rather than one chart of it.
    bool is_legacy;        // Its reader decodes it with nf_source_open_legacy.
} nf_format;

const nf_format *nf_format_of(const char *path);  // NULL for an unknown extension.
const nf_format *nf_format_for(const char *path); // The same, but any other name is our JSON.
