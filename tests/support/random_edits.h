// Random edits, and a song to apply them to, for tests of undo and recovery.
#pragma once
#include "edit/edit.h"
#include "support/testing.h"

// Two charts with notes in beats and in seconds, tempo changes, effects, and unknown JSON keys.
extern const char *const rich_song_json;
nf_song rich_song(void);

// Any kind of edit, often an invalid one. Free it with free_edit.
nf_edit random_edit(nf_random *random, const nf_song *song);
void free_edit(nf_edit edit);
uint64_t song_fingerprint(const nf_song *song); // A hash of its JSON and its note times.
