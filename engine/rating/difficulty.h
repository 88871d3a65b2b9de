// How hard a chart is, overall and in each skill, on one scale for every number of keys: 0 with
// nothing to hit, about 1 for a first-timer's chart, about 10 for a hard arcade chart, and 20 or
// more for the extremes. Every figure is finite. A chart's notes must be sorted.
#pragma once
#include "chart/chart.h"

// All but stamina are patterns.
typedef enum nf_skill {
    NF_SKILL_STREAM,
    NF_SKILL_JUMPSTREAM,
    NF_SKILL_HANDSTREAM,
    NF_SKILL_JACK,
    NF_SKILL_CHORDJACK,
    NF_SKILL_TECHNICAL,
    NF_SKILL_HOLDS,
    NF_SKILL_STAMINA,
    NF_SKILLS
} nf_skill;

extern const char *const nf_skill_names[]; // NULL-terminated, in enum order.

// No skill is above `overall`. The strongest pattern equals it, and one that is absent is 0.
typedef struct nf_rating {
    float overall;
    float skills[NF_SKILLS];
} nf_rating;

nf_rating nf_rate_chart(const nf_chart *chart, double rate); // `rate` is above 0.
double nf_chart_rating(const nf_chart *chart);               // `overall` at rate 1.

// For lists, which do not have the notes: an estimate of nf_rate_chart. For 19 real charts in 20
// it is within 5% at rates from 0.8 to 1.2, and within 15% from 0.5 to 2.
nf_rating nf_rating_at_rate(const nf_rating *at_rate_1, double rate);

// The chart's main patterns, the strongest first, and never stamina. Returns how many (0 to 2).
int nf_main_skills(const nf_rating *rating, nf_skill out[2]);

// Writes, for each of the chart's notes, the pattern that it is part of at any rate. It is
// NF_SKILLS for a mine, or for a note that is too far from any other to be in a pattern.
void nf_classify_notes(const nf_chart *chart, uint8_t *skill_of_note);
