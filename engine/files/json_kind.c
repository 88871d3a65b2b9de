#include "files/json_kind.h"

#include "os/file.h"

static nf_json_kind kind_of(const char *text)
{
    if (strstr(text, "\"chart_hash\"") && strstr(text, "\"inputs\"")) {
        return NF_JSON_REPLAY;
    }
    if (strstr(text, "\"data_url\"")) {
        return NF_JSON_BMS_TABLE;
    }
    if (strstr(text, "\"audio\"") || strstr(text, "\"notes\"")) {
        return NF_JSON_CHART;
    }
    return strstr(text, "\"grades\"") || strstr(text, "\"base\"") ? NF_JSON_RULESET : NF_JSON_OTHER;
}

nf_json_kind nf_json_file_kind(const char *path, int max_mib)
{
    nf_text text = {0};
    const bool has_text = nf_file_read(path, max_mib, &text, NULL) && text.count > 0;
    const nf_json_kind kind = has_text ? kind_of(text.items) : NF_JSON_OTHER;
    free(text.items);
    return kind;
}
