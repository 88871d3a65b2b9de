#include "edit/autochart.h"

#include "edit/fingering.h"

enum { PHRASE_TICKS = 16 * NF_TICKS };

#define SHORTEST_HOLD 0.3 // Seconds.

// Times are in seconds.
typedef struct style {
    const char *name;
    double min_gap;      // From one row of notes to the next.
    double share;        // Of a phrase's attacks, the most that are played.
    double chord_share;  // Of those, the most that are chords.
    double chord_gap;    // The room that a chord needs on each side.
    bool plays_on_holds; // Other notes may come while one is held.
} style;

static const style styles[NF_DRAFT_LEVELS] = {
    {"Easy", 0.4, 0.4, 0.07, 0.45, false},
    {"Normal", 0.22, 0.6, 0.12, 0.28, false},
    {"Hard", 0.125, 0.8, 0.18, 0.15, true},
    {"Expert", 0.072, 1, 0.24, 0.08, true},
};

typedef struct pick {
    const nf_attack *attack;
    double rank;
} pick;

typedef NF_ARRAY(pick) picks;

typedef struct generator {
    const style *style;
    double tick_seconds;
    picks picks; // In order.
} generator;

static int by_falling_rank(const void *a, const void *b)
{
    return NF_COMPARE(((const pick *)b)->rank, ((const pick *)a)->rank);
}

static int by_tick(const void *a, const void *b)
{
    return NF_COMPARE(((const pick *)a)->attack->tick, ((const pick *)b)->attack->tick);
}

// Ranks beats above half beats, and those above finer divisions.
static double metrical_weight(int tick)
{
    if (tick % NF_TICKS == 0) {
        return tick % (2 * NF_TICKS) == 0 ? 1.25 : 1;
    }
    return tick % (NF_TICKS / 2) == 0 ? 0.6 : 0.4;
}

// Seconds to the nearest other pick, of those from `first` on.
static double gap_around(const generator *d, size_t first, const nf_attack *attack)
{
    double room = INFINITY;
    for (size_t i = first; i < d->picks.count; i++) {
        const nf_attack *other = d->picks.items[i].attack;
        if (other != attack) {
            room = fmin(room, abs(other->tick - attack->tick) * d->tick_seconds);
        }
    }
    return room;
}

// Picks the attacks that matter most, as long as each has room.
static void pick_from_phrase(generator *d, const nf_attack *attacks, size_t count)
{
    picks ranked = {0};
    for (const nf_attack *attack = attacks; attack < attacks + count; attack++) {
        const double rank = sqrtf(attack->strength) * metrical_weight(attack->tick);
        NF_PUSH(ranked, (pick){.attack = attack, .rank = rank});
    }
    NF_SORT(ranked, by_falling_rank);
    const size_t first = d->picks.count;
    const size_t max = (size_t)ceil((double)count * d->style->share);
    NF_EACH (const pick, candidate, ranked) {
        if (d->picks.count - first < max &&
            gap_around(d, first ? first - 1 : 0, candidate->attack) >= d->style->min_gap) {
            NF_PUSH(d->picks, *candidate);
        }
    }
    free(ranked.items);
    if (d->picks.count > first) {
        nf_sort(d->picks.items + first, d->picks.count - first, sizeof(pick), by_tick);
    }
}

static void pick_attacks(generator *d, const nf_attacks *attacks)
{
    for (size_t first = 0, end = 0; first < attacks->count; first = end) {
        const int phrase = attacks->items[first].tick / PHRASE_TICKS;
        while (end < attacks->count && attacks->items[end].tick / PHRASE_TICKS == phrase) {
            end++;
        }
        pick_from_phrase(d, attacks->items + first, end - first);
    }
}

static int ticks_to_next(const generator *d, size_t index)
{
    const pick *p = &d->picks.items[index];
    return index + 1 < d->picks.count ? p[1].attack->tick - p->attack->tick : PHRASE_TICKS;
}

// An accent is among the loudest of its neighbours, and clearly louder than some of them.
static bool is_accent(const generator *d, size_t index)
{
    enum { NEIGHBOURS = 16 };
    const float loudness = d->picks.items[index].attack->loudness;
    const size_t first = index - NF_MIN(index, NEIGHBOURS);
    const size_t end = NF_MIN(index + NEIGHBOURS + 1, d->picks.count);
    int louder = 0;
    int softer = 0;
    for (size_t i = first; i < end; i++) {
        louder += d->picks.items[i].attack->loudness > loudness;
        softer += d->picks.items[i].attack->loudness < 0.85F * loudness;
    }
    const double count = (double)(end - first);
    return louder + 1 <= d->style->chord_share * count && softer >= count / 4;
}

static bool has_room_for_chord(const generator *d, size_t index)
{
    const int before = index > 0 ? ticks_to_next(d, index - 1) : PHRASE_TICKS;
    return NF_MIN(before, ticks_to_next(d, index)) * d->tick_seconds >= d->style->chord_gap;
}

// In ticks, and 0 for a tap. A hold ends on a half beat, or on a beat if it starts on a third.
static int hold_length(const generator *d, size_t index, int last_tick)
{
    const nf_attack *attack = d->picks.items[index].attack;
    const int rest = (int)ceil(d->style->min_gap / 2 / d->tick_seconds);
    const int room = d->style->plays_on_holds ? 4 * NF_TICKS : ticks_to_next(d, index) - rest;
    const int sustain_ticks = (int)lround(attack->sustain / d->tick_seconds);
    const int end = NF_MIN(attack->tick + NF_MIN(sustain_ticks, room), last_tick);
    const int step = attack->tick % (NF_TICKS / 4) == 0 ? NF_TICKS / 2 : NF_TICKS;
    const int length = end - end % step - attack->tick;
    return length * d->tick_seconds >= SHORTEST_HOLD ? length : 0;
}

static void place_notes(const generator *d, nf_chart *chart, int last_tick, uint64_t seed)
{
    nf_fingering fingering = nf_fingering_make(seed);
    int free_from = 0; // One hold at a time, and a beat's rest between them.
    for (size_t i = 0; i < d->picks.count; i++) {
        const nf_attack *attack = d->picks.items[i].attack;
        const bool is_free = attack->tick >= free_from;
        const int length = is_free ? hold_length(d, i, last_tick) : 0;
        const int size = is_free && is_accent(d, i) && has_room_for_chord(d, i) ? 2 : 1;
        for (int n = 0; n < size; n++) {
            const int end = attack->tick + (n == 0 ? length : 0);
            nf_note note = {.start = nf_chart_at_beat(chart, (double)attack->tick / NF_TICKS),
                            .end = nf_chart_at_beat(chart, (double)end / NF_TICKS),
                            .type = end > attack->tick ? NF_HOLD : NF_TAP};
            note.lane = (uint8_t)nf_fingering_choose(&fingering, &note, attack->pitch);
            NF_PUSH(chart->notes, note);
        }
        free_from = length > 0 ? attack->tick + length + NF_TICKS : free_from;
    }
}

void nf_autochart(nf_chart *chart, int level, const nf_attacks *attacks, int64_t music_us)
{
    generator d = {&styles[level], 60 / chart->timing.bpms.items[0].value / NF_TICKS, {0}};
    const int64_t margin_us = 20 * NF_MS;
    const int last_tick =
        (int)(nf_seconds(music_us - margin_us - chart->offset_us) / d.tick_seconds);
    nf_chart_set_text(chart, NF_DIFFICULTY, d.style->name);
    pick_attacks(&d, attacks);
    place_notes(&d, chart, last_tick, (uint64_t)level);
    nf_chart_sort(chart);
    free(d.picks.items);
}
