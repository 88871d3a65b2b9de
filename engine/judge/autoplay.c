#include "judge/autoplay.h"

#define TAP_US (50 * NF_MS) // Long enough for the lane to be seen to light up.

// Two hours' worth. A line of a chart can ask for a roll of two days, and so for gigabytes of
// input.
enum { MAX_ROLL_PRESSES = 65536 };

// One finger, working down one lane.
typedef struct finger {
    nf_inputs *out;
    const nf_ruleset *rules; // In song time.
    uint8_t lane;
    NF_ARRAY(nf_note) notes;
    bool down;
    int roll_presses;
    int64_t free_us; // The earliest that it may next be pressed.
} finger;

static void move(finger *f, int64_t time_us, bool down)
{
    NF_PUSH(*f->out, (nf_input){time_us, f->lane, down});
    f->down = down;
    f->free_us = time_us;
}

// The next note after `index` that is within a release's or a press's reach of `time_us`.
static const nf_note *find_in_reach(const finger *f, size_t index, int64_t time_us, bool lift)
{
    for (size_t i = index + 1; i < f->notes.count; i++) {
        const nf_note *note = &f->notes.items[i];
        if (note->start.us >
            time_us + nf_ruleset_early_window_us(f->rules) + f->rules->whole_ms * NF_MS) {
            break;
        }
        if (note->type != NF_MINE && (note->type == NF_LIFT) == lift) {
            return note;
        }
    }
    return NULL;
}

// Taps a roll for as long as it needs it. Returns the time of the last press.
static int64_t drum(finger *f, const nf_note *roll)
{
    const int64_t step_us = NF_MAX(f->rules->holds.roll_gap_us / 3, NF_MS);
    int64_t time_us = roll->start.us;
    // No more than it takes, since a press near its end could take the next note.
    const int64_t last_us = roll->end.us - f->rules->holds.early_us - f->rules->holds.roll_gap_us;
    for (; time_us < last_us && f->roll_presses < MAX_ROLL_PRESSES; f->roll_presses++) {
        const int64_t next_us = NF_MIN(time_us + step_us, last_us);
        move(f, (time_us + next_us) / 2, false);
        time_us = next_us;
        move(f, time_us, true);
    }
    return time_us;
}

static void play_head(finger *f, size_t index)
{
    const nf_note *note = &f->notes.items[index];
    const nf_note *next = index + 1 < f->notes.count ? note + 1 : NULL;
    move(f, note->start.us, true);
    const bool drummed = note->type == NF_ROLL && f->rules->holds.release_scale == 0;
    int64_t pressed_us = drummed ? drum(f, note) : note->start.us;
    int64_t release_us = nf_note_is_long(note) && !drummed ? note->end.us : pressed_us + TAP_US;
    if (next && next->type == NF_MINE) {
        release_us = NF_MIN(note->end.us, next->start.us - f->rules->mine_us - 1);
    } else if (next) {
        release_us = NF_MIN(release_us, (note->end.us + next->start.us) / 2);
    }
    release_us = NF_MAX(release_us, pressed_us);
    // Letting go just before a lift would take it early, so the key stays down for it.
    const bool is_timed = nf_note_is_long(note) && f->rules->holds.release_scale > 0;
    if (is_timed || !find_in_reach(f, index, release_us, true) || (next && next->type == NF_MINE)) {
        move(f, release_us, false);
    }
}

static void play_lift(finger *f, size_t index)
{
    int64_t lift_us = f->notes.items[index].start.us;
    int64_t press_us = NF_MAX(lift_us - 2 * TAP_US, f->free_us);
    // A press that would take a later tap is left out: the release is what counts.
    if (!f->down && press_us <= lift_us && !find_in_reach(f, index, press_us, false)) {
        move(f, press_us, true);
    }
    move(f, lift_us, false);
}

static void play_lane(finger *f)
{
    for (size_t i = 0; i < f->notes.count; i++) {
        const nf_note *note = &f->notes.items[i];
        if (note->type == NF_MINE) {
            f->free_us = note->start.us + f->rules->mine_us + 1;
        } else if (note->type == NF_LIFT) {
            play_lift(f, i);
        } else {
            play_head(f, i);
        }
    }
}

nf_inputs nf_autoplay(const nf_chart *chart, const nf_play_options *options)
{
    nf_inputs inputs = {0};
    nf_ruleset rules = nf_ruleset_at_rate(&options->rules, options->rate);
    for (int lane = 0; lane < chart->keys; lane++) {
        finger f = {.out = &inputs, .rules = &rules, .lane = (uint8_t)lane, .free_us = -NF_FOREVER};
        NF_EACH (const nf_note, note, chart->notes) {
            if (note->lane == lane && nf_play_options_include(options, note)) {
                NF_PUSH(f.notes, *note);
            }
        }
        play_lane(&f);
        free(f.notes.items);
    }
    nf_inputs_sort(&inputs);
    return inputs;
}
