#include "mix.h"

#include "drums.h"
#include "effects.h"
#include "loudness.h"

#include <stdlib.h>

static sound from_tick(const score *song, sound audio, int tick)
{
    int start = min_int(frames_in(score_seconds(song, tick)), audio.count);
    return (sound){audio.frames + start, audio.count - start};
}

// A stop holds back the next beat. It must not stretch the note before it into the silence.
static double note_seconds(const score *song, const note *played)
{
    int end = played->tick + played->length;
    double seconds = score_seconds(song, end) - score_seconds(song, played->tick);
    for (int i = 0; i < song->stops.count; i++) {
        if (song->stops.changes[i].tick == played->tick) {
            seconds -= song->stops.changes[i].value;
        }
    }
    return seconds;
}

static void play_notes(const score *song, const track *player, sound stem)
{
    for (int i = 0; i < player->note_count; i++) {
        const note *played = &player->notes[i];
        bool pitched = played->pitch != UNPITCHED;
        uint32_t serial = (uint32_t)(i * MAX_TRACKS + (player - song->tracks) + 1);
        voice v = {
            .patch = &player->patch,
            .hz = pitched ? 440 * exp2((played->pitch - 69) / 12.0) : player->patch.tune,
            .seconds = note_seconds(song, played),
            .random = serial * 2654435761U, // An odd factor, so the seed is never 0.
            .out = from_tick(song, stem, played->tick),
        };
        // Only velocity is randomised. Timing stays exact, to match the charts.
        v.velocity = played->velocity * (1 + 0.06 * noise(&v.random));
        player->instrument->play(&v);
    }
}

static void duck_under_kicks(const score *song, sound stem, double depth)
{
    for (const track *t = song->tracks; t < song->tracks + song->track_count; t++) {
        for (int i = 0; t->instrument->play == play_kick && i < t->note_count; i++) {
            effect_duck(from_tick(song, stem, t->notes[i].tick), depth);
        }
    }
}

static void apply_sweeps(const score *song, const track *player, sound stem)
{
    for (const section *s = song->sections; s < song->sections + song->section_count; s++) {
        const part *played = &s->parts[player - song->tracks];
        if (played->sweep_from_hz > 0) {
            sound span = from_tick(song, stem, s->start);
            span.count -= from_tick(song, stem, s->start + s->length).count;
            effect_sweep(span, played->sweep_from_hz, played->sweep_to_hz);
        }
    }
}

static sound render_track(const score *song, const track *player, int frames)
{
    const patch *p = &player->patch;
    sound stem = sound_create(frames);
    play_notes(song, player, stem);
    if (p->drive > 0) {
        effect_saturate(stem, p->drive);
    }
    if (p->chorus > 0) {
        effect_chorus(stem, p->chorus);
    }
    effect_highpass(stem, p->highpass);
    if (p->duck > 0) {
        duck_under_kicks(song, stem, p->duck);
    }
    double gain = from_db(p->level - loudness_lufs(stem));
    sound_scale(stem, gain * sqrt(1 - p->pan), gain * sqrt(1 + p->pan));
    apply_sweeps(song, player, stem); // After measuring: a closed filter should be quieter.
    return stem;
}

static void master(sound mix)
{
    // Limiting takes a little loudness away, which the second round puts back.
    for (int round = 0; round < 2; round++) {
        double gain = from_db(MASTER_LUFS - loudness_lufs(mix));
        sound_scale(mix, gain, gain);
        effect_limit(mix, from_db(MASTER_CEILING_DB));
    }
}

sound mix_song(const score *song, const track *solo)
{
    int frames = frames_in(score_duration(song));
    sound mix = sound_create(frames), echo = sound_create(frames), reverb = sound_create(frames);
    for (const track *t = song->tracks; t < song->tracks + song->track_count; t++) {
        if (!solo || t == solo) {
            sound stem = render_track(song, t, frames);
            sound_add(mix, stem, 1);
            sound_add(echo, stem, t->patch.echo);
            sound_add(reverb, stem, t->patch.reverb);
            free(stem.frames);
        }
    }
    effect_echo(echo, song->echo_beats * 60 / song->tempos.changes[0].value);
    sound_add(mix, echo, 1);
    sound_add(reverb, echo, 0.3);
    effect_reverb(reverb, song->reverb_seconds);
    sound_add(mix, reverb, 1);
    free(echo.frames);
    free(reverb.frames);

    effect_fade_out(mix, song->tail_seconds);
    if (!solo) {
        master(mix);
    }
    return mix;
}
