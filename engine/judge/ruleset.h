// A ruleset: the timing windows, scoring and life values that the judge and the score use. Its
// times are real time, and every window includes its edge.
#pragma once
#include "base/basics.h"

enum { NF_MAX_GRADES = 8, NF_MAX_LETTERS = 10, NF_MAX_WINDOW_MS = 2000 };

// Sizes of buffers: 32 Japanese characters, and 8 for a letter.
enum { NF_NAME_SIZE = 97, NF_LETTER_SIZE = 25 };

// What an outcome does to the score.
typedef struct nf_score_value {
    double points; // Relative to the best grade's.
    double life;   // The gauge is full at 1.
    bool breaks_combo;
} nf_score_value;

typedef struct nf_grade {
    char name[NF_NAME_SIZE];
    int64_t window_us;
    nf_score_value value;
    double hold_leniency; // The share by which the window is wider for a hold graded as one.
    int64_t
        release_us; // How early a hold graded as one may be released, if releases are not timed.
} nf_grade;

// Which of a lane's unjudged notes a press hits.
typedef enum nf_note_choice {
    NF_CHOOSE_CLOSE, // The earliest within `close_us`, else the nearest; a tie goes earlier.
    NF_CHOOSE_EARLIEST,
    NF_CHOOSE_UNTIL_NEXT, // The earliest, but a note is lost once the next is due.
    NF_CHOOSE_COMBO,      // The earliest, unless it is later than `close_us` and the next is within
                          // that.
    NF_CHOOSE_NEAREST,    // A tie goes later, and a mine can be the one chosen.
    NF_CHOOSE_NEAREST_BEAT // The same, measured in beats.
} nf_note_choice;

typedef struct nf_hold_rules {
    // Above 0, a release is graded like a press, in windows this many times as wide. The first
    // three of the rest are then unused.
    double release_scale;
    int64_t early_us;    // How long before its end a hold is safe.
    int64_t grace_us;    // How long its key may be up.
    int64_t roll_gap_us; // The longest wait between presses on a roll.
    int64_t next_us;     // During a hold, the window for a tap; 0 for the normal one.
    int worst_release;   // A release in the window is never graded below this.
    int unreleased;      // The grade for holding on too long.
    int regrabbed;       // The best grade after an early release; the miss grade forbids regrabs.
    // As in osu!stable, `release_scale` widens only the grades. A release before the plain hit
    // window still breaks the hold, and the tail is over when that window ends.
    bool strict_release;
    // A hold gets one grade: with that, from the errors of its head and its release together; where
    // releases are not timed, the worse of its head's and that of an early release.
    bool as_one;
} nf_hold_rules;

// Whose figures, such as a score or a ratio, are shown beside the accuracy. See figures.h.
typedef enum nf_figure_set {
    NF_FIGURES_NONE,
    NF_FIGURES_OSU,
    NF_FIGURES_OSU_V1,
    NF_FIGURES_OSU_V2,
    NF_FIGURES_ETTERNA,
    NF_FIGURES_ITG,
    NF_FIGURES_QUAVER,
    NF_FIGURES_BMS
} nf_figure_set;

// From easiest to hardest.
typedef enum nf_gauge_kind {
    NF_GAUGE_ASSIST_EASY,
    NF_GAUGE_EASY,
    NF_GAUGE_NORMAL,
    NF_GAUGE_HARD,
    NF_GAUGE_EX_HARD,
    NF_GAUGE_KINDS
} nf_gauge_kind;

// A life gauge as BMS has them. It is full at 1.
typedef struct nf_gauge {
    char name[16]; // One of nf_gauge_names.
    double initial;
    double floor; // Above 0, it never runs out.
    double clear; // The least that a play must end on.
    double life[NF_MAX_GRADES];
    double empty_press;
    bool gains_by_total;     // Gains are multiplied by the total over the number of notes.
    bool total_limits_gains; // They shrink if the total is low for the number of notes.
    bool softens_losses;     // The lower it is below half, the less a loss costs.
} nf_gauge;

// A press that hits nothing is an empty press (BMS's empty POOR) if it comes this near a note,
// judged or not. It costs the gauge, and nothing else.
typedef struct nf_empty_press_rules {
    int64_t early_us; // This one edge is not included.
    int64_t late_us, scratch_late_us;
} nf_empty_press_rules;

typedef struct nf_letter {
    char name[NF_LETTER_SIZE];
    double from; // Accuracy.
} nf_letter;

typedef struct nf_ruleset {
    char name[NF_NAME_SIZE];
    int grade_count;
    // Best first. The last is the miss: a press that is early by up to its window uses up the note.
    nf_grade grades[NF_MAX_GRADES];
    nf_note_choice choice;
    int64_t close_us;
    int64_t miss_after_us; // When an unhit note is declared missed, if later than it can be hit.
    bool whole_ms;         // Times are truncated to milliseconds before they are compared.
    bool half_ms_edges;    // At any rate, windows are truncated to whole ms, plus 0.5 ms.
    int late_grade;        // Above 0, a late press hits only until 1 ms before this window ends.
    // A press hits nothing until the lane's last judged note is due, nor while a hold that is not
    // being held can still be grabbed.
    bool note_lock;
    int64_t late_us;    // Above 0, the late edge of the last grade that hits.
    int64_t scratch_us; // In a scratch lane every window is this much wider.
    bool follows_rank;  // The windows are yet to be scaled by the chart's judge rank.
    nf_empty_press_rules empty_press;
    nf_hold_rules holds;
    int64_t mine_us;

    bool chords_as_one;
    bool combo_per_note; // Each note of such a chord still adds to the combo, or breaks it.
    // If set, mines and tails whose release is not judged score these values and are not counted
    // among the grades.
    bool has_extras;
    nf_score_value kept, dropped, mine;
    bool missed_hold_is_free; // `dropped` does not apply to a hold whose head was missed.
    double
        wife_scale; // Above 0, a hit is worth what Etterna's Wife3 curve says, whatever its grade.
    bool floors_at_zero, cuts_to_hundredths, has_osu_score;
    nf_figure_set figures;
    double initial_life;
    // Each loss of life adds `regain_after`, up to `max_regain_after`, to a count that every other
    // judgement lowers by one. Life is gained only when that leaves it at 0.
    int regain_after, max_regain_after;
    double full_gauge_loss; // The least that a loss costs when the gauge is full.
    // If there are any, a play is always on one of these, and not on the life values above.
    int gauge_count;
    nf_gauge gauges[NF_GAUGE_KINDS];
    // BMS's #TOTAL and the notes that share it. Each is the chart's own while it is 0.
    double total;
    int total_notes;
    int letter_count;
    nf_letter letters[NF_MAX_LETTERS]; // Best first.
    int top_letter_grades;             // A play with only the best N grades gets the first letter.
} nf_ruleset;

static inline int nf_ruleset_miss(const nf_ruleset *rules)
{
    return rules->grade_count - 1;
}

// The widest window in which a press still hits.
static inline int64_t nf_ruleset_hit_window_us(const nf_ruleset *rules)
{
    return rules->grades[rules->grade_count - 2].window_us;
}

// The latest that a press still hits.
static inline int64_t nf_ruleset_late_window_us(const nf_ruleset *rules)
{
    if (rules->late_us > 0) {
        return rules->late_us;
    }
    return rules->late_grade > 0 ? NF_MAX(rules->grades[rules->late_grade].window_us - NF_MS, 0)
                                 : nf_ruleset_hit_window_us(rules);
}

// The largest error that a hit can have outside a scratch lane, early or late.
static inline int64_t nf_ruleset_max_error_us(const nf_ruleset *rules)
{
    return NF_MAX(nf_ruleset_hit_window_us(rules), rules->late_us);
}

// The widest in which an early press does anything at all.
static inline int64_t nf_ruleset_early_window_us(const nf_ruleset *rules)
{
    return NF_MAX(nf_ruleset_hit_window_us(rules), rules->grades[rules->grade_count - 1].window_us);
}

// The grade whose window, widened `scale` times, holds this error. The miss if none does.
int nf_ruleset_grade(const nf_ruleset *rules, int64_t error_us, double scale);
// Scales the windows by a BMS judge rank, as far as NF_MAX_WINDOW_MS allows.
void nf_ruleset_apply_rank(nf_ruleset *rules, double percent);
// The same rules in song time, for music played at `rate`.
nf_ruleset nf_ruleset_at_rate(const nf_ruleset *rules, double rate);
