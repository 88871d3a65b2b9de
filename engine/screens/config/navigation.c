// Moving about the config screen: from row to row, from tab to tab, and by searching.
#include "screens/config/config.h"

#include "base/utf8.h"

// The best match is selected, so that a search is enough to reach a setting.
static void list_matches(nf_config *config)
{
    nf_setting_match best = NF_MATCHES_NOT;
    for (nf_setting row = 0; row < NF_SETTINGS; row++) {
        const nf_setting_match match = nf_setting_search(row, config->search);
        config->listed[row] = match != NF_MATCHES_NOT;
        if (match > best) {
            best = match;
            config->selected = row;
        }
    }
}

static void list_tab(nf_config *config)
{
    const int tab = nf_config_tab_of(config->selected);
    for (nf_setting row = 0; row < NF_SETTINGS; row++) {
        config->listed[row] = nf_setting_is_shown(row) && nf_config_tab_of(row) == tab;
    }
    nf_tween_to(&config->lit_tab, (float)tab, nf_app_now(config->app));
}

static void relist(nf_config *config)
{
    if (*config->search) {
        list_matches(config);
    } else {
        list_tab(config);
    }
    const float scroll = nf_config_scroll(config, 0, true);
    config->scroll = (nf_tween){.from = scroll, .to = scroll};
}

void nf_config_go_to(nf_config *config, nf_setting setting)
{
    config->search[0] = '\0';
    config->selected = setting;
    relist(config);
}

void nf_config_step_tab(nf_config *config, int direction)
{
    const int tabs = nf_config_tab_count();
    const int tab = (nf_config_tab_of(config->selected) + direction + tabs) % tabs;
    nf_config_go_to(config, nf_config_tab_start(tab));
}

void nf_config_step_row(nf_config *config, int rows, bool may_leave_tab)
{
    const int direction = rows > 0 ? 1 : -1;
    int left = abs(rows);
    for (int row = (int)config->selected + direction; left > 0 && row >= 0 && row < NF_SETTINGS;
         row += direction) {
        if (config->listed[row]) {
            config->selected = row;
            left--;
        } else if (may_leave_tab && !*config->search && nf_setting_is_shown(row)) {
            nf_config_go_to(config, row);
            return;
        }
    }
    nf_tween_to(&config->scroll, nf_config_scroll(config, config->scroll.to, true),
                nf_app_now(config->app));
}

void nf_config_search_add(nf_config *config, const char *text)
{
    const size_t length = strlen(config->search);
    text = length > 0 ? text : nf_skip_spaces(text);
    if (*text && length + strlen(text) < sizeof config->search) {
        memcpy(config->search + length, text, strlen(text) + 1);
        relist(config);
    }
}

void nf_config_search_erase(nf_config *config)
{
    const char *last = config->search;
    for (const char *at = last; *at; nf_utf8_next(&at)) {
        last = at;
    }
    if (*last) {
        config->search[last - config->search] = '\0';
        relist(config);
    }
}
