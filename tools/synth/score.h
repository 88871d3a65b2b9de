// A score is one song: tracks (instruments), phrases (note patterns), sections (their order) and a
// recipe for each chart. Parsing ends by arranging it into one list of notes a track. The audio and
// the charts are both made from those lists and from score_seconds(), so they cannot drift apart.
#pragma once
#include "base.h"
#include "instruments.h"

enum {
    TICKS_PER_BEAT = 48, // Divides into 64th notes and into triplets.
    NAME_SIZE = 48,
    ERROR_SIZE = 512,
    MAX_TRACKS = 24,
    MAX_CHORDS = 48,
    MAX_VOICING = 6,
    MAX_PHRASES = 128,
    MAX_SECTIONS = 32,
    MAX_CLIPS = 32,
    MAX_CHANGES = 64,
    MAX_RECIPES = 8,
    MAX_SOURCES = 12,
    MAX_KEYS = 8,
    UNPITCHED = -1,
};

#define LEAD_IN_SECONDS 0.25 // Silence before beat 0: the charts' offset.
#define GHOST_VELOCITY 0.4
#define NORMAL_VELOCITY 0.8
#define ACCENT_VELOCITY 1.0

typedef struct note {
    int tick, length; // As written, before swing.
    int pitch;        // A MIDI number, or UNPITCHED.
    double velocity;
} note;

typedef struct track {
    char name[NAME_SIZE];
    const instrument *instrument;
    patch patch;
    note *notes; // In time order.
    int note_count;
} track;

typedef struct chord {
    char name[NAME_SIZE];
    int bass;
    int voicing[MAX_VOICING];
    int size;
} chord;

// What the pitch of a phrase's note means. All but the first depend on the chord of the moment.
typedef enum tone {
    TONE_FIXED,
    TONE_BASS,
    TONE_FIFTH,
    TONE_OCTAVE,
    TONE_DEGREE,
    TONE_CHORD,
} tone;

typedef struct step {
    note note;
    tone tone;
} step;

typedef struct phrase {
    char name[NAME_SIZE];
    bool is_drums;
    int step_ticks, length;
    step *steps;
    int step_count;
} phrase;

typedef struct clip {
    const phrase *phrase; // NULL for a bar's rest.
    int transpose;
} clip;

// What one track does in one section. The clips repeat until the section ends.
typedef struct part {
    clip clips[MAX_CLIPS];
    int clip_count;
    double sweep_from_hz, sweep_to_hz; // A moving low-pass filter; 0 for none.
    double swell;                      // Velocity starts lower by this share, and recovers.
} part;

typedef struct chord_change {
    int tick;
    const chord *chord;
} chord_change;

typedef struct section {
    char name[NAME_SIZE];
    int start, length;
    int transpose;
    chord_change harmony[MAX_CHANGES]; // Ticks count from `start`, and loop at `harmony_length`.
    int harmony_count, harmony_length;
    part parts[MAX_TRACKS];
} section;

typedef struct timeline {
    struct change {
        int tick;
        double value;
    } changes[MAX_CHANGES];
    int count;
} timeline;

typedef enum role { ROLE_TAP, ROLE_THICKEN, ROLE_ROLL, ROLE_LIFT, ROLE_MINE } role;

typedef struct source {
    const track *track;
    role role;
    int gap; // The least distance, in ticks, from one of its notes to any other row.
} source;

// How one chart treats one section. Earlier sources have the first pick.
typedef struct rule {
    source sources[MAX_SOURCES];
    int source_count;
    int chord; // The most keys down at once.
    int hold;  // Notes of the first source that last this many ticks become holds; 0 for none.
} rule;

typedef struct recipe {
    char name[NAME_SIZE];
    int keys;
    rule defaults;
    rule rules[MAX_SECTIONS];
} recipe;

typedef struct score {
    char title[NAME_SIZE];
    int meter, length, preview_tick;
    bool swing;
    double reverb_seconds, echo_beats, tail_seconds;
    timeline tempos, stops, scrolls;
    int track_count, chord_count, phrase_count, section_count, recipe_count;
    track tracks[MAX_TRACKS];
    chord chords[MAX_CHORDS];
    phrase phrases[MAX_PHRASES];
    section sections[MAX_SECTIONS];
    recipe recipes[MAX_RECIPES];
} score;

void score_destroy(score *song); // Accepts NULL.

// Each is NULL when nothing has that name.
const track *score_track(const score *song, const char *name);
const chord *score_chord(const score *song, const char *name);
const phrase *score_phrase(const score *song, const char *name);
const section *score_section(const score *song, const char *name);

int score_bar_ticks(const score *song);

// Where a written tick is played.
int score_swing(const score *song, int tick);

// The second of the audio at which a written tick sounds. A note on a stop sounds before it.
double score_seconds(const score *song, int tick);

// The length of the audio.
double score_duration(const score *song);
