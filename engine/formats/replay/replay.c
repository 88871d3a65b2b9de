#include "formats/replay/replay.h"

#include "base/number.h"
#include "chart/modifiers.h"
#include "formats/ruleset/ruleset_json.h"
#include "judge/builtin_rulesets.h"
#include "judge/figures.h"
#include "judge/lamp.h"
#include "judge/osu_score.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

typedef struct hash_text {
    char text[17];
} hash_text;

static hash_text format_hash(uint64_t chart_hash)
{
    hash_text hash;
    snprintf(hash.text, sizeof hash.text, "%016" PRIx64, chart_hash);
    return hash;
}

// ---- Writing

void nf_write_hash(nf_json_writer *out, uint64_t chart_hash)
{
    nf_write_text(out, "chart_hash", format_hash(chart_hash).text);
}

void nf_write_modifiers(nf_json_writer *out, unsigned modifiers)
{
    nf_write_list(out, "modifiers", NF_ONE_LINE);
    for (int bit = 0; nf_modifier_names[bit]; bit++) {
        if (modifiers >> bit & 1) {
            nf_write_text(out, NULL, nf_modifier_names[bit]);
        }
    }
    nf_write_close(out);
}

static void write_note(nf_json_writer *out, const nf_play *play, const nf_note *note,
                       const nf_outcome *head)
{
    nf_write_object(out, NULL, NF_ONE_LINE);
    nf_write_seconds(out, "time", note->start.us);
    nf_write_integer(out, "lane", note->lane);
    nf_write_text(out, "grade", head ? play->options.rules.grades[head->grade].name : "skipped");
    if (head && head->kind == NF_HIT) {
        nf_write_number(out, "offset_ms", nf_outcome_error_ms(head, &play->options), 3);
    } else {
        nf_write_null(out, "offset_ms");
    }
    nf_write_close(out);
}

static void write_notes(nf_json_writer *out, const nf_play *play)
{
    const nf_outcomes *outcomes = nf_judge_outcomes(play->judge);
    size_t *heads = nf_alloc(play->chart->notes.count, sizeof *heads); // Outcome numbers, from 1.
    for (size_t i = 0; i < outcomes->count; i++) {
        if (outcomes->items[i].kind == NF_HIT || outcomes->items[i].kind == NF_MISSED) {
            heads[outcomes->items[i].note] = i + 1;
        }
    }
    nf_write_list(out, "notes", NF_LINE_EACH);
    for (size_t i = 0; i < play->chart->notes.count; i++) {
        const nf_note *note = &play->chart->notes.items[i];
        if (note->type != NF_MINE) {
            write_note(out, play, note, heads[i] ? &outcomes->items[heads[i] - 1] : NULL);
        }
    }
    nf_write_close(out);
    free(heads);
}

static void write_inputs(nf_json_writer *out, const nf_inputs *inputs)
{
    nf_write_list(out, "inputs", NF_LINE_EACH);
    NF_EACH (const nf_input, input, *inputs) {
        nf_write_object(out, NULL, NF_ONE_LINE);
        nf_write_seconds(out, "time", input->time_us);
        nf_write_integer(out, "lane", input->lane);
        nf_write_bool(out, "down", input->down);
        nf_write_close(out);
    }
    nf_write_close(out);
}

static void write_options(nf_json_writer *out, const nf_play_options *options)
{
    nf_write_text(out, "ruleset", options->rules.name);
    if (!nf_ruleset_built_in(options->rules.name, -1, &(nf_ruleset){0})) { // Its file may change.
        nf_ruleset_write(out, "rules", &options->rules);
    }
    nf_write_number(out, "rate", options->rate, 6);
    nf_write_modifiers(out, options->modifiers);
    nf_write_digits(out, "seed", options->seed);
    if (options->start_us > -NF_FOREVER) {
        nf_write_seconds(out, "start", options->start_us);
    }
}

static void write_figures(nf_json_writer *out, const nf_play *play)
{
    const nf_figures figures = nf_play_figures(play);
    if (figures.count == 0) {
        return;
    }
    nf_write_object(out, "figures", NF_ONE_LINE);
    for (const nf_figure *f = figures.items; f < figures.items + figures.count; f++) {
        if (f->kind == NF_FIGURE_WORD) {
            nf_write_text(out, f->key, f->shown.text);
        } else if (!isfinite(f->value)) {
            nf_write_null(out, f->key);
        } else if (f->kind == NF_FIGURE_INTEGER) {
            nf_write_integer(out, f->key, (int)f->value);
        } else {
            nf_write_number(out, f->key, f->value, 4);
        }
    }
    nf_write_close(out);
}

static void write_lamp_and_gauge(nf_json_writer *out, const nf_play *play)
{
    const nf_gauge *gauge = nf_play_gauge(play);
    nf_write_text(out, "lamp", nf_lamp_names[nf_play_lamp(play)]);
    if (gauge) {
        nf_write_object(out, "gauge", NF_ONE_LINE);
        nf_write_text(out, "name", gauge->name);
        nf_write_number(out, "percent", 100 * nf_score_life(&play->score, &play->options.rules), 4);
        nf_write_close(out);
    }
    if (play->options.rules.empty_press.early_us > 0) {
        nf_write_integer(out, "empty_poors", play->score.empty_presses);
    }
}

static void write_score(nf_json_writer *out, const nf_play *play)
{
    const nf_score *score = &play->score;
    const nf_ruleset *rules = &play->options.rules;
    nf_write_number(out, "accuracy", nf_score_accuracy(score, rules), 6);
    nf_write_text(out, "letter", nf_play_letter(play));
    write_lamp_and_gauge(out, play);
    if (rules->has_osu_score) {
        nf_write_integer(out, "score", nf_osu_score(score, rules, score->judgements));
    }
    write_figures(out, play);
    nf_write_integer(out, "max_combo", score->max_combo);
    nf_write_object(out, "counts", NF_ONE_LINE);
    for (int grade = 0; grade < rules->grade_count; grade++) {
        nf_write_integer(out, rules->grades[grade].name, score->counts[grade]);
    }
    nf_write_close(out);
    if (rules->has_extras) {
        nf_write_object(out, "extras", NF_ONE_LINE);
        nf_write_integer(out, "kept", score->kept);
        nf_write_integer(out, "dropped", score->dropped);
        nf_write_integer(out, "mines", score->mines);
        nf_write_close(out);
    }
    nf_write_number(out, "mean_ms", score->mean_ms, 4);
    nf_write_number(out, "stddev_ms", nf_score_stddev_ms(score), 4);
}

nf_text nf_report_write(const nf_play *finished, int chart_number)
{
    return nf_report_write_named(finished, chart_number, NULL);
}

nf_text nf_report_write_named(const nf_play *finished, int chart_number, const char *player)
{
    nf_json_writer out = {0};
    nf_write_object(&out, NULL, NF_LINE_EACH);
    nf_write_integer(&out, "format", NF_REPORT_FORMAT);
    if (player) {
        nf_write_text(&out, "player", player);
        nf_write_text(&out, "title", nf_chart_text(finished->chart, NF_TITLE));
        nf_write_text(&out, "artist", nf_chart_text(finished->chart, NF_ARTIST));
        nf_write_text(&out, "difficulty", nf_chart_text(finished->chart, NF_DIFFICULTY));
    }
    nf_write_integer(&out, "chart", chart_number);
    nf_write_hash(&out, nf_chart_id_of(finished->chart).hash);
    write_options(&out, &finished->options);
    write_score(&out, finished);
    write_notes(&out, finished);
    write_inputs(&out, &finished->inputs);
    nf_write_close(&out);
    return out.text;
}

// ---- Reading

// Play can start a little before a chart's first note, and end a little after its last.
#define MAX_INPUT_SECONDS ((NF_MAX_HOURS + 1) * 3600.0)

static bool read_input(nf_json *json, const cJSON *entry, nf_input *out)
{
    enum { TIME, LANE, DOWN, KEYS };
    static const char *const keys[] = {"time", "lane", "down", NULL};
    const cJSON *members[KEYS];
    double seconds;
    int lane;
    if (!nf_json_members(json, entry, keys, members)) {
        return false;
    }
    for (int key = 0; key < KEYS; key++) {
        if (!nf_json_require(json, entry, members[key], keys[key])) {
            return false;
        }
    }
    if (!nf_json_number(json, members[TIME], -MAX_INPUT_SECONDS, MAX_INPUT_SECONDS, &seconds) ||
        !nf_json_integer(json, members[LANE], 0, NF_MAX_KEYS - 1, &lane)) {
        return false;
    }
    *out = (nf_input){nf_us(seconds), (uint8_t)lane, false};
    return nf_json_bool(json, members[DOWN], &out->down);
}

static void read_inputs(nf_json *json, const cJSON *list, nf_replay *out)
{
    const cJSON *widest = list;
    bool in_order = true;
    for (const cJSON *entry = list->child; entry; entry = entry->next) {
        nf_input input = {0};
        if (!read_input(json, entry, &input)) {
            continue;
        }
        if (in_order && out->inputs.count && input.time_us < NF_LAST(out->inputs).time_us) {
            in_order = false;
            nf_json_warn(json, entry,
                         "this input is earlier than the one before it, so it counts at that one's "
                         "time; list inputs in time order");
        }
        if (input.lane > out->highest_lane) {
            out->highest_lane = input.lane;
            widest = entry;
        }
        NF_PUSH(out->inputs, input);
    }
    out->highest_lane_at = nf_source_locate(&json->source, nf_json_offset(widest));
}

enum {
    CHART,
    CHART_HASH,
    RULESET,
    RULES,
    RATE,
    START,
    MODIFIERS,
    SEED,
    PLAYER,
    TITLE,
    DIFFICULTY,
    INPUTS
};

static void read_options(nf_json *json, const cJSON **members, nf_play_options *options)
{
    const char *name;
    double start;
    if (members[RULES]) {
        nf_ruleset_read(json, members[RULES], &options->rules);
    }
    nf_json_number(json, members[RATE], NF_MIN_RATE, NF_MAX_RATE, &options->rate);
    if (nf_json_number(json, members[START], -MAX_INPUT_SECONDS, MAX_INPUT_SECONDS, &start)) {
        options->start_us = nf_us(start);
    }
    if (nf_json_text(json, members[SEED], &name) && !nf_parse_seed(name, &options->seed)) {
        nf_json_expected(json, members[SEED], "a whole number in quotes");
    }
    for (const cJSON *entry = nf_json_first(json, members[MODIFIERS]); entry; entry = entry->next) {
        int bit;
        options->modifiers |= nf_json_word(json, entry, nf_modifier_names, &bit) ? 1U << bit : 0;
    }
}

static char *read_name(nf_json *json, const cJSON *member)
{
    const char *text;
    return nf_json_text(json, member, &text) && *text ? nf_string_copy(text) : NULL;
}

static void read_replay(nf_json *json, nf_replay *out)
{
    // Those after "inputs" are results, which judging works out afresh.
    static const char *const keys[] = {
        "chart",     "chart_hash", "ruleset", "rules",      "rate",      "start",       "modifiers",
        "seed",      "player",     "title",   "difficulty", "inputs",    "artist",      "format",
        "accuracy",  "score",      "extras",  "letter",     "max_combo", "counts",      "mean_ms",
        "stddev_ms", "notes",      "figures", "lamp",       "gauge",     "empty_poors", NULL};
    const cJSON *members[NF_COUNT(keys)];
    const char *text;
    int number;
    if (!nf_json_version(json, json->root, NF_REPORT_FORMAT) ||
        !nf_json_members(json, json->root, keys, members)) {
        return;
    }
    if (cJSON_IsString(members[CHART])) {
        out->chart = nf_string_copy(members[CHART]->valuestring);
    } else if (nf_json_integer(json, members[CHART], 1, INT_MAX, &number)) {
        out->chart = nf_string_printf("%d", number);
    }
    out->chart_hash = read_name(json, members[CHART_HASH]);
    out->player = read_name(json, members[PLAYER]);
    out->title = read_name(json, members[TITLE]);
    out->difficulty = read_name(json, members[DIFFICULTY]);
    if (nf_json_text(json, members[RULESET], &text) && !members[RULES]) {
        out->ruleset = nf_string_copy(text);
    }
    read_options(json, members, &out->options);
    if (!members[INPUTS]) {
        nf_json_error(json, json->root,
                      "\"inputs\" is missing; this is not a report or a list of inputs");
    } else if (nf_json_list(json, members[INPUTS])) {
        read_inputs(json, members[INPUTS], out);
    }
}

bool nf_replay_read(const char *name, const nf_text *bytes, nf_replay *out, nf_problems *problems)
{
    *out = (nf_replay){.options = nf_play_options_default()};
    nf_json json = nf_json_open(name, bytes, problems);
    if (json.root) {
        read_replay(&json, out);
    }
    return nf_json_close(&json);
}

void nf_replay_free(nf_replay *replay)
{
    free(replay->chart);
    free(replay->ruleset);
    free(replay->player);
    free(replay->title);
    free(replay->difficulty);
    free(replay->chart_hash);
    free(replay->inputs.items);
    *replay = (nf_replay){0};
}

bool nf_replay_fits(const nf_replay *replay, const nf_chart *chart, nf_problems *problems)
{
    if (replay->chart_hash &&
        !nf_equal_nocase(replay->chart_hash, format_hash(nf_chart_id_of(chart).hash).text)) {
        nf_warn(
            problems, replay->highest_lane_at.file,
            "this was recorded on other notes than the chart now has, so the result will differ");
    }
    return replay->highest_lane < chart->keys ||
           nf_fail_at(problems, replay->highest_lane_at,
                      "lane %d does not exist; a %d-key chart has lanes 0 to %d",
                      replay->highest_lane, chart->keys, chart->keys - 1);
}
