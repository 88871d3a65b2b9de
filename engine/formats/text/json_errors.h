// Explains JSON syntax errors, for which cJSON gives only a rough offset. This runs only on text
// that has already been rejected.
#pragma once
#include "formats/text/source.h"

// Reports the first syntax error, with its place and cause, and returns NULL. A missing comma is
// reported too, but then inserted if there is a space for it. If that was all that was wrong, this
// returns the repaired text, with every offset unchanged. The caller frees it.
char *nf_json_explain_errors(nf_source *source);
