#include "store/library/search.h"

#include "base/fold.h"
#include "base/number.h"
#include "os/parallel.h"
#include "store/library/collections.h"

#define SPACES " \t\n"

enum { PART_CHARTS = 12000 }; // A smaller catalog is searched by one thread.

typedef enum field_id {
    // Numbers. The first NF_SKILLS are the skills.
    RATING = NF_SKILLS,
    KEYS,
    BPM,
    LENGTH,
    NOTES,
    LONG_NOTES,
    NPS,
    LEVEL,
    ACCURACY,
    PLAYS,
    PLAYED,
    ADDED,
    LAMP,
    // Text.
    PATTERN,
    COLLECTION,
    WORDS, // Plus an nf_words_line.
} field_id;

typedef struct field {
    const char *name;
    int id;
    double unit; // What it is shown rounded to. `=` matches what is shown.
} field;

static const field fields[] = {
    {"rating", RATING, 0.1},
    {"keys", KEYS, 1},
    {"key", KEYS, 1},
    {"bpm", BPM, 1},
    {"length", LENGTH, 1},
    {"notes", NOTES, 1},
    {"ln", LONG_NOTES, 1},
    {"nps", NPS, 0.1},
    {"level", LEVEL, 0.01},
    {"accuracy", ACCURACY, 0.01},
    {"plays", PLAYS, 1},
    {"played", PLAYED, 0.001},
    {"added", ADDED, 0.001},
    {"lamp", LAMP, 1},
    {"pattern", PATTERN, 0},
    {"collection", COLLECTION, 0},
    {"title", WORDS + NF_WORDS_TITLE, 0},
    {"artist", WORDS + NF_WORDS_ARTIST, 0},
    {"author", WORDS + NF_WORDS_AUTHOR, 0},
    {"creator", WORDS + NF_WORDS_AUTHOR, 0},
    {"difficulty", WORDS + NF_WORDS_DIFFICULTY, 0},
    {"pack", WORDS + NF_WORDS_PACK, 0},
    {"genre", WORDS + NF_WORDS_GENRE, 0},
    {"source", WORDS + NF_WORDS_SOURCE, 0},
    {"tag", WORDS + NF_WORDS_TAGS, 0},
};

enum { BELOW = 1, EQUAL = 2, ABOVE = 4 };

typedef struct term {
    field field;
    unsigned accepts; // Of those three.
    char *value;
    double low, high; // The numbers that are equal: from `low`, and below `high`.
} term;

// ---- Parsing

static bool take_field(const char **at, field *out)
{
    const size_t length = strspn(*at, "abcdefghijklmnopqrstuvwxyz");
    for (size_t i = 0; i < NF_COUNT(fields) + NF_SKILLS; i++) {
        *out = i < NF_SKILLS ? (field){nf_skill_names[i], (int)i, 0.1} : fields[i - NF_SKILLS];
        if (strlen(out->name) == length && strncmp(*at, out->name, length) == 0) {
            *at += length;
            return true;
        }
    }
    return false;
}

static unsigned take_operator(const char **at)
{
    static const struct {
        const char *text;
        unsigned accepts;
    } operators[] = {{">=", ABOVE | EQUAL}, {"<=", BELOW | EQUAL}, {"!=", BELOW | ABOVE},
                     {"==", EQUAL},         {">", ABOVE},          {"<", BELOW},
                     {"=", EQUAL},          {":", EQUAL}};
    for (size_t i = 0; i < NF_COUNT(operators); i++) {
        if (strncmp(*at, operators[i].text, strlen(operators[i].text)) == 0) {
            *at += strlen(operators[i].text);
            return operators[i].accepts;
        }
    }
    return 0;
}

// Between quotes, two quotes stand for one.
static char *take_value(const char **at)
{
    const bool is_quoted = **at == '"';
    nf_text value = {0};
    do {
        const char *start = *at + is_quoted;
        const size_t length = strcspn(start, is_quoted ? "\"" : SPACES);
        *at = start + length + (is_quoted && start[length]);
        nf_text_add_bytes(&value, start, length + (is_quoted && **at == '"'));
    } while (is_quoted && **at == '"');
    return value.items;
}

// Takes "12", "12.5", "12,5", "4k", "95%" and "1:30". `=` covers all that starts with those digits.
static bool parse_number(term *t)
{
    const char *at = t->value;
    for (char *comma; (comma = strchr(t->value, ','));) {
        *comma = '.';
    }
    double number;
    double seconds = 0;
    if (!nf_scan_number(&at, &number)) {
        return false;
    }
    if (t->field.id == LENGTH && *at == ':') {
        at += at[1] ? 1 : 0;
        nf_scan_number(&at, &seconds);
        number = number * 60 + seconds;
    }
    const char *point = strchr(t->value, '.');
    const double step = pow(10, -(double)(point ? strspn(point + 1, "0123456789") : 0));
    const bool is_exact = t->accepts != EQUAL && t->accepts != (BELOW | ABOVE);
    t->low = number - (is_exact ? 1e-4 : t->field.unit / 2);
    t->high = is_exact ? number + 1e-4 : t->low + fmax(step, t->field.unit);
    return !at[strspn(at, "ks%:.")];
}

static bool parse_word(term *t, const char *const *words)
{
    const int index = nf_word_index(t->value, words);
    t->low = index;
    t->high = index + 1;
    return index >= 0;
}

static bool parse_value(term *t)
{
    if (t->field.id <= LAMP) {
        return t->field.id == LAMP ? parse_word(t, nf_lamp_names) : parse_number(t);
    }
    const bool is_equality = t->accepts == EQUAL || t->accepts == (BELOW | ABOVE);
    return is_equality && (t->field.id != PATTERN || parse_word(t, nf_skill_names));
}

// Moves past a term, if one starts here. One with no value yet is still being typed.
static bool take_term(const char **text, term *out)
{
    const char *at = *text;
    if (!take_field(&at, &out->field)) {
        return false;
    }
    at += strspn(at, SPACES);
    out->accepts = take_operator(&at);
    if (!out->accepts) {
        return false;
    }
    at += strspn(at, SPACES);
    out->value = take_value(&at);
    if (*out->value && !parse_value(out)) {
        free(out->value);
        return false;
    }
    *text = at;
    return true;
}

// ---- Matching

static double days_since(int64_t unix_time, const nf_search_context *context)
{
    return unix_time ? (double)(context->unix_time - unix_time) / NF_DAY_SECONDS : INFINITY;
}

// NAN, which matches nothing, if the chart has no such figure.
static double figure_of(const nf_catalog_chart *chart, int id, const nf_search_context *context)
{
    const nf_summary *summary = &chart->summary;
    double level = NAN;
    switch (id) {
    case RATING:
        return nf_catalog_rating(chart, context->rate).overall;
    case KEYS:
        return nf_catalog_keys(chart);
    case BPM:
        return summary->max_bpm > 0 ? summary->max_bpm * context->rate : NAN;
    case LENGTH:
        return floor(nf_seconds(summary->last_us) / context->rate);
    case NOTES:
        return summary->notes;
    case LONG_NOTES:
        return 100.0 * summary->long_notes / NF_MAX(summary->notes, 1);
    case NPS:
        return nf_summary_notes_per_second(summary) * context->rate;
    case LEVEL:
        return nf_scan_number(&(const char *){chart->level}, &level) ? level : NAN;
    case ACCURACY:
        return *chart->record.letter ? chart->record.accuracy : NAN;
    case PLAYS:
        return chart->record.plays;
    case PLAYED:
        return days_since(chart->record.last_played, context);
    case ADDED:
        return days_since(chart->added, context);
    case LAMP:
        return chart->record.lamp;
    default:
        return nf_catalog_rating(chart, context->rate).skills[id];
    }
}

static bool line_has(const char *words, int line, const char *value)
{
    for (; line > 0 && (words = strchr(words, '\n')); line--) {
        words++;
    }
    const char *found = words ? strstr(words, value) : NULL;
    return found && found < words + strcspn(words, "\n");
}

// One of BELOW, EQUAL and ABOVE, or 0.
static unsigned compare(const term *t, const nf_catalog_chart *chart,
                        const nf_search_context *context)
{
    if (t->field.id == PATTERN) {
        return nf_catalog_has_pattern(chart, (nf_skill)t->low) ? EQUAL : BELOW;
    }
    if (t->field.id >= WORDS) {
        return line_has(chart->words, t->field.id - WORDS, t->value) ? EQUAL : BELOW;
    }
    const double figure = figure_of(chart, t->field.id, context);
    return (figure < t->low) * BELOW | (figure >= t->low && figure < t->high) * EQUAL |
           (figure >= t->high) * ABOVE;
}

static void apply_collection(const nf_catalog *catalog, const term *t,
                             const nf_search_context *context, bool *matches)
{
    bool *is_in = nf_alloc(catalog->charts.count, sizeof *is_in);
    nf_chart_list charts = context->preferences ? nf_collection_charts(context->preferences,
                                                                       t->value, catalog, &(int){0})
                                                : (nf_chart_list){0};
    NF_EACH (const int, chart, charts) {
        is_in[*chart] = true;
    }
    for (size_t i = 0; i < catalog->charts.count; i++) {
        matches[i] = matches[i] && is_in[i] == (t->accepts == EQUAL);
    }
    free(charts.items);
    free(is_in);
}

typedef NF_ARRAY(term) term_list;

// A plain word is a term that accepts nothing.
static term_list parse(const char *folded)
{
    term_list terms = {0};
    for (const char *at = folded; *(at += strspn(at, SPACES));) {
        term t = {.accepts = 0};
        if (!take_term(&at, &t)) {
            t = (term){.value = nf_string_copy_bytes(at, strcspn(at, SPACES))};
            at += strlen(t.value);
        }
        NF_PUSH(terms, t);
    }
    return terms;
}

static bool is_collection(const term *t)
{
    return t->accepts && t->field.id == COLLECTION;
}

static bool passes(const term *t, const nf_catalog_chart *chart, const nf_search_context *context)
{
    if (!*t->value || is_collection(t)) {
        return true;
    }
    return t->accepts ? compare(t, chart, context) & t->accepts
                      : strstr(chart->words, t->value) != NULL;
}

typedef struct search {
    const nf_catalog *catalog;
    const nf_search_context *context;
    term_list terms;
    bool *matches;
} search;

// A large catalog does not fit the processor's cache, so each chart is visited once for all terms,
// and asked for early. Charts mostly fail as their neighbours do, so the term that last failed is
// tried first.
static void search_part(void *argument, size_t part)
{
    enum { AHEAD = 12 };
    const search *s = argument;
    const nf_catalog_chart *charts = s->catalog->charts.items;
    const size_t end = NF_MIN((part + 1) * PART_CHARTS, s->catalog->charts.count);
    size_t next = 0;
    for (size_t i = part * PART_CHARTS; i < end; i++) {
        const nf_catalog_chart *later = &charts[NF_MIN(i + AHEAD + AHEAD, end - 1)];
        __builtin_prefetch(&later->words);
        __builtin_prefetch(&later->summary.max_bpm);
        __builtin_prefetch(charts[NF_MIN(i + AHEAD, end - 1)].words);
        bool matches = s->matches[i];
        for (size_t tried = 0; matches && tried < s->terms.count; tried++) {
            matches = passes(&s->terms.items[next], &charts[i], s->context);
            next = next + matches == s->terms.count ? 0 : next + matches;
        }
        s->matches[i] = matches;
    }
}

void nf_search(const nf_catalog *catalog, const char *text, const nf_search_context *context,
               bool *matches)
{
    char *folded = nf_fold_text(text);
    const term_list terms = parse(folded);
    const size_t parts =
        terms.count > 0 ? (catalog->charts.count + PART_CHARTS - 1) / PART_CHARTS : 0;
    nf_parallel(parts, nf_processor_count(), search_part,
                &(search){catalog, context, terms, matches});
    NF_EACH (term, t, terms) {
        if (is_collection(t) && *t->value) {
            apply_collection(catalog, t, context, matches);
        }
        free(t->value);
    }
    free(terms.items);
    free(folded);
}
