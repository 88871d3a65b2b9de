// Plays the real game by ear. A thread records the audio output, a key is pressed on each click in
// it, and each judged offset is compared with how early or late the press really was.
#pragma once
#include "bench/bench.h"

#define EAR_CHART "song/c.json"

typedef struct ear ear;

// Writes the click track and its chart, and starts a desktop and a sound server.
void ear_prepare(void);
void ear_use_video(bool is_on);
ear *ear_play(void); // Listens from the next click, and returns after the last.
void ear_report(ear *e, const char *name, const char *game_report); // Frees `e`.
