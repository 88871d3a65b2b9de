#include "cli/command.h"

#include "base/number.h"
#include "chart/summary.h"
#include "files/song_file.h"
#include "formats/text/json_writer.h"
#include "rating/difficulty.h"

static void write_rating(nf_json_writer *out, const nf_chart *chart)
{
    const nf_rating rating = nf_rate_chart(chart, 1);
    nf_write_number(out, "rating", rating.overall, 2);
    nf_write_skills(out, &rating);
}

static void write_chart(nf_json_writer *out, const nf_chart *chart)
{
    nf_write_object(out, NULL, NF_LINE_EACH);
    nf_write_text(out, "title", nf_chart_text(chart, NF_TITLE));
    nf_write_text(out, "artist", nf_chart_text(chart, NF_ARTIST));
    nf_write_text(out, "author", nf_chart_text(chart, NF_AUTHOR));
    nf_write_text(out, "difficulty", nf_chart_text(chart, NF_DIFFICULTY));
    nf_write_integer(out, "keys", chart->keys);
    write_rating(out, chart);
    nf_write_list(out, "notes", NF_LINE_EACH);
    NF_EACH (const nf_note, note, chart->notes) {
        nf_write_note(out, note, 0);
    }
    nf_write_close(out);
    nf_write_close(out);
}

static nf_text as_json(const nf_song *song)
{
    nf_json_writer out = {0};
    nf_write_object(&out, NULL, NF_LINE_EACH);
    nf_write_list(&out, "charts", NF_LINE_EACH);
    NF_EACH (const nf_chart, chart, *song) {
        write_chart(&out, chart);
    }
    nf_write_close(&out);
    nf_write_close(&out);
    return out.text;
}

static void describe_heading(nf_text *out, const nf_chart *chart, size_t number)
{
    static const struct {
        nf_chart_field field;
        const char *before, *after;
    } parts[] = {{NF_TITLE, " ", ""}, {NF_ARTIST, " by ", ""}, {NF_DIFFICULTY, " [", "]"}};
    nf_text_printf(out, "%sChart %zu:", number > 1 ? "\n" : "", number);
    for (size_t i = 0; i < NF_COUNT(parts); i++) {
        if (*nf_chart_text(chart, parts[i].field)) {
            nf_text_add(out, parts[i].before);
            nf_text_add_printable(out, nf_chart_text(chart, parts[i].field));
            nf_text_add(out, parts[i].after);
        }
    }
    nf_summary summary = nf_summarize(chart);
    nf_text_printf(out, "\n%d keys, %d notes, %.1f a second, %s long\n", chart->keys, summary.notes,
                   nf_summary_notes_per_second(&summary), nf_format_duration(summary.last_us).text);
}

static void describe_rating(nf_text *out, const nf_chart *chart)
{
    const nf_rating rating = nf_rate_chart(chart, 1);
    nf_skill patterns[2];
    const int count = nf_main_skills(&rating, patterns);
    nf_text_printf(out, "Rating %.1f", rating.overall);
    for (int i = 0; i < count; i++) {
        nf_text_printf(out, "%s%s", i == 0 ? ", mainly " : " and ", nf_skill_names[patterns[i]]);
    }
    nf_text_add(out, "\n");
}

static nf_text as_text(const nf_song *song)
{
    nf_text out = {0};
    NF_EACH (const nf_chart, chart, *song) {
        describe_heading(&out, chart, (size_t)(chart - song->items) + 1);
        describe_rating(&out, chart);
        NF_EACH (const nf_note, note, chart->notes) {
            nf_text_printf(&out, "%10.3f  lane %-2d %s", nf_seconds(note->start.us), note->lane,
                           nf_note_type_names[note->type]);
            if (nf_note_is_long(note)) {
                nf_text_printf(&out, " until %.3f", nf_seconds(note->end.us));
            }
            nf_text_add(&out, "\n");
        }
    }
    return out;
}

static bool run(const nf_arguments *arguments, nf_problems *problems)
{
    nf_song_file file;
    bool ok = nf_song_file_open(arguments->operands[0],
                                (nf_read_options){.seed = arguments->seed, .without_cues = true},
                                &file, problems) &&
              nf_print(arguments->text[NF_OPT_JSON] ? as_json(&file.song) : as_text(&file.song),
                       problems);
    nf_song_file_close(&file);
    return ok;
}

const nf_command nf_inspect_command = {
    .name = "inspect",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .optional = NF_OPT(SEED) | NF_OPT(JSON),
    .summary = "Shows a file's charts and notes.",
    .run = run,
};
