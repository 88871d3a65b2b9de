// The JSON chart writer: the members that are lists, with one entry a line.
#include "formats/json/write.h"
#include "formats/json/writer.h"

static void close_entry(nf_json_writer *out, const nf_chart *chart, nf_owner owner)
{
    nf_write_extras(out, nf_chart_extra(chart, owner));
    nf_write_close(out);
}

// ---- Timing

typedef struct beat_list {
    const nf_beat_values *entries;
    nf_owner owner;
    const char *key;
    double max;
} beat_list;

static void write_value(nf_json_writer *out, const char *key, beat_list list, double value)
{
    const bool counts_beats = list.owner.kind == NF_OF_METER || list.owner.kind == NF_OF_WARP;
    (counts_beats ? nf_write_beat : nf_write_exact)(out, key, fmin(value, list.max));
}

static void write_beat_list(nf_json_writer *out, const nf_chart *chart, beat_list list)
{
    if (list.entries->count == 0) {
        return;
    }
    nf_write_list(out, NULL, NF_LINE_EACH);
    NF_EACH (const nf_beat_value, entry, *list.entries) {
        if (entry->value > 0 && fabs(entry->beat) <= NF_MAX_BEAT) {
            nf_write_object(out, NULL, NF_ONE_LINE);
            nf_write_beat(out, "beat", entry->beat);
            write_value(out, list.key, list, entry->value);
            list.owner.place = entry->beat;
            close_entry(out, chart, list.owner);
        }
    }
    nf_write_close(out);
}

static void write_changing_value(nf_json_writer *out, const nf_chart *chart, beat_list list)
{
    if (list.entries->count == 1 && list.entries->items[0].beat == 0 &&
        !*nf_chart_extra(chart, list.owner)) {
        write_value(out, NULL, list, list.entries->items[0].value);
    } else {
        write_beat_list(out, chart, list);
    }
}

void nf_write_bpms(nf_json_writer *out, const nf_chart *chart)
{
    write_changing_value(out, chart,
                         (beat_list){&chart->timing.bpms, {.kind = NF_OF_BPM}, "bpm", NF_MAX_BPM});
}

void nf_write_meters(nf_json_writer *out, const nf_chart *chart)
{
    write_changing_value(
        out, chart,
        (beat_list){&chart->timing.meters, {.kind = NF_OF_METER}, "beats", NF_MAX_BEAT});
}

void nf_write_stops(nf_json_writer *out, const nf_chart *chart)
{
    write_beat_list(
        out, chart,
        (beat_list){&chart->timing.stops, {.kind = NF_OF_STOP}, "seconds", NF_MAX_SECONDS});
}

void nf_write_delays(nf_json_writer *out, const nf_chart *chart)
{
    write_beat_list(
        out, chart,
        (beat_list){&chart->timing.delays, {.kind = NF_OF_DELAY}, "seconds", NF_MAX_SECONDS});
}

void nf_write_warps(nf_json_writer *out, const nf_chart *chart)
{
    write_beat_list(out, chart,
                    (beat_list){&chart->timing.warps, {.kind = NF_OF_WARP}, "length", NF_MAX_BEAT});
}

void nf_write_kiai(nf_json_writer *out, const nf_chart *chart)
{
    if (chart->kiai.count == 0) {
        return;
    }
    nf_write_list(out, NULL, NF_LINE_EACH);
    NF_EACH (const nf_kiai, kiai, chart->kiai) {
        // A warp, or a change of offset, may have left nothing of it.
        if (NF_MAX(kiai->from.us, -NF_MAX_TIME_US) < NF_MIN(kiai->until.us, NF_MAX_TIME_US)) {
            nf_write_object(out, NULL, NF_ONE_LINE);
            const double place = nf_write_start(out, chart, kiai->from, kiai->until);
            nf_write_length(out, chart, kiai->from, kiai->until);
            close_entry(out, chart, (nf_owner){NF_OF_KIAI, 0, place});
        }
    }
    nf_write_close(out);
}

void nf_write_bookmarks(nf_json_writer *out, const nf_chart *chart)
{
    if (chart->bookmarks.count == 0) {
        return;
    }
    nf_write_list(out, NULL, NF_LINE_EACH);
    NF_EACH (const nf_moment, at, chart->bookmarks) {
        nf_write_object(out, NULL, NF_ONE_LINE);
        const double place = nf_write_start(out, chart, *at, *at);
        close_entry(out, chart, (nf_owner){NF_OF_BOOKMARK, 0, place});
    }
    nf_write_close(out);
}

// ---- Scrolling

static void write_scroll_of(nf_json_writer *out, const char *key, const nf_chart *chart,
                            uint32_t group)
{
    if (chart->groups.items[group].scroll.count == 0) {
        return;
    }
    nf_write_list(out, key, NF_LINE_EACH);
    NF_EACH (const nf_scroll_change, change, chart->groups.items[group].scroll) {
        nf_write_object(out, NULL, NF_ONE_LINE);
        const double place = nf_write_start(out, chart, change->at, change->at);
        nf_write_exact(out, "speed", NF_CLAMP(change->speed, -NF_MAX_FACTOR, NF_MAX_FACTOR));
        close_entry(out, chart, (nf_owner){NF_OF_SCROLL, group, place});
    }
    nf_write_close(out);
}

static void write_zoom_of(nf_json_writer *out, const char *key, const nf_chart *chart,
                          uint32_t group)
{
    if (chart->groups.items[group].zoom.count == 0) {
        return;
    }
    nf_write_list(out, key, NF_LINE_EACH);
    NF_EACH (const nf_zoom_change, change, chart->groups.items[group].zoom) {
        nf_write_object(out, NULL, NF_ONE_LINE);
        const double place = nf_write_start(out, chart, change->from, change->until);
        nf_write_exact(out, "factor", NF_CLAMP(change->factor, -NF_MAX_FACTOR, NF_MAX_FACTOR));
        nf_write_length(out, chart, change->from, change->until);
        close_entry(out, chart, (nf_owner){NF_OF_ZOOM, group, place});
    }
    nf_write_close(out);
}

void nf_write_scroll(nf_json_writer *out, const nf_chart *chart)
{
    write_scroll_of(out, NULL, chart, 0);
}

void nf_write_zoom(nf_json_writer *out, const nf_chart *chart)
{
    write_zoom_of(out, NULL, chart, 0);
}

void nf_write_groups(nf_json_writer *out, const nf_chart *chart)
{
    if (chart->groups.count < 2) {
        return;
    }
    nf_write_list(out, NULL, NF_LINE_EACH);
    for (uint32_t group = 1; group < chart->groups.count; group++) {
        nf_write_object(out, NULL, NF_LINE_EACH);
        write_scroll_of(out, "scroll", chart, group);
        write_zoom_of(out, "zoom", chart, group);
        close_entry(out, chart, (nf_owner){NF_OF_GROUP, group, 0});
    }
    nf_write_close(out);
}

// ---- Sounds

static void write_sound(nf_json_writer *out, const nf_chart *chart, uint32_t index)
{
    const nf_sound *sound = &chart->sounds.items[index];
    const nf_owner owner = {NF_OF_SOUND, index, 0};
    if (!sound->from_us && !sound->length_us && !sound->cuts && !*nf_chart_extra(chart, owner)) {
        nf_write_text(out, NULL, sound->file);
        return;
    }
    nf_write_object(out, NULL, NF_ONE_LINE);
    nf_write_text(out, "file", sound->file);
    if (sound->from_us > 0) {
        nf_write_time(out, "from", NF_MIN(sound->from_us, NF_MAX_TIME_US));
    }
    if (sound->length_us > 0) {
        nf_write_time(out, "length", NF_MIN(sound->length_us, NF_MAX_TIME_US));
    }
    if (sound->cuts) {
        nf_write_bool(out, "cuts", true);
    }
    close_entry(out, chart, owner);
}

// A chart with no audio must have the list, even if it is empty.
void nf_write_sounds(nf_json_writer *out, const nf_chart *chart)
{
    if (chart->sounds.count == 0 && *nf_chart_text(chart, NF_AUDIO)) {
        return;
    }
    nf_write_list(out, NULL, NF_LINE_EACH);
    for (uint32_t index = 0; index < chart->sounds.count; index++) {
        write_sound(out, chart, index);
    }
    nf_write_close(out);
}

static void write_volume(nf_json_writer *out, float volume)
{
    const double rounded = round(volume * 1e4) / 1e4;
    nf_write_exact(out, "volume", fmin((float)rounded == volume ? rounded : volume, NF_MAX_VOLUME));
}

void nf_write_cues(nf_json_writer *out, const nf_chart *chart)
{
    if (chart->cues.count == 0) {
        return;
    }
    nf_write_list(out, NULL, NF_LINE_EACH);
    NF_EACH (const nf_cue, cue, chart->cues) {
        nf_write_object(out, NULL, NF_ONE_LINE);
        const double place = nf_write_start(out, chart, cue->at, cue->at);
        nf_write_integer(out, "sound", cue->sound);
        if (cue->lane != NF_NO_LANE) {
            nf_write_integer(out, "lane", cue->lane);
        }
        if (cue->volume != 1) {
            write_volume(out, cue->volume);
        }
        close_entry(out, chart, (nf_owner){NF_OF_CUE, cue->sound, place});
    }
    nf_write_close(out);
}

// ---- Video

static void write_video_change(nf_json_writer *out, const nf_chart *chart,
                               const nf_video_change *change)
{
    nf_write_object(out, NULL, NF_ONE_LINE);
    const double place = nf_write_start(out, chart, change->at, change->at);
    nf_write_text(out, "file", nf_video_file_name(&chart->video, change));
    if (change->layer != NF_LAYER_BACKGROUND) {
        nf_write_text(out, "layer", nf_video_layer_names[change->layer]);
    }
    if (change->rate != 1) {
        nf_write_exact(out, "rate", change->rate);
    }
    if (change->end != NF_VIDEO_HIDES) {
        nf_write_text(out, "end", nf_video_end_names[change->end]);
    }
    close_entry(out, chart, (nf_owner){NF_OF_VIDEO, change->layer, place});
}

static bool is_one_plain_video(const nf_chart *chart)
{
    const nf_video_change *first = chart->video.changes.items;
    return chart->video.changes.count == 1 && first->at.us == 0 && isnan(first->at.beat) &&
           first->file != NF_NO_VIDEO_FILE && first->layer == NF_LAYER_BACKGROUND &&
           first->rate == 1 && first->end == NF_VIDEO_HIDES &&
           !*nf_chart_extra(chart, (nf_owner){.kind = NF_OF_VIDEO});
}

void nf_write_video(nf_json_writer *out, const nf_chart *chart)
{
    if (is_one_plain_video(chart)) {
        nf_write_text(out, NULL, nf_video_file_name(&chart->video, chart->video.changes.items));
    } else if (chart->video.changes.count > 0) {
        nf_write_list(out, NULL, NF_LINE_EACH);
        NF_EACH (const nf_video_change, change, chart->video.changes) {
            write_video_change(out, chart, change);
        }
        nf_write_close(out);
    }
}

// ---- Notes

static void write_note(nf_json_writer *out, const nf_chart *chart, const nf_note *note)
{
    const nf_moment end = nf_note_is_long(note) ? note->end : note->start;
    const bool has_length = end.us > note->start.us;
    nf_write_start(out, chart, note->start, end);
    nf_write_integer(out, "lane", note->lane);
    if (note->type == NF_ROLL ? has_length : note->type != NF_TAP && note->type != NF_HOLD) {
        nf_write_text(out, "type", nf_note_type_names[note->type]);
    }
    nf_write_length(out, chart, note->start, end);
    if (note->group > 0) {
        nf_write_integer(out, "group", note->group);
    }
}

static void write_note_list(nf_json_writer *out, const nf_chart *chart, const nf_notes *notes,
                            bool with_extras)
{
    nf_write_list(out, NULL, NF_LINE_EACH);
    NF_EACH (const nf_note, note, *notes) {
        nf_write_object(out, NULL, NF_ONE_LINE);
        write_note(out, chart, note);
        close_entry(out, chart, (nf_owner){NF_OF_NOTE, with_extras ? note->source : 0, 0});
    }
    nf_write_close(out);
}

void nf_write_notes(nf_json_writer *out, const nf_chart *chart)
{
    write_note_list(out, chart, &chart->notes, true);
}

void nf_write_fakes(nf_json_writer *out, const nf_chart *chart)
{
    if (chart->fakes.count > 0) {
        write_note_list(out, chart, &chart->fakes, true);
    }
}

nf_text nf_json_chart_write_notes(const nf_chart *chart, const nf_notes *notes)
{
    nf_json_writer out = {0};
    write_note_list(&out, chart, notes, false);
    return out.text;
}
