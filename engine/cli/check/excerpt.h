// A line of a user's file with a caret under one character, fit for a terminal: tabs become
// spaces, whatever could move the cursor is replaced, and a long line is cut around the caret.
#pragma once
#include "formats/text/source.h"

// Two lines of text, which the caller frees. NULL if `source` has no such line.
char *nf_excerpt(nf_source *source, int line, int column);
