#include "edit/move_extras.h"

static double place_of(nf_moment moment)
{
    return isnan(moment.beat) ? nf_seconds(moment.us) : moment.beat;
}

static bool moves_with_a_moment(const nf_extra *extra)
{
    switch (extra->owner.kind) {
    case NF_OF_SCROLL:
    case NF_OF_ZOOM:
    case NF_OF_CUE:
    case NF_OF_KIAI:
    case NF_OF_BOOKMARK:
    case NF_OF_VIDEO:
        return true;
    default:
        return false;
    }
}

static void remove_moving_extras(nf_chart *chart)
{
    size_t kept = 0;
    NF_EACH (const nf_extra, extra, chart->extras) {
        if (moves_with_a_moment(extra)) {
            free(extra->members);
        } else {
            chart->extras.items[kept++] = *extra;
        }
    }
    chart->extras.count = kept;
}

static void copy_extra(const nf_chart *old, nf_chart *chart, nf_owner owner, nf_moment from,
                       nf_moment to)
{
    owner.place = place_of(from);
    const char *members = nf_chart_extra(old, owner);
    if (*members) {
        owner.place = place_of(to);
        NF_PUSH(chart->extras, (nf_extra){owner, nf_string_copy(members)});
    }
}

static void copy_group_extras(const nf_chart *old, nf_chart *chart, uint32_t index)
{
    const nf_scroll_group *from = &old->groups.items[index];
    const nf_scroll_group *to = &chart->groups.items[index];
    for (size_t i = 0; i < from->scroll.count; i++) {
        copy_extra(old, chart, (nf_owner){NF_OF_SCROLL, index, 0}, from->scroll.items[i].at,
                   to->scroll.items[i].at);
    }
    for (size_t i = 0; i < from->zoom.count; i++) {
        copy_extra(old, chart, (nf_owner){NF_OF_ZOOM, index, 0}, from->zoom.items[i].from,
                   to->zoom.items[i].from);
    }
}

void nf_chart_move_extras(const nf_chart *old, nf_chart *chart)
{
    remove_moving_extras(chart);
    for (uint32_t group = 0; group < old->groups.count; group++) {
        copy_group_extras(old, chart, group);
    }
    for (size_t i = 0; i < old->cues.count; i++) {
        const nf_cue *cue = &old->cues.items[i];
        copy_extra(old, chart, (nf_owner){NF_OF_CUE, cue->sound, 0}, cue->at,
                   chart->cues.items[i].at);
    }
    for (size_t i = 0; i < old->kiai.count; i++) {
        copy_extra(old, chart, (nf_owner){.kind = NF_OF_KIAI}, old->kiai.items[i].from,
                   chart->kiai.items[i].from);
    }
    for (size_t i = 0; i < old->bookmarks.count; i++) {
        copy_extra(old, chart, (nf_owner){.kind = NF_OF_BOOKMARK}, old->bookmarks.items[i],
                   chart->bookmarks.items[i]);
    }
    for (size_t i = 0; i < old->video.changes.count; i++) {
        const nf_video_change *change = &old->video.changes.items[i];
        copy_extra(old, chart, (nf_owner){NF_OF_VIDEO, change->layer, 0}, change->at,
                   chart->video.changes.items[i].at);
    }
}
