// A whole rhythm game on libnotefall and notefall-sdl. docs/engine.md walks through it.
//     cc minigame.c $(pkg-config --cflags --libs notefall-sdl sdl2) -o minigame
#include <notefall/notefall.h>
#include <notefall/sdl.h>

#include <SDL.h>
#include <stdio.h>

enum { WIDTH = 400, HEIGHT = 600, JUDGE_Y = 520, NOTE_H = 20, MAX_LANES = 9, MAX_VISIBLE = 512 };

typedef struct game {
    SDL_Window *window;
    SDL_Renderer *renderer;
    notefall_clock *clock;
    notefall_play *play;
    notefall_field *field;
    const notefall_chart *chart;
    int lanes, fps;
    bool autoplay;
} game;

// The lanes are on the home row, around the middle: D F J K for four, with Space for an odd one.
static SDL_Scancode key_of(const game *g, int lane)
{
    static const char *const row[MAX_LANES] = {"A", "S", "D", "F", "Space", "J", "K", "L", ";"};
    const int skips_space = g->lanes % 2 == 0 && lane >= g->lanes / 2;
    return SDL_GetScancodeFromName(row[MAX_LANES / 2 - g->lanes / 2 + lane + skips_space]);
}

// Handles events until the next frame is due. Returns false to quit.
static bool handle_events(game *g, Uint64 due_ms)
{
    for (SDL_Event e; SDL_WaitEventTimeout(&e, SDL_max((int)(due_ms - SDL_GetTicks64()), 0));) {
        const bool is_key = (e.type == SDL_KEYDOWN || e.type == SDL_KEYUP) && !e.key.repeat;
        if (e.type == SDL_QUIT || (is_key && e.key.keysym.sym == SDLK_ESCAPE)) {
            return false;
        }
        for (int lane = 0; is_key && lane < g->lanes; lane++) {
            if (e.key.keysym.scancode == key_of(g, lane)) {
                const int64_t time_us = notefall_clock_event_time(g->clock, &e);
                notefall_play_key(g->play, time_us, lane, e.type == SDL_KEYDOWN);
            }
        }
    }
    return true;
}

static void update(game *g)
{
    notefall_clock_update(g->clock);
    notefall_clock_play(g->clock, NULL); // It pauses itself if the sound device is lost.
    notefall_play_advance(g->play, notefall_clock_judge_time(g->clock));
    for (notefall_outcome outcome; notefall_play_poll(g->play, &outcome);) {
        if (outcome.kind == NOTEFALL_OUTCOME_HIT && !g->autoplay) {
            notefall_clock_sound_note(g->clock, outcome.note); // Its keysound, if it has one.
        }
        char title[80];
        snprintf(title, sizeof title, "%s   x%d   %.2f%%",
                 notefall_play_grade_name(g->play, outcome.grade), notefall_play_combo(g->play),
                 notefall_play_accuracy(g->play));
        SDL_SetWindowTitle(g->window, title);
    }
}

static void fill(const game *g, Uint32 rgb, float x, double y, float w, double h)
{
    SDL_SetRenderDrawColor(g->renderer, rgb >> 16, rgb >> 8 & 255, rgb & 255, 255);
    SDL_RenderFillRectF(g->renderer, &(SDL_FRect){x, (float)y, w, (float)h});
}

static void draw(const game *g)
{
    static const Uint32 colours[] = {0xf0f0f8, 0x58b8f8, 0x68d888, 0xf05050, 0xf8c848}; // By type.
    const float w = (float)WIDTH / g->lanes;
    fill(g, 0x14141e, 0, 0, WIDTH, HEIGHT);
    fill(g, 0x9090a8, 0, JUDGE_Y - 1, WIDTH, 2);
    const notefall_view view = {notefall_clock_draw_time(g->clock),
                                .speed = 0.8,
                                .judge_y = JUDGE_Y,
                                .dist = JUDGE_Y,
                                .top = -NOTE_H,
                                .bottom = HEIGHT + NOTE_H};
    notefall_sighting seen[MAX_VISIBLE];
    for (int i = notefall_field_notes(g->field, &view, seen, MAX_VISIBLE) - 1; i >= 0; i--) {
        notefall_note note;
        const notefall_note_state state = notefall_play_note_state(g->play, seen[i].note);
        if (state != NOTEFALL_STATE_DONE && notefall_chart_note(g->chart, seen[i].note, &note)) {
            const Uint32 rgb = state == NOTEFALL_STATE_PASSED ? 0x505060 : colours[note.type % 5];
            const double y = state == NOTEFALL_STATE_HELD ? JUDGE_Y : seen[i].y;
            fill(g, rgb, (note.lane + 0.3F) * w, seen[i].end_y, 0.4F * w, y - seen[i].end_y);
            fill(g, rgb, note.lane * w + 4, y - NOTE_H / 2.0, w - 8, NOTE_H);
        }
    }
    SDL_RenderPresent(g->renderer);
}

// Returns what went wrong, or NULL.
static const char *run(game *g, const notefall_song *song, notefall_error **error)
{
    notefall_play_options options = notefall_play_default_options();
    options.autoplay = g->autoplay;
    g->play = notefall_play_create_with(notefall_song_chart(song, 0), &options, NULL);
    g->chart = notefall_play_chart(g->play);
    g->lanes = notefall_chart_lane_count(g->chart);
    g->field = notefall_field_create(g->chart, true);
    if (g->lanes > MAX_LANES) {
        return "this game has nine lanes at most";
    }
    if (SDL_Init(SDL_INIT_VIDEO) ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &g->window, &g->renderer)) {
        return SDL_GetError();
    }
    SDL_StopTextInput(); // An input method would take the keys.
    g->clock = notefall_clock_open(g->window, NULL, 0, error);
    const unsigned flags = g->autoplay ? NOTEFALL_LOAD_AUTO_KEYSOUNDS : 0;
    if (!g->clock || !notefall_clock_load(g->clock, g->chart, 1, flags, error) ||
        !notefall_clock_seek(g->clock, -1500000, error) || !notefall_clock_play(g->clock, error)) {
        return notefall_error_message(*error);
    }
    fputs(notefall_clock_warnings(g->clock), stderr);
    for (Uint64 due_ms = SDL_GetTicks64();
         !notefall_play_is_finished(g->play) && handle_events(g, due_ms);) {
        due_ms = SDL_GetTicks64() + 1000 / g->fps;
        update(g);
        draw(g);
    }
    return NULL;
}

static const char *show_result(notefall_play *play, const char *report_path)
{
    printf("%.2f%%, grade %s, best combo %d\n", notefall_play_accuracy(play),
           notefall_play_letter(play), notefall_play_max_combo(play));
    FILE *file = report_path ? fopen(report_path, "w") : NULL;
    const bool written = file && fputs(notefall_play_write_replay(play), file) >= 0;
    return !report_path || (file && fclose(file) == 0 && written) ? NULL
                                                                  : "cannot write the report";
}

int main(int argc, char **argv)
{
    game g = {.fps = 120};
    const char *report_path = NULL;
    for (int i = 2; i < argc && g.fps > 0; i++) {
        if (SDL_strcmp(argv[i], "--autoplay") == 0) {
            g.autoplay = true;
        } else if (SDL_strcmp(argv[i], "--report") == 0 && i + 1 < argc) {
            report_path = argv[++i];
        } else {
            g.fps = SDL_strcmp(argv[i], "--fps") == 0 && i + 1 < argc ? SDL_atoi(argv[++i]) : 0;
        }
    }
    if (argc < 2 || g.fps <= 0) {
        fputs("usage: minigame CHART [--autoplay] [--fps N] [--report OUT.json]\n", stderr);
        return 2;
    }
    notefall_error *error;
    notefall_song *song = notefall_song_open(argv[1], &error);
    const char *failure = song ? run(&g, song, &error) : notefall_error_message(error);
    failure = failure ? failure : show_result(g.play, report_path);
    if (error && notefall_error_line(error) > 0) {
        fprintf(stderr, "%s:%d: %s\n", argv[1], notefall_error_line(error), failure);
    } else if (failure) {
        fprintf(stderr, "%s: %s\n", argv[1], failure);
    }
    notefall_clock_close(g.clock);
    SDL_DestroyRenderer(g.renderer);
    SDL_Quit();
    notefall_field_destroy(g.field);
    notefall_play_destroy(g.play);
    notefall_song_close(song);
    notefall_error_free(error);
    return failure != NULL;
}
