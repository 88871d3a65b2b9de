// The state of the results screen.
#pragma once
#include "gameplay/comparison.h"
#include "screens/app/app.h"
#include "screens/loading/chart_reloader.h"
#include "screens/results/confetti.h"
#include "screens/results/graphs.h"
#include "screens/results/score_card.h"

typedef struct nf_results {
    nf_app *app;
    nf_settings *settings;
    nf_problems *problems;

    nf_loaded_chart *loaded;
    nf_play play;
    int judged_as;       // 0 for as it was played, else a place in the list of rulesets, from 1.
    double suggested_ms; // To add to the song's offset; 0 for no suggestion.
    double best_before;
    bool is_fresh;
    int64_t play_id, submission;
    bool is_match;
    nf_play_comparison race; // If it is fresh and had a rival, who is the second play.
    char *player;            // NULL for the player's own.
    int dropouts;            // 0 once the player has raised the buffer.
    bool has_unsaved_play;
    nf_graphs graphs;
    int64_t opened_us;
    nf_chart_reloader reloader;
} nf_results;

int nf_results_next_buffer(const nf_results *screen); // In frames; 0 if it is the largest already.
// That output takes no buffer size, so the next step up from it is the usual output.
bool nf_results_is_low_latency(const nf_results *screen);

// ---- Drawing

void nf_results_draw(const void *state, nf_ui *ui);
nf_rect nf_results_art_area(const nf_ui *ui);

// The place in a race, in the room and on the leaderboard, if any, down from the top of `art`.
void nf_results_draw_ranks(const nf_results *screen, nf_ui *ui, nf_rect art);

#define NF_SCORE_CARD_HEIGHT 440.0F
void nf_results_draw_score(const nf_results *screen, nf_ui *ui, nf_rect card);
// What there is to celebrate: "New best", "Full combo", both, or nothing.
nf_short_text nf_results_occasion(const nf_results *screen);
