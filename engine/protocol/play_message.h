// A play as it travels: its keys, its options, and as much of its chart as the judge will look at.
// It carries no result. A chart is named by the SHA-256 of that part, so nobody can put a play on a
// board with other notes than the board's own.
#pragma once
#include "chart/modifiers.h"
#include "judge/play.h"
#include "protocol/protocol.h"

// These go on boards of their own, and are not for rooms.
enum {
    NF_EASIER_MODIFIERS = NF_NO_HOLDS | NF_NO_MINES | NF_ASSIST_TICK | NF_SHUFFLE | NF_S_RANDOM
};

// What the rules do not look at is zero, so that a chart has one name in every format.
typedef struct nf_chart_message {
    int64_t keys, scratch_lanes;
    char *notes; // Packed, from the first.
    double osu_od, bms_judge_rank, bms_total;
    char *tempo;          // Packed.
    int64_t beat_zero_us; // From the first note.
} nf_chart_message;

typedef struct nf_play_message {
    nf_chart_message chart; // Before any modifier. A server leaves it out of a replay.
    char title[NF_LABEL_SIZE], artist[NF_LABEL_SIZE], difficulty[NF_LABEL_SIZE];
    char ruleset[NF_NAME_SIZE];
    char *rules; // As JSON, unless the ruleset is built in.
    double rate;
    unsigned modifiers;
    uint64_t seed;
    int64_t first_us; // When the first note was due. Some rules cut times to milliseconds.
    char *inputs;     // Packed, from the first note.
} nf_play_message;

extern const nf_field nf_play_message_fields[];

// `chart` has notes and no modifier, and `options` are not resolved. `inputs` are in order, and may
// be NULL.
nf_play_message nf_play_message_of(const nf_chart *chart, const nf_play_options *options,
                                   const nf_inputs *inputs);
void nf_play_message_free(nf_play_message *message);
// The board that such a play would go on.
nf_board_key nf_board_key_of(const nf_chart *chart, const nf_play_options *options);

// A message that has been checked, and is ready to judge.
typedef struct nf_received_play {
    nf_chart chart; // With its modifiers.
    nf_play_options options;
    nf_inputs inputs;
    nf_board_key board;
} nf_received_play;

// Free `out` whatever the result.
bool nf_play_message_unpack(const nf_play_message *message, nf_received_play *out,
                            nf_problems *problems);
// Likewise for a replay from a server, on a copy of the player's own `chart`, which has no
// modifier.
bool nf_replay_message_unpack(const nf_play_message *message, const nf_chart *chart,
                              nf_received_play *out, nf_problems *problems);
void nf_received_play_free(nf_received_play *play);
