#include "screens/config/listing.h"

int nf_config_tab_of(nf_setting setting)
{
    int tab = 0;
    for (nf_setting row = 1; row <= setting; row++) {
        tab += nf_setting_describe(row)->section != NULL;
    }
    return tab;
}

int nf_config_tab_count(void)
{
    return nf_config_tab_of(NF_SETTINGS - 1) + 1;
}

nf_setting nf_config_tab_start(int tab)
{
    nf_setting row = 0;
    while (tab > 0 && row + 1 < NF_SETTINGS) {
        tab -= nf_setting_describe(++row)->section != NULL;
    }
    return row;
}

const char *nf_config_tab_name(int tab)
{
    return nf_setting_describe(nf_config_tab_start(tab))->section;
}

static bool contains(const char *text, const char *word)
{
    while (*text && !nf_starts_with_nocase(text, word)) {
        text++;
    }
    return *text != '\0';
}

// A few letters would be found inside the words of nearly any sentence.
static bool starts_a_word_of(const char *text, const char *word)
{
    for (const char *at = text; at && *at; at++) {
        if ((at == text || strchr(" _-", at[-1])) && nf_starts_with_nocase(at, word)) {
            return true;
        }
    }
    return false;
}

static nf_setting_match match_word(nf_setting setting, const char *word)
{
    const nf_setting_spec *spec = nf_setting_describe(setting);
    if (contains(spec->label, word)) {
        return NF_MATCHES_LABEL;
    }
    if (starts_a_word_of(nf_config_tab_name(nf_config_tab_of(setting)), word)) {
        return NF_MATCHES_TAB;
    }
    return starts_a_word_of(spec->help, word) || starts_a_word_of(spec->key, word) ? NF_MATCHES_HELP
                                                                                   : NF_MATCHES_NOT;
}

nf_setting_match nf_setting_search(nf_setting setting, const char *search)
{
    nf_setting_match worst = nf_setting_is_shown(setting) ? NF_MATCHES_LABEL : NF_MATCHES_NOT;
    for (const char *at = search + strspn(search, " "); *at; at += strspn(at, " ")) {
        const size_t size = strcspn(at, " ");
        char *word = nf_string_copy_bytes(at, size);
        const nf_setting_match match = match_word(setting, word);
        worst = NF_MIN(worst, match);
        free(word);
        at += size;
    }
    return worst;
}
