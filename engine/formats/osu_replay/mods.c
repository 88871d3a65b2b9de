#include "formats/osu_replay/reader.h"

#include "base/utf8.h"
#include "chart/modifiers.h"
#include "formats/text/json_reader.h"

#include <stdio.h>

enum { MAX_JSON_BYTES = 1 << 20, NO_BIT = -1 };

typedef enum mod_effect {
    NOTHING,
    FASTER,
    SLOWER,
    HARD_ROCK,
    EASY,
    SCORE_V2,
    CLASSIC,
    ADJUSTS_OD,
    MIRROR,
    NO_HOLDS,
    KEY_MOD,
    AUTO,
    UNSUPPORTED
} mod_effect;

static const struct mod {
    const char *acronym; // As lazer writes it.
    int bit;             // As stable does.
    mod_effect effect;
    const char *name;
} known_mods[] = {
    {"NF", 0, NOTHING, NULL},
    {"EZ", 1, EASY, NULL},
    {"HD", 3, NOTHING, NULL},
    {"HR", 4, HARD_ROCK, NULL},
    {"SD", 5, NOTHING, NULL},
    {"DT", 6, FASTER, NULL},
    {"HT", 8, SLOWER, NULL},
    {"NC", 9, FASTER, NULL},
    {"FL", 10, NOTHING, NULL},
    {"AT", 11, AUTO, NULL},
    {"PF", 14, NOTHING, NULL},
    {"4K", 15, KEY_MOD, NULL},
    {"5K", 16, KEY_MOD, NULL},
    {"6K", 17, KEY_MOD, NULL},
    {"7K", 18, KEY_MOD, NULL},
    {"8K", 19, KEY_MOD, NULL},
    {"FI", 20, NOTHING, NULL},
    {"RD", 21, UNSUPPORTED, "Random"},
    {"CN", 22, AUTO, NULL},
    {"9K", 24, KEY_MOD, NULL},
    {"DS", 25, KEY_MOD, NULL},
    {"1K", 26, KEY_MOD, NULL},
    {"3K", 27, KEY_MOD, NULL},
    {"2K", 28, KEY_MOD, NULL},
    {"SV2", 29, SCORE_V2, NULL},
    {"MR", 30, MIRROR, NULL},
    {"10K", NO_BIT, KEY_MOD, NULL},
    {"AC", NO_BIT, NOTHING, NULL},
    {"CO", NO_BIT, NOTHING, NULL},
    {"CS", NO_BIT, NOTHING, NULL},
    {"MU", NO_BIT, NOTHING, NULL},
    {"DC", NO_BIT, SLOWER, NULL},
    {"CL", NO_BIT, CLASSIC, NULL},
    {"DA", NO_BIT, ADJUSTS_OD, NULL},
    {"HO", NO_BIT, NO_HOLDS, NULL},
    {"IN", NO_BIT, UNSUPPORTED, "Invert"},
    {"NR", NO_BIT, UNSUPPORTED, "No Release"},
    {"WU", NO_BIT, UNSUPPORTED, "Wind Up"},
    {"WD", NO_BIT, UNSUPPORTED, "Wind Down"},
    {"AS", NO_BIT, UNSUPPORTED, "Adaptive Speed"},
};

static void set_unsupported(nf_osu_mods *mods, const char *name)
{
    snprintf(mods->unsupported, sizeof mods->unsupported, "%.*s",
             (int)nf_utf8_fit(name, sizeof mods->unsupported - 1), name);
}

static double setting_or(const cJSON *settings, const char *key, double fallback)
{
    const cJSON *value = nf_json_member(settings, key);
    return cJSON_IsNumber(value) ? value->valuedouble : fallback;
}

// `settings` may be NULL.
static void apply_mod(const struct mod *mod, const cJSON *settings, nf_osu_replay *out)
{
    nf_osu_mods *mods = &out->mods;
    const mod_effect effect = mod->effect;
    mods->hard_rock |= effect == HARD_ROCK;
    mods->easy |= effect == EASY;
    mods->score_v2 |= effect == SCORE_V2;
    mods->classic |= effect == CLASSIC;
    mods->has_key_mod |= effect == KEY_MOD;
    mods->modifiers |= (effect == MIRROR ? NF_MIRROR : 0) | (effect == NO_HOLDS ? NF_NO_HOLDS : 0);
    out->is_auto |= effect == AUTO;
    if (effect == FASTER || effect == SLOWER) {
        mods->rate = setting_or(settings, "speed_change", effect == FASTER ? 1.5 : 0.75);
    } else if (effect == ADJUSTS_OD) {
        mods->od = setting_or(settings, "overall_difficulty", -1);
        if (mods->od > 10 || setting_or(settings, "overall_difficulty", 0) < 0) {
            set_unsupported(mods, "an OD outside 0 to 10");
        }
    } else if (effect == UNSUPPORTED) {
        set_unsupported(mods, mod->name);
    }
}

void nf_osu_set_stable_mods(uint32_t bits, nf_osu_replay *out)
{
    out->mods = (nf_osu_mods){.rate = 1, .od = -1};
    for (const struct mod *mod = known_mods; mod < known_mods + NF_COUNT(known_mods); mod++) {
        if (mod->bit != NO_BIT && bits >> mod->bit & 1) {
            apply_mod(mod, NULL, out);
        }
    }
}

static void apply_lazer_mod(const cJSON *entry, nf_osu_replay *out)
{
    const char *acronym = nf_json_member_text(entry, "acronym");
    for (const struct mod *mod = known_mods; mod < known_mods + NF_COUNT(known_mods); mod++) {
        if (nf_equal_nocase(mod->acronym, acronym)) {
            apply_mod(mod, nf_json_member(entry, "settings"), out);
            return;
        }
    }
    set_unsupported(&out->mods, *acronym ? acronym : "a mod with no name");
}

void nf_osu_read_lazer_mods(nf_osu_binary *in, nf_osu_replay *out)
{
    const size_t start = in->at;
    nf_text text = nf_osu_read_packed(in, MAX_JSON_BYTES, "lazer's details");
    if (text.count > 0) {
        nf_json json = nf_json_open_imported(in->name, &text, NULL);
        const cJSON *list = nf_json_member(json.root, "mods");
        if (!json.root) {
            nf_osu_binary_fail(in, start, "lazer's details", "are not JSON");
        } else if (cJSON_IsArray(list) && list->child) {
            nf_osu_set_stable_mods(0, out);
            for (const cJSON *entry = list->child; entry; entry = entry->next) {
                apply_lazer_mod(entry, out);
            }
        }
        nf_json_close(&json);
    }
    free(text.items);
}
