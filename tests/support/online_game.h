// The whole game, online. Its one song is Pack/Song/c.json, with two charts.
#pragma once
#include "support/layout.h"
#include "support/network_guard.h"
#include "support/online.h"

#include "screens/online/lobby.h"

void write_online_song(const char *folder, const char *title, int beats);
nf_loaded_chart *load_online_chart(const char *path, int number);
nf_app *open_on_online_song(void); // On song select, with that song chosen.
nf_lobby *lobby_of(nf_app *app);
void join_by_address(nf_app *app, const char *name, const char *address); // From song select.

#define draw_small(app) resize_window(app, 480, 360) // Which is quicker, with the same layout.
#define shows(app, words) (strstr(words_on_screen(app), words) != NULL)
