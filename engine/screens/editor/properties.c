// The values in the side panel: what each is, and what it shows.
#include "screens/editor/editor.h"

#include "edit/edit_effects.h"
#include "edit/typed_value.h"

#define TEXT(name) NF_EDIT_TEXT, .field = NF_##name
#define SECONDS " s", .units = NF_UNIT_SECONDS
#define CLOCK "", .units = NF_UNIT_SECONDS
#define DURATION " s", .units = NF_UNIT_SECONDS | NF_UNIT_BEATS | NF_UNIT_BARS
#define TEMPO " BPM", .units = NF_UNIT_BPM | NF_UNIT_FACTOR
#define FACTOR "×", .units = NF_UNIT_FACTOR
#define NUMBER "", .units = NF_NO_UNIT

const nf_property_spec nf_properties[NF_PROPERTIES] = {
    {NF_SONG_TAB, "Title", "The song's name.", TEXT(TITLE)},
    {NF_SONG_TAB, "Other title", "Its other spelling: romanised, or in its own script.",
     TEXT(TITLE_ALT)},
    {NF_SONG_TAB, "Artist", "Who made the music.", TEXT(ARTIST)},
    {NF_SONG_TAB, "Other artist", "Their other spelling: romanised, or in its own script.",
     TEXT(ARTIST_ALT)},
    {NF_SONG_TAB, "Charted by", "Who made the chart.", TEXT(AUTHOR)},
    {NF_SONG_TAB, "Source", "The game, film or album that the song is from.", TEXT(SOURCE)},
    {NF_SONG_TAB, "Genre", "Such as Drum and bass.", TEXT(GENRE)},
    {NF_SONG_TAB, "Tags", "Words to search by, with spaces between them.", TEXT(TAGS)},
    {NF_SONG_TAB, "Audio", "The music's file, relative to the chart's.", TEXT(AUDIO)},
    {NF_SONG_TAB, "Background", "The picture behind play. You can also drop one on the window.",
     TEXT(BACKGROUND)},
    {NF_SONG_TAB, "Banner", "A wide picture for song lists. You can also drop one on the window.",
     TEXT(BANNER)},
    {NF_SONG_TAB, "Jacket", "The square cover art. You can also drop one on the window.",
     TEXT(JACKET)},
    {NF_SONG_TAB, "Start", "Where song select plays from, such as 1:05.5. Empty lets it choose.",
     NF_EDIT_PREVIEW, CLOCK},
    {NF_SONG_TAB, "Length", "How long it plays, such as 15s or 8 bars. Empty plays on.",
     NF_EDIT_PREVIEW_LENGTH, DURATION},

    {NF_TIMING_TAB, "Tempo", "The tempo that the song starts at. Notes keep their beats.",
     NF_EDIT_TEMPO, TEMPO},
    {NF_TIMING_TAB, "Offset", "When beat 0 falls in the audio, such as 0.25 or 250ms.",
     NF_EDIT_OFFSET, SECONDS},
    {NF_TIMING_TAB, "New tempo",
     "From the cursor on, such as 180 or 2x. Empty takes the change away.", NF_EDIT_TEMPO, TEMPO},
    {NF_TIMING_TAB, "Stop",
     "A pause after the notes here, such as 500ms or 1 beat. Empty takes it away.", NF_EDIT_STOP,
     DURATION},
    {NF_TIMING_TAB, "Beats a bar",
     "From the cursor on, such as 3 or 7/8. Empty takes the change away.", NF_EDIT_METER, "",
     .units = NF_UNIT_BEATS},
    {NF_TIMING_TAB, "Beat's time", "Moves this beat, and those after it. The ones before stay put.",
     NF_EDIT_MOVE_BEAT, CLOCK},

    {NF_EFFECTS_TAB, "Scroll",
     "The notes' pace, such as 2x, 50% or -1. Empty takes the change away.", NF_EDIT_SCROLL,
     FACTOR},
    {NF_EFFECTS_TAB, "Ramp", "The pace to reach, such as 2x; or both ends, such as 0.5 to 2.",
     NF_EDIT_RAMP, FACTOR},
    {NF_EFFECTS_TAB, "Zoom",
     "Spreads out all notes at once, easing over a passage. Empty takes it away.", NF_EDIT_ZOOM,
     FACTOR},

    {NF_CHART_TAB, "Name", "Such as Easy or Hard.", TEXT(DIFFICULTY)},
    {NF_CHART_TAB, "Level", "Your own number for how hard it is.", TEXT(LEVEL)},
    {NF_CHART_TAB, "Lanes", "From 1 to 18.", NF_EDIT_KEYS, "", .units = NF_UNIT_KEYS},
    {NF_CHART_TAB, "OD", "osu!'s overall difficulty: how tight the timing is, from 0 to 10.",
     NF_EDIT_OD, NUMBER},
    {NF_CHART_TAB, "HP", "osu!'s HP drain: how much a miss costs, from 0 to 10.", NF_EDIT_HP,
     NUMBER},
    {NF_CHART_TAB, "Rating",
     "About 1 for a first chart, 10 for a hard one and 20 for the extremes.", NF_EDIT_NOTES,
     NUMBER},

    {NF_EDITOR_TABS, "Go to", "Such as 1:05.5, 01:05:500, bar 12 or beat 48.", NF_EDIT_NOTES,
     DURATION},
};

nf_moment nf_editor_property_place(const nf_editor *editor, nf_property property)
{
    const nf_chart *chart = nf_editor_chart(editor);
    if (property == NF_PROPERTY_BPM && chart->timing.bpms.count > 0) {
        return nf_chart_at_beat(chart, chart->timing.bpms.items[0].beat);
    }
    if (property == NF_PROPERTY_PREVIEW_LENGTH) {
        return nf_moment_at(NF_MAX(chart->preview_us, 0));
    }
    if (property == NF_PROPERTY_BEAT_TIME) {
        return nf_editor_nearest_beat(editor);
    }
    return nf_properties[property].tab == NF_EFFECTS_TAB ? nf_editor_effect_span(editor).from
                                                         : editor->cursor;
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
    const nf_scroll_change *change = nf_chart_scroll_change_at(chart, us);
    return change && change->at.us == us ? change->speed : NAN;
}

static double zoom_at(const nf_chart *chart, int64_t us)
{
    NF_EACH (const nf_zoom_change, change, chart->groups.items[0].zoom) {
        if (change->from.us == us) {
            return change->factor;
        }
    }
    return NAN;
}

static double unless_negative(double value)
{
    return value < 0 ? NAN : value;
}

static double number_of(const nf_editor *editor, nf_property property)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const nf_moment place = nf_editor_property_place(editor, property);
    const double beat = nf_grid_beat(chart, place);
    switch (property) {
    case NF_PROPERTY_OFFSET:
        return nf_seconds(chart->offset_us);
    case NF_PROPERTY_PREVIEW:
        return unless_negative(nf_seconds(chart->preview_us));
    case NF_PROPERTY_PREVIEW_LENGTH:
        return chart->preview_length_us > 0 ? nf_seconds(chart->preview_length_us) : NAN;
    case NF_PROPERTY_BPM:
    case NF_PROPERTY_TEMPO:
        return change_at(&chart->timing.bpms, beat);
    case NF_PROPERTY_STOP:
        return change_at(&chart->timing.stops, beat);
    case NF_PROPERTY_METER:
        return change_at(&chart->timing.meters, beat);
    case NF_PROPERTY_BEAT_TIME:
        return nf_seconds(place.us);
    case NF_PROPERTY_SCROLL:
        return nf_passage_has_length(editor->passage) ? NAN : scroll_at(chart, place.us);
    case NF_PROPERTY_ZOOM:
        return zoom_at(chart, place.us);
    case NF_PROPERTY_LANES:
        return chart->keys;
    case NF_PROPERTY_OD:
        return unless_negative(chart->osu_od);
    case NF_PROPERTY_HP:
        return unless_negative(chart->osu_hp);
    case NF_PROPERTY_RATING:
        return nf_editor_draft_rating(editor);
    default:
        return NAN;
    }
}

double nf_editor_inherited_value(const nf_editor *editor, nf_property property)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const nf_moment place = nf_editor_property_place(editor, property);
    switch (property) {
    case NF_PROPERTY_TEMPO:
        return nf_chart_bpm_at(chart, nf_grid_beat(chart, place));
    case NF_PROPERTY_METER:
        return nf_grid_bar(chart, nf_grid_beat(chart, place)).beats;
    case NF_PROPERTY_SCROLL:
        return nf_chart_scroll_speed_at(chart, place.us);
    case NF_PROPERTY_ZOOM:
        return nf_zoom_at(&chart->groups.items[0], place.us);
    default:
        return NAN;
    }
}

// A place in the song is written as the footer's clock writes it.
static nf_short_text format_number(nf_property property, double number)
{
    if (property == NF_PROPERTY_PREVIEW || property == NF_PROPERTY_BEAT_TIME) {
        return nf_format_clock(nf_us(number));
    }
    const int decimals = property == NF_PROPERTY_PREVIEW_LENGTH ? 3 : 6;
    return nf_format_decimal(number, number == floor(number) ? 0 : decimals);
}

const char *nf_editor_property(const nf_editor *editor, nf_property property, nf_short_text *buffer)
{
    if (nf_properties[property].kind == NF_EDIT_TEXT) {
        return nf_chart_text(nf_editor_chart(editor), nf_properties[property].field);
    }
    const double number = number_of(editor, property);
    *buffer = isnan(number) ? (nf_short_text){""} : format_number(property, number);
    return buffer->text;
}
