#include "screens/config/config.h"

#include "chart/summary.h"
#include "os/path.h"
#include "ui/dancer.h"
#include "ui/text_box.h"
#include "ui/widgets.h"

#define TITLE_HEIGHT 60.0F
#define TABS_HEIGHT 62.0F
#define HELP_HEIGHT 58.0F
#define SECTION_HEIGHT 32.0F
#define ROW_HEIGHT 44.0F
#define ROW_GAP 4.0F
#define CAPS_HEIGHT 44.0F
#define CONTROL_WIDTH 290.0F
#define VALUE_WIDTH 84.0F
#define OSU_SPEED_MS 11485.0 // osu!mania shows a note for this many milliseconds over its speed.

enum { CAPS_PER_LINE = 9 };

typedef struct layout {
    nf_rect title, tabs, list, help, footer, preview;
} layout;

// The preview is as tall as the window, so that notes cover the same distance as in play.
static layout lay_out(const nf_ui *ui)
{
    layout l;
    nf_rect page = nf_page(ui);
    l.preview = nf_cut_right(&page, NF_CLAMP(page.w - 760, 300, 560));
    nf_cut_right(&page, 32);
    nf_cut_top(&page, 12);
    l.title = nf_cut_top(&page, TITLE_HEIGHT);
    nf_cut_top(&page, 4);
    l.tabs = nf_cut_top(&page, TABS_HEIGHT);
    nf_cut_top(&page, 12);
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
    return (config->preview.chart.keys + CAPS_PER_LINE - 1) / CAPS_PER_LINE;
}

static float row_height(const nf_config *config, nf_setting setting)
{
    if (nf_setting_describe(setting)->type == NF_SETTING_LANE_KEYS) {
        return ROW_HEIGHT + CAPS_HEIGHT * (float)cap_lines(config) + 6;
    }
    return setting == NF_SET_SPEED ? 124 : ROW_HEIGHT;
}

// In a search, the first match from each tab has that tab's name above it.
static bool has_heading(const nf_config *config, nf_setting setting)
{
    if (!*config->search) {
        return false;
    }
    nf_setting first = nf_config_tab_start(nf_config_tab_of(setting));
    while (first < setting && !config->listed[first]) {
        first++;
    }
    return first == setting;
}

// Where a row begins in the list, counting its heading as part of it.
static float row_top(const nf_config *config, nf_setting setting)
{
    float y = 0;
    for (nf_setting above = 0; above < setting; above++) {
        if (config->listed[above]) {
            y += (has_heading(config, above) ? SECTION_HEIGHT : 0) + row_height(config, above) +
                 ROW_GAP;
        }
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
    return fmaxf(0, fminf(wanted, row_top(config, NF_SETTINGS) - view));
}

// ---- Rows

static void draw_value(const nf_config *config, nf_ui *ui, nf_rect box, nf_setting setting,
                       nf_style style)
{
    const nf_setting_spec *spec = nf_setting_describe(setting);
    const double value = config->settings->values[setting];
    const bool typing = nf_config_shows_number_caret(config, ui) && config->selected == setting;
    if (nf_ui_clickable(ui, box, NF_CONFIG_TYPE, setting) || typing) {
        nf_canvas_panel(ui->canvas, box, 7, NF_INSET);
    }
    box = nf_rect_inset(box, 8, 0);
    if (typing) {
        nf_rect caret = nf_cut_right(&box, nf_composition_width(ui, style, box.w));
        caret.x += 1;
        nf_draw_caret(ui, nf_rect_centred(caret, caret.w, style.size), style);
        nf_canvas_text(ui->canvas, box, style, config->typing ? config->typed : "");
    } else if (setting == NF_SET_SPEED) {
        nf_canvas_textf(ui->canvas, box, style, "%.*f", llround(value * 1000) % 10 ? 3 : 2, value);
    } else {
        nf_canvas_textf(ui->canvas, box, style, "%g%s", value, spec->unit);
    }
}

static void draw_speed(const nf_config *config, nf_ui *ui, nf_rect area, nf_setting setting)
{
    const double speed = config->settings->values[NF_SET_SPEED];
    area = nf_rect_inset(area, 0, 14);
    nf_rect top = nf_cut_top(&area, 56);
    nf_rect value = nf_cut_right(&top, 140);
    value.x += 8;
    draw_value(config, ui, value, setting, (nf_style){36, NF_BOLD, ui->accent, NF_RIGHT, true});
    nf_canvas_text(ui->canvas, nf_cut_top(&top, 30), NF_HEADING_TEXT,
                   nf_setting_describe(setting)->label);
    nf_canvas_textf(ui->canvas, top, NF_NOTE_TEXT, "%.0f ms on screen · like osu! speed %.1f",
                    1000 / speed, OSU_SPEED_MS * speed / 1000);
    nf_slider(ui, nf_rect_inset(area, 6, 0), nf_config_fraction(setting, speed),
              config->selected == setting, NF_CONFIG_SLIDE, setting);
}

static void draw_caps(const nf_config *config, nf_ui *ui, nf_rect area, nf_setting setting)
{
    const nf_keymap *keymap = &config->preview.keymap;
    const int across = (keymap->lanes + cap_lines(config) - 1) / cap_lines(config);
    const float pitch = fminf(84, (area.w + 6) / (float)across);
    for (int lane = 0; lane < keymap->lanes; lane++) {
        const int line = lane / across;
        nf_rect cap = {area.x + pitch * (float)(lane % across), area.y + CAPS_HEIGHT * (float)line,
                       pitch - 6, CAPS_HEIGHT - 6};
        bool waiting = config->selected == setting && config->binding_lane == lane;
        bool hot = nf_ui_clickable(ui, cap, NF_CONFIG_BIND, setting * NF_CAPS_PER_ROW + lane);
        const nf_color background = hot ? NF_BORDER : NF_INSET;
        nf_canvas_panel(ui->canvas, cap, 8, waiting ? ui->accent : background);
        nf_style style = {15, NF_MEDIUM,
                          waiting ? NF_BACKDROP : nf_lane_color(&config->preview.chart, lane),
                          NF_CENTRE, false};
        nf_canvas_text(ui->canvas, nf_rect_inset(cap, 2, 0), style,
                       waiting ? "?"
                               : keymap->labels[nf_setting_describe(setting)->binding][lane].text);
    }
}

static const char *name_text(const nf_config *config, nf_setting setting)
{
    const char *text = nf_settings_text(config->settings, setting);
    const char *empty_label = nf_setting_describe(setting)->empty_label;
    if (setting == NF_SET_SKIN) {
        const nf_skin *skin = config->ui->skin;
        const bool is_named = skin && *nf_skin_spec_of(skin)->name && !config->skin_is_broken;
        return is_named ? nf_skin_spec_of(skin)->name : nf_path_name(text);
    }
    return !*text && empty_label ? empty_label : text;
}

static void name_layout(const nf_chart *lanes, char *out, size_t size)
{
    const nf_short_text label = nf_lanes_label(lanes->keys, lanes->scratch_lanes);
    const bool left = lanes->scratch_lanes & 1;
    if (!lanes->scratch_lanes) {
        snprintf(out, size, "%d lane%s", lanes->keys, lanes->keys == 1 ? "" : "s");
    } else if (left && lanes->scratch_lanes > 1) {
        snprintf(out, size, "%.8s", label.text);
    } else {
        snprintf(out, size, "%.8s, scratch %s", label.text, left ? "left" : "right");
    }
}

// What a row's stepper shows. It may use `out`.
static const char *name_choice(const nf_config *config, nf_setting setting, char *out, size_t size)
{
    const nf_setting_spec *spec = nf_setting_describe(setting);
    const double value = config->settings->values[setting];
    if (spec->type == NF_SETTING_TEXT) {
        return name_text(config, setting);
    }
    if (spec->type == NF_SETTING_LANE_KEYS) {
        name_layout(&config->preview.chart, out, size);
        return out;
    }
    for (const nf_setting_choice *choice = spec->choices; choice->value >= 0; choice++) {
        if (choice->value == value && choice->label) {
            return choice->label;
        }
    }
    if (setting == NF_SET_AUDIO_BUFFER) {
        snprintf(out, size, "%g%s · %.1f ms", value, spec->unit, value * 1000 / NF_MIX_RATE);
    } else {
        snprintf(out, size, "%g%s", value, spec->unit);
    }
    return out;
}

static void draw_link(const nf_config *config, nf_ui *ui, nf_rect area, nf_setting setting)
{
    const bool hot = nf_ui_clickable(ui, area, NF_CONFIG_OPEN, setting);
    const nf_style style = nf_aligned(nf_with_color(NF_NOTE_TEXT, NF_TEXT), NF_CENTRE);
    const int changed = nf_bindings_count_changed(&config->settings->shortcuts);
    area = nf_rect_inset(area, 0, 7);
    nf_canvas_panel(ui->canvas, area, 8, hot ? NF_BORDER : NF_INSET);
    if (setting == NF_SET_ARRANGE) {
        nf_canvas_text(ui->canvas, area, style, "Arrange by hand");
    } else if (changed > 0) {
        nf_canvas_textf(ui->canvas, area, style, "See and change · %d changed", changed);
    } else {
        nf_canvas_text(ui->canvas, area, style, "See and change");
    }
}

static void draw_row(const nf_config *config, nf_ui *ui, nf_rect area, nf_setting setting)
{
    const nf_setting_spec *spec = nf_setting_describe(setting);
    const double *values = config->settings->values;
    const bool selected = config->selected == setting;
    char text[48];
    nf_canvas_panel(ui->canvas, area, NF_SMALL_RADIUS + 2, NF_CARD);
    nf_row(ui, area, selected, NF_CONFIG_SELECT, setting);
    area = nf_rect_inset(area, 18, 0);
    if (setting == NF_SET_SPEED) {
        draw_speed(config, ui, area, setting);
        return;
    }
    nf_rect line = nf_cut_top(&area, ROW_HEIGHT);
    nf_rect control = nf_cut_right(&line, CONTROL_WIDTH);
    nf_canvas_text(ui->canvas, line, NF_BODY_TEXT, spec->label);
    if (nf_setting_has_slider(spec)) {
        nf_rect value = nf_rect_inset(nf_cut_right(&control, VALUE_WIDTH), -8, 8);
        draw_value(config, ui, value, setting,
                   nf_tabular(nf_with_color(NF_NOTE_TEXT, NF_TEXT), NF_RIGHT));
        nf_slider(ui, nf_rect_inset(control, 8, 0), nf_config_fraction(setting, values[setting]),
                  selected, NF_CONFIG_SLIDE, setting);
    } else if (nf_setting_has_switch(spec)) {
        nf_ui_clickable(ui, control, NF_CONFIG_STEP, setting);
        nf_switch(ui, control, values[setting]);
    } else if (spec->type == NF_SETTING_SHORTCUTS || spec->type == NF_SETTING_LINK) {
        draw_link(config, ui, control, setting);
    } else {
        nf_stepper(ui, control, name_choice(config, setting, text, sizeof text), selected,
                   NF_CONFIG_STEP, setting);
    }
    if (spec->type == NF_SETTING_LANE_KEYS) {
        draw_caps(config, ui, area, setting);
    }
}

// ---- The page

static void draw_heading(nf_ui *ui, nf_rect area, int tab)
{
    nf_canvas_text(ui->canvas, nf_rect_inset(area, 18, 0),
                   (nf_style){14, NF_BOLD, nf_config_tab_color(tab), NF_LEFT, false},
                   nf_config_tab_name(tab));
}

static void draw_list(const nf_config *config, nf_ui *ui, nf_rect view)
{
    const float scroll = nf_tween_shown(&config->scroll, ui);
    nf_rect rest = view;
    rest.y -= nf_canvas_snap(ui->canvas, scroll);
    nf_ui_clip(ui, &view);
    for (nf_setting i = 0; i < NF_SETTINGS; i++) {
        if (!config->listed[i]) {
            continue;
        }
        if (has_heading(config, i)) {
            draw_heading(ui, (nf_rect){rest.x, rest.y, rest.w, SECTION_HEIGHT},
                         nf_config_tab_of(i));
            rest.y += SECTION_HEIGHT;
        }
        const nf_rect row = {rest.x, rest.y, rest.w, row_height(config, i)};
        if (row.y < view.y + view.h && row.y + row.h > view.y) {
            draw_row(config, ui, row, i);
        }
        rest.y += row.h + ROW_GAP;
    }
    nf_ui_clip(ui, NULL);
    nf_scrollbar(ui, view, scroll, row_top(config, NF_SETTINGS));
}

static void format_help(const nf_config *config, char *out, size_t size)
{
    const nf_setting_spec *spec = nf_config_selected(config);
    const char *key = strstr(spec->help, NF_HELP_KEY);
    const int dropouts = nf_mixer_dropouts(config->sound->mixer);
    const char *refusal = nf_audio_device_low_latency_refusal(config->sound->device);
    const bool is_low_latency = nf_audio_device_is_low_latency(config->sound->device);
    if (config->binding_lane >= 0) {
        snprintf(out, size,
                 "Press the key or the pad's button for lane %d of %d, counting from the left.",
                 config->binding_lane + 1, config->preview.chart.keys);
    } else if (config->selected == NF_SET_LOW_LATENCY && *refusal) {
        snprintf(out, size, "Not in use: %s.", refusal);
    } else if (config->selected == NF_SET_LOW_LATENCY && is_low_latency) {
        snprintf(out, size, "%s In use, at %d samples.", spec->help,
                 nf_mixer_buffer_frames(config->sound->mixer));
    } else if (config->selected == NF_SET_AUDIO_BUFFER && is_low_latency) {
        snprintf(out, size, "This has no effect while Low latency is in use.");
    } else if (config->selected == NF_SET_AUDIO_BUFFER && dropouts > 0) {
        snprintf(out, size, "%s Dropouts since launch: %d.", spec->help, dropouts);
    } else if (key) {
        snprintf(out, size, "%.*s%s%s", (int)(key - spec->help), spec->help,
                 nf_key_in_text(&config->ui->keys, spec->help_action).text,
                 key + strlen(NF_HELP_KEY));
    } else {
        snprintf(out, size, "%s", spec->help);
    }
}

static void draw_help(const nf_config *config, nf_ui *ui, nf_rect area)
{
    char text[200];
    format_help(config, text, sizeof text);
    nf_draw_help_text(ui, area, config->binding_lane >= 0 ? ui->accent : NF_TEXT_DIM, text);
}

static void draw_footer(const nf_config *config, nf_ui *ui, nf_rect area)
{
    static const nf_hint typing[] = {NF_HINT(BACK, "Cancel"), NF_HINT(CONFIRM, "Done")};
    static const nf_hint binding[] = {NF_HINT(CANCEL_BINDING, "Cancel")};
    const nf_setting_spec *spec = nf_config_selected(config);
    nf_hint hints[6] = {NF_HINT(BACK, *config->search ? "Clear" : "Back"),
                        NF_HINT(NEXT, "Next tab"), NF_HINT_PAIR(UP, DOWN, "Select"),
                        NF_HINT_PAIR(LEFT, RIGHT, "Change"), NF_HINT(CONFIG_RESET, "Reset")};
    size_t count = 5;
    if (!config->listed[config->selected]) {
        count = 1;
    } else if (spec->type == NF_SETTING_SHORTCUTS || spec->type == NF_SETTING_LINK) {
        count = 3;
        hints[count++] = (nf_hint)NF_HINT(CONFIRM, "Open");
    } else if (spec->type == NF_SETTING_LANE_KEYS) {
        hints[count++] = (nf_hint)NF_HINT(CONFIRM, "Set keys");
    } else if (spec->fine < spec->coarse) {
        hints[count++] = (nf_hint)NF_HINT_PAIR(CONFIG_LESS_FINE, CONFIG_MORE_FINE, "Fine");
    }
    if (config->binding_lane >= 0) {
        nf_footer(ui, &area, binding, NF_COUNT(binding));
    } else if (config->typing) {
        nf_footer(ui, &area, typing, NF_COUNT(typing));
    } else {
        nf_footer(ui, &area, hints, count);
    }
}

void nf_config_draw(const void *state, nf_ui *ui)
{
    const nf_config *config = state;
    const layout l = lay_out(ui);
    nf_config_draw_title(config, ui, l.title);
    nf_config_draw_tabs(config, ui, l.tabs);
    if (config->selected == NF_SET_DANCER && config->settings->values[NF_SET_DANCER] &&
        nf_dancer_area(ui, l.preview).w > 0) {
        nf_dancer_draw(ui, nf_rect_centred(l.preview, l.preview.w, 320), NF_RIGHT_SIDE,
                       &config->preview.play, config->preview.now_us);
    } else {
        nf_preview_draw(&config->preview, ui, l.preview, config->settings);
    }
    if (config->listed[config->selected]) {
        draw_list(config, ui, l.list);
        draw_help(config, ui, l.help);
    } else {
        nf_draw_empty(ui, l.list, "No setting matches",
                      "Try another word, such as offset or volume.");
    }
    draw_footer(config, ui, l.footer);
}
