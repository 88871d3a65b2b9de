// Draws the side panel, which has a tab for each part of the work.
#include "screens/editor/editor.h"

#include "edit/edit_effects.h"

#define TABS_HEIGHT 46.0F
#define ROW_HEIGHT 29.0F
#define LABEL_WIDTH 98.0F
#define PADDING 14.0F

enum { MAX_LISTED_CHARTS = 5 };

// ---- Rows. Each is cut off the top of what is left of the panel.

typedef struct panel {
    const nf_editor *editor;
    nf_ui *ui;
    nf_rect area;
} panel;

// One that is unset shows, faintly, what applies instead.
static void draw_field(panel *p, nf_property property)
{
    const nf_property_spec *spec = &nf_properties[property];
    nf_canvas *canvas = p->ui->canvas;
    nf_short_text buffer;
    const char *value = nf_editor_property(p->editor, property, &buffer);
    const double inherited = nf_editor_inherited_value(p->editor, property);
    nf_rect row = nf_cut_top(&p->area, ROW_HEIGHT);
    const bool hot = nf_ui_clickable(p->ui, row, NF_EDITOR_PROPERTY, (int)property);
    nf_canvas_text(canvas, nf_cut_left(&row, LABEL_WIDTH), NF_NOTE_TEXT, spec->label);
    row = nf_rect_inset(row, 0, 1.5F);
    if (p->editor->property == (int)property) {
        nf_text_box_draw(&p->editor->box, p->ui, row);
        return;
    }
    nf_canvas_panel(canvas, row, 6, hot ? NF_RAISED : nf_faded(NF_INSET, 0.55F));
    row = nf_rect_inset(row, 8, 0);
    const nf_style faint = nf_with_color(NF_NOTE_TEXT, nf_faded(NF_TEXT_FAINT, 0.8F));
    if (*value) {
        nf_canvas_textf(canvas, row, nf_with_color(NF_NOTE_TEXT, NF_TEXT), "%.200s%s", value,
                        spec->unit ? spec->unit : "");
    } else if (isnan(inherited)) {
        nf_canvas_text(canvas, row, faint, "–");
    } else {
        nf_canvas_textf(canvas, row, faint, "%.5g%s", inherited, spec->unit);
    }
}

static void draw_fields(panel *p, nf_property first, nf_property last)
{
    for (nf_property property = first; property <= last; property++) {
        draw_field(p, property);
    }
}

static void draw_heading(panel *p, const char *text)
{
    nf_cut_top(&p->area, 8);
    nf_canvas_text(p->ui->canvas, nf_cut_top(&p->area, 26), nf_with_color(NF_LABEL_TEXT, NF_ACCENT),
                   text);
}

static nf_rect cut_button_row(panel *p)
{
    return nf_rect_inset(nf_cut_top(&p->area, 38), 0, 3);
}

static void draw_button(panel *p, nf_hint hint, bool is_on)
{
    nf_chip(p->ui, cut_button_row(p), hint, is_on);
}

static void draw_pair(panel *p, nf_hint left, nf_hint right)
{
    nf_rect row = cut_button_row(p);
    nf_chip(p->ui, nf_cut_left(&row, row.w / 2 - 3), left, false);
    nf_cut_left(&row, 6);
    nf_chip(p->ui, row, right, false);
}

static void draw_advice(panel *p, const char *text)
{
    nf_cut_top(&p->area, 6);
    nf_cut_top(&p->area, nf_canvas_paragraph(p->ui->canvas, p->area, NF_LABEL_TEXT, text));
}

// ---- Tabs

static void draw_song(panel *p)
{
    draw_fields(p, NF_PROPERTY_TITLE, NF_PROPERTY_TAGS);
    draw_heading(p, "Files");
    draw_fields(p, NF_PROPERTY_AUDIO, NF_PROPERTY_JACKET);
    draw_heading(p, "Preview in song select");
    draw_fields(p, NF_PROPERTY_PREVIEW, NF_PROPERTY_PREVIEW_LENGTH);
    nf_cut_top(&p->area, 4);
    const bool has_passage = nf_passage_has_length(p->editor->passage);
    draw_button(p,
                (nf_hint)NF_HINT(EDITOR_PREVIEW_HERE,
                                 has_passage ? "Use the passage" : "Start at the cursor"),
                false);
}

static void draw_taps(panel *p)
{
    const nf_taps *taps = &p->editor->taps;
    nf_rect row = cut_button_row(p);
    nf_chip(p->ui, nf_cut_left(&row, 74), (nf_hint)NF_HINT(EDITOR_TAP, "Tap"), false);
    nf_cut_left(&row, 6);
    if (taps->count >= NF_ENOUGH_TAPS) {
        char label[48];
        snprintf(label, sizeof label, "Use %g BPM", nf_taps_fit(taps).bpm);
        nf_chip(p->ui, row, (nf_hint)NF_HINT(EDITOR_USE_TAPS, label), true);
    } else {
        nf_canvas_text(p->ui->canvas, nf_rect_inset(row, 4, 0), NF_NOTE_TEXT,
                       taps->count ? "Keep tapping…" : "along with the music");
    }
}

static void draw_timing(panel *p)
{
    const bool has_passage = nf_passage_has_length(p->editor->passage);
    draw_fields(p, NF_PROPERTY_BPM, NF_PROPERTY_OFFSET);
    draw_heading(p, "At the cursor");
    draw_fields(p, NF_PROPERTY_TEMPO, NF_PROPERTY_BEAT_TIME);
    draw_heading(p, "Find the tempo");
    draw_taps(p);
    draw_button(p, (nf_hint)NF_HINT(EDITOR_DETECT, "Detect in the passage"), false);
    draw_button(p, (nf_hint)NF_HINT(EDITOR_DETECT_ALL, "Time the whole song"), false);
    draw_heading(p, has_passage ? "The passage's tempo" : "The whole song's tempo");
    draw_pair(p, (nf_hint)NF_HINT(EDITOR_HALVE, "Halve"),
              (nf_hint)NF_HINT(EDITOR_DOUBLE, "Double"));
    draw_button(p, (nf_hint)NF_HINT(EDITOR_SPECTROGRAM, "Spectrogram"),
                p->editor->shows_spectrogram);
    draw_advice(
        p,
        "Drag a beat line along the waveform to move it. With Shift, the beats before it stretch.");
}

static void draw_effects(panel *p)
{
    const nf_editor *editor = p->editor;
    const bool has_passage = nf_passage_has_length(editor->passage);
    const int64_t from_us = nf_editor_effect_span(editor).from.us;
    p->area.y -= 8;
    draw_heading(p, has_passage ? "In the passage" : "From the cursor on");
    draw_fields(p, NF_PROPERTY_SCROLL, NF_PROPERTY_ZOOM);
    nf_cut_top(&p->area, 4);
    draw_button(p, (nf_hint)NF_HINT(EDITOR_REMOVE_EFFECTS, "Remove effects"), false);
    draw_advice(p, has_passage ? "After the passage, Scroll goes back to what it was, but a ramp's "
                                 "last speed goes on."
                               : "A ramp leads up to the cursor from the change before. Or select "
                                 "a passage, and it fills that.");
    draw_heading(p, "See them");
    draw_button(p, (nf_hint)NF_HINT(EDITOR_PLAYFIELD, "Playfield"), editor->shows_playfield);
    draw_advice(p,
                "The graph has the scroll speed in green, or red when it runs backwards, and the "
                "zoom in violet. Its middle line is 1×.");
    draw_heading(p, "Mark the song");
    draw_button(p, (nf_hint)NF_HINT(EDITOR_KIAI, "Kiai"),
                nf_chart_kiai_at(nf_editor_chart(editor), from_us));
    draw_button(p, (nf_hint)NF_HINT(EDITOR_BOOKMARK, "Bookmark"), false);
}

// A long list shows the part around the chart that is open.
static void draw_chart_list(panel *p)
{
    const nf_song *song = &p->editor->document->buffer.song;
    const int count = NF_MIN((int)song->count, MAX_LISTED_CHARTS);
    const int first = NF_CLAMP(p->editor->chart - count / 2, 0, (int)song->count - count);
    for (int i = first; i < first + count; i++) {
        const nf_chart *chart = &song->items[i];
        const char *name = nf_chart_text(chart, NF_DIFFICULTY);
        nf_rect row = nf_rect_inset(nf_cut_top(&p->area, 32), 0, 1);
        nf_row(p->ui, row, i == p->editor->chart, NF_EDITOR_CHART, i);
        row = nf_rect_inset(row, 12, 0);
        nf_cut_right(&row,
                     8 + nf_canvas_textf(p->ui->canvas, row, nf_tabular(NF_LABEL_TEXT, NF_RIGHT),
                                         "%dK · %zu", chart->keys, chart->notes.count));
        nf_canvas_text(p->ui->canvas, row, nf_with_color(NF_NOTE_TEXT, NF_TEXT),
                       *name ? name : "Unnamed");
    }
}

static void draw_chart(panel *p)
{
    const nf_hint buttons[] = {NF_HINT(EDITOR_NEW_CHART, "New"),
                               NF_HINT(EDITOR_DUPLICATE_CHART, "Duplicate"),
                               NF_HINT(EDITOR_REMOVE_CHART, "Remove")};
    char place[48];
    draw_chart_list(p);
    nf_rect row = cut_button_row(p);
    const float width = (row.w - 12) / 3;
    for (size_t i = 0; i < NF_COUNT(buttons); i++) {
        nf_plain_chip(p->ui, nf_cut_left(&row, width), buttons[i]);
        nf_cut_left(&row, 6);
    }
    snprintf(place, sizeof place, "Difficulty %d of %zu", p->editor->chart + 1,
             p->editor->document->buffer.song.count);
    draw_heading(p, place);
    draw_fields(p, NF_PROPERTY_NAME, NF_PROPERTY_HP);
    draw_heading(p, "Notes from the music");
    draw_field(p, NF_PROPERTY_RATING);
    nf_cut_top(&p->area, 4);
    draw_button(p, (nf_hint)NF_HINT(EDITOR_DRAFT, "Draft the passage"), false);
}

static void draw_file_warning(const nf_problem *warning, nf_ui *ui, nf_rect row)
{
    nf_text words = {0};
    nf_text_add_printable(&words, warning->message);
    words.items[0] = nf_upper(words.items[0]);
    row = nf_rect_inset(row, 10, 6);
    nf_canvas_textf(ui->canvas, nf_cut_top(&row, 22), nf_with_color(NF_NOTE_TEXT, NF_GOLD),
                    warning->line ? "The file, line %d" : "The file", warning->line);
    nf_canvas_paragraph(ui->canvas, row, nf_with_color(NF_LABEL_TEXT, NF_TEXT_DIM), words.items);
    free(words.items);
}

static void draw_warning(const void *context, nf_ui *ui, nf_rect row, int index)
{
    const nf_editor *editor = context;
    const int of_file = (int)editor->file_warnings.list.count;
    if (index < of_file) {
        draw_file_warning(&editor->file_warnings.list.items[index], ui, row);
        return;
    }
    index -= of_file;
    const nf_lint_warning *warning = &editor->warnings.items[index];
    nf_text words = {0};
    nf_lint_describe(warning, &words);
    words.items[0] = nf_upper(words.items[0]);
    nf_row(ui, row, index == editor->warning, NF_EDITOR_WARNING, index);
    row = nf_rect_inset(row, 10, 6);
    nf_canvas_textf(ui->canvas, nf_cut_top(&row, 22), nf_with_color(NF_NOTE_TEXT, NF_GOLD),
                    "%s, lane %d", nf_format_clock(warning->time_us).text, warning->lane);
    nf_canvas_paragraph(ui->canvas, row, nf_with_color(NF_LABEL_TEXT, NF_TEXT_DIM), words.items);
    free(words.items);
}

nf_rect nf_editor_warnings_view(nf_rect area)
{
    nf_cut_top(&area, TABS_HEIGHT);
    return nf_rect_inset(area, PADDING, 8);
}

static void draw_warnings(panel *p)
{
    const nf_editor *editor = p->editor;
    nf_ui *ui = p->ui;
    nf_rect view = p->area;
    if (*editor->playback.error.text) {
        nf_cut_top(&view,
                   12 + nf_canvas_paragraph(ui->canvas, view, nf_with_color(NF_NOTE_TEXT, NF_GOLD),
                                            editor->playback.error.text));
    } else if (nf_editor_warning_count(editor) == 0) {
        nf_canvas_paragraph(ui->canvas, view, NF_NOTE_TEXT,
                            "Nothing is wrong. Notes that are too close to hit, holds too short to "
                            "see and notes outside the music would be listed here.");
    }
    nf_list_draw(ui, (nf_list){view, &editor->warnings_scroll, nf_editor_warning_count(editor),
                               NF_WARNING_ROW_HEIGHT, draw_warning, editor});
}

static const struct {
    const char *label;
    void (*draw)(panel *p);
} tabs[NF_EDITOR_TABS] = {{"Song", draw_song},
                          {"Timing", draw_timing},
                          {"Effects", draw_effects},
                          {"Chart", draw_chart},
                          {"Warnings", draw_warnings}};

static void draw_tabs(const nf_editor *editor, nf_ui *ui, nf_rect area)
{
    const bool has_warnings = nf_editor_warning_count(editor) > 0 || *editor->playback.error.text;
    nf_style style = {area.w < 310 ? 14 : 15, NF_MEDIUM, NF_TEXT, NF_CENTRE, false};
    float spare = area.w;
    for (int tab = 0; tab < NF_EDITOR_TABS; tab++) {
        spare -= nf_canvas_text_width(ui->canvas, style, tabs[tab].label);
    }
    for (nf_editor_tab tab = 0; tab < NF_EDITOR_TABS; tab++) {
        const float width = nf_canvas_text_width(ui->canvas, style, tabs[tab].label);
        nf_rect box = nf_cut_left(&area, width + spare / NF_EDITOR_TABS);
        const bool is_lit = nf_ui_clickable(ui, box, NF_EDITOR_TAB, (int)tab) || tab == editor->tab;
        const bool alerts = tab == NF_WARNINGS_TAB && has_warnings;
        style.color = alerts ? NF_GOLD : nf_faded(NF_TEXT, is_lit ? 1 : 0.65F);
        nf_canvas_text(ui->canvas, box, style, tabs[tab].label);
        nf_canvas_fill(ui->canvas, nf_cut_bottom(&box, 2),
                       tab == editor->tab ? NF_ACCENT : NF_RAISED);
    }
}

void nf_editor_draw_panel(const nf_editor *editor, nf_ui *ui, nf_rect area)
{
    nf_canvas_panel(ui->canvas, area, NF_RADIUS, NF_PANEL);
    draw_tabs(editor, ui,
              nf_rect_inset((nf_rect){area.x, area.y, area.w, TABS_HEIGHT}, PADDING, 2));
    tabs[editor->tab].draw(&(panel){editor, ui, nf_editor_warnings_view(area)});
}
