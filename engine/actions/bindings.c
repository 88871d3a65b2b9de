#include "actions/bindings.h"

enum {
    TEXT_ENTRY_CONTEXTS = NF_CONTEXT_SELECT | NF_CONTEXT_CONFIG | NF_CONTEXT_FIELD,
    EXACT_MODIFIER_CONTEXTS = NF_CONTEXT_EDITOR | NF_CONTEXT_NEW_SHORTCUT,
    PLAYING_CONTEXTS = NF_CONTEXT_PLAY | NF_CONTEXT_PRACTICE,
};

void nf_bindings_reset_all(nf_bindings *bindings)
{
    for (nf_action action = 0; action < NF_ACTIONS; action++) {
        memcpy(bindings->chords[action], nf_action_describe(action)->defaults,
               sizeof bindings->chords[action]);
    }
}

// -1 if the action does not have the chord.
static int slot_of(const nf_bindings *bindings, nf_action action, nf_chord chord)
{
    for (int slot = 0; slot < NF_MAX_CHORDS; slot++) {
        if (bindings->chords[action][slot] == chord) {
            return slot;
        }
    }
    return -1;
}

int nf_bindings_count(const nf_bindings *bindings, nf_action action)
{
    const int first_empty = slot_of(bindings, action, 0);
    return first_empty < 0 ? NF_MAX_CHORDS : first_empty;
}

bool nf_bindings_is_default(const nf_bindings *bindings, nf_action action)
{
    return memcmp(bindings->chords[action], nf_action_describe(action)->defaults,
                  sizeof bindings->chords[action]) == 0;
}

int nf_bindings_count_changed(const nf_bindings *bindings)
{
    int changed = 0;
    for (nf_action action = 1; action < NF_ACTIONS; action++) {
        changed += !nf_bindings_is_default(bindings, action);
    }
    return changed;
}

bool nf_action_is_permanent_key(nf_action action, nf_chord chord)
{
    const nf_action_spec *spec = nf_action_describe(action);
    return spec->flags & NF_PERMANENT_KEY && spec->defaults[0] == chord;
}

unsigned nf_binding_contexts(nf_action action, nf_chord chord)
{
    // A dancer's foot strays onto the corners of a pad, and that must not stop the song. So a pad
    // button that works in song select does nothing while a song plays.
    const unsigned contexts = nf_action_describe(action)->contexts;
    const bool is_menu_button = chord & NF_PAD && contexts & NF_CONTEXT_SELECT;
    return is_menu_button ? contexts & ~(unsigned)PLAYING_CONTEXTS : contexts;
}

// ---- Looking up

static int count_modifiers(nf_chord chord)
{
    return !!(chord & NF_CTRL) + !!(chord & NF_SHIFT) + !!(chord & NF_ALT);
}

static bool triggers(nf_chord pressed, nf_context context, nf_action action, nf_chord bound)
{
    if (nf_chord_key(pressed) != nf_chord_key(bound) ||
        !(nf_binding_contexts(action, bound) & context)) {
        return false;
    }
    const bool is_exact = context & EXACT_MODIFIER_CONTEXTS &&
                          nf_action_describe(action)->contexts != NF_CONTEXT_GLOBAL;
    return is_exact ? pressed == bound : (pressed & bound) == bound;
}

nf_action nf_bindings_find(const nf_bindings *bindings, nf_context context, nf_chord pressed)
{
    nf_action found = NF_NO_ACTION;
    int most_modifiers = -1;
    for (nf_action action = 1; action < NF_ACTIONS && context != NF_CONTEXT_NONE; action++) {
        const nf_chord *chords = bindings->chords[action];
        for (int slot = 0; slot < NF_MAX_CHORDS && chords[slot]; slot++) {
            if (triggers(pressed, context, action, chords[slot]) &&
                count_modifiers(chords[slot]) > most_modifiers) {
                found = action;
                most_modifiers = count_modifiers(chords[slot]);
            }
        }
    }
    return found;
}

nf_action nf_bindings_reserved_for(const nf_bindings *bindings, nf_chord key)
{
    const nf_action action = nf_bindings_find(bindings, NF_CONTEXT_PLAY, key);
    const bool is_needed = nf_action_describe(action)->flags & NF_NEEDED_IN_PLAY;
    return is_needed && !nf_chord_types_text(key) && !(key & NF_PAD) ? action : NF_NO_ACTION;
}

// ---- Changing

static void remove_slot(nf_bindings *bindings, nf_action action, int slot)
{
    nf_chord *chords = bindings->chords[action];
    memmove(chords + slot, chords + slot + 1, (size_t)(NF_MAX_CHORDS - slot - 1) * sizeof *chords);
    chords[NF_MAX_CHORDS - 1] = 0;
}

// Whether two different actions would both be triggered if both had this chord.
static bool overlap(nf_action a, nf_action b, nf_chord chord)
{
    return a != b && nf_binding_contexts(a, chord) & nf_binding_contexts(b, chord);
}

static const char *separator(const nf_text *report)
{
    return report->count > 0 ? " " : "";
}

static void report_permanent(nf_action action, nf_chord chord, nf_text *report)
{
    nf_text_printf(report, "%s%s always stays on \"%s\", so that you cannot be locked out.",
                   separator(report), nf_chord_label(chord).text,
                   nf_action_describe(action)->label);
}

static bool may_bind(const nf_bindings *bindings, nf_action action, nf_chord chord, nf_text *report)
{
    const unsigned typed_in = nf_action_describe(action)->contexts & TEXT_ENTRY_CONTEXTS;
    if (slot_of(bindings, action, chord) >= 0) {
        nf_text_printf(report, "%s\"%s\" has %s already.", separator(report),
                       nf_action_describe(action)->label, nf_chord_label(chord).text);
        return false;
    }
    if (typed_in && nf_chord_types_text(chord)) {
        nf_text_printf(report, "%s%s is needed for typing %s. Add Ctrl or Alt, or use another key.",
                       separator(report), nf_chord_label(chord).text,
                       typed_in & NF_CONTEXT_SELECT ? "in the song search" : "values");
        return false;
    }
    for (nf_action other = 1; other < NF_ACTIONS; other++) {
        if (nf_action_is_permanent_key(other, chord) && overlap(action, other, chord)) {
            report_permanent(other, chord, report);
            return false;
        }
    }
    return true;
}

static void take_from_others(nf_bindings *bindings, nf_action action, nf_chord chord,
                             nf_text *report)
{
    bool has_taken = false;
    for (nf_action other = 1; other < NF_ACTIONS; other++) {
        const int slot = slot_of(bindings, other, chord);
        if (slot < 0 || !overlap(action, other, chord)) {
            continue;
        }
        remove_slot(bindings, other, slot);
        if (has_taken) {
            nf_text_add(report, "; and");
        } else {
            nf_text_printf(report, "%s%s was taken", separator(report), nf_chord_label(chord).text);
        }
        const nf_chord left = bindings->chords[other][0];
        nf_text_printf(report, " from \"%s\" (%s), which %s%s", nf_action_describe(other)->label,
                       nf_action_section(other), left ? "still has " : "now has no key",
                       nf_chord_label(left).text);
        has_taken = true;
    }
    if (has_taken) {
        nf_text_add(report, ".");
    }
}

bool nf_bindings_set(nf_bindings *bindings, nf_action action, int slot, nf_chord chord,
                     nf_text *report)
{
    nf_chord *chords = bindings->chords[action];
    const int count = nf_bindings_count(bindings, action);
    slot = NF_MIN(slot, count);
    const bool keeps_old = slot < count && nf_action_is_permanent_key(action, chords[slot]);
    if (!may_bind(bindings, action, chord, report)) {
        return false;
    }
    if ((keeps_old || slot == count) && count == NF_MAX_CHORDS) {
        nf_text_printf(report, "%s\"%s\" has %d keys, which is the most that it can have.",
                       separator(report), nf_action_describe(action)->label, NF_MAX_CHORDS);
        return false;
    }
    take_from_others(bindings, action, chord, report);
    if (keeps_old) {
        report_permanent(action, chords[slot], report);
        memmove(chords + slot + 1, chords + slot, (size_t)(count - slot) * sizeof *chords);
    }
    chords[slot] = chord;
    return true;
}

bool nf_bindings_clear(nf_bindings *bindings, nf_action action, int slot, nf_text *report)
{
    if (nf_action_is_permanent_key(action, bindings->chords[action][slot])) {
        report_permanent(action, bindings->chords[action][slot], report);
        return false;
    }
    remove_slot(bindings, action, slot);
    return true;
}

void nf_bindings_reset(nf_bindings *bindings, nf_action action, nf_text *report)
{
    const nf_chord *defaults = nf_action_describe(action)->defaults;
    memcpy(bindings->chords[action], defaults, sizeof bindings->chords[action]);
    for (int slot = 0; slot < NF_MAX_CHORDS && defaults[slot]; slot++) {
        take_from_others(bindings, action, defaults[slot], report);
    }
}
