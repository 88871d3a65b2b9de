#include "support/timed_charts.h"

#include "chart/scroll.h"

static nf_read_result read_text(nf_chart_reader *reader, nf_import import, const char *text,
                                nf_song *song, nf_problems *problems)
{
    nf_text bytes = {0};
    nf_text_add(&bytes, text);
    import.name = "map";
    import.bytes = &bytes;
    import.problems = problems;
    nf_read_result result = reader(&import, song);
    free(bytes.items);
    return result;
}

nf_chart read_cleanly(nf_chart_reader *reader, nf_import import, const char *text)
{
    nf_song song = {0};
    nf_problems problems = {0};
    nf_read_result result = read_text(reader, import, text, &song, &problems);
    nf_text messages = take_problems(&problems);
    assert_string_equal(messages.count ? messages.items : "", "");
    free(messages.items);
    assert_true(result == NF_READ_OK && song.count == 1);
    nf_chart chart = song.items[0];
    free(song.items);
    return chart;
}

nf_chart read_with_warning(nf_chart_reader *reader, const char *text)
{
    nf_song song = {0};
    nf_problems problems = {0};
    nf_read_result result = read_text(reader, (nf_import){0}, text, &song, &problems);
    const bool warned = problems.counts[NF_WARNING] > 0 && problems.counts[NF_ERROR] == 0;
    nf_text messages = take_problems(&problems);
    if (result != NF_READ_OK || !warned) {
        fail_msg("%s\ngave: %s", text, messages.count ? messages.items : "no warning");
    }
    free(messages.items);
    nf_chart chart = song.items[0];
    free(song.items);
    return chart;
}

void assert_each_costs_nothing(nf_chart_reader *reader, const char *before,
                               const char *const *faults, size_t count, const char *after)
{
    for (size_t i = 0; i < count; i++) {
        char *text = nf_string_printf("%s%s%s", before, faults[i], after);
        nf_chart chart = read_with_warning(reader, text);
        if (chart.notes.count != 2) {
            fail_msg("%s leaves %zu notes", faults[i], chart.notes.count);
        }
        assert_note_ms(&chart.notes.items[0], NF_TAP, 0, 1000, 1000);
        assert_note_ms(&chart.notes.items[1], NF_TAP, 0, 3000, 3000);
        assert_near(scrolled_ms(&chart, 0, 0, 3000), 3000, 1e-6);
        nf_chart_free(&chart);
        free(text);
    }
}

void assert_reported(nf_chart_reader *reader, const char *text, nf_read_result result,
                     const char *message)
{
    nf_song song = {0};
    nf_problems problems = {0};
    nf_read_result got = read_text(reader, (nf_import){0}, text, &song, &problems);
    nf_text messages = take_problems(&problems);
    assert_contains(messages.count ? messages.items : "", message);
    assert_int_equal(got, result);
    free(messages.items);
    nf_song_free(&song);
}

void assert_each_reported(nf_chart_reader *reader, const report_case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        assert_reported(reader, cases[i].text, cases[i].result, cases[i].message);
    }
}

void assert_note_ms(const nf_note *note, nf_note_type type, int lane, int start_ms, int end_ms)
{
    assert_int_equal(note->start.us, start_ms * NF_MS);
    assert_int_equal(note->end.us, end_ms * NF_MS);
    assert_int_equal(note->lane, lane);
    assert_int_equal(note->type, type);
}

void assert_cue_ms(const nf_chart *chart, size_t index, const char *file, int lane, int ms,
                   double volume)
{
    assert_true(index < chart->cues.count);
    const nf_cue *cue = &chart->cues.items[index];
    assert_string_equal(chart->sounds.items[cue->sound].file, file);
    assert_int_equal(cue->lane, lane);
    assert_int_equal(cue->at.us, ms * NF_MS);
    assert_near(cue->volume, volume, 1e-6);
}

void assert_hit_sounds(const nf_chart *chart, const char *want)
{
    nf_text got = {0};
    nf_text_add(&got, "");
    NF_EACH (const nf_hit_sound, sound, chart->hit_sounds) {
        nf_text_printf(&got, "%s%d:%d:%c-%c%u@%.0f", got.count ? " " : "", (int)(sound->us / NF_MS),
                       sound->lane, "nsd"[sound->set], "nwfc"[sound->kind],
                       (unsigned)sound -> index, sound -> volume * 100);
    }
    assert_string_equal(got.items, want);
    free(got.items);
}

double scrolled_ms(const nf_chart *chart, size_t group, int from_ms, int until_ms)
{
    nf_scroll scroll = nf_scroll_build(chart, &chart->groups.items[group]);
    double seconds =
        nf_scroll_at(&scroll, until_ms * NF_MS) - nf_scroll_at(&scroll, from_ms * NF_MS);
    free(scroll.items);
    return seconds * 1000;
}

static void assert_positive(const nf_beat_values *list)
{
    NF_EACH (const nf_beat_value, entry, *list) {
        assert_true(isfinite(entry->beat) && isfinite(entry->value) && entry->value > 0);
    }
}

static void assert_valid(const nf_chart *chart)
{
    assert_in_range(chart->keys, 1, NF_MAX_KEYS);
    assert_true(llabs(chart->offset_us) <= NF_MAX_TIME_US);
    assert_positive(&chart->timing.bpms);
    assert_positive(&chart->timing.meters);
    NF_EACH (const nf_note, note, chart->notes) {
        assert_true(note->lane < chart->keys && note->group < chart->groups.count);
        assert_true(nf_note_is_long(note) == (note->end.us > note->start.us));
    }
    NF_EACH (const nf_cue, cue, chart->cues) {
        assert_true(cue->sound < chart->sounds.count && cue->volume >= 0 && cue->volume <= 1);
        assert_true(cue->lane >= NF_NO_LANE && cue->lane < chart->keys);
    }
    for (size_t i = 0; i < chart->groups.count; i++) {
        assert_true(isfinite(scrolled_ms(chart, i, -1000, 100000)));
        NF_EACH (const nf_scroll_change, change, chart->groups.items[i].scroll) {
            assert_true(isfinite(change->speed) && llabs(change->at.us) <= NF_MAX_TIME_US);
        }
        NF_EACH (const nf_zoom_change, change, chart->groups.items[i].zoom) {
            assert_true(isfinite(change->factor) && change->from.us <= change->until.us);
        }
    }
}

// Replaces a number with an extreme value, or a few characters with stray syntax.
static void damage(nf_random *random, nf_text *text)
{
    static const char *const numbers[] = {"0",   "-1",       "1e308", "-1e308", "1e-320",
                                          "NaN", "Infinity", ".inf",  "-.inf",  "86400000"};
    static const char *const marks[] = {"",  "\n", ",", ":",  "\"",  "[",   "]",
                                        "{", "- ", "*", "//", "&a ", "\xFF"};
    size_t from = (size_t)nf_random_between(random, 0, (int64_t)text->count);
    size_t length = (size_t)nf_random_between(random, 0, 3);
    const char *patch = marks[nf_random_next(random) % NF_COUNT(marks)];
    if (nf_random_between(random, 0, 3) > 0) {
        from += strcspn(text->items + from, "0123456789");
        length = strspn(text->items + from, "0123456789.");
        patch = numbers[nf_random_next(random) % NF_COUNT(numbers)];
    }
    nf_text damaged = {0};
    nf_text_add_bytes(&damaged, text->items, from);
    nf_text_add(&damaged, patch);
    nf_text_add(&damaged, text->items + NF_MIN(from + length, text->count));
    free(text->items);
    *text = damaged;
}

void assert_survives_damage(nf_chart_reader *reader, const char *text)
{
    enum { TRIALS = 5000 };
    nf_random random = {1};
    int accepted = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        nf_text damaged = {0};
        nf_text_add(&damaged, text);
        for (int i = 0; i <= trial % 6; i++) {
            damage(&random, &damaged);
        }
        nf_song song = {0};
        nf_problems problems = {0};
        bool read =
            read_text(reader, (nf_import){0}, damaged.items, &song, &problems) == NF_READ_OK;
        assert_true(read == (problems.counts[NF_ERROR] == 0));
        if (read) {
            assert_valid(&song.items[0]);
            accepted++;
        }
        nf_problems_clear(&problems);
        nf_song_free(&song);
        free(damaged.items);
    }
    assert_true(accepted > TRIALS / 10); // Otherwise too few charts were checked.
}
