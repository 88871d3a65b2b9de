#include "notefall/play.h"

#include "api/internal.h"
#include "files/ruleset_file.h"
#include "judge/builtin_rulesets.h"
#include "judge/play.h"
#include "os/c_locale.h"
#include "os/path.h"

NF_SAME_VALUE(NF_HIT, NOTEFALL_OUTCOME_HIT);
NF_SAME_VALUE(NF_MISSED, NOTEFALL_OUTCOME_MISSED);
NF_SAME_VALUE(NF_TAIL, NOTEFALL_OUTCOME_TAIL);
NF_SAME_VALUE(NF_SLIPPED, NOTEFALL_OUTCOME_SLIPPED);
NF_SAME_VALUE(NF_EXPLODED, NOTEFALL_OUTCOME_EXPLODED);
NF_SAME_VALUE(NF_NOTE_WAITING, NOTEFALL_STATE_WAITING);
NF_SAME_VALUE(NF_NOTE_HELD, NOTEFALL_STATE_HELD);
NF_SAME_VALUE(NF_NOTE_DONE, NOTEFALL_STATE_DONE);
NF_SAME_VALUE(NF_NOTE_PASSED, NOTEFALL_STATE_PASSED);

struct notefall_play {
    nf_play inner;
    size_t polled; // How many outcomes have been taken.
};

// A game of someone else's must not change with what is in its player's Notefall folder.
static bool load_rules(const char *name, const nf_chart *chart, nf_ruleset *out,
                       nf_problems *problems)
{
    if (nf_equal_nocase(nf_path_extension(name), "json")) {
        return nf_ruleset_load(name, chart->osu_od, out, problems);
    }
    return nf_ruleset_built_in(name, chart->osu_od, out) ||
           nf_fail(problems, NULL,
                   "there is no ruleset \"%s\"; there are " NF_RULESET_NAMES ", and .json files",
                   name);
}

static bool agree_options(const notefall_chart *chart, const char *ruleset, double rate,
                          nf_play_options *out, nf_problems *problems)
{
    if (!chart) {
        return nf_fail(problems, NULL, "there is no such chart");
    }
    if (!(rate >= NF_MIN_RATE && rate <= NF_MAX_RATE)) {
        return nf_fail(problems, NULL, "the rate must be from %g to %g, not %g", NF_MIN_RATE,
                       NF_MAX_RATE, rate);
    }
    out->rate = round(rate * 1e6) / 1e6; // As a report holds it.
    return !ruleset || load_rules(ruleset, chart->inner, &out->rules, problems);
}

notefall_play *notefall_play_create(const notefall_chart *chart, const char *ruleset, double rate,
                                    notefall_error **error)
{
    nf_locale *locale = nf_c_locale_enter();
    nf_problems problems = {0};
    nf_play_options options = nf_play_options_default();
    notefall_play *play = NULL;
    if (agree_options(chart, ruleset, rate, &options, &problems) && chart) {
        play = NF_NEW(notefall_play);
        play->inner = nf_play_start(chart->inner, &options);
    }
    nf_api_finish(play != NULL, &problems, error);
    nf_c_locale_leave(locale);
    return play;
}

void notefall_play_destroy(notefall_play *play)
{
    if (play) {
        nf_play_free(&play->inner);
        free(play);
    }
}

bool notefall_play_key(notefall_play *play, int64_t time_us, int lane, bool down)
{
    if (!nf_api_is_time(time_us) || !nf_api_is_index(lane, (size_t)play->inner.chart->keys)) {
        return false;
    }
    nf_play_key(&play->inner, (nf_input){time_us, (uint8_t)lane, down});
    return true;
}

bool notefall_play_advance(notefall_play *play, int64_t time_us)
{
    if (!nf_api_is_time(time_us)) {
        return false;
    }
    nf_play_advance(&play->inner, time_us);
    return true;
}

bool notefall_play_poll(notefall_play *play, notefall_outcome *out)
{
    const nf_outcomes *outcomes = nf_judge_outcomes(play->inner.judge);
    if (play->polled == outcomes->count) {
        return false;
    }
    const nf_outcome *next = &outcomes->items[play->polled++];
    *out = (notefall_outcome){.time_us = next->time_us,
                              .error_us = next->kind == NF_HIT ? next->error_us : 0,
                              .note = (int)next->note,
                              .lane = play->inner.chart->notes.items[next->note].lane,
                              .grade = next->grade,
                              .kind = (notefall_outcome_kind)next->kind};
    return true;
}

notefall_note_state notefall_play_note_state(const notefall_play *play, int note)
{
    return nf_api_is_index(note, play->inner.chart->notes.count)
               ? (notefall_note_state)nf_judge_note_state(play->inner.judge, (size_t)note)
               : NOTEFALL_STATE_NO_SUCH_NOTE;
}

bool notefall_play_is_finished(const notefall_play *play)
{
    return nf_judge_is_finished(play->inner.judge);
}

double notefall_play_accuracy(const notefall_play *play)
{
    return nf_play_accuracy(&play->inner);
}

const char *notefall_play_letter(const notefall_play *play)
{
    return nf_play_letter(&play->inner);
}

int notefall_play_combo(const notefall_play *play)
{
    return play->inner.score.combo;
}

int notefall_play_max_combo(const notefall_play *play)
{
    return play->inner.score.max_combo;
}

int notefall_play_grade_count(const notefall_play *play)
{
    return play->inner.options.rules.grade_count;
}

static bool is_grade(const notefall_play *play, int grade)
{
    return nf_api_is_index(grade, (size_t)notefall_play_grade_count(play));
}

const char *notefall_play_grade_name(const notefall_play *play, int grade)
{
    return is_grade(play, grade) ? play->inner.options.rules.grades[grade].name : NULL;
}

int notefall_play_grade_tally(const notefall_play *play, int grade)
{
    return is_grade(play, grade) ? play->inner.score.counts[grade] : -1;
}
