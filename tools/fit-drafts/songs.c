#include "songs.h"

#include "files/song_file.h"
#include "os/file.h"
#include "os/path.h"
#include "rating/difficulty.h"

#define SAME_ROW_US (15 * NF_MS)
#define LEAD_US (8 * NF_SECOND) // A longer stretch before or after a chart may have been cut.

static int by_notes(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_chart *)a)->notes.count, ((const nf_chart *)b)->notes.count);
}

static void add_charts(const char *path, nf_song *charts)
{
    nf_song file = {0};
    nf_problems ignored = {0};
    nf_song_read(path, (nf_read_options){.without_cues = true}, &file, &ignored);
    NF_EACH (nf_chart, chart, file) {
        size_t kept = 0;
        NF_EACH (const nf_note, note, chart->notes) {
            chart->notes.items[kept] = *note;
            kept += note->type != NF_MINE;
        }
        chart->notes.count = kept;
        if (chart->keys == 4 && kept >= 20 && chart->tempo.count > 0) {
            NF_PUSH(*charts, nf_chart_copy(chart));
        }
    }
    nf_problems_clear(&ignored);
    nf_song_free(&file);
}

// Games differ in their latency, and so do their charts.
static void move_to_fit(nf_song *charts, const nf_onsets *onsets)
{
    NF_ARRAY(double) times = {0};
    NF_EACH (const nf_note, note, NF_LAST(*charts).notes) {
        NF_PUSH(times, nf_seconds(note->start.us));
    }
    const double rough =
        nf_curve_best_shift(&onsets->strength, times.items, times.count, -0.07, 0.045);
    const int64_t shift_us = nf_us(nf_onsets_sharpen(onsets, times.items, times.count, rough));
    NF_EACH (nf_chart, chart, *charts) {
        chart->offset_us += shift_us;
        NF_EACH (nf_note, note, chart->notes) {
            note->start.us += shift_us;
            note->end.us += shift_us;
        }
    }
    free(times.items);
}

static answer answer_of(const nf_chart *chart, const nf_slots *slots)
{
    answer a = {.rating = nf_chart_rating(chart), .outputs = nf_alloc(slots->all.count + 1, 1)};
    const nf_note *note = chart->notes.items, *end = note + chart->notes.count;
    for (size_t i = 0; i < slots->all.count; i++) {
        const int64_t us = slots->all.items[i].at.us;
        a.first += us < chart->notes.items[0].start.us - LEAD_US;
        a.end += us < end[-1].end.us + LEAD_US;
        for (; note < end && note->start.us < us + SAME_ROW_US; note++) {
            if (note->start.us > us - SAME_ROW_US) {
                a.outputs[i] |= (a.outputs[i] ? 1 << NF_ODDS_CHORD : 1 << NF_ODDS_ROW) |
                                nf_note_is_long(note) << NF_ODDS_HOLD;
            }
        }
    }
    return a;
}

static void scale_beats(nf_beat_values *list, double factor, double value_factor)
{
    NF_EACH (nf_beat_value, entry, *list) {
        *entry = (nf_beat_value){entry->beat * factor, entry->value * value_factor};
    }
}

static nf_chart timed_as(const song *s, int kind)
{
    nf_chart chart = nf_chart_copy(&NF_LAST(s->charts));
    nf_timing *timing = &chart.timing;
    if (kind == A_BEAT_LATE) {
        timing->meters.count = 0;
        NF_PUSH(timing->meters, (nf_beat_value){1 + (double)(chart.notes.count % 3), 4});
    } else if (kind == AN_OCTAVE_OUT) {
        const double factor = timing->bpms.items[0].value > 135 ? 0.5 : 2;
        scale_beats(&timing->bpms, factor, factor);
        scale_beats(&timing->warps, factor, factor);
        scale_beats(&timing->stops, factor, 1);
        scale_beats(&timing->delays, factor, 1);
        timing->meters.count = 0;
    }
    nf_chart_build_tempo(&chart);
    return chart;
}

static void make_readings(song *s, const nf_onsets *onsets)
{
    for (int kind = 0; kind < READINGS; kind++) {
        reading *r = &s->readings[kind];
        nf_chart timed = timed_as(s, kind);
        r->music = nf_music_measure(onsets, &timed);
        NF_EACH (const nf_chart, chart, s->charts) {
            NF_PUSH(r->answers, answer_of(chart, &r->music.slots));
        }
        nf_chart_free(&timed);
    }
}

bool song_read(const char *folder, song *out, nf_problems *problems)
{
    static const char *const recordings[] = {"ogg", "opus", "mp3", "flac", "wav", NULL};
    *out = (song){.name = nf_string_copy(nf_path_name(folder))};
    nf_strings names = {0};
    nf_onsets onsets = {0};
    bool ok = nf_folder_list(folder, &names, problems);
    for (size_t i = 0; ok && i < names.count; i++) {
        char *path = nf_path_join(folder, names.items[i]);
        if (nf_word_index(nf_path_extension(path), recordings) < 0) {
            add_charts(path, &out->charts);
        } else if (onsets.length_us == 0) {
            ok = nf_onsets_read(path, NULL, &onsets, problems);
        }
        free(path);
    }
    if (ok && onsets.length_us > 0 && out->charts.count > 0) {
        NF_SORT(out->charts, by_notes);
        move_to_fit(&out->charts, &onsets);
        make_readings(out, &onsets);
    } else if (ok) {
        ok = nf_fail(problems, folder, "it needs a recording, and a chart of four keys");
    }
    nf_onsets_free(&onsets);
    nf_strings_free(&names);
    return ok;
}

void song_free(song *s)
{
    for (reading *r = s->readings; r < s->readings + READINGS; r++) {
        NF_EACH (answer, a, r->answers) {
            free(a->outputs);
        }
        free(r->answers.items);
        nf_music_free(&r->music);
    }
    nf_song_free(&s->charts);
    free(s->name);
}
