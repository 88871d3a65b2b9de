// Notes, keys and tempo maps as compact text, each one string in a message. As JSON lists they
// would cost a server ten times as much to read. Times are whole microseconds, each from the one
// before.
//
//     notes   0t0 250000h3+500000    time, type (t h r m l), lane, and a hold's length
//     keys    -1200+0 83000-0        time, + for down or - for up, lane
//     tempo   0 0 0 0 120 ...        beat, seconds, delay, stop and tempo of each point
#pragma once
#include "judge/play.h"

enum { NF_MAX_ONLINE_NOTES = 100000, NF_MAX_ONLINE_KEYS = 400000, NF_MAX_ONLINE_TEMPOS = 50000 };

// The caller frees the text. The first time counts from `zero_us`.
char *nf_pack_notes(const nf_notes *notes, int64_t zero_us);
char *nf_pack_inputs(const nf_input *inputs, size_t count, int64_t zero_us);
char *nf_pack_tempo(const nf_tempo *tempo);

// Each adds to `out`, and returns NULL, or what is wrong. NULL text is empty. What they accept is
// safe to judge.
const char *nf_unpack_notes(const char *text, int keys, int64_t zero_us, nf_notes *out);
const char *nf_unpack_inputs(const char *text, int keys, int64_t zero_us, nf_inputs *out);
const char *nf_unpack_tempo(const char *text, nf_tempo *out);
