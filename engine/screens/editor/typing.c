// Typing a value into one of the editor's fields, and making an edit of it.
#include "screens/editor/editor.h"

#include "draft/draft.h"
#include "edit/typed_value.h"
#include "os/path.h"
#include "os/process.h"

void nf_editor_open_property(nf_editor *editor, int property)
{
    nf_short_text buffer;
    nf_editor_play(editor, false);
    if (nf_properties[property].tab != NF_EDITOR_TABS) {
        nf_editor_show_tab(editor, nf_properties[property].tab);
    }
    editor->property = property;
    nf_text_box_open(&editor->box, nf_editor_property(editor, property, &buffer));
}

static bool refuse(nf_editor *editor, nf_property property, const char *cause)
{
    nf_app_notify(editor->app, "%s: %s", nf_properties[property].label, cause);
    return false;
}

// A bare number is seconds, though in osu! and Quaver it is milliseconds.
static bool check_time(nf_editor *editor, nf_property property, nf_typed_value typed)
{
    if (typed.unit != NF_NO_UNIT || !(fabs(typed.value) > nf_seconds(editor->last_us))) {
        return true;
    }
    nf_app_notify(editor->app,
                  "%s: %g seconds is more than the whole song; for milliseconds, type %gms",
                  nf_properties[property].label, typed.value, typed.value);
    return false;
}

// ---- Going to a time

// Bar numbers only grow with the beat, so this can search for it.
static double beat_of_bar(const nf_chart *chart, double number)
{
    double low = -1e10;
    double high = 1e11;
    while (high - low > 1e-3) {
        const double middle = (low + high) / 2;
        const bool is_early = (double)nf_grid_bar(chart, middle).number < floor(number);
        low = is_early ? middle : low;
        high = is_early ? high : middle;
    }
    const nf_bar bar = nf_grid_bar(chart, high);
    return bar.first_beat + (number - floor(number)) * bar.beats;
}

static nf_moment moment_typed(const nf_editor *editor, nf_typed_value typed)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const double value = NF_CLAMP(typed.value, -1e9, 1e9);
    if (typed.unit == NF_UNIT_BEATS || typed.unit == NF_UNIT_BARS) {
        return nf_grid_moment(chart,
                              typed.unit == NF_UNIT_BARS ? beat_of_bar(chart, value) : value);
    }
    const nf_moment exact = nf_moment_at(nf_us(value));
    const int snap = nf_grid_snap_of(chart, exact); // It allows for a time in whole milliseconds.
    return snap < NF_SNAPS && nf_snaps[snap] <= 16 ? nf_grid_nearest(chart, exact, nf_snaps[snap])
                                                   : exact;
}

bool nf_editor_go_to_typed(nf_editor *editor, const char *text)
{
    nf_typed_value typed;
    const char *cause = nf_read_typed(text, nf_properties[NF_PROPERTY_GO_TO].units, &typed);
    if (cause || isnan(typed.value)) {
        return !cause || refuse(editor, NF_PROPERTY_GO_TO, cause);
    }
    if (!check_time(editor, NF_PROPERTY_GO_TO, typed)) {
        return false;
    }
    const nf_moment moment = moment_typed(editor, typed);
    if (moment.us > editor->last_us) {
        nf_app_notify(editor->app, "Go to: the song ends at %s",
                      nf_format_clock(editor->last_us).text);
        return false;
    }
    nf_editor_go_to(editor, moment);
    return true;
}

// ---- Edits

// In the unit that the edit takes.
static double value_typed(const nf_editor *editor, nf_property property, nf_typed_value typed)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const double beat = nf_grid_beat(chart, nf_editor_property_place(editor, property));
    const double bpm = chart->tempo.count ? nf_chart_bpm_at(chart, beat) : 120;
    if (property == NF_PROPERTY_METER) {
        return typed.is_fraction && typed.unit == NF_NO_UNIT ? 4 * typed.value : typed.value;
    }
    if (typed.unit == NF_UNIT_BEATS || typed.unit == NF_UNIT_BARS) {
        const double beats = typed.unit == NF_UNIT_BARS ? nf_grid_bar(chart, beat).beats : 1;
        return typed.value * beats * 60 / bpm;
    }
    const bool scales_tempo =
        nf_properties[property].kind == NF_EDIT_TEMPO && typed.unit == NF_UNIT_FACTOR;
    return scales_tempo ? typed.value * bpm : typed.value;
}

static bool set_number(nf_editor *editor, nf_property property, nf_typed_value typed)
{
    const nf_property_spec *spec = &nf_properties[property];
    nf_edit edit = {spec->kind, .at = nf_editor_property_place(editor, property),
                    .until = nf_editor_effect_span(editor).until,
                    .value = value_typed(editor, property, typed)};
    if (spec->units & NF_UNIT_SECONDS && !check_time(editor, property, typed)) {
        return false;
    }
    if (property == NF_PROPERTY_LANES && edit.value != floor(edit.value)) {
        return refuse(editor, property, "that is not a whole number");
    }
    if (property == NF_PROPERTY_BEAT_TIME && isnan(edit.value)) {
        return true;
    }
    if (property == NF_PROPERTY_SCROLL && nf_passage_has_length(editor->passage)) {
        edit.kind = NF_EDIT_SCROLL_PASSAGE;
    }
    return nf_editor_apply(editor, edit, false);
}

static bool set_rating(nf_editor *editor, double rating)
{
    if (!(rating >= NF_MIN_DRAFT_RATING && rating <= NF_MAX_DRAFT_RATING)) {
        return refuse(editor, NF_PROPERTY_RATING, "a draft is rated from 0.5 to 30");
    }
    editor->draft_rating = rating;
    return true;
}

// Scroll takes a range too, and then makes a ramp.
static bool set_scroll(nf_editor *editor, nf_property property, const char *text)
{
    nf_typed_value from;
    nf_typed_value to;
    const char *cause = nf_read_typed_range(text, nf_properties[property].units, &from, &to);
    if (cause) {
        return refuse(editor, property, cause);
    }
    if (property == NF_PROPERTY_SCROLL && isnan(from.value)) {
        return set_number(editor, property, to);
    }
    return isnan(to.value) || nf_editor_ramp(editor, from.value, to.value);
}

// A path may come in quotes, as Windows and terminals copy it, or start with ~ as in a shell.
static char *path_typed(char *text)
{
    const size_t length = strlen(text);
    if (length > 1 && strchr("\"'", *text) && text[length - 1] == *text) {
        text = nf_trim(text + 1, text + length - 1);
    }
    char *home = strncmp(text, "~/", 2) == 0 ? nf_environment("HOME") : NULL;
    char *path = home ? nf_path_join(home, text + 2) : nf_string_copy(text);
    free(home);
    return path;
}

static bool set_text(nf_editor *editor, nf_chart_field field, const char *typed)
{
    char *copy = nf_string_copy(typed);
    char *text = nf_trim(copy, copy + strlen(copy));
    char *path = nf_chart_field_is_file(field) ? path_typed(text) : NULL;
    const nf_edit edit = {NF_EDIT_TEXT, .field = field, .text = path ? path : text};
    const bool ok = path && field != NF_AUDIO ? nf_editor_set_picture(editor, field, path)
                                              : nf_editor_apply(editor, edit, false);
    free(path);
    free(copy);
    return ok;
}

static bool set_property(nf_editor *editor, nf_property property, const char *text)
{
    const nf_property_spec *spec = &nf_properties[property];
    if (spec->kind == NF_EDIT_TEXT) {
        return set_text(editor, spec->field, text);
    }
    if (property == NF_PROPERTY_GO_TO) {
        return nf_editor_go_to_typed(editor, text);
    }
    if (property == NF_PROPERTY_SCROLL || property == NF_PROPERTY_RAMP) {
        return set_scroll(editor, property, text);
    }
    nf_typed_value typed;
    const char *cause = nf_read_typed(text, spec->units, &typed);
    if (cause) {
        return refuse(editor, property, cause);
    }
    return property == NF_PROPERTY_RATING ? set_rating(editor, typed.value)
                                          : set_number(editor, property, typed);
}

bool nf_editor_close_property(nf_editor *editor)
{
    nf_short_text buffer;
    if (editor->property != NF_NO_PROPERTY &&
        strcmp(editor->box.text, nf_editor_property(editor, editor->property, &buffer)) != 0 &&
        !set_property(editor, editor->property, editor->box.text)) {
        editor->box.is_selected = true;
        return false;
    }
    editor->property = NF_NO_PROPERTY;
    return true;
}

void nf_editor_type(nf_editor *editor, const nf_event *event)
{
    enum { IN_PANEL = NF_PROPERTY_GO_TO };
    const nf_property property = editor->property;
    const int way = nf_event_step(event, NF_ACTION_PREVIOUS, NF_ACTION_NEXT) +
                    nf_event_step(event, NF_ACTION_UP, NF_ACTION_DOWN);
    const bool saves = event->action == NF_ACTION_EDITOR_SAVE;
    if (event->action == NF_ACTION_BACK) {
        editor->property = NF_NO_PROPERTY;
    } else if (!way && !saves && event->action != NF_ACTION_CONFIRM) {
        nf_text_box_event(&editor->box, event, editor->window);
    } else if (nf_editor_close_property(editor)) {
        if (saves && editor->task.job) {
            editor->task.then_saves = true;
        } else if (saves) {
            nf_editor_save(editor, 0);
        } else if (way && property != NF_PROPERTY_GO_TO) {
            nf_editor_open_property(editor, ((int)property + way + IN_PANEL) % IN_PANEL);
        } else if (property == NF_PROPERTY_RATING) {
            nf_editor_draft(editor);
        }
    }
}
