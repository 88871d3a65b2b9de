// Phrases. `notes` has a word for each note and `drums` a character for each step. Both must fill
// whole bars at every bar line and line end, which catches most mistakes where they are made.
#pragma once
#include "parser.h"

bool parse_notes(parser *p);
bool parse_drums(parser *p);
bool parse_more_bars(parser *p);
