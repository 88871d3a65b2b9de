// Tasks that listen to the music: detecting the tempo, and drafting a passage. The first reads the
// music's onsets, and the editor keeps them for the rest.
#include "screens/editor/editor.h"

#include "analysis/beat.h"
#include "audio/mp3_start.h"
#include "draft/draft.h"
#include "edit/edit_chart.h"
#include "rating/difficulty.h"

#define USUAL_RATING 5.0

typedef struct listening {
    enum { FIND_TEMPO, FIND_ALL_TEMPOS, DRAFT } kind;
    char *music_path;
    nf_onsets *onsets; // The editor's, which it leaves alone during a task.
    nf_chart chart;
    int64_t from_us, until_us;
    double rating;

    bool has_heard;
    int64_t lead_us; // How much later the chart has a sound than the onsets do.
    nf_beat beat;
    nf_notes notes;
} listening;

static void free_listening(void *context)
{
    listening *task = context;
    nf_chart_free(&task->chart);
    nf_beat_free(&task->beat);
    free(task->music_path);
    free(task->notes.items);
    free(task);
}

static void make_earlier(const void *by_us, nf_moment *from, nf_moment *until)
{
    from->us -= *(const int64_t *)by_us;
    until->us -= from == until ? 0 : *(const int64_t *)by_us;
}

static void listen_to_music(void *context, nf_progress *progress, nf_problems *problems)
{
    listening *task = context;
    if (task->onsets->spectra.count == 0 &&
        !nf_onsets_read(task->music_path, progress, task->onsets, problems)) {
        return;
    }
    task->lead_us = nf_audio_lead_us(task->music_path, task->chart.mp3_start);
    const int64_t from_us = task->from_us - task->lead_us;
    const int64_t until_us = task->until_us - task->lead_us;
    if (task->onsets->is_cut_short && from_us >= task->onsets->length_us) {
        nf_fail(problems, task->music_path, "only the first %d minutes can be analysed",
                NF_MAX_ANALYZED_MINUTES);
        return;
    }
    task->has_heard = true;
    if (task->kind == FIND_TEMPO) {
        task->beat = nf_beat_find_between(task->onsets, from_us, until_us);
    } else if (task->kind == FIND_ALL_TEMPOS) {
        task->beat = nf_beat_find(task->onsets);
    } else {
        task->chart.offset_us -= task->lead_us;
        nf_chart_visit_spans(&task->chart, make_earlier, &task->lead_us);
        task->notes = nf_draft_passage(task->onsets, &task->chart, from_us, until_us, task->rating);
    }
}

// Of the beats that were found, the one nearest to a bar line, so that those move least.
static nf_steady_beat on_a_bar_line(const listening *task)
{
    const nf_chart *chart = &task->chart;
    const int64_t beat_us = task->beat.offset_us + task->lead_us;
    const nf_bar bar = nf_grid_bar(chart, nf_grid_beat(chart, nf_moment_at(beat_us)) + 0.5);
    const double beats =
        round(nf_seconds(nf_grid_moment(chart, bar.first_beat).us - beat_us) * task->beat.bpm / 60);
    return (nf_steady_beat){task->beat.bpm, beat_us + nf_us(beats * 60 / task->beat.bpm)};
}

// The bars keep the length that the first has.
static void use_tempo_map(nf_editor *editor, listening *task)
{
    nf_timing *found = &task->beat.timing;
    const size_t changes = found->bpms.count - 1 + found->stops.count;
    const double bar = nf_grid_bar(&task->chart, 0).beats;
    if (bar != 4 && found->meters.count == 0) {
        NF_PUSH(found->meters, (nf_beat_value){0, bar});
    }
    if (!nf_editor_set_timing(editor, found, task->beat.offset_us + task->lead_us)) {
        return;
    }
    nf_app_notify(
        editor->app, "Timed at %g BPM, with %s change%s. Notes keep their times, and %s undoes it",
        task->beat.bpm, changes ? nf_format_decimal((double)changes, 0).text : "no",
        changes == 1 ? "" : "s", nf_app_key_name(editor->app, NF_ACTION_EDITOR_UNDO).text);
}

static void use_draft(nf_editor *editor, listening *task)
{
    if (task->notes.count == 0) {
        nf_app_notify(editor->app,
                      "Nothing was drafted, for the passage is too quiet or too short");
        return;
    }
    const nf_passage passage = nf_editor_selected_span(editor);
    nf_notes removed = {0};
    NF_EACH (const nf_note, note, nf_editor_chart(editor)->notes) {
        if (note->start.us >= task->from_us && note->start.us < task->until_us) {
            NF_PUSH(removed, *note);
        }
    }
    if (nf_editor_apply(editor, (nf_edit){NF_EDIT_NOTES, .removed = removed, .added = task->notes},
                        true)) {
        editor->passage = passage; // To try another rating.
        nf_app_notify(editor->app, "Drafted %zu note%s in place of %zu", task->notes.count,
                      task->notes.count == 1 ? "" : "s", removed.count);
    }
    free(removed.items);
}

static void use_result(nf_editor *editor, void *context, nf_problems *problems)
{
    listening *task = context;
    if (!task->has_heard) {
        return;
    }
    if (task->kind == DRAFT) {
        use_draft(editor, task);
    } else if (task->beat.bpm == 0) {
        nf_app_notify(editor->app, NF_NO_BEAT);
    } else if (task->kind == FIND_ALL_TEMPOS) {
        nf_beat_warn(&task->beat, task->onsets, task->music_path, problems);
        use_tempo_map(editor, task);
    } else {
        nf_editor_offer_beat(editor, on_a_bar_line(task),
                             nf_beat_is_sure(&task->beat)
                                 ? "It fits the passage well."
                                 : "The beat is faint or uneven here, so check it by ear.");
    }
}

static void start(nf_editor *editor, listening task, const char *doing)
{
    const nf_playback *playback = &editor->playback;
    if (playback->loader || !nf_playback_music_path(playback)) {
        nf_app_notify(editor->app, playback->loader ? "The music is still loading"
                                                    : "There is no music file to listen to");
        return;
    }
    if (editor->onsets_hash != playback->audio_hash) {
        nf_onsets_free(&editor->onsets);
        editor->onsets_hash = playback->audio_hash;
    }
    listening *context = NF_NEW(listening);
    *context = task;
    context->music_path = nf_string_copy(nf_playback_music_path(playback));
    context->onsets = &editor->onsets;
    context->chart = nf_chart_copy(nf_editor_chart(editor));
    nf_editor_start_task(editor, listen_to_music,
                         (nf_editor_task){.doing = doing, context, use_result, free_listening});
}

void nf_editor_detect_tempo(nf_editor *editor, int in_whole_song)
{
    nf_passage passage = {0};
    if (in_whole_song || nf_editor_require_passage(editor, &passage)) {
        nf_editor_show_tab(editor, NF_TIMING_TAB);
        start(editor,
              (listening){in_whole_song ? FIND_ALL_TEMPOS : FIND_TEMPO, .from_us = passage.from.us,
                          .until_us = passage.until.us},
              "Listening for the beat");
    }
}

double nf_editor_draft_rating(const nf_editor *editor)
{
    return editor->draft_rating > 0 ? editor->draft_rating : USUAL_RATING;
}

void nf_editor_suggest_rating(nf_editor *editor)
{
    const double rating = editor->draft_rating > 0 ? 0 : nf_chart_rating(nf_editor_chart(editor));
    if (rating >= 1) {
        editor->draft_rating = fmin(round(rating * 10) / 10, NF_MAX_DRAFT_RATING);
    }
}

void nf_editor_draft(nf_editor *editor)
{
    nf_passage passage;
    if (nf_editor_chart(editor)->tempo.count == 0) {
        nf_app_notify(editor->app, "Give the song a tempo first");
    } else if (nf_editor_require_passage(editor, &passage)) {
        const nf_notes *selection = &editor->selection;
        const bool ends_on_note =
            selection->count && NF_LAST(*selection).start.us == passage.until.us;
        start(editor,
              (listening){DRAFT, .from_us = passage.from.us,
                          .until_us = passage.until.us + ends_on_note,
                          .rating = nf_editor_draft_rating(editor)},
              "Drafting the passage");
    }
}
