#include "cli/command.h"

#include "base/number.h"
#include "chart/modifiers.h"
#include "formats/replay/replay.h"
#include "os/clock.h"
#include "store/scores/scores.h"

static nf_text as_json(const nf_saved_plays *plays)
{
    nf_json_writer out = {0};
    nf_write_object(&out, NULL, NF_LINE_EACH);
    nf_write_list(&out, "scores", NF_LINE_EACH);
    NF_EACH (const nf_saved_play, play, *plays) {
        nf_write_object(&out, NULL, NF_ONE_LINE);
        nf_write_text(&out, "title", play->title);
        nf_write_text(&out, "difficulty", play->difficulty);
        nf_write_text(&out, "ruleset", play->ruleset);
        nf_write_number(&out, "accuracy", play->accuracy, 6);
        nf_write_text(&out, "letter", play->letter);
        nf_write_integer(&out, "max_combo", play->max_combo);
        nf_write_number(&out, "rate", play->rate, 6);
        nf_write_modifiers(&out, play->modifiers);
        if (play->lamp) {
            nf_write_text(&out, "lamp", nf_lamp_names[play->lamp]);
        }
        nf_write_bool(&out, "imported", play->is_imported);
        if (play->is_imported) {
            nf_write_text(&out, "player", play->player);
        }
        nf_write_hash(&out, play->chart_hash);
        nf_write_integer(&out, "unix_time", play->unix_time);
        nf_write_close(&out);
    }
    nf_write_close(&out);
    nf_write_close(&out);
    return out.text;
}

static nf_text as_text(const nf_saved_plays *plays)
{
    nf_text out = {0};
    NF_EACH (const nf_saved_play, play, *plays) {
        char *line = nf_string_printf("%s %8s %-2s  %s [%s], %s rules at %gx",
                                      nf_format_date(play->unix_time).text,
                                      nf_format_accuracy(play->accuracy).text, play->letter,
                                      play->title, play->difficulty, play->ruleset, play->rate);
        nf_text_add_printable(&out, line);
        for (int bit = 0; nf_modifier_names[bit]; bit++) {
            if (play->modifiers >> bit & 1) {
                nf_text_printf(&out, ", %s", nf_modifier_names[bit]);
            }
        }
        nf_text_add(&out, play->is_imported ? ", imported\n" : "\n");
        free(line);
    }
    return out;
}

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    const char *home = arguments->home;
    const nf_player_db db = nf_scores_db(home);
    nf_saved_plays plays = {0};
    const bool is_whole = nf_scores_check_and_list(&db, &plays, problems);
    const bool ok =
        (is_whole || plays.count > 0) &&
        nf_print(arguments->text[NF_OPT_JSON] ? as_json(&plays) : as_text(&plays), problems);
    free(plays.items);
    return ok && is_whole;
}

const nf_command nf_scores_command = {
    .name = "scores",
    .operands = "",
    .optional = NF_OPT(JSON),
    .summary = "Lists saved plays, newest first.",
    .run = run,
};
