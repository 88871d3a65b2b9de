#include "chart/chart.h"

#include "base/hash.h"
#include "base/utf8.h"

const char *const nf_note_type_names[] = {"tap", "hold", "roll", "mine", "lift", NULL};

nf_chart nf_chart_make(void)
{
    nf_chart chart = {.keys = 4, .preview_us = -1, .osu_od = -1, .osu_hp = -1};
    NF_PUSH(chart.groups, (nf_scroll_group){0});
    return chart;
}

nf_chart nf_chart_copy(const nf_chart *chart)
{
    nf_chart copy = *chart;
    for (int field = 0; field < NF_CHART_FIELDS; field++) {
        copy.text[field] = chart->text[field] ? nf_string_copy(chart->text[field]) : NULL;
    }
    copy.slot = chart->slot ? nf_string_copy(chart->slot) : NULL;
    copy.own_name = chart->own_name ? nf_string_copy(chart->own_name) : NULL;
    NF_CLONE_ITEMS(copy.timing.bpms);
    NF_CLONE_ITEMS(copy.timing.stops);
    NF_CLONE_ITEMS(copy.timing.delays);
    NF_CLONE_ITEMS(copy.timing.warps);
    NF_CLONE_ITEMS(copy.timing.meters);
    NF_CLONE_ITEMS(copy.tempo);
    NF_CLONE_ITEMS(copy.notes);
    NF_CLONE_ITEMS(copy.fakes);
    NF_CLONE_ITEMS(copy.cues);
    NF_CLONE_ITEMS(copy.hit_sounds);
    NF_CLONE_ITEMS(copy.kiai);
    NF_CLONE_ITEMS(copy.bookmarks);
    copy.video = nf_video_copy(&chart->video);
    NF_CLONE_ITEMS(copy.groups);
    NF_EACH (nf_scroll_group, group, copy.groups) {
        NF_CLONE_ITEMS(group->scroll);
        NF_CLONE_ITEMS(group->zoom);
    }
    NF_CLONE_ITEMS(copy.sounds);
    NF_EACH (nf_sound, sound, copy.sounds) {
        sound->file = nf_string_copy(sound->file);
    }
    NF_CLONE_ITEMS(copy.extras);
    NF_EACH (nf_extra, extra, copy.extras) {
        extra->members = nf_string_copy(extra->members);
    }
    return copy;
}

void nf_chart_free(nf_chart *chart)
{
    for (int field = 0; field < NF_CHART_FIELDS; field++) {
        free(chart->text[field]);
    }
    NF_EACH (nf_scroll_group, group, chart->groups) {
        free(group->scroll.items);
        free(group->zoom.items);
    }
    NF_EACH (nf_sound, sound, chart->sounds) {
        free(sound->file);
    }
    NF_EACH (nf_extra, extra, chart->extras) {
        free(extra->members);
    }
    free(chart->slot);
    free(chart->own_name);
    free(chart->extras.items);
    free(chart->sounds.items);
    free(chart->cues.items);
    free(chart->hit_sounds.items);
    free(chart->kiai.items);
    free(chart->bookmarks.items);
    nf_video_free(&chart->video);
    free(chart->fakes.items);
    nf_timing_free(&chart->timing);
    free(chart->tempo.items);
    free(chart->groups.items);
    free(chart->notes.items);
    *chart = (nf_chart){0};
}

void nf_song_free(nf_song *song)
{
    NF_EACH (nf_chart, chart, *song) {
        nf_chart_free(chart);
    }
    free(song->items);
    *song = (nf_song){0};
}

const char *nf_chart_text(const nf_chart *chart, nf_chart_field field)
{
    return chart->text[field] ? chart->text[field] : "";
}

void nf_chart_set_text(nf_chart *chart, nf_chart_field field, const char *text)
{
    char *copy = nf_string_copy_bytes(text, nf_utf8_fit(text, NF_MAX_TEXT));
    free(chart->text[field]);
    chart->text[field] = copy;
}

void nf_chart_build_tempo(nf_chart *chart)
{
    nf_timing_sort(&chart->timing);
    free(chart->tempo.items);
    chart->tempo = nf_tempo_build(&chart->timing);
}

nf_moment nf_chart_at_beat(const nf_chart *chart, double beat)
{
    return (nf_moment){chart->offset_us + nf_us(nf_tempo_seconds(&chart->tempo, beat)), beat};
}

nf_moment nf_moment_at(int64_t us)
{
    return (nf_moment){us, NAN};
}

int nf_note_order(const void *left, const void *right)
{
    const nf_note *a = left;
    const nf_note *b = right;
    return a->start.us != b->start.us ? NF_COMPARE(a->start.us, b->start.us) : a->lane - b->lane;
}

static int zoom_by_time(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_zoom_change *)a)->from.us, ((const nf_zoom_change *)b)->from.us);
}

static int scroll_by_time(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_scroll_change *)a)->at.us, ((const nf_scroll_change *)b)->at.us);
}

static int cue_by_time(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_cue *)a)->at.us, ((const nf_cue *)b)->at.us);
}

static int kiai_by_time(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_kiai *)a)->from.us, ((const nf_kiai *)b)->from.us);
}

static int moment_by_time(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_moment *)a)->us, ((const nf_moment *)b)->us);
}

static int by_owner(const void *left, const void *right)
{
    const nf_owner *a = &((const nf_extra *)left)->owner;
    const nf_owner *b = &((const nf_extra *)right)->owner;
    if (a->kind != b->kind) {
        return NF_COMPARE(a->kind, b->kind);
    }
    if (a->index != b->index) {
        return NF_COMPARE(a->index, b->index);
    }
    return fabs(a->place - b->place) <= NF_BEAT_EPSILON ? 0 : NF_COMPARE(a->place, b->place);
}

const char *nf_chart_extra(const nf_chart *chart, nf_owner owner)
{
    const nf_extra key = {owner, NULL};
    size_t rank = NF_UPPER_BOUND(chart->extras, &key, by_owner);
    bool found = rank > 0 && by_owner(&chart->extras.items[rank - 1], &key) == 0;
    return found ? chart->extras.items[rank - 1].members : "";
}

void nf_chart_sort(nf_chart *chart)
{
    NF_SORT(chart->extras, by_owner);
    NF_SORT(chart->cues, cue_by_time);
    NF_SORT(chart->kiai, kiai_by_time);
    NF_SORT(chart->bookmarks, moment_by_time);
    nf_video_sort(&chart->video);
    NF_SORT(chart->fakes, nf_note_order);
    NF_SORT(chart->notes, nf_note_order);
    NF_EACH (nf_scroll_group, group, chart->groups) {
        NF_SORT(group->scroll, scroll_by_time);
        NF_SORT(group->zoom, zoom_by_time);
    }
}

nf_chart_id nf_chart_id_of(const nf_chart *chart)
{
    if (chart->origin.hash) {
        return chart->origin;
    }
    return (nf_chart_id){nf_chart_hash(chart),
                         chart->notes.count ? chart->notes.items[0].start.us : 0};
}

uint64_t nf_chart_hash(const nf_chart *chart)
{
    uint64_t hash = nf_hash_byte(NF_HASH_START, (uint8_t)chart->keys);
    NF_EACH (const nf_note, note, chart->notes) {
        hash = nf_hash_byte(nf_hash_byte(hash, note->lane), note->type);
        hash = nf_hash_integer(hash, note->start.us - chart->notes.items[0].start.us);
        if (nf_note_is_long(note)) {
            hash = nf_hash_integer(hash, note->end.us - note->start.us);
        }
    }
    return hash;
}
