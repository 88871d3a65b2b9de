#include "arrange.h"

#include <stdlib.h>

enum { LOWEST_PITCH = 12, HIGHEST_PITCH = 119 };

static const chord *chord_at(const section *in, int tick)
{
    int looped = tick % in->harmony_length;
    int i = in->harmony_count - 1;
    while (in->harmony[i].tick > looped) {
        i--;
    }
    return in->harmony[i].chord;
}

// The chord tone nearest to a fifth above the bass: inversions have no perfect fifth to offer.
static int fifth_of(const chord *harmony)
{
    int best = 12;
    for (int i = 0; i < harmony->size; i++) {
        int interval = ((harmony->voicing[i] - harmony->bass) % 12 + 12) % 12;
        if (abs(interval - 7) < abs(best - 7)) {
            best = interval;
        }
    }
    return harmony->bass + best;
}

// Writes the pitches that a step stands for, and returns their number.
static int resolve(const step *written, const section *in, int tick, int pitches[MAX_VOICING])
{
    if (written->tone == TONE_FIXED) {
        pitches[0] = written->note.pitch;
        return 1;
    }
    const chord *harmony = chord_at(in, tick);
    int degree = written->note.pitch - 1;
    switch (written->tone) {
    case TONE_CHORD:
        for (int i = 0; i < harmony->size; i++) {
            pitches[i] = harmony->voicing[i];
        }
        return harmony->size;
    case TONE_DEGREE:
        pitches[0] = harmony->voicing[degree % harmony->size] + 12 * (degree / harmony->size);
        return 1;
    case TONE_FIFTH:
        pitches[0] = fifth_of(harmony);
        return 1;
    default:
        pitches[0] = harmony->bass + (written->tone == TONE_OCTAVE ? 12 : 0);
        return 1;
    }
}

static void add_note(track *to, note added, int transpose)
{
    if (added.pitch != UNPITCHED) {
        added.pitch = max_int(LOWEST_PITCH, min_int(added.pitch + transpose, HIGHEST_PITCH));
    }
    to->notes = grow(to->notes, to->note_count, sizeof added);
    to->notes[to->note_count++] = added;
}

static void play_clip(track *player, const section *in, const clip *played, int at, double swell)
{
    for (int i = 0; i < played->phrase->step_count; i++) {
        const step *written = &played->phrase->steps[i];
        int tick = at + written->note.tick;
        if (tick >= in->length) {
            return;
        }
        note sounded = written->note;
        sounded.tick = in->start + tick;
        sounded.velocity *= 1 - swell * (in->length - tick) / in->length;
        int pitches[MAX_VOICING];
        int count = resolve(written, in, tick, pitches);
        for (int k = 0; k < count; k++) {
            sounded.pitch = pitches[k];
            add_note(player, sounded, played->transpose + in->transpose);
        }
    }
}

static void play_part(track *player, const section *in, const part *played, int bar_ticks)
{
    for (int i = 0, at = 0; played->clip_count > 0 && at < in->length; i++) {
        const clip *next = &played->clips[i % played->clip_count];
        if (next->phrase) {
            play_clip(player, in, next, at, played->swell);
        }
        at += next->phrase ? next->phrase->length : bar_ticks;
    }
}

void arrange(score *song)
{
    for (int s = 0; s < song->section_count; s++) {
        const section *in = &song->sections[s];
        for (int t = 0; t < song->track_count; t++) {
            play_part(&song->tracks[t], in, &in->parts[t], score_bar_ticks(song));
        }
    }
}
