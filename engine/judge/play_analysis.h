// What a finished play has to teach: which fingers are off, and which passages went worst.
#pragma once
#include "judge/play.h"

enum { NF_WORST_PASSAGES = 3, NF_PASSAGE_SECONDS = 8 };

typedef struct nf_lean {
    int hits, early, late; // Early and late count only hits below the best grade.
    double mean_ms;
} nf_lean;

typedef struct nf_passage {
    int64_t from_us, until_us;
} nf_passage;

typedef struct nf_review {
    nf_lean lanes[NF_MAX_KEYS];
    nf_lean hands[2]; // Left and right. A middle lane is neither's.
    nf_lean all;
    nf_passage worst[NF_WORST_PASSAGES]; // The worst first. None overlap.
    int worst_count;                     // 0 for a flawless play.
} nf_review;

nf_review nf_review_play(const nf_play *finished);
