#include "ui/text_box.h"

#include "base/utf8.h"

static void erase(nf_text_box *box, size_t from, size_t until)
{
    from = box->is_selected ? 0 : from;
    until = box->is_selected ? strlen(box->text) : until;
    memmove(box->text + from, box->text + until, strlen(box->text + until) + 1);
    box->caret = from;
    box->is_selected = false;
}

static void insert(nf_text_box *box, const char *text)
{
    erase(box, box->caret, box->caret);
    const size_t size =
        nf_utf8_fit(text, NF_MIN(strcspn(text, "\r\n"), NF_MAX_TEXT - strlen(box->text)));
    char *at = box->text + box->caret;
    memmove(at + size, at, strlen(at) + 1);
    memcpy(at, text, size);
    box->caret += size;
}

void nf_text_box_open(nf_text_box *box, const char *text)
{
    box->is_selected = true;
    insert(box, text);
    box->is_selected = true;
}

static void move_caret(nf_text_box *box, size_t caret)
{
    box->caret = caret;
    box->is_selected = false;
}

// The keys that edit text are the usual ones, and cannot be rebound. A pad moves the caret too.
static nf_key_combo editing_key(const nf_event *event)
{
    if (event->role == NF_PAD_LEFT || event->role == NF_PAD_RIGHT) {
        return event->role == NF_PAD_LEFT ? NF_KEY_LEFT : NF_KEY_RIGHT;
    }
    return event->key;
}

void nf_text_box_event(nf_text_box *box, const nf_event *event, nf_window *window)
{
    const nf_key_combo key = event->type == NF_EVENT_KEY_DOWN ? editing_key(event) : 0;
    const size_t before = box->caret ? nf_utf8_fit(box->text, box->caret - 1) : 0;
    const char *next = box->text + box->caret;
    if (*next) {
        nf_utf8_next(&next);
    }
    const size_t after = (size_t)(next - box->text);
    if (event->type == NF_EVENT_TEXT || (event->ctrl && key == 'v')) {
        insert(box, key ? nf_window_clipboard(window) : event->text);
    } else if (event->ctrl && key == 'c') {
        nf_window_copy(window, box->text);
    } else if (event->ctrl && key == 'a') {
        box->is_selected = true;
    } else if (key == NF_KEY_BACKSPACE) {
        erase(box, event->ctrl ? 0 : before, box->caret);
    } else if (key == NF_KEY_DELETE) {
        erase(box, box->caret, after);
    } else if (key == NF_KEY_LEFT || key == NF_KEY_HOME) {
        move_caret(box, key == NF_KEY_HOME || box->is_selected ? 0 : before);
    } else if (key == NF_KEY_RIGHT || key == NF_KEY_END) {
        move_caret(box, key == NF_KEY_END || box->is_selected ? strlen(box->text) : after);
    }
}

float nf_composition_width(const nf_ui *ui, nf_style style, float at_most)
{
    return fminf(nf_canvas_text_width(ui->canvas, style, ui->composition.text), at_most);
}

float nf_draw_caret(nf_ui *ui, nf_rect area, nf_style style)
{
    nf_composition lead = ui->composition;
    lead.text[lead.caret] = '\0';
    const char *first = lead.text; // The start of a long one is cut, to keep the caret in view.
    while (*first && nf_canvas_text_width(ui->canvas, style, first) > area.w) {
        nf_utf8_next(&first);
    }
    const float width =
        nf_canvas_text(ui->canvas, (nf_rect){area.x, area.y, area.w + 1, area.h},
                       nf_aligned(style, NF_LEFT), ui->composition.text + (first - lead.text));
    if (width > 0) {
        nf_canvas_fill(ui->canvas, (nf_rect){area.x, area.y + area.h, width, 1.5F}, style.color);
    }
    ui->caret =
        (nf_rect){area.x + nf_canvas_text_width(ui->canvas, style, first), area.y, 2, area.h};
    nf_canvas_fill(ui->canvas, ui->caret, ui->accent);
    return width;
}

void nf_text_box_draw(const nf_text_box *box, nf_ui *ui, nf_rect area)
{
    const nf_style style = nf_with_color(NF_NOTE_TEXT, NF_TEXT);
    nf_canvas_panel(ui->canvas, area, 6, NF_INSET);
    nf_canvas_outline(ui->canvas, area, 6, 1.5F, ui->accent);
    area = nf_rect_inset(area, 8, 0);
    const float composed = nf_composition_width(ui, style, area.w - 20);
    if (box->is_selected && composed > 0) { // It is about to replace all of the text.
        nf_draw_caret(ui, nf_rect_inset(area, 0, 5), style);
        return;
    }
    // The text before the caret, with enough cut from its start to keep the caret in view.
    char lead[160];
    size_t first =
        nf_utf8_fit(box->text, box->caret - NF_MIN(box->caret, sizeof lead - NF_UTF8_MAX - 1));
    float width;
    for (;; first++) {
        snprintf(lead, sizeof lead, "%.*s", (int)(box->caret - first), box->text + first);
        width = nf_canvas_text_width(ui->canvas, style, lead);
        if (first == box->caret || (width + composed <= area.w - 20 && !nf_utf8_continues(*lead))) {
            break;
        }
    }
    const nf_rect caret = {area.x + width, area.y + 5, composed, area.h - 10};
    if (box->is_selected) {
        ui->caret = (nf_rect){area.x, caret.y, width + 1, caret.h};
        nf_canvas_fill(ui->canvas, ui->caret, nf_faded(ui->accent, 0.4F));
    } else {
        nf_draw_caret(ui, caret, style);
    }
    if (composed > 0) {
        nf_canvas_text(ui->canvas, area, style, lead);
        nf_cut_left(&area, width + composed + 2);
    }
    nf_canvas_text(ui->canvas, area, style, box->text + (composed > 0 ? box->caret : first));
}
