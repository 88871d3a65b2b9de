// The syntax that .osu and .osb files share: lines under [Section] headers, and fields in lines.
#pragma once
#include "formats/text/source.h"

// Our own key under [Editor], which osu! passes over. A map's file name says nothing of its place
// among the song's charts, so this keeps their numbers through an export.
#define NF_OSU_ORDER_KEY "NotefallOrder"

typedef enum nf_osu_section {
    NF_OSU_PREAMBLE, // What comes before the first header.
    NF_OSU_GENERAL,
    NF_OSU_EDITOR,
    NF_OSU_METADATA,
    NF_OSU_DIFFICULTY,
    NF_OSU_EVENTS,
    NF_OSU_TIMING_POINTS,
    NF_OSU_HIT_OBJECTS,
    NF_OSU_SECTIONS
} nf_osu_section;

typedef struct nf_osu_sections {
    // A copy of the source, cut up in place, so `line - text` is an offset for messages.
    char *text;
    NF_ARRAY(char *) lines[NF_OSU_SECTIONS]; // Trimmed, with no comments and none empty.
} nf_osu_sections;

nf_osu_sections nf_osu_sections_split(const nf_source *source);
void nf_osu_sections_free(nf_osu_sections *sections);

// What follows "key:" on the last line that has it, or NULL.
const char *nf_osu_value(const nf_osu_sections *sections, nf_osu_section section, const char *key);

enum { NF_OSU_MAX_FIELDS = 12 };

typedef struct nf_osu_fields {
    char *at[NF_OSU_MAX_FIELDS]; // Trimmed and unquoted. Those that the line lacks are empty.
} nf_osu_fields;

// Cuts `line` up in place.
nf_osu_fields nf_osu_fields_split(char *line, char separator);
double nf_osu_number_or(const char *text, double otherwise); // Accepts NULL.
