#include "formats/bms/common.h"

#include "formats/common/main_tempo.h"

enum { MAX_NAME_BYTES = 512 }; // Every slice of a file keeps a copy of its name.

int nf_bms_lane(const nf_bms_layout *layout, int key)
{
    for (int lane = 0; layout->keys[lane]; lane++) {
        if (layout->keys[lane] == key) {
            return lane;
        }
    }
    return NF_NO_LANE;
}

static void keep_last_on_each_beat(nf_beat_values *list)
{
    size_t kept = 0;
    NF_EACH (const nf_beat_value, item, *list) {
        kept -= kept > 0 && item->beat <= list->items[kept - 1].beat + NF_BEAT_EPSILON;
        list->items[kept++] = *item;
    }
    list->count = kept;
}

void nf_bms_build_tempo(nf_chart *chart)
{
    nf_timing *timing = &chart->timing;
    nf_timing_sort(timing);
    keep_last_on_each_beat(&timing->bpms);
    const nf_beat_value *tempo = timing->bpms.items;
    NF_EACH (nf_beat_value, stop, timing->stops) {
        // A change on the stop's own beat comes first.
        while (tempo < &NF_LAST(timing->bpms) && tempo[1].beat <= stop->beat + NF_BEAT_EPSILON) {
            tempo++;
        }
        stop->value = fmin(stop->value * 60 / tempo->value, nf_seconds(NF_MAX_TIME_US));
    }
    nf_chart_build_tempo(chart);
}

void nf_bms_add_scroll(nf_chart *chart, double beat, double speed)
{
    nf_scroll_change change = {nf_chart_at_beat(chart, beat), speed};
    if (change.at.us <= NF_MAX_TIME_US) {
        NF_PUSH(chart->groups.items[0].scroll, change);
    }
}

int nf_bms_add_sound(nf_chart *chart, const char *file, int64_t from_us, int64_t length_us)
{
    size_t size = 0;
    while (size <= MAX_NAME_BYTES && file[size]) {
        size++;
    }
    if (size == 0 || size > MAX_NAME_BYTES) {
        return NF_BMS_SILENT;
    }
    NF_PUSH(chart->sounds, (nf_sound){nf_string_copy(file), from_us, length_us, .cuts = true});
    return (int)chart->sounds.count - 1;
}

void nf_bms_add_picture(nf_chart *chart, nf_string_map *known, nf_video_layer layer, double beat,
                        const char *file)
{
    const nf_video_change change = {
        .at = nf_chart_at_beat(chart, beat), .rate = 1, .layer = layer, .end = NF_VIDEO_STAYS};
    nf_video_add(&chart->video, known, file, change);
}

double nf_bms_rank_percent(double rank)
{
    return rank >= 0 && rank < 5 ? 25 * (floor(rank) + 1) : 75;
}

static int by_beat_then_precedence(const void *left, const void *right)
{
    const nf_bms_hit *a = left;
    const nf_bms_hit *b = right;
    if (a->beat != b->beat) {
        return NF_COMPARE(a->beat, b->beat);
    }
    return a->kind != b->kind ? NF_COMPARE(a->kind, b->kind) : NF_COMPARE(b->end, a->end);
}

static void add_cue(nf_chart *chart, const nf_bms_hit *hit, int lane)
{
    if (hit->sound != NF_BMS_SILENT) {
        nf_moment at = nf_chart_at_beat(chart, hit->beat);
        NF_PUSH(chart->cues, (nf_cue){at, (uint32_t)hit->sound, 1, lane});
    }
}

static void add_note(nf_chart *chart, const nf_bms_hit *hit)
{
    nf_note_type type = hit->end > hit->beat ? NF_HOLD : NF_TAP;
    if (hit->kind == NF_BMS_MINE) {
        type = NF_MINE;
    }
    NF_PUSH(chart->notes, (nf_note){.start = nf_chart_at_beat(chart, hit->beat),
                                    .end = nf_chart_at_beat(chart, hit->end),
                                    .source = hit->source,
                                    .lane = (uint8_t)hit->lane,
                                    .type = (uint8_t)type});
}

// A hold keeps its lane up to and including its end, unless another hold starts there.
static bool covers(const nf_bms_hit *before, const nf_bms_hit *hit)
{
    return hit->beat < before->end || (hit->beat == before->end && hit->end == hit->beat);
}

// Notes at the same time and lane are one note with all of their sounds. A note inside a hold still
// sounds, by itself, so that the music stays whole.
static void place_hits(nf_chart *chart, nf_bms_hits *hits)
{
    const nf_bms_hit *last[NF_MAX_KEYS] = {0};
    NF_EACH (nf_bms_hit, hit, *hits) {
        const nf_bms_hit *before = hit->lane == NF_NO_LANE ? NULL : last[hit->lane];
        bool is_on_note = before && before->kind == NF_BMS_NOTE && before->beat == hit->beat;
        if (hit->kind == NF_BMS_INVISIBLE) {
            if (hit->lane != NF_NO_LANE && !is_on_note) {
                add_cue(chart, hit, hit->lane);
            }
        } else if (hit->lane == NF_NO_LANE || (before && covers(before, hit))) {
            add_cue(chart, hit, is_on_note ? hit->lane : NF_NO_LANE);
        } else {
            add_cue(chart, hit, hit->lane);
            add_note(chart, hit);
            if (!nf_is_within_time_limit(NF_LAST(chart->notes).end)) {
                hit->end = hit->beat; // It will be a tap, so it covers nothing.
            }
            last[hit->lane] = hit;
        }
    }
}

nf_read_result nf_bms_finish(nf_source *source, nf_chart *chart, const nf_bms_layout *layout,
                             nf_bms_hits *hits)
{
    for (chart->keys = 0; layout->keys[chart->keys];) {
        chart->keys++;
    }
    chart->scratch_lanes = layout->scratch_lanes;
    NF_SORT(*hits, by_beat_then_precedence);
    place_hits(chart, hits);
    const bool is_listen_only = hits->count > 0 && chart->notes.count == 0; // Packs include such.
    nf_import_drop_far_notes(source, &chart->notes);
    if (chart->notes.count == 0) {
        nf_source_error(source, 0, "the chart has no notes to play");
        return is_listen_only ? NF_READ_UNSUPPORTED : NF_READ_BROKEN;
    }
    chart->scroll_bpm = nf_main_tempo_of_beats(chart);
    return nf_import_finish(source, chart, 0) ? NF_READ_OK : NF_READ_BROKEN;
}
