#include "screens/calibration/calibration_screen.h"

#include "chart/note_position.h"
#include "gameplay/song_clock.h"
#include "judge/offset_estimate.h"
#include "ui/note_art.h"
#include "ui/widgets.h"

enum { WARM_UP_TAPS = 4, CLICKS = 6000 }; // An hour of clicks.
enum { TAP_ZONE };
#define SURE_WITHIN_MS 10.0
#define FADE_US (50 * NF_MS)

typedef struct calibration {
    nf_app *app;
    nf_song_clock clock; // With no offsets, since they are what is being measured.
    bool is_visual;      // The second step.
    int64_t tapped_us;
    int taps; // Including the warm-up taps.
    double errors_ms[NF_CALIBRATION_TAPS];
    nf_offset_estimate estimate;
} calibration;

static int counted(const calibration *c)
{
    return NF_MAX(c->taps - WARM_UP_TAPS, 0);
}

static bool is_done(const calibration *c)
{
    return counted(c) == NF_CALIBRATION_TAPS;
}

// The audio step plays clicks. The visual step runs the clock in silence.
static void begin(calibration *c, bool is_visual)
{
    *c = (calibration){.app = c->app, .clock = c->clock, .is_visual = is_visual};
    nf_track_spec track = {.rate = 1};
    for (int i = 0; i < CLICKS && !is_visual; i++) {
        NF_PUSH(track.ticks_us[NF_TICK_NOTE], i * NF_CALIBRATION_BEAT_US);
    }
    nf_song_clock_set_track(&c->clock, track);
    nf_song_clock_start_music_at(&c->clock, is_visual ? 0 : -NF_CALIBRATION_BEAT_US, NULL);
}

static void tap(calibration *c, int64_t wall_us)
{
    c->tapped_us = wall_us;
    if (is_done(c) || ++c->taps <= WARM_UP_TAPS) {
        return;
    }
    c->errors_ms[counted(c) - 1] = nf_tap_error_ms(nf_song_clock_time_at(&c->clock, wall_us));
    c->estimate = nf_estimate_offset(c->errors_ms, counted(c));
    if (is_done(c)) {
        nf_song_clock_pause(&c->clock, wall_us, FADE_US);
    }
}

static void next_step(calibration *c)
{
    if (c->is_visual) {
        nf_app_leave(c->app);
    } else {
        begin(c, true);
    }
}

static void on_event(void *state, const nf_event *event)
{
    calibration *c = state;
    if (event->action == NF_ACTION_BACK) {
        nf_app_leave(c->app);
    } else if (event->action == NF_ACTION_CALIBRATION_RESTART ||
               (event->type == NF_EVENT_AUDIO_BACK && !c->is_visual && !is_done(c))) {
        begin(c, c->is_visual);
    } else if (event->action == NF_ACTION_CALIBRATION_SKIP) {
        next_step(c);
    } else if (event->action == NF_ACTION_CONFIRM && is_done(c)) {
        nf_settings_set(nf_app_settings(c->app),
                        c->is_visual ? NF_SET_VISUAL_OFFSET : NF_SET_AUDIO_OFFSET,
                        round(c->estimate.offset_ms));
        next_step(c);
    } else if ((event->type == NF_EVENT_KEY_DOWN && !event->repeat) ||
               event->type == NF_EVENT_CLICK) {
        tap(c, event->wall_us);
    }
}

static nf_screen_needs update(void *state, int64_t wall_us)
{
    calibration *c = state;
    const bool has_focus = nf_window_has_focus(nf_app_window(c->app));
    nf_app_sound(c->app)->volume = NF_SET_TICK_VOLUME;
    nf_song_clock_update(&c->clock, wall_us);
    return (nf_screen_needs){.activity = has_focus ? NF_ANIMATING : NF_IDLE,
                             .mutes_menu_sounds = true};
}

static void draw_falling_notes(const calibration *c, nf_ui *ui, nf_rect lane)
{
    const double judge_y = lane.y + lane.h - 40;
    const double beat = nf_seconds(NF_CALIBRATION_BEAT_US);
    const double now = nf_seconds(nf_song_clock_draw_time(&c->clock) % NF_CALIBRATION_BEAT_US);
    nf_ui_clip(ui, &lane);
    nf_canvas_fill(ui->canvas, lane, NF_INSET);
    const nf_lane_style look = {.keys = 1, .x = lane.x + lane.w / 2, .width = lane.w};
    nf_draw_receptor(ui->canvas, &look, (float)judge_y, NF_TEXT, 0);
    for (int i = 0; i < 3; i++) {
        float y = (float)nf_note_y(judge_y, lane.h - 40, 1.25, i * beat, now);
        nf_draw_head(ui->canvas, &(nf_note_style){look, .color = NF_ACCENT, .y = y});
    }
    nf_ui_clip(ui, NULL);
}

// The drum flashes on a tap and never on the click, which would give a visual cue.
static void draw_drum(const calibration *c, nf_ui *ui, nf_rect area)
{
    const float struck =
        ui->reduce_motion ? 0 : 1 - nf_ease(ui->now_us - c->tapped_us, 250 * NF_MS);
    const nf_rect drum = nf_rect_centred(area, 220, 220);
    nf_canvas_panel(ui->canvas, drum, drum.w / 2, nf_color_mix(NF_PANEL, NF_ACCENT, 0.3F * struck));
    nf_canvas_outline(ui->canvas, drum, drum.w / 2, 3,
                      nf_color_mix(NF_BORDER, NF_ACCENT, 0.4F + struck));
    nf_canvas_text(ui->canvas, drum, nf_aligned(NF_TITLE_TEXT, NF_CENTRE),
                   c->taps ? "Keep going" : "Listen");
}

// The errors are shown only at the end, or the player would correct for them.
static void draw_result(const calibration *c, nf_ui *ui, nf_rect area)
{
    const nf_offset_estimate *e = &c->estimate;
    const bool sure = e->margin_ms <= SURE_WITHIN_MS;
    nf_canvas_textf(ui->canvas, nf_cut_top(&area, 90),
                    (nf_style){64, NF_BOLD, NF_TEXT, NF_CENTRE, false}, "%+.0f ms",
                    round(e->offset_ms) + 0.0);
    nf_canvas_textf(ui->canvas, nf_cut_top(&area, 30),
                    nf_aligned(nf_with_color(NF_BODY_TEXT, sure ? NF_GREEN : NF_GOLD), NF_CENTRE),
                    "Give or take %.0f ms, from %d of %d taps.%s", ceil(e->margin_ms), e->used,
                    counted(c), sure ? "" : " That is loose; try again.");
    const nf_rect strip = nf_rect_inset(nf_cut_top(&area, 110), 0, 30);
    nf_canvas_panel(ui->canvas, strip, 8, NF_INSET);
    for (int i = 0; i < counted(c); i++) {
        float x = strip.x + strip.w * (float)NF_CLAMP(0.5 + (c->errors_ms[i] - e->offset_ms) / 300,
                                                      0.01, 0.99);
        nf_canvas_fill(ui->canvas, (nf_rect){x - 1, strip.y + 10, 2, strip.h - 20},
                       nf_faded(NF_ACCENT, 0.6F));
    }
    nf_rect buttons = nf_cut_top(&area, 52);
    nf_button(ui, nf_cut_left(&buttons, area.w / 2 - 6),
              (nf_hint)NF_HINT(CALIBRATION_RESTART, "Try again"), !sure);
    nf_cut_left(&buttons, 12);
    nf_button(ui, buttons, (nf_hint)NF_HINT(CONFIRM, sure ? "Use this offset" : "Use it anyway"),
              sure);
}

static void draw(const void *state, nf_ui *ui)
{
    const calibration *c = state;
    const nf_hint hints[] = {NF_HINT(BACK, "Leave"), NF_HINT(CALIBRATION_RESTART, "Start again"),
                             NF_HINT(CALIBRATION_SKIP, "Skip this step")};
    nf_rect page = nf_page(ui);
    nf_footer(ui, &page, hints, NF_COUNT(hints));
    nf_cut_top(&page, 30);
    nf_canvas_text(ui->canvas, nf_cut_top(&page, 44), NF_TITLE_TEXT,
                   c->is_visual ? "Calibration, 2 of 2: the picture"
                                : "Calibration, 1 of 2: the sound");
    nf_canvas_text(
        ui->canvas, nf_cut_top(&page, 28), NF_NOTE_TEXT,
        c->is_visual
            ? "Tap a letter key or a pad's arrow as each note meets the line."
            : "Tap a letter key or a pad's arrow on each click. It helps to shut your eyes.");
    if (is_done(c)) {
        draw_result(c, ui, nf_rect_centred(page, 640, 290));
        return;
    }
    nf_ui_clickable(ui, page, TAP_ZONE, 0);
    nf_rect progress = nf_rect_centred(nf_cut_bottom(&page, 70), 420, 44);
    nf_meter(ui, nf_cut_bottom(&progress, 8), (float)c->taps / (WARM_UP_TAPS + NF_CALIBRATION_TAPS),
             NF_ACCENT);
    nf_canvas_textf(ui->canvas, progress, nf_tabular(NF_BODY_TEXT, NF_CENTRE), "%d taps to go",
                    WARM_UP_TAPS + NF_CALIBRATION_TAPS - c->taps);
    if (c->is_visual) {
        draw_falling_notes(c, ui, nf_rect_centred(page, 120, page.h - 20));
    } else {
        draw_drum(c, ui, page);
    }
}

static void close_screen(void *state)
{
    calibration *c = state;
    nf_song_clock_pause(&c->clock, nf_app_now(c->app), FADE_US);
    nf_song_clock_free(&c->clock);
    free(c);
}

nf_screen nf_calibration_screen(nf_app *app)
{
    static const nf_screen_type type = {"calibration",
                                        on_event,
                                        update,
                                        draw,
                                        close_screen,
                                        .context = NF_CONTEXT_CALIBRATION,
                                        .look = NF_LOOK_STAGE};
    calibration *c = NF_NEW(calibration);
    c->app = app;
    c->clock = nf_song_clock_make(nf_app_sound(app)->mixer);
    begin(c, false);
    return (nf_screen){&type, c};
}
