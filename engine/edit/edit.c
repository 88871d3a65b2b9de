#include "edit/edit.h"

#include "edit/edit_chart.h"
#include "edit/edit_timing.h"

#include <assert.h>

enum { MAX_CHARTS = 1000 };
#define TOO_MANY_NOTES "a file cannot hold more than 1,000,000 notes"

const char *const nf_edit_kind_names[] = {
    "notes",          "text",   "keys",      "offset",     "preview",
    "preview length", "od",     "hp",        "tempo",      "stop",
    "meter",          "scroll", "bookmark",  "move beat",  "stretch beats",
    "scroll passage", "ramp",   "zoom",      "kiai",       "preview passage",
    "scale tempo",    "timing", "new chart", "copy chart", "remove chart",
    "undo",           "redo",   NULL};

static void free_step(nf_undo_step *step)
{
    NF_EACH (struct nf_saved_chart, saved, step->saved_charts) {
        nf_chart_free(&saved->chart);
    }
    free(step->saved_charts.items);
    free(step->removed.items);
    free(step->added.items);
}

static const char *toggle_notes(nf_song *song, nf_undo_step *step)
{
    const char *error =
        nf_chart_swap_notes(&song->items[step->chart], &step->removed, &step->added);
    const nf_notes removed = step->removed;
    step->removed = step->added;
    step->added = removed;
    return error;
}

static void insert_saved_chart(nf_song *song, nf_undo_step *step)
{
    const size_t after = song->count - (size_t)step->chart;
    NF_PUSH(*song, (nf_chart){0});
    memmove(&song->items[step->chart + 1], &song->items[step->chart], after * sizeof(nf_chart));
    song->items[step->chart] = step->saved_charts.items[--step->saved_charts.count].chart;
    step->kind = NF_STEP_REMOVE;
}

static void remove_and_save_chart(nf_song *song, nf_undo_step *step)
{
    const size_t after = --song->count - (size_t)step->chart;
    NF_PUSH(step->saved_charts, (struct nf_saved_chart){step->chart, song->items[step->chart]});
    memmove(&song->items[step->chart], &song->items[step->chart + 1], after * sizeof(nf_chart));
    step->kind = NF_STEP_INSERT;
}

static void toggle_step(nf_song *song, nf_undo_step *step)
{
    if (step->kind == NF_STEP_NOTES) {
        const char *error = toggle_notes(song, step);
        assert(!error); // It was valid when it was first applied.
    } else if (step->kind == NF_STEP_HEADERS) {
        NF_EACH (struct nf_saved_chart, saved, step->saved_charts) {
            nf_chart_swap_header(&song->items[saved->index], &saved->chart);
        }
    } else if (step->kind == NF_STEP_CHARTS) {
        NF_EACH (struct nf_saved_chart, saved, step->saved_charts) {
            const nf_chart old = song->items[saved->index];
            song->items[saved->index] = saved->chart;
            saved->chart = old;
        }
    } else {
        (step->kind == NF_STEP_INSERT ? insert_saved_chart : remove_and_save_chart)(song, step);
    }
}

// ---- Each of these builds an undo step and applies it, or fails and changes nothing

static bool has_room_for(const nf_song *song, size_t notes)
{
    NF_EACH (const nf_chart, chart, *song) {
        notes += chart->notes.count + chart->fakes.count;
    }
    return notes <= NF_MAX_NOTES;
}

static const char *edit_notes(nf_song *song, const nf_edit *edit, nf_undo_step *step)
{
    if (edit->removed.count + edit->added.count == 0) {
        return "there is nothing to change";
    }
    if (!has_room_for(song, edit->added.count - NF_MIN(edit->removed.count, edit->added.count))) {
        return TOO_MANY_NOTES;
    }
    step->kind = NF_STEP_NOTES;
    step->removed = edit->removed;
    step->added = edit->added;
    NF_CLONE_ITEMS(step->removed);
    NF_CLONE_ITEMS(step->added);
    return toggle_notes(song, step);
}

static const char *edit_headers(nf_song *song, const nf_edit *edit, nf_undo_step *step)
{
    const char *error = NULL;
    step->kind = NF_STEP_HEADERS;
    for (int i = 0; i < (int)song->count && !error; i++) {
        if (i == edit->chart || nf_charts_share(&song->items[edit->chart], &song->items[i], edit)) {
            NF_PUSH(step->saved_charts,
                    (struct nf_saved_chart){i, nf_chart_copy_header(&song->items[i])});
            error = nf_chart_edit_header(&NF_LAST(step->saved_charts).chart, edit);
        }
    }
    if (error) {
        return error;
    }
    toggle_step(song, step);
    for (size_t i = 0; i < step->saved_charts.count && !error; i++) {
        error = nf_chart_validate(&song->items[step->saved_charts.items[i].index]);
    }
    if (error) {
        toggle_step(song, step);
    }
    return error;
}

// The notes get other beats, so undoing needs the whole of each chart.
static const char *edit_beats(nf_song *song, const nf_edit *edit, nf_undo_step *step)
{
    const char *error = NULL;
    step->kind = NF_STEP_CHARTS;
    for (int i = 0; i < (int)song->count && !error; i++) {
        if (i == edit->chart || nf_charts_share(&song->items[edit->chart], &song->items[i], edit)) {
            NF_PUSH(step->saved_charts, (struct nf_saved_chart){.index = i});
            error =
                nf_chart_with_new_beats(&song->items[i], edit, &NF_LAST(step->saved_charts).chart);
        }
    }
    if (!error) {
        toggle_step(song, step);
    }
    return error;
}

static const char *add_chart(nf_song *song, const nf_edit *edit, nf_undo_step *step)
{
    const nf_chart *source = &song->items[edit->chart];
    const bool copies = edit->kind == NF_EDIT_COPY_CHART;
    if (song->count >= MAX_CHARTS) {
        return "the editor stops at 1,000 difficulties";
    }
    if (copies && !has_room_for(song, source->notes.count + source->fakes.count)) {
        return TOO_MANY_NOTES;
    }
    nf_chart chart = copies ? nf_chart_copy(source) : nf_chart_copy_header(source);
    char *name = copies ? nf_string_printf("%s copy", nf_chart_text(source, NF_DIFFICULTY))
                        : nf_string_printf("Chart %zu", song->count + 1);
    nf_chart_set_text(&chart, NF_DIFFICULTY, name + (*name == ' '));
    free(name);
    if (!copies) {
        nf_chart_set_text(&chart, NF_LEVEL, "");
        chart.fakes.count = 0;
    }
    step->kind = NF_STEP_INSERT;
    NF_PUSH(step->saved_charts, (struct nf_saved_chart){++step->chart, chart});
    toggle_step(song, step);
    return NULL;
}

static const char *remove_chart(nf_song *song, nf_undo_step *step)
{
    if (song->count == 1) {
        return "a song needs one difficulty";
    }
    step->kind = NF_STEP_REMOVE;
    toggle_step(song, step);
    return NULL;
}

static const char *make_step(nf_song *song, const nf_edit *edit, nf_undo_step *step)
{
    if (edit->chart < 0 || edit->chart >= (int)song->count) {
        return "there is no such chart";
    }
    switch (edit->kind) {
    case NF_EDIT_NOTES:
        return edit_notes(song, edit, step);
    case NF_EDIT_SCALE_TEMPO:
    case NF_EDIT_TIMING:
        return edit_beats(song, edit, step);
    case NF_EDIT_NEW_CHART:
    case NF_EDIT_COPY_CHART:
        return add_chart(song, edit, step);
    case NF_EDIT_REMOVE_CHART:
        return remove_chart(song, step);
    default:
        return edit_headers(song, edit, step);
    }
}

// ---- History

#define BYTES_OF(array) ((array).count * sizeof *(array).items)

// It counts the lists that can be long.
static size_t chart_bytes(const nf_chart *chart)
{
    size_t bytes = sizeof *chart + BYTES_OF(chart->notes) + BYTES_OF(chart->fakes) +
                   BYTES_OF(chart->sounds) + BYTES_OF(chart->cues) + BYTES_OF(chart->hit_sounds) +
                   BYTES_OF(chart->extras) + 2 * BYTES_OF(chart->tempo); // Once for `timing`.
    NF_EACH (const nf_scroll_group, group, chart->groups) {
        bytes += BYTES_OF(group->scroll) + BYTES_OF(group->zoom);
    }
    return bytes;
}

static size_t step_bytes(const nf_undo_step *step)
{
    size_t bytes = sizeof *step + BYTES_OF(step->removed) + BYTES_OF(step->added);
    NF_EACH (const struct nf_saved_chart, saved, step->saved_charts) {
        bytes += chart_bytes(&saved->chart);
    }
    return bytes;
}

static const char *undo_or_redo(nf_edit_buffer *buffer, bool is_undo)
{
    if (buffer->done == (is_undo ? 0 : buffer->steps.count)) {
        return is_undo ? "there is nothing to undo" : "there is nothing to redo";
    }
    nf_undo_step *step = &buffer->steps.items[is_undo ? --buffer->done : buffer->done++];
    toggle_step(&buffer->song, step);
    buffer->last_step = step;
    return NULL;
}

static void free_steps_from(nf_edit_buffer *buffer, size_t first)
{
    while (buffer->steps.count > first) {
        buffer->bytes -= NF_LAST(buffer->steps).bytes;
        free_step(&buffer->steps.items[--buffer->steps.count]);
    }
}

const char *nf_edit_buffer_apply(nf_edit_buffer *buffer, const nf_edit *edit)
{
    if (edit->kind == NF_EDIT_UNDO || edit->kind == NF_EDIT_REDO) {
        return undo_or_redo(buffer, edit->kind == NF_EDIT_UNDO);
    }
    nf_undo_step step = {.chart = edit->chart};
    const char *error = make_step(&buffer->song, edit, &step);
    if (error) {
        free_step(&step);
        return error;
    }
    step.serial = ++buffer->serials;
    step.bytes = step_bytes(&step);
    buffer->bytes += step.bytes;
    free_steps_from(buffer, buffer->done++);
    NF_PUSH(buffer->steps, step);
    buffer->last_step = &NF_LAST(buffer->steps);
    return NULL;
}

void nf_edit_buffer_trim(nf_edit_buffer *buffer, size_t max_bytes)
{
    nf_undo_step *steps = buffer->steps.items;
    size_t count = 0;
    for (; buffer->bytes > max_bytes && count + 1 < buffer->done; count++) {
        buffer->bytes -= steps[count].bytes;
        buffer->dropped_serial = steps[count].serial;
        free_step(&steps[count]);
    }
    if (count > 0) {
        buffer->dropped += count;
        buffer->done -= count;
        buffer->steps.count -= count;
        buffer->last_step -= count;
        memmove(steps, steps + count, BYTES_OF(buffer->steps));
    }
}

uint64_t nf_edit_buffer_version(const nf_edit_buffer *buffer)
{
    return buffer->done ? buffer->steps.items[buffer->done - 1].serial : buffer->dropped_serial;
}

void nf_edit_buffer_free(nf_edit_buffer *buffer)
{
    free_steps_from(buffer, 0);
    free(buffer->steps.items);
    nf_song_free(&buffer->song);
    *buffer = (nf_edit_buffer){0};
}
