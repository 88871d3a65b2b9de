// A chart's leaderboard under the present rules. Any score on it can be opened, watched or raced.
#pragma once
#include "screens/app/app.h"

nf_screen nf_board_screen(nf_app *app, const nf_catalog_chart *chart);
