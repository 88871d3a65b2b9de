#include "formats/common/import.h"

static bool check_limits(nf_source *source, const nf_chart *chart, size_t earlier_notes)
{
    if (earlier_notes + chart->notes.count + chart->fakes.count > NF_MAX_NOTES) {
        return nf_source_error(source, 0, "the file has more notes than the limit of 1,000,000");
    }
    if (chart->sounds.count > NF_MAX_SOUNDS || chart->cues.count > NF_MAX_CUES) {
        return nf_source_error(source, 0,
                               "the file is past the limit of 1,000,000 sounds or 2,000,000 cues");
    }
    return true;
}

// A hold becomes a tap, since one that was only cut short would cover the rest of its lane.
void nf_import_drop_far_notes(nf_source *source, nf_notes *notes)
{
    size_t kept = 0;
    NF_EACH (nf_note, note, *notes) {
        if (!nf_is_within_time_limit(note->start)) {
            nf_source_warn(source, note->source,
                           "this note is past the limit of %d hours, and is left out",
                           NF_MAX_HOURS);
            continue;
        }
        if (!nf_is_within_time_limit(note->end)) {
            nf_source_warn(source, note->source,
                           "this hold ends past the limit of %d hours, and becomes a tap",
                           NF_MAX_HOURS);
            note->type = NF_TAP;
            note->end = note->start;
        }
        notes->items[kept++] = *note;
    }
    notes->count = kept;
}

void nf_import_add_hit_sounds(nf_chart *chart, nf_hit_sound normal, int kinds,
                              nf_sample_set additions, bool has_keysound)
{
    kinds = kinds % (1 << NF_HIT_KINDS) ? kinds : 1 << NF_HIT_NORMAL;
    for (int kind = has_keysound ? NF_HIT_WHISTLE : NF_HIT_NORMAL; kind < NF_HIT_KINDS; kind++) {
        if (kinds >> kind & 1) {
            nf_hit_sound sound = normal;
            sound.kind = (uint8_t)kind;
            sound.set = kind == NF_HIT_NORMAL ? normal.set : (uint8_t)additions;
            NF_PUSH(chart->hit_sounds, sound);
        }
    }
}

void nf_import_set_spellings(nf_chart *chart, nf_chart_field field, const char *romanised,
                             nf_chart_field other_field, const char *original)
{
    nf_chart_set_text(chart, field, *romanised ? romanised : original);
    if (*romanised && strcmp(romanised, original) != 0) {
        nf_chart_set_text(chart, other_field, original);
    }
}

static void drop_past_time_limit(nf_chart *chart)
{
    size_t kept = 0;
    NF_EACH (const nf_note, fake, chart->fakes) {
        if (nf_is_within_time_limit(fake->start) && nf_is_within_time_limit(fake->end)) {
            chart->fakes.items[kept++] = *fake;
        }
    }
    chart->fakes.count = kept;
    kept = 0;
    NF_EACH (const nf_cue, cue, chart->cues) {
        if (nf_is_within_time_limit(cue->at)) {
            chart->cues.items[kept++] = *cue;
        }
    }
    chart->cues.count = kept;
}

static void limit_video(nf_source *source, nf_video *video)
{
    if (video->changes.count > NF_MAX_VIDEO_CHANGES) {
        nf_source_warn(source, 0, "the background's changes are cut to the limit of 200,000");
        video->changes.count = NF_MAX_VIDEO_CHANGES;
    }
    size_t kept = 0;
    NF_EACH (const nf_video_change, change, video->changes) {
        if (nf_is_within_time_limit(change->at)) {
            video->changes.items[kept++] = *change;
        }
    }
    video->changes.count = kept;
}

// Of two notes at the same time and lane the longer is kept, and a mine loses to any other. A note
// inside a hold is dropped.
static void repair_overlaps(nf_source *source, nf_notes *notes)
{
    nf_note *last[NF_MAX_KEYS] = {0};
    size_t kept = 0;
    uint32_t first_dropped = 0;
    size_t dropped = 0;
    NF_EACH (nf_note, note, *notes) {
        if (nf_note_is_long(note) && note->end.us <= note->start.us) {
            note->type = NF_TAP;
        }
        note->end = nf_note_is_long(note) ? note->end : note->start;
        nf_note *before = last[note->lane];
        bool same_time = before && note->start.us == before->start.us;
        if (!same_time && !(before && note->start.us < before->end.us)) {
            last[note->lane] = &notes->items[kept++];
            *last[note->lane] = *note;
            continue;
        }
        first_dropped = dropped++ ? first_dropped : note->source;
        if (same_time && (note->end.us > before->end.us || before->type == NF_MINE)) {
            *before = *note;
        }
    }
    notes->count = kept;
    if (dropped > 0) {
        nf_source_warn(source, first_dropped,
                       "this note overlaps another in its lane; %zu such left out", dropped);
    }
}

bool nf_import_finish(nf_source *source, nf_chart *chart, size_t earlier_notes)
{
    if (!check_limits(source, chart, earlier_notes)) {
        return false;
    }
    nf_import_drop_far_notes(source, &chart->notes);
    drop_past_time_limit(chart);
    limit_video(source, &chart->video);
    nf_chart_sort(chart);
    repair_overlaps(source, &chart->notes);
    return true;
}
