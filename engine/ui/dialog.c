#include "ui/dialog.h"

#define WIDTH 440.0F
#define PADDING 28.0F
#define ANSWER_HEIGHT 52.0F
#define ANSWER_GAP 10.0F

static int count_answers(const nf_dialog *dialog)
{
    int count = 1;
    while (count < NF_MAX_ANSWERS && dialog->answers[count].label) {
        count++;
    }
    return count;
}

nf_action nf_dialog_event(nf_dialog *dialog, const nf_event *event)
{
    if (event->repeat) {
        return NF_NO_ACTION;
    }
    const int count = count_answers(dialog);
    const int step = nf_event_step(event, NF_ACTION_UP, NF_ACTION_DOWN);
    dialog->selected = (dialog->selected + count + step) % count;
    const nf_action answer = event->action == NF_ACTION_CONFIRM
                                 ? dialog->answers[dialog->selected].action
                                 : event->action;
    if (event->is_lane_key && nf_action_describe(answer)->flags & NF_LOSES_WORK) {
        dialog->has_ignored_lane_key |= nf_dialog_has_answer(dialog, answer);
        return NF_NO_ACTION;
    }
    return answer;
}

bool nf_dialog_has_answer(const nf_dialog *dialog, nf_action action)
{
    for (int i = 0; i < count_answers(dialog); i++) {
        if (dialog->answers[i].action == action) {
            return true;
        }
    }
    return false;
}

nf_rect nf_draw_overlay(nf_ui *ui, float width, float height, int64_t opened_us)
{
    const float shown = nf_ease(ui->now_us - opened_us, 150 * NF_MS);
    nf_ui_clickable(ui, ui->bounds, NF_AREA_BLOCK, 0);
    nf_canvas_fill(ui->canvas, ui->bounds, nf_faded(NF_INSET, 0.72F * shown));
    nf_rect card = nf_rect_centred(ui->bounds, width, height);
    card.y += ui->reduce_motion ? 0 : 14 * (1 - shown);
    nf_canvas_panel(ui->canvas, card, NF_RADIUS, NF_PANEL);
    nf_canvas_outline(ui->canvas, card, NF_RADIUS, 1, NF_RAISED);
    return nf_rect_inset(card, PADDING, PADDING - 2);
}

void nf_dialog_draw(const nf_dialog *dialog, nf_ui *ui)
{
    if (!dialog->title) {
        return;
    }
    const int count = count_answers(dialog);
    const float text_height =
        24 + nf_canvas_paragraph(ui->canvas, (nf_rect){0, 0, WIDTH - 2 * PADDING, 260},
                                 nf_with_color(NF_NOTE_TEXT, (nf_color){0}), dialog->text);
    nf_rect card =
        nf_draw_overlay(ui, WIDTH, 84 + text_height + (float)count * (ANSWER_HEIGHT + ANSWER_GAP),
                        dialog->opened_us);
    nf_canvas_text(ui->canvas, nf_cut_top(&card, 40), NF_TITLE_TEXT, dialog->title);
    nf_canvas_paragraph(ui->canvas, nf_rect_inset(nf_cut_top(&card, text_height), 0, 6),
                        NF_NOTE_TEXT, dialog->text);
    for (int i = 0; i < count; i++) {
        nf_button(ui, nf_cut_top(&card, ANSWER_HEIGHT), dialog->answers[i], i == dialog->selected);
        nf_cut_top(&card, ANSWER_GAP);
    }
    if (dialog->has_ignored_lane_key) {
        nf_canvas_text(ui->canvas, (nf_rect){card.x, card.y + 24, card.w, 28},
                       nf_aligned(nf_with_color(NF_NOTE_TEXT, NF_GOLD), NF_CENTRE),
                       "That key plays a lane. Use another, or click.");
    }
}
