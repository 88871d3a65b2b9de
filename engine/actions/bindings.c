#include "actions/bindings.h"

enum {
    TEXT_ENTRY_CONTEXTS =
        NF_CONTEXT_SELECT | NF_CONTEXT_CONFIG | NF_CONTEXT_TEXT_BOX | NF_CONTEXT_ROOM,
    EXACT_MODIFIER_CONTEXTS = NF_CONTEXT_EDITOR | NF_CONTEXT_NEW_SHORTCUT,
    PLAYING_CONTEXTS = NF_CONTEXT_PLAY | NF_CONTEXT_PRACTICE,
};

void nf_bindings_reset_all(nf_bindings *bindings)
{
    for (nf_action action = 0; action < NF_ACTIONS; action++) {
        memcpy(bindings->combos[action], nf_action_describe(action)->defaults,
               sizeof bindings->combos[action]);
    }
}

// -1 if the action does not have the key combo.
static int slot_of(const nf_bindings *bindings, nf_action action, nf_key_combo combo)
{
    for (int slot = 0; slot < NF_MAX_COMBOS; slot++) {
        if (bindings->combos[action][slot] == combo) {
            return slot;
        }
    }
    return -1;
}

int nf_bindings_count(const nf_bindings *bindings, nf_action action)
{
    const int first_empty = slot_of(bindings, action, 0);
    return first_empty < 0 ? NF_MAX_COMBOS : first_empty;
}

bool nf_bindings_is_default(const nf_bindings *bindings, nf_action action)
{
    return memcmp(bindings->combos[action], nf_action_describe(action)->defaults,
                  sizeof bindings->combos[action]) == 0;
}

int nf_bindings_count_changed(const nf_bindings *bindings)
{
    int changed = 0;
    for (nf_action action = 1; action < NF_ACTIONS; action++) {
        changed += !nf_bindings_is_default(bindings, action);
    }
    return changed;
}

bool nf_action_is_permanent_key(nf_action action, nf_key_combo combo)
{
    const nf_action_spec *spec = nf_action_describe(action);
    return spec->flags & NF_PERMANENT_KEY && spec->defaults[0] == combo;
}

unsigned nf_binding_contexts(nf_action action, nf_key_combo combo)
{
    // A dancer's foot strays onto the corners of a pad, and that must not stop the song. So a pad
    // button that works in song select does nothing while a song plays.
    const unsigned contexts = nf_action_describe(action)->contexts;
    const bool is_menu_button = combo & NF_PAD && contexts & NF_CONTEXT_SELECT;
    return is_menu_button ? contexts & ~(unsigned)PLAYING_CONTEXTS : contexts;
}

// ---- Looking up

static int count_modifiers(nf_key_combo combo)
{
    return !!(combo & NF_CTRL) + !!(combo & NF_SHIFT) + !!(combo & NF_ALT);
}

static bool triggers(nf_key_combo pressed, nf_context context, nf_action action, nf_key_combo bound)
{
    if (nf_key_combo_key(pressed) != nf_key_combo_key(bound) ||
        !(nf_binding_contexts(action, bound) & context)) {
        return false;
    }
    const bool is_exact = context & EXACT_MODIFIER_CONTEXTS &&
                          nf_action_describe(action)->contexts != NF_CONTEXT_GLOBAL;
    return is_exact ? pressed == bound : (pressed & bound) == bound;
}

nf_action nf_bindings_find(const nf_bindings *bindings, nf_context context, nf_key_combo pressed)
{
    nf_action found = NF_NO_ACTION;
    int most_modifiers = -1;
    for (nf_action action = 1; action < NF_ACTIONS && context != NF_CONTEXT_NONE; action++) {
        const nf_key_combo *combos = bindings->combos[action];
        for (int slot = 0; slot < NF_MAX_COMBOS && combos[slot]; slot++) {
            if (triggers(pressed, context, action, combos[slot]) &&
                count_modifiers(combos[slot]) > most_modifiers) {
                found = action;
                most_modifiers = count_modifiers(combos[slot]);
            }
        }
    }
    return found;
}

nf_action nf_bindings_reserved_for(const nf_bindings *bindings, nf_key_combo key)
{
    const nf_action action = nf_bindings_find(bindings, NF_CONTEXT_PLAY, key);
    const bool is_needed = nf_action_describe(action)->flags & NF_NEEDED_IN_PLAY;
    return is_needed && !nf_key_combo_types_text(key) && !(key & NF_PAD) ? action : NF_NO_ACTION;
}

// ---- Changing

static void remove_slot(nf_bindings *bindings, nf_action action, int slot)
{
    nf_key_combo *combos = bindings->combos[action];
    memmove(combos + slot, combos + slot + 1, (size_t)(NF_MAX_COMBOS - slot - 1) * sizeof *combos);
    combos[NF_MAX_COMBOS - 1] = 0;
}

// Whether two different actions would both be triggered if both had this key combo.
static bool overlap(nf_action a, nf_action b, nf_key_combo combo)
{
    return a != b && nf_binding_contexts(a, combo) & nf_binding_contexts(b, combo);
}

static const char *separator(const nf_text *report)
{
    return report->count > 0 ? " " : "";
}

static void report_permanent(nf_action action, nf_key_combo combo, nf_text *report)
{
    nf_text_printf(report, "%s%s always stays on \"%s\", so that you cannot be locked out.",
                   separator(report), nf_key_combo_label(combo).text,
                   nf_action_describe(action)->label);
}

static bool may_bind(const nf_bindings *bindings, nf_action action, nf_key_combo combo,
                     nf_text *report)
{
    const unsigned typed_in = nf_action_describe(action)->contexts & TEXT_ENTRY_CONTEXTS;
    if (slot_of(bindings, action, combo) >= 0) {
        nf_text_printf(report, "%s\"%s\" has %s already.", separator(report),
                       nf_action_describe(action)->label, nf_key_combo_label(combo).text);
        return false;
    }
    if (typed_in && nf_key_combo_types_text(combo)) {
        nf_text_printf(report, "%s%s is needed for typing %s. Add Ctrl or Alt, or use another key.",
                       separator(report), nf_key_combo_label(combo).text,
                       typed_in & NF_CONTEXT_SELECT  ? "in the song search"
                       : typed_in == NF_CONTEXT_ROOM ? "in the chat"
                                                     : "values");
        return false;
    }
    for (nf_action other = 1; other < NF_ACTIONS; other++) {
        if (nf_action_is_permanent_key(other, combo) && overlap(action, other, combo)) {
            report_permanent(other, combo, report);
            return false;
        }
    }
    return true;
}

// Those that are left with no key are named together, to keep the report short.
static void report_taken(const nf_bindings *bindings, const nf_action *losers, int count,
                         nf_text *report)
{
    int keyless = 0;
    for (int i = 0; i < count; i++) {
        if (!bindings->combos[losers[i]][0]) {
            nf_text_printf(report, "%s \"%s\" (%s),", keyless++ ? "" : " from",
                           nf_action_describe(losers[i])->label, nf_action_section(losers[i]));
        }
    }
    nf_text_add(report, keyless > 1 ? " which now have no key"
                        : keyless   ? " which now has no key"
                                    : "");
    for (int i = 0, clauses = keyless; i < count; i++) {
        const nf_key_combo left = bindings->combos[losers[i]][0];
        if (left) {
            nf_text_printf(report, "%s from \"%s\" (%s), which still has %s",
                           clauses++ ? "; and" : "", nf_action_describe(losers[i])->label,
                           nf_action_section(losers[i]), nf_key_combo_label(left).text);
        }
    }
    nf_text_add(report, ".");
}

static void take_from_others(nf_bindings *bindings, nf_action action, nf_key_combo combo,
                             nf_text *report)
{
    nf_action losers[NF_ACTIONS];
    int count = 0;
    for (nf_action other = 1; other < NF_ACTIONS; other++) {
        const int slot = slot_of(bindings, other, combo);
        if (slot >= 0 && overlap(action, other, combo)) {
            remove_slot(bindings, other, slot);
            losers[count++] = other;
        }
    }
    if (count > 0) {
        nf_text_printf(report, "%s%s was taken", separator(report), nf_key_combo_label(combo).text);
        report_taken(bindings, losers, count, report);
    }
}

bool nf_bindings_set(nf_bindings *bindings, nf_action action, int slot, nf_key_combo combo,
                     nf_text *report)
{
    nf_key_combo *combos = bindings->combos[action];
    const int count = nf_bindings_count(bindings, action);
    slot = NF_MIN(slot, count);
    const bool keeps_old = slot < count && nf_action_is_permanent_key(action, combos[slot]);
    if (!may_bind(bindings, action, combo, report)) {
        return false;
    }
    if ((keeps_old || slot == count) && count == NF_MAX_COMBOS) {
        nf_text_printf(report, "%s\"%s\" has %d keys, which is the most that it can have.",
                       separator(report), nf_action_describe(action)->label, NF_MAX_COMBOS);
        return false;
    }
    take_from_others(bindings, action, combo, report);
    if (keeps_old) {
        report_permanent(action, combos[slot], report);
        memmove(combos + slot + 1, combos + slot, (size_t)(count - slot) * sizeof *combos);
    }
    combos[slot] = combo;
    return true;
}

bool nf_bindings_clear(nf_bindings *bindings, nf_action action, int slot, nf_text *report)
{
    if (nf_action_is_permanent_key(action, bindings->combos[action][slot])) {
        report_permanent(action, bindings->combos[action][slot], report);
        return false;
    }
    remove_slot(bindings, action, slot);
    return true;
}

void nf_bindings_reset(nf_bindings *bindings, nf_action action, nf_text *report)
{
    const nf_key_combo *defaults = nf_action_describe(action)->defaults;
    memcpy(bindings->combos[action], defaults, sizeof bindings->combos[action]);
    for (int slot = 0; slot < NF_MAX_COMBOS && defaults[slot]; slot++) {
        take_from_others(bindings, action, defaults[slot], report);
    }
}
