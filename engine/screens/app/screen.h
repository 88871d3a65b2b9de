// What a screen is: its state, and the functions that the frame loop calls.
#pragma once
#include "ui/ui.h"

// How often a screen needs to be updated and drawn.
typedef enum nf_activity {
    NF_IDLE,      // Nothing moves unless the player does something.
    NF_WAITING,   // For a job: update at each refresh of the display.
    NF_ANIMATING, // Draw at the frame limit.
    NF_PLAYING,   // Likewise, and nothing may disturb the song clock.
} nf_activity;

typedef enum nf_screen_look {
    NF_LOOK_MENU,  // On the song's wallpaper, at the interface's scale.
    NF_LOOK_PLAIN, // The same on a plain ground.
    NF_LOOK_STAGE, // It grows with the window, and draws its own background.
} nf_screen_look;

// What a screen asks of the app until its next update.
typedef struct nf_screen_needs {
    nf_activity activity;
    bool text_input;
    bool takes_drops; // It gets dropped files as events, and the app does not import them.
    bool mutes_menu_sounds;
    bool blocks_screen_saver; // NF_PLAYING always does.
    float toast_margin;       // Keeps toasts this far from the right edge.
    bool has_toasts_at_top;
    nf_rect art_area; // Where the wallpaper shows the song's art undimmed. No text may go there.
    bool keeps_wallpaper; // As it is, because this screen may be gone in a moment.
} nf_screen_needs;

typedef struct nf_screen_type {
    const char *name;
    void (*event)(void *state, const nf_event *event); // In order of time.
    nf_screen_needs (*update)(void *state, int64_t wall_us);
    void (*draw)(const void *state, nf_ui *ui); // It changes no state.
    void (*close)(void *state);
    // What keys mean on this screen. One whose context varies sets the function instead, which is
    // asked about each key press.
    nf_context context;
    nf_context (*context_for)(const void *state, const nf_event *event);
    bool (*may_quit)(void *state); // Asked when the window is closed. NULL is for always.
    nf_screen_look look;
} nf_screen_type;

typedef struct nf_screen {
    const nf_screen_type *type; // NULL for one that failed to open.
    void *state;
} nf_screen;
