// The game closes the audio device while idle and unfocused. SDL's disk driver is the device.
#include "support/game.h"

#include "screens/play/play_state.h"
#include "screens/select/select_screen.h"

static void set_focus(nf_app *app, bool has)
{
    SDL_PushEvent(&(SDL_Event){
        .window = {.type = SDL_WINDOWEVENT,
                   .event = has ? SDL_WINDOWEVENT_FOCUS_GAINED : SDL_WINDOWEVENT_FOCUS_LOST}});
    nf_app_frame(app);
}

// Whether the device is suspended, and the mixer renders nothing for three frames.
static bool is_audio_suspended(nf_app *app)
{
    const int64_t rendered_us = nf_mixer_last_render_us(app->sound.mixer);
    for (int frame = 0; frame < 3; frame++) {
        nf_app_frame(app);
    }
    return nf_audio_device_is_pending(app->sound.device) &&
           nf_mixer_last_render_us(app->sound.mixer) == rendered_us;
}

static nf_app *open_and_wait_for_suspend(void)
{
    setenv("SDL_AUDIODRIVER", "disk", 1);
    nf_app *app = open_game_in_real_time();
    nf_app_begin(app, nf_select_screen(app, NULL, 0));
    run_until(app, nf_mixer_stream(app->sound.mixer));
    set_focus(app, false);
    run_until(app, is_audio_suspended(app));
    assert_false(SDL_WasInit(SDL_INIT_AUDIO));
    return app;
}

TEST(starting_a_song_reopens_the_suspended_device)
{
    nf_app *app = open_and_wait_for_suspend();
    set_focus(app, true);
    type_keys(app, "Return");
    run_to_screen(app, "play");
    const nf_play_state *playing = screen_state(app);
    run_until(app,
              playing->session.clock.now_us > 0 && !nf_audio_device_is_pending(app->sound.device));
    assert_false(nf_session_is_paused(&playing->session));
    assert_true(SDL_WasInit(SDL_INIT_AUDIO));
    assert_string_not_equal(nf_audio_device_name(app->sound.device), "");
    assert_true(nf_app_close(app));
}

TEST(a_device_lost_while_suspended_is_reopened_when_it_returns)
{
    nf_app *app = open_and_wait_for_suspend();
    setenv("SDL_DISKAUDIOFILE", "later/out.raw", 1);
    set_focus(app, true);
    run_until(app, nf_audio_device_is_lost(app->sound.device));
    write_bytes("later/other", "", 0);
    run_until(app, !nf_audio_device_is_lost(app->sound.device));
    assert_string_not_equal(nf_audio_device_name(app->sound.device), "");
    assert_true(nf_app_close(app));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(starting_a_song_reopens_the_suspended_device),
        sandboxed(a_device_lost_while_suspended_is_reopened_when_it_returns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
