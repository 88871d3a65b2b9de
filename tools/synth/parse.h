// Parses a score: the loop over its lines, and the statements that describe the whole song.
#pragma once
#include "score.h"

// NULL on failure, with "path:line: error: cause" in `error`.
score *score_parse(const char *text, const char *path, char error[ERROR_SIZE]);
