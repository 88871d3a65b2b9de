// What the newest play was worth, and what it did to the player's ratings.
#pragma once
#include "store/profile/profile.h"
#include "ui/ui.h"

#define NF_RATING_CHANGE_WIDTH 230.0F

void nf_draw_rating_change(const nf_profile *profile, nf_ui *ui, nf_rect area);
