#include "formats/ruleset/ruleset_json.h"

#include "judge/builtin_rulesets.h"
#include "judge/gauge.h"

#include <stdio.h>

enum { DECIMALS = 6, MAX_FIELDS = 64 };

static const char *const choices[] = {"close",   "earliest",     "until-next", "combo",
                                      "nearest", "nearest-beat", NULL};

static const char *const figure_sets[] = {"none", "osu",    "osu-v1", "osu-v2", "etterna",
                                          "itg",  "quaver", "bms",    NULL};

// One table for each kind of object serves both reading and writing. Each ends with a NULL key.
typedef struct field {
    const char *key;
    enum { NAME, MILLISECONDS, NUMBER, INTEGER, SWITCH, CHOICE, FIGURES, VALUE, LIVES, OTHER } type;
    size_t offset;
    double low, high; // For a name, `high` is the size of its buffer.
} field;

#define TIME(key, type, member)                                                                    \
    {                                                                                              \
        key, MILLISECONDS, offsetof(type, member), 0, NF_MAX_WINDOW_MS                             \
    }
#define RULE(key, kind, member, low, high)                                                         \
    {                                                                                              \
        key, kind, offsetof(nf_ruleset, member), low, high                                         \
    }
#define VALUE_FIELDS(at)                                                                           \
    {"worth", NUMBER, (at) + offsetof(nf_score_value, points), -1e6, 1e6},                         \
        {"life", NUMBER, (at) + offsetof(nf_score_value, life), -1, 1},                            \
    {                                                                                              \
        "breaks_combo", SWITCH, (at) + offsetof(nf_score_value, breaks_combo), 0, 0                \
    }

static const field value_fields[] = {VALUE_FIELDS(0), {0}};

enum { FIRST_OPTIONAL_OF_GRADE = 5 }; // See FIRST_OPTIONAL.

static const field grade_fields[] = {
    {"name", NAME, offsetof(nf_grade, name), 0, sizeof(((nf_grade *)0)->name)},
    TIME("window_ms", nf_grade, window_us),
    VALUE_FIELDS(offsetof(nf_grade, value)),
    [FIRST_OPTIONAL_OF_GRADE] = {"hold_leniency", NUMBER, offsetof(nf_grade, hold_leniency), 0, 1},
    TIME("release_ms", nf_grade, release_us),
    {0},
};

static const field gauge_fields[] = {
    {"name", NAME, offsetof(nf_gauge, name), 0, sizeof(((nf_gauge *)0)->name)},
    {"initial", NUMBER, offsetof(nf_gauge, initial), 0.01, 1},
    {"floor", NUMBER, offsetof(nf_gauge, floor), 0, 1},
    {"clear", NUMBER, offsetof(nf_gauge, clear), 0, 1},
    {"life", LIVES, offsetof(nf_gauge, life), -1, 1},
    {"empty_press", NUMBER, offsetof(nf_gauge, empty_press), -1, 1},
    {"gains_by_total", SWITCH, offsetof(nf_gauge, gains_by_total), 0, 0},
    {"total_limits_gains", SWITCH, offsetof(nf_gauge, total_limits_gains), 0, 0},
    {"softens_losses", SWITCH, offsetof(nf_gauge, softens_losses), 0, 0},
    {0},
};

static const field letter_fields[] = {
    {"name", NAME, offsetof(nf_letter, name), 0, sizeof(((nf_letter *)0)->name)},
    {"from", NUMBER, offsetof(nf_letter, from), -1e6, 100},
    {0},
};

// Those from FIRST_OPTIONAL on came after 1.0.0. They are written only when they are in use, so
// that other rules are written as before, and the scores stored under them still match.
enum { FORMAT, BASE, GRADES, LETTERS, FIRST_OPTIONAL = 30, GAUGES = FIRST_OPTIONAL };

static const field rule_fields[] = {
    {.key = "format", .type = OTHER},
    {.key = "base", .type = OTHER},
    {.key = "grades", .type = OTHER},
    {.key = "letters", .type = OTHER},
    RULE("name", NAME, name, 0, sizeof(((nf_ruleset *)0)->name)),
    RULE("choice", CHOICE, choice, 0, 0),
    TIME("close_ms", nf_ruleset, close_us),
    TIME("miss_after_ms", nf_ruleset, miss_after_us),
    RULE("whole_ms", SWITCH, whole_ms, 0, 0),
    RULE("half_ms_edges", SWITCH, half_ms_edges, 0, 0),
    RULE("release_scale", NUMBER, holds.release_scale, 0, 4),
    RULE("worst_release", INTEGER, holds.worst_release, 0, NF_MAX_GRADES - 1),
    RULE("unreleased", INTEGER, holds.unreleased, 0, NF_MAX_GRADES - 1),
    RULE("regrabbed", INTEGER, holds.regrabbed, 0, NF_MAX_GRADES - 1),
    TIME("hold_early_ms", nf_ruleset, holds.early_us),
    TIME("hold_grace_ms", nf_ruleset, holds.grace_us),
    TIME("roll_gap_ms", nf_ruleset, holds.roll_gap_us),
    TIME("after_hold_ms", nf_ruleset, holds.next_us),
    TIME("mine_ms", nf_ruleset, mine_us),
    RULE("chords_as_one", SWITCH, chords_as_one, 0, 0),
    RULE("extras", SWITCH, has_extras, 0, 0),
    RULE("kept", VALUE, kept, 0, 0),
    RULE("dropped", VALUE, dropped, 0, 0),
    RULE("mine", VALUE, mine, 0, 0),
    RULE("wife_scale", NUMBER, wife_scale, 0, 1),
    RULE("floor_at_zero", SWITCH, floors_at_zero, 0, 0),
    RULE("cut_to_hundredths", SWITCH, cuts_to_hundredths, 0, 0),
    RULE("osu_score", SWITCH, has_osu_score, 0, 0),
    RULE("initial_life", NUMBER, initial_life, 0.01, 1),
    RULE("top_letter_grades", INTEGER, top_letter_grades, 0, NF_MAX_GRADES),
    [GAUGES] = {.key = "gauges", .type = OTHER},
    RULE("combo_per_note", SWITCH, combo_per_note, 0, 0),
    RULE("missed_hold_is_free", SWITCH, missed_hold_is_free, 0, 0),
    RULE("regain_after", INTEGER, regain_after, 0, 1000),
    RULE("max_regain_after", INTEGER, max_regain_after, 0, 1000),
    RULE("full_gauge_loss", NUMBER, full_gauge_loss, 0, 1),
    RULE("late_grade", INTEGER, late_grade, 0, NF_MAX_GRADES - 2),
    RULE("note_lock", SWITCH, note_lock, 0, 0),
    RULE("strict_release", SWITCH, holds.strict_release, 0, 0),
    RULE("holds_as_one", SWITCH, holds.as_one, 0, 0),
    TIME("late_ms", nf_ruleset, late_us),
    TIME("scratch_ms", nf_ruleset, scratch_us),
    RULE("follows_rank", SWITCH, follows_rank, 0, 0),
    TIME("empty_early_ms", nf_ruleset, empty_press.early_us),
    TIME("empty_late_ms", nf_ruleset, empty_press.late_us),
    TIME("empty_scratch_late_ms", nf_ruleset, empty_press.scratch_late_us),
    RULE("total", NUMBER, total, 0, NF_MAX_TOTAL),
    RULE("total_notes", INTEGER, total_notes, 0, NF_MAX_NOTES),
    RULE("figures", FIGURES, figures, 0, 0),
    {0},
};
_Static_assert(NF_COUNT(rule_fields) <= MAX_FIELDS, "read_object has room for every field");

// ---- Reading

static bool read_object(nf_json *json, const cJSON *object, const field *fields, void *out,
                        const cJSON **members);

// A number for each grade; those left out are 0.
static void read_lives(nf_json *json, const cJSON *list, const field *f, double *out)
{
    int grade = 0;
    for (const cJSON *node = nf_json_first(json, list); node; node = node->next, grade++) {
        double number;
        if (grade == NF_MAX_GRADES) {
            nf_json_error(json, node, "there can be no more than %d grades", NF_MAX_GRADES);
            return;
        }
        if (nf_json_number(json, node, f->low, f->high, &number)) {
            out[grade] = round(number * 1e6) / 1e6;
        }
    }
}

static void read_field(nf_json *json, const cJSON *node, const field *f, void *at)
{
    const cJSON *members[MAX_FIELDS];
    const char *text;
    double number;
    int word;
    if (f->type == NAME && nf_json_text(json, node, &text)) {
        if (snprintf(at, (size_t)f->high, "%s", text) >= (int)f->high) {
            nf_json_error(
                json, node,
                "this name is longer than the limit of %d bytes, which is %d Japanese characters",
                (int)f->high - 1, ((int)f->high - 1) / 3);
        }
    } else if (f->type == MILLISECONDS && nf_json_number(json, node, f->low, f->high, &number)) {
        *(int64_t *)at = llround(number * NF_MS);
    } else if (f->type == NUMBER && nf_json_number(json, node, f->low, f->high, &number)) {
        *(double *)at = round(number * 1e6) / 1e6; // As a report will hold it.
    } else if (f->type == INTEGER) {
        nf_json_integer(json, node, (int)f->low, (int)f->high, at);
    } else if (f->type == SWITCH) {
        nf_json_bool(json, node, at);
    } else if (f->type == CHOICE && nf_json_word(json, node, choices, &word)) {
        *(nf_note_choice *)at = (nf_note_choice)word;
    } else if (f->type == FIGURES && nf_json_word(json, node, figure_sets, &word)) {
        *(nf_figure_set *)at = (nf_figure_set)word;
    } else if (f->type == LIVES) {
        read_lives(json, node, f, at);
    } else if (f->type == VALUE) {
        read_object(json, node, value_fields, at, members);
    }
}

static bool read_object(nf_json *json, const cJSON *object, const field *fields, void *out,
                        const cJSON **members)
{
    const char *keys[MAX_FIELDS] = {0};
    for (size_t i = 0; fields[i].key; i++) {
        keys[i] = fields[i].key;
    }
    if (!nf_json_members(json, object, keys, members)) {
        return false;
    }
    for (size_t i = 0; fields[i].key; i++) {
        read_field(json, members[i], &fields[i], (char *)out + fields[i].offset);
    }
    return true;
}

// Each item's first field is its name, which it must have.
static void read_list(nf_json *json, const cJSON *list, const field *fields, void *items,
                      size_t size, int min, int max, int *count)
{
    if (!nf_json_list(json, list)) {
        return;
    }
    if (cJSON_GetArraySize(list) < min || cJSON_GetArraySize(list) > max) {
        nf_json_error(json, list, "\"%s\" must have from %d to %d entries", list->string, min, max);
        return;
    }
    *count = 0;
    for (const cJSON *entry = list->child; entry; entry = entry->next) {
        const cJSON *members[MAX_FIELDS];
        char *item = memset((char *)items + size * (size_t)(*count)++, 0, size);
        if (read_object(json, entry, fields, item, members) && !*item) {
            nf_json_error(json, entry, "\"name\" is missing here");
        }
    }
}

static void validate_rules(nf_json *json, const cJSON *error_node, const nf_ruleset *rules)
{
    const nf_hold_rules *holds = &rules->holds;
    for (int grade = 0; grade < rules->grade_count; grade++) {
        const nf_grade *g = &rules->grades[grade];
        if (grade < nf_ruleset_miss(rules) && g->window_us <= (grade ? g[-1].window_us : 0)) {
            nf_json_error(json, error_node,
                          "the window of \"%s\" must be above 0 and wider than the one before",
                          g->name);
        }
        for (const nf_grade *other = rules->grades; other < g; other++) {
            if (nf_equal_nocase(other->name, g->name)) {
                nf_json_error(json, error_node, "two grades are called \"%s\"", g->name);
            }
        }
    }
    if (rules->grades[0].value.points <= 0) {
        nf_json_error(json, error_node, "the best grade must be worth more than 0");
    }
    if (NF_MAX(NF_MAX(holds->worst_release, holds->unreleased), holds->regrabbed) >
        nf_ruleset_miss(rules)) {
        nf_json_error(
            json, error_node,
            "\"worst_release\", \"unreleased\" and \"regrabbed\" number the grades, from 0 to %d",
            nf_ruleset_miss(rules));
    }
}

static void validate_stable_rules(nf_json *json, const cJSON *object, const nf_ruleset *rules)
{
    if (rules->late_grade >= nf_ruleset_miss(rules)) {
        nf_json_error(json, object, "\"late_grade\" numbers a grade that hits, from 0 to %d",
                      nf_ruleset_miss(rules) - 1);
    }
    if (rules->holds.strict_release && rules->holds.release_scale < 1) {
        nf_json_error(json, object, "\"strict_release\" needs a \"release_scale\" of 1 or more");
    }
    const bool is_loosely_timed = rules->holds.release_scale > 0 && !rules->holds.strict_release;
    if (rules->holds.as_one && (is_loosely_timed || rules->chords_as_one)) {
        nf_json_error(json, object,
                      "\"holds_as_one\" needs \"strict_release\" if releases are timed, and cannot "
                      "go with \"chords_as_one\"");
    }
}

static void validate_bms_rules(nf_json *json, const cJSON *object, const cJSON *gauges,
                               const nf_ruleset *rules)
{
    if (rules->late_us > 0 && rules->late_us < nf_ruleset_hit_window_us(rules)) {
        nf_json_error(json, object,
                      "\"late_ms\" must be 0, or as wide as the last window that hits");
    }
    bool is_listed[NF_GAUGE_KINDS] = {0};
    for (const cJSON *entry = gauges ? gauges->child : NULL; entry; entry = entry->next) {
        int kind;
        nf_json_required(json, entry, "initial");
        if (!nf_json_word(json, nf_json_member(entry, "name"), nf_gauge_names, &kind)) {
            continue;
        }
        if (is_listed[kind]) {
            nf_json_error(json, entry, "two gauges are called \"%s\"", nf_gauge_names[kind]);
        }
        is_listed[kind] = true;
    }
}

// Scores stored by 1.0.0 hold a built-in ruleset in full, but for its figures.
static void restore_figures(const cJSON *object, nf_ruleset *rules)
{
    nf_ruleset built_in;
    if (!cJSON_GetObjectItem(object, "figures") && rules->figures == NF_FIGURES_NONE &&
        nf_ruleset_built_in(rules->name, -1, &built_in)) {
        rules->figures = built_in.figures;
    }
}

bool nf_ruleset_read(nf_json *json, const cJSON *object, nf_ruleset *out)
{
    const size_t errors = json->source.errors;
    const cJSON *base = cJSON_IsObject(object) ? cJSON_GetObjectItem(object, "base") : NULL;
    const cJSON *members[MAX_FIELDS];
    const char *name = "standard";
    *out = nf_ruleset_standard();
    if (nf_json_text(json, base, &name) && !nf_ruleset_built_in(name, -1, out)) {
        nf_json_expected(json, base, "one of " NF_RULESET_NAMES);
    }
    memset(out->name, 0, sizeof out->name);
    if (nf_json_version(json, object, NF_RULESET_FORMAT) &&
        read_object(json, object, rule_fields, out, members)) {
        read_list(json, members[GRADES], grade_fields, out->grades, sizeof(nf_grade), 2,
                  NF_MAX_GRADES, &out->grade_count);
        read_list(json, members[LETTERS], letter_fields, out->letters, sizeof(nf_letter), 1,
                  NF_MAX_LETTERS, &out->letter_count);
        read_list(json, members[GAUGES], gauge_fields, out->gauges, sizeof(nf_gauge), 0,
                  NF_GAUGE_KINDS, &out->gauge_count);
        if (json->source.errors == errors) {
            validate_rules(json, members[GRADES] ? members[GRADES] : object, out);
            validate_stable_rules(json, object, out);
            validate_bms_rules(json, object, members[GAUGES], out);
            restore_figures(object, out);
        }
    }
    return json->source.errors == errors;
}

// ---- Writing

static void write_object(nf_json_writer *out, const char *key, const field *fields,
                         const void *from);

static bool is_zero(const field *f, const void *at)
{
    if (f->type == NUMBER) {
        return *(const double *)at == 0;
    }
    if (f->type == MILLISECONDS) {
        return *(const int64_t *)at == 0;
    }
    if (f->type == FIGURES) {
        return *(const nf_figure_set *)at == NF_FIGURES_NONE;
    }
    return f->type == INTEGER ? *(const int *)at == 0 : !*(const bool *)at;
}

static void write_lives(nf_json_writer *out, const char *key, const double *lives)
{
    int count = NF_MAX_GRADES;
    while (count > 0 && lives[count - 1] == 0) {
        count--;
    }
    nf_write_list(out, key, NF_ONE_LINE);
    for (int grade = 0; grade < count; grade++) {
        nf_write_number(out, NULL, lives[grade], DECIMALS);
    }
    nf_write_close(out);
}

static void write_fields(nf_json_writer *out, const field *fields, const void *from)
{
    const int first_optional = fields == grade_fields ? FIRST_OPTIONAL_OF_GRADE : FIRST_OPTIONAL;
    for (const field *f = fields; f->key; f++) {
        const void *at = (const char *)from + f->offset;
        if (f->type == OTHER || (f - fields >= first_optional && is_zero(f, at))) {
            continue;
        }
        if (f->type == NAME || f->type == CHOICE) {
            nf_write_text(out, f->key, f->type == NAME ? at : choices[*(const nf_note_choice *)at]);
        } else if (f->type == FIGURES) {
            nf_write_text(out, f->key, figure_sets[*(const nf_figure_set *)at]);
        } else if (f->type == MILLISECONDS) {
            nf_write_number(out, f->key, (double)*(const int64_t *)at / NF_MS, 3);
        } else if (f->type == NUMBER) {
            nf_write_number(out, f->key, *(const double *)at, DECIMALS);
        } else if (f->type == INTEGER) {
            nf_write_integer(out, f->key, *(const int *)at);
        } else if (f->type == SWITCH) {
            nf_write_bool(out, f->key, *(const bool *)at);
        } else if (f->type == LIVES) {
            write_lives(out, f->key, at);
        } else if (f->type == VALUE) {
            write_object(out, f->key, value_fields, at);
        }
    }
}

static void write_object(nf_json_writer *out, const char *key, const field *fields,
                         const void *from)
{
    nf_write_object(out, key, NF_ONE_LINE);
    write_fields(out, fields, from);
    nf_write_close(out);
}

void nf_ruleset_write(nf_json_writer *out, const char *key, const nf_ruleset *rules)
{
    nf_write_object(out, key, NF_LINE_EACH);
    nf_write_integer(out, "format", NF_RULESET_FORMAT);
    nf_write_list(out, "grades", NF_LINE_EACH);
    for (int i = 0; i < rules->grade_count; i++) {
        write_object(out, NULL, grade_fields, &rules->grades[i]);
    }
    nf_write_close(out);
    write_fields(out, rule_fields, rules);
    if (rules->gauge_count > 0) {
        nf_write_list(out, "gauges", NF_LINE_EACH);
        for (int i = 0; i < rules->gauge_count; i++) {
            write_object(out, NULL, gauge_fields, &rules->gauges[i]);
        }
        nf_write_close(out);
    }
    nf_write_list(out, "letters", NF_LINE_EACH);
    for (int i = 0; i < rules->letter_count; i++) {
        write_object(out, NULL, letter_fields, &rules->letters[i]);
    }
    nf_write_close(out);
    nf_write_close(out);
}
