#include "judge/score.h"

#include "judge/gauge.h"
#include "judge/osu_score.h"

#define EX_WINDOW_MS 15
#define LIFE_EPSILON 1e-9 // Rounding error, in a gauge that is empty or full.

double nf_outcome_error_ms(const nf_outcome *outcome, const nf_play_options *options)
{
    return outcome->error_us / options->rate / NF_MS;
}

// From 1 for a flawless hit down to -2.75, which is what Etterna gives a miss.
static double wife3(double error_ms, double scale)
{
    const double x = fabs(error_ms);
    const double zero = 65 * pow(scale, 0.75);
    if (x <= 5 * scale) {
        return 1;
    }
    if (x <= zero) {
        return erf((zero - x) / (22.7 * pow(scale, 0.75)));
    }
    return x < 180 * scale ? -2.75 * (x - zero) / (180 * scale - zero) : -2.75;
}

// What a change of life comes to, given the gauge and the losses before it.
static double adjust_life(nf_score *score, const nf_ruleset *rules, double change)
{
    if (change >= 0) {
        score->regain_wait -= score->regain_wait > 0;
        return score->regain_wait > 0 ? 0 : change;
    }
    const int longest = NF_MAX(rules->max_regain_after, rules->regain_after);
    score->regain_wait = NF_MIN(score->regain_wait + rules->regain_after, longest);
    const bool is_full = nf_score_life(score, rules) > 1 - LIFE_EPSILON;
    return is_full ? fmin(change, -rules->full_gauge_loss) : change;
}

static void change_life(nf_score *score, const nf_play_options *options, double change)
{
    const nf_ruleset *rules = &options->rules;
    const nf_gauge *gauge = nf_gauge_chosen(rules, options->modifiers);
    const double gained = gauge ? nf_gauge_step(gauge, rules, nf_score_life(score, rules), change) -
                                      rules->initial_life
                                : score->life_gained + adjust_life(score, rules, change);
    score->life_gained = NF_CLAMP(gained, -rules->initial_life, 1 - rules->initial_life);
    score->life_ran_out = score->life_ran_out || nf_score_life(score, rules) < LIFE_EPSILON;
}

static void apply(nf_score *score, const nf_play_options *options, nf_score_value value)
{
    score->points += value.points;
    score->combo = value.breaks_combo ? 0 : score->combo;
    change_life(score, options, value.life);
}

static void add_grade(nf_score *score, const nf_play_options *options, const nf_outcome *outcome,
                      nf_judged_notes chord)
{
    const nf_ruleset *rules = &options->rules;
    const double best = rules->grades[0].value.points;
    nf_score_value value = rules->grades[outcome->grade].value;
    const nf_gauge *gauge = nf_gauge_chosen(rules, options->modifiers);
    value.life = gauge ? gauge->life[outcome->grade] : value.life;
    if (rules->wife_scale > 0 && outcome->kind == NF_HIT) {
        value.points = best * wife3(nf_outcome_error_ms(outcome, options), rules->wife_scale);
    }
    score->counts[outcome->grade]++;
    score->judgements++;
    score->possible += best;
    score->combo++;
    if (rules->combo_per_note) {
        score->combo += chord.count - 1;
        score->chord_combo += chord.count - 1;
        value.breaks_combo = value.breaks_combo || chord.any_breaks_combo;
    }
    apply(score, options, value);
    score->max_combo = NF_MAX(score->max_combo, score->combo);
    if (nf_ruleset_has_osu_score(rules)) {
        nf_osu_score_add(score, rules, outcome->grade, value.points);
    }
    score->ex_hits += outcome->kind == NF_HIT && outcome->grade == 0 &&
                      fabs(nf_outcome_error_ms(outcome, options)) <= EX_WINDOW_MS;
}

static void record_milestone_or_miss(nf_score *score, const nf_play_options *options,
                                     const nf_outcome *outcome, int combo_before)
{
    const bool missed =
        outcome->grade == nf_ruleset_miss(&options->rules) || score->combo < combo_before;
    if (score->combo / NF_MILESTONE > combo_before / NF_MILESTONE) {
        score->milestone = (nf_last_event){true, outcome->time_us};
    } else if (missed && (!score->last_miss.happened ||
                          outcome->time_us - score->last_miss.us >= NF_SECOND)) {
        score->last_miss = (nf_last_event){true, outcome->time_us};
    }
}

void nf_score_add_points(nf_score *score, const nf_play_options *options, const nf_outcome *outcome,
                         nf_judged_notes chord)
{
    const int combo_before = score->combo;
    const nf_ruleset *rules = &options->rules;
    if (outcome->kind == NF_SLIPPED || outcome->awaits_tail) {
        score->combo = outcome->kind == NF_HIT ? score->combo : 0;
    } else if (rules->has_extras && outcome->kind == NF_EXPLODED) {
        score->mines++;
        apply(score, options, rules->mine);
    } else if (rules->has_extras && outcome->kind == NF_TAIL && rules->holds.release_scale == 0 &&
               !rules->holds.as_one) {
        const bool kept = outcome->grade == 0;
        ++*(kept ? &score->kept : &score->dropped);
        score->possible += rules->kept.points;
        if (!(outcome->was_never_held && rules->missed_hold_is_free)) {
            apply(score, options, kept ? rules->kept : rules->dropped);
        }
    } else {
        add_grade(score, options, outcome, chord);
    }
    record_milestone_or_miss(score, options, outcome, combo_before);
}

void nf_score_add_timing(nf_score *score, const nf_play_options *options, const nf_outcome *outcome)
{
    if (outcome->kind == NF_HIT) {
        double error_ms = nf_outcome_error_ms(outcome, options);
        double delta = error_ms - score->mean_ms;
        score->mean_ms += delta / ++score->hits;
        score->squares += delta * (error_ms - score->mean_ms);
    }
}

void nf_score_add(nf_score *score, const nf_play_options *options, const nf_outcome *outcome)
{
    nf_score_add_timing(score, options, outcome);
    nf_score_add_points(score, options, outcome, (nf_judged_notes){.count = 1});
}

void nf_score_add_empty_press(nf_score *score, const nf_play_options *options)
{
    const nf_gauge *gauge = nf_gauge_chosen(&options->rules, options->modifiers);
    score->empty_presses++;
    if (gauge) {
        change_life(score, options, gauge->empty_press);
    }
}

bool nf_score_is_full_combo(const nf_score *score)
{
    return score->judgements > 0 && score->max_combo == score->judgements + score->chord_combo;
}

double nf_score_accuracy(const nf_score *score, const nf_ruleset *rules)
{
    double percent = score->possible > 0 ? 100 * score->points / score->possible : 100;
    percent = rules->floors_at_zero ? fmax(percent, 0) : percent;
    return rules->cuts_to_hundredths ? floor(percent * 100 + 1e-7) / 100 : percent;
}

const char *nf_score_letter(const nf_score *score, const nf_ruleset *rules)
{
    int in_top_grades = 0;
    for (int grade = 0; grade < rules->top_letter_grades; grade++) {
        in_top_grades += score->counts[grade];
    }
    int letter = 0;
    while (letter + 1 < rules->letter_count && in_top_grades < score->judgements &&
           nf_score_accuracy(score, rules) < rules->letters[letter].from) {
        letter++;
    }
    return rules->letters[letter].name;
}

double nf_score_life(const nf_score *score, const nf_ruleset *rules)
{
    return rules->initial_life + score->life_gained;
}

int nf_score_life_percent(const nf_score *score, const nf_ruleset *rules)
{
    return (int)(100 * (nf_score_life(score, rules) + LIFE_EPSILON));
}

double nf_score_stddev_ms(const nf_score *score)
{
    return score->hits ? sqrt(score->squares / score->hits) : 0;
}
