// cJSON reports an error as an offset and no more, and knows nothing of comments. So we look over
// the text first: to explain any mistake, and to make what people type into what cJSON reads.
#pragma once
#include "formats/text/source.h"

enum { NF_JSON_MAX_DEPTH = 64 };

// Returns the source's text as strict JSON, or NULL after reporting the first mistake. Comments
// and trailing commas become spaces, so every offset stays what it was. The caller frees it.
// A missing comma is reported too, but then supplied if there is a space for it.
char *nf_json_make_strict(nf_source *source);
