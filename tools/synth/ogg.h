// Writes a sound as an Ogg Vorbis file.
#pragma once
#include "dsp.h"

// Writes Ogg Vorbis: the same bytes for the same sound. Returns NULL, or why it failed.
const char *ogg_write(const char *path, sound audio, const char *title, const char *artist);
