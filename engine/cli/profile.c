#include "cli/command.h"

#include "formats/replay/replay.h"
#include "os/clock.h"
#include "store/library/index.h"
#include "store/library/records.h"
#include "store/profile/stats_cache.h"
#include "store/profile/suggestions.h"

enum { TOP_PLAYS_PRINTED = 10 };

typedef struct report {
    const char *player;
    nf_profile profile;
    nf_catalog *catalog;
    nf_suggestions suggestions;
} report;

// ---- JSON

static void write_totals(nf_json_writer *out, const nf_totals *totals)
{
    nf_write_integer(out, "plays", totals->plays);
    nf_write_number(out, "seconds", totals->seconds, 0);
    nf_write_number(out, "notes", totals->notes.notes, 0);
}

static void write_losses(nf_json_writer *out, const char *key, const nf_loss *losses,
                         const char *const *names, int count)
{
    int ranked[NF_FINGERS];
    nf_write_list(out, key, NF_LINE_EACH);
    count = nf_rank_losses(losses, count, ranked);
    for (int i = 0; i < count; i++) {
        const nf_loss loss = losses[ranked[i]];
        nf_write_object(out, NULL, NF_ONE_LINE);
        nf_write_text(out, "name", names[ranked[i]]);
        nf_write_number(out, "notes", loss.tally.notes, 0);
        nf_write_number(out, "accuracy", nf_tally_accuracy(loss.tally), 2);
        nf_write_number(out, "difference", nf_loss_difference(loss), 2);
        nf_write_close(out);
    }
    nf_write_close(out);
}

static void write_top_plays(nf_json_writer *out, const nf_profile *profile)
{
    nf_write_list(out, "top_plays", NF_LINE_EACH);
    NF_EACH (const nf_top_play, top, profile->top_plays) {
        nf_write_object(out, NULL, NF_ONE_LINE);
        nf_write_text(out, "title", top->play.title);
        nf_write_text(out, "difficulty", top->play.difficulty);
        nf_write_number(out, "worth", top->worth, 2);
        nf_write_number(out, "accuracy", top->accuracy, 2);
        nf_write_number(out, "rate", top->play.rate, 6);
        nf_write_hash(out, top->play.chart_hash);
        nf_write_integer(out, "unix_time", top->play.unix_time);
        nf_write_close(out);
    }
    nf_write_close(out);
}

static void write_history(nf_json_writer *out, const nf_profile *profile)
{
    nf_write_list(out, "history", NF_LINE_EACH);
    NF_EACH (const nf_rating_point, point, profile->history) {
        nf_write_object(out, NULL, NF_ONE_LINE);
        nf_write_integer(out, "unix_time", point->unix_time);
        nf_write_number(out, "rating", point->overall, 2);
        nf_write_close(out);
    }
    nf_write_close(out);
}

static void write_suggestions(nf_json_writer *out, const report *r)
{
    nf_write_list(out, "suggestions", NF_LINE_EACH);
    for (int i = 0; i < r->suggestions.count; i++) {
        const nf_suggestion *suggestion = &r->suggestions.items[i];
        const nf_catalog_chart *chart = &r->catalog->charts.items[suggestion->chart];
        nf_write_object(out, NULL, NF_ONE_LINE);
        nf_write_text(out, "title", chart->title);
        nf_write_text(out, "difficulty", chart->difficulty);
        nf_write_text(out, "path", chart->path);
        nf_write_integer(out, "chart", chart->number);
        nf_write_text(out, "skill", nf_skill_names[suggestion->skill]);
        nf_write_number(out, "rate", suggestion->rate, 2);
        nf_write_bool(out, "mirror", suggestion->mirror);
        nf_write_number(out, "rating", suggestion->rating, 2);
        nf_write_close(out);
    }
    nf_write_close(out);
}

static nf_text as_json(const report *r)
{
    const nf_profile *profile = &r->profile;
    nf_json_writer out = {0};
    nf_write_object(&out, NULL, NF_LINE_EACH);
    nf_write_text(&out, "player", r->player);
    nf_write_number(&out, "rating", profile->rating.overall, 2);
    nf_write_skills(&out, &profile->rating);
    write_totals(&out, &profile->all);
    nf_write_object(&out, "today", NF_ONE_LINE);
    write_totals(&out, &profile->today);
    nf_write_number(&out, "gain", profile->rating.overall - profile->rating_before_today, 2);
    nf_write_close(&out);
    write_top_plays(&out, profile);
    write_history(&out, profile);
    write_losses(&out, "patterns", profile->patterns, nf_skill_names, NF_SKILLS);
    write_losses(&out, "fingers", profile->fingers, nf_finger_names, NF_FINGERS);
    write_suggestions(&out, r);
    nf_write_close(&out);
    return out.text;
}

// ---- Text

static void add_chart_name(nf_text *out, const char *title, const char *difficulty)
{
    nf_text_add_printable(out, title);
    nf_text_add(out, " [");
    nf_text_add_printable(out, difficulty);
    nf_text_add(out, "]\n");
}

static void describe_losses(nf_text *out, const char *heading, const nf_loss *losses,
                            const char *const *names, int count)
{
    int ranked[NF_FINGERS];
    count = nf_rank_losses(losses, count, ranked);
    if (count > 0) {
        nf_text_printf(out, "\n%s, against your accuracy in the same plays\n", heading);
    }
    for (int i = 0; i < count; i++) {
        nf_text_printf(out, "%+6.1f%%  %s\n", nf_loss_difference(losses[ranked[i]]),
                       names[ranked[i]]);
    }
}

static void describe_suggestions(nf_text *out, const report *r)
{
    nf_text_add(out, r->suggestions.count > 0 ? "\nPlay next\n" : "");
    for (int i = 0; i < r->suggestions.count; i++) {
        const nf_suggestion *suggestion = &r->suggestions.items[i];
        const nf_catalog_chart *chart = &r->catalog->charts.items[suggestion->chart];
        nf_text_printf(out, "%7.2f  %s at %gx%s: ", suggestion->rating,
                       nf_skill_names[suggestion->skill], suggestion->rate,
                       suggestion->mirror ? ", mirrored" : "");
        add_chart_name(out, chart->title, chart->difficulty);
    }
}

static nf_text as_text(const report *r)
{
    const nf_profile *profile = &r->profile;
    nf_text out = {0};
    nf_text_add_printable(&out, r->player);
    nf_text_printf(
        &out, "\nPlays: %d, in %s. Today: %d, in %s, with the rating %+.2f\n\n%7.2f  overall\n",
        profile->all.plays, nf_format_duration(nf_us(profile->all.seconds)).text,
        profile->today.plays, nf_format_duration(nf_us(profile->today.seconds)).text,
        profile->rating.overall - profile->rating_before_today, profile->rating.overall);
    for (int skill = 0; skill < NF_SKILLS; skill++) {
        nf_text_printf(&out, "%7.2f  %s\n", profile->rating.skills[skill], nf_skill_names[skill]);
    }
    nf_text_add(&out, profile->top_plays.count > 0 ? "\nTop plays\n" : "");
    for (size_t i = 0; i < NF_MIN(profile->top_plays.count, TOP_PLAYS_PRINTED); i++) {
        const nf_top_play *top = &profile->top_plays.items[i];
        nf_text_printf(&out, "%7.2f  %s at %gx: ", top->worth,
                       nf_format_accuracy(top->accuracy).text, top->play.rate);
        add_chart_name(&out, top->play.title, top->play.difficulty);
    }
    describe_losses(&out, "Patterns", profile->patterns, nf_skill_names, NF_SKILLS);
    describe_losses(&out, "Fingers", profile->fingers, nf_finger_names, NF_FINGERS);
    describe_suggestions(&out, r);
    return out;
}

// ---- The command

// Suggestions come from the library as it was last scanned.
static void suggest(report *r, const char *home, const nf_saved_plays *plays, nf_problems *problems)
{
    const nf_player_db library_db = nf_library_db(home);
    nf_db *index = nf_index_open(home, problems);
    r->catalog = nf_catalog_load(index, &library_db, problems);
    nf_db_close(index);
    if (r->catalog) {
        nf_catalog_mark_records(r->catalog, plays, "");
        r->suggestions = nf_suggest_charts(&r->profile, r->catalog, nf_unix_time());
    }
}

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    const char *home = arguments->home;
    const nf_player_db db = nf_scores_db(home);
    nf_saved_plays plays = {0};
    bool ok = nf_scores_check_and_list(&db, &plays, problems);
    if (ok) {
        nf_preferences *preferences = nf_preferences_open(home, problems);
        nf_saved_plays_mark_own(&plays, nf_preferences_player(preferences));
        nf_play_stats *stats = nf_load_play_stats(home, &plays, &(nf_progress){0}, problems);
        report r = {nf_preferences_player(preferences),
                    .profile = nf_profile_of(&plays, stats, nf_unix_time())};
        suggest(&r, home, &plays, problems);
        ok = nf_print(arguments->text[NF_OPT_JSON] ? as_json(&r) : as_text(&r), problems);
        nf_catalog_free(r.catalog);
        nf_profile_free(&r.profile);
        free(stats);
        nf_preferences_close(preferences, problems);
    }
    free(plays.items);
    return ok && problems->counts[NF_ERROR] == 0;
}

const nf_command nf_profile_command = {
    .name = "profile",
    .operands = "",
    .optional = NF_OPT(JSON),
    .summary = "Shows your skill ratings, top plays and weak spots, and what to play next.",
    .run = run,
};
