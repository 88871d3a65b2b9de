#include "rating/patterns.h"

#include "rating/difficulty.h"

#define BREAK_US (1500 * NF_MS) // A longer gap ends a passage.
#define JACK_US (400 * NF_MS)   // A slower repeat is no jack.
#define ROUNDING_US (4 * NF_MS) // How far two equal gaps may differ in a file.

enum { REACH = 6 }; // A row's pattern is judged from this many rows on each side.
// A loop starts to count at the first of these lengths, in rows, and counts fully at the second.
enum { SHORT_LOOP = 6, LONG_LOOP = 16 };

// How many rows of a window have each trait.
typedef struct traits {
    int rows, jacks, chords, hands, offbeats, holds;
} traits;

static bool is_about(int64_t a_us, int64_t b_us)
{
    return llabs(a_us - b_us) <= ROUNDING_US + b_us / 16;
}

static bool is_offbeat(int64_t before_us, int64_t gap_us)
{
    const int64_t shorter = NF_MIN(before_us, gap_us), longer = NF_MAX(before_us, gap_us);
    return longer < 7 * shorter / 2 && !is_about(shorter, longer) && !is_about(2 * shorter, longer);
}

// A lane that comes again after a pause in the rhythm is no jack.
static bool is_jack(const nf_note_row *before, const nf_note_row *row)
{
    return (row->lanes & before->lanes) && row->gap_us <= JACK_US &&
           2 * row->gap_us <= 5 * NF_MIN(before->gap_us, JACK_US);
}

static inline void count(traits *t, const nf_note_row *row, int sign)
{
    t->rows += sign;
    t->jacks += sign * row->is_jack;
    t->chords += sign * (row->size >= 2);
    t->hands += sign * (row->size >= 3);
    t->offbeats += sign * row->is_offbeat;
    t->holds += sign * (row->has_long_note | (row->held != 0));
}

static nf_skill pattern_of(const traits *t)
{
    if (2 * t->holds > t->rows) {
        return NF_SKILL_HOLDS;
    }
    if (t->rows == 1) {
        return NF_SKILLS;
    }
    if (5 * t->jacks >= 2 * t->rows) {
        return 2 * t->chords > t->rows ? NF_SKILL_CHORDJACK : NF_SKILL_JACK;
    }
    if (3 * (t->offbeats + t->jacks) >= t->rows && t->offbeats > 0) {
        return NF_SKILL_TECHNICAL;
    }
    if (7 * t->hands >= t->rows) {
        return NF_SKILL_HANDSTREAM;
    }
    return 5 * t->chords >= t->rows ? NF_SKILL_JUMPSTREAM : NF_SKILL_STREAM;
}

static void name_patterns(nf_note_row *rows, size_t length)
{
    for (size_t i = 1; i < length; i++) {
        rows[i].is_jack = is_jack(&rows[i - 1], &rows[i]);
        rows[i].is_offbeat = i > 1 && is_offbeat(rows[i - 1].gap_us, rows[i].gap_us);
    }
    traits window = {0};
    size_t from = 0, until = 0;
    for (size_t i = 0; i < length; i++) {
        for (; until < length && until <= i + REACH; until++) {
            count(&window, &rows[until], 1);
        }
        for (; from + REACH < i; from++) {
            count(&window, &rows[from], -1);
        }
        rows[i].pattern = (uint8_t)pattern_of(&window);
    }
}

static void mark_loop(nf_note_row *rows, size_t length)
{
    const float repetition =
        (float)(NF_MIN(length, LONG_LOOP) - SHORT_LOOP) / (LONG_LOOP - SHORT_LOOP);
    for (size_t i = 0; i < length; i++) {
        rows[i].repetition = NF_MAX(rows[i].repetition, repetition);
    }
}

// Marks each stretch that goes at least twice round the same `period` rows.
static void find_loops(nf_note_row *rows, size_t length, size_t period)
{
    const size_t least = NF_MAX(2 * period, SHORT_LOOP + 1);
    // Such a stretch has `least - period` matches in a row, so only that often need one be tried.
    for (size_t i = period; i < length; i += least - period) {
        size_t first = i, end = i;
        while (end < length && rows[end].lanes == rows[end - period].lanes) {
            end++;
        }
        while (end > i && first > period &&
               rows[first - 1].lanes == rows[first - 1 - period].lanes) {
            first--;
        }
        if (end - first + period >= least) {
            mark_loop(rows + first - period, end - first + period);
        }
        i = end;
    }
}

void nf_find_patterns(nf_note_rows *rows, int keys)
{
    for (size_t start = 0, end = 1; end <= rows->count; end++) {
        if (end < rows->count && rows->items[end].gap_us <= BREAK_US) {
            continue;
        }
        name_patterns(rows->items + start, end - start);
        // The longest is a roll across the lanes and back. A loop of one row is also one of two.
        for (int period = 2; period <= NF_MAX(2, 2 * keys - 2); period++) {
            find_loops(rows->items + start, end - start, (size_t)period);
        }
        start = end;
    }
}
