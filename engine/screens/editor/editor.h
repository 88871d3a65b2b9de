// The editor's state. Every change to the song goes through nf_editor_apply, which journals it and
// recomputes what is derived from the chart.
#pragma once
#include "chart/beat_grid.h"
#include "chart/lint.h"
#include "edit/selection.h"
#include "screens/app/app.h"
#include "screens/editor/playback.h"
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

// The mouse gesture in progress. Its start is kept in song time, so the view may scroll.
typedef struct nf_gesture {
    enum { NF_NO_GESTURE, NF_BOXING, NF_DRAGGING, NF_DRAWING } kind;
    float from_x;
    int64_t from_us;
    nf_drag *drag;
    nf_shift shift;
    nf_notes before; // The selection that a box adds to, or the hold that is being resized.
    nf_notes ghosts; // The notes that releasing the button would add.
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
    NF_ASK_FOLDER
} nf_question;

typedef struct nf_editor {
    nf_app *app;
    nf_settings *settings;
    nf_problems *problems;
    nf_ui *ui;
    nf_window *window;
    nf_sound_service *sound;

    nf_document *document;
    int chart;
    nf_playback playback;

    // Derived from the chart.
    nf_note_field *field;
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
    nf_gesture gesture;
    nf_note_entry entries[NF_MAX_KEYS];

    int property; // The one being typed, or NF_NO_PROPERTY.
    nf_text_box box;
    bool shows_warnings;
    int warning;
    nf_tween warnings_scroll;
    int64_t help_since_us; // 0 while the help is closed.
    nf_dialog dialog;
    nf_question question;
    nf_error_banner error_banner; // An error in a version that another program saved.
    bool leaves_once_saved, discards, has_saved;
} nf_editor;

static inline const nf_chart *nf_editor_chart(const nf_editor *editor)
{
    return &editor->document->buffer.song.items[editor->chart];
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
// Brings a step's notes into view.
void nf_editor_reveal(nf_editor *editor, const nf_undo_step *step);
void nf_editor_play(nf_editor *editor, bool playing);
void nf_editor_update_time(nf_editor *editor, int64_t wall_us);
// The note that the current tool makes between two times, which may be equal or in either order.
nf_note nf_editor_note(const nf_editor *editor, int lane, nf_moment from, nf_moment to);

// ---- layout.c

typedef struct nf_editor_layout {
    nf_rect header, tools, overview, waveform, marks, panel, footer;
    nf_lanes lanes;
} nf_editor_layout;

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

// ---- commands.c

// Ignores an action that is not the editor's.
void nf_editor_run(nf_editor *editor, nf_action action);
void nf_editor_step(nf_editor *editor, int steps);
void nf_editor_zoom(nf_editor *editor, int steps);
void nf_editor_change_snap(nf_editor *editor, int steps);
void nf_editor_change_rate(nf_editor *editor, int steps);
void nf_editor_change_chart(nf_editor *editor, int steps);
void nf_editor_show_warning(nf_editor *editor, int index);

// ---- selection.c

void nf_editor_select_all(nf_editor *editor, int unused);
void nf_editor_extend(nf_editor *editor, int steps);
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

// ---- properties.c: the values in the side panel

typedef enum nf_property {
    NF_PROPERTY_TITLE,
    NF_PROPERTY_ARTIST,
    NF_PROPERTY_AUTHOR,
    NF_PROPERTY_AUDIO,
    NF_PROPERTY_BPM,
    NF_PROPERTY_OFFSET,
    NF_PROPERTY_PREVIEW,
    NF_PROPERTY_TEMPO,
    NF_PROPERTY_STOP,
    NF_PROPERTY_SCROLL,
    NF_PROPERTY_METER,
    NF_PROPERTY_NAME,
    NF_PROPERTY_LEVEL,
    NF_PROPERTY_LANES,
    NF_PROPERTIES
} nf_property;

typedef struct nf_property_spec {
    const char *label, *unit;
    nf_edit_kind kind;
    nf_chart_field field;
    const char *help;
} nf_property_spec;

extern const nf_property_spec nf_properties[NF_PROPERTIES];

// "" if unset.
const char *nf_editor_property(const nf_editor *editor, nf_property property,
                               nf_short_text *buffer);
void nf_editor_open_property(nf_editor *editor, int property);
bool nf_editor_close_property(nf_editor *editor); // False if what was typed is refused.
void nf_editor_type(nf_editor *editor, const nf_event *event);

// ---- save.c: saving, leaving, and their dialogs

void nf_editor_save(nf_editor *editor, int unused);
void nf_editor_leave(nf_editor *editor);
void nf_editor_ask(nf_editor *editor, nf_question question);
void nf_editor_answer(nf_editor *editor, const nf_event *event);
void nf_editor_poll_file(nf_editor *editor, int64_t wall_us);

// ---- Drawing

void nf_editor_draw(const void *state, nf_ui *ui);
void nf_editor_draw_timeline(const nf_editor *editor, nf_ui *ui, const nf_editor_layout *layout);
void nf_editor_draw_panel(const nf_editor *editor, nf_ui *ui, nf_rect panel);
nf_rect nf_editor_warnings_view(nf_rect panel);
#define NF_WARNING_ROW_HEIGHT 108.0F
