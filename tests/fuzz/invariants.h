// Invariants of whatever a reader accepts. Each of these aborts if its invariant fails.
#pragma once
#include "base/problems.h"
#include "judge/play.h"

#define require(condition)                                                                         \
    ((condition) ? (void)0 : invariant_failed(#condition, __FILE__, __LINE__))
_Noreturn void invariant_failed(const char *what, const char *file, int line);

// A refusal has a reason, and every problem can be shown. Clears the list.
void require_explained(bool accepted, nf_problems *problems);
// For what we wrote ourselves. If it was refused, this shows the text and the reasons.
void require_read_back(bool accepted, const nf_text *written, nf_problems *problems);

// The play can be reviewed, and its report is a replay that comes to the same result.
void require_judged(const nf_chart *chart, const nf_play_options *options, const nf_inputs *inputs);
// It can be written as JSON, which reads back as the same notes.
void require_saved(const nf_song *song);
// That, and each chart can be summarised, laid out, checked, autoplayed and exported.
void require_usable(const nf_song *song);
