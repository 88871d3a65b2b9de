#include "draft/fingering.h"

#include "base/random.h"
#include "draft/hands.h"

#define LEAST_REST_US (100 * NF_MS) // For a finger, from the end of a note to the next.
#define SAME_TIME_US (2 * NF_MS)
#define QUICK_US (150 * NF_MS) // With less rest than this, a lane is only a last resort.
// These are logarithms of odds, as the fitted weights are.
#define LAST_RESORT 12.0
#define REPEAT_PULL 6.0   // To the lane that the note had when the music last played this.
#define PITCH_PULL 0.5    // To the right when the pitch rises, and to the left when it falls.
#define JACK_PUSH 1.5     // People repeat a lane for a repeated sound, which a draft cannot hear.
#define TRILL_PUSH 4.0    // Likewise, for a trill of more than four rows.
#define BALANCE_PULL 0.09 // For each key, away from lanes that have had over their share.
// Under 1, it keeps nearer to the likeliest lane than people do. They have reasons not to.
#define RANDOMNESS 0.6

// Columns are the lanes that are not scratch lanes, numbered from 0.
typedef struct fingering {
    const nf_music *music;
    nf_hand_state hands;
    int lanes[NF_MAX_KEYS];       // Of each column.
    int64_t next_us[NF_MAX_KEYS]; // When each column is first needed after the passage.
    uint32_t *played;             // For each slot so far, a bit for each column that has a note.
    size_t bar;                   // Of the latest row.
    bool mirrors;                 // The bar's columns are the mirror image of its precedent's.
    size_t last_slot;
    nf_notes notes;
} fingering;

// So that a repeat of one of the chart's own bars takes its author's lanes.
static void remember(fingering *f, int64_t us, int column)
{
    const nf_slots *slots = &f->music->slots;
    while (f->last_slot + 1 < slots->all.count &&
           slots->all.items[f->last_slot + 1].at.us <= us + SAME_TIME_US) {
        f->last_slot++;
    }
    if (slots->all.count > 0 && llabs(slots->all.items[f->last_slot].at.us - us) <= SAME_TIME_US) {
        f->played[f->last_slot] |= 1U << column;
    }
}

static void meet_neighbours(fingering *f, const nf_chart *chart, nf_passage passage)
{
    int columns[NF_MAX_KEYS], keys = 0;
    for (int lane = 0; lane < chart->keys; lane++) {
        columns[lane] = chart->scratch_lanes >> lane & 1 ? -1 : keys;
        if (columns[lane] >= 0) {
            f->next_us[keys] = NF_FOREVER;
            f->lanes[keys++] = lane;
        }
    }
    f->hands = nf_hands_start(keys);
    NF_EACH (const nf_note, note, chart->notes) {
        const int column = columns[note->lane];
        if (column >= 0 && note->start.us < passage.from_us) {
            nf_hands_move_to(&f->hands, note->start.us);
            nf_hands_press(&f->hands, column, NF_MAX(note->end.us, f->hands.free_us[column]));
            remember(f, note->start.us, column);
        } else if (column >= 0 && note->start.us >= passage.until_us) {
            f->next_us[column] = NF_MIN(f->next_us[column], note->start.us);
        }
    }
}

static uint32_t mirrored(const fingering *f, uint32_t columns)
{
    uint32_t image = 0;
    for (int column = 0; column < f->hands.keys; column++) {
        image |= (columns >> column & 1) << (f->hands.keys - 1 - column);
    }
    return image;
}

// Of a note in this column that ends at `end_us`; -INFINITY where it cannot be played.
static double odds_of(const fingering *f, int column, int64_t end_us)
{
    const int64_t rest_us =
        NF_MIN(f->hands.now_us - f->hands.free_us[column], f->next_us[column] - end_us);
    if (rest_us < LEAST_REST_US) {
        return -INFINITY;
    }
    float traits[NF_LANE_TRAITS];
    nf_lane_traits(&f->hands, column, traits);
    double odds = (rest_us < QUICK_US ? -LAST_RESORT : 0) -
                  BALANCE_PULL * f->hands.keys * f->hands.long_use[column];
    const uint32_t *past = f->hands.past;
    const bool is_trilling = past[0] == past[2] && past[1] == past[3];
    odds -= past[0] == 1U << column ? JACK_PUSH : 0;
    odds -= is_trilling && past[1] >> column & 1 ? TRILL_PUSH : 0;
    for (int i = 0; i < NF_LANE_TRAITS; i++) {
        odds += traits[i] * nf_fitted_lane_weights[i];
    }
    return odds;
}

static double odds_of_row(const fingering *f, uint32_t columns)
{
    double sum = 0;
    for (int column = 0; column < f->hands.keys; column++) {
        sum += columns >> column & 1 ? fmax(odds_of(f, column, f->hands.now_us), -100) : 0;
    }
    return sum;
}

// The columns that this slot had in its bar's precedent.
static uint32_t played_before(const fingering *f, size_t slot)
{
    const nf_slots *slots = &f->music->slots;
    return f->played[nf_slot_in_bar(slots, slot,
                                    f->music->repeats[slots->all.items[slot].bar].precedent)];
}

// How much more the precedent's pattern would add to the lanes that have had more than their share
// than its mirror image would.
static double imbalance(const fingering *f, const nf_slot_bar *bar)
{
    const float *use = f->hands.long_use;
    double sum = 0;
    for (size_t slot = bar->first; slot < bar->first + bar->count; slot++) {
        for (int column = 0; column < f->hands.keys; column++) {
            sum += played_before(f, slot) >> column & 1
                       ? use[column] - use[f->hands.keys - 1 - column]
                       : 0;
        }
    }
    return sum;
}

// A repeat is mirrored if that follows better from the bar before, or evens out the hands. Else it
// goes the same way round as the bar before, so that a phrase stays whole.
static void start_bar(fingering *f, size_t slot)
{
    const uint32_t columns = played_before(f, slot);
    const double gain = odds_of_row(f, mirrored(f, columns)) - odds_of_row(f, columns) +
                        imbalance(f, nf_bar_of_slot(&f->music->slots, slot)) / 2;
    f->bar = f->music->slots.all.items[slot].bar;
    f->mirrors = gain > (f->mirrors ? -1 : 1);
}

// Gumbel noise: adding it to each choice's odds and taking the best draws by those odds. It depends
// only on the place, so that a change elsewhere in the draft disturbs little.
static double noise(size_t slot, int column)
{
    nf_random random = {slot * NF_MAX_KEYS + (size_t)column};
    return -log(-log((double)nf_random_between(&random, 1, 9999) / 10000));
}

static double pitch_pull(const fingering *f, size_t slot, int column)
{
    const float rise = f->music->attacks[slot].pitch - f->music->attacks[f->last_slot].pitch;
    const uint32_t last = f->hands.past[0];
    const int way = (last >> column == 0) - ((last & ((2U << column) - 1)) == 0);
    return fabsf(rise) < 1 ? 0 : PITCH_PULL * way * NF_COMPARE(rise, 0);
}

// -1 if none is free.
static int choose_column(const fingering *f, size_t slot, uint32_t wanted, int64_t end_us)
{
    int best = -1;
    double most = -INFINITY;
    for (int column = 0; column < f->hands.keys; column++) {
        const double odds = odds_of(f, column, end_us) + pitch_pull(f, slot, column) +
                            (wanted >> column & 1) * REPEAT_PULL + RANDOMNESS * noise(slot, column);
        if (odds > most) {
            most = odds;
            best = column;
        }
    }
    return best;
}

static void play_row(fingering *f, const nf_draft_row *row, int64_t until_us)
{
    const nf_slot *slots = f->music->slots.all.items;
    const nf_moment start = slots[row->slot].at;
    nf_hands_move_to(&f->hands, start.us);
    if (slots[row->slot].bar != f->bar) {
        start_bar(f, row->slot);
    }
    const uint32_t before = played_before(f, row->slot);
    const uint32_t wanted = f->mirrors ? mirrored(f, before) : before;
    const bool holds = slots[row->end_slot].at.us < until_us;
    for (int i = 0; i < row->size; i++) {
        const nf_moment end = i == 0 && holds ? slots[row->end_slot].at : start;
        const int column = choose_column(f, row->slot, wanted, end.us);
        if (column >= 0) {
            nf_hands_press(&f->hands, column, end.us);
            NF_PUSH(f->notes, (nf_note){.start = start,
                                        .end = end,
                                        .lane = (uint8_t)f->lanes[column],
                                        .type = end.us > start.us ? NF_HOLD : NF_TAP});
        }
    }
    f->played[row->slot] = f->hands.row;
    f->last_slot = row->slot;
}

nf_notes nf_finger_rows(const nf_music *music, const nf_draft_rows *rows, const nf_chart *chart,
                        nf_passage passage)
{
    fingering f = {.music = music,
                   .played = nf_alloc(music->slots.all.count + 1, sizeof(uint32_t)),
                   .bar = SIZE_MAX};
    meet_neighbours(&f, chart, passage);
    NF_EACH (const nf_draft_row, row, *rows) {
        const int64_t us = music->slots.all.items[row->slot].at.us;
        if (us >= passage.from_us && us < passage.until_us) {
            play_row(&f, row, passage.until_us);
        }
    }
    free(f.played);
    NF_SORT(f.notes, nf_note_order);
    return f.notes;
}
