// The rules of osu!'s ranking criteria that a program can see to: those about a song's names, its
// fields and its files. Both take charts whose files have their absolute names.
#pragma once
#include "base/problems.h"
#include "chart/chart.h"

// Makes the changes that need no judgement, and warns of each that alters what the author wrote.
void nf_osu_criteria_apply(nf_song *song, const char *name, nf_problems *problems);
// Warns of each rule that is still not met.
void nf_osu_criteria_check(const nf_song *song, const char *name, nf_problems *problems);
