// The game's window, and the events that come from it. Main thread only.
#pragma once
#include "base/problems.h"
#include "platform/gfx/canvas.h"
#include "platform/input/composition.h"
#include "platform/input/event.h"

typedef struct nf_window nf_window;

nf_window *nf_window_open(bool fullscreen, bool vsync, nf_problems *problems); // NULL on failure.
void nf_window_close(nf_window *window);

nf_canvas *nf_window_canvas(nf_window *window);
// Cheap when nothing changes.
void nf_window_set_mode(nf_window *window, bool fullscreen, bool vsync);
void nf_window_show_pointer(nf_window *window, bool shown);
// Text events come only while this is on, because an input method would swallow lane keys.
void nf_window_set_text_input(nf_window *window, bool typing);
const nf_composition *nf_window_composition(const nf_window *window); // It lasts with the window.
// An input method lists its candidates beside this. It is in canvas units.
void nf_window_set_caret(nf_window *window, nf_rect caret);
void nf_window_allow_screen_saver(nf_window *window, bool allowed);

bool nf_window_has_pad(nf_window *window, uint16_t identity); // Whether it is plugged in.
// While timing matters, pads are read far more often.
void nf_window_set_fast_polling(nf_window *window, bool hurry);
// Keeps the Windows key from opening the Start menu. Other systems keep their shortcuts.
void nf_window_block_logo_key(nf_window *window, bool blocked);

const char *nf_window_clipboard(nf_window *window); // The text is valid until the next event.
void nf_window_copy(nf_window *window, const char *text);

const char *nf_window_key_method(const nf_window *window); // See nf_key_timestamps_method.
bool nf_window_has_focus(const nf_window *window);
bool nf_window_is_hidden(const nf_window *window);    // Minimised, for example.
float nf_window_pixel_ratio(const nf_window *window); // 2 on a display that doubles everything.
int nf_window_refresh_rate(const nf_window *window);
bool nf_window_has_gpu(const nf_window *window); // False when the CPU fills the pixels.

// Takes the next event, sleeping until one comes. False once it is `until_us` and none is left.
bool nf_window_wait(nf_window *window, int64_t until_us, nf_event *out);
