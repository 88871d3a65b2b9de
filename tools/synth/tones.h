// The pitched instruments: subtractive, FM and a plucked string.
#pragma once
#include "voice.h"

void play_saw(voice *v);
void play_pulse(voice *v);
void play_triangle(voice *v);
void play_fm(voice *v);
void play_string(voice *v);
