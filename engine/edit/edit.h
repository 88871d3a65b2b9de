// Changing a song. An edit is plain data, and the same edits on the same song always give the same
// result, undo history and all; so a list of them is all that it takes to get lost work back.
// An edit that would leave a chart that our reader refuses is itself refused.
#pragma once
#include "chart/chart.h"

typedef enum nf_edit_kind {
    NF_EDIT_NOTES, // Takes `removed` out and puts `added` in.
    NF_EDIT_TEXT,  // Sets `field` to `text`.
    // These set something to `value`.
    NF_EDIT_KEYS,
    NF_EDIT_OFFSET,  // Seconds, like the next.
    NF_EDIT_PREVIEW, // NAN leaves it to song select.
    // These set the change that is `at` a moment to `value`, or with NAN take it away.
    NF_EDIT_TEMPO,
    NF_EDIT_STOP,
    NF_EDIT_METER,
    NF_EDIT_SCROLL,
    // A new chart comes after `chart`, and has all that it has, with or without the notes.
    NF_EDIT_NEW_CHART,
    NF_EDIT_COPY_CHART,
    NF_EDIT_REMOVE_CHART,
    NF_EDIT_UNDO,
    NF_EDIT_REDO,
} nf_edit_kind;

extern const char *const nf_edit_kind_names[]; // A word list, in the order of the enum.

// What belongs to the song rather than to one chart (its names, files and timing) is changed in
// every chart that has the same as `chart`.
typedef struct nf_edit {
    nf_edit_kind kind;
    int chart;
    nf_notes removed, added; // A note to remove is known by its time and its lane.
    nf_chart_field field;
    const char *text;
    nf_moment at;
    double value;
} nf_edit;

// What it takes to get from one side of an edit to the other. Crossing it turns it round.
typedef struct nf_undo_step {
    enum { NF_STEP_NOTES, NF_STEP_HEADERS, NF_STEP_INSERT, NF_STEP_REMOVE } kind;
    uint64_t serial;
    int chart;
    nf_notes removed, added;
    NF_ARRAY(struct nf_saved_chart {
        int index;
        nf_chart chart; // To insert, or without notes, to give its head.
    })
    saved_charts;
} nf_undo_step;

// A song under the pen. Zeroed but for the song, it has no history yet.
typedef struct nf_edit_buffer {
    nf_song song;
    NF_ARRAY(nf_undo_step) steps;
    size_t done; // The steps after these have been undone.
    uint64_t serials;
    const nf_undo_step *last_step; // By the last edit; it lasts until the next.
} nf_edit_buffer;

// Returns NULL, or why nothing was changed.
const char *nf_edit_buffer_apply(nf_edit_buffer *buffer, const nf_edit *edit);
uint64_t nf_edit_buffer_version(
    const nf_edit_buffer *buffer); // Equal versions are equal songs; 0 at the start.
void nf_edit_buffer_free(nf_edit_buffer *buffer);
