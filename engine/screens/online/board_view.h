// Draws a leaderboard in brief, and gives the words and colours that its screen shares.
#pragma once
#include "screens/online/board_cache.h"
#include "ui/ui.h"

// The best few and the player's own, at the top of `area`. `cached` is NULL while it is loading.
void nf_draw_board_card(nf_ui *ui, nf_rect area, const nf_cached_board *cached);
const char *nf_board_absence(const nf_cached_board *cached); // Why it has no rows; else NULL.
nf_color nf_rank_color(int64_t rank);
