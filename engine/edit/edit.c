#include "edit/edit.h"

#include "edit/edit_chart.h"

#include <assert.h>

enum { MAX_CHARTS = 1000 };
#define TOO_MANY_NOTES "a file cannot hold more than 1,000,000 notes"

const char *const nf_edit_kind_names[] = {
    "notes",  "text",      "keys",       "offset",       "preview", "tempo", "stop", "meter",
    "scroll", "new chart", "copy chart", "remove chart", "undo",    "redo",  NULL};

static void free_step(nf_undo_step *step)
{
    NF_EACH (struct nf_saved_chart, spare, step->saved_charts) {
        nf_chart_free(&spare->chart);
    }
    free(step->saved_charts.items);
    free(step->removed.items);
    free(step->added.items);
}

static const char *cross_notes(nf_song *song, nf_undo_step *step)
{
    const char *fault =
        nf_chart_swap_notes(&song->items[step->chart], &step->removed, &step->added);
    const nf_notes removed = step->removed;
    step->removed = step->added;
    step->added = removed;
    return fault;
}

static void cross_insertion(nf_song *song, nf_undo_step *step)
{
    const size_t after = song->count - (size_t)step->chart;
    NF_PUSH(*song, (nf_chart){0});
    memmove(&song->items[step->chart + 1], &song->items[step->chart], after * sizeof(nf_chart));
    song->items[step->chart] = step->saved_charts.items[--step->saved_charts.count].chart;
    step->kind = NF_STEP_REMOVE;
}

static void cross_removal(nf_song *song, nf_undo_step *step)
{
    const size_t after = --song->count - (size_t)step->chart;
    NF_PUSH(step->saved_charts, (struct nf_saved_chart){step->chart, song->items[step->chart]});
    memmove(&song->items[step->chart], &song->items[step->chart + 1], after * sizeof(nf_chart));
    step->kind = NF_STEP_INSERT;
}

static void cross(nf_song *song, nf_undo_step *step)
{
    if (step->kind == NF_STEP_NOTES) {
        const char *fault = cross_notes(song, step);
        assert(!fault); // It has been crossed before.
    } else if (step->kind == NF_STEP_HEADERS) {
        NF_EACH (struct nf_saved_chart, spare, step->saved_charts) {
            nf_chart_swap_header(&song->items[spare->index], &spare->chart);
        }
    } else {
        (step->kind == NF_STEP_INSERT ? cross_insertion : cross_removal)(song, step);
    }
}

// ---- Each of these makes a step and crosses it, or leaves the song alone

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
    return cross_notes(song, step);
}

static const char *edit_heads(nf_song *song, const nf_edit *edit, nf_undo_step *step)
{
    const char *fault = NULL;
    step->kind = NF_STEP_HEADERS;
    for (int i = 0; i < (int)song->count && !fault; i++) {
        if (i == edit->chart || nf_charts_share(&song->items[edit->chart], &song->items[i], edit)) {
            NF_PUSH(step->saved_charts,
                    (struct nf_saved_chart){i, nf_chart_copy_header(&song->items[i])});
            fault = nf_chart_edit_header(&NF_LAST(step->saved_charts).chart, edit);
        }
    }
    if (fault) {
        return fault;
    }
    cross(song, step);
    for (size_t i = 0; i < step->saved_charts.count && !fault; i++) {
        fault = nf_chart_validate(&song->items[step->saved_charts.items[i].index]);
    }
    if (fault) {
        cross(song, step);
    }
    return fault;
}

static const char *add_chart(nf_song *song, const nf_edit *edit, nf_undo_step *step)
{
    const nf_chart *model = &song->items[edit->chart];
    const bool copies = edit->kind == NF_EDIT_COPY_CHART;
    if (song->count >= MAX_CHARTS) {
        return "the editor stops at 1,000 difficulties";
    }
    if (copies && !has_room_for(song, model->notes.count + model->fakes.count)) {
        return TOO_MANY_NOTES;
    }
    nf_chart chart = copies ? nf_chart_copy(model) : nf_chart_copy_header(model);
    char *name = copies ? nf_string_printf("%s copy", nf_chart_text(model, NF_DIFFICULTY))
                        : nf_string_printf("Chart %zu", song->count + 1);
    nf_chart_set_text(&chart, NF_DIFFICULTY, name + (*name == ' '));
    free(name);
    if (!copies) {
        nf_chart_set_text(&chart, NF_LEVEL, "");
        chart.fakes.count = 0;
    }
    step->kind = NF_STEP_INSERT;
    NF_PUSH(step->saved_charts, (struct nf_saved_chart){++step->chart, chart});
    cross(song, step);
    return NULL;
}

static const char *remove_chart(nf_song *song, nf_undo_step *step)
{
    if (song->count == 1) {
        return "a song needs one difficulty";
    }
    step->kind = NF_STEP_REMOVE;
    cross(song, step);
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
    case NF_EDIT_NEW_CHART:
    case NF_EDIT_COPY_CHART:
        return add_chart(song, edit, step);
    case NF_EDIT_REMOVE_CHART:
        return remove_chart(song, step);
    default:
        return edit_heads(song, edit, step);
    }
}

// ---- History

static const char *travel(nf_edit_buffer *buffer, bool back)
{
    if (buffer->done == (back ? 0 : buffer->steps.count)) {
        return back ? "there is nothing to undo" : "there is nothing to redo";
    }
    nf_undo_step *step = &buffer->steps.items[back ? --buffer->done : buffer->done++];
    cross(&buffer->song, step);
    buffer->last_step = step;
    return NULL;
}

static void forget_from(nf_edit_buffer *buffer, size_t first)
{
    while (buffer->steps.count > first) {
        free_step(&buffer->steps.items[--buffer->steps.count]);
    }
}

const char *nf_edit_buffer_apply(nf_edit_buffer *buffer, const nf_edit *edit)
{
    if (edit->kind == NF_EDIT_UNDO || edit->kind == NF_EDIT_REDO) {
        return travel(buffer, edit->kind == NF_EDIT_UNDO);
    }
    nf_undo_step step = {.chart = edit->chart};
    const char *fault = make_step(&buffer->song, edit, &step);
    if (fault) {
        free_step(&step);
        return fault;
    }
    step.serial = ++buffer->serials;
    forget_from(buffer, buffer->done++);
    NF_PUSH(buffer->steps, step);
    buffer->last_step = &NF_LAST(buffer->steps);
    return NULL;
}

uint64_t nf_edit_buffer_version(const nf_edit_buffer *buffer)
{
    return buffer->done ? buffer->steps.items[buffer->done - 1].serial : 0;
}

void nf_edit_buffer_free(nf_edit_buffer *buffer)
{
    forget_from(buffer, 0);
    free(buffer->steps.items);
    nf_song_free(&buffer->song);
    *buffer = (nf_edit_buffer){0};
}
