#include "parse_section.h"

#include <string.h>

static bool parse_like(parser *p, section *copy)
{
    const char *word = reader_word(&p->in);
    if (!word) {
        return true;
    }
    const char *name = reader_word(&p->in);
    const section *model = name ? score_section(p->song, name) : NULL;
    if (strcmp(word, "like") != 0 || !model) {
        return reader_fail(&p->in, "expected 'like' and the name of an earlier section");
    }
    *copy = *model;
    return true;
}

bool parse_section(parser *p)
{
    reader *in = &p->in;
    score *song = p->song;
    char name[NAME_SIZE] = "";
    int bars = 0;
    if (!reader_check_limit(in, song->section_count, MAX_SECTIONS, "sections") ||
        !reader_name(in, reader_word(in), name) ||
        !reader_integer(in, reader_word(in), 1, 64, &bars) ||
        !parse_like(p, &song->sections[song->section_count])) {
        return false;
    }
    if (score_section(song, name)) {
        return reader_fail(in, "there is already a section '%s'", name);
    }
    p->section = &song->sections[song->section_count++];
    memcpy(p->section->name, name, sizeof name);
    p->section->start = song->length;
    p->section->length = bars * score_bar_ticks(song);
    song->length += p->section->length;
    return true;
}

// CHORD[,CHORD...]: the chords share the bar equally.
static bool parse_harmony_bar(parser *p, char *word)
{
    section *into = p->section;
    int bar = score_bar_ticks(p->song);
    int shares = 1;
    for (const char *c = word; *c; c++) {
        shares += *c == ',';
    }
    for (int i = 0; word; i++) {
        char *next = cut(word, ',');
        const chord *found = score_chord(p->song, word);
        if (!found) {
            return reader_fail(&p->in, "there is no chord '%s'", word);
        }
        if (!reader_check_limit(&p->in, into->harmony_count, MAX_CHANGES, "chords in a section")) {
            return false;
        }
        int tick = into->harmony_length + bar * i / shares;
        into->harmony[into->harmony_count++] = (chord_change){tick, found};
        word = next;
    }
    into->harmony_length += bar;
    return true;
}

static bool parse_harmony(parser *p)
{
    p->section->harmony_count = p->section->harmony_length = 0;
    for (char *word; (word = reader_word(&p->in));) {
        if (!parse_harmony_bar(p, word)) {
            return false;
        }
    }
    return p->section->harmony_count > 0 || reader_fail(&p->in, "a chord is missing");
}

static bool parse_change(parser *p, timeline *line, double min, double max)
{
    reader *in = &p->in;
    struct change added = {0};
    if (!reader_check_limit(in, line->count, MAX_CHANGES, "changes") ||
        !reader_beats(in, reader_word(in), &added.tick) ||
        !reader_number(in, reader_word(in), min, max, &added.value)) {
        return false;
    }
    if (added.tick >= p->section->length) {
        return reader_fail(in, "that beat is past the end of '%s'", p->section->name);
    }
    added.tick += p->section->start;
    if (line->count > 0 && added.tick <= line->changes[line->count - 1].tick) {
        return reader_fail(in, "changes must be written in time order");
    }
    line->changes[line->count++] = added;
    return true;
}

static bool parse_tempo(parser *p)
{
    return parse_change(p, &p->song->tempos, 20, 400);
}

static bool parse_stop(parser *p)
{
    return parse_change(p, &p->song->stops, 0.01, 10);
}

static bool parse_scroll(parser *p)
{
    return parse_change(p, &p->song->scrolls, 0, 10);
}

static bool parse_transpose(parser *p)
{
    return reader_integer(&p->in, reader_word(&p->in), -12, 12, &p->section->transpose);
}

static bool parse_preview(parser *p)
{
    p->song->preview_tick = p->section->start;
    return true;
}

static part *find_part(parser *p, const char *name)
{
    const track *found = name ? score_track(p->song, name) : NULL;
    if (!found) {
        reader_fail(&p->in, "there is no track '%s'", name ? name : "");
        return NULL;
    }
    return &p->section->parts[found - p->song->tracks];
}

static bool parse_sweep(parser *p)
{
    reader *in = &p->in;
    part *swept = find_part(p, reader_word(in));
    return swept && reader_number(in, reader_word(in), 20, 20000, &swept->sweep_from_hz) &&
           reader_number(in, reader_word(in), 20, 20000, &swept->sweep_to_hz);
}

static bool parse_swell(parser *p)
{
    part *swelled = find_part(p, reader_word(&p->in));
    return swelled && reader_number(&p->in, reader_word(&p->in), 0, 1, &swelled->swell);
}

static bool follows_harmony(const phrase *tune)
{
    for (int i = 0; i < tune->step_count; i++) {
        if (tune->steps[i].tone != TONE_FIXED) {
            return true;
        }
    }
    return false;
}

// PHRASE[@SEMITONES][*TIMES], where the phrase _ is a bar's rest.
static bool parse_clip(parser *p, char *word, part *into)
{
    reader *in = &p->in;
    const char *repeat = cut(word, '*');
    const char *shift = cut(word, '@');
    clip added = {.phrase = score_phrase(p->song, word)};
    int times = 1;
    if (!added.phrase && strcmp(word, "_") != 0) {
        return reader_fail(in, "there is no phrase '%s'", word);
    }
    if (added.phrase && follows_harmony(added.phrase) && p->section->harmony_count == 0) {
        return reader_fail(in, "'%s' plays chord tones; put a 'harmony' line before it", word);
    }
    if ((repeat && !reader_integer(in, repeat, 1, MAX_CLIPS, &times)) ||
        (shift && !reader_integer(in, shift, -36, 36, &added.transpose))) {
        return false;
    }
    while (times-- > 0) {
        if (!reader_check_limit(in, into->clip_count, MAX_CLIPS, "phrases in a part")) {
            return false;
        }
        into->clips[into->clip_count++] = added;
    }
    return true;
}

static bool parse_part(parser *p, const char *track_name)
{
    part *into = find_part(p, track_name);
    if (!into) {
        return false;
    }
    *into = (part){0};
    for (char *word; (word = reader_word(&p->in));) {
        if (!parse_clip(p, word, into)) {
            return false;
        }
    }
    return true;
}

bool parse_section_line(parser *p, const char *first_word)
{
    static const statement statements[] = {
        {"harmony", parse_harmony}, {"tempo", parse_tempo},         {"stop", parse_stop},
        {"scroll", parse_scroll},   {"transpose", parse_transpose}, {"preview", parse_preview},
        {"sweep", parse_sweep},     {"swell", parse_swell},
    };
    const statement *found = find_statement(statements, COUNT(statements), first_word);
    return found ? found->parse(p) : parse_part(p, first_word);
}
