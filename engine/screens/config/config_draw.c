#include "screens/config/config.h"

#include "os/path.h"
#include "ui/dancer.h"
#include "ui/widgets.h"

#define HEADER_HEIGHT 84.0F
#define HELP_HEIGHT 58.0F
#define SECTION_HEIGHT 36.0F
#define ROW_HEIGHT 46.0F
#define CAPS_HEIGHT 44.0F
#define CONTROL_WIDTH 290.0F
#define VALUE_WIDTH 84.0F
#define OSU_SPEED_MS 11485.0 // osu!mania shows a note for this many milliseconds over its speed.

enum { CAPS_A_LINE = 9 };

typedef struct layout {
    nf_rect header, list, help, footer, preview;
} layout;

// The preview is as tall as the window, so that notes cover the same distance as in play.
static layout lay_out(const nf_ui *ui)
{
    layout l;
    nf_rect page = nf_page(ui);
    l.preview = nf_cut_right(&page, NF_CLAMP(page.w - 760, 300, 560));
    nf_cut_right(&page, 32);
    l.header = nf_cut_top(&page, HEADER_HEIGHT);
    l.footer = nf_cut_bottom(&page, 68);
    l.help = nf_cut_bottom(&page, HELP_HEIGHT);
    l.list = page;
    return l;
}

nf_rect nf_config_preview_area(const nf_ui *ui)
{
    return lay_out(ui).preview;
}

static int cap_lines(const nf_config *config)
{
    return (config->preview.chart.keys + CAPS_A_LINE - 1) / CAPS_A_LINE;
}

static float row_height(const nf_config *config, const nf_config_row *row)
{
    if (row->kind == NF_ROW_KEYS) {
        return ROW_HEIGHT + CAPS_HEIGHT * (float)cap_lines(config) + 6;
    }
    return row->setting == NF_SET_SPEED ? 124 : ROW_HEIGHT;
}

// Where the row's share of the list begins, heading and all.
static float row_top(const nf_config *config, int index)
{
    float y = 0;
    for (const nf_config_row *row = nf_config_rows; row < nf_config_rows + index; row++) {
        y += row_height(config, row) + (row->section ? SECTION_HEIGHT : 0);
    }
    return y;
}

float nf_config_scroll(const nf_config *config, float wanted, bool show_selected)
{
    const float view = lay_out(config->ui).list.h;
    if (show_selected) { // With a little of its neighbours, to show that there is more.
        wanted = NF_CLAMP(wanted, row_top(config, config->selected + 1) + ROW_HEIGHT - view,
                          row_top(config, config->selected) - ROW_HEIGHT);
    }
    return fmaxf(0, fminf(wanted, row_top(config, nf_config_row_count) - view));
}

// ---- Rows

static void draw_value(const nf_config *config, nf_ui *ui, nf_rect box, int index, nf_style style)
{
    const nf_config_row *row = &nf_config_rows[index];
    const double value = config->settings->values[row->setting];
    const bool typing = config->typing && config->selected == index;
    if (nf_ui_clickable(ui, box, NF_CONFIG_TYPE, index) || typing) {
        nf_canvas_panel(ui->canvas, box, 7, NF_INSET);
    }
    box = nf_rect_inset(box, 8, 0);
    if (typing) {
        nf_canvas_fill(ui->canvas,
                       nf_rect_around(box.x + box.w + 2, box.y + box.h / 2, 2, style.size),
                       NF_ACCENT);
        nf_canvas_text(ui->canvas, box, style, config->typed);
    } else if (row->setting == NF_SET_SPEED) {
        nf_canvas_textf(ui->canvas, box, style, "%.*f", llround(value * 1000) % 10 ? 3 : 2, value);
    } else {
        nf_canvas_textf(ui->canvas, box, style, "%g%s", value, row->unit);
    }
}

static void draw_speed(const nf_config *config, nf_ui *ui, nf_rect area, int index)
{
    const double speed = config->settings->values[NF_SET_SPEED];
    area = nf_rect_inset(area, 0, 14);
    nf_rect top = nf_cut_top(&area, 56);
    nf_rect value = nf_cut_right(&top, 140);
    value.x += 8;
    draw_value(config, ui, value, index, (nf_style){36, NF_BOLD, NF_ACCENT, NF_RIGHT, true});
    nf_canvas_text(ui->canvas, nf_cut_top(&top, 30), NF_HEADING_TEXT, nf_config_rows[index].label);
    nf_canvas_textf(ui->canvas, top, NF_NOTE_TEXT, "%.0f ms on screen · like osu! speed %.1f",
                    1000 / speed, OSU_SPEED_MS * speed / 1000);
    nf_slider(ui, nf_rect_inset(area, 6, 0), nf_config_fraction(&nf_config_rows[index], speed),
              config->selected == index, NF_CONFIG_SLIDE, index);
}

static void draw_caps(const nf_config *config, nf_ui *ui, nf_rect area, int index)
{
    const nf_keymap *keymap = &config->preview.keymap;
    const int across = (keymap->lanes + cap_lines(config) - 1) / cap_lines(config);
    const float pitch = fminf(84, (area.w + 6) / (float)across);
    for (int lane = 0; lane < keymap->lanes; lane++) {
        const int line = lane / across;
        nf_rect cap = {area.x + pitch * (float)(lane % across), area.y + CAPS_HEIGHT * (float)line,
                       pitch - 6, CAPS_HEIGHT - 6};
        bool waiting = config->selected == index && config->binding == lane;
        bool hot = nf_ui_clickable(ui, cap, NF_CONFIG_BIND, index * NF_CAPS_A_ROW + lane);
        nf_canvas_panel(ui->canvas, cap, 8, waiting ? NF_ACCENT : hot ? NF_BORDER : NF_INSET);
        nf_style style = {15, NF_MEDIUM,
                          waiting ? NF_BACKDROP : nf_lane_color(&config->preview.chart, lane),
                          NF_CENTRE, false};
        nf_canvas_text(ui->canvas, nf_rect_inset(cap, 2, 0), style,
                       waiting ? "?" : keymap->labels[nf_config_rows[index].binding][lane].text);
    }
}

static const char *name_choice(const nf_config *config, const nf_config_row *row, char *out,
                               size_t size)
{
    const nf_settings *settings = config->settings;
    const int lanes = config->preview.chart.keys;
    if (row->kind == NF_ROW_RULESET) {
        return settings->ruleset;
    }
    if (row->kind == NF_ROW_SKIN) {
        const nf_skin *skin = config->ui->skin;
        const bool is_named = skin && *nf_skin_spec_of(skin)->name && !config->skin_is_broken;
        return is_named ? nf_skin_spec_of(skin)->name : nf_path_name(settings->skin);
    }
    if (row->kind == NF_ROW_DEVICE) {
        return *settings->audio_device ? settings->audio_device : "System default";
    }
    if (row->kind == NF_ROW_KEYS) {
        snprintf(out, size, "%d lane%s%s", lanes, lanes == 1 ? "" : "s",
                 config->preview.chart.scratch_lanes ? ", with scratch" : "");
        return out;
    }
    const double value = settings->values[row->setting];
    if (row->setting == NF_SET_UPSCROLL) {
        return value ? "Up" : "Down";
    }
    if (row->setting == NF_SET_AUDIO_BUFFER) {
        snprintf(out, size, "%g samples · %.1f ms", value, value * 1000 / NF_MIX_RATE);
    } else {
        snprintf(out, size, "%g fps", value);
    }
    return value ? out : "Automatic";
}

static void draw_row(const nf_config *config, nf_ui *ui, nf_rect area, int index)
{
    const nf_config_row *row = &nf_config_rows[index];
    const double *values = config->settings->values;
    const bool selected = config->selected == index;
    char text[48];
    nf_row(ui, area, selected, NF_CONFIG_SELECT, index);
    area = nf_rect_inset(area, 18, 0);
    if (row->setting == NF_SET_SPEED) {
        draw_speed(config, ui, area, index);
        return;
    }
    nf_rect line = nf_cut_top(&area, ROW_HEIGHT);
    nf_rect control = nf_cut_right(&line, CONTROL_WIDTH);
    nf_canvas_text(ui->canvas, line, NF_BODY_TEXT, row->label);
    if (row->kind == NF_ROW_NUMBER) {
        nf_rect value = nf_rect_inset(nf_cut_right(&control, VALUE_WIDTH), -8, 8);
        draw_value(config, ui, value, index,
                   nf_tabular(nf_with_color(NF_NOTE_TEXT, NF_TEXT), NF_RIGHT));
        nf_slider(ui, nf_rect_inset(control, 8, 0), nf_config_fraction(row, values[row->setting]),
                  selected, NF_CONFIG_SLIDE, index);
    } else if (row->kind == NF_ROW_SWITCH) {
        nf_ui_clickable(ui, control, NF_CONFIG_STEP, index);
        nf_switch(ui, control, values[row->setting]);
    } else {
        nf_stepper(ui, control, name_choice(config, row, text, sizeof text), selected,
                   NF_CONFIG_STEP, index);
    }
    if (row->kind == NF_ROW_KEYS) {
        draw_caps(config, ui, area, index);
    }
}

// ---- The page

static void draw_list(const nf_config *config, nf_ui *ui, nf_rect view)
{
    const float scroll = nf_tween_shown(&config->scroll, ui);
    nf_rect rest = view;
    rest.y -= nf_canvas_snap(ui->canvas, scroll);
    nf_ui_clip(ui, &view);
    for (int i = 0; i < nf_config_row_count; i++) {
        if (nf_config_rows[i].section) {
            nf_rect heading = nf_cut_top(&rest, SECTION_HEIGHT);
            nf_canvas_text(ui->canvas, (nf_rect){heading.x + 18, heading.y + 10, 200, 22},
                           nf_with_color(NF_LABEL_TEXT, NF_ACCENT), nf_config_rows[i].section);
        }
        draw_row(config, ui, nf_cut_top(&rest, row_height(config, &nf_config_rows[i])), i);
    }
    nf_ui_clip(ui, NULL);
    nf_scrollbar(ui, view, scroll, row_top(config, nf_config_row_count));
}

static void draw_help(const nf_config *config, nf_ui *ui, nf_rect area)
{
    const nf_config_row *row = &nf_config_rows[config->selected];
    const int dropouts = nf_mixer_dropouts(config->sound->mixer);
    char text[200];
    if (config->binding >= 0) {
        snprintf(text, sizeof text,
                 "Press the key or the pad's button for lane %d of %d, counting from the left.",
                 config->binding + 1, config->preview.chart.keys);
    } else if (row->setting == NF_SET_AUDIO_BUFFER && dropouts > 0) {
        snprintf(text, sizeof text, "%s Dropouts since launch: %d.", row->help, dropouts);
    } else {
        snprintf(text, sizeof text, "%s", row->help);
    }
    nf_canvas_fill(ui->canvas, nf_cut_top(&area, 1), NF_RAISED);
    nf_cut_top(&area, 12);
    nf_canvas_paragraph(ui->canvas, area,
                        nf_with_color(NF_NOTE_TEXT, config->binding >= 0 ? NF_ACCENT : NF_TEXT_DIM),
                        text);
}

static void draw_footer(const nf_config *config, nf_ui *ui, nf_rect area)
{
    const nf_config_row *row = &nf_config_rows[config->selected];
    const nf_hint editing[] = {{"Esc", "Cancel", SDLK_ESCAPE}, {"Enter", "Done", SDLK_RETURN}};
    nf_hint hints[5] = {{"Esc", "Back", SDLK_ESCAPE},
                        {"↑ ↓", "Select", 0},
                        {"← →", "Change", 0},
                        {"Del", "Reset", SDLK_DELETE}};
    size_t count = 4;
    if (row->kind == NF_ROW_KEYS) {
        hints[count++] = (nf_hint){"Enter", "Set keys", SDLK_RETURN};
    } else if (row->fine < row->coarse) {
        hints[count++] = (nf_hint){"Shift", "Fine", 0};
    }
    if (config->typing || config->binding >= 0) {
        nf_footer(ui, &area, editing, config->typing ? 2 : 1);
    } else {
        nf_footer(ui, &area, hints, count);
    }
}

void nf_config_draw(const void *state, nf_ui *ui)
{
    const nf_config *config = state;
    layout l = lay_out(ui);
    nf_cut_top(&l.header, 24);
    nf_canvas_text(ui->canvas, l.header, NF_TITLE_TEXT, "Config");
    nf_canvas_text(ui->canvas, l.header, nf_aligned(NF_LABEL_TEXT, NF_RIGHT),
                   "Changes are saved as you make them");
    if (nf_config_rows[config->selected].setting == NF_SET_DANCER &&
        config->settings->values[NF_SET_DANCER]) {
        nf_dancer_draw(ui, nf_rect_centred(l.preview, l.preview.w, 320), NF_RIGHT_SIDE,
                       &config->preview.play, config->preview.now_us);
    } else {
        nf_preview_draw(&config->preview, ui, l.preview, config->settings);
    }
    draw_list(config, ui, l.list);
    draw_help(config, ui, l.help);
    draw_footer(config, ui, l.footer);
}
