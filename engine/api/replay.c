#include "api/play_internal.h"

#include "files/song_file.h"
#include "formats/replay/replay.h"
#include "os/c_locale.h"

#include <stdlib.h>

const char *notefall_play_write_replay(notefall_play *play)
{
    const nf_play *so_far = &play->player.play;
    nf_locale *locale = nf_c_locale_enter();
    // A caller's times go further than a replay's may, but no note is out there.
    const int64_t limit_us = NF_MAX_TIME_US + 60 * NF_SECOND;
    nf_inputs inputs = so_far->inputs;
    NF_CLONE_ITEMS(inputs);
    NF_EACH (nf_input, input, inputs) {
        input->time_us = NF_CLAMP(input->time_us, -limit_us, limit_us);
    }
    nf_play finished = nf_play_replay(so_far->chart, &so_far->options, &inputs);
    free(play->replay.items);
    play->replay = nf_report_write(&finished, play->chart->number);
    nf_play_free(&finished);
    free(inputs.items);
    nf_c_locale_leave(locale);
    return play->replay.items;
}

// The command line only warns of other notes, but a play has no way to give a warning.
static bool check_fit(const nf_replay *replay, const char *name, const nf_chart *chart,
                      nf_problems *problems)
{
    const size_t warnings = problems->counts[NF_WARNING];
    return nf_replay_fits(replay, chart, problems) &&
           (problems->counts[NF_WARNING] == warnings ||
            nf_fail(problems, name, "this was recorded on other notes than the chart has"));
}

static notefall_play *start_replay(const notefall_song *song, const char *name,
                                   const nf_replay *replay, nf_problems *problems)
{
    const notefall_chart *chart = notefall_song_chart(
        song, nf_song_choose(nf_api_song_charts(song), name, replay->chart, problems));
    nf_player_spec spec = {
        .options = replay->options, .source = NF_INPUT_REPLAY, .replay = &replay->inputs};
    // A replay carries any rules that are not built in, so it never gets to name a file.
    if (!chart || (replay->ruleset && !nf_api_built_in_ruleset(replay->ruleset, chart->inner,
                                                               &spec.options.rules, problems))) {
        return NULL;
    }
    notefall_play *play = nf_api_start_play(chart, spec, problems);
    if (play && !check_fit(replay, name, play->chart->inner, problems)) {
        notefall_play_destroy(play);
        return NULL;
    }
    return play;
}

notefall_play *notefall_play_read_replay(const notefall_song *song, const char *name,
                                         const void *bytes, size_t size, notefall_error **error)
{
    nf_locale *locale = nf_c_locale_enter();
    nf_problems problems = {0};
    nf_text text = {0};
    nf_replay replay = {0};
    const bool is_read =
        nf_api_copy_bytes(name, bytes, size, NF_MAX_REPORT_MIB, &text, &problems) &&
        nf_replay_read(name, &text, &replay, &problems);
    notefall_play *play = is_read ? start_replay(song, name, &replay, &problems) : NULL;
    nf_replay_free(&replay);
    free(text.items);
    nf_api_finish(play != NULL, &problems, error);
    nf_c_locale_leave(locale);
    return play;
}
