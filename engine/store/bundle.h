// The charts and songs that come with the game.
#pragma once

// The folder that holds charts/ and songs/, whatever the working directory. The caller frees it.
char *nf_bundle_folder(void);
