// Names the pattern that each row is part of, from the rows around it, and finds loops.
#pragma once
#include "rating/rows.h"

void nf_find_patterns(nf_note_rows *rows, int keys);
