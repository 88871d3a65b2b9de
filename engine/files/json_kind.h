// Tells a JSON chart from other JSON files by searching its text for keys. It does not parse, so
// a file with syntax errors is still recognised.
#pragma once

typedef enum nf_json_kind {
    NF_JSON_OTHER,
    NF_JSON_CHART,
    NF_JSON_RULESET,
    NF_JSON_REPLAY,
    NF_JSON_BMS_TABLE
} nf_json_kind;

// NF_JSON_OTHER for a file that cannot be read or is larger than `max_mib`.
nf_json_kind nf_json_file_kind(const char *path, int max_mib);
