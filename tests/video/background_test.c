// Which frame a background shows at each song time, from real video files.
#include "support/game.h"
#include "support/sound.h"
#include "support/videos.h"

#include "os/file.h"
#include "platform/gfx/image.h"
#include "screens/play/play_state.h"
#include "video/layer_stream.h"

#define FRAME_US (NF_SECOND / COUNTER_FPS)
#define TARGET ((nf_layer_target){{COUNTER_W, COUNTER_H, true, false}, .brightness = 1})
enum { NOTHING = -1 };

typedef struct fixture {
    nf_background_media media;
    nf_layer_stream *stream;
    nf_problems problems;
    int shown;
} fixture;

static fixture *open_fixture(const char *video, bool is_exact)
{
    fixture *f = NF_NEW(fixture);
    nf_chart chart = chart_from(keep(nf_string_printf("'notes': [], 'video': %s", video)));
    f->media = nf_background_media_load(&chart, "c.json", true, &(nf_progress){0}, &f->problems);
    f->stream = nf_layer_stream_create(&f->media, NF_LAYER_BACKGROUND, is_exact);
    f->shown = NOTHING;
    nf_chart_free(&chart);
    return f;
}

// Returns its warnings.
static const char *close_fixture(fixture *f)
{
    nf_text messages = take_problems(&f->problems);
    nf_text_add(&messages, "");
    nf_layer_stream_destroy(f->stream);
    nf_background_media_free(&f->media);
    free(f);
    return keep(messages.items);
}

static int frame_at(fixture *f, int64_t song_us)
{
    const nf_bitmap *picture = nf_layer_stream_next(f->stream, song_us, TARGET, &f->problems);
    if (picture) {
        f->shown = picture->w ? read_counter(picture->pixels.items, picture->w, 255) : NOTHING;
    }
    return f->shown;
}

TEST(the_frame_depends_on_the_time_alone_in_every_format)
{
    static const char *const files[][2] = {
        {"v.mp4", "-c:v libx264 -g 30 -bf 3"},
        {"open.mp4", "-c:v libx264 -g 20 -x264opts open-gop=1"},
        {"v.avi", "-c:v mpeg4 -g 12 -bf 2"},
        {"h264.avi", "-c:v libx264 -g 25"},
        {"v.flv", "-c:v flv -g 25"},
        // Noise, or one timestamp would have to do for dozens of frames.
        {"v.mpg", "-g 15 -bf 2 -q:v 2 -vf noise=alls=30:allf=t"},
        {"v.m2v", "-g 15 -bf 2"},
        {"v.wmv", "-c:v wmv2 -g 25"},
        {"v.mkv", "-c:v libx264 -g 25"},
        {"v.webm", "-c:v libvpx -g 25"},
        {"v.ogv", "-g 25"}};
    nf_random random = {7};
    for (size_t i = 0; i < NF_COUNT(files); i++) {
        write_counter_video(files[i][0], files[i][1]);
        fixture *f = open_fixture(keep(nf_string_printf("'%s'", files[i][0])), true);
        for (int step = 0; step < 2 * COUNTER_FRAMES; step++) { // In order, and then at random.
            const int64_t want =
                step < COUNTER_FRAMES ? step : nf_random_between(&random, 0, COUNTER_FRAMES - 1);
            const int got = frame_at(f, want * FRAME_US + (step % 2 ? 0 : FRAME_US - 10));
            if (got != want) {
                fail_msg("%s, step %d: frame %d, not %d", files[i][0], step, got, (int)want);
            }
        }
        assert_int_equal(frame_at(f, COUNTER_FRAMES * FRAME_US), NOTHING);
        assert_int_equal(frame_at(f, 0), 0);
        assert_int_equal(frame_at(f, 3600 * NF_SECOND), NOTHING);
        assert_string_equal(close_fixture(f), "");
    }
}

TEST(a_change_has_its_start_its_rate_and_its_end)
{
    static const int cases[][2] = {{999, NOTHING},   {1000, 0},  {1500, 25},      {2999, 99},
                                   {3000, 0},        {9500, 25}, {10000, 0},      {19000, 99},
                                   {20000, NOTHING}, {1020, 1},  {-5000, NOTHING}};
    write_counter_video("V.mp4", "");
    fixture *f = open_fixture("[{'time': 1, 'file': 'v.avi', 'rate': 2, 'end': 'loop'},"
                              " {'time': 10, 'file': 'v.mp4', 'end': 'stay'},"
                              " {'time': 20, 'file': ''}]",
                              true);
    for (size_t i = 0; i < NF_COUNT(cases); i++) {
        assert_int_equal(frame_at(f, cases[i][0] * NF_MS), cases[i][1]);
    }
    assert_string_equal(close_fixture(f), "");
}

TEST(the_thread_follows_pauses_and_seeks_and_never_runs_ahead)
{
    static const int frames[] = {0, 1, 2, 3, 60, 61, 10, 11, 99, 5};
    write_counter_video("v.mp4", "-g 30");
    fixture *f = open_fixture("'v.mp4'", false);
    for (size_t i = 0; i < NF_COUNT(frames); i++) {
        await(frame_at(f, frames[i] * FRAME_US) == frames[i]);
        nf_sleep(20 * NF_MS);
        assert_int_equal(frame_at(f, frames[i] * FRAME_US + 100), frames[i]);
    }
    assert_string_equal(close_fixture(f), "");
}

static const char *warning_for(const char *name)
{
    fixture *f = open_fixture(keep(nf_string_printf("'%s'", name)), true);
    assert_int_equal(frame_at(f, NF_SECOND), NOTHING);
    assert_int_equal(f->problems.counts[NF_ERROR], 0);
    return close_fixture(f);
}

TEST(a_missing_or_broken_video_is_a_warning)
{
    write_json("text.mp4", "This is no video.");
    write_json("empty.avi", "");
    write_json("text.png", "Nor is this a picture.");
    assert_contains(warning_for("gone.mp4"), "the video \"gone.mp4\" was not found");
    assert_contains(warning_for("text.mp4"), "text.mp4: warning: this is not a video");
    assert_contains(warning_for("empty.avi"), "empty.avi: warning: this is not a video");
    assert_contains(warning_for("text.png"), "text.png: warning: this is not a PNG");
}

// An empty file of the library's name, found first, makes loading it fail.
TEST(without_ffmpeg_a_video_is_a_warning_and_an_export_an_error)
{
    write_counter_video("v.mp4", "");
    write_json("c.json", "{'sounds': [], 'video': 'v.mp4', 'notes': [{'time': 1, 'lane': 0}]}");
    for (int version = 5; version < 20; version++) {
        write_json(keep(nf_string_printf("lib/libswscale.so.%d", version)), "");
    }
    const result drawn = run("env", "LD_LIBRARY_PATH=lib", NF_PROGRAM, "render", "c.json", "--at",
                             "1", "--out", "r.png");
    assert_int_equal(drawn.status, 0);
    assert_contains(drawn.err, "warning: this video is not shown, because FFmpeg is not installed");
    const result made =
        run("env", "LD_LIBRARY_PATH=lib", NF_PROGRAM, "video", "c.json", "--out", "o.mp4");
    assert_int_equal(made.status, 1);
    assert_contains(made.err, "making a video needs FFmpeg");
}

TEST(a_video_that_is_cut_short_plays_as_far_as_it_goes)
{
    write_counter_video("v.mp4", "-g 10 -movflags +faststart");
    nf_text bytes = {0};
    assert_true(nf_file_read("v.mp4", 1, &bytes, NULL));
    write_bytes("v.mp4", bytes.items, bytes.count * 3 / 4);
    free(bytes.items);
    fixture *f = open_fixture("'v.mp4'", true);
    assert_int_equal(frame_at(f, 99 * FRAME_US), NOTHING);
    assert_int_equal(frame_at(f, 12 * FRAME_US), 12);
    close_fixture(f);
}

TEST(a_playlist_reaches_no_other_file)
{
    write_counter_video("real.ts", "");
    write_json("list.mp4", "ffconcat version 1.0\nfile real.ts\n");
    write_json("stream.mp4", "#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXT-X-MEDIA-SEQUENCE:0\n"
                             "#EXTINF:4,\nreal.ts\n#EXT-X-ENDLIST\n");
    assert_contains(warning_for("list.mp4"), "this is not a video");
    assert_contains(warning_for("stream.mp4"), "this is not a video");
}

// ---- On the screen

// Its left half is `left`, and its right half `right`.
static void write_picture(const char *path, int side, Uint32 left, Uint32 right)
{
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, side, side, 24, SDL_PIXELFORMAT_BGR24);
    SDL_FillRect(picture, NULL, right);
    SDL_FillRect(picture, &(SDL_Rect){0, 0, side / 2, side}, left);
    assert_int_equal(SDL_SaveBMP(picture, path), 0);
    SDL_FreeSurface(picture);
}

// The percentage of a render's pixels that are of this colour.
static double share_of(Uint32 rgb, const char *at, const char *inputs)
{
    const result drawn =
        inputs ? notefall("render", "c.bms", "--at", at, "--out", "r.png", "--inputs", inputs)
               : notefall("render", "c.bms", "--at", at, "--out", "r.png");
    assert_string_equal(drawn.err, "");
    SDL_Surface *picture = nf_image_read_background("r.png", NULL);
    assert_non_null(picture);
    const Uint32 *pixels = picture->pixels;
    const int all = picture->w * picture->h;
    int count = 0;
    for (int i = 0; i < all; i++) {
        count += (pixels[i] & 0xFFFFFF) == rgb;
    }
    SDL_FreeSurface(picture);
    return 100.0 * count / all;
}

TEST(a_bga_is_seen_whole_with_its_overlay_and_its_miss_picture)
{
    enum { RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF };
    write_picture("base.bmp", 256, RED, RED);
    write_picture("over.bmp", 256, 0, GREEN);
    write_picture("miss.bmp", 512, BLUE, BLUE);
    write_json("none.json", "{'inputs': []}");
    write_json("c.bms", "#BPM 240\n#BMP00 miss.bmp\n#BMP01 base.bmp\n#BMP02 over.bmp\n"
                        "#00104:01\n#00207:02\n#00311:01\n#00511:01\n");
    assert_near(share_of(RED, "0.99", NULL), 0, 0);
    const double whole = share_of(RED, "1", NULL);
    assert_true(whole > 8);
    assert_near(share_of(RED, "2", NULL), whole / 2, 0.2);
    assert_near(share_of(GREEN, "2", NULL), whole / 2, 0.2);
    assert_near(share_of(BLUE, "3.4", NULL), 0, 0);
    assert_near(share_of(BLUE, "3.4", "none.json"), whole, 0.2);
    assert_near(share_of(BLUE, "4.5", "none.json"), 0, 0);
    write_json("home/settings.json", "{'videos': false}");
    assert_near(share_of(RED, "1", NULL), 0, 0);
}

// The lanes hide the middle bars.
static void assert_shows_frame_of_now(nf_app *app)
{
    enum { OUTER_BARS = 0xC3 };
    assert_true(nf_app_frame(app));
    const int64_t now_us = nf_play_state_stage(screen_state(app)).scene.now_us;
    const SDL_Surface *picture = the_picture();
    assert_int_equal(read_counter(picture->pixels, picture->w, OUTER_BARS),
                     (now_us + 2 * NF_SECOND) / FRAME_US % COUNTER_FRAMES & OUTER_BARS);
}

TEST(play_shows_the_frame_of_the_song_time_through_a_pause_and_a_restart)
{
    write_counter_video("v.mp4", "");
    write_clicks((click_track){"a.wav", WAV_16, 8000, 1, 12, 1, 1});
    write_json("home/settings.json", "{'background_dim': 0, 'reduce_motion': true}");
    write_json("c.json",
               "{'audio': 'a.wav', 'notes': [{'time': 2, 'lane': 0}, {'time': 11, 'lane': 0}],"
               " 'video': [{'time': -2, 'file': 'v.mp4', 'end': 'loop'}]}");
    nf_play_request request = {.path = "c.json", .options = nf_play_options_default()};
    request.options.rate = 1.3;
    nf_app *app = open_on_a_play(request);
    nf_play_state *screen = screen_state(app);
    for (int frame = 0; frame < 120; frame++) {
        if (frame == 60) {
            nf_play_state_pause(screen, nf_app_now(app));
            nf_play_state_resume(screen);
        } else if (frame == 90) {
            assert_true(nf_play_state_start(screen));
        }
        assert_shows_frame_of_now(app);
    }
    assert_true(nf_app_close(app));
}

// Such a frame is not cleared first.
TEST(a_frame_over_a_picture_keeps_nothing_of_the_one_before)
{
    static const char *const skins[] = {"bars", "circles", "arrows", "contrast"};
    write_picture("b.bmp", 64, 0x336699, 0x996633);
    write_clicks((click_track){"a.wav", WAV_16, 8000, 1, 4, 1, 1});
    write_json(
        "c.json",
        "{'audio': 'a.wav', 'background': 'b.bmp', 'keys': 7, 'notes': [{'time': 3, 'lane': 0}]}");
    for (size_t i = 0; i < NF_COUNT(skins); i++) {
        write_json("home/settings.json",
                   keep(nf_string_printf("{'skin': '%s', 'reduce_motion': true}", skins[i])));
        nf_app *app = open_on_a_play(
            (nf_play_request){.path = "c.json", .options = nf_play_options_default()});
        resize_window(app, 803 + 131 * (int)i, 601);
        assert_true(nf_app_frame(app));
        SDL_FillRect(the_picture(), NULL, 0xFF00FF);
        assert_true(nf_app_frame(app));
        assert_false(picture_has(app, NF_RGB(0xFF00FF), app->ui.bounds));
        assert_true(nf_app_close(app));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(the_frame_depends_on_the_time_alone_in_every_format),
        sandboxed(a_change_has_its_start_its_rate_and_its_end),
        sandboxed(the_thread_follows_pauses_and_seeks_and_never_runs_ahead),
        sandboxed(a_missing_or_broken_video_is_a_warning),
        sandboxed(without_ffmpeg_a_video_is_a_warning_and_an_export_an_error),
        sandboxed(a_video_that_is_cut_short_plays_as_far_as_it_goes),
        sandboxed(a_playlist_reaches_no_other_file),
        sandboxed(a_bga_is_seen_whole_with_its_overlay_and_its_miss_picture),
        sandboxed(play_shows_the_frame_of_the_song_time_through_a_pause_and_a_restart),
        sandboxed(a_frame_over_a_picture_keeps_nothing_of_the_one_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
