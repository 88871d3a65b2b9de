// Commands on what lies along the song beside its notes: scroll effects, kiai, bookmarks and the
// preview.
#include "screens/editor/editor.h"

#include "edit/edit_effects.h"

nf_passage nf_editor_effect_span(const nf_editor *editor)
{
    return nf_passage_has_length(editor->passage) ? editor->passage
                                                  : (nf_passage){editor->cursor, editor->cursor};
}

static bool edit_passage(nf_editor *editor, nf_edit_kind kind, nf_passage passage, double value)
{
    return nf_editor_apply(
        editor, (nf_edit){kind, .at = passage.from, .until = passage.until, .value = value}, false);
}

// With nothing selected, it leads up to the cursor from the scroll change before.
bool nf_editor_ramp(nf_editor *editor, double from, double to)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const nf_scroll_change *before = nf_chart_scroll_change_at(chart, editor->cursor.us - 1);
    nf_passage passage;
    if (before && !nf_passage_has_length(nf_editor_selected_span(editor))) {
        passage = (nf_passage){before->at, editor->cursor};
    } else if (!nf_editor_require_passage(editor, &passage)) {
        return false;
    }
    from = isnan(from) ? nf_chart_scroll_speed_at(chart, passage.from.us) : from;
    return nf_editor_apply(editor,
                           (nf_edit){NF_EDIT_RAMP, .at = passage.from, .until = passage.until,
                                     .value = from, .end_value = to,
                                     .snap = nf_snaps[editor->snap]},
                           false);
}

void nf_editor_remove_effects(nf_editor *editor, int unused)
{
    (void)unused;
    edit_passage(editor, NF_EDIT_SCROLL_PASSAGE, nf_editor_effect_span(editor), NAN);
}

// A passage that is all kiai is turned off. With nothing selected, so is the kiai at the cursor.
void nf_editor_toggle_kiai(nf_editor *editor, int unused)
{
    (void)unused;
    const nf_chart *chart = nf_editor_chart(editor);
    const nf_kiai *kiai = nf_chart_kiai_at(chart, editor->cursor.us);
    nf_passage passage;
    if (kiai && !nf_passage_has_length(nf_editor_selected_span(editor))) {
        edit_passage(editor, NF_EDIT_KIAI, (nf_passage){kiai->from, kiai->until}, NAN);
    } else if (nf_editor_require_passage(editor, &passage)) {
        kiai = nf_chart_kiai_at(chart, passage.from.us);
        edit_passage(editor, NF_EDIT_KIAI, passage,
                     kiai && kiai->until.us >= passage.until.us ? NAN : 1);
    }
}

void nf_editor_preview_here(nf_editor *editor, int unused)
{
    (void)unused;
    const nf_passage passage = nf_editor_effect_span(editor);
    nf_editor_show_tab(editor, NF_SONG_TAB);
    edit_passage(editor, nf_passage_has_length(passage) ? NF_EDIT_PREVIEW_PASSAGE : NF_EDIT_PREVIEW,
                 passage, nf_seconds(NF_MAX(passage.from.us, 0)));
}

void nf_editor_toggle_bookmark(nf_editor *editor, int unused)
{
    (void)unused;
    nf_edit edit = {NF_EDIT_BOOKMARK, .at = nf_editor_cursor_on_grid(editor), .value = 1};
    NF_EACH (const nf_moment, bookmark, nf_editor_chart(editor)->bookmarks) {
        edit.value = bookmark->us == edit.at.us ? NAN : edit.value;
    }
    nf_editor_apply(editor, edit, false);
}

typedef struct place_search {
    int64_t from_us;
    bool later, has_found;
    nf_moment nearest;
} place_search;

static void consider(place_search *search, nf_moment place)
{
    const int way = search->later ? 1 : -1;
    if (NF_COMPARE(place.us, search->from_us) == way &&
        (!search->has_found || NF_COMPARE(search->nearest.us, place.us) == way)) {
        search->nearest = place;
        search->has_found = true;
    }
}

// On the Timing tab, tempo changes and stops count too.
void nf_editor_go_to_bookmark(nf_editor *editor, int up)
{
    const nf_chart *chart = nf_editor_chart(editor);
    const bool later = nf_editor_steps_in_time(editor, up) > 0;
    const bool is_timing = editor->tab == NF_TIMING_TAB;
    // During playback, going back must get past the one that has just been heard.
    const int64_t lead_us = !later && editor->playback.clock.is_running ? NF_SECOND : 0;
    place_search search = {editor->cursor.us - lead_us, .later = later};
    NF_EACH (const nf_moment, bookmark, chart->bookmarks) {
        consider(&search, *bookmark);
    }
    for (size_t i = 1; is_timing && i < chart->timing.bpms.count; i++) {
        consider(&search, nf_grid_moment(chart, chart->timing.bpms.items[i].beat));
    }
    for (size_t i = 0; is_timing && i < chart->timing.stops.count; i++) {
        consider(&search, nf_grid_moment(chart, chart->timing.stops.items[i].beat));
    }
    if (search.has_found) {
        nf_editor_go_to(editor, search.nearest);
    } else {
        nf_app_notify(editor->app, "There is no %s %sbookmark. %s makes one",
                      later ? "later" : "earlier", is_timing ? "tempo change or " : "",
                      nf_app_key_name(editor->app, NF_ACTION_EDITOR_BOOKMARK).text);
    }
}
