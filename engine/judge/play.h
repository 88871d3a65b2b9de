// One play of one chart: the judge, the score, and the input that led to them. Live keys,
// autoplay and replays all come through here.
#pragma once
#include "judge/score.h"

typedef struct nf_input {
    int64_t time_us;
    uint8_t lane;
    bool down;
} nf_input;

typedef NF_ARRAY(nf_input) nf_inputs;

void nf_inputs_sort(nf_inputs *inputs); // By time; ties keep their order.

// Read the fields freely; change them only through the functions.
typedef struct nf_play {
    const nf_chart *chart;   // Borrowed.
    nf_play_options options; // Resolved.
    nf_judge *judge;
    nf_score score;
    nf_inputs inputs;        // Exactly as the judge used them: the replay.
    int expected_judgements; // How many grades the whole play will have, mines aside.
    size_t scored;           // How many of the judge's outcomes are in the score.
    // For rules under which a chord is one judgement: at each chord's first note, how many of its
    // notes are judged, and whether one was missed.
    struct nf_chord_tally {
        uint8_t judged;
        bool missed, breaks_combo;
    } * chords;
} nf_play;

nf_play nf_play_start(const nf_chart *chart, const nf_play_options *options);
void nf_play_free(nf_play *play);

double nf_play_accuracy(const nf_play *play);
uint32_t nf_play_keys_down(const nf_play *play); // A bit for each lane.
bool nf_play_has_failed(const nf_play *play);    // A gauge was on, and ran out.
const char *nf_play_letter(const nf_play *play); // "F" if it has.

const nf_gauge *nf_play_gauge(const nf_play *play); // NULL under rules that have no `gauges`.

// What a key event did.
typedef struct nf_key_result {
    const nf_note *hit; // NULL if it hit none.
    bool is_ghost_tap;  // It was a press that touched no note, mine, hold or roll.
} nf_key_result;

nf_key_result nf_play_key(nf_play *play, nf_input input);
void nf_play_advance(nf_play *play, int64_t song_us);
// Feeds the inputs from index `next` that come before `until_us`; returns the index to go on from.
// One in a lane that the chart does not have is skipped: the file may have changed since.
size_t nf_play_feed(nf_play *play, const nf_inputs *inputs, size_t next, int64_t until_us);

// A whole play, start to finish.
nf_play nf_play_replay(const nf_chart *chart, const nf_play_options *options,
                       const nf_inputs *inputs);
