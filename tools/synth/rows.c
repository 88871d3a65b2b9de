#include "rows.h"

#include "lanes.h"

#include <stdlib.h>

enum { EIGHTH = TICKS_PER_BEAT / 2 };

#define SHORTEST_HOLD_SECONDS 0.25

// While the rhythm is being chosen, there is a slot for a row at every tick.
typedef struct grid {
    const score *song;
    row *slots;
} grid;

typedef struct attack {
    note note;
    int weight;
} attack;

static int weight_of(const score *song, const note *played)
{
    int weight = min_int(played->length, 2 * TICKS_PER_BEAT) * 4 / TICKS_PER_BEAT;
    weight += played->velocity > NORMAL_VELOCITY ? 2 : 0;
    weight += played->tick % score_bar_ticks(song) == 0 ? 2 : 0;
    for (int division = EIGHTH; division <= 2 * TICKS_PER_BEAT; division *= 2) {
        weight += played->tick % division == 0 ? 2 : 0;
    }
    return weight;
}

// Of the notes of a chord the highest comes first, as that is the one the ear follows.
static int by_falling_weight(const void *left, const void *right)
{
    const attack *a = left, *b = right;
    if (a->weight != b->weight) {
        return b->weight - a->weight;
    }
    return a->note.tick != b->note.tick ? a->note.tick - b->note.tick
                                        : b->note.pitch - a->note.pitch;
}

// The attacks of a track in a section that a player can be expected to hear. Returns their number.
static int collect_attacks(const score *song, const track *from, const section *in, attack *out)
{
    int count = 0;
    for (int i = 0; i < from->note_count; i++) {
        const note *played = &from->notes[i];
        if (played->tick >= in->start && played->tick < in->start + in->length &&
            played->velocity > GHOST_VELOCITY &&
            score_seconds(song, played->tick) >= FIRST_NOTE_SECONDS) {
            out[count++] = (attack){*played, weight_of(song, played)};
        }
    }
    qsort(out, (size_t)count, sizeof *out, by_falling_weight);
    return count;
}

static bool has_room(const grid *g, int tick, int gap)
{
    int end = min_int(tick + gap, g->song->length);
    for (int t = max_int(0, tick - gap + 1); t < end; t++) {
        if (g->slots[t].size > 0) {
            return false;
        }
    }
    return g->slots[tick].size == 0;
}

// The hold or roll that is down at `tick`, or ends on it; else NULL.
static const row *held_at(const grid *g, int tick)
{
    for (int t = tick - 1; t >= 0; t--) {
        if (g->slots[t].end > t) {
            return g->slots[t].end >= tick ? &g->slots[t] : NULL;
        }
    }
    return NULL;
}

// Under a hold the other fingers get plain eighths at most, and under a roll nothing.
static bool fits_under(const row *held, const rule *by, int tick)
{
    return !held || (held->kind == KIND_HOLD && by->chord > 1 && tick % EIGHTH == 0);
}

// A hold ends an eighth before its sound does, to free the hand for the note that follows.
static void sustain(const grid *g, row *head, int length, kind as)
{
    int end = min_int(head->tick + length, g->song->length) - EIGHTH;
    double end_seconds = score_seconds(g->song, end);
    if (end > head->tick && end_seconds - head->seconds >= SHORTEST_HOLD_SECONDS) {
        head->kind = as;
        head->end = end;
        head->end_seconds = end_seconds;
    }
}

static void try_add_row(grid *g, const rule *by, const source *from, const note *played)
{
    int tick = played->tick;
    const row *held = held_at(g, tick);
    if (!has_room(g, tick, from->gap) || !fits_under(held, by, tick)) {
        return;
    }
    double seconds = score_seconds(g->song, tick);
    row *added = &g->slots[tick];
    *added = (row){.tick = tick,
                   .end = tick,
                   .seconds = seconds,
                   .end_seconds = seconds,
                   .size = 1,
                   .track = from->track,
                   .pitch = played->pitch};
    if (from->role == ROLE_ROLL && !held) {
        sustain(g, added, played->length, KIND_ROLL);
    } else if (from->role == ROLE_LIFT || from->role == ROLE_MINE) {
        added->kind = from->role == ROLE_LIFT ? KIND_LIFT : KIND_MINE;
    } else if (from == by->sources && !held && by->hold > 0 && played->length >= by->hold) {
        sustain(g, added, played->length, KIND_HOLD);
    }
}

static void add_chord_note(grid *g, const rule *by, int tick)
{
    row *there = &g->slots[tick];
    bool pressed = there->size > 0 && there->kind != KIND_LIFT && there->kind != KIND_MINE;
    if (pressed && there->size + (held_at(g, tick) ? 1 : 0) < by->chord) {
        there->size++;
    }
}

static void add_source(grid *g, const section *in, const rule *by, const source *from)
{
    attack *attacks = allocate((size_t)from->track->note_count, sizeof *attacks);
    int count = collect_attacks(g->song, from->track, in, attacks);
    for (int i = 0; i < count; i++) {
        const note *played = &attacks[i].note;
        if (from->role != ROLE_THICKEN) {
            try_add_row(g, by, from, played);
        } else if (i == 0 || played->tick != attacks[i - 1].note.tick) {
            add_chord_note(g, by, played->tick);
        }
    }
    free(attacks);
}

// Two quick rows must leave a key spare between them, or the pattern is forced into a jack or a
// trill of chords. If two have too many notes, the one further off the beat loses some.
static void thin_quick_chords(chart *made)
{
    int most = made->recipe->keys == 4 ? 4 : made->recipe->keys - 2;
    for (int i = 1; i < made->count; i++) {
        row *a = &made->rows[i - 1], *b = &made->rows[i];
        if (b->seconds - a->seconds >= JACK_SECONDS) {
            continue;
        }
        row *weak = a->tick % EIGHTH == 0 ? b : a, *strong = weak == a ? b : a;
        while (weak->size > 1 && a->size + b->size >= most) {
            weak->size--;
        }
        strong->size = min_int(strong->size, most - weak->size);
    }
}

chart chart_make(const score *song, const recipe *from)
{
    grid g = {song, allocate((size_t)song->length, sizeof(row))};
    for (int s = 0; s < song->section_count; s++) {
        const rule *by = &from->rules[s];
        for (int i = 0; i < by->source_count; i++) {
            add_source(&g, &song->sections[s], by, &by->sources[i]);
        }
    }
    chart made = {from, g.slots, 0};
    for (int tick = 0; tick < song->length; tick++) {
        if (g.slots[tick].size > 0) {
            made.rows[made.count++] = g.slots[tick];
        }
    }
    thin_quick_chords(&made);
    chart_choose_lanes(&made, score_bar_ticks(song));
    return made;
}
