// What the parts of song select share.
#pragma once
#include "screens/app.h"
#include "store/catalog.h"

enum { NF_SELECT_SONG, NF_SELECT_CHART };
#define NF_SONG_ROW_HEIGHT 76.0F

typedef struct nf_select {
    nf_app *app;
    const nf_catalog *catalog;
    int song, chart;
    nf_glide scroll;
    int previewing; // The song that the preview was last started for, or -1.
    int64_t moved_us;
} nf_select;

void nf_select_draw(const void *state, nf_ui *ui);
nf_rect nf_select_list_area(const nf_ui *ui);
