// Hosting a room, joining a server or a friend's room, and a server's list of rooms.
#pragma once
#include "screens/app/app.h"

nf_screen nf_online_screen(nf_app *app);
