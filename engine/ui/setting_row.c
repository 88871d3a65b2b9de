#include "ui/setting_row.h"

#include "ui/widgets.h"

static nf_short_text describe(const nf_settings *settings, nf_setting setting)
{
    const nf_setting_spec *spec = nf_setting_describe(setting);
    const double value = settings->values[setting];
    nf_short_text out;
    if (spec->type == NF_SETTING_TEXT) {
        snprintf(out.text, sizeof out.text, "%.39s", nf_settings_text(settings, setting));
        return out;
    }
    snprintf(out.text, sizeof out.text, "%g%s", value, spec->unit ? spec->unit : "");
    for (const nf_setting_choice *choice = spec->choices; choice && choice->value >= 0; choice++) {
        if (choice->value == value && choice->label) {
            snprintf(out.text, sizeof out.text, "%s", choice->label);
        }
    }
    return out;
}

nf_rect nf_labelled_row(nf_ui *ui, nf_rect row, const char *label, float control_width,
                        bool selected, int area_id, int index)
{
    nf_row(ui, row, selected, area_id, index);
    row = nf_rect_inset(row, 14, 0);
    const nf_rect control = nf_cut_right(&row, control_width);
    nf_canvas_text(ui->canvas, row, NF_BODY_TEXT, label);
    return control;
}

void nf_setting_control_draw(nf_ui *ui, nf_rect area, const nf_settings *settings,
                             nf_setting setting, bool selected, int area_id, int index)
{
    const nf_setting_spec *spec = nf_setting_describe(setting);
    if (spec->type == NF_SETTING_SWITCH && !spec->choices) {
        nf_ui_clickable(ui, area, area_id, index);
        nf_switch(ui, area, settings->values[setting]);
    } else {
        nf_stepper(ui, area, describe(settings, setting).text, selected, area_id, index);
    }
}
