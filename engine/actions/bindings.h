// Which chords each action is bound to: looking one up, and changing them without conflicts.
#pragma once
#include "actions/actions.h"
#include "base/text.h"

// Plain data. An action's chords come first in its row, and zeros fill the rest.
typedef struct nf_bindings {
    nf_chord chords[NF_ACTIONS][NF_MAX_CHORDS];
} nf_bindings;

void nf_bindings_reset_all(nf_bindings *bindings);
int nf_bindings_count(const nf_bindings *bindings, nf_action action);
bool nf_bindings_is_default(const nf_bindings *bindings, nf_action action);
// The number of actions that are not at their defaults.
int nf_bindings_count_changed(const nf_bindings *bindings);
bool nf_action_is_permanent_key(nf_action action, nf_chord chord);

// The contexts in which this chord would trigger this action.
unsigned nf_binding_contexts(nf_action action, nf_chord chord);

// The action that a chord triggers. Extra modifiers are ignored, except in the editor; the binding
// that uses the most of those held wins.
nf_action nf_bindings_find(const nf_bindings *bindings, nf_context context, nf_chord pressed);

// The action for whose sake this key cannot be a lane key, if any. Keys that type a character are
// never reserved: the lane simply comes first.
nf_action nf_bindings_reserved_for(const nf_bindings *bindings, nf_chord key);

// Each of these adds to `report` sentences for the player about anything other than what was asked
// for: why it was refused, or which actions lost the chord. Those that can refuse return false.

// Replaces the chord in `slot`, or adds one if the slot is past the last.
bool nf_bindings_set(nf_bindings *bindings, nf_action action, int slot, nf_chord chord,
                     nf_text *report);
bool nf_bindings_clear(nf_bindings *bindings, nf_action action, int slot, nf_text *report);
void nf_bindings_reset(nf_bindings *bindings, nf_action action, nf_text *report);
