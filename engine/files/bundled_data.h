// The charts, songs and skins that come with the game. They are found from where the program is, so
// a checkout or an installed prefix can be moved.
#pragma once
#include "base/basics.h"

// Absolute paths, whatever the working directory. The caller frees them.
char *nf_bundled_charts(void);
char *nf_bundled_skins(void);
// Whether a resolved path is among them in an installed copy, where an upgrade would replace it.
bool nf_is_installed_data(const char *path);
