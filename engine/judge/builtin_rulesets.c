#include "judge/builtin_rulesets.h"

#include "base/number.h"
#include "base/text.h"
#include "judge/gauge.h"

#define MS(ms) ((int64_t)((ms)*1000 + 0.5))
#define DEFAULT_LETTERS                                                                            \
    .letter_count = 6, .letters = {{"SS", 99}, {"S", 95}, {"A", 90}, {"B", 80}, {"C", 70}, {"D", 0}}

// The life values of ITG and Quaver are those games' own. The others are ours.

nf_ruleset nf_ruleset_standard(void)
{
    return (nf_ruleset){
        .name = "standard",
        .grade_count = 5,
        .grades = {{"perfect", MS(25), .value = {100, 0.008, false}},
                   {"great", MS(50), .value = {80, 0.006, false}},
                   {"good", MS(90), .value = {50, 0, false}},
                   {"bad", MS(135), .value = {20, -0.03, true}},
                   {"miss", 0, .value = {0, -0.06, true}}},
        .choice = NF_CHOOSE_CLOSE,
        .close_us = MS(90),
        .holds = {.early_us = MS(135), .roll_gap_us = MS(350)},
        .mine_us = MS(25),
        .initial_life = 1,
        DEFAULT_LETTERS,
    };
}

// osu!mania as lazer has it. It has no mines of its own, so those are as in our rules.
static nf_ruleset osu(double od)
{
    return (nf_ruleset){
        .grade_count = 6,
        .grades = {{"perfect", MS(od <= 5 ? 22.4 - 0.6 * od : 24.9 - 1.1 * od),
                    .value = {305, 0.008, false}},
                   {"great", MS(64 - 3 * od), .value = {300, 0.006, false}},
                   {"good", MS(97 - 3 * od), .value = {200, 0.002, false}},
                   {"ok", MS(127 - 3 * od), .value = {100, 0, false}},
                   {"meh", MS(151 - 3 * od), .value = {50, -0.015, false}},
                   {"miss", MS(188 - 3 * od), .value = {0, -0.06, true}}},
        .choice = NF_CHOOSE_UNTIL_NEXT,
        .half_ms_edges = true,
        .holds = {.release_scale = 1.5, .worst_release = 4, .unreleased = 5, .regrabbed = 4},
        .mine_us = MS(25),
        .has_osu_score = true,
        .figures = NF_FIGURES_OSU,
        .initial_life = 1,
        .letter_count = 6,
        .letters = {{"SS", 100}, {"S", 95}, {"A", 90}, {"B", 80}, {"C", 70}, {"D", 0}},
        .top_letter_grades = 2,
    };
}

// Lazer with its Classic mod.
static nf_ruleset osu_classic(double od)
{
    nf_ruleset rules = osu(od);
    rules.grades[0].window_us = MS(16);
    return rules;
}

// The old client with its ScoreV2 mod.
static nf_ruleset osu_stable_v2(double od)
{
    nf_ruleset rules = osu(od);
    rules.choice = NF_CHOOSE_EARLIEST;
    rules.note_lock = true;
    rules.late_grade = 3;
    rules.holds.strict_release = true;
    rules.figures = NF_FIGURES_OSU_V2;
    return rules;
}

static nf_ruleset osu_stable(double od)
{
    nf_ruleset rules = osu_stable_v2(od);
    rules.grades[0].window_us = MS(16);
    rules.grades[0].value.points = 300;
    rules.grades[0].hold_leniency = 0.2;
    rules.grades[1].hold_leniency = 0.1;
    rules.holds.release_scale = 1;
    rules.holds.as_one = true;
    rules.figures = NF_FIGURES_OSU_V1;
    return rules;
}

static nf_ruleset etterna(int judge)
{
    static const double scales[] = {1, 0.84, 0.66, 0.5, 0.33, 0.2};
    const double s = scales[judge - 4];
    return (nf_ruleset){
        .grade_count = 6,
        .grades = {{"marvelous", MS(22.5 * s), .value = {2, 0.008, false}},
                   {"perfect", MS(45 * s), .value = {2, 0.008, false}},
                   {"great", MS(90 * s), .value = {2, 0.004, false}},
                   {"good", MS(135 * s), .value = {2, 0, true}},
                   {"bad", MS(180), .value = {2, -0.04, true}},
                   {"miss", 0, .value = {-5.5, -0.08, true}}},
        .choice = NF_CHOOSE_NEAREST,
        .holds = {.grace_us = MS(250 * s), .roll_gap_us = MS(500 * s), .next_us = MS(135)},
        .mine_us = MS(75),
        .has_extras = true,
        .dropped = {-4.5, -0.08, false},
        .mine = {-7, -0.16, false},
        .wife_scale = s,
        .figures = NF_FIGURES_ETTERNA,
        .initial_life = 0.5,
        DEFAULT_LETTERS,
    };
}

// ITGmania with the Simply Love theme.
static nf_ruleset itg(void)
{
    return (nf_ruleset){
        .grade_count = 6,
        .grades = {{"fantastic", MS(23), .value = {5, 0.008, false}},
                   {"excellent", MS(44.5), .value = {4, 0.008, false}},
                   {"great", MS(103.5), .value = {2, 0.004, false}},
                   {"decent", MS(136.5), .value = {0, 0, true}},
                   {"way off", MS(181.5), .value = {-6, -0.05, true}},
                   {"miss", 0, .value = {-12, -0.1, true}}},
        .choice = NF_CHOOSE_NEAREST_BEAT,
        .miss_after_us = MS(351.5),
        .holds = {.grace_us = MS(321.5), .roll_gap_us = MS(351.5)},
        .mine_us = MS(71.5),
        .chords_as_one = true,
        .combo_per_note = true,
        .has_extras = true,
        .kept = {5, 0.008, false},
        .dropped = {0, -0.08, false},
        .mine = {-6, -0.05, false},
        .missed_hold_is_free = true,
        .floors_at_zero = true,
        .cuts_to_hundredths = true,
        .figures = NF_FIGURES_ITG,
        .initial_life = 0.5,
        .regain_after = 5,
        .max_regain_after = 10,
        .full_gauge_loss = 0.1,
        DEFAULT_LETTERS,
    };
}

// Quaver's Standard preset, in which an okay really does cost more than a miss.
static nf_ruleset quaver(void)
{
    return (nf_ruleset){
        .grade_count = 6,
        .grades = {{"marvelous", MS(18), .value = {100, 0.005, false}},
                   {"perfect", MS(43), .value = {98.25, 0.004, false}},
                   {"great", MS(76), .value = {65, 0.002, false}},
                   {"good", MS(106), .value = {25, -0.03, false}},
                   {"okay", MS(127), .value = {-100, -0.045, false}},
                   {"miss", MS(164), .value = {-50, -0.06, true}}},
        .choice = NF_CHOOSE_EARLIEST,
        .whole_ms = true,
        .holds = {.release_scale = 1.5, .worst_release = 3, .unreleased = 3, .regrabbed = 5},
        .mine_us = MS(18),
        .figures = NF_FIGURES_QUAVER,
        .floors_at_zero = true,
        .initial_life = 1,
        .letter_count = 7,
        .letters = {{"X", 100}, {"SS", 99}, {"S", 95}, {"A", 90}, {"B", 80}, {"C", 70}, {"D", 0}},
    };
}

// A gauge that starts low, cannot run out, and must end at `clear` or more. All is in percent.
static nf_gauge groove_gauge(nf_gauge_kind kind, double clear, double bad, double poor,
                             double empty_poor)
{
    nf_gauge gauge = {.initial = 0.2,
                      .floor = 0.02,
                      .clear = clear / 100,
                      .life = {0.01, 0.01, 0.005, bad / 100, poor / 100},
                      .empty_press = empty_poor / 100,
                      .gains_by_total = true};
    memcpy(gauge.name, nf_gauge_names[kind], strlen(nf_gauge_names[kind]) + 1);
    return gauge;
}

// beatoraja's rules for seven keys, at a judge rank of 100%, with plain long notes. Rolls and the
// damage of a mine are ours.
static nf_ruleset beatoraja(void)
{
    return (nf_ruleset){
        .grade_count = 5,
        .grades = {{"pgreat", MS(20), {2, 0, false}, .release_us = MS(120)},
                   {"great", MS(60), {1, 0, false}, .release_us = MS(160)},
                   {"good", MS(150), {0, 0, false}, .release_us = MS(200)},
                   {"bad", MS(220), {0, 0, true}, .release_us = MS(220)},
                   {"poor", 0, {0, 0, true}, .release_us = 0}},
        .choice = NF_CHOOSE_COMBO,
        .close_us = MS(150),
        .late_us = MS(280),
        .scratch_us = MS(10),
        .follows_rank = true,
        .empty_press = {MS(500), MS(150), MS(160)},
        .holds = {.roll_gap_us = MS(350), .as_one = true},
        .has_extras = true,
        .mine = {0, -0.05, false},
        .figures = NF_FIGURES_BMS,
        .initial_life = 0.2,
        .gauge_count = NF_GAUGE_KINDS,
        .gauges = {groove_gauge(NF_GAUGE_ASSIST_EASY, 60, -1.5, -3, -0.5),
                   groove_gauge(NF_GAUGE_EASY, 80, -1.5, -4.5, -1),
                   groove_gauge(NF_GAUGE_NORMAL, 80, -3, -6, -2),
                   {"hard", .initial = 1, .life = {0.0015, 0.0012, 0.0003, -0.05, -0.1},
                    .empty_press = -0.05, .total_limits_gains = true, .softens_losses = true},
                   {"ex-hard", .initial = 1, .life = {0.0015, 0.0006, 0, -0.08, -0.16},
                    .empty_press = -0.08, .total_limits_gains = true}},
        DEFAULT_LETTERS,
    };
}

static bool parse_numbered_name(const char *name, const char *prefix, double low, double high,
                                double *number)
{
    return nf_starts_with_nocase(name, prefix) && nf_is_digit(name[strlen(prefix)]) &&
           nf_parse_number(name + strlen(prefix), number) && *number >= low && *number <= high;
}

static bool skip_prefix(const char **cursor, const char *prefix)
{
    const bool found = nf_starts_with_nocase(*cursor, prefix);
    *cursor += found ? strlen(prefix) : 0;
    return found;
}

static bool osu_by_name(const char *name, double chart_od, nf_ruleset *out)
{
    static const struct client {
        const char *name;
        nf_ruleset (*rules)(double od);
    } clients[] = {{"osu-stable-v2", osu_stable_v2},
                   {"osu-stable", osu_stable},
                   {"osu-classic", osu_classic},
                   {"osu", osu}};
    const struct client *client = clients;
    while (!skip_prefix(&name, client->name)) {
        if (++client == clients + NF_COUNT(clients)) {
            return false;
        }
    }
    double od = chart_od < 0 ? 8 : fmin(chart_od, 10);
    if (skip_prefix(&name, "-od") &&
        !(nf_is_digit(*name) && nf_scan_number(&name, &od) && od <= 10)) {
        return false;
    }
    const bool hard_rock = skip_prefix(&name, "-hr");
    const bool easy = !hard_rock && skip_prefix(&name, "-ez");
    if (*name) {
        return false;
    }
    *out = client->rules(od);
    // By 1.4. Rounding up keeps a window that should be a whole ms at some rate from being cut
    // short.
    for (int grade = 0; (hard_rock || easy) && grade < out->grade_count; grade++) {
        const int64_t us = out->grades[grade].window_us;
        out->grades[grade].window_us = hard_rock ? (us * 5 + 6) / 7 : us * 7 / 5;
    }
    return true;
}

bool nf_ruleset_built_in(const char *name, double chart_od, nf_ruleset *out)
{
    double number;
    if (strlen(name) >= sizeof out->name) {
        return false;
    }
    if (nf_equal_nocase(name, "standard")) {
        *out = nf_ruleset_standard();
    } else if (parse_numbered_name(name, "etterna-j", 4, 9, &number) && number == floor(number)) {
        *out = etterna((int)number);
    } else if (nf_equal_nocase(name, "itg")) {
        *out = itg();
    } else if (nf_equal_nocase(name, "quaver")) {
        *out = quaver();
    } else if (nf_equal_nocase(name, "beatoraja")) {
        *out = beatoraja();
    } else if (!osu_by_name(name, chart_od, out)) {
        return false;
    }
    for (size_t i = 0; name[i]; i++) {
        out->name[i] = nf_lower(name[i]);
    }
    return true;
}
