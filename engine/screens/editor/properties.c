// The values in the side panel, and typing them.
#include "screens/editor/editor.h"

const nf_property_spec nf_properties[NF_PROPERTIES] = {
    {"Title", "", NF_EDIT_TEXT, NF_TITLE, "The song's name."},
    {"Artist", "", NF_EDIT_TEXT, NF_ARTIST, "Who made the music."},
    {"Charted by", "", NF_EDIT_TEXT, NF_AUTHOR, "Who made the chart."},
    {"Audio", "", NF_EDIT_TEXT, NF_AUDIO, "The music's file, relative to the chart's."},
    {"Tempo", " BPM", NF_EDIT_TEMPO, 0, "The tempo that the song starts at."},
    {"Offset", " s", NF_EDIT_OFFSET, 0, "The second of the audio on which beat 0 falls."},
    {"Preview", " s", NF_EDIT_PREVIEW, 0,
     "The second from which song select plays. Empty lets it choose."},
    {"New tempo", " BPM", NF_EDIT_TEMPO, 0,
     "The tempo from the cursor on. Empty takes the change away."},
    {"Stop", " s", NF_EDIT_STOP, 0, "Seconds of pause after the notes here. Empty takes it away."},
    {"Scroll", "×", NF_EDIT_SCROLL, 0,
     "The notes' pace from here on, where 1 is usual. Empty takes it away."},
    {"Beats a bar", "", NF_EDIT_METER, 0,
     "For bar lines from the cursor on. Empty takes the change away."},
    {"Name", "", NF_EDIT_TEXT, NF_DIFFICULTY, "Such as Easy or Hard."},
    {"Level", "", NF_EDIT_TEXT, NF_LEVEL, "Your own number for how hard it is."},
    {"Lanes", "", NF_EDIT_KEYS, 0, "From 1 to 18."},
};

static nf_moment place_of(const nf_editor *editor, nf_property property)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const bool is_first = property == NF_PROPERTY_BPM && chart->timing.bpms.count > 0;
    return is_first ? nf_chart_at_beat(chart, chart->timing.bpms.items[0].beat) : editor->cursor;
}

static double change_at(const nf_beat_values *changes, double beat)
{
    NF_EACH (const nf_beat_value, change, *changes) {
        if (fabs(change->beat - beat) <= NF_BEAT_EPSILON) {
            return change->value;
        }
    }
    return NAN;
}

static double scroll_at(const nf_chart *chart, int64_t us)
{
    NF_EACH (const nf_scroll_change, change, chart->groups.items[0].scroll) {
        if (change->at.us == us) {
            return change->speed;
        }
    }
    return NAN;
}

static double number_of(const nf_editor *editor, nf_property property)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const double beat = nf_grid_beat(chart, place_of(editor, property));
    switch (nf_properties[property].kind) {
    case NF_EDIT_OFFSET:
        return nf_seconds(chart->offset_us);
    case NF_EDIT_PREVIEW:
        return chart->preview_us < 0 ? NAN : nf_seconds(chart->preview_us);
    case NF_EDIT_TEMPO:
        return change_at(&chart->timing.bpms, beat);
    case NF_EDIT_STOP:
        return change_at(&chart->timing.stops, beat);
    case NF_EDIT_METER:
        return change_at(&chart->timing.meters, beat);
    case NF_EDIT_SCROLL:
        return scroll_at(chart, editor->cursor.us);
    default:
        return chart->keys;
    }
}

const char *nf_editor_property(const nf_editor *editor, nf_property property, nf_short_text *buffer)
{
    if (nf_properties[property].kind == NF_EDIT_TEXT) {
        return nf_chart_text(nf_editor_chart(editor), nf_properties[property].field);
    }
    const double number = number_of(editor, property);
    *buffer = isnan(number) ? (nf_short_text){""}
                            : nf_format_decimal(number, number == floor(number) ? 0 : 6);
    return buffer->text;
}

void nf_editor_open_property(nf_editor *editor, int property)
{
    nf_short_text buffer;
    nf_editor_play(editor, false);
    editor->shows_warnings = false;
    editor->property = property;
    nf_text_box_open(&editor->box, nf_editor_property(editor, property, &buffer));
}

static bool parse(nf_editor *editor, double *out)
{
    char *comma = strchr(editor->box.text, ',');
    if (comma) {
        *comma = '.';
    }
    const bool ok =
        !*editor->box.text || (nf_parse_fraction(editor->box.text, out) &&
                               (editor->property != NF_PROPERTY_LANES || *out == floor(*out)));
    if (!ok) {
        nf_app_notify(editor->app, "%s must be a %snumber", nf_properties[editor->property].label,
                      editor->property == NF_PROPERTY_LANES ? "whole " : "");
    }
    return ok;
}

bool nf_editor_close_property(nf_editor *editor)
{
    nf_short_text buffer;
    if (editor->property != NF_NO_PROPERTY &&
        strcmp(editor->box.text, nf_editor_property(editor, editor->property, &buffer)) != 0) {
        const nf_property_spec *spec = &nf_properties[editor->property];
        nf_edit edit = {spec->kind, .field = spec->field, .text = editor->box.text,
                        .at = place_of(editor, editor->property), .value = NAN};
        if ((spec->kind != NF_EDIT_TEXT && !parse(editor, &edit.value)) ||
            !nf_editor_apply(editor, edit, false)) {
            return false;
        }
    }
    editor->property = NF_NO_PROPERTY;
    return true;
}

void nf_editor_type(nf_editor *editor, const nf_event *event)
{
    const int way = nf_event_step(event, NF_ACTION_PREVIOUS, NF_ACTION_NEXT) +
                    nf_event_step(event, NF_ACTION_UP, NF_ACTION_DOWN);
    const int next = (editor->property + way + NF_PROPERTIES) % NF_PROPERTIES;
    const bool saves = event->action == NF_ACTION_EDITOR_SAVE;
    if (event->action == NF_ACTION_BACK) {
        editor->property = NF_NO_PROPERTY;
    } else if (!way && !saves && event->action != NF_ACTION_CONFIRM) {
        nf_text_box_event(&editor->box, event, editor->window);
    } else if (nf_editor_close_property(editor)) {
        if (way) {
            nf_editor_open_property(editor, next);
        } else if (saves) {
            nf_editor_save(editor, 0);
        }
    }
}
