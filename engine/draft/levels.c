#include "draft/levels.h"

#include "draft/draft.h"
#include "rating/difficulty.h"

enum { EXPERT = 4 };

static const struct {
    const char *name;
    double rating;
} levels[] = {{"Easy", 2},   {"Normal", 3.2}, {"Advanced", 4.5}, {"Hard", 6},
              {"Expert", 8}, {"Master", 12},  {"Extreme", 18}};

bool nf_draft_is_near(const nf_chart *draft, double rating)
{
    return fabs(nf_chart_rating(draft) - rating) <= fmax(0.2, rating / 10);
}

static nf_chart draft_of(const nf_music *music, const nf_chart *blank, size_t level, double rating)
{
    nf_chart chart = nf_chart_copy(blank);
    nf_chart_set_text(&chart, NF_DIFFICULTY, levels[level].name);
    chart.notes = nf_draft_song(music, &nf_fitted_network, blank, rating);
    return chart;
}

static bool keep_if(bool is_good, nf_chart *draft, nf_song *song)
{
    if (is_good) {
        NF_PUSH(*song, *draft);
    } else {
        nf_chart_free(draft);
    }
    return is_good;
}

// Where the music is too calm for an Expert, the levels below it come down in proportion.
void nf_draft_levels(const nf_onsets *onsets, const nf_chart *blank, nf_song *song)
{
    nf_music music = nf_music_measure(onsets, blank);
    nf_chart expert = draft_of(&music, blank, EXPERT, levels[EXPERT].rating);
    const double scale = fmin(1, nf_chart_rating(&expert) / levels[EXPERT].rating);
    for (size_t level = 0; level < EXPERT && expert.notes.count > 0; level++) {
        nf_chart draft = draft_of(&music, blank, level, scale * levels[level].rating);
        keep_if(draft.notes.count > 0, &draft, song);
    }
    bool goes_on = keep_if(expert.notes.count > 0, &expert, song);
    for (size_t level = EXPERT + 1; goes_on && level < NF_COUNT(levels); level++) {
        nf_chart draft = draft_of(&music, blank, level, levels[level].rating);
        goes_on = keep_if(nf_chart_rating(&draft) > 1.25 * levels[level - 1].rating, &draft, song);
    }
    nf_music_free(&music);
}

void nf_draft_level(const nf_onsets *onsets, const nf_chart *blank, double rating, nf_song *song)
{
    nf_music music = nf_music_measure(onsets, blank);
    nf_chart draft = draft_of(&music, blank, 0, rating);
    const double reached = nf_chart_rating(&draft);
    size_t level = 0;
    while (level + 1 < NF_COUNT(levels) &&
           reached > (levels[level].rating + levels[level + 1].rating) / 2) {
        level++;
    }
    nf_chart_set_text(&draft, NF_DIFFICULTY, levels[level].name);
    keep_if(draft.notes.count > 0, &draft, song);
    nf_music_free(&music);
}
