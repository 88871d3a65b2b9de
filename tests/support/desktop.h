// A real X server with real key presses, inside a sandbox.
#pragma once
#include "support/sandbox.h"

void start_desktop(void);         // 1280x720. Sets DISPLAY.
process start_sound_server(void); // PulseAudio, with a null sink called "ear".

// Screens are identified by the colours of a few pixels.
typedef enum screen {
    NO_SCREEN,
    SELECT_SCREEN,
    CONFIG_SCREEN,
    PLAY_SCREEN,
    PAUSE_SCREEN,
    RESULTS_SCREEN
} screen;

enum { PLAY_BUTTON_X = 860, PLAY_BUTTON_Y = 628 }; // In song select.

screen screen_showing(void);
uint32_t pixel_at(int x, int y); // 0xRRGGBB.

#define xdotool(...) assert_int_equal(run("xdotool", __VA_ARGS__).status, 0)
#define press(...) xdotool("key", "--delay", "30", __VA_ARGS__)
#define click(x, y) xdotool("mousemove", #x, #y, "click", "1")
