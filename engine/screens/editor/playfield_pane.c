#include "screens/editor/playfield_pane.h"

#include "judge/autoplay.h"
#include "ui/stage_art.h"

#define LONGEST_CATCH_UP_US (10 * NF_SECOND)

// A judge cannot go back, so a new one starts with the holds that are under way.
static void start_at(nf_playfield_pane *pane, const nf_chart *chart, int64_t now_us)
{
    nf_play_options options = nf_play_options_default();
    options.start_us = now_us;
    NF_EACH (const nf_note, note, chart->notes) {
        if (note->end.us >= now_us) {
            options.start_us = NF_MIN(note->start.us, now_us);
            break;
        }
    }
    nf_play_free(&pane->play);
    free(pane->script.items);
    pane->play = nf_play_start(chart, &options);
    pane->script = nf_autoplay(chart, &pane->play.options);
    pane->scripted = 0;
}

void nf_playfield_pane_update(nf_playfield_pane *pane, const nf_chart *chart, int64_t now_us)
{
    if (!pane->field || now_us < pane->now_us || now_us > pane->now_us + LONGEST_CATCH_UP_US) {
        start_at(pane, chart, now_us);
    }
    if (!pane->field) {
        pane->field = nf_note_field_create(chart, true);
    }
    pane->now_us = now_us;
    pane->scripted = nf_play_feed(&pane->play, &pane->script, pane->scripted, now_us);
    nf_play_advance(&pane->play, now_us);
}

void nf_playfield_pane_draw(const nf_playfield_pane *pane, nf_ui *ui, nf_rect area,
                            const nf_settings *settings, const nf_keymap *keymap)
{
    if (!pane->field) {
        return;
    }
    // The combo and the grade would say nothing about the chart, and hide some of it.
    nf_play play = pane->play;
    play.score.combo = 0;
    nf_keymap unlabelled = {.lanes = keymap->lanes, .scratch_lanes = keymap->scratch_lanes};
    const nf_playfield_state scene = {&play,
                                      pane->field,
                                      &unlabelled,
                                      pane->now_us,
                                      settings->values[NF_SET_SPEED],
                                      nf_play_keys_down(&play),
                                      .is_run_up = true};
    const nf_lanes lanes = nf_lanes_fit(ui, area, play.chart->keys, settings);
    nf_ui_clip(ui, &area);
    nf_stage_art_draw_back(ui->canvas, &lanes, nf_anim_time_at(play.chart, pane->now_us));
    nf_playfield_draw(ui, &lanes, &scene, (nf_lane_covers){0});
    nf_ui_clip(ui, NULL);
    const nf_rect label = nf_rect_around(
        area.x + area.w / 2, lanes.dist > 0 ? area.y + area.h - 16 : area.y + 16, 84, 22);
    nf_canvas_panel(ui->canvas, label, 11, NF_RAISED);
    nf_canvas_text(ui->canvas, label,
                   nf_aligned(nf_with_color(NF_LABEL_TEXT, NF_TEXT_DIM), NF_CENTRE), "As played");
    nf_canvas_outline(ui->canvas, lanes.area, 1, 1, NF_BORDER);
}

void nf_playfield_pane_free(nf_playfield_pane *pane)
{
    nf_play_free(&pane->play);
    nf_note_field_destroy(pane->field);
    free(pane->script.items);
    *pane = (nf_playfield_pane){0};
}
