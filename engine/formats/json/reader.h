// Internal to the JSON chart loader: the parser state and helpers that its files share.
#pragma once
#include "chart/chart.h"
#include "formats/json/limits.h"
#include "formats/text/json_reader.h"

typedef struct nf_chart_parser {
    nf_json json;
    nf_chart *chart;     // The one being read.
    bool bpm_given;      // Even if invalid, so that beats cause no second error.
    size_t notes;        // In the whole file so far.
    size_t work;         // List entries read so far, a shared list counting once for each chart.
    nf_text file_extras; // Of the top of the file.
    bool without_video;
    bool saw_rows;
    bool over_limit; // Stop reading.
} nf_chart_parser;

// Loops over a list that may be absent or of the wrong type, and stops at a limit.
#define NF_EACH_ENTRY(in, entry, list)                                                             \
    for (const cJSON *(entry) = nf_json_first(&(in)->json, list);                                  \
         (entry) && nf_chart_parser_count_work(in, entry, 1); (entry) = (entry)->next)

bool nf_chart_parser_count_work(nf_chart_parser *in, const cJSON *node, size_t work);

// A beat or time as it was written, from which lengths and steps count in the same unit.
typedef struct nf_position {
    double value;
    bool in_beats;
} nf_position;

// Takes the "beat" or the "time" member of `entry`, of which there must be exactly one.
bool nf_chart_parser_position(nf_chart_parser *in, const cJSON *entry, const cJSON *beat,
                              const cJSON *time, nf_position *out);
// The moment `later` units after a position. Out of range, it is an error at `node`.
bool nf_chart_parser_moment(nf_chart_parser *in, const cJSON *node, nf_position position,
                            double later, nf_moment *out);
// Keeps the members of `object` that are not in the word list `keys`, for the writer.
void nf_chart_parser_keep_extras(nf_chart_parser *in, const cJSON *object, const char *const *keys,
                                 nf_owner owner);
// The same in two steps, for members that every chart copies. The caller frees the text.
nf_text nf_chart_parser_extras(const nf_chart_parser *in, const cJSON *object,
                               const char *const *keys);
void nf_chart_parser_keep(nf_chart_parser *in, const cJSON *object, const nf_text *extras,
                          nf_owner owner);

// Each takes a chart's member, or NULL.
void nf_read_bpms(nf_chart_parser *in, const cJSON *node);
void nf_read_meters(nf_chart_parser *in, const cJSON *node);
void nf_read_pauses(nf_chart_parser *in, const cJSON *stops, const cJSON *delays);
void nf_read_warps(nf_chart_parser *in, const cJSON *list);
// The latest group.
void nf_read_group(nf_chart_parser *in, const cJSON *scroll, const cJSON *zoom);
void nf_read_groups(nf_chart_parser *in, const cJSON *list);
void nf_read_kiai(nf_chart_parser *in, const cJSON *list);
void nf_read_bookmarks(nf_chart_parser *in, const cJSON *list);
void nf_read_sounds(nf_chart_parser *in, const cJSON *sounds, const cJSON *cues);
void nf_read_notes(nf_chart_parser *in, const cJSON *notes, const cJSON *fakes);
void nf_read_video(nf_chart_parser *in, const cJSON *node);
bool nf_is_video_member(const cJSON *node); // Whether it has the shape of ours.
