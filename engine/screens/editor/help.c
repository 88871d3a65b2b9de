#include "screens/editor/help.h"

#include "ui/dialog.h"

#define CARD_WIDTH 936.0F
#define COLUMN_WIDTH 293.0F
#define COLUMN_GAP 8.0F
#define MARGINS_HEIGHT 88.0F // The card's padding and its title.
#define HEADING_HEIGHT 38.0F
#define LINE_HEIGHT 31.0F
#define MIN_LINE_HEIGHT 26.0F

enum { COLUMNS = 3, SECTIONS_PER_COLUMN = 2, MAX_LINES = 64 };

typedef struct help_row {
    const char *label;
    const char *fixed_caps[3]; // For the mouse and the digits. They come before the actions' keys.
    nf_action actions[NF_MAX_CAP_KEYS];
    const char *section;   // Set on the first row of each.
    bool shows_second_key; // Of its one action.
} help_row;

static const help_row rows[] = {
    {"A step; so does the wheel", .actions = {NF_ACTION_EDITOR_STEP_UP, NF_ACTION_EDITOR_STEP_DOWN},
     .section = "Moving"},
    {"A bar", .actions = {NF_ACTION_EDITOR_BAR_UP, NF_ACTION_EDITOR_BAR_DOWN}},
    {"Outer notes, then ends", .actions = {NF_ACTION_EDITOR_START, NF_ACTION_EDITOR_END}},
    {"Go to a time", .actions = {NF_ACTION_EDITOR_GO_TO}},
    {"Bookmark", .actions = {NF_ACTION_EDITOR_BOOKMARK}},
    {"To a bookmark", .actions = {NF_ACTION_EDITOR_BOOKMARK_UP, NF_ACTION_EDITOR_BOOKMARK_DOWN}},
    {"Snap", .actions = {NF_ACTION_EDITOR_SNAP_COARSER, NF_ACTION_EDITOR_SNAP_FINER}},
    {"Zoom, or Ctrl and wheel", .actions = {NF_ACTION_EDITOR_ZOOM_OUT, NF_ACTION_EDITOR_ZOOM_IN}},
    {"Next warning", .actions = {NF_ACTION_EDITOR_NEXT_WARNING}},

    {"Play and stop", .actions = {NF_ACTION_EDITOR_PLAY}, .shows_second_key = true,
     .section = "Listening"},
    {"Rate", .actions = {NF_ACTION_EDITOR_SLOWER, NF_ACTION_EDITOR_FASTER}},
    {"Metronome, ticks", .actions = {NF_ACTION_EDITOR_METRONOME, NF_ACTION_EDITOR_TICKS}},
    {"Test play, watch", .actions = {NF_ACTION_EDITOR_TEST_PLAY, NF_ACTION_EDITOR_WATCH}},
    {"Config", .actions = {NF_ACTION_CONFIG}},

    {"Tools",
     .actions = {NF_ACTION_EDITOR_TOOL_SELECT, NF_ACTION_EDITOR_TOOL_TAP,
                 NF_ACTION_EDITOR_TOOL_HOLD, NF_ACTION_EDITOR_TOOL_ROLL, NF_ACTION_EDITOR_TOOL_MINE,
                 NF_ACTION_EDITOR_TOOL_LIFT},
     .section = "Placing"},
    {"Place; drag for a hold", .fixed_caps = {"Click"}},
    {"Delete", .fixed_caps = {"Right-click"}},
    {"At the cursor; lane keys too", .fixed_caps = {"1", "2", "…"}},
    {"Keep it down for a hold", .fixed_caps = {"1"}, .actions = {NF_ACTION_EDITOR_STEP_UP}},

    {"A box", .fixed_caps = {"Shift", "Drag"}, .section = "Selecting"},
    {"Step by step", .actions = {NF_ACTION_EDITOR_SELECT_UP, NF_ACTION_EDITOR_SELECT_DOWN}},
    {"Bar by bar", .actions = {NF_ACTION_EDITOR_SELECT_BAR_UP, NF_ACTION_EDITOR_SELECT_BAR_DOWN}},
    {"From here, up to here",
     .actions = {NF_ACTION_EDITOR_SELECT_FROM, NF_ACTION_EDITOR_SELECT_UNTIL}},
    {"All", .actions = {NF_ACTION_EDITOR_SELECT_ALL}},
    {"Move, or drag", .actions = {NF_ACTION_EDITOR_MOVE_LEFT, NF_ACTION_EDITOR_MOVE_RIGHT,
                                  NF_ACTION_EDITOR_MOVE_UP, NF_ACTION_EDITOR_MOVE_DOWN}},
    {"Cut, copy, paste",
     .actions = {NF_ACTION_EDITOR_CUT, NF_ACTION_EDITOR_COPY, NF_ACTION_EDITOR_PASTE}},
    {"Paste in place", .actions = {NF_ACTION_EDITOR_PASTE_IN_PLACE}},
    {"Mirror, resnap", .actions = {NF_ACTION_EDITOR_MIRROR, NF_ACTION_EDITOR_RESNAP}},
    {"Delete", .actions = {NF_ACTION_EDITOR_DELETE}},

    {"Next difficulty", .actions = {NF_ACTION_EDITOR_NEXT_CHART}, .section = "Difficulties"},
    {"New one, duplicate",
     .actions = {NF_ACTION_EDITOR_NEW_CHART, NF_ACTION_EDITOR_DUPLICATE_CHART}},
    {"Remove it", .actions = {NF_ACTION_EDITOR_REMOVE_CHART}},
    {"Draft the passage", .actions = {NF_ACTION_EDITOR_DRAFT}},

    {"Type in the panel", .actions = {NF_ACTION_EDITOR_PROPERTIES}, .section = "The song"},
    {"The panel's tabs", .actions = {NF_ACTION_EDITOR_PREVIOUS_TAB, NF_ACTION_EDITOR_NEXT_TAB}},
    {"Preview from here", .actions = {NF_ACTION_EDITOR_PREVIEW_HERE}},
    {"A picture, for its art", .fixed_caps = {"Drop"}},
    {"Undo, redo", .actions = {NF_ACTION_EDITOR_UNDO, NF_ACTION_EDITOR_REDO}},
    {"Save", .actions = {NF_ACTION_EDITOR_SAVE}},
    {"Export", .actions = {NF_ACTION_EDITOR_EXPORT}},
    {"Deselect, then leave", .actions = {NF_ACTION_BACK}},

    {"Tempo change", .actions = {NF_ACTION_EDITOR_TEMPO}, .section = "Timing"},
    {"Stop", .actions = {NF_ACTION_EDITOR_STOP}},
    {"Offset", .actions = {NF_ACTION_EDITOR_OFFSET}},
    {"Offset by 1 ms", .actions = {NF_ACTION_EDITOR_OFFSET_LATER, NF_ACTION_EDITOR_OFFSET_EARLIER}},
    {"Halve, double the tempo", .actions = {NF_ACTION_EDITOR_HALVE, NF_ACTION_EDITOR_DOUBLE}},

    {"Tap along with the music", .actions = {NF_ACTION_EDITOR_TAP}, .section = "Finding the tempo"},
    {"Use the tapped tempo", .actions = {NF_ACTION_EDITOR_USE_TAPS}},
    {"Detect in the passage", .actions = {NF_ACTION_EDITOR_DETECT}},
    {"Time the whole song", .actions = {NF_ACTION_EDITOR_DETECT_ALL}},

    {"Spectrogram", .actions = {NF_ACTION_EDITOR_SPECTROGRAM}, .section = "On the waveform"},
    {"Go there", .fixed_caps = {"Click"}},
    {"A beat line, to move it", .fixed_caps = {"Drag"}},
    {"Stretch up to it", .fixed_caps = {"Shift", "Drag"}},
    {"Elsewhere, to select", .fixed_caps = {"Drag"}},

    {"Type its time", .actions = {NF_ACTION_EDITOR_BEAT_TIME}, .section = "The beat at the cursor"},
    {"Move by 1 ms", .actions = {NF_ACTION_EDITOR_BEAT_LATER, NF_ACTION_EDITOR_BEAT_EARLIER}},

    {"Scroll change", .actions = {NF_ACTION_EDITOR_SCROLL}, .section = "Effects"},
    {"Ramp", .actions = {NF_ACTION_EDITOR_RAMP}},
    {"Zoom", .actions = {NF_ACTION_EDITOR_ZOOM_EFFECT}},
    {"Remove them", .actions = {NF_ACTION_EDITOR_REMOVE_EFFECTS}},
    {"See them on the playfield", .actions = {NF_ACTION_EDITOR_PLAYFIELD}},
    {"Kiai", .actions = {NF_ACTION_EDITOR_KIAI}},

    {"Times", .fixed_caps = {"1:05.5", "01:05:500"}, .section = "Fields take"},
    {"Lengths", .fixed_caps = {"500ms", "2 beats"}},
    {"Factors", .fixed_caps = {"2x", "150%", "1/3"}},
    {"Ramps", .fixed_caps = {"0.5 to 2"}},
    {"Places to go to", .fixed_caps = {"bar 12", "beat 48"}},
};

typedef struct help_line {
    const char *section;
    nf_caps caps;
    const char *label;
} help_line;

typedef struct help_column {
    help_line lines[MAX_LINES];
    int count;
} help_column;

// ---- From rows to lines

static bool fits(nf_ui *ui, const nf_caps *caps, const char *label)
{
    return nf_caps_width(ui, caps) + 4 + nf_canvas_text_width(ui->canvas, NF_NOTE_TEXT, label) <=
           COLUMN_WIDTH - COLUMN_GAP;
}

static void add_line(help_column *column, nf_caps caps, const char *label)
{
    if (column->count < MAX_LINES) {
        column->lines[column->count++] = (help_line){NULL, caps, label};
    }
}

// One action on a line of its own, or on two if its key is very long.
static void add_action(help_column *column, nf_ui *ui, nf_action action)
{
    const nf_key_label *key = &ui->keys.items[action];
    const char *label = nf_action_describe(action)->label;
    nf_caps caps = key->combo ? nf_caps_of(&key, 1, NF_CAPS_SEPARATE) : (nf_caps){{"No key"}, 1};
    if (!fits(ui, &caps, label)) {
        caps = nf_caps_of(&key, 1, NF_CAPS_JOINED);
    }
    if (fits(ui, &caps, label)) {
        add_line(column, caps, label);
    } else {
        add_line(column, caps, "");
        add_line(column, (nf_caps){0}, label);
    }
}

static void add_fixed_row(help_column *column, nf_ui *ui, const help_row *row)
{
    nf_caps caps = {0};
    for (; caps.count < (int)NF_COUNT(row->fixed_caps) && row->fixed_caps[caps.count];
         caps.count++) {
        caps.text[caps.count] = row->fixed_caps[caps.count];
    }
    const nf_key_label *key = &ui->keys.items[row->actions[0]];
    nf_caps with_key = caps;
    with_key.text[with_key.count++] = key->whole.text;
    add_line(column, key->combo && fits(ui, &with_key, row->label) ? with_key : caps, row->label);
}

// A row's actions share a line if all have keys and those fit.
static void add_row(help_column *column, nf_ui *ui, const help_row *row)
{
    const nf_key_label *keys[NF_MAX_CAP_KEYS] = {0};
    int count = 0;
    bool all_have_keys = true;
    for (; count < NF_MAX_CAP_KEYS && row->actions[count]; count++) {
        keys[count] = &ui->keys.items[row->actions[count]];
        all_have_keys = all_have_keys && keys[count]->combo;
    }
    keys[1] = row->shows_second_key ? &ui->keys.seconds[row->actions[0]] : keys[1];
    const nf_caps caps = nf_caps_of(keys, count + row->shows_second_key, NF_CAPS_SEPARATE);
    if (all_have_keys && fits(ui, &caps, row->label)) {
        add_line(column, caps, row->label);
        return;
    }
    for (int i = 0; i < count; i++) {
        add_action(column, ui, row->actions[i]);
    }
}

static void fill_columns(help_column *columns, nf_ui *ui, int page)
{
    int section = -1;
    for (const help_row *row = rows; row < rows + NF_COUNT(rows); row++) {
        section += row->section != NULL;
        if (section / SECTIONS_PER_COLUMN / COLUMNS != page) {
            continue;
        }
        help_column *column = &columns[section / SECTIONS_PER_COLUMN % COLUMNS];
        help_line *first = &column->lines[NF_MIN(column->count, MAX_LINES - 1)];
        if (row->fixed_caps[0]) {
            add_fixed_row(column, ui, row);
        } else {
            add_row(column, ui, row);
        }
        first->section = row->section;
    }
}

// ---- Drawing

static void draw_column(const help_column *column, nf_ui *ui, nf_rect area)
{
    const float room = area.h - SECTIONS_PER_COLUMN * HEADING_HEIGHT;
    const float height = NF_CLAMP(room / (float)column->count, MIN_LINE_HEIGHT, LINE_HEIGHT);
    for (int i = 0; i < column->count; i++) {
        const help_line *line = &column->lines[i];
        const float needed =
            (line->section ? HEADING_HEIGHT : 0) + (i + 1 < column->count ? 2 : 1) * height;
        if (area.h + 1 < needed) {
            nf_canvas_text(ui->canvas, nf_cut_top(&area, height), NF_LABEL_TEXT,
                           "The rest are in Config, under Shortcuts.");
            return;
        }
        if (line->section) {
            nf_cut_top(&area, 12);
            nf_canvas_text(ui->canvas, nf_cut_top(&area, HEADING_HEIGHT - 12),
                           nf_with_color(NF_LABEL_TEXT, NF_ACCENT), line->section);
        }
        nf_rect box = nf_cut_top(&area, height);
        nf_caps_draw(ui, &box, &line->caps, NF_TEXT_DIM);
        nf_cut_left(&box, 4);
        nf_canvas_text(ui->canvas, box, NF_NOTE_TEXT, line->label);
    }
}

void nf_editor_draw_help(nf_ui *ui, int page, int64_t opened_us)
{
    help_column columns[COLUMNS] = {0};
    fill_columns(columns, ui, page);
    int most_lines = 0;
    for (int i = 0; i < COLUMNS; i++) {
        most_lines = NF_MAX(most_lines, columns[i].count);
    }
    const float wanted =
        MARGINS_HEIGHT + SECTIONS_PER_COLUMN * HEADING_HEIGHT + LINE_HEIGHT * (float)most_lines;
    nf_rect card =
        nf_draw_overlay(ui, CARD_WIDTH, NF_CLAMP(wanted, 520, ui->bounds.h - 16), opened_us);
    nf_ui_clickable(ui, ui->bounds, NF_AREA_ACTION, NF_ACTION_EDITOR_HELP);
    nf_rect top = nf_cut_top(&card, 36);
    nf_chip(ui, nf_cut_right(&top, 210),
            (nf_hint)NF_HINT(NEXT, page ? "Notes and the song" : "Timing and effects"), true);
    nf_cut_right(&top, 16);
    nf_canvas_text(ui->canvas, top, NF_TITLE_TEXT, page ? "Timing and effects" : "Keys");
    nf_canvas_text(ui->canvas, top, nf_aligned(NF_NOTE_TEXT, NF_RIGHT),
                   page ? "Any other key closes this."
                        : "While the music plays, the lane keys tap notes in.");
    for (int i = 0; i < COLUMNS; i++) {
        draw_column(&columns[i], ui, nf_cut_left(&card, COLUMN_WIDTH));
    }
}
