// The editor's state. Every change to the song goes through nf_editor_apply, which journals it and
// recomputes what is derived from the chart.
#pragma once
#include "analysis/onsets.h"
#include "chart/beat_grid.h"
#include "chart/lint.h"
#include "chart/scroll.h"
#include "edit/selection.h"
#include "edit/tap_tempo.h"
#include "screens/app/app.h"
#include "screens/editor/playback.h"
#include "screens/editor/playfield_pane.h"
#include "screens/editor/spectrogram_view.h"
#include "store/editor/document.h"
#include "ui/dialog.h"
#include "ui/lanes.h"
#include "ui/text_box.h"

enum { NF_SELECT_TOOL = NF_LIFT + 1 }; // Every other tool is a note type.
enum { NF_OVERVIEW_BINS = 160, NF_NO_PROPERTY = -1 };

// The ids of click areas.
enum {
    NF_EDITOR_LANES,
    NF_EDITOR_WAVEFORM,
    NF_EDITOR_OVERVIEW,
    NF_EDITOR_PROPERTY,
    NF_EDITOR_WARNING,
    NF_EDITOR_SNAP,
    NF_EDITOR_RATE,
    NF_EDITOR_CHART,
    NF_EDITOR_TAB
};

typedef enum nf_editor_tab {
    NF_SONG_TAB,
    NF_TIMING_TAB,
    NF_EFFECTS_TAB,
    NF_CHART_TAB,
    NF_WARNINGS_TAB,
    NF_EDITOR_TABS
} nf_editor_tab;

// A stretch of the song, which may have no notes. Zeroed is none.
typedef struct nf_passage {
    nf_moment from, until;
} nf_passage;

static inline bool nf_passage_has_length(nf_passage passage)
{
    return passage.from.us < passage.until.us;
}

// The mouse gesture in progress. Its start is kept in song time, so the view may scroll.
typedef struct nf_gesture {
    enum { NF_NO_GESTURE, NF_BOXING, NF_DRAGGING, NF_DRAWING, NF_MARKING, NF_MOVING_BEAT } kind;
    float from_x;
    int64_t from_us;
    nf_drag *drag;
    nf_shift shift;
    nf_notes before; // The selection that a box adds to, or the hold that is being resized.
    nf_notes ghosts; // The notes that releasing the button would add.
    nf_edit move;    // Of a beat.
    nf_chart moved;  // The header as that would leave it. It has no tempo until the beat has moved.
} nf_gesture;

// A lane's key that is down. The note is placed when it comes up, and is a hold if the cursor has
// moved meanwhile.
typedef struct nf_note_entry {
    bool is_down, is_live;
    nf_moment from;
    int64_t wall_us;
    nf_control control;
} nf_note_entry;

typedef enum nf_question {
    NF_ASK_RECOVER,
    NF_ASK_CONFLICT,
    NF_ASK_REWRITE,
    NF_ASK_LEAVE,
    NF_ASK_QUIT,
    NF_ASK_FOLDER,
    NF_ASK_CHOICE // See nf_editor_offer.
} nf_question;

typedef struct nf_editor nf_editor;

// A job that the author waits for. The song cannot change meanwhile.
typedef struct nf_editor_task {
    nf_job *job;
    const char *doing;
    void *context;
    // `problems` are the job's, and any that are left there are shown.
    void (*use_result)(nf_editor *editor, void *context, nf_problems *problems);
    void (*free_context)(void *context);
    int64_t since_us;
    bool then_saves; // Saving is what ended the typing that started it.
} nf_editor_task;

// What an export did. Zeroed is closed.
typedef struct nf_export_report {
    char *path;
    bool has_failed;
    nf_problems problems;
    int first_shown;
    int64_t opened_us;
} nf_export_report;

struct nf_editor {
    nf_app *app;
    nf_settings *settings;
    nf_problems *problems;
    nf_ui *ui;
    nf_window *window;
    nf_sound_service *sound;

    nf_document *document;
    int chart;
    nf_playback playback;
    nf_onsets onsets; // Of the music that has this hash, once a task has needed them.
    uint64_t onsets_hash;

    // Derived from the chart.
    nf_note_field *field;
    nf_scroll scroll;
    nf_playfield_pane pane;
    nf_lint_warnings warnings;
    nf_keymap keymap;
    int64_t first_us, last_us, music_us; // The length of the timeline, and of the music alone.
    uint16_t density[NF_OVERVIEW_BINS];

    nf_moment cursor;
    int64_t now_us; // The song time at the judge line, which eases towards the cursor.
    int64_t glide_from_us, glide_since_us;
    double zoom; // `a`.
    int snap;    // An index into nf_snaps.
    int tool;
    nf_notes selection;
    nf_passage passage;
    nf_gesture gesture;
    nf_note_entry entries[NF_MAX_KEYS];
    nf_taps taps;
    bool taps_are_live;     // They are in song time, and not in wall time.
    nf_steady_beat offered; // Tapped or detected.
    double draft_rating;    // 0 until one is chosen.
    char *dropped_picture;

    bool shows_spectrogram, shows_playfield;
    nf_spectrogram_view spectrogram;
    nf_editor_tab tab;
    int property; // The one being typed, or NF_NO_PROPERTY.
    nf_text_box box;
    int warning;
    nf_tween warnings_scroll;
    int64_t help_since_us; // 0 while the help is closed.
    int help_page;
    nf_dialog dialog;
    nf_question question;
    void (*choose)(nf_editor *editor, int choice);
    nf_editor_task task;
    nf_export_report report;
    nf_problems file_warnings;    // From the last reload.
    nf_error_banner error_banner; // An error in a version that another program saved.
    bool leaves_once_saved, discards, has_saved;
};

static inline const nf_chart *nf_editor_chart(const nf_editor *editor)
{
    return &editor->document->buffer.song.items[editor->chart];
}

// The file's, and then the chart's.
static inline size_t nf_editor_warning_count(const nf_editor *editor)
{
    return editor->warnings.count + editor->file_warnings.list.count;
}

// Converts steps up the screen to steps in time: up is later in downscroll, and earlier in
// upscroll.
static inline int nf_editor_steps_in_time(const nf_editor *editor, int up)
{
    return editor->settings->values[NF_SET_UPSCROLL] ? -up : up;
}

// ---- editor.c: the song and the cursor

// Shows the reason if the edit is refused. With `selects`, the notes that it adds become the
// selection.
bool nf_editor_apply(nf_editor *editor, nf_edit edit, bool selects);
// Takes ownership of both lists.
bool nf_editor_replace_notes(nf_editor *editor, nf_notes removed, nf_notes added, bool selects);
void nf_editor_refresh(nf_editor *editor);
void nf_editor_set_chart(nf_editor *editor, int chart);
void nf_editor_select(nf_editor *editor, nf_notes selection); // Takes ownership.
void nf_editor_go_to(nf_editor *editor, nf_moment moment);
nf_moment nf_editor_cursor_on_grid(const nf_editor *editor); // During playback, the nearest line.
// Brings a step's notes into view.
void nf_editor_reveal(nf_editor *editor, const nf_undo_step *step);
void nf_editor_play(nf_editor *editor, bool playing);
void nf_editor_update_time(nf_editor *editor, int64_t wall_us);
// The note that the current tool makes between two times, which may be equal or in either order.
nf_note nf_editor_note(const nf_editor *editor, int lane, nf_moment from, nf_moment to);

// ---- layout.c

typedef struct nf_editor_layout {
    nf_rect header, tools, overview, marks, panel, footer;
    nf_rect waveform, graph, playfield; // Each has no width while it is hidden.
    nf_lanes lanes;
} nf_editor_layout;

// The song times that the timeline shows.
typedef struct nf_time_span {
    int64_t from_us, until_us;
} nf_time_span;

nf_time_span nf_editor_in_view(const nf_editor *editor, const nf_lanes *lanes);
nf_editor_layout nf_editor_lay_out(const nf_editor *editor);
double nf_editor_y(const nf_editor *editor, const nf_lanes *lanes, int64_t us);
int64_t nf_editor_time_at(const nf_editor *editor, const nf_lanes *lanes, double y);
nf_note_style nf_editor_note_style(const nf_editor *editor, const nf_lanes *lanes,
                                   const nf_note *note);
// The notes in view, in no order. Returns how many.
size_t nf_editor_visible_notes(const nf_editor *editor, const nf_lanes *lanes, nf_visible_note *out,
                               size_t capacity);
enum { NF_MAX_VISIBLE_NOTES = 4096 };

// ---- mouse.c and note_entry.c

void nf_editor_pointer(nf_editor *editor, const nf_event *event);
void nf_editor_update_gesture(nf_editor *editor); // As the view or the pointer moves.
void nf_editor_end_gesture(nf_editor *editor);    // Cancels it.
nf_rect nf_editor_box(const nf_editor *editor, const nf_lanes *lanes);
// The note that a click would place.
bool nf_editor_hover(const nf_editor *editor, const nf_lanes *lanes, nf_note *out);
// Returns whether it was a lane's key.
bool nf_editor_enter_note(nf_editor *editor, const nf_event *event);
nf_note nf_editor_entry_note(const nf_editor *editor, int lane, int64_t wall_us);

// ---- waveform_mouse.c

void nf_editor_waveform_pointer(nf_editor *editor, const nf_event *event);
void nf_editor_update_waveform_gesture(nf_editor *editor, const nf_lanes *lanes);
bool nf_editor_beat_under_pointer(const nf_editor *editor, const nf_lanes *lanes, nf_moment *out);

// ---- commands.c

// Ignores an action that is not the editor's.
void nf_editor_run(nf_editor *editor, const nf_event *event);
void nf_editor_step(nf_editor *editor, int steps);
void nf_editor_step_bar(nf_editor *editor, int up);
void nf_editor_show_tab(nf_editor *editor, nf_editor_tab tab);
void nf_editor_zoom(nf_editor *editor, int steps);
void nf_editor_change_snap(nf_editor *editor, int steps);
void nf_editor_change_rate(nf_editor *editor, int steps);
void nf_editor_change_chart(nf_editor *editor, int steps);
void nf_editor_show_warning(nf_editor *editor, int index);

// ---- selection.c

void nf_editor_select_all(nf_editor *editor, int unused);
void nf_editor_extend(nf_editor *editor, int steps);
void nf_editor_extend_by_bar(nf_editor *editor, int up);
void nf_editor_mark_end(nf_editor *editor, int is_start); // Of the passage, at the cursor.
// The moments may be in either order.
void nf_editor_set_passage(nf_editor *editor, nf_moment a, nf_moment b);
void nf_editor_select_passage(nf_editor *editor, nf_moment a, nf_moment b); // With its notes.
// The passage, or else that of the selected notes. It may have no length.
nf_passage nf_editor_selected_span(const nf_editor *editor);
bool nf_editor_require_passage(nf_editor *editor, nf_passage *out); // The same, or says how to.
void nf_editor_delete(nf_editor *editor, int unused);
void nf_editor_copy(nf_editor *editor, int cuts);
void nf_editor_paste(nf_editor *editor, int in_place);
void nf_editor_mirror(nf_editor *editor, int unused);
void nf_editor_resnap(nf_editor *editor, int unused);
void nf_editor_nudge_across(nf_editor *editor, int lanes);
void nf_editor_nudge_along(nf_editor *editor, int steps);
nf_drag *nf_editor_drag(const nf_editor *editor);
nf_notes nf_editor_shifted(const nf_editor *editor, nf_shift shift);
void nf_editor_replace_selection(nf_editor *editor, nf_notes with); // Takes ownership.

// ---- timing.c, effects.c and listening.c

void nf_editor_tap(nf_editor *editor, int64_t wall_us);
void nf_editor_use_taps(nf_editor *editor, int unused);
// Asks where the beat is to be used. `source` begins the question.
void nf_editor_offer_beat(nf_editor *editor, nf_steady_beat beat, const char *source);
bool nf_editor_set_timing(nf_editor *editor, const nf_timing *timing, int64_t offset_us);
void nf_editor_scale_tempo(nf_editor *editor, int doubles);
nf_moment nf_editor_nearest_beat(const nf_editor *editor); // Or the cursor, if it is on the grid.
void nf_editor_nudge_beat(nf_editor *editor, int ms);

void nf_editor_toggle_bookmark(nf_editor *editor, int unused);
void nf_editor_go_to_bookmark(nf_editor *editor, int up);
void nf_editor_toggle_kiai(nf_editor *editor, int unused);
void nf_editor_remove_effects(nf_editor *editor, int unused);
void nf_editor_preview_here(nf_editor *editor, int unused);
nf_passage nf_editor_effect_span(const nf_editor *editor);      // The passage, or else the cursor.
bool nf_editor_ramp(nf_editor *editor, double from, double to); // NAN is from the present speed.

void nf_editor_detect_tempo(nf_editor *editor, int in_whole_song);
void nf_editor_draft(nf_editor *editor);
double nf_editor_draft_rating(const nf_editor *editor);
void nf_editor_suggest_rating(nf_editor *editor); // The chart's own, unless one has been chosen.

// ---- task.c, pictures.c and export.c

void nf_editor_start_task(nf_editor *editor, nf_job_function *run, nf_editor_task task);
void nf_editor_poll_task(nf_editor *editor);
void nf_editor_abort_task(nf_editor *editor);
void nf_editor_draw_task(const nf_editor *editor, nf_ui *ui);

void nf_editor_drop(nf_editor *editor, const char *path);
// A picture from elsewhere is copied beside the chart.
bool nf_editor_set_picture(nf_editor *editor, nf_chart_field field, const char *name);

void nf_editor_export(nf_editor *editor, int unused);
void nf_editor_report_event(nf_editor *editor, const nf_event *event);
void nf_editor_close_report(nf_editor *editor);
void nf_editor_draw_report(const nf_editor *editor, nf_ui *ui);

// ---- properties.c and typing.c: the values in the side panel

typedef enum nf_property {
    NF_PROPERTY_TITLE,
    NF_PROPERTY_TITLE_ALT,
    NF_PROPERTY_ARTIST,
    NF_PROPERTY_ARTIST_ALT,
    NF_PROPERTY_AUTHOR,
    NF_PROPERTY_SOURCE,
    NF_PROPERTY_GENRE,
    NF_PROPERTY_TAGS,
    NF_PROPERTY_AUDIO,
    NF_PROPERTY_BACKGROUND,
    NF_PROPERTY_BANNER,
    NF_PROPERTY_JACKET,
    NF_PROPERTY_PREVIEW,
    NF_PROPERTY_PREVIEW_LENGTH,
    NF_PROPERTY_BPM,
    NF_PROPERTY_OFFSET,
    NF_PROPERTY_TEMPO,
    NF_PROPERTY_STOP,
    NF_PROPERTY_METER,
    NF_PROPERTY_BEAT_TIME,
    NF_PROPERTY_SCROLL,
    NF_PROPERTY_RAMP,
    NF_PROPERTY_ZOOM,
    NF_PROPERTY_NAME,
    NF_PROPERTY_LEVEL,
    NF_PROPERTY_LANES,
    NF_PROPERTY_OD,
    NF_PROPERTY_HP,
    NF_PROPERTY_RATING,
    NF_PROPERTY_GO_TO, // It is in the footer.
    NF_PROPERTIES
} nf_property;

typedef struct nf_property_spec {
    nf_editor_tab tab;
    const char *label, *help;
    nf_edit_kind kind;
    const char *unit; // As it is shown. NULL for text.
    unsigned units;   // Those that may be typed.
    nf_chart_field field;
} nf_property_spec;

extern const nf_property_spec nf_properties[NF_PROPERTIES];

nf_moment nf_editor_property_place(const nf_editor *editor, nf_property property);
// What applies while it is unset, or NAN.
double nf_editor_inherited_value(const nf_editor *editor, nf_property property);
// "" if unset.
const char *nf_editor_property(const nf_editor *editor, nf_property property,
                               nf_short_text *buffer);
void nf_editor_open_property(nf_editor *editor, int property);
bool nf_editor_close_property(nf_editor *editor); // False if what was typed is refused.
bool nf_editor_go_to_typed(nf_editor *editor, const char *text);
void nf_editor_type(nf_editor *editor, const nf_event *event);

// ---- save.c: saving, leaving, and their dialogs

void nf_editor_save(nf_editor *editor, int unused);
void nf_editor_leave(nf_editor *editor);
void nf_editor_ask(nf_editor *editor, nf_question question);
// Asks for one of the dialog's answers, which are NF_ACTION_DIALOG_FIRST and those after it.
void nf_editor_offer(nf_editor *editor, nf_dialog dialog, void (*choose)(nf_editor *, int choice));
void nf_editor_answer(nf_editor *editor, const nf_event *event);
void nf_editor_poll_file(nf_editor *editor, int64_t wall_us);

// ---- Drawing

void nf_editor_draw(const void *state, nf_ui *ui);
void nf_editor_draw_timeline(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *layout);
void nf_editor_draw_sound(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *layout);
void nf_editor_draw_moved_beat(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *layout);
void nf_editor_draw_graph(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *layout);
void nf_editor_draw_marks(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *layout);
void nf_editor_draw_panel(const nf_editor *editor, nf_ui *ui, nf_rect area);
nf_rect nf_editor_warnings_view(nf_rect area); // Of the panel.
#define NF_BOOKMARK_COLOR NF_EARLY
#define NF_KIAI_COLOR NF_ORANGE
#define NF_WARNING_ROW_HEIGHT 108.0F
