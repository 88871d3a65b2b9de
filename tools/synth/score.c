#include "score.h"

#include <stdlib.h>
#include <string.h>

void score_destroy(score *song)
{
    if (!song) {
        return;
    }
    for (int i = 0; i < song->track_count; i++) {
        free(song->tracks[i].notes);
    }
    for (int i = 0; i < song->phrase_count; i++) {
        free(song->phrases[i].steps);
    }
    free(song);
}

// Searches an array of structs that each begin with their name.
static const void *find(const void *items, int count, size_t size, const char *name)
{
    for (int i = 0; i < count; i++) {
        const char *item = (const char *)items + (size_t)i * size;
        if (strcmp(item, name) == 0) {
            return item;
        }
    }
    return NULL;
}

const track *score_track(const score *song, const char *name)
{
    return find(song->tracks, song->track_count, sizeof(track), name);
}

const chord *score_chord(const score *song, const char *name)
{
    return find(song->chords, song->chord_count, sizeof(chord), name);
}

const phrase *score_phrase(const score *song, const char *name)
{
    return find(song->phrases, song->phrase_count, sizeof(phrase), name);
}

const section *score_section(const score *song, const char *name)
{
    return find(song->sections, song->section_count, sizeof(section), name);
}

int score_bar_ticks(const score *song)
{
    return song->meter * TICKS_PER_BEAT;
}

int score_swing(const score *song, int tick)
{
    // A swung sixteenth moves to the last third of its eighth, which a chart can state exactly.
    bool off_sixteenth = tick % (TICKS_PER_BEAT / 2) == TICKS_PER_BEAT / 4;
    return song->swing && off_sixteenth ? tick + TICKS_PER_BEAT / 12 : tick;
}

double score_seconds(const score *song, int tick)
{
    tick = score_swing(song, tick);
    double seconds = LEAD_IN_SECONDS;
    const struct change *tempos = song->tempos.changes;
    for (int i = 0; i < song->tempos.count && tempos[i].tick < tick; i++) {
        int until = i + 1 < song->tempos.count ? min_int(tempos[i + 1].tick, tick) : tick;
        seconds += (until - tempos[i].tick) * 60.0 / (tempos[i].value * TICKS_PER_BEAT);
    }
    const struct change *stops = song->stops.changes;
    for (int i = 0; i < song->stops.count && stops[i].tick < tick; i++) {
        seconds += stops[i].value;
    }
    return seconds;
}

double score_duration(const score *song)
{
    return score_seconds(song, song->length) + song->tail_seconds;
}
