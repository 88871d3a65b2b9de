#include "fuzz/invariants.h"

#include "chart/lint.h"
#include "chart/note_field.h"
#include "chart/summary.h"
#include "edit/edit_chart.h"
#include "formats/formats.h"
#include "formats/json/read.h"
#include "formats/json/write.h"
#include "formats/osu/write.h"
#include "formats/replay/replay.h"
#include "formats/stepmania/write.h"
#include "judge/autoplay.h"
#include "judge/play_analysis.h"
#include "rating/difficulty.h"

#include <stdio.h>

void invariant_failed(const char *what, const char *file, int line)
{
    fprintf(stderr, "%s:%d: invariant failed: %s\n", file, line, what);
    abort();
}

void require_explained(bool accepted, nf_problems *problems)
{
    require(accepted || problems->counts[NF_ERROR] > 0);
    nf_text shown = {0};
    NF_EACH (const nf_problem, problem, problems->list) {
        nf_problem_describe(problem, &shown);
    }
    require(!shown.items || !strchr(shown.items, '\033'));
    free(shown.items);
    nf_problems_clear(problems);
}

void require_read_back(bool accepted, const nf_text *written, nf_problems *problems)
{
    if (!accepted) {
        fputs(written->items, stderr);
        nf_problems_print(problems);
    }
    require(accepted);
    nf_problems_clear(problems);
}

// ---- Playing

static nf_play play_through(const nf_chart *chart, const nf_play_options *options,
                            const nf_inputs *inputs)
{
    nf_play play = nf_play_replay(chart, options, inputs);
    require(nf_judge_is_finished(play.judge));
    require(isfinite(nf_play_accuracy(&play)));
    require(nf_analyze_play(&play).worst_count <= NF_WORST_PASSAGES);
    return play;
}

void require_judged(const nf_chart *chart, const nf_play_options *options, const nf_inputs *inputs)
{
    nf_play play = play_through(chart, options, inputs);
    nf_text report = nf_report_write(&play, 1);
    nf_problems problems = {0};
    nf_replay replay;
    require_read_back(nf_replay_read("report.json", &report, &replay, &problems), &report,
                      &problems);
    replay.options.rules = replay.ruleset ? options->rules : replay.options.rules;
    nf_play again = play_through(chart, &replay.options, &replay.inputs);
    require(memcmp(play.score.counts, again.score.counts, sizeof play.score.counts) == 0);
    nf_play_free(&again);
    nf_replay_free(&replay);
    free(report.items);
    nf_play_free(&play);
}

static void autoplay(const nf_chart *chart)
{
    const nf_play_options options = nf_play_options_default();
    nf_inputs inputs = nf_autoplay(chart, &options);
    nf_play play = play_through(chart, &options, &inputs);
    nf_play_free(&play);
    free(inputs.items);
}

// ---- Layout

static void query_note_field(const nf_note_field *field, int64_t now_us)
{
    const nf_field_view view = {now_us, .speed = 1, .judge_y = 600, .dist = 600, .bottom = 720};
    nf_visible_note seen[64];
    size_t count = nf_note_field_notes(field, &view, seen, 24);
    count += nf_note_field_fakes(field, &view, seen + count, 8);
    count += nf_note_field_lines(field, &view, seen + count, NF_COUNT(seen) - count);
    for (size_t i = 0; i < count; i++) {
        require(isfinite(seen[i].y) && isfinite(seen[i].end_y));
    }
}

static void lay_out(const nf_chart *chart, const nf_summary *summary, bool effects)
{
    nf_note_field *field = nf_note_field_create(chart, effects);
    query_note_field(field, summary->first_us - NF_SECOND);
    query_note_field(field, (summary->first_us + summary->last_us) / 2);
    query_note_field(field, summary->last_us);
    nf_note_field_destroy(field);
}

static void check(const nf_chart *chart, int64_t music_us)
{
    nf_lint_warnings warnings = nf_lint_chart(chart, music_us);
    nf_text advice = {0};
    for (size_t i = 0; i < NF_MIN(warnings.count, 4); i++) {
        nf_lint_describe(&warnings.items[i], &advice);
    }
    free(advice.items);
    free(warnings.items);
}

// ---- Writing

void require_saved(const nf_song *song)
{
    nf_text written = nf_json_chart_write(song);
    nf_problems problems = {0};
    nf_song again = {0};
    const nf_import import = {"saved.json", &written, .problems = &problems};
    require_read_back(nf_json_chart_read(&import, &again) == NF_READ_OK, &written, &problems);
    require(again.count == song->count);
    for (size_t i = 0; i < song->count; i++) {
        const nf_chart *was = &song->items[i], *is = &again.items[i];
        const bool same = nf_chart_hash(is) == nf_chart_hash(was) &&
                          nf_chart_id_of(is).first_us == nf_chart_id_of(was).first_us;
        require_read_back(same && is->video.changes.count == was->video.changes.count, &written,
                          &problems);
    }
    nf_song_free(&again);
    free(written.items);
}

static void export_with(nf_chart_writer *write, const nf_song *song, bool must_read)
{
    nf_export out = {0};
    write(song, &out);
    NF_EACH (const nf_export_file, file, out.files) {
        nf_problems problems = {0};
        nf_song again = {0};
        const nf_import import = {file->name, &file->text, .problems = &problems};
        const bool reads = nf_format_of(file->name)->read(&import, &again) == NF_READ_OK;
        require_read_back(reads || !must_read, &file->text, &problems);
        nf_song_free(&again);
    }
    nf_export_free(&out);
}

void require_usable(const nf_song *song)
{
    enum {
        MAX_CHARTS = 3
    }; // The game plays one at a time, so a timeout over many charts is no real fault.
    enum { MAX_NOTES = 100000 };
    require(song->count > 0);
    if (song->items[0].notes.count > MAX_NOTES) {
        // One line of a Quaver map can ask for a day of mines. Each step below copes, but all of
        // them under a sanitizer come to a timeout.
        require(song->items[0].notes.count <= NF_MAX_NOTES && !nf_chart_validate(&song->items[0]));
        return;
    }
    require_saved(song);
    const nf_song some = {song->items, NF_MIN(song->count, MAX_CHARTS), 0};
    bool has_room = true; // Other formats move a note by up to 1 ms, which may be past the limit.
    NF_EACH (const nf_chart, chart, some) {
        require(chart->keys >= 1 && chart->keys <= NF_MAX_KEYS && !nf_chart_validate(chart));
        const nf_summary summary = nf_summarize(chart);
        require(isfinite(summary.min_bpm) && isfinite(summary.max_bpm));
        require(isfinite(nf_summary_notes_per_second(&summary)));
        const nf_rating rating = nf_rate_chart(chart, 1);
        require(isfinite(rating.overall));
        for (int skill = 0; skill < NF_SKILLS; skill++) {
            require(rating.skills[skill] >= 0 && rating.skills[skill] <= rating.overall);
        }
        lay_out(chart, &summary, true);
        lay_out(chart, &summary, false);
        check(chart, summary.last_us / 2);
        autoplay(chart);
        has_room &= summary.last_us < NF_MAX_TIME_US - NF_MS;
    }
    export_with(nf_osu_write, &some, true);
    export_with(nf_stepmania_write, &some, has_room);
}
