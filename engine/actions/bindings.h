// Which key combos each action is bound to: looking one up, and changing them without conflicts.
#pragma once
#include "actions/actions.h"
#include "base/text.h"

// Plain data. An action's key combos come first in its row, and zeros fill the rest.
typedef struct nf_bindings {
    nf_key_combo combos[NF_ACTIONS][NF_MAX_COMBOS];
} nf_bindings;

void nf_bindings_reset_all(nf_bindings *bindings);
int nf_bindings_count(const nf_bindings *bindings, nf_action action);
bool nf_bindings_is_default(const nf_bindings *bindings, nf_action action);
// The number of actions that are not at their defaults.
int nf_bindings_count_changed(const nf_bindings *bindings);
bool nf_action_is_permanent_key(nf_action action, nf_key_combo combo);

// The contexts in which this key combo would trigger this action.
unsigned nf_binding_contexts(nf_action action, nf_key_combo combo);

// The action that a key combo triggers. Extra modifiers are ignored, except in the editor; the
// binding that uses the most of those held wins.
nf_action nf_bindings_find(const nf_bindings *bindings, nf_context context, nf_key_combo pressed);

// The action that this key triggers during play, and that keeps it from being a lane key; or none.
// A key that types a character can always be a lane key, and then does not trigger its action.
nf_action nf_bindings_reserved_for(const nf_bindings *bindings, nf_key_combo key);

// Each of these adds to `report` sentences for the player about anything other than what was asked
// for: why it was refused, or which actions lost the key combo. Those that can refuse return false.

// Replaces the key combo in `slot`, or adds one if the slot is past the last.
bool nf_bindings_set(nf_bindings *bindings, nf_action action, int slot, nf_key_combo combo,
                     nf_text *report);
bool nf_bindings_clear(nf_bindings *bindings, nf_action action, int slot, nf_text *report);
void nf_bindings_reset(nf_bindings *bindings, nf_action action, nf_text *report);
