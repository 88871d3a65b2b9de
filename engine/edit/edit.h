// Edit commands and undo history. An edit is plain data, and the same edits on the same song always
// give the same song and history, so replaying a list of them recovers lost work. An edit is
// refused if the JSON reader would reject the resulting chart.
#pragma once
#include "chart/chart.h"

typedef enum nf_edit_kind {
    NF_EDIT_NOTES, // Takes `removed` out and puts `added` in.
    NF_EDIT_TEXT,  // Sets `field` to `text`.
    // These set something to `value`.
    NF_EDIT_KEYS,
    NF_EDIT_OFFSET,         // Seconds, like the next.
    NF_EDIT_PREVIEW,        // NAN leaves it to song select.
    NF_EDIT_PREVIEW_LENGTH, // NAN unsets it, like the next two.
    NF_EDIT_OD,
    NF_EDIT_HP,
    // These set the change at `at` to `value`. NAN removes it.
    NF_EDIT_TEMPO,
    NF_EDIT_STOP,
    NF_EDIT_METER,
    NF_EDIT_SCROLL,
    NF_EDIT_BOOKMARK,
    // These move the beat `at` to the second `value`, and the later beats with it.
    NF_EDIT_MOVE_BEAT,     // The beats before it stay where they are.
    NF_EDIT_STRETCH_BEATS, // So do those before the last change of tempo, which is adjusted.
    // These apply from `at` to `until`.
    NF_EDIT_SCROLL_PASSAGE,  // Scrolls at `value`, and then as before. NAN removes all effects.
    NF_EDIT_RAMP,            // Scrolls from `value` to `end_value`, in `snap` steps a beat.
    NF_EDIT_ZOOM,            // Eases to `value`. NAN removes the zoom that starts at `at`.
    NF_EDIT_KIAI,            // NAN turns it off.
    NF_EDIT_PREVIEW_PASSAGE, // Sets the preview's start and its length.
    // These change the beats, while notes and all else keep their times.
    NF_EDIT_SCALE_TEMPO, // By `value`, from `at` to `until`; everywhere if those are equal.
    NF_EDIT_TIMING,      // To `timing`, with an offset of `value` seconds.
    // A new chart is inserted after `chart` and copies it, without or with its notes.
    NF_EDIT_NEW_CHART,
    NF_EDIT_COPY_CHART,
    NF_EDIT_REMOVE_CHART,
    NF_EDIT_UNDO,
    NF_EDIT_REDO,
} nf_edit_kind;

extern const char *const nf_edit_kind_names[]; // NULL-terminated, in enum order.

// An edit to a song-wide property (names, files or timing) applies to every chart in which that
// property is the same as in `chart`.
typedef struct nf_edit {
    nf_edit_kind kind;
    int chart;
    nf_notes removed, added; // A note to remove is identified by its time and its lane.
    nf_chart_field field;
    const char *text;
    nf_moment at, until;
    double value, end_value;
    int snap;
    nf_timing timing;
} nf_edit;

// The data to undo or redo one edit. Applying a step turns it into its own inverse.
typedef struct nf_undo_step {
    enum { NF_STEP_NOTES, NF_STEP_HEADERS, NF_STEP_CHARTS, NF_STEP_INSERT, NF_STEP_REMOVE } kind;
    uint64_t serial;
    size_t bytes; // About how much memory it held when it was made.
    int chart;
    nf_notes removed, added;
    NF_ARRAY(struct nf_saved_chart {
        int index;
        nf_chart chart; // A chart to insert, or a chart or a header to swap in.
    })
    saved_charts;
} nf_undo_step;

// A song being edited. To start, set `song` and zero the rest.
typedef struct nf_edit_buffer {
    nf_song song;
    NF_ARRAY(nf_undo_step) steps;
    size_t done; // The steps after these have been undone.
    uint64_t serials;
    size_t bytes;                  // Of all the steps.
    size_t dropped;                // How many steps came before these,
    uint64_t dropped_serial;       // and the last one's serial.
    const nf_undo_step *last_step; // The step last applied; valid until the next edit.
} nf_edit_buffer;

// Returns NULL, or why nothing was changed.
const char *nf_edit_buffer_apply(nf_edit_buffer *buffer, const nf_edit *edit);
// Drops the oldest steps until the rest fit in `max_bytes`, but never the last that was done.
void nf_edit_buffer_trim(nf_edit_buffer *buffer, size_t max_bytes);
// Equal versions are equal songs; 0 at the start.
uint64_t nf_edit_buffer_version(const nf_edit_buffer *buffer);
void nf_edit_buffer_free(nf_edit_buffer *buffer);
