// Placing notes with the lanes' own keys or the digits: at the cursor, or along with the music.
#include "screens/editor/editor.h"

#define SHORTEST_HOLD_US (280 * NF_MS) // In real time. A shorter press is a tap.

// Space is a lane key in many layouts, but it must still start the music.
static bool starts_playback(const nf_editor *editor, nf_key_combo key)
{
    return nf_key_combo_types_text(key) &&
           nf_bindings_find(&editor->settings->shortcuts, NF_CONTEXT_EDITOR, key) ==
               NF_ACTION_EDITOR_PLAY;
}

static int lane_of(const nf_editor *editor, const nf_event *event)
{
    const bool is_stopped = !editor->playback.clock.is_running;
    if (event->ctrl || event->alt ||
        (is_stopped && (nf_control_pad(event->control) || starts_playback(editor, event->key)))) {
        return -1;
    }
    const int lane = nf_keymap_lane(&editor->keymap, event);
    const int digit = nf_control_number_row_index(event->control);
    return lane < 0 && digit < editor->keymap.lanes ? digit : lane;
}

static nf_moment position_of_key(const nf_editor *editor, int64_t wall_us)
{
    const nf_chart *chart = nf_editor_chart(editor);
    if (editor->playback.clock.is_running) {
        const int64_t heard_us = nf_song_clock_time_at(&editor->playback.clock, wall_us);
        return nf_grid_nearest(chart, nf_moment_at(heard_us), nf_snaps[editor->snap]);
    }
    // Notes go on the grid, unless the cursor is on an off-grid note, which they join as a chord.
    const size_t reached = NF_UPPER_BOUND(
        chart->notes, (&(nf_note){editor->cursor, .lane = NF_MAX_KEYS}), nf_note_order);
    const bool on_a_note =
        reached > 0 && chart->notes.items[reached - 1].start.us == editor->cursor.us;
    return on_a_note || !isnan(editor->cursor.beat)
               ? editor->cursor
               : nf_grid_nearest(chart, editor->cursor, nf_snaps[editor->snap]);
}

nf_note nf_editor_entry_note(const nf_editor *editor, int lane, int64_t wall_us)
{
    const nf_note_entry *entry = &editor->entries[lane];
    const bool is_brief = entry->is_live && wall_us - entry->wall_us < SHORTEST_HOLD_US;
    return nf_editor_note(editor, lane, entry->from,
                          is_brief ? entry->from : position_of_key(editor, wall_us));
}

// While stopped, a key on a note deletes it. During playback, keys only add notes.
static void release_key(nf_editor *editor, int lane, int64_t wall_us)
{
    const nf_note_entry entry = editor->entries[lane];
    const bool has_moved = entry.is_live || entry.from.us != position_of_key(editor, wall_us).us;
    nf_notes added = {0};
    NF_PUSH(added, nf_editor_entry_note(editor, lane, wall_us));
    editor->entries[lane].is_down = false;
    nf_note spot = {entry.from, entry.from, .lane = (uint8_t)lane};
    nf_notes under = nf_notes_under(&nf_editor_chart(editor)->notes,
                                    has_moved ? &added : &(nf_notes){&spot, 1, 1});
    if (entry.is_live && under.count > 0) {
        free(under.items);
        free(added.items);
        return;
    }
    added.count = has_moved || under.count == 0;
    nf_editor_replace_notes(editor, under, added, false);
}

bool nf_editor_enter_note(nf_editor *editor, const nf_event *event)
{
    for (int lane = 0; lane < editor->keymap.lanes && event->type == NF_EVENT_KEY_UP; lane++) {
        if (editor->entries[lane].is_down && editor->entries[lane].control == event->control) {
            release_key(editor, lane, event->wall_us);
        }
    }
    const int lane = event->type == NF_EVENT_KEY_DOWN ? lane_of(editor, event) : -1;
    if (lane >= 0 && !event->repeat) {
        editor->entries[lane] = (nf_note_entry){true, editor->playback.clock.is_running,
                                                position_of_key(editor, event->wall_us),
                                                event->wall_us, event->control};
    }
    return lane >= 0;
}
