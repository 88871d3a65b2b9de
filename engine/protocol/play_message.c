#include "protocol/play_message.h"

#include "base/number.h"
#include "formats/ruleset/ruleset_json.h"
#include "judge/builtin_rulesets.h"
#include "protocol/packed.h"

#include <inttypes.h>

enum { MAX_RULES_BYTES = 16384 };

static const nf_field chart_fields[] = {
    NF_FIELD(nf_chart_message, keys, NF_FIELD_INTEGER, 1, NF_MAX_KEYS),
    NF_FIELD(nf_chart_message, scratch_lanes, NF_FIELD_INTEGER, .high = (1 << NF_MAX_KEYS) - 1),
    NF_FIELD(nf_chart_message, notes, NF_FIELD_TEXT),
    NF_FIELD(nf_chart_message, osu_od, NF_FIELD_NUMBER, .high = 10),
    NF_FIELD(nf_chart_message, bms_judge_rank, NF_FIELD_NUMBER, .high = NF_MAX_JUDGE_RANK),
    NF_FIELD(nf_chart_message, bms_total, NF_FIELD_NUMBER, .high = NF_MAX_TOTAL),
    NF_FIELD(nf_chart_message, tempo, NF_FIELD_TEXT),
    NF_FIELD(nf_chart_message, beat_zero_us, NF_FIELD_INTEGER, -2.0 * NF_MAX_TIME_US,
             2.0 * NF_MAX_TIME_US),
    {0},
};

const nf_field nf_play_message_fields[] = {
    NF_FIELD(nf_play_message, title, NF_FIELD_LABEL),
    NF_FIELD(nf_play_message, artist, NF_FIELD_LABEL),
    NF_FIELD(nf_play_message, difficulty, NF_FIELD_LABEL),
    NF_FIELD(nf_play_message, ruleset, NF_FIELD_LABEL),
    NF_FIELD(nf_play_message, rules, NF_FIELD_TEXT),
    NF_FIELD(nf_play_message, rate, NF_FIELD_NUMBER, NF_MIN_RATE, NF_MAX_RATE),
    NF_FIELD(nf_play_message, modifiers, NF_FIELD_MODIFIERS),
    NF_FIELD(nf_play_message, seed, NF_FIELD_DIGITS),
    NF_FIELD(nf_play_message, first_us, NF_FIELD_INTEGER, -1.0 * NF_MAX_TIME_US,
             1.0 * NF_MAX_TIME_US),
    NF_FIELD(nf_play_message, chart, NF_FIELD_OBJECT, .fields = chart_fields),
    NF_FIELD(nf_play_message, inputs, NF_FIELD_TEXT),
    {0},
};

// ---- Packing

static bool is_built_in(const nf_ruleset *rules)
{
    return nf_ruleset_built_in(rules->name, -1, &(nf_ruleset){0});
}

static bool follows_od(const nf_ruleset *rules)
{
    nf_ruleset loose;
    nf_ruleset tight;
    return nf_ruleset_built_in(rules->name, 0, &loose) &&
           nf_ruleset_built_in(rules->name, 10, &tight) &&
           nf_ruleset_hit_window_us(&loose) != nf_ruleset_hit_window_us(&tight);
}

// Fills in all but the notes.
static nf_chart_message describe_chart(const nf_chart *chart, const nf_ruleset *named)
{
    enum { USUAL_OD = 8, USUAL_RANK = 100 };
    nf_ruleset rules = *named;
    nf_ruleset_built_in(named->name, -1, &rules); // The server will believe only the name.
    nf_chart_message message = {chart->keys,
                                .scratch_lanes = chart->scratch_lanes % (1U << chart->keys)};
    if (follows_od(&rules)) {
        message.osu_od = chart->osu_od < 0 ? USUAL_OD : chart->osu_od;
    }
    if (rules.follows_rank) {
        message.bms_judge_rank = chart->bms_judge_rank > 0 ? chart->bms_judge_rank : USUAL_RANK;
    }
    message.bms_total = rules.gauge_count > 0 ? chart->bms_total : 0;
    if (rules.choice == NF_CHOOSE_NEAREST_BEAT && chart->tempo.count > 0) {
        message.tempo = nf_pack_tempo(&chart->tempo);
        message.beat_zero_us = chart->offset_us - chart->notes.items[0].start.us;
    }
    return message;
}

static nf_chart_message pack_chart(const nf_chart *chart, const nf_ruleset *rules)
{
    nf_chart_message message = describe_chart(chart, rules);
    message.notes = nf_pack_notes(&chart->notes, chart->notes.items[0].start.us);
    return message;
}

static char *pack_rules(const nf_ruleset *rules)
{
    nf_json_writer out = {0};
    nf_ruleset_write(&out, NULL, rules);
    return out.text.items;
}

nf_play_message nf_play_message_of(const nf_chart *chart, const nf_play_options *options,
                                   const nf_inputs *inputs)
{
    const int64_t first_us = chart->notes.items[0].start.us;
    nf_play_message message = {
        .chart = pack_chart(chart, &options->rules),
        .rules = is_built_in(&options->rules) ? NULL : pack_rules(&options->rules),
        .rate = options->rate,
        .modifiers = options->modifiers,
        .seed = options->seed,
        .first_us = first_us,
        .inputs = inputs ? nf_pack_inputs(inputs->items, inputs->count, first_us) : NULL};
    nf_set_label(message.title, nf_chart_text(chart, NF_TITLE));
    nf_set_label(message.artist, nf_chart_text(chart, NF_ARTIST));
    nf_set_label(message.difficulty, nf_chart_text(chart, NF_DIFFICULTY));
    nf_set_label(message.ruleset, options->rules.name);
    return message;
}

void nf_play_message_free(nf_play_message *message)
{
    nf_message_free(nf_play_message_fields, message);
}

// ---- Boards

// Servers store these names, so the text that is hashed may never change.
static nf_sha256 name_chart(const nf_chart *chart, const nf_ruleset *rules)
{
    nf_chart_message m = pack_chart(chart, rules);
    char *text = nf_string_printf(
        "%" PRId64 " %" PRId64 " %s %s %s %" PRId64 "\n%s\n%s", m.keys, m.scratch_lanes,
        nf_format_decimal(m.osu_od, 6).text, nf_format_decimal(m.bms_judge_rank, 6).text,
        nf_format_decimal(m.bms_total, 6).text, m.beat_zero_us, m.tempo ? m.tempo : "", m.notes);
    const nf_sha256 name = nf_sha256_of(text);
    free(text);
    nf_message_free(chart_fields, &m);
    return name;
}

// Leaving out what a chart does not have makes it no easier.
static unsigned easier_modifiers(const nf_chart *chart, unsigned modifiers)
{
    unsigned possible = NF_EASIER_MODIFIERS & ~(unsigned)(NF_NO_HOLDS | NF_NO_MINES);
    NF_EACH (const nf_note, note, chart->notes) {
        possible |= nf_note_is_long(note) ? NF_NO_HOLDS : note->type == NF_MINE ? NF_NO_MINES : 0;
    }
    return modifiers & possible;
}

nf_board_key nf_board_key_of(const nf_chart *chart, const nf_play_options *options)
{
    const nf_ruleset *rules = &options->rules;
    nf_board_key key = {name_chart(chart, rules), .rate = round(options->rate * 1e6) / 1e6,
                        .modifiers = easier_modifiers(chart, options->modifiers)};
    char *json = is_built_in(rules) ? NULL : pack_rules(rules);
    char *name = json ? nf_string_printf("%s#%.16s", rules->name, nf_sha256_of(json).hex) : NULL;
    nf_set_label(key.ruleset, name ? name : rules->name);
    free(name);
    free(json);
    return key;
}

// ---- Unpacking

static bool unpack_rules(const nf_play_message *message, double osu_od, nf_ruleset *out,
                         nf_problems *problems)
{
    if (nf_ruleset_built_in(message->ruleset, osu_od, out)) {
        return true;
    }
    if (!message->rules || strlen(message->rules) > MAX_RULES_BYTES) {
        return nf_fail(problems, NULL, "the ruleset \"%s\" is unknown here", message->ruleset);
    }
    const nf_text text = {message->rules, strlen(message->rules), 0};
    nf_json json = nf_json_open("rules", &text, problems);
    if (json.root) {
        nf_ruleset_read(&json, json.root, out);
    }
    nf_set_label(out->name, message->ruleset); // Which is not that of a built-in one.
    return nf_json_close(&json);
}

static const char *unpack_chart(const nf_chart_message *message, int64_t first_us, nf_chart *chart)
{
    chart->keys = (int)message->keys;
    chart->scratch_lanes = (uint32_t)message->scratch_lanes % (1U << chart->keys);
    chart->osu_od = message->osu_od;
    chart->bms_judge_rank = message->bms_judge_rank;
    chart->bms_total = message->bms_total;
    chart->offset_us = first_us + message->beat_zero_us;
    const char *cause = nf_unpack_notes(message->notes, chart->keys, first_us, &chart->notes);
    if (!cause && (chart->notes.count == 0 || chart->notes.items[0].start.us != first_us)) {
        return "the chart has no note at its start";
    }
    return cause ? cause : nf_unpack_tempo(message->tempo, &chart->tempo);
}

// The rest of a play whose chart is in place.
static bool unpack_play(const nf_play_message *message, nf_received_play *out,
                        nf_problems *problems)
{
    nf_chart *chart = &out->chart;
    nf_play_options *options = &out->options;
    if (!unpack_rules(message, chart->osu_od, &options->rules, problems)) {
        return false;
    }
    const char *cause = nf_unpack_inputs(message->inputs, chart->keys,
                                         chart->notes.items[0].start.us, &out->inputs);
    if (cause) {
        return nf_fail(problems, NULL, "%s", cause);
    }
    options->rate = message->rate;
    options->modifiers = message->modifiers;
    options->seed = message->seed;
    out->board = nf_board_key_of(chart, options);
    nf_chart_modify(chart, options->modifiers, options->seed);
    return true;
}

bool nf_play_message_unpack(const nf_play_message *message, nf_received_play *out,
                            nf_problems *problems)
{
    *out = (nf_received_play){nf_chart_make(), .options = nf_play_options_default()};
    const char *cause = unpack_chart(&message->chart, message->first_us, &out->chart);
    return cause ? nf_fail(problems, NULL, "%s", cause) : unpack_play(message, out, problems);
}

bool nf_replay_message_unpack(const nf_play_message *message, const nf_chart *chart,
                              nf_received_play *out, nf_problems *problems)
{
    *out = (nf_received_play){nf_chart_copy(chart), .options = nf_play_options_default()};
    return unpack_play(message, out, problems);
}

void nf_received_play_free(nf_received_play *play)
{
    nf_chart_free(&play->chart);
    free(play->inputs.items);
    *play = (nf_received_play){0};
}
