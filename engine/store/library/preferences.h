// Favourites, offsets and the state of song select. They are read from library.db once and kept in
// memory, and a job saves each change, so nothing here but opening and closing waits for the disk.
#pragma once
#include "base/problems.h"

typedef struct nf_preferences nf_preferences;

// Songs and packs are named by the keys of store/library/song_keys.h.
typedef enum nf_preference_kind {
    NF_PREF_VALUE,      // Any named text, such as the chosen song.
    NF_PREF_FAVOURITE,  // It is there or it is not.
    NF_PREF_OFFSET,     // Of a song, a pack or a sound device.
    NF_PREF_CHARTS,     // What a song or pack with either of those holds; see moved_songs.h.
    NF_PREF_COLLECTION, // See collections.h.
    NF_PREF_KINDS
} nf_preference_kind;

typedef struct nf_preference {
    char *key, *text;
    double ms;
} nf_preference;

typedef NF_ARRAY(nf_preference) nf_preference_list;

// Checks and repairs library.db. Never fails: what cannot be read is an error in `problems`.
nf_preferences *nf_preferences_open(const char *home, nf_problems *problems);
void nf_preferences_close(nf_preferences *preferences, nf_problems *problems); // Saves first.
// Call it every frame. It reports a failed save, which is tried again with the next change.
void nf_preferences_poll(nf_preferences *preferences, nf_problems *problems);

// What these return is valid until the next change.
const nf_preference_list *nf_preferences_all(const nf_preferences *preferences,
                                             nf_preference_kind kind); // In order of key.
const nf_preference *nf_preferences_find(const nf_preferences *preferences, nf_preference_kind kind,
                                         const char *key); // NULL if it is not there.
const char *nf_preferences_value(const nf_preferences *preferences, const char *name); // Or "".
double nf_preferences_offset_ms(const nf_preferences *preferences, const char *key);   // Or 0.
unsigned nf_preferences_generation(const nf_preferences *preferences); // Values do not raise it.

void nf_preferences_set(nf_preferences *preferences, nf_preference_kind kind, const char *key,
                        const char *text, double ms);
// For what the game works out, and can work out again: failing to save only these is no error.
void nf_preferences_set_derived(nf_preferences *preferences, nf_preference_kind kind,
                                const char *key, const char *text, double ms);
void nf_preferences_remove(nf_preferences *preferences, nf_preference_kind kind, const char *key);

void nf_preferences_set_value(nf_preferences *preferences, const char *name, const char *value);
void nf_preferences_set_favourite(nf_preferences *preferences, const char *song, bool favourite);
void nf_preferences_set_offset_ms(nf_preferences *preferences, const char *key, double ms);

// The name on exported replays, and on the imported ones that are the player's own.
bool nf_preferences_has_player(const nf_preferences *preferences);
const char *nf_preferences_player(const nf_preferences *preferences);
void nf_preferences_set_player(nf_preferences *preferences, const char *name); // Cut to 32 bytes.
