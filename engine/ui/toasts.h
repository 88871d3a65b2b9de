// Messages that show over any screen for a few seconds.
#pragma once
#include "ui/ui.h"

enum { NF_MAX_TOASTS = 3 };

typedef struct nf_toast {
    char text[640];
    nf_color color;
    int64_t from_us, until_us;
    bool is_progress;
} nf_toast;

typedef struct nf_toasts {
    nf_toast items[NF_MAX_TOASTS]; // Newest first.
} nf_toasts;

void nf_toasts_add(nf_toasts *toasts, const nf_problem *problem, nf_color color, int64_t now_us);
// One toast whose text changes in place. Call it each frame, and with NULL to remove it.
void nf_toasts_set_progress(nf_toasts *toasts, const char *text, int64_t now_us);
bool nf_toasts_showing(const nf_toasts *toasts, int64_t now_us);
// Whether they can be drawn without covering the lanes that this frame has drawn, if any.
bool nf_toasts_have_room(const nf_ui *ui);
// Starts the time of each over again. Call it in place of drawing them, to keep them for later.
void nf_toasts_hold(nf_toasts *toasts, int64_t now_us);
// Beside the lanes if there is room, and else `margin` from the right edge.
void nf_toasts_draw(const nf_toasts *toasts, nf_ui *ui, float margin, bool at_top);

// A problem in a file, shown across the top of the screen until it is fixed. Zeroed is none.
typedef struct nf_error_banner {
    char text[640];
    bool is_warning;
} nf_error_banner;

nf_error_banner nf_error_banner_of(const nf_problem *problem);
// The worst of them, and how many more there are; or none.
nf_error_banner nf_error_banner_of_all(const nf_problems *problems);
void nf_error_banner_draw(const nf_error_banner *banner, nf_ui *ui);
