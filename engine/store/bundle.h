// The charts and songs that come with the game.
#pragma once

// The absolute path of charts/, whatever the working directory. The caller frees it.
char *nf_bundled_charts(void);
