// Reads osu!mania replays (.osr), of stable and of lazer, and says how to judge them as osu! did.
#pragma once
#include "base/md5.h"
#include "base/problems.h"
#include "judge/play.h"

enum { NF_MAX_OSU_REPLAY_MIB = 32, NF_OSU_GRADES = 6 };

// What a replay's mods come to. Those that change only the looks or the life gauge are left out.
typedef struct nf_osu_mods {
    double rate;
    double od;          // Of lazer's Difficulty Adjust; negative for the chart's own.
    unsigned modifiers; // Of chart/modifiers.h.
    bool hard_rock, easy, score_v2, classic;
    bool has_key_mod;
    char unsupported[32]; // The name of one that we cannot reproduce; empty for none.
} nf_osu_mods;

typedef struct nf_osu_replay {
    char *file; // The name that it was read under, for messages.
    nf_md5 chart_md5;
    char *player;      // Never NULL.
    int64_t unix_time; // In seconds; 0 if the file has none.
    bool is_lazer;
    bool is_auto; // osu! played it, not a person.
    nf_osu_mods mods;
    // osu!'s own results. A play that failed has fewer grades than the chart gives.
    int counts[NF_OSU_GRADES]; // In our order: perfect, great, good, ok, meh, miss.
    int score, max_combo;
    nf_inputs inputs; // As recorded. To judge them, use nf_osu_replay_inputs.
} nf_osu_replay;

// Free `out` whatever the result. A replay of another game mode is an error.
bool nf_osu_replay_read(const char *name, const nf_text *bytes, nf_osu_replay *out,
                        nf_problems *problems);
void nf_osu_replay_free(nf_osu_replay *replay);

// The ruleset, rate and modifiers; the caller applies the modifiers to the chart. Fails, with the
// reason, if the play cannot be reproduced on this chart.
bool nf_osu_replay_options(const nf_osu_replay *replay, const nf_chart *unmodified,
                           nf_play_options *out, nf_problems *problems);
// The inputs in the chart's song time and lanes, which differ from osu!'s for a map older than
// version 5 and for a mirrored one with a scratch lane. The chart may be modified or not. The
// caller frees the items.
nf_inputs nf_osu_replay_inputs(const nf_osu_replay *replay, const nf_chart *chart);
