// A whole rhythm game on libnotefall, SDL2 and SDL2_mixer. docs/engine.md walks through it.
//     cc minigame.c $(pkg-config --cflags --libs notefall sdl2 SDL2_mixer) -o minigame
#include <SDL.h>
#include <SDL_mixer.h>
#include <notefall/notefall.h>
#include <stdio.h>

enum { WIDTH = 400, HEIGHT = 600, JUDGE_Y = 520, NOTE_H = 20, LANES = 9, MAX_SEEN = 512 };
enum { LEAD_IN_US = 1000000, FLASH_US = 150000 };

typedef struct game {
    const notefall_chart *chart;
    notefall_field *field;
    notefall_play *play;
    int keys;
    notefall_outcome latest[LANES]; // In each lane.
    int64_t bot_us;                 // How far autoplay has got,
    int bot_note;                   // the next note that it will play,
    notefall_note bot_held[LANES];  // and the last that it played in each lane.
} game;

// The lanes are on the home row, around the middle: D F J K for four, with Space for an odd one.
static SDL_Scancode key_of(const game *g, int lane)
{
    static const char *const row[LANES] = {"A", "S", "D", "F", "Space", "J", "K", "L", ";"};
    const int skip_space = g->keys % 2 == 0 && lane >= g->keys / 2;
    return SDL_GetScancodeFromName(row[LANES / 2 - g->keys / 2 + lane + skip_space]);
}

// Plays a millisecond at a time, so that the keys of all lanes reach the judge in time order.
static void autoplay(game *g, int64_t now_us)
{
    for (notefall_note n; g->bot_us <= now_us; g->bot_us += 1000) {
        while (notefall_chart_note(g->chart, g->bot_note, &n) && n.time_us <= g->bot_us) {
            const bool down = n.type != NOTEFALL_NOTE_MINE && n.type != NOTEFALL_NOTE_LIFT;
            notefall_play_key(g->play, g->bot_us, n.lane, down);
            g->bot_held[n.lane] = n;
            g->bot_note++;
        }
        for (int lane = 0; lane < g->keys; lane++) {
            const int64_t left_us = g->bot_held[lane].end_us - g->bot_us;
            const bool rolls = g->bot_held[lane].type == NOTEFALL_NOTE_ROLL && left_us > 200000;
            if (rolls ? g->bot_us % 50000 == 0 : left_us <= 0 && left_us > -1000) {
                notefall_play_key(g->play, g->bot_us, lane, rolls);
            }
        }
    }
}

static void fill(SDL_Renderer *out, Uint32 rgb, float x, double y, float w, double h)
{
    SDL_SetRenderDrawColor(out, rgb >> 16, rgb >> 8 & 255, rgb & 255, 255);
    SDL_RenderFillRectF(out, &(SDL_FRect){x, (float)y, w, (float)h});
}

static void draw(game *g, SDL_Renderer *out, int64_t now_us)
{
    static const Uint32 colours[] = {0xf0f0f8, 0x58b8f8, 0x68d888, 0xf05050, 0xf8c848}; // By type.
    const float w = (float)WIDTH / g->keys;
    fill(out, 0x14141e, 0, 0, WIDTH, HEIGHT);
    for (int lane = 0; lane < g->keys; lane++) {
        const notefall_outcome *latest = &g->latest[lane];
        if (latest->time_us && now_us - latest->time_us < FLASH_US) {
            const bool missed = latest->grade == notefall_play_grade_count(g->play) - 1;
            fill(out, missed ? 0x802030 : 0x305878, lane * w, JUDGE_Y, w, HEIGHT - JUDGE_Y);
        }
    }
    fill(out, 0x9090a8, 0, JUDGE_Y - 1, WIDTH, 2);

    const notefall_view view = {.now_us = now_us,
                                .speed = 0.8,
                                .judge_y = JUDGE_Y,
                                .dist = JUDGE_Y,
                                .top = -NOTE_H,
                                .bottom = HEIGHT + NOTE_H};
    notefall_sighting seen[MAX_SEEN];
    for (int i = notefall_field_notes(g->field, &view, seen, MAX_SEEN) - 1; i >= 0; i--) {
        notefall_note note;
        const notefall_note_state state = notefall_play_note_state(g->play, seen[i].note);
        if (state != NOTEFALL_STATE_DONE && notefall_chart_note(g->chart, seen[i].note, &note)) {
            const Uint32 rgb = state == NOTEFALL_STATE_PASSED ? 0x505060 : colours[note.type % 5];
            const double y = state == NOTEFALL_STATE_HELD ? JUDGE_Y : seen[i].y;
            fill(out, rgb, (note.lane + 0.3F) * w, seen[i].end_y, 0.4F * w, y - seen[i].end_y);
            fill(out, rgb, note.lane * w + 4, y - NOTE_H / 2.0, w - 8, NOTE_H);
        }
    }
    SDL_RenderPresent(out);
}

static void run(game *g, SDL_Window *window, SDL_Renderer *out, Mix_Music *music, bool bot)
{
    // The clock is the wall's, counted from the start of the music. The docs say what that costs.
    int64_t zero_us = (int64_t)SDL_GetTicks64() * 1000 + LEAD_IN_US;
    for (bool started = false; !notefall_play_is_finished(g->play); SDL_Delay(2)) {
        int64_t now_us = (int64_t)SDL_GetTicks64() * 1000 - zero_us;
        if (!started && now_us >= 0) {
            started = true;
            Mix_PlayMusic(music, 1);
            zero_us += now_us;
            now_us = 0;
        }
        for (SDL_Event e; SDL_PollEvent(&e);) {
            const bool is_key = (e.type == SDL_KEYDOWN || e.type == SDL_KEYUP) && !e.key.repeat;
            if (e.type == SDL_QUIT || (is_key && e.key.keysym.sym == SDLK_ESCAPE)) {
                return;
            }
            for (int lane = 0; is_key && !bot && lane < g->keys; lane++) {
                if (e.key.keysym.scancode == key_of(g, lane)) {
                    notefall_play_key(g->play, now_us, lane, e.type == SDL_KEYDOWN);
                }
            }
        }
        if (bot) {
            autoplay(g, now_us);
        }
        notefall_play_advance(g->play, now_us);
        for (notefall_outcome outcome; notefall_play_poll(g->play, &outcome);) {
            char title[80];
            g->latest[outcome.lane] = outcome;
            snprintf(title, sizeof title, "%s   x%d   %.2f%%",
                     notefall_play_grade_name(g->play, outcome.grade), notefall_play_combo(g->play),
                     notefall_play_accuracy(g->play));
            SDL_SetWindowTitle(window, title);
        }
        draw(g, out, now_us);
    }
}

// Returns what went wrong, or NULL.
static const char *play(const notefall_chart *chart, bool bot)
{
    const char *audio = notefall_chart_audio_path(chart);
    game g = {.chart = chart, .keys = notefall_chart_lane_count(chart), .bot_us = -LEAD_IN_US};
    if (!audio || g.keys > LANES) {
        return "this game needs a music file, and nine lanes at most";
    }
    SDL_Window *window;
    SDL_Renderer *out;
    Mix_Music *music;
    SDL_SetHint(SDL_HINT_AUDIO_RESAMPLING_MODE, "medium"); // The default one drifts.
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_AUDIO) || Mix_OpenAudio(44100, AUDIO_S16SYS, 2, 512) ||
        !(music = Mix_LoadMUS(audio)) ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &out)) {
        return SDL_GetError();
    }
    g.field = notefall_field_create(chart, true);
    g.play = notefall_play_create(chart, "standard", 1.0, NULL);
    run(&g, window, out, music, bot);
    printf("%.2f%%, grade %s, best combo %d\n", notefall_play_accuracy(g.play),
           notefall_play_letter(g.play), notefall_play_max_combo(g.play));
    notefall_play_destroy(g.play);
    notefall_field_destroy(g.field);
    Mix_FreeMusic(music);
    Mix_CloseAudio();
    SDL_DestroyRenderer(out);
    SDL_Quit();
    return NULL;
}

int main(int argc, char **argv)
{
    const bool bot = argc == 3 && SDL_strcmp(argv[2], "--autoplay") == 0;
    if (argc != 2 + bot) {
        fputs("usage: minigame CHART [--autoplay]\n", stderr);
        return 2;
    }
    notefall_error *error;
    notefall_song *song = notefall_song_open(argv[1], &error);
    const char *trouble =
        song ? play(notefall_song_chart(song, 0), bot) : notefall_error_message(error);
    if (error && notefall_error_line(error) > 0) {
        fprintf(stderr, "%s:%d: %s\n", argv[1], notefall_error_line(error), trouble);
    } else if (trouble) {
        fprintf(stderr, "%s: %s\n", argv[1], trouble);
    }
    notefall_error_free(error);
    notefall_song_close(song);
    return trouble != NULL;
}
