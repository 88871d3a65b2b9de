#include "ui/ui.h"

#define TWEEN_US (180 * NF_MS)

// Left to itself, a bigger window goes about half to bigger text and half to more rows.
static float interface_scale(const nf_ui *ui)
{
    const float ratio = ui->interface_scale.pixel_ratio;
    const float growth = fmaxf(nf_canvas_fitting_scale(ui->canvas) / ratio, 1);
    return ratio * (ui->interface_scale.chosen > 0 ? ui->interface_scale.chosen
                                                   : roundf(20 * powf(growth, 0.55F)) / 20);
}

void nf_ui_measure(nf_ui *ui)
{
    ui->clip = ui->bounds =
        nf_canvas_limit_scale(ui->canvas, ui->interface_scale.applies ? interface_scale(ui) : 0);
}

void nf_ui_begin(nf_ui *ui, int64_t now_us)
{
    nf_ui_measure(ui);
    nf_canvas_begin(ui->canvas, NF_BACKDROP);
    ui->accent = NF_ACCENT;
    ui->now_us = now_us;
    ui->caret = ui->lanes = (nf_rect){0};
    ui->area_count = 0;
}

void nf_ui_clip(nf_ui *ui, const nf_rect *area)
{
    ui->clip = area ? *area : ui->bounds;
    nf_canvas_clip(ui->canvas, area);
}

void nf_ui_clear_click_areas(nf_ui *ui)
{
    ui->area_count = 0;
    ui->dragging = false;
}

bool nf_ui_clickable(nf_ui *ui, nf_rect area, int id, int index)
{
    float top = fmaxf(area.y, ui->clip.y);
    area.h = fminf(area.y + area.h, ui->clip.y + ui->clip.h) - top;
    area.y = top;
    if (area.h > 0 && ui->area_count < NF_MAX_CLICK_AREAS) {
        ui->areas[ui->area_count++] = (nf_click_area){area, id, index, false};
    }
    return ui->pointing && nf_rect_contains(area, ui->pointer_x, ui->pointer_y);
}

bool nf_ui_clickable_any_button(nf_ui *ui, nf_rect area, int id)
{
    const int before = ui->area_count;
    const bool hot = nf_ui_clickable(ui, area, id, 0);
    if (ui->area_count > before) {
        ui->areas[before].takes_secondary = true;
    }
    return hot;
}

static const nf_click_area *area_under_pointer(const nf_ui *ui)
{
    for (int i = ui->area_count - 1; i >= 0; i--) {
        if (nf_rect_contains(ui->areas[i].area, ui->pointer_x, ui->pointer_y)) {
            return &ui->areas[i];
        }
    }
    return NULL;
}

static void fill_event(const nf_ui *ui, const nf_click_area *target, nf_event_type type,
                       nf_event *event)
{
    event->type = type;
    event->area = target->id;
    event->index = target->index;
    const nf_rect area = target->area;
    const float along =
        area.h > area.w ? (ui->pointer_y - area.y) / area.h : (ui->pointer_x - area.x) / area.w;
    event->along = NF_CLAMP(along, 0, 1);
}

static bool click(nf_ui *ui, nf_event *event)
{
    const nf_click_area *target = area_under_pointer(ui);
    if (!target || target->id == NF_AREA_BLOCK || (event->secondary && !target->takes_secondary)) {
        return false;
    }
    if (target->id == NF_AREA_ACTION) {
        *event = (nf_event){
            .type = NF_EVENT_ACTION, .wall_us = event->wall_us, .action = (nf_action)target->index};
        return true;
    }
    ui->dragged = *target;
    ui->dragging = true;
    fill_event(ui, target, NF_EVENT_CLICK, event);
    return true;
}

bool nf_ui_route(nf_ui *ui, nf_event *event)
{
    if (event->type == NF_EVENT_POINTER_MOVE || event->type == NF_EVENT_POINTER_DOWN) {
        ui->pointer_x = event->x;
        ui->pointer_y = event->y;
        ui->pointing = true;
    }
    switch (event->type) {
    case NF_EVENT_POINTER_DOWN:
        return click(ui, event);
    case NF_EVENT_POINTER_MOVE:
        if (ui->dragging) {
            fill_event(ui, &ui->dragged, NF_EVENT_DRAG, event);
        }
        return ui->dragging;
    case NF_EVENT_POINTER_UP:
        if (!ui->dragging) {
            return false;
        }
        ui->dragging = false;
        fill_event(ui, &ui->dragged, NF_EVENT_RELEASE, event);
        return true;
    case NF_EVENT_KEY_DOWN:
        ui->pointing = false;
        return true;
    default:
        return true;
    }
}

float nf_ui_ease(const nf_ui *ui, int64_t since_us, int64_t length_us)
{
    return ui->reduce_motion ? 1 : nf_ease(ui->now_us - since_us, length_us);
}

float nf_tween_at(const nf_tween *tween, int64_t now_us)
{
    return tween->to +
           (tween->from - tween->to) * (1 - nf_ease(now_us - tween->since_us, TWEEN_US));
}

float nf_tween_shown(const nf_tween *tween, const nf_ui *ui)
{
    return ui->reduce_motion ? tween->to : nf_tween_at(tween, ui->now_us);
}

void nf_tween_to(nf_tween *tween, float target, int64_t now_us)
{
    if (target != tween->to) {
        *tween = (nf_tween){nf_tween_at(tween, now_us), target, now_us};
    }
}

void nf_tween_to_row(nf_tween *scroll, int row, int rows, float row_height, float view_height,
                     int64_t now_us)
{
    const float top = row_height * (float)row;
    const float wanted =
        NF_CLAMP(scroll->to, top + 1.6F * row_height - view_height, top - row_height);
    nf_tween_to(scroll, fmaxf(0, fminf(wanted, row_height * (float)rows - view_height)), now_us);
    // A jump of thousands of rows would be a blur, so only its last page is animated.
    scroll->from = NF_CLAMP(scroll->from, scroll->to - view_height, scroll->to + view_height);
}
