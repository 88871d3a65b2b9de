// `notefall video` and the key on the results screen. The files are checked by decoding them with
// the ffmpeg program.
#include "support/game.h"
#include "support/plays.h"
#include "support/sound.h"
#include "support/videos.h"

#include "os/file.h"
#include "platform/gfx/image.h"

#include <signal.h>

#define SMALL "--size", "320x180"
enum { W = 320, H = 180 };

static void write_song(void)
{
    write_clicks((click_track){"a.wav", WAV_16, 44100, 2, 5, 0.5, 1});
    write_json("c.json", "{'title': 'Clicks', 'audio': 'a.wav', 'notes': [{'time': 1, 'lane': 0},"
                         " {'time': 1.6, 'lane': 1, 'length': 1}, {'time': 3, 'lane': 3}]}");
}

// `options` are ffmpeg's. The caller frees the bytes.
static nf_text decode(const char *options)
{
    const char *command = keep(nf_string_printf("ffmpeg -v error -y -i v.mp4 %s raw", options));
    const result decoded = run("sh", "-c", command);
    assert_string_equal(decoded.err, "");
    nf_text bytes = {0};
    assert_true(nf_file_read("raw", 256, &bytes, NULL));
    return bytes;
}

// Each click is timed by the middle of its energy.
static void assert_clicks(const double *want, size_t count)
{
    nf_text bytes = decode("-vn -ac 1 -f f32le");
    size_t heard = 0;
    double energy = 0;
    double moment = 0;
    for (size_t i = 0, quiet = 0; i < bytes.count / sizeof(float); i++) {
        float sample;
        memcpy(&sample, bytes.items + i * sizeof sample, sizeof sample);
        quiet = fabsf(sample) > 0.05F ? 0 : quiet + 1;
        energy += quiet ? 0 : sample * sample;
        moment += quiet ? 0 : (double)i * sample * sample;
        if (quiet == NF_MIX_RATE / 50 && energy > 0) {
            assert_true(heard < count);
            assert_near(moment / energy / NF_MIX_RATE, want[heard], 0.0002);
            heard++;
            energy = moment = 0;
        }
    }
    assert_int_equal(heard, count);
    free(bytes.items);
}

TEST(the_music_is_in_time_from_any_start_and_at_any_rate)
{
    needs_posix();
    write_song();
    assert_int_equal(notefall("video", "c.json", "--out", "v.mp4", SMALL, "--fps", "10").status, 0);
    assert_clicks((double[]){0.5, 1.5, 2.5, 3.5, 4.5}, 5);
    notefall("video", "c.json", "--out", "v.mp4", SMALL, "--start", "1.234", "--end", "3");
    assert_clicks((double[]){0.266, 1.266}, 2);
    write_json("home/settings.json", "{'keep_pitch': false}");
    write_json("in.json", "{'rate': 1.25, 'inputs': []}");
    notefall("video", "c.json", "--out", "v.mp4", SMALL, "--inputs", "in.json", "--start", "-1",
             "--end", "3", "--fps", "29.97");
    assert_clicks((double[]){1.2, 2, 2.8}, 3);
}

TEST(keysounds_are_heard_when_their_keys_were_pressed)
{
    needs_posix();
    write_clicks((click_track){"k.wav", WAV_16, 48000, 1, 0.5, 0.3, 1});
    write_json("c.json", "{'sounds': ['k.wav'], 'notes': [{'time': 1, 'lane': 0},"
                         " {'time': 2, 'lane': 0}, {'time': 3, 'lane': 0}], 'cues': ["
                         " {'time': 1, 'lane': 0, 'sound': 0}, {'time': 2, 'lane': 0, 'sound': 0},"
                         " {'time': 2.5, 'sound': 0}, {'time': 3, 'lane': 0, 'sound': 0}]}");
    write_json("in.json", "{'inputs': [{'time': 1.03, 'lane': 0, 'down': true},"
                          " {'time': 1.1, 'lane': 0, 'down': false},"
                          " {'time': 2.98, 'lane': 0, 'down': true}]}");
    notefall("video", "c.json", "--out", "v.mp4", SMALL, "--fps", "5");
    assert_clicks((double[]){1.3, 2.3, 2.8, 3.3}, 4);
    // The first key is before the start, but its sound is not over. The second note is missed.
    notefall("video", "c.json", "--out", "v.mp4", SMALL, "--fps", "5", "--inputs", "in.json",
             "--start", "1.2");
    assert_clicks((double[]){0.13, 1.6, 2.08}, 3);
}

// The mean difference in a channel, of 255.
static double difference(const SDL_Surface *picture, const nf_text *frames, size_t n)
{
    const uint8_t *a = picture->pixels;
    const uint8_t *b = (const uint8_t *)frames->items + n * W * H * 4;
    double sum = 0;
    for (int i = 0; i < W * H * 4; i++) {
        sum += i % 4 < 3 ? abs(a[i] - b[i]) : 0;
    }
    return sum / (W * H * 3);
}

TEST(each_frame_is_what_render_gives_in_its_own_colours)
{
    needs_posix();
    write_song();
    SDL_Surface *red = SDL_CreateRGBSurfaceWithFormat(0, 64, 64, 24, SDL_PIXELFORMAT_BGR24);
    SDL_FillRect(red, NULL, 0xE02040);
    SDL_SaveBMP(red, "red.bmp");
    SDL_FreeSurface(red);
    write_json("c.json",
               keep(nf_string_printf("{'background': 'red.bmp', %s", contents("c.json") + 1)));
    write_json("home/settings.json", "{'background_dim': 0}");
    notefall("video", "c.json", "--out", "v.mp4", SMALL, "--start", "0.7", "--end", "1.7", "--fps",
             "30");
    nf_text frames = decode("-an -pix_fmt bgr0 -f rawvideo");
    assert_int_equal(frames.count, 30 * W * H * 4);
    for (size_t n = 1; n < 29; n += 9) {
        notefall("render", "c.json", "--out", "r.png", SMALL, "--at",
                 nf_format_decimal(0.7 + (double)n / 30, 6).text);
        SDL_Surface *picture = nf_image_read_background("r.png", NULL);
        assert_non_null(picture);
        assert_true(difference(picture, &frames, n) < 5);
        assert_true(difference(picture, &frames, n) < difference(picture, &frames, n - 1));
        assert_true(difference(picture, &frames, n) < difference(picture, &frames, n + 1));
        SDL_FreeSurface(picture);
    }
    const uint8_t *corner = (const uint8_t *)frames.items;
    assert_near(corner[2], 0xE0, 4);
    assert_near(corner[1], 0x20, 4);
    assert_near(corner[0], 0x40, 4);
    free(frames.items);
    const char *streams = run("ffprobe", "-v", "error", "-of", "csv", "-show_entries",
                              "stream=codec_name,pix_fmt,color_space", "v.mp4")
                              .out;
    assert_string_equal(streams, "stream,h264,yuv420p,bt709\nstream,aac\n");
}

#ifndef _WIN32
static bool has_temporary_file(const char *folder)
{
    nf_strings names = {0};
    nf_folder_list(folder, &names, NULL);
    bool found = false;
    NF_EACH (char *, name, names) {
        found |= strstr(*name, ".tmp") != NULL;
    }
    nf_strings_free(&names);
    return found;
}

static result interrupt_export(int signal_number)
{
    const process exporter =
        start(NF_PROGRAM, "video", "c.json", "--out", "out/v.mp4", "--end", "9000");
    await(has_temporary_file("out"));
    kill(exporter.id, signal_number);
    return finish_process(exporter);
}

TEST(an_export_that_is_cut_short_leaves_the_old_file)
{
    write_song();
    write_json("out/v.mp4", "old");
    const result stopped = interrupt_export(SIGINT);
    assert_int_equal(stopped.status, 1);
    assert_contains(stopped.err, "interrupted");
    assert_false(has_temporary_file("out"));
    const result full =
        run("sh", "-c", "ulimit -f 8; exec \"$0\" video c.json --out out/v.mp4 --size 320x180",
            NF_PROGRAM);
    assert_int_equal(full.status, 1);
    assert_contains(full.err, "out/v.mp4: error: cannot write it: File too large");
    assert_false(has_temporary_file("out"));
    assert_int_equal(interrupt_export(SIGKILL).status, 128 + SIGKILL);
    assert_string_equal(contents("out/v.mp4"), "old");
}
#endif

TEST(what_cannot_be_done_is_refused)
{
    write_song();
    write_json("in.json", "{'inputs': []}");
    assert_contains(notefall("video", "c.json", "--out", "c.json").err, "the file being read");
    assert_contains(notefall("video", "c.json", "--out", "a.wav").err, "made from this file");
    assert_contains(notefall("video", "c.json", "--out", "in.json", "--inputs", "in.json").err,
                    "made from this file");
    assert_contains(notefall("video", "c.json", "--out", ".").err, "must go to a file");
    assert_contains(notefall("video", "c.json", "--out", "no/v.mp4").err, "cannot write it");
    assert_contains(notefall("video", "c.json", "--out", "v.mp4", "--start", "2", "--end", "2").err,
                    "would be empty");
    assert_int_equal(notefall("video", "c.json", "--out", "v.mp4", "--size", "321x180").status, 2);
    assert_false(exists("v.mp4"));
}

static nf_app *open_on_results(nf_app *app, const char *last_note)
{
    write_clicks((click_track){"a.wav", WAV_16, 8000, 1, 2, 1, 1});
    write_json("c.json",
               keep(nf_string_printf("{'title': 'A/B', 'difficulty': 'Easy', 'audio': 'a.wav',"
                                     " 'notes': [{'time': %s, 'lane': 0}]}",
                                     last_note)));
    start_play(app, (nf_play_request){.path = "c.json", .options = nf_play_options_default()});
    play_to_results(app, (play_style){0});
    return app;
}

TEST(a_key_on_the_results_makes_a_video_and_says_where)
{
    nf_app *app = open_on_results(open_game(), "0.5");
    type_keys(app, "shift+F7");
    run_until(app, strstr(words_on_screen(app), "Your video is ready"));
    assert_contains(words_on_screen(app), "A_B - Easy 100.00.mp4");
    assert_true(nf_file_stat("home/videos/A_B - Easy 100.00.mp4").size > 10000);
    type_keys(app, "Escape");
    run_to_screen(app, "results");
    assert_true(nf_app_close(app));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(the_music_is_in_time_from_any_start_and_at_any_rate),
        sandboxed(keysounds_are_heard_when_their_keys_were_pressed),
        sandboxed(each_frame_is_what_render_gives_in_its_own_colours),
#ifndef _WIN32
        sandboxed(an_export_that_is_cut_short_leaves_the_old_file),
#endif
        sandboxed(what_cannot_be_done_is_refused),
        sandboxed(a_key_on_the_results_makes_a_video_and_says_where),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
