// Measures the game as a separate process: peak memory, idle CPU use and launch time.
#include "bench/bench.h"
#include "support/desktop.h"
#include "support/sound.h"

#include "os/clock.h"
#include "os/path.h"
#include "store/scores/scores.h"

#include <SDL.h>
#include <signal.h>
#include <time.h>

void show_blank_window(void)
{
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Init(SDL_INIT_VIDEO);
    SDL_CreateWindowAndRenderer(1280, 720, 0, &window, &renderer);
    for (; !SDL_QuitRequested(); SDL_Delay(16)) {
        SDL_RenderClear(renderer);
        SDL_RenderPresent(renderer);
    }
}

static double peak_after(process p, int seconds)
{
    nf_sleep(seconds * NF_SECOND);
    const double mib = peak_mib(p.id);
    kill(p.id, SIGTERM);
    finish_process(p);
    return mib;
}

void measure_play_memory(void)
{
    start_desktop();
    start_sound_server();
    use_opengl();
    const double blank = peak_after(start(keep(nf_path_resolve("/proc/self/exe")), "blank"), 2);
    const char *chart = NF_PROJECT "/charts/undertow.json";
    const double play =
        peak_after(start(NF_PROGRAM, "play", chart, "--chart", "4", "--autoplay"), 15);
    printf("memory at its peak: %.0f MiB in play, %.0f over a blank window\n", play, play - blank);
}

static double percent_of_a_core(pid_t id)
{
    enum { SECONDS = 8 };
    clockid_t clock;
    struct timespec used[2];
    assert_int_equal(clock_getcpuclockid(id, &clock), 0);
    clock_gettime(clock, &used[0]);
    nf_sleep(SECONDS * NF_SECOND);
    clock_gettime(clock, &used[1]);
    return ((double)(used[1].tv_sec - used[0].tv_sec) +
            (double)(used[1].tv_nsec - used[0].tv_nsec) / 1e9) *
           100 / SECONDS;
}

void time_idling(void)
{
    start_desktop();
    start_sound_server();
    use_opengl();
    const process game = start(NF_PROGRAM);
    nf_sleep(9 * NF_SECOND); // Until the welcome message has gone.
    const double focused = percent_of_a_core(game.id);
    xdotool("windowfocus", run("xdotool", "search", "--maxdepth", "0", "--name", "").out);
    nf_sleep(5 * NF_SECOND); // Until the audio device is closed.
    printf("idle in song select: %.1f%% of a core with its music, %.1f%% unfocused\n", focused,
           percent_of_a_core(game.id));
}

// Five charts of 800 notes.
static void write_stepfile(int number, nf_random *random)
{
    nf_text text = {0};
    nf_text_printf(&text, "#TITLE:Song %d;#ARTIST:Artist %d;#MUSIC:a.ogg;#BPMS:0=150;\n", number,
                   number % 97);
    for (int chart = 0; chart < 5; chart++) {
        nf_text_printf(&text, "#NOTES:dance-single::Edit:%d::\n", chart + 1);
        for (int row = 0; row < 800; row++) {
            nf_text_printf(&text, "%.4s\n%s", &"0001000"[nf_random_between(random, 0, 3)],
                           row % 16 == 15 && row < 799 ? ",\n" : "");
        }
        nf_text_add(&text, ";\n");
    }
    char *path = nf_string_printf("songs/Pack %d/Song %d/song.sm", number / 100, number);
    write_bytes(path, text.items, text.count);
    free(path);
    free(text.items);
}

// One play of 800 notes, stored again and again as if on 5,000 charts.
static void store_plays(int count, nf_random *random)
{
    nf_chart chart = steady_chart(800);
    nf_inputs inputs = random_inputs(random, &chart);
    const nf_play_options options = nf_play_options_default();
    nf_play play = nf_play_replay(&chart, &options, &inputs);
    const nf_saved_play summary = nf_saved_play_of(&play, nf_unix_time());
    nf_score_rows one = {0}, all = {0};
    NF_PUSH(one, nf_score_row_of(&play, &summary));
    for (int i = 0; i < count; i++) {
        NF_PUSH(all, one.items[0]);
        all.items[i].summary.id = i + 1;
        all.items[i].summary.unix_time -= INT64_C(1000) * (count - i);
        all.items[i].summary.chart_hash += (uint64_t)(i % 5000);
    }
    const nf_player_db db = nf_scores_db("home");
    assert_true(nf_scores_save_rows(&db, &all, &(int){0}, NULL));
    free(all.items);
    nf_score_rows_free(&one);
    nf_play_free(&play);
    free(inputs.items);
    nf_chart_free(&chart);
}

static void time_command(const char *label, const char *verb, const char *operand)
{
    const int64_t began_us = nf_wall_us();
    assert_int_equal(notefall("library", verb, operand).status, 0);
    printf("%s: %.2f s\n", label, nf_seconds(nf_wall_us() - began_us));
}

void time_launch(void)
{
    nf_random random = {1};
    measurements times = {0};
    for (int song = 0; song < 20000; song++) {
        write_stepfile(song, &random);
    }
    time_command("first scan of 100,000 charts", "add", "songs");
    time_command("scan with nothing changed", "scan", NULL);
    store_plays(50000, &random);
    time_library();
    start_desktop();
    start_sound_server();
    for (int turn = 0; turn < 7; turn++) {
        const int64_t began_us = nf_wall_us();
        const process game = start(NF_PROGRAM);
        // The Play button, which fades in once the list is there.
        while ((pixel_at(PLAY_BUTTON_X, PLAY_BUTTON_Y) >> 8 & 255) <= 0x50 &&
               nf_wall_us() - began_us < 10 * NF_SECOND) {
            nf_sleep(5 * NF_MS);
        }
        NF_PUSH(times, nf_seconds(nf_wall_us() - began_us));
        peak_after(game, 1);
    }
    printf("launch to song select, 100,000 charts and 50,000 plays: median %.2f s\n",
           percentile(&times, 50));
    free(times.items);
}

static void time_song(const char *name, int format, int minutes)
{
    write_clicks((click_track){"song", format, 44100, 2, 60.0 * minutes, 0.01, 0.5});
    fake_device r = fake_device_open();
    const int64_t opened_us = nf_wall_us();
    nf_seek_index *index = nf_seek_index_build("song", &(nf_progress){0});
    const int64_t began_us = nf_wall_us();
    const clock_t began_cpu = clock();
    fake_device_play(&r, (nf_track_spec){.path = "song",
                                         .index = index,
                                         .from_us = NF_SECOND * 60 * minutes * 9 / 10,
                                         .rate = 1});
    fake_device_run(&r, 0.01);
    double start_ms = (double)(nf_wall_us() - began_us) / NF_MS;
    const double cpu_ms = 1000.0 * (double)(clock() - began_cpu) / CLOCKS_PER_SEC;
    fake_device_close(&r);
    nf_seek_index_destroy(index);
    printf("%s: indexed in %.0f ms\n", name, (double)(began_us - opened_us) / NF_MS);

    write_json("c.json",
               keep(nf_string_printf(
                   "{'audio': 'song', 'notes': [{'time': 0, 'lane': 0}, {'time': %d, 'lane': 0}]}",
                   60 * minutes)));
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    process game = start(NF_PROGRAM, "play", "c.json");

    printf("%s, %2d min: first sound from 90%% in after %.1f ms (%.1f of CPU); "
           "the game peaks at %.1f MiB\n",
           name, minutes, start_ms, cpu_ms, peak_after(game, 5));
}

void time_songs(void)
{
    for (int i = 0; i < 4; i++) {
        time_song(i < 2 ? "OGG" : "MP3", i < 2 ? VORBIS : MP3, i % 2 ? 60 : 1);
    }
}
