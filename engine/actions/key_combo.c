#include "actions/key_combo.h"

#include "base/text.h"
#include "base/utf8.h"

#include <stdio.h>
#include <utf8proc.h>

enum {
    SCANCODES = 512,
    KEYPAD_DIVIDE = NF_SCANCODE | 84,
    KEYPAD_1 = NF_SCANCODE | 89,
    KEYPAD_0 = NF_SCANCODE | 98,
    KEYPAD_PERIOD,
    KEY_F13 = NF_SCANCODE | 104,
};

typedef struct named_key {
    nf_key_combo key;
    const char *name;
    const char *label; // NULL if it is the same as the name.
} named_key;

// Where a key has two rows, the second is another spelling that is only read.
static const named_key named_keys[] = {
    {NF_KEY_ENTER, "Enter", NULL},
    {NF_KEY_ENTER, "Return", NULL},
    {NF_KEY_ESCAPE, "Escape", "Esc"},
    {NF_KEY_BACKSPACE, "Backspace", NULL},
    {NF_KEY_TAB, "Tab", NULL},
    {' ', "Space", NULL},
    {NF_KEY_DELETE, "Delete", "Del"},
    {NF_KEY_GRAVE, "`", NULL},
    {NF_KEY_GRAVE, "Grave", NULL},
    {NF_KEY_HOME, "Home", NULL},
    {NF_KEY_END, "End", NULL},
    {NF_KEY_PAGE_UP, "PageUp", "PgUp"},
    {NF_KEY_PAGE_DOWN, "PageDown", "PgDn"},
    {NF_KEY_LEFT, "Left", "←"},
    {NF_KEY_RIGHT, "Right", "→"},
    {NF_KEY_UP, "Up", "↑"},
    {NF_KEY_DOWN, "Down", "↓"},
    {NF_SCANCODE | 57, "CapsLock", "Caps"},
    {NF_SCANCODE | 70, "PrintScreen", "PrtSc"},
    {NF_SCANCODE | 71, "ScrollLock", "ScrLk"},
    {NF_SCANCODE | 72, "Pause", NULL},
    {NF_SCANCODE | 73, "Insert", "Ins"},
    {NF_SCANCODE | 83, "NumLock", NULL},
    {NF_SCANCODE | 101, "Menu", NULL},
    {KEYPAD_DIVIDE, "Keypad /", "Num /"},
    {KEYPAD_DIVIDE + 1, "Keypad *", "Num *"},
    {KEYPAD_DIVIDE + 2, "Keypad -", "Num -"},
    {KEYPAD_DIVIDE + 3, "Keypad +", "Num +"},
    {KEYPAD_PERIOD, "Keypad .", "Num ."},
    {NF_PAD | NF_PAD_LEFT, "Pad Left", "Pad ←"},
    {NF_PAD | NF_PAD_DOWN, "Pad Down", "Pad ↓"},
    {NF_PAD | NF_PAD_UP, "Pad Up", "Pad ↑"},
    {NF_PAD | NF_PAD_RIGHT, "Pad Right", "Pad →"},
    {NF_PAD | NF_PAD_WEST, "Pad X", NULL},
    {NF_PAD | NF_PAD_SOUTH, "Pad A", NULL},
    {NF_PAD | NF_PAD_NORTH, "Pad Y", NULL},
    {NF_PAD | NF_PAD_EAST, "Pad B", NULL},
    {NF_PAD | NF_PAD_LEFT_SHOULDER, "Pad LB", NULL},
    {NF_PAD | NF_PAD_RIGHT_SHOULDER, "Pad RB", NULL},
    {NF_PAD | NF_PAD_BACK, "Pad Back", NULL},
    {NF_PAD | NF_PAD_START, "Pad Start", NULL},
};

static const struct {
    nf_key_combo bit;
    const char *name;
} modifiers[] = {{NF_CTRL, "Ctrl"}, {NF_CTRL, "Control"}, {NF_SHIFT, "Shift"}, {NF_ALT, "Alt"}};

bool nf_key_combo_types_text(nf_key_combo combo)
{
    const nf_key_combo key = nf_key_combo_key(combo);
    const bool is_character = key >= ' ' && key < NF_SCANCODE && key != NF_KEY_DELETE;
    const bool is_keypad = key >= KEYPAD_DIVIDE && key <= KEYPAD_PERIOD;
    return !(combo & (NF_CTRL | NF_ALT)) && (is_character || is_keypad || key == NF_KEY_GRAVE);
}

static nf_short_text format_key(nf_key_combo key, bool as_label)
{
    nf_short_text out = {{0}};
    for (const named_key *named = named_keys; named < named_keys + NF_COUNT(named_keys); named++) {
        if (named->key == key) {
            snprintf(out.text, sizeof out.text, "%s",
                     as_label && named->label ? named->label : named->name);
            return out;
        }
    }
    if (key >= NF_KEY_F(1) && key <= NF_KEY_F(12)) {
        snprintf(out.text, sizeof out.text, "F%u", key - NF_KEY_F(1) + 1);
    } else if (key >= KEY_F13 && key < KEY_F13 + 12) {
        snprintf(out.text, sizeof out.text, "F%u", key - KEY_F13 + 13);
    } else if (key >= KEYPAD_1 && key <= KEYPAD_0) {
        snprintf(out.text, sizeof out.text, "%s %u", as_label ? "Num" : "Keypad",
                 (key - KEYPAD_1 + 1) % 10);
    } else if (key & NF_SCANCODE) {
        snprintf(out.text, sizeof out.text, "Key %u", key - NF_SCANCODE);
    } else if (key) {
        nf_utf8_encode(key, out.text);
        out.text[0] = nf_upper(out.text[0]);
    }
    return out;
}

static nf_short_text format_combo(nf_key_combo combo, bool as_label)
{
    nf_short_text out;
    snprintf(out.text, sizeof out.text, "%s%s%s%.20s", combo & NF_CTRL ? "Ctrl+" : "",
             combo & NF_SHIFT ? "Shift+" : "", combo & NF_ALT ? "Alt+" : "",
             format_key(nf_key_combo_key(combo), as_label).text);
    return out;
}

nf_short_text nf_key_combo_name(nf_key_combo combo)
{
    return format_combo(combo, false);
}

nf_short_text nf_key_combo_label(nf_key_combo combo)
{
    return format_combo(combo, true);
}

static bool equal_ignoring_spaces(const char *a, const char *b)
{
    for (;; a++, b++) {
        a = nf_skip_spaces(a);
        b = nf_skip_spaces(b);
        if (!*a || nf_lower(*a) != nf_lower(*b)) {
            return !*a && !*b;
        }
    }
}

static nf_key_combo parse_key(const char *text)
{
    for (const named_key *named = named_keys; named < named_keys + NF_COUNT(named_keys); named++) {
        if (equal_ignoring_spaces(text, named->name) ||
            (named->label && equal_ignoring_spaces(text, named->label))) {
            return named->key;
        }
    }
    const char *rest = text;
    const uint32_t character = *text ? nf_utf8_next(&rest) : 0;
    if (!*nf_skip_spaces(rest)) {
        const bool is_printable =
            character > ' ' && character != NF_KEY_DELETE && character != NF_REPLACEMENT;
        return is_printable ? (nf_key_combo)utf8proc_tolower((utf8proc_int32_t)character) : 0;
    }
    for (nf_key_combo key = NF_SCANCODE + 1; key < NF_SCANCODE + SCANCODES; key++) {
        if (equal_ignoring_spaces(text, format_key(key, false).text) ||
            equal_ignoring_spaces(text, format_key(key, true).text)) {
            return key;
        }
    }
    return 0;
}

// Moves past `word` and the separator after it, if a key follows. In "Ctrl +" the plus is the key.
static bool skip_modifier(const char **text, const char *word)
{
    if (!nf_starts_with_nocase(*text, word)) {
        return false;
    }
    const char *rest = nf_skip_spaces(*text + strlen(word));
    if ((*rest == '+' || *rest == '-') && *nf_skip_spaces(rest + 1)) {
        rest = nf_skip_spaces(rest + 1);
    } else if (!*rest || rest == *text + strlen(word)) {
        return false;
    }
    *text = rest;
    return true;
}

static nf_key_combo parse_modifier(const char **text)
{
    for (size_t i = 0; i < NF_COUNT(modifiers); i++) {
        if (skip_modifier(text, modifiers[i].name)) {
            return modifiers[i].bit;
        }
    }
    return 0;
}

nf_key_combo nf_key_combo_parse(const char *text)
{
    nf_key_combo held = 0;
    text = nf_skip_spaces(text);
    for (nf_key_combo modifier = parse_modifier(&text); modifier;
         modifier = parse_modifier(&text)) {
        held |= modifier;
    }
    const nf_key_combo key = parse_key(text);
    return !key || (key & NF_PAD && held) ? 0 : key | held;
}
