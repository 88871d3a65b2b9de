// A graph of who led, and by how much, from the start of the song to its end.
#pragma once
#include "gameplay/comparison.h"
#include "screens/versus/duel.h"

// `shown` goes from 0 to 1 as it appears.
void nf_lead_graph_draw(const nf_lead_history *history, const nf_duel *duel, nf_ui *ui,
                        nf_rect card, float shown);
