// The "shortcuts" member of settings.json, such as {"editor.undo": ["Ctrl+Z"]}. It lists only the
// actions whose keys are not the defaults.
#pragma once
#include "actions/bindings.h"
#include "formats/text/json_reader.h"
#include "formats/text/json_writer.h"

// Every mistake is a warning, and loses only the entry that it is in. `node` may be NULL.
void nf_shortcuts_read(nf_json *json, const cJSON *node, nf_bindings *bindings);
// Writes nothing if all are at their defaults.
void nf_shortcuts_write(nf_json_writer *out, const char *key, const nf_bindings *bindings);
