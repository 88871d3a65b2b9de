// libnotefall: load a chart, ask where its notes are, feed key events to a judge, read the score.
// The window, the sound and the clock are yours. These rules hold for every header.
//
// Time.     An int64_t of microseconds of song time. Zero is the first sample of the audio, and at
//           rate 2 a second of song time takes half a real one.
// Indexes.  Charts, notes, lanes and grades count from 0. Lanes go from left to right.
// Text.     UTF-8. A returned string is borrowed, and lasts as long as the handle that gave it.
// Errors.   An index, lane, time, rate or name that is out of range gives the error value that
//           the function names, and changes nothing. A pointer may be NULL only where that is said.
// Threads.  There is no global state to set up. A song and its charts never change, so any number
//           of threads may use them at once, until the song is closed. A field or a play is for one
//           thread at a time. Different handles are independent.
// Locale.   It has no effect, and is left as it was. Messages are in English.
// Memory.   When it runs out, the library says so on standard error and ends the process with
//           status 1. It prints nothing else.
// Files.    It reads only the files that you name and their neighbours, never a player's Notefall
//           folder, and writes only to unpack an archive.
// Growth.   Structs never change. Functions may be added, and so may values at the end of an enum:
//           pass over any that you do not know.
#ifndef NOTEFALL_NOTEFALL_H
#define NOTEFALL_NOTEFALL_H

#include "field.h"
#include "play.h"
#include "song.h"
#include "version.h"

#endif
