// The room that the lobby is in: its seats, chat and song, and the way into each match.
#pragma once
#include "screens/app/app.h"

nf_screen nf_room_screen(nf_app *app); // Closing it leaves the room.
