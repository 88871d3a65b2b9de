// Which settings the config screen lists: those of one tab, or those that a search finds. Each
// section of the settings table is a tab.
#pragma once
#include "platform/audio/low_latency_output.h"
#include "store/settings/settings.h"

static inline bool nf_setting_is_shown(nf_setting setting)
{
    return setting != NF_SET_LOW_LATENCY || nf_low_latency_output_exists();
}

int nf_config_tab_count(void);
int nf_config_tab_of(nf_setting setting);
nf_setting nf_config_tab_start(int tab);
const char *nf_config_tab_name(int tab);

// From worst to best.
typedef enum nf_setting_match {
    NF_MATCHES_NOT,
    NF_MATCHES_HELP, // Or its name in settings.json.
    NF_MATCHES_TAB,
    NF_MATCHES_LABEL,
} nf_setting_match;

// Every word of the search must be found, in any order and case. The worst of them counts.
nf_setting_match nf_setting_search(nf_setting setting, const char *search);
