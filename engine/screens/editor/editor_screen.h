#pragma once
#include "screens/app/app.h"
#include "store/editor/document.h"

// Takes ownership of `document`, and fails at once if that is NULL. `chart` counts from 0.
nf_screen nf_editor_screen(nf_app *app, nf_document *document, int chart);
