// Percussion and noises. A drum rings for its patch's `decay`, however long its note is.
#pragma once
#include "voice.h"

void play_kick(voice *v);
void play_snare(voice *v);
void play_clap(voice *v);
void play_tom(voice *v);
void play_cymbal(voice *v);
void play_block(voice *v);
void play_riser(voice *v);
void play_crackle(voice *v);
