#include "draft/levels.h"

#include "draft/draft.h"
#include "rating/difficulty.h"

static const struct {
    const char *name;
    nf_draft_style style;
} levels[] = {
    {"Easy", {2, 0.02}}, {"Normal", {4, 0.05}}, {"Hard", {7, 0.1}}, {"Expert", {15, 0.2}}};

bool nf_draft_is_near(const nf_chart *draft, double rating)
{
    return fabs(nf_chart_rating(draft) - rating) <= fmax(0.2, rating / 10);
}

static nf_chart chart_with(const nf_chart *blank, const char *name, nf_notes notes)
{
    nf_chart chart = nf_chart_copy(blank);
    nf_chart_set_text(&chart, NF_DIFFICULTY, name);
    chart.notes = notes;
    return chart;
}

// The hardest comes first, so that each can be kept well below the next even in plain music, where
// every style would take the same rows.
void nf_draft_levels(const nf_onsets *onsets, const nf_chart *blank, nf_song *song)
{
    nf_music music = nf_music_measure(onsets, blank);
    nf_notes drafts[NF_COUNT(levels)];
    size_t most_notes = SIZE_MAX;
    for (size_t level = NF_COUNT(levels); level-- > 0;) {
        drafts[level] =
            nf_draft_in_style(&music, &nf_fitted_network, blank, levels[level].style, most_notes);
        most_notes = drafts[level].count * 5 / 6;
    }
    for (size_t level = 0; level < NF_COUNT(levels); level++) {
        if (drafts[0].count > 0) {
            NF_PUSH(*song, chart_with(blank, levels[level].name, drafts[level]));
        } else {
            free(drafts[level].items);
        }
    }
    nf_music_free(&music);
}

static const char *name_for(double rating)
{
    static const struct {
        double below;
        const char *name;
    } names[] = {{3, "Easy"}, {5, "Normal"}, {7.5, "Hard"}, {12, "Expert"}, {16, "Master"}};
    for (size_t i = 0; i < NF_COUNT(names); i++) {
        if (rating < names[i].below) {
            return names[i].name;
        }
    }
    return "Extreme";
}

void nf_draft_level(const nf_onsets *onsets, const nf_chart *blank, double rating, nf_song *song)
{
    nf_music music = nf_music_measure(onsets, blank);
    nf_chart draft = nf_chart_copy(blank);
    draft.notes = nf_draft_song(&music, &nf_fitted_network, blank, rating);
    nf_chart_set_text(&draft, NF_DIFFICULTY, name_for(nf_chart_rating(&draft)));
    if (draft.notes.count > 0) {
        NF_PUSH(*song, draft);
    } else {
        nf_chart_free(&draft);
    }
    nf_music_free(&music);
}
