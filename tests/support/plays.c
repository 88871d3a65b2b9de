#include "support/plays.h"

#include "judge/autoplay.h"
#include "screens/play/play_state.h"
#include "store/scores/scores.h"

nf_inputs inputs_in_style(const nf_chart *chart, const nf_play_options *options, play_style style)
{
    nf_inputs inputs = nf_autoplay(chart, options);
    nf_random random = {1};
    NF_EACH (nf_input, input, inputs) {
        for (int i = 0; i < 4; i++) {
            input->time_us +=
                nf_random_between(&random, -style.scatter_ms, style.scatter_ms) * NF_MS / 4;
        }
        input->time_us += style.late_lanes >> input->lane & 1 ? style.late_ms * NF_MS : 0;
    }
    nf_inputs_sort(&inputs);
    return inputs;
}

void play_to_results(nf_app *app, play_style style)
{
    run_to_screen(app, "play");
    nf_player *player = &((nf_play_state *)screen_state(app))->session.players.items[0];
    nf_inputs inputs = inputs_in_style(player->play.chart, &player->play.options, style);
    nf_play_feed(&player->play, &inputs, 0, NF_FOREVER);
    free(inputs.items);
    nf_play_advance(&player->play, NF_FOREVER);
    player->summary.last_us = -10 * NF_SECOND; // No need to wait for the music.
    run_to_screen(app, "results");
}

void store_bundled_play(const char *file_name, int number, nf_play_options options,
                        play_style style, int64_t unix_time)
{
    nf_song song = {0};
    assert_int_equal(nf_song_read(keep(nf_string_printf(NF_PROJECT "/charts/%s", file_name)),
                                  (nf_read_options){0}, &song, NULL),
                     NF_READ_OK);
    const nf_chart *chart = &song.items[number - 1];
    nf_inputs inputs = inputs_in_style(chart, &options, style);
    nf_play play = nf_play_replay(chart, &options, &inputs);
    const nf_player_db db = nf_scores_db("home");
    const nf_saved_play summary = nf_saved_play_of(&play, unix_time);
    assert_true(nf_scores_save(&db, &play, &summary, NULL));
    nf_play_free(&play);
    free(inputs.items);
    nf_song_free(&song);
}
