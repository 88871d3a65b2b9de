// Writes and reads play reports. A report holds the input as the judge took it, so it is also the
// replay.
#pragma once
#include "base/problems.h"
#include "formats/text/json_writer.h"
#include "judge/play.h"

enum { NF_REPORT_FORMAT = 1, NF_MAX_REPORT_MIB = 512 };

// `chart_number` counts from 1. The caller frees the text.
nf_text nf_report_write(const nf_play *finished, int chart_number);
// The same, for another copy of the game: it also names the song and the player.
nf_text nf_report_write_named(const nf_play *finished, int chart_number, const char *player);

// Two of its members, which lists of scores have too.
void nf_write_hash(nf_json_writer *out, uint64_t chart_hash);
void nf_write_modifiers(nf_json_writer *out, unsigned modifiers);

// What judging needs from a report, or from a bare list of inputs.
typedef struct nf_replay {
    char *chart;      // A number from 1 or a difficulty; NULL if the file does not say.
    char *chart_hash; // Likewise.
    char *ruleset;    // The name to look up; NULL if `options` has the rules already.
    char *title, *difficulty, *player; // Each may be NULL.
    nf_play_options options;
    nf_inputs inputs;
    int highest_lane;
    nf_location highest_lane_at; // For the error, if the chart has too few lanes.
} nf_replay;

// Free `out` whatever the result. Borrows `name`.
bool nf_replay_read(const char *name, const nf_text *bytes, nf_replay *out, nf_problems *problems);
void nf_replay_free(nf_replay *replay);

// Errors if the replay cannot be played on `chart`; warns if it was recorded on other notes.
bool nf_replay_fits(const nf_replay *replay, const nf_chart *chart, nf_problems *problems);
