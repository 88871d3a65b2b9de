#pragma once
#include "screens/app.h"
#include "store/catalog.h"

// Borrows `catalog`, and starts on its song number `first`.
nf_screen nf_select_screen(nf_app *app, const nf_catalog *catalog, size_t first);
