// A ruleset as JSON, as docs/rulesets.md describes it: in a file of the player's, or in a report.
#pragma once
#include "formats/text/json_reader.h"
#include "formats/text/json_writer.h"
#include "judge/ruleset.h"

enum { NF_RULESET_FORMAT = 1 };

// What the object leaves out is as in the built-in ruleset that its "base" names, or the standard.
bool nf_ruleset_read(nf_json *json, const cJSON *object, nf_ruleset *out);
void nf_ruleset_write(nf_json_writer *out, const char *key, const nf_ruleset *rules);
