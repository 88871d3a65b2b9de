// The state of the profile screen.
#pragma once
#include "screens/app/app.h"
#include "store/profile/suggestions.h"
#include "ui/text_box.h"

enum { NF_PROFILE_ROW, NF_PROFILE_TAB }; // The ids of click areas.

typedef enum nf_profile_tab { NF_PROFILE_OVERVIEW, NF_PROFILE_TRAINING } nf_profile_tab;

#define NF_PROFILE_ROW_HEIGHT 58.0F

typedef struct nf_profile_state {
    nf_app *app;
    nf_library_service *library;
    nf_score_service *scores;

    nf_suggestions suggestions;
    unsigned scores_generation, catalog_generation; // That those were made from.
    nf_profile_tab tab;
    int row;
    nf_tween scroll;
    bool is_renaming;
    nf_text_box name;
} nf_profile_state;

static inline int nf_profile_rows(const nf_profile_state *screen)
{
    return screen->tab == NF_PROFILE_TRAINING
               ? screen->suggestions.count
               : (int)nf_score_service_profile(screen->scores)->top_plays.count;
}

nf_rect nf_profile_list_area(const nf_ui *ui);
void nf_profile_draw(const void *state, nf_ui *ui);

// ---- cards.c

// Draws a card with a title, and returns the rest of its inside.
nf_rect nf_profile_card(nf_ui *ui, nf_rect area, const char *title);
void nf_draw_rating_card(const nf_profile *profile, nf_ui *ui, nf_rect area);
void nf_draw_skills_card(const nf_profile *profile, nf_ui *ui, nf_rect area);
void nf_draw_patterns_card(const nf_profile *profile, nf_ui *ui, nf_rect area);
void nf_draw_fingers_card(const nf_profile *profile, nf_ui *ui, nf_rect area);
