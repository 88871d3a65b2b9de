// The tags that we know, gathered into a set for the song and a set for each chart.
#pragma once
#include "formats/stepmania/records.h"
#include "formats/text/source.h"

enum { NF_SM_MAX_CHARTS = 1000 };

typedef enum nf_sm_tag {
    NF_SM_VERSION,
    NF_SM_TITLE,
    NF_SM_SUBTITLE,
    NF_SM_ARTIST,
    NF_SM_TITLETRANSLIT,
    NF_SM_ARTISTTRANSLIT,
    NF_SM_CREDIT,
    NF_SM_MUSIC,
    NF_SM_PREVIEW,
    NF_SM_BACKGROUND,
    NF_SM_BANNER,
    NF_SM_JACKET,
    NF_SM_GENRE,
    NF_SM_SAMPLESTART,
    NF_SM_SAMPLELENGTH,
    NF_SM_KEYSOUNDS,
    NF_SM_BGCHANGES,
    NF_SM_OFFSET,
    // The timing lists. The last three matter only in that an entry in one gives a chart its own
    // timing.
    NF_SM_BPMS,
    NF_SM_STOPS,
    NF_SM_DELAYS,
    NF_SM_WARPS,
    NF_SM_FAKES,
    NF_SM_SCROLLS,
    NF_SM_SPEEDS,
    NF_SM_TIMESIGNATURES,
    NF_SM_TICKCOUNTS,
    NF_SM_COMBOS,
    NF_SM_LABELS,
    // These belong to charts alone.
    NF_SM_NOTEDATA,
    NF_SM_STEPSTYPE,
    NF_SM_DIFFICULTY,
    NF_SM_CHARTNAME,
    NF_SM_DESCRIPTION,
    NF_SM_METER,
    NF_SM_NOTES,
    NF_SM_BPM_CHANGES, // Only in DWI, where NF_SM_BPMS is the first tempo alone.
    NF_SM_TAGS,
    NF_SM_FIRST_LIST = NF_SM_BPMS,
    NF_SM_LAST_LIST = NF_SM_LABELS,
} nf_sm_tag;

extern const char *const nf_sm_tag_names[]; // A word list, in the order of the enum, up to DWI's.

typedef struct nf_sm_tags {
    nf_sm_span of[NF_SM_TAGS];
} nf_sm_tags;

typedef struct nf_sm_outline {
    nf_sm_tags song;
    NF_ARRAY(nf_sm_tags) charts; // Of every type. The caller frees the items.
} nf_sm_outline;

// The spans point into the source's text. False, with an error, if this is no simfile or if it has
// too many charts.
bool nf_sm_read_outline(nf_source *source, nf_sm_outline *outline);

static inline uint32_t nf_sm_offset(const nf_source *source, const char *at)
{
    return at ? (uint32_t)(at - source->text.items) : 0;
}
