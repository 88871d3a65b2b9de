#include "parse.h"

#include "arrange.h"
#include "parse_phrase.h"
#include "parse_recipe.h"
#include "parse_section.h"

#include <stdlib.h>
#include <string.h>

#define MAX_SECONDS 600

static bool parse_title(parser *p)
{
    char *text = p->in.words + strspn(p->in.words, " \t");
    p->in.words = text + strlen(text);
    cut(text, '\r');
    return reader_name(&p->in, text, p->song->title);
}

static bool parse_meter(parser *p)
{
    if (p->song->phrase_count || p->song->section_count) {
        return reader_fail(&p->in, "the meter must come before any phrase or section");
    }
    return reader_integer(&p->in, reader_word(&p->in), 2, 12, &p->song->meter);
}

static bool parse_swing(parser *p)
{
    p->song->swing = true;
    return true;
}

static bool parse_reverb(parser *p)
{
    return reader_number(&p->in, reader_word(&p->in), 0.1, 10, &p->song->reverb_seconds);
}

static bool parse_echo(parser *p)
{
    return reader_number(&p->in, reader_word(&p->in), 0.1, 4, &p->song->echo_beats);
}

static bool parse_tail(parser *p)
{
    return reader_number(&p->in, reader_word(&p->in), 0.1, 10, &p->song->tail_seconds);
}

static bool parse_setting(reader *in, char *word, patch *settings)
{
    const char *value = cut(word, '=');
    const knob *found = knob_find(word);
    if (!found) {
        return reader_fail(in, "a track has no setting '%s'", word);
    }
    return reader_number(in, value, found->min, found->max, knob_value(found, settings));
}

static bool parse_track(parser *p)
{
    reader *in = &p->in;
    track added = {.patch = patch_defaults()};
    char kind[NAME_SIZE] = "";
    if (!reader_check_limit(in, p->song->track_count, MAX_TRACKS, "tracks") ||
        !reader_name(in, reader_word(in), added.name) || !reader_name(in, reader_word(in), kind)) {
        return false;
    }
    if (score_track(p->song, added.name)) {
        return reader_fail(in, "there is already a track '%s'", added.name);
    }
    added.instrument = instrument_find(kind);
    if (!added.instrument) {
        return reader_fail(in, "there is no instrument '%s'", kind);
    }
    for (char *word; (word = reader_word(in));) {
        if (!parse_setting(in, word, &added.patch)) {
            return false;
        }
    }
    p->song->tracks[p->song->track_count++] = added;
    return true;
}

static bool parse_chord(parser *p)
{
    reader *in = &p->in;
    chord added = {0};
    if (!reader_check_limit(in, p->song->chord_count, MAX_CHORDS, "chords") ||
        !reader_name(in, reader_word(in), added.name) ||
        !reader_pitch(in, reader_word(in), &added.bass)) {
        return false;
    }
    if (score_chord(p->song, added.name)) {
        return reader_fail(in, "there is already a chord '%s'", added.name);
    }
    for (const char *word; (word = reader_word(in));) {
        if (!reader_check_limit(in, added.size, MAX_VOICING, "notes in a chord") ||
            !reader_pitch(in, word, &added.voicing[added.size++])) {
            return false;
        }
    }
    p->song->chords[p->song->chord_count++] = added;
    return added.size > 0 || reader_fail(in, "a chord needs notes above its bass");
}

static bool parse_statement(parser *p, const char *word)
{
    static const statement statements[] = {
        {"title", parse_title},   {"meter", parse_meter},  {"swing", parse_swing},
        {"reverb", parse_reverb}, {"echo", parse_echo},    {"tail", parse_tail},
        {"track", parse_track},   {"chord", parse_chord},  {"notes", parse_notes},
        {"drums", parse_drums},   {"chart", parse_recipe}, {"section", parse_section},
    };
    const statement *found = find_statement(statements, COUNT(statements), word);
    if (found) {
        *p = (parser){.in = p->in, .song = p->song};
        return found->parse(p);
    }
    if (p->phrase && strcmp(word, "|") == 0) {
        return parse_more_bars(p);
    }
    if (p->recipe && strcmp(word, "follow") == 0) {
        return parse_follow(p);
    }
    if (p->section) {
        return parse_section_line(p, word);
    }
    return reader_fail(&p->in, "'%s' is not a statement here", word);
}

static bool parse_lines(parser *p)
{
    while (reader_next_line(&p->in)) {
        const char *word = reader_word(&p->in);
        if (word && !parse_statement(p, word)) {
            return false;
        }
        word = reader_word(&p->in);
        if (word) {
            return reader_fail(&p->in, "'%s' is one word too many", word);
        }
    }
    return true;
}

static bool check_complete(reader *in, const score *song)
{
    if (!song->title[0]) {
        return reader_fail(in, "the score has no title");
    }
    if (song->tempos.count == 0 || song->tempos.changes[0].tick != 0) {
        return reader_fail(in, "the first section must set the tempo, as in 'tempo 0 120'");
    }
    return score_duration(song) <= MAX_SECONDS ||
           reader_fail(in, "the song is longer than %d seconds", MAX_SECONDS);
}

score *score_parse(const char *text, const char *path, char error[ERROR_SIZE])
{
    size_t size = strlen(text) + 1;
    char *copy = memcpy(allocate(size, 1), text, size);
    score *song = allocate(1, sizeof *song);
    song->meter = 4;
    song->reverb_seconds = 2;
    song->echo_beats = 0.75;
    song->tail_seconds = 2;

    parser p = {.in = {.path = path, .rest = copy, .error = error}, .song = song};
    bool parsed = parse_lines(&p) && check_complete(&p.in, song);
    free(copy);
    if (!parsed) {
        score_destroy(song);
        return NULL;
    }
    arrange(song);
    return song;
}
