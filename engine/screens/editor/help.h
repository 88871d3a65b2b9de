// The editor's help page: its actions with their present keys, and what the mouse does.
#pragma once
#include "ui/ui.h"

// Any click on it sends NF_ACTION_EDITOR_HELP.
void nf_editor_draw_help(nf_ui *ui, int page, int64_t opened_us); // Page 0 or 1.
