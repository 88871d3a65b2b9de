#include "parse_phrase.h"

#include <string.h>

enum { MAX_PHRASE_BARS = 64 };

static void add_step(phrase *to, step added)
{
    to->steps = grow(to->steps, to->step_count, sizeof added);
    to->steps[to->step_count++] = added;
}

static bool parse_tone(reader *in, const char *word, step *out)
{
    static const char letters[] = "RFOC";
    static const tone tones[] = {TONE_BASS, TONE_FIFTH, TONE_OCTAVE, TONE_CHORD};
    const char *letter = strlen(word) == 1 ? strchr(letters, word[0]) : NULL;
    if (letter) {
        out->tone = tones[letter - letters];
        return true;
    }
    if (word[0] >= '0' && word[0] <= '9') {
        out->tone = TONE_DEGREE;
        return reader_integer(in, word, 1, 12, &out->note.pitch);
    }
    out->tone = TONE_FIXED;
    return reader_pitch(in, word, &out->note.pitch);
}

// [!?]TONE[+TONE...][:STEPS], or .[:STEPS] for a rest.
static bool parse_note_word(reader *in, char *word, phrase *to)
{
    const char *length = cut(word, ':');
    int steps = 1;
    if (length && !reader_integer(in, length, 1, 256, &steps)) {
        return false;
    }
    step added = {.note = {to->length, steps * to->step_ticks, 0, NORMAL_VELOCITY}};
    to->length += added.note.length;
    if (strcmp(word, ".") == 0) {
        return true;
    }
    if (*word == '!' || *word == '?') {
        added.note.velocity = *word++ == '!' ? ACCENT_VELOCITY : GHOST_VELOCITY;
    }
    for (char *next; word; word = next) {
        next = cut(word, '+');
        if (!parse_tone(in, word, &added)) {
            return false;
        }
        add_step(to, added);
    }
    return true;
}

static bool parse_drum_word(reader *in, const char *word, phrase *to)
{
    static const char hits[] = "oxX";
    static const double velocities[] = {GHOST_VELOCITY, NORMAL_VELOCITY, ACCENT_VELOCITY};
    for (; *word; word++, to->length += to->step_ticks) {
        const char *hit = strchr(hits, *word);
        if (hit) {
            note struck = {to->length, to->step_ticks, UNPITCHED, velocities[hit - hits]};
            add_step(to, (step){struck, TONE_FIXED});
        } else if (*word != '.') {
            return reader_fail(in, "'%c' is not a drum step; use X, x, o or .", *word);
        }
    }
    return true;
}

static bool check_bar_line(parser *p)
{
    int bar = score_bar_ticks(p->song);
    int length = p->phrase->length;
    if (length == 0 || length % bar != 0) {
        return reader_fail(&p->in, "'%s' stops %g beats into bar %d; a bar has %d", p->phrase->name,
                           (double)(length % bar) / TICKS_PER_BEAT, length / bar + 1,
                           p->song->meter);
    }
    return true;
}

bool parse_more_bars(parser *p)
{
    for (char *word; (word = reader_word(&p->in));) {
        bool parsed;
        if (strcmp(word, "|") == 0) {
            parsed = check_bar_line(p);
        } else if (p->phrase->is_drums) {
            parsed = parse_drum_word(&p->in, word, p->phrase);
        } else {
            parsed = parse_note_word(&p->in, word, p->phrase);
        }
        int bar = (p->phrase->length - 1) / score_bar_ticks(p->song);
        if (!parsed || !reader_check_limit(&p->in, bar, MAX_PHRASE_BARS, "bars in a phrase")) {
            return false;
        }
    }
    return check_bar_line(p);
}

static bool parse_phrase(parser *p, bool is_drums)
{
    reader *in = &p->in;
    phrase added = {.is_drums = is_drums};
    if (!reader_check_limit(in, p->song->phrase_count, MAX_PHRASES, "phrases") ||
        !reader_name(in, reader_word(in), added.name) ||
        !reader_beats(in, reader_word(in), &added.step_ticks)) {
        return false;
    }
    if (score_phrase(p->song, added.name)) {
        return reader_fail(in, "there is already a phrase '%s'", added.name);
    }
    if (added.step_ticks == 0) {
        return reader_fail(in, "a step must be longer than 0");
    }
    p->phrase = &p->song->phrases[p->song->phrase_count++];
    *p->phrase = added;
    return parse_more_bars(p);
}

bool parse_notes(parser *p)
{
    return parse_phrase(p, false);
}

bool parse_drums(parser *p)
{
    return parse_phrase(p, true);
}
