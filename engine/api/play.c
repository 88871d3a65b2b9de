// Running a play: keys in, outcomes and the score out.
#include "api/play_internal.h"

NF_SAME_VALUE(NF_HIT, NOTEFALL_OUTCOME_HIT);
NF_SAME_VALUE(NF_MISSED, NOTEFALL_OUTCOME_MISSED);
NF_SAME_VALUE(NF_TAIL, NOTEFALL_OUTCOME_TAIL);
NF_SAME_VALUE(NF_SLIPPED, NOTEFALL_OUTCOME_SLIPPED);
NF_SAME_VALUE(NF_EXPLODED, NOTEFALL_OUTCOME_EXPLODED);
NF_SAME_VALUE(NF_NOTE_WAITING, NOTEFALL_STATE_WAITING);
NF_SAME_VALUE(NF_NOTE_HELD, NOTEFALL_STATE_HELD);
NF_SAME_VALUE(NF_NOTE_DONE, NOTEFALL_STATE_DONE);
NF_SAME_VALUE(NF_NOTE_PASSED, NOTEFALL_STATE_PASSED);
NF_SAME_VALUE(NF_NOTE_SKIPPED, NOTEFALL_STATE_SKIPPED);

static bool is_lane(const notefall_play *play, int lane)
{
    return nf_api_is_index(lane, (size_t)play->player.play.chart->keys);
}

bool notefall_play_key(notefall_play *play, int64_t time_us, int lane, bool down)
{
    if (!nf_api_is_time(time_us) || !is_lane(play, lane) || play->player.source != NF_INPUT_LIVE) {
        return false;
    }
    play->was_ghost_tap =
        nf_play_key(&play->player.play, (nf_input){time_us, (uint8_t)lane, down}).is_ghost_tap;
    return true;
}

bool notefall_play_was_ghost_tap(const notefall_play *play)
{
    return play->was_ghost_tap;
}

bool notefall_play_is_down(const notefall_play *play, int lane)
{
    return is_lane(play, lane) && nf_judge_is_down(play->player.play.judge, lane);
}

bool notefall_play_advance(notefall_play *play, int64_t time_us)
{
    if (!nf_api_is_time(time_us)) {
        return false;
    }
    nf_player_advance(&play->player, time_us, 0);
    return true;
}

bool notefall_play_poll(notefall_play *play, notefall_outcome *out)
{
    const nf_outcomes *outcomes = nf_judge_outcomes(play->player.play.judge);
    if (play->polled == outcomes->count) {
        return false;
    }
    const nf_outcome *next = &outcomes->items[play->polled++];
    *out = (notefall_outcome){.time_us = next->time_us,
                              .error_us = next->kind == NF_HIT ? next->error_us : 0,
                              .note = (int)next->note,
                              .lane = play->player.play.chart->notes.items[next->note].lane,
                              .grade = next->grade,
                              .kind = (notefall_outcome_kind)next->kind};
    return true;
}

notefall_note_state notefall_play_note_state(const notefall_play *play, int note)
{
    return nf_api_is_index(note, play->player.play.chart->notes.count)
               ? (notefall_note_state)nf_judge_note_state(play->player.play.judge, (size_t)note)
               : NOTEFALL_STATE_NO_SUCH_NOTE;
}

bool notefall_play_is_finished(const notefall_play *play)
{
    return nf_judge_is_finished(play->player.play.judge);
}

double notefall_play_accuracy(const notefall_play *play)
{
    return nf_play_accuracy(&play->player.play);
}

const char *notefall_play_letter(const notefall_play *play)
{
    return nf_play_letter(&play->player.play);
}

int notefall_play_combo(const notefall_play *play)
{
    return play->player.play.score.combo;
}

int notefall_play_max_combo(const notefall_play *play)
{
    return play->player.play.score.max_combo;
}

double notefall_play_life(const notefall_play *play)
{
    return nf_score_life(&play->player.play.score, &play->player.play.options.rules);
}

bool notefall_play_has_failed(const notefall_play *play)
{
    return nf_play_has_failed(&play->player.play);
}

int notefall_play_grade_count(const notefall_play *play)
{
    return play->player.play.options.rules.grade_count;
}

static bool is_grade(const notefall_play *play, int grade)
{
    return nf_api_is_index(grade, (size_t)notefall_play_grade_count(play));
}

const char *notefall_play_grade_name(const notefall_play *play, int grade)
{
    return is_grade(play, grade) ? play->player.play.options.rules.grades[grade].name : NULL;
}

int notefall_play_grade_tally(const notefall_play *play, int grade)
{
    return is_grade(play, grade) ? play->player.play.score.counts[grade] : -1;
}
