// The pointer's half of the interface. As a screen draws, it marks the places that can be
// clicked; the next click is looked up among those and reaches the screen as an event. So layout
// is written once, and drawing still changes no state of the screen's.
#pragma once
#include "platform/input/event.h"
#include "skin/skin.h"
#include "ui/theme.h"

enum {
    NF_ACTION_NONE = -2,    // Takes the click and does nothing, as the veil behind a dialog does.
    NF_ACTION_KEY = -1,     // Clicking is the same as pressing the key in `index`.
    NF_WITH_CTRL = 1 << 29, // Added to such a key, holds Ctrl down.
    NF_MAX_CLICK_AREAS = 256,
};

typedef struct nf_click_area {
    nf_rect area;
    int action, index; // A screen's own actions count from 0.
    bool takes_secondary;
} nf_click_area;

typedef struct nf_ui {
    nf_canvas *canvas;
    const nf_skin *skin;
    nf_rect bounds;
    int64_t now_us;
    bool reduce_motion; // The player has asked for less motion and flashing.
    float pointer_x, pointer_y;
    bool pointing; // The pointer has moved since a key was last pressed.
    nf_click_area zones[NF_MAX_CLICK_AREAS];
    int zone_count;
    nf_rect clip;
    nf_click_area dragged;
    bool dragging;
} nf_ui;

void nf_ui_begin(nf_ui *ui, int64_t now_us);     // Clears the canvas and the zones.
void nf_ui_clip(nf_ui *ui, const nf_rect *area); // Both drawing and clicking; NULL lifts it.
void nf_ui_clear_click_areas(nf_ui *ui);         // The screen that drew them has gone.

// Later zones lie over earlier ones. Returns whether the pointer is on it.
bool nf_ui_clickable(nf_ui *ui, nf_rect area, int action, int index);
bool nf_ui_clickable_any_button(nf_ui *ui, nf_rect area,
                                int action); // One that takes the right button too.

// Turns a pointer event into what it means. False if it means nothing to a screen.
bool nf_ui_route(nf_ui *ui, nf_event *event);

// A number that glides to where it is sent, as a function of time.
typedef struct nf_tween {
    float from, to;
    int64_t since_us;
} nf_tween;

float nf_tween_at(const nf_tween *glide, int64_t now_us);
float nf_tween_shown(const nf_tween *glide,
                     const nf_ui *ui); // With less motion, it is there at once.
void nf_tween_to(nf_tween *glide, float target, int64_t now_us);
// Scrolls a list just enough to show a row, with a little of its neighbours.
void nf_tween_to_row(nf_tween *scroll, int row, int rows, float row_height, float view_height,
                     int64_t now_us);
