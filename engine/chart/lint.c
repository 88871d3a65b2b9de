#include "chart/lint.h"

#include "base/number.h"

// A note on the first sample may be timed this much early without a warning.
#define EARLY_GRACE_US (50 * NF_MS)

const char *const nf_lint_kind_names[] = {
    "before-music", "past-music", "too-close", "mine-too-close", "no-gap", "short-hold", NULL};

static void add(nf_lint_warnings *out, nf_lint_kind kind, const nf_note *note, int64_t amount_us)
{
    NF_PUSH(*out, (nf_lint_warning){kind, note->start.us, amount_us, note->source, note->lane,
                                    note->type});
}

// `before` is the lane's last note that is not a mine, and `mine` its last mine. Either may be
// NULL.
static void check_spacing(nf_lint_warnings *out, const nf_note *note, const nf_note *before,
                          const nf_note *mine)
{
    const int64_t spacing = before ? note->start.us - before->start.us : NF_FOREVER;
    const int64_t gap = before ? note->start.us - before->end.us : NF_FOREVER;
    const int64_t from_mine = mine ? note->start.us - mine->start.us : NF_FOREVER;
    // A lift releases the key that the previous note pressed, so it needs no gap.
    const bool needs_gap = before && (note->type != NF_LIFT || before->type == NF_LIFT);
    if (needs_gap && spacing < NF_MIN_SPACING_US) {
        add(out, note->type == NF_MINE ? NF_LINT_MINE_TOO_CLOSE : NF_LINT_TOO_CLOSE, note, spacing);
    } else if (needs_gap && gap < NF_MIN_GAP_US) {
        add(out, NF_LINT_NO_GAP, note, gap);
    } else if (note->type != NF_MINE && from_mine < NF_MIN_SPACING_US) {
        add(out, NF_LINT_MINE_TOO_CLOSE, note, from_mine);
    }
}

nf_lint_warnings nf_lint_chart(const nf_chart *chart, int64_t music_us)
{
    nf_lint_warnings out = {0};
    const nf_note *last[NF_MAX_KEYS] = {0};
    const nf_note *last_mine[NF_MAX_KEYS] = {0};
    NF_EACH (const nf_note, note, chart->notes) {
        // Cues may sound before time zero, but a music file cannot.
        if (note->start.us < -EARLY_GRACE_US && chart->cues.count == 0) {
            add(&out, NF_LINT_BEFORE_MUSIC, note, -note->start.us);
        } else if (note->end.us > music_us) {
            add(&out, NF_LINT_PAST_MUSIC, note, note->end.us - music_us);
        }
        check_spacing(&out, note, last[note->lane], last_mine[note->lane]);
        if (nf_note_is_long(note) && note->end.us - note->start.us < NF_MIN_HOLD_US) {
            add(&out, NF_LINT_SHORT_HOLD, note, note->end.us - note->start.us);
        }
        (note->type == NF_MINE ? last_mine : last)[note->lane] = note;
    }
    return out;
}

static void add_duration(nf_text *out, int64_t us)
{
    if (us >= NF_SECOND) {
        nf_text_printf(out, "%s s", nf_format_decimal(nf_seconds(us), 2).text);
    } else if (us > 0 && us < NF_MS) {
        nf_text_add(out, "under 1 ms");
    } else { // Truncated, not rounded, so that it never prints as the limit itself.
        nf_text_printf(out, "%d ms", (int)(NF_MAX(us, 0) / NF_MS));
    }
}

void nf_lint_describe(const nf_lint_warning *warning, nf_text *out)
{
    static const char *const around_amount[NF_LINT_KINDS][2] = {
        [NF_LINT_BEFORE_MUSIC] = {"comes", "before the music starts; check the offset"},
        [NF_LINT_PAST_MUSIC] = {"is", "past the end of the music; check the tempo and the audio "
                                      "file, or remove it"},
        [NF_LINT_TOO_CLOSE] = {"is", "after the last note in its lane, too close to hit; move "
                                     "it to another lane, or remove it"},
        [NF_LINT_MINE_TOO_CLOSE] = {"is", "after the last note in its lane, too close to hit "
                                          "the note and miss the mine; move the mine"},
        [NF_LINT_NO_GAP] = {"is", "after the end of a hold or roll, which must be let go "
                                  "early; leave a wider gap"},
        [NF_LINT_SHORT_HOLD] = {"is", "long, too short to see; lengthen it, or make it a tap"},
    };
    const bool describes_end =
        warning->kind == NF_LINT_PAST_MUSIC && nf_note_is_long(&(nf_note){.type = warning->type});
    nf_text_printf(out, "this %s %s ", nf_note_type_names[warning->type],
                   describes_end ? "ends" : around_amount[warning->kind][0]);
    add_duration(out, warning->amount_us);
    nf_text_printf(out, " %s", around_amount[warning->kind][1]);
}
