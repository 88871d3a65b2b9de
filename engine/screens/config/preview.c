#include "screens/config/preview.h"

#include "base/random.h"
#include "judge/autoplay.h"
#include "ui/stage_art.h"

// The pattern is laid out several times and only the middle repeat is played, so that the loop is
// seamless even at the slowest speed.
enum { BPM = 120, LAP_BEATS = 32, LAPS = 3 };
#define LAP_US (NF_SECOND * 60 * LAP_BEATS / BPM)

// The pattern has several note types, to show what a skin does with each.
static nf_note_type type_at(int step)
{
    if (step % 8 == 4) {
        return step % 32 == 20 ? NF_ROLL : NF_HOLD;
    }
    return step % 32 == 15 ? NF_MINE : NF_TAP;
}

static void add_lap(nf_chart *chart, int lap)
{
    nf_random random = {7};
    int lane = 0;
    int holding = -1;
    for (int step = 0; step < 2 * LAP_BEATS; step++) {
        double beat = lap * LAP_BEATS + step / 2.0;
        bool is_hold = step % 8 == 4;
        holding = step % 8 == 0 ? -1 : holding;
        lane =
            (lane + (int)nf_random_between(&random, 1, NF_MAX(chart->keys - 1, 1))) % chart->keys;
        if (lane != holding) {
            NF_PUSH(chart->notes, (nf_note){.start = nf_chart_at_beat(chart, beat),
                                            .end = nf_chart_at_beat(chart, beat + is_hold),
                                            .lane = (uint8_t)lane,
                                            .type = type_at(step)});
            holding = is_hold ? lane : holding;
        }
    }
}

static void rewind_play(nf_preview *preview)
{
    nf_play_options options = nf_play_options_default();
    nf_play_free(&preview->play);
    preview->play = nf_play_start(&preview->chart, &options);
    preview->scripted = 0;
}

void nf_preview_set_layout(nf_preview *preview, int layout)
{
    nf_preview_free(preview);
    preview->chart = nf_chart_make();
    preview->layout = layout;
    preview->chart.keys = nf_key_layout_describe(layout)->lanes;
    preview->chart.scratch_lanes = nf_key_layout_describe(layout)->scratch_lanes;
    NF_PUSH(preview->chart.timing.bpms, (nf_beat_value){0, BPM});
    nf_chart_build_tempo(&preview->chart);
    for (int lap = 0; lap < LAPS; lap++) {
        add_lap(&preview->chart, lap);
    }
    preview->field = nf_note_field_create(&preview->chart, false);
    rewind_play(preview);
    preview->script = nf_autoplay(&preview->chart, &preview->play.options);
}

void nf_preview_free(nf_preview *preview)
{
    nf_play_free(&preview->play);
    nf_note_field_destroy(preview->field);
    nf_chart_free(&preview->chart);
    free(preview->script.items);
    *preview = (nf_preview){0};
}

void nf_preview_update(nf_preview *preview, const nf_settings *settings, int64_t wall_us)
{
    int64_t now_us = LAP_US + wall_us % LAP_US;
    if (now_us < preview->now_us) {
        rewind_play(preview);
    }
    preview->now_us = now_us;
    preview->scripted = nf_play_feed(&preview->play, &preview->script, preview->scripted, now_us);
    nf_play_advance(&preview->play, now_us);
    preview->keymap = nf_keymap_as_charted(settings, &preview->chart);
}

void nf_preview_draw(const nf_preview *preview, nf_ui *ui, nf_rect room,
                     const nf_settings *settings)
{
    nf_lanes lanes = nf_lanes_fit(ui, room, preview->chart.keys, settings);
    nf_playfield_state scene = {&preview->play,
                                preview->field,
                                &preview->keymap,
                                preview->now_us,
                                settings->values[NF_SET_SPEED],
                                .down = nf_play_keys_down(&preview->play)};
    nf_ui_clip(ui, &room); // A skin's lights may be far wider than its lanes.
    nf_stage_art_draw_back(ui->canvas, &lanes, nf_anim_time_at(&preview->chart, preview->now_us));
    nf_playfield_draw(ui, &lanes, &scene, (nf_lane_covers){0});
    nf_ui_clip(ui, NULL);
}
