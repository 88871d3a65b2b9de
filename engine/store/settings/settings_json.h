// Reads and writes the text of settings.json.
#pragma once
#include "store/settings/settings.h"

enum { NF_SETTINGS_FORMAT = 1 };

// Reads over what `settings` holds, so that a key left out keeps its value.
bool nf_settings_read(const char *name, const nf_text *bytes, nf_settings *settings,
                      nf_problems *problems);
nf_text nf_settings_write(const nf_settings *settings);
