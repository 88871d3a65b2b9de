// Mouse input: screens register clickable areas as they draw. The next click is looked up among
// those and reaches the screen as an event. So layout is written once, and drawing changes none of
// the screen's state.
#pragma once
#include "platform/input/composition.h"
#include "platform/input/event.h"
#include "skin/skin.h"
#include "ui/key_labels.h"
#include "ui/theme.h"

// The ids of click areas. A screen's own count from 0.
enum {
    NF_AREA_BLOCK = -2,  // Takes the click and does nothing, as the backdrop of a dialog does.
    NF_AREA_ACTION = -1, // Sends the nf_action in `index`.
    NF_MAX_CLICK_AREAS = 256,
};

typedef struct nf_click_area {
    nf_rect area;
    int id, index;
    bool takes_secondary;
} nf_click_area;

typedef struct nf_ui {
    nf_canvas *canvas;
    const nf_skin *skin;
    nf_key_labels keys;
    nf_rect bounds;
    // Zeroed, everything grows with the window, as play does.
    struct {
        bool applies;
        float chosen; // 0 chooses by the window.
        float pixel_ratio;
    } interface_scale;
    nf_color accent; // Of this frame.
    int64_t now_us;
    bool reduce_motion; // The player has asked for less motion and flashing.
    float pointer_x, pointer_y;
    bool pointing; // The pointer has moved since a key was last pressed.
    nf_click_area areas[NF_MAX_CLICK_AREAS];
    int area_count;
    nf_rect clip;
    nf_click_area dragged;
    bool dragging;
    nf_composition composition;
    nf_rect caret; // Where this frame drew it. It has no height if there is none.
    nf_rect lanes; // Where this frame drew those of a song, which toasts keep off. Else empty.
} nf_ui;

void nf_ui_measure(nf_ui *ui);                   // Sets the scale and the bounds.
void nf_ui_begin(nf_ui *ui, int64_t now_us);     // Also clears the canvas and the areas.
void nf_ui_clip(nf_ui *ui, const nf_rect *area); // Both drawing and clicking; NULL lifts it.
void nf_ui_clear_click_areas(nf_ui *ui);         // For when the screen changes.

// Later areas lie over earlier ones. Returns whether the pointer is on it.
bool nf_ui_clickable(nf_ui *ui, nf_rect area, int id, int index);
// Takes the right button too.
bool nf_ui_clickable_any_button(nf_ui *ui, nf_rect area, int id);

// Turns a pointer event into a click, a drag or an action. False if no screen needs the event.
bool nf_ui_route(nf_ui *ui, nf_event *event);

// From 0 at `since_us` to 1, fast at first. With reduced motion, always 1.
float nf_ui_ease(const nf_ui *ui, int64_t since_us, int64_t length_us);

// A number that eases towards a target, as a function of time.
typedef struct nf_tween {
    float from, to;
    int64_t since_us;
} nf_tween;

float nf_tween_at(const nf_tween *tween, int64_t now_us);
// With reduced motion, the target.
float nf_tween_shown(const nf_tween *tween, const nf_ui *ui);
void nf_tween_to(nf_tween *tween, float target, int64_t now_us);
// Scrolls a list just enough to show a row, with a little of its neighbours.
void nf_tween_to_row(nf_tween *scroll, int row, int rows, float row_height, float view_height,
                     int64_t now_us);
