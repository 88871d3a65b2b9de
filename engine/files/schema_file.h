// The JSON Schema of our charts, which gives completion and hover help in text editors. It has no
// web address, so a chart names it as a file in its own folder, and the program carries a copy of
// schema/notefall.schema.json to put there.
#pragma once
#include "base/basics.h"

#define NF_SCHEMA_NAME "notefall.schema.json"

// Puts a current copy in the chart's folder, unless something else has that name. A chart needs
// no schema to be played, so failure is silent.
void nf_schema_place_beside(const char *chart_path);

bool nf_is_schema_file(const char *path); // Ours, of any version and under any name.
