#include "support/random_edits.h"

#include "base/hash.h"
#include "chart/beat_grid.h"
#include "edit/selection.h"
#include "formats/json/read.h"
#include "formats/json/write.h"

const char *const rich_song_json =
    "{'title': 'Rich', 'audio': 'a.wav', 'offset': 0.25, '$mine': {'a': [1, 2]},"
    " 'bpm': [{'beat': 0, 'bpm': 133}, {'beat': 16, 'bpm': 171.5}], 'stops': [{'beat': 8, "
    "'seconds': 0.3}],"
    " 'charts': [{'difficulty': 'One', 'scroll': [{'beat': 4, 'speed': 2}], 'zoom': [{'beat': 6, "
    "'factor': 2, 'length': 1}],"
    "  'notes': [{'beat': 1, 'lane': 0, '$why': 'first'}, {'beat': '4 1/3', 'lane': 1, 'length': "
    "2},"
    "   {'time': 5.01, 'lane': 2, 'length': 0.4}, {'beat': 20, 'lane': 3, 'type': 'mine'}],"
    "  'fakes': [{'beat': 3, 'lane': 0}]},"
    " {'difficulty': 'Two', 'keys': 7, 'notes': [{'beat': 2, 'lane': 6}, {'time': 3, 'lane': "
    "6}]}]}";

nf_song rich_song(void)
{
    nf_text text = json_text(rich_song_json);
    nf_problems problems = {0};
    nf_song song = {0};
    assert_int_equal(
        nf_json_chart_read(&(nf_import){.name = "c.json", .bytes = &text, .problems = &problems},
                           &song),
        NF_READ_OK);
    nf_problems_clear(&problems);
    free(text.items);
    return song;
}

static nf_moment random_moment(nf_random *random, const nf_chart *chart)
{
    const int snap = nf_snaps[nf_random_between(random, 0, NF_SNAPS - 1)];
    return nf_random_between(random, 0, 9)
               ? nf_grid_moment(chart,
                                (double)nf_random_between(random, 0, 64 * (int64_t)snap) / snap)
               : nf_moment_at(nf_random_between(random, 0, 30 * NF_SECOND));
}

static void fill_notes(nf_random *random, const nf_chart *chart, nf_edit *edit)
{
    const int64_t how = nf_random_between(random, 0, 9);
    NF_EACH (const nf_note, note, chart->notes) {
        if (how < 4 && nf_random_between(random, 0, 7) == 0) {
            NF_PUSH(edit->removed, *note);
        }
    }
    if (how == 0) {
        edit->added = nf_notes_mirrored(chart, &edit->removed);
    } else if (how == 1) {
        edit->added = nf_notes_resnapped(chart, &edit->removed, 3, &(size_t){0});
    } else if (how == 2) {
        edit->added =
            nf_notes_moved(chart, &edit->removed, (int)nf_random_between(random, -1, 1), 1.0 / 3);
    } else if (how > 3) {
        nf_note note = {.start = random_moment(random, chart),
                        .lane = (uint8_t)nf_random_between(random, 0, chart->keys - 1),
                        .type = (uint8_t)nf_random_between(random, NF_TAP, NF_LIFT)};
        note.end = isnan(note.start.beat) ? nf_moment_at(note.start.us + 300 * NF_MS)
                                          : nf_grid_moment(chart, note.start.beat + 0.5);
        NF_PUSH(edit->added, note);
    }
}

static void fill_passage(nf_random *random, const nf_chart *chart, nf_edit *edit)
{
    const double beats = (double)nf_random_between(random, 0, 8);
    edit->until =
        beats > 0 ? nf_grid_moment(chart, nf_grid_beat(chart, edit->at) + beats) : edit->at;
    edit->end_value = 2;
    edit->snap = 3;
    if (edit->kind == NF_EDIT_MOVE_BEAT || edit->kind == NF_EDIT_STRETCH_BEATS) {
        edit->value = nf_seconds(edit->at.us + nf_random_between(random, -99999, 99999));
    } else if (edit->kind == NF_EDIT_TIMING) {
        NF_PUSH(edit->timing.bpms, (nf_beat_value){0, 130 + beats});
        NF_PUSH(edit->timing.stops, (nf_beat_value){beats, 0.25});
    }
}

nf_edit random_edit(nf_random *random, const nf_song *song)
{
    static const char *const texts[] = {"", "plain", "\"quoted\"\\\n\t%s", "夜に駆ける"};
    static const double values[] = {NAN, 0.001, 0.5, 1, 3, 5, 9, 97.3, 240, -2, 1e5};
    const int64_t kind = nf_random_between(random, -NF_EDIT_REDO, NF_EDIT_REDO + 1);
    nf_edit edit = {kind > NF_EDIT_REDO ? NF_EDIT_UNDO : (nf_edit_kind)NF_MAX(kind, NF_EDIT_NOTES),
                    .chart = (int)nf_random_between(random, 0, (int64_t)song->count - 1)};
    const nf_chart *chart = &song->items[edit.chart];
    edit.field = (nf_chart_field)nf_random_between(random, 0, NF_AUDIO);
    edit.text = texts[nf_random_next(random) % NF_COUNT(texts)];
    edit.value = values[nf_random_next(random) % NF_COUNT(values)];
    edit.at = nf_random_between(random, 0, 1)
                  ? random_moment(random, chart)
                  : nf_grid_moment(chart, 8.0 * (double)nf_random_between(random, 0, 2));
    if (edit.kind == NF_EDIT_NOTES) {
        fill_notes(random, chart, &edit);
    } else if (edit.kind > NF_EDIT_SCROLL) {
        fill_passage(random, chart, &edit);
    }
    return edit;
}

void free_edit(nf_edit edit)
{
    free(edit.removed.items);
    free(edit.added.items);
    nf_timing_free(&edit.timing);
}

uint64_t song_fingerprint(const nf_song *song)
{
    nf_text text = nf_json_chart_write(song);
    uint64_t hash = nf_hash_string(NF_HASH_START, text.items);
    NF_EACH (const nf_chart, chart, *song) {
        NF_EACH (const nf_note, note, chart->notes) {
            hash = nf_hash_integer(nf_hash_integer(hash, note->start.us), note->end.us);
        }
    }
    free(text.items);
    return hash;
}
