#include "judge/autoplay.h"

#define TAP_US (50 * NF_MS) // Long enough for the lane to be seen to light up.

// About two hours' worth. One line of a chart can ask for a two-day roll, which would otherwise
// take gigabytes of input.
enum { MAX_ROLL_PRESSES = 65536 };

// Generates the key events of one lane.
typedef struct lane_player {
    nf_inputs *out;
    const nf_ruleset *rules; // In song time.
    uint8_t lane;
    NF_ARRAY(nf_note) notes;
    bool down;
    int roll_presses;
    int64_t free_us; // The earliest that it may next be pressed.
} lane_player;

static void add_input(lane_player *player, int64_t time_us, bool down)
{
    NF_PUSH(*player->out, (nf_input){time_us, player->lane, down});
    player->down = down;
    player->free_us = time_us;
}

// The next note after `index` that a release (if `lift`) or a press at `time_us` could hit.
static const nf_note *find_in_window(const lane_player *player, size_t index, int64_t time_us,
                                     bool lift)
{
    for (size_t i = index + 1; i < player->notes.count; i++) {
        const nf_note *note = &player->notes.items[i];
        if (note->start.us > time_us + nf_ruleset_early_window_us(player->rules) +
                                 player->rules->scratch_us + player->rules->whole_ms * NF_MS) {
            break;
        }
        if (note->type != NF_MINE && (note->type == NF_LIFT) == lift) {
            return note;
        }
    }
    return NULL;
}

// Taps a roll often enough to keep it alive. Returns the time of the last press.
static int64_t tap_roll(lane_player *player, const nf_note *roll)
{
    const int64_t step_us = NF_MAX(player->rules->holds.roll_gap_us / 3, NF_MS);
    int64_t time_us = roll->start.us;
    // Stop as early as possible, since a press near the end could hit the next note.
    const int64_t last_us =
        roll->end.us - player->rules->holds.early_us - player->rules->holds.roll_gap_us;
    for (; time_us < last_us && player->roll_presses < MAX_ROLL_PRESSES; player->roll_presses++) {
        const int64_t next_us = NF_MIN(time_us + step_us, last_us);
        add_input(player, (time_us + next_us) / 2, false);
        time_us = next_us;
        add_input(player, time_us, true);
    }
    return time_us;
}

static void play_head(lane_player *player, size_t index)
{
    const nf_note *note = &player->notes.items[index];
    const nf_note *next = index + 1 < player->notes.count ? note + 1 : NULL;
    add_input(player, note->start.us, true);
    const bool tapped = note->type == NF_ROLL && player->rules->holds.release_scale == 0;
    int64_t pressed_us = tapped ? tap_roll(player, note) : note->start.us;
    int64_t release_us = nf_note_is_long(note) && !tapped ? note->end.us : pressed_us + TAP_US;
    if (next && next->type == NF_MINE) {
        release_us = NF_MIN(note->end.us, next->start.us - player->rules->mine_us - 1);
    } else if (next) {
        release_us = NF_MIN(release_us, (note->end.us + next->start.us) / 2);
    }
    release_us = NF_MAX(release_us, pressed_us);
    // Releasing just before a lift would hit it early, so the key stays down until the lift.
    const bool is_timed = nf_note_is_long(note) && player->rules->holds.release_scale > 0;
    if (is_timed || !find_in_window(player, index, release_us, true) ||
        (next && next->type == NF_MINE)) {
        add_input(player, release_us, false);
    }
}

static void play_lift(lane_player *player, size_t index)
{
    int64_t lift_us = player->notes.items[index].start.us;
    int64_t press_us = NF_MAX(lift_us - 2 * TAP_US, player->free_us);
    // Skip a press that would hit a later tap: only the release is judged.
    if (!player->down && press_us <= lift_us && !find_in_window(player, index, press_us, false)) {
        add_input(player, press_us, true);
    }
    add_input(player, lift_us, false);
}

static void play_lane(lane_player *player)
{
    for (size_t i = 0; i < player->notes.count; i++) {
        const nf_note *note = &player->notes.items[i];
        if (note->type == NF_MINE) {
            player->free_us = note->start.us + player->rules->mine_us + 1;
        } else if (note->type == NF_LIFT) {
            play_lift(player, i);
        } else {
            play_head(player, i);
        }
    }
}

nf_inputs nf_autoplay(const nf_chart *chart, const nf_play_options *options)
{
    nf_inputs inputs = {0};
    const nf_play_options resolved = nf_play_options_resolve(options, chart);
    nf_ruleset rules = nf_ruleset_at_rate(&resolved.rules, options->rate);
    for (int lane = 0; lane < chart->keys; lane++) {
        lane_player player = {
            .out = &inputs, .rules = &rules, .lane = (uint8_t)lane, .free_us = -NF_FOREVER};
        NF_EACH (const nf_note, note, chart->notes) {
            if (note->lane == lane && nf_play_options_include(options, note)) {
                NF_PUSH(player.notes, *note);
            }
        }
        play_lane(&player);
        free(player.notes.items);
    }
    nf_inputs_sort(&inputs);
    return inputs;
}
