// The charts, songs and skins that come with the game.
#pragma once

// Absolute paths, whatever the working directory. The caller frees them.
char *nf_bundled_charts(void);
char *nf_bundled_skins(void);
