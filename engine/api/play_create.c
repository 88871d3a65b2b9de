// Creating a play: checking its options, and making its own copy of a chart that they change.
#include "api/play_internal.h"

#include "chart/modifiers.h"
#include "files/ruleset_file.h"
#include "files/song_file.h"
#include "judge/builtin_rulesets.h"
#include "os/c_locale.h"
#include "os/path.h"

#include <stdlib.h>

NF_SAME_VALUE(NF_MIRROR, NOTEFALL_MODIFIER_MIRROR);
NF_SAME_VALUE(NF_SHUFFLE, NOTEFALL_MODIFIER_SHUFFLE);
NF_SAME_VALUE(NF_NO_HOLDS, NOTEFALL_MODIFIER_NO_HOLDS);
NF_SAME_VALUE(NF_NO_MINES, NOTEFALL_MODIFIER_NO_MINES);
NF_SAME_VALUE(NF_LIFE_GAUGE, NOTEFALL_MODIFIER_LIFE_GAUGE);

enum { PUBLIC_MODIFIERS = NF_MIRROR | NF_SHUFFLE | NF_NO_HOLDS | NF_NO_MINES | NF_LIFE_GAUGE };

bool nf_api_built_in_ruleset(const char *name, const nf_chart *chart, nf_ruleset *out,
                             nf_problems *problems)
{
    return nf_ruleset_built_in(name, chart->osu_od, out) ||
           nf_fail(problems, NULL,
                   "there is no ruleset \"%s\"; there are " NF_RULESET_NAMES ", and .json files",
                   name);
}

// Another game must not change with what is in its player's Notefall folder, so no name is looked
// up there.
static bool load_ruleset(const char *name, const nf_chart *chart, nf_ruleset *out,
                         nf_problems *problems)
{
    if (nf_equal_nocase(nf_path_extension(name), "json")) {
        return nf_ruleset_load(name, chart->osu_od, out, problems);
    }
    return nf_api_built_in_ruleset(name, chart, out, problems);
}

static bool convert_options(const notefall_play_options *given, const nf_chart *chart,
                            nf_play_options *out, nf_problems *problems)
{
    if (given->modifiers & ~(unsigned)PUBLIC_MODIFIERS) {
        return nf_fail(problems, NULL, "%u is not a set of modifiers", given->modifiers);
    }
    if (!nf_api_is_time(given->start_us) || given->start_us > NF_MAX_TIME_US) {
        return nf_fail(problems, NULL, "the start is out of range");
    }
    out->rate = nf_api_rate(given->rate);
    out->modifiers = given->modifiers;
    out->seed = given->seed;
    out->start_us = given->start_us < -NF_MAX_TIME_US ? -NF_FOREVER : given->start_us;
    return nf_api_check_rate(given->rate, problems) &&
           (!given->ruleset || load_ruleset(given->ruleset, chart, &out->rules, problems));
}

// A chart with random parts is read again, since the reader is what makes the draws. Its file holds
// no other chart.
static bool copy_chart(const notefall_chart *chart, uint64_t seed, nf_song *out,
                       nf_problems *problems)
{
    if (!chart->inner->is_seeded) {
        NF_PUSH(*out, nf_chart_copy(chart->inner));
        return true;
    }
    const nf_read_options how = {.seed = seed};
    const nf_read_result result = chart->bytes
                                      ? nf_song_parse(chart->path, chart->bytes, how, out, problems)
                                      : nf_song_read(chart->path, how, out, problems);
    return result == NF_READ_OK;
}

static bool modify_chart(notefall_play *play, const nf_play_options *options, nf_problems *problems)
{
    if (!copy_chart(play->chart, options->seed, &play->own, problems)) {
        return false;
    }
    nf_chart *own = &play->own.items[0];
    nf_title_by_default(own, play->chart->path);
    nf_chart_modify(own, options->modifiers, options->seed);
    play->modified = *play->chart;
    play->modified.inner = own;
    play->modified.is_modified = true;
    play->chart = &play->modified;
    return true;
}

notefall_play *nf_api_start_play(const notefall_chart *chart, nf_player_spec spec,
                                 nf_problems *problems)
{
    notefall_play *play = NF_NEW(notefall_play);
    play->chart = chart;
    spec.options.seed = nf_seed_if_used(chart->inner, spec.options.modifiers, spec.options.seed);
    if ((spec.options.modifiers & NF_NOTE_MODIFIERS || spec.options.seed) &&
        !modify_chart(play, &spec.options, problems)) {
        notefall_play_destroy(play);
        return NULL;
    }
    spec.chart = play->chart->inner;
    play->player = nf_player_make(&spec);
    return play;
}

static notefall_play *create(const notefall_chart *chart, const notefall_play_options *options,
                             nf_problems *problems)
{
    if (!chart) {
        nf_fail(problems, NULL, "there is no such chart");
        return NULL;
    }
    if (chart->is_modified) { // Its replay would not say what was done to it.
        nf_fail(problems, NULL, "this chart is another play's; give the song's own");
        return NULL;
    }
    nf_player_spec spec = {.options = nf_play_options_default(),
                           .source = options->autoplay ? NF_INPUT_AUTOPLAY : NF_INPUT_LIVE};
    return convert_options(options, chart->inner, &spec.options, problems)
               ? nf_api_start_play(chart, spec, problems)
               : NULL;
}

notefall_play_options notefall_play_default_options(void)
{
    return (notefall_play_options){.rate = 1, .start_us = -NOTEFALL_MAX_TIME_US};
}

notefall_play *notefall_play_create_with(const notefall_chart *chart,
                                         const notefall_play_options *options,
                                         notefall_error **error)
{
    nf_locale *locale = nf_c_locale_enter();
    nf_problems problems = {0};
    notefall_play *play = create(chart, options, &problems);
    nf_api_finish(play != NULL, &problems, error);
    nf_c_locale_leave(locale);
    return play;
}

notefall_play *notefall_play_create(const notefall_chart *chart, const char *ruleset, double rate,
                                    notefall_error **error)
{
    notefall_play_options options = notefall_play_default_options();
    options.ruleset = ruleset;
    options.rate = rate;
    return notefall_play_create_with(chart, &options, error);
}

void notefall_play_destroy(notefall_play *play)
{
    if (play) {
        nf_player_free(&play->player);
        nf_song_free(&play->own);
        free(play->replay.items);
        free(play);
    }
}

const notefall_chart *notefall_play_chart(const notefall_play *play)
{
    return play->chart;
}

notefall_play_options notefall_play_get_options(const notefall_play *play)
{
    const nf_play_options *options = &play->player.play.options;
    return (notefall_play_options){.ruleset = options->rules.name,
                                   .rate = options->rate,
                                   .modifiers = options->modifiers & PUBLIC_MODIFIERS,
                                   .seed = options->seed,
                                   .start_us = NF_MAX(options->start_us, -NOTEFALL_MAX_TIME_US),
                                   .autoplay = play->player.source != NF_INPUT_LIVE};
}
