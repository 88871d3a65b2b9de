#include "formats/osu_replay/osu_replay.h"

#include "base/number.h"
#include "chart/modifiers.h"
#include "judge/builtin_rulesets.h"

#include <assert.h>

static const char *client_rules(const nf_osu_replay *replay)
{
    if (replay->is_lazer) {
        return replay->mods.classic && !replay->mods.score_v2 ? "osu-classic" : "osu";
    }
    return replay->mods.score_v2 ? "osu-stable-v2" : "osu-stable";
}

// The name says everything, so that a report or a stored score can find the rules again.
static nf_ruleset rules_of(const nf_osu_replay *replay, const nf_chart *chart)
{
    const nf_osu_mods *mods = &replay->mods;
    nf_text name = {0};
    nf_text_add(&name, client_rules(replay));
    if (mods->od >= 0) {
        nf_text_printf(&name, "-od%s", nf_format_decimal(fabs(mods->od), 2).text);
    }
    if (mods->hard_rock || mods->easy) {
        nf_text_add(&name, mods->hard_rock ? "-hr" : "-ez");
    }
    nf_ruleset rules;
    const bool exists = nf_ruleset_built_in(name.items, chart->osu_od, &rules);
    assert(exists);
    free(name.items);
    return rules;
}

// Key mods do nothing to a map made for mania, which is the only kind that we read. So one matters
// only if the play used more lanes than the chart has.
static bool check_lanes(const nf_osu_replay *replay, const nf_chart *chart, nf_problems *problems)
{
    NF_EACH (const nf_input, input, replay->inputs) {
        if (input->lane >= chart->keys) {
            return nf_fail(problems, replay->file,
                           "this play uses lane %d, and a %d-key chart has lanes 0 to %d%s",
                           input->lane, chart->keys, chart->keys - 1,
                           replay->mods.has_key_mod
                               ? "; a key mod on a converted map cannot be reproduced"
                               : "");
        }
    }
    return true;
}

bool nf_osu_replay_options(const nf_osu_replay *replay, const nf_chart *unmodified,
                           nf_play_options *out, nf_problems *problems)
{
    const nf_osu_mods *mods = &replay->mods;
    *out = nf_play_options_default();
    if (*mods->unsupported) {
        return nf_fail(problems, replay->file,
                       "this was played with %s, which cannot be reproduced", mods->unsupported);
    }
    if (mods->rate < NF_MIN_RATE || mods->rate > NF_MAX_RATE) {
        return nf_fail(problems, replay->file,
                       "this was played at a rate of %g, and rates go from %g to %g", mods->rate,
                       NF_MIN_RATE, NF_MAX_RATE);
    }
    out->rules = rules_of(replay, unmodified);
    out->rate = round(mods->rate * 1e6) / 1e6; // As a report will hold it.
    out->modifiers = mods->modifiers;
    return check_lanes(replay, unmodified, problems);
}

nf_inputs nf_osu_replay_inputs(const nf_osu_replay *replay, const nf_chart *chart)
{
    uint8_t mirrored[NF_MAX_KEYS];
    nf_lane_permutation(chart, NF_MIRROR, 0, mirrored);
    nf_inputs inputs = replay->inputs;
    NF_CLONE_ITEMS(inputs);
    NF_EACH (nf_input, input, inputs) {
        input->time_us += chart->osu_shift_us;
        // osu! mirrors every lane, and we leave a scratch lane where it is.
        if (replay->mods.modifiers & NF_MIRROR && input->lane < chart->keys) {
            input->lane = mirrored[chart->keys - 1 - input->lane];
        }
    }
    return inputs;
}
