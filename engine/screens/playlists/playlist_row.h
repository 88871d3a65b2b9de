// One chart of a playlist, as both screens show it.
#pragma once
#include "store/library/playlist.h"
#include "ui/widgets.h"

#define NF_PLAYLIST_ROW_HEIGHT 62.0F

// `index` counts from 0.
void nf_draw_playlist_entry(nf_ui *ui, nf_rect row, const nf_playlist_entry *entry, int index);
nf_long_text nf_describe_playlist(const nf_playlist *playlist); // "3 charts · 6:10 · ..."
