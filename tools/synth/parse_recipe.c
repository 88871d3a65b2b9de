#include "parse_recipe.h"

#include <string.h>

static bool parse_option(reader *in, const char *name, const char *value, rule *into)
{
    if (strcmp(name, "chord") == 0) {
        return reader_integer(in, value, 1, 4, &into->chord);
    }
    if (strcmp(name, "hold") == 0) {
        return reader_beats(in, value, &into->hold);
    }
    return reader_fail(in, "a chart has no option '%s'; use chord or hold", name);
}

bool parse_recipe(parser *p)
{
    reader *in = &p->in;
    score *song = p->song;
    if (!reader_check_limit(in, song->recipe_count, MAX_RECIPES, "charts")) {
        return false;
    }
    recipe *added = p->recipe = &song->recipes[song->recipe_count++];
    added->defaults.chord = 1;
    if (!reader_name(in, reader_word(in), added->name) ||
        !reader_integer(in, reader_word(in), 4, MAX_KEYS, &added->keys)) {
        return false;
    }
    for (char *space; (space = strchr(added->name, '_'));) {
        *space = ' ';
    }
    for (const recipe *other = song->recipes; other < added; other++) {
        if (strcmp(other->name, added->name) == 0) {
            return reader_fail(in, "there is already a chart '%s'", added->name);
        }
    }
    for (char *word; (word = reader_word(in));) {
        if (!parse_option(in, word, cut(word, '='), &added->defaults)) {
            return false;
        }
    }
    return true;
}

// [+{^*]TRACK[:GAP]. The last three signs are those of the chart format's rows.
static bool parse_source(parser *p, char *word, rule *into)
{
    static const char signs[] = "+{^*";
    static const role roles[] = {ROLE_THICKEN, ROLE_ROLL, ROLE_LIFT, ROLE_MINE};
    source added = {.role = ROLE_TAP, .gap = TICKS_PER_BEAT / 4};
    const char *sign = strchr(signs, *word);
    if (sign) {
        added.role = roles[sign - signs];
        word++;
    }
    const char *gap = cut(word, ':');
    added.track = score_track(p->song, word);
    if (!added.track) {
        return reader_fail(&p->in, "there is no track '%s'", word);
    }
    if ((gap && !reader_beats(&p->in, gap, &added.gap)) ||
        !reader_check_limit(&p->in, into->source_count, MAX_SOURCES, "tracks to follow")) {
        return false;
    }
    into->sources[into->source_count++] = added;
    return true;
}

// "verse" names verse, verse2, verse3 and so on.
static bool names_section(const char *name, const section *candidate)
{
    size_t length = strlen(name);
    if (strncmp(name, candidate->name, length) != 0) {
        return false;
    }
    const char *suffix = candidate->name + length;
    return suffix[strspn(suffix, "0123456789")] == '\0';
}

static bool apply_rule(parser *p, const char *name, const rule *applied)
{
    bool found = false;
    for (int i = 0; i < p->song->section_count; i++) {
        if (names_section(name, &p->song->sections[i])) {
            p->recipe->rules[i] = *applied;
            found = true;
        }
    }
    return found || reader_fail(&p->in, "there is no section '%s'", name);
}

bool parse_follow(parser *p)
{
    char *names = reader_word(&p->in);
    if (!names) {
        return reader_fail(&p->in, "the sections to follow are missing");
    }
    rule added = p->recipe->defaults;
    for (char *word; (word = reader_word(&p->in));) {
        const char *value = cut(word, '=');
        if (!(value ? parse_option(&p->in, word, value, &added) : parse_source(p, word, &added))) {
            return false;
        }
    }
    for (char *next; names; names = next) {
        next = cut(names, ',');
        if (!apply_rule(p, names, &added)) {
            return false;
        }
    }
    return true;
}
