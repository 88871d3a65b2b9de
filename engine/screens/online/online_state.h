// The state of the online screen.
#pragma once
#include "screens/app/app.h"
#include "screens/online/lobby.h"
#include "ui/text_box.h"

// What can have the focus, which is also its click area's index. Those from NF_ONLINE_OPEN on need
// a server, and each of its rooms comes after NF_ONLINE_ROOMS.
enum {
    NF_ONLINE_NAME,
    NF_ONLINE_HOST,
    NF_ONLINE_ADDRESS,
    NF_ONLINE_OPEN,
    NF_ONLINE_LEAVE,
    NF_ONLINE_ROOMS
};
enum { NF_ONLINE_FOCUSES, NF_ONLINE_ACTS }; // The click areas' ids.

#define NF_ONLINE_ROOM_HEIGHT 62.0F

typedef struct nf_online_state {
    nf_app *app;
    nf_lobby *lobby;
    nf_preferences *preferences;

    nf_text_box name, address;
    int focus;
    int64_t focused_room; // Its id, so that the focus follows it as the list changes.
    unsigned accounts;    // The lobby's count, as last seen.
    nf_tween scroll;
} nf_online_state;

nf_rect nf_online_list_area(const nf_ui *ui);
void nf_online_draw(const void *state, nf_ui *ui);
