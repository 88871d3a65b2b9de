// The thumbnails of the rows that are in view or were lately. A job loads those that are missing,
// a few at a time, so that it keeps to where the list is now.
#pragma once
#include "ui/ui.h"

#define NF_THUMBNAIL_WIDTH 80.0F
#define NF_THUMBNAIL_HEIGHT 50.0F

typedef struct nf_thumbnails nf_thumbnails;

nf_thumbnails *nf_thumbnails_open(const char *home);
void nf_thumbnails_close(nf_thumbnails *thumbnails);
void nf_thumbnails_forget(nf_thumbnails *thumbnails); // For when songs' files may have changed.

// Each frame, name the charts that are wanted, the most urgent first, and then update. That
// returns whether any is still to come or is fading in.
void nf_thumbnails_want(nf_thumbnails *thumbnails, const char *chart_path, int64_t now_us);
bool nf_thumbnails_update(nf_thumbnails *thumbnails, float scale, int64_t now_us);

void nf_thumbnails_draw(nf_thumbnails *thumbnails, nf_ui *ui, const char *chart_path, nf_rect area);
