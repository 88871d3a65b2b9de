#include "screens/select/modifier_panel.h"

#include "ui/setting_row.h"
#include "ui/widgets.h"

#define ROW_HEIGHT 38.0F
#define HELP_HEIGHT 64.0F

// The settings from the ruleset to the assist tick, starting at the rate and wrapping round.
enum { FIRST = NF_SET_RULESET, ROWS = NF_SET_ASSIST_TICK - FIRST + 1 };

static nf_setting setting_at(int row)
{
    return (nf_setting)(FIRST + (NF_SET_RATE - FIRST + row) % ROWS);
}

static nf_rect list_area(nf_rect area)
{
    area = nf_rect_inset(area, 12, 12);
    nf_cut_bottom(&area, HELP_HEIGHT);
    return area;
}

void nf_modifier_panel_event(nf_modifier_panel *panel, nf_settings *settings, const nf_event *event,
                             nf_rect area, int area_id)
{
    enum { PAGE = 6 };
    const bool clicked = event->type == NF_EVENT_CLICK && event->area >= area_id;
    int step = nf_event_step(event, NF_ACTION_LEFT, NF_ACTION_RIGHT);
    if (clicked && event->area == area_id + 1) {
        step = event->along < 0.5F ? -1 : 1;
    }
    const int row = clicked ? event->index : panel->row + nf_event_list_step(event, PAGE);
    panel->row = NF_CLAMP(row, 0, ROWS - 1);
    if (step != 0) {
        nf_settings_step(settings, setting_at(panel->row), step, false);
    }
    panel->is_open = event->action != NF_ACTION_BACK && event->action != NF_ACTION_CONFIRM &&
                     event->action != NF_ACTION_SELECT_MODIFIERS;
    nf_tween_to_row(&panel->scroll, panel->row, ROWS, ROW_HEIGHT, list_area(area).h,
                    event->wall_us);
}

typedef struct view {
    const nf_modifier_panel *panel;
    const nf_settings *settings;
    int area_id;
} view;

static void draw_row(const void *context, nf_ui *ui, nf_rect row, int index)
{
    const view *v = context;
    const bool selected = index == v->panel->row;
    nf_setting_control_draw(ui,
                            nf_labelled_row(ui, row, nf_setting_describe(setting_at(index))->label,
                                            190, selected, v->area_id, index),
                            v->settings, setting_at(index), selected, v->area_id + 1, index);
}

void nf_modifier_panel_draw(const nf_modifier_panel *panel, const nf_settings *settings, nf_ui *ui,
                            nf_rect area, int area_id)
{
    const view v = {panel, settings, area_id};
    nf_canvas_panel(ui->canvas, area, NF_RADIUS, NF_CARD);
    nf_list_draw(ui, (nf_list){list_area(area), &panel->scroll, ROWS, ROW_HEIGHT, draw_row, &v});
    area = nf_rect_inset(area, 22, 8);
    nf_draw_help_text(ui, nf_cut_bottom(&area, HELP_HEIGHT), NF_TEXT_DIM,
                      nf_setting_describe(setting_at(panel->row))->help);
}
