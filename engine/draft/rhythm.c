#include "draft/rhythm.h"

#define LEAST_ODDS (-3.5F) // One person in thirty would put a row there.
#define CLEAR_ATTACK 1.5F
#define SHORTEST_HOLD 0.3  // Seconds.
#define RELEASE_SLACK 0.08 // A hold may outlast its sound by this long, to end on the grid.
#define HOLD_SHARE 0.1     // Of the rows, about the most that are held.
#define OVERLAP_RATING 5.0 // From here on, notes may come while one is held.

static size_t original_slot(const nf_music *music, size_t slot)
{
    const nf_repeat *repeat = &music->repeats[music->slots.all.items[slot].bar];
    return nf_slot_in_bar(&music->slots, slot, repeat->original);
}

static void share_among_repeats(const nf_music *music, nf_odds *odds)
{
    const size_t count = music->slots.all.count;
    float *shares = nf_alloc(count + 1, sizeof *shares);
    for (size_t i = 0; i < count; i++) {
        nf_odds *mean = &odds[original_slot(music, i)];
        const float share = 1 / ++shares[original_slot(music, i)];
        for (int o = 0; o < NF_OUTPUTS; o++) {
            mean->of[o] += share * (odds[i].of[o] - mean->of[o]);
        }
        mean->sustain += share * (odds[i].sustain - mean->sustain);
    }
    for (size_t i = 0; i < count; i++) {
        odds[i] = odds[original_slot(music, i)];
    }
    free(shares);
}

static nf_odds *odds_at(const nf_music *music, const nf_network *network, double rating)
{
    nf_odds *odds = nf_alloc(music->slots.all.count + 1, sizeof *odds);
    for (size_t i = 0; i < music->slots.all.count; i++) {
        nf_activations result;
        nf_network_run(network, &music->features[i], rating, &result);
        memcpy(odds[i].of, result.outputs, sizeof result.outputs);
        odds[i].sustain = music->attacks[i].sustain;
    }
    share_among_repeats(music, odds);
    return odds;
}

typedef struct ranked {
    size_t index;
    float odds;
} ranked;

typedef NF_ARRAY(ranked) ranking;

// Rounded, so that the last digits of a machine's arithmetic decide nothing.
static ranked rank(size_t index, float odds)
{
    return (ranked){index, roundf(odds * 64) / 64};
}

static int likeliest_first(const void *a, const void *b)
{
    return NF_COMPARE(((const ranked *)b)->odds, ((const ranked *)a)->odds);
}

// A clear attack is worth a row even in music unlike any that the network has met. A faint one is
// worth it only on a coarse division of the beat, and at fair odds.
static bool is_candidate(const nf_music *music, size_t slot, float odds)
{
    const nf_attack *attack = &music->attacks[slot];
    const int tick = music->slots.all.items[slot].tick;
    const bool is_coarse = tick % (NF_TICKS / 4) == 0 || tick % (NF_TICKS / 3) == 0;
    const bool may_be_faint = attack->clarity > 0 ? is_coarse : tick % (NF_TICKS / 2) == 0;
    return attack->is_heard &&
           (attack->clarity > CLEAR_ATTACK || (may_be_faint && odds > LEAST_ODDS));
}

nf_rhythm_source nf_rhythm_source_make(const nf_music *music, const nf_network *network, int keys,
                                       double rating)
{
    const size_t count = music->slots.all.count;
    nf_rhythm_source source = {music, rating, keys, odds_at(music, network, rating), {0}};
    ranking slots = {0};
    for (size_t i = 0; i < count; i++) {
        if (is_candidate(music, i, source.odds[i].of[NF_ODDS_ROW])) {
            NF_PUSH(slots, rank(i, source.odds[i].of[NF_ODDS_ROW]));
        }
    }
    NF_SORT(slots, likeliest_first);
    NF_EACH (const ranked, slot, slots) {
        NF_PUSH(source.candidates, slot->index);
    }
    free(slots.items);
    return source;
}

void nf_rhythm_source_free(nf_rhythm_source *source)
{
    free(source->odds);
    free(source->candidates.items);
    *source = (nf_rhythm_source){0};
}

static double chance_of_row(const nf_rhythm_source *source, size_t slot)
{
    return 1 / (1 + exp(-(double)rank(slot, source->odds[slot].of[NF_ODDS_ROW]).odds));
}

size_t nf_rhythm_likeliest_count(const nf_rhythm_source *source)
{
    double expected_rows = 0, hits = 0, best_score = 0;
    for (size_t slot = 0; slot < source->music->slots.all.count; slot++) {
        expected_rows += chance_of_row(source, slot);
    }
    size_t best = 0;
    for (size_t count = 1; count <= source->candidates.count; count++) {
        hits += chance_of_row(source, source->candidates.items[count - 1]);
        const double score = 2 * hits / ((double)count + expected_rows);
        if (score > best_score) {
            best_score = score;
            best = count;
        }
    }
    return best;
}

static double seconds_between(const nf_rhythm_source *source, size_t slot, size_t later)
{
    const nf_slot *all = source->music->slots.all.items;
    return all[later].seconds - all[slot].seconds;
}

// The least time from one row to the next. With one key, every row repeats a finger.
static double least_gap(const nf_rhythm_source *source)
{
    return fmax(0.42 / source->rating, source->keys == 1 ? 0.11 : 0);
}

static bool has_room(const nf_rhythm_source *source, const bool *is_row, size_t slot)
{
    const double gap = least_gap(source);
    bool room = true;
    for (size_t i = slot; room && i-- > 0 && seconds_between(source, i, slot) < gap;) {
        room = !is_row[i];
    }
    for (size_t i = slot + 1;
         room && i < source->music->slots.all.count && seconds_between(source, slot, i) < gap;
         i++) {
        room = !is_row[i];
    }
    return room;
}

static nf_draft_rows choose_rows(const nf_rhythm_source *source, size_t candidates)
{
    const size_t count = source->music->slots.all.count;
    bool *is_row = nf_alloc(count + 1, sizeof *is_row);
    for (size_t i = 0; i < candidates; i++) {
        const size_t slot = source->candidates.items[i];
        is_row[slot] = has_room(source, is_row, slot);
    }
    nf_draft_rows rows = {0};
    for (size_t slot = 0; slot < count; slot++) {
        if (is_row[slot]) {
            NF_PUSH(rows, (nf_draft_row){slot, slot, 1});
        }
    }
    free(is_row);
    return rows;
}

// The most notes that a row can have, if it is to share no lane with a row that is very near.
static int room_for_notes(const nf_rhythm_source *source, const nf_draft_rows *rows, size_t index)
{
    const nf_draft_row *row = &rows->items[index];
    int most = NF_MIN(source->keys - (source->keys > 2), 2 + (int)(source->rating / 9));
    for (size_t i = index - NF_MIN(index, 1); i <= index + 1 && i < rows->count; i++) {
        const double gap = fabs(seconds_between(source, row->slot, rows->items[i].slot));
        if (i != index && gap < 1.5 * least_gap(source)) {
            most = 1;
        } else if (i != index && gap < 0.15) {
            most = NF_MIN(most, source->keys - rows->items[i].size);
        }
    }
    return most;
}

// A row is ranked once for each note that it might gain, at lower odds each time.
static void add_chords(const nf_rhythm_source *source, nf_draft_rows *rows, double chords)
{
    enum { MOST_ADDED = 3 };
    ranking notes = {0};
    for (size_t i = 0; i < rows->count; i++) {
        const float *odds = source->odds[rows->items[i].slot].of;
        for (int added = 0; added < MOST_ADDED; added++) {
            NF_PUSH(notes, rank(i, odds[NF_ODDS_CHORD] - 1.5F * (float)added));
        }
    }
    NF_SORT(notes, likeliest_first);
    size_t wanted = (size_t)(chords * (double)rows->count);
    for (size_t i = 0; i < notes.count && wanted > 0; i++) {
        const size_t row = notes.items[i].index;
        if (rows->items[row].size < room_for_notes(source, rows, row)) {
            rows->items[row].size++;
            wanted--;
        }
    }
    free(notes.items);
}

// The last slot up to `seconds` after this one, and before `limit`, that is on a beat or a half.
static size_t release_slot(const nf_rhythm_source *source, size_t slot, double seconds,
                           size_t limit)
{
    size_t end = slot;
    for (size_t i = slot + 1; i < limit && seconds_between(source, slot, i) <= seconds; i++) {
        end = source->music->slots.all.items[i].tick % (NF_TICKS / 2) == 0 ? i : end;
    }
    return seconds_between(source, slot, end) >= SHORTEST_HOLD ? end : slot;
}

// The slot before which a row's hold must end. It may last through a few single notes.
static size_t hold_limit(const nf_rhythm_source *source, const nf_draft_rows *rows, size_t index)
{
    const bool may_overlap = source->rating >= OVERLAP_RATING && source->keys >= 4;
    size_t next = index + 1;
    while (may_overlap && next < rows->count && next <= index + 3 && rows->items[next].size == 1 &&
           seconds_between(source, rows->items[next - 1].slot, rows->items[next].slot) > 0.14) {
        next++;
    }
    if (next == rows->count) {
        return source->music->slots.all.count;
    }
    // It is let go as the next row is pressed, if that leaves the row enough lanes.
    const nf_draft_row *row = &rows->items[next];
    return row->slot + (source->keys >= 3 && row->size + 2 <= source->keys) - (source->keys < 3);
}

static ranked rank_as_hold(const nf_rhythm_source *source, const nf_draft_rows *rows, size_t index)
{
    const nf_odds *odds = &source->odds[rows->items[index].slot];
    return rank(index, odds->of[NF_ODDS_HOLD] + fminf(odds->sustain, 1));
}

// Of the rows that ring for long enough, the likeliest are held, one at a time.
static void add_holds(const nf_rhythm_source *source, nf_draft_rows *rows)
{
    ranking ringing = {0};
    for (size_t i = 0; i < rows->count; i++) {
        nf_draft_row *row = &rows->items[i];
        row->end_slot =
            release_slot(source, row->slot, source->odds[row->slot].sustain + RELEASE_SLACK,
                         hold_limit(source, rows, i));
        if (row->end_slot > row->slot) {
            NF_PUSH(ringing, rank_as_hold(source, rows, i));
        }
    }
    NF_SORT(ringing, likeliest_first);
    const size_t most = (size_t)(HOLD_SHARE * (double)rows->count);
    const float least_odds = most < ringing.count ? ringing.items[most].odds : -INFINITY;
    for (size_t i = 0, free_from = 0; i < rows->count; i++) {
        nf_draft_row *row = &rows->items[i];
        if (row->slot < free_from || rank_as_hold(source, rows, i).odds < least_odds) {
            row->end_slot = row->slot;
        }
        free_from = NF_MAX(free_from, row->end_slot);
    }
    free(ringing.items);
}

nf_draft_rows nf_rhythm_make(const nf_rhythm_source *source, nf_density density)
{
    nf_draft_rows rows = choose_rows(source, density.candidates);
    add_chords(source, &rows, density.chords);
    add_holds(source, &rows);
    return rows;
}
