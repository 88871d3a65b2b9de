// The interface of a chart reader. Each format has one reader into the one chart model. Whatever
// the format's own game tolerates is repaired, with a warning.
#pragma once
#include "chart/chart.h"
#include "formats/text/source.h"

typedef struct nf_import nf_import;

struct nf_import {
    const char *name; // The file's path, for messages and for its extension.
    const nf_text *bytes;
    uint64_t seed;     // For BMS's #RANDOM.
    bool without_cues; // Only the notes are wanted, so a reader may leave out cues and the video.
    // Reads the first file beside this one whose name ends in `extension`, such as "osb". False
    // if there is none. May be NULL.
    bool (*read_sibling)(const nf_import *import, const char *extension, nf_text *out);
    nf_problems *problems;
    int64_t pack_offset_us; // How much later a simfile's pack wants its notes.
};

typedef enum nf_read_result {
    NF_READ_OK,
    NF_READ_BROKEN,
    // The file is valid, but has nothing we can play: another game mode, say. The error that says
    // so is shown if the player named the file, or if nothing else of its song can be played.
    NF_READ_UNSUPPORTED,
} nf_read_result;

// Adds at least one chart to `song`, or reports an error. The caller frees `song` either way.
typedef nf_read_result nf_chart_reader(const nf_import *import, nf_song *song);

static inline bool nf_is_within_time_limit(nf_moment moment)
{
    return llabs(moment.us) <= NF_MAX_TIME_US;
}

// Part of nf_import_finish, for a reader that needs to know sooner which notes will remain.
void nf_import_drop_far_notes(nf_source *source, nf_notes *notes);

// Adds a hit sound for each bit of `kinds`, or the normal one if none is set. On a note with a
// keysound, that stands in for the normal one. The other kinds are of the set `additions`.
void nf_import_add_hit_sounds(nf_chart *chart, nf_hit_sound normal, int kinds,
                              nf_sample_set additions, bool has_keysound);

// Sets a title or an artist. `other_field` gets the original spelling if there are two.
void nf_import_set_spellings(nf_chart *chart, nf_chart_field field, const char *romanised,
                             nf_chart_field other_field, const char *original);

// Every reader's last step with each chart, whose tempo map it has built. Sorts it, and repairs
// with a warning what the model forbids: notes that overlap in a lane, holds of no length, and
// anything that is past the limit of time. `earlier_notes` is how many the file's other
// charts have. Returns false, with an error, if the chart is past a limit of size.
bool nf_import_finish(nf_source *source, nf_chart *chart, size_t earlier_notes);
