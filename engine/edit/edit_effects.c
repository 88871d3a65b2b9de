#include "edit/edit_effects.h"

#include "chart/beat_grid.h"
#include "edit/edit_chart.h"

enum { MAX_RAMP_STEPS = 10000 };

static int change_against_time(const void *change, const void *us)
{
    return NF_COMPARE(((const nf_scroll_change *)change)->at.us, *(const int64_t *)us);
}

const nf_scroll_change *nf_chart_scroll_change_at(const nf_chart *chart, int64_t us)
{
    const nf_scroll_group *group = &chart->groups.items[0];
    const size_t passed = NF_UPPER_BOUND(group->scroll, &us, change_against_time);
    return passed ? &group->scroll.items[passed - 1] : NULL;
}

double nf_chart_scroll_speed_at(const nf_chart *chart, int64_t us)
{
    const nf_scroll_change *change = nf_chart_scroll_change_at(chart, us);
    return change ? change->speed : 1;
}

const nf_kiai *nf_chart_kiai_at(const nf_chart *chart, int64_t us)
{
    NF_EACH (const nf_kiai, kiai, chart->kiai) {
        if (kiai->from.us <= us && us < kiai->until.us) {
            return kiai;
        }
    }
    return NULL;
}

// ---- Scrolling. The ranges that are removed include both of their ends.

static void remove_scroll(nf_scroll_group *group, int64_t from_us, int64_t until_us)
{
    size_t kept = 0;
    NF_EACH (const nf_scroll_change, change, group->scroll) {
        if (change->at.us < from_us || change->at.us > until_us) {
            group->scroll.items[kept++] = *change;
        }
    }
    group->scroll.count = kept;
}

static void remove_zooms(nf_scroll_group *group, int64_t from_us, int64_t until_us)
{
    size_t kept = 0;
    NF_EACH (const nf_zoom_change, change, group->zoom) {
        if (change->from.us < from_us || change->from.us > until_us) {
            group->zoom.items[kept++] = *change;
        }
    }
    group->zoom.count = kept;
}

static void set_scroll(nf_scroll_group *group, nf_moment at, double speed)
{
    remove_scroll(group, at.us, at.us);
    if (!isnan(speed)) {
        NF_PUSH(group->scroll, (nf_scroll_change){at, speed});
    }
}

static const char *set_passage_scroll(nf_chart *header, const nf_edit *edit)
{
    nf_scroll_group *group = &header->groups.items[0];
    const double after = nf_chart_scroll_speed_at(header, edit->until.us);
    const size_t effects = group->scroll.count + group->zoom.count;
    remove_scroll(group, edit->at.us, edit->until.us);
    if (isnan(edit->value)) {
        remove_zooms(group, edit->at.us, edit->until.us);
        const bool found = group->scroll.count + group->zoom.count < effects;
        return found ? NULL : "there is no scroll change or zoom here";
    }
    NF_PUSH(group->scroll, (nf_scroll_change){edit->at, edit->value});
    set_scroll(group, edit->until, after);
    return NULL;
}

static const char *set_ramp(nf_chart *header, const nf_edit *edit)
{
    nf_scroll_group *group = &header->groups.items[0];
    const double first = nf_grid_beat(header, edit->at);
    const double beats = nf_grid_beat(header, edit->until) - first;
    const double steps = ceil(beats * edit->snap - 1e-3);
    if (!(steps >= 1 && steps <= MAX_RAMP_STEPS)) {
        return "a ramp has from 1 to 10,000 steps, one for each line of the grid";
    }
    remove_scroll(group, edit->at.us, edit->until.us);
    for (int step = 0; step < (int)steps; step++) {
        const double along = (double)step / edit->snap;
        const double speed = edit->value + (edit->end_value - edit->value) * along / beats;
        NF_PUSH(group->scroll,
                (nf_scroll_change){step ? nf_grid_moment(header, first + along) : edit->at,
                                   step ? round(speed * 1e4) / 1e4 : edit->value});
    }
    NF_PUSH(group->scroll, (nf_scroll_change){edit->until, edit->end_value});
    return NULL;
}

// A file has both ends of a span in beats, or both in seconds.
static nf_kiai span_of(nf_moment from, nf_moment until)
{
    return isnan(from.beat) || isnan(until.beat)
               ? (nf_kiai){nf_moment_at(from.us), nf_moment_at(until.us)}
               : (nf_kiai){from, until};
}

static void set_zoom(nf_scroll_group *group, const nf_edit *edit)
{
    const nf_kiai span = span_of(edit->at, edit->until);
    remove_zooms(group, span.from.us, NF_MAX(span.from.us, span.until.us - 1));
    if (!isnan(edit->value)) {
        NF_PUSH(group->zoom, (nf_zoom_change){span.from, span.until, edit->value});
    }
}

// ---- Kiai and bookmarks

// Turning it on joins the passage to any kiai that it touches, and turning it off cuts it out.
static void set_kiai(nf_chart *header, const nf_edit *edit)
{
    const bool is_on = !isnan(edit->value);
    nf_kiai *old = header->kiai.items;
    const size_t count = header->kiai.count;
    nf_kiai joined = {edit->at, edit->until};
    memset(&header->kiai, 0, sizeof header->kiai);
    for (size_t i = 0; i < count; i++) {
        const nf_kiai kiai = old[i];
        if (kiai.until.us < edit->at.us || kiai.from.us > edit->until.us) {
            NF_PUSH(header->kiai, kiai);
            continue;
        }
        joined.from = kiai.from.us < joined.from.us ? kiai.from : joined.from;
        joined.until = kiai.until.us > joined.until.us ? kiai.until : joined.until;
        if (!is_on && kiai.from.us < edit->at.us) {
            NF_PUSH(header->kiai, span_of(kiai.from, edit->at));
        }
        if (!is_on && kiai.until.us > edit->until.us) {
            NF_PUSH(header->kiai, span_of(edit->until, kiai.until));
        }
    }
    if (is_on) {
        NF_PUSH(header->kiai, span_of(joined.from, joined.until));
    }
    free(old);
}

static void set_bookmark(nf_chart *header, const nf_edit *edit)
{
    size_t kept = 0;
    NF_EACH (const nf_moment, bookmark, header->bookmarks) {
        if (bookmark->us != edit->at.us) {
            header->bookmarks.items[kept++] = *bookmark;
        }
    }
    header->bookmarks.count = kept;
    if (!isnan(edit->value)) {
        NF_PUSH(header->bookmarks, edit->at);
    }
}

static const char *set_preview(nf_chart *header, const nf_edit *edit)
{
    const int64_t from_us = NF_MAX(edit->at.us, 0);
    if (edit->until.us < from_us + NF_MS) {
        return "a preview needs a millisecond or more of the music";
    }
    header->preview_us = from_us;
    header->preview_length_us = edit->until.us - from_us;
    return NULL;
}

static const char *edit_passage(nf_chart *header, const nf_edit *edit)
{
    const bool needs_length = edit->kind == NF_EDIT_RAMP || edit->kind == NF_EDIT_KIAI;
    if (!nf_moment_is_in_range(edit->until)) {
        return NF_TOO_FAR;
    }
    if (edit->until.us < edit->at.us + needs_length) {
        return "a passage must end after it starts";
    }
    switch (edit->kind) {
    case NF_EDIT_SCROLL_PASSAGE:
        return set_passage_scroll(header, edit);
    case NF_EDIT_RAMP:
        return set_ramp(header, edit);
    case NF_EDIT_ZOOM:
        set_zoom(&header->groups.items[0], edit);
        return NULL;
    case NF_EDIT_PREVIEW_PASSAGE:
        return set_preview(header, edit);
    default:
        set_kiai(header, edit);
        return NULL;
    }
}

const char *nf_chart_edit_effects(nf_chart *header, const nf_edit *edit)
{
    if (!nf_moment_is_in_range(edit->at)) {
        return NF_TOO_FAR;
    }
    switch (edit->kind) {
    case NF_EDIT_SCROLL:
        set_scroll(&header->groups.items[0], edit->at, edit->value);
        return NULL;
    case NF_EDIT_BOOKMARK:
        set_bookmark(header, edit);
        return NULL;
    default:
        return edit_passage(header, edit);
    }
}
