// Reads what affects only scrolling: #SCROLLS, #SPEEDS, and the tempo that scrolls at the player's
// speed.
#include "formats/stepmania/reader.h"

#include "formats/common/main_tempo.h"

double nf_sm_main_bpm(const nf_chart *chart)
{
    const nf_tempo *tempo = &chart->tempo;
    double last_beat = chart->notes.count ? NF_LAST(chart->notes).end.beat : 0;
    nf_tempo_spans sensible = {0};
    nf_tempo_spans gimmicks = {0};
    for (size_t i = 0; i < tempo->count && tempo->items[i].beat < last_beat; i++) {
        const nf_tempo_point *point = &tempo->items[i];
        double end = i + 1 < tempo->count ? fmin(point[1].beat, last_beat) : last_beat;
        nf_tempo_spans *list = nf_sm_is_sensible(point->bpm) ? &sensible : &gimmicks;
        if (!point->warped) {
            NF_PUSH(*list, (nf_tempo_span){point->bpm, (end - point->beat) * 60 / point->bpm});
        }
    }
    const double last_resort = nf_main_tempo(gimmicks, nf_tempo_spans_by_bpm, tempo->items[0].bpm);
    return nf_main_tempo(sensible, nf_tempo_spans_by_bpm, last_resort);
}

static void read_scrolls(nf_sm_reader *in, nf_scroll_group *group)
{
    nf_sm_entries scrolls = nf_sm_read_list(in, NF_SM_SCROLLS);
    nf_sm_cursor cursor = {.chart = in->chart};
    double speed = 1;
    NF_EACH (const nf_sm_entry, scroll, scrolls) {
        nf_sm_advance(&cursor, NF_MAX(scroll->row, 0));
        if (scroll->values[0] != speed && cursor.at.us <= NF_MAX_TIME_US) {
            speed = scroll->values[0];
            NF_PUSH(group->scroll, (nf_scroll_change){cursor.at, speed});
        }
    }
    free(scrolls.items);
}

// It starts when its beat is reached, which is before any delay there.
static nf_zoom_change zoom_from(const nf_sm_cursor *cursor, const nf_sm_entry *speed)
{
    enum { FACTOR, DURATION, IN_SECONDS };
    double duration = NF_MIN(speed->values[DURATION], NF_SM_LAST_BEAT);
    nf_moment from =
        cursor->delay > 0 ? nf_moment_at(cursor->at.us - nf_us(cursor->delay)) : cursor->at;
    nf_moment until = from;
    if (duration > 0) {
        until = speed->values[IN_SECONDS] != 0
                    ? nf_moment_at(from.us + nf_us(duration))
                    : nf_chart_at_beat(cursor->chart, cursor->at.beat + duration);
    }
    until = until.us > NF_MAX_TIME_US ? nf_moment_at(NF_MAX_TIME_US) : until;
    return (nf_zoom_change){from, until, speed->values[FACTOR]};
}

static void read_speeds(nf_sm_reader *in, nf_scroll_group *group)
{
    nf_sm_entries speeds = nf_sm_read_list(in, NF_SM_SPEEDS);
    nf_sm_cursor cursor = {.chart = in->chart};
    double factor = 1;
    NF_EACH (const nf_sm_entry, speed, speeds) {
        nf_sm_advance(&cursor, NF_MAX(speed->row, 0));
        if (cursor.at.us > NF_MAX_TIME_US) {
            break;
        }
        nf_zoom_change change = zoom_from(&cursor, speed);
        // The chart's opening factor holds during the lead-in too, or the field would jump.
        if (speed == speeds.items && speed->row <= 0 && change.until.us == change.from.us) {
            change.from = change.until = nf_moment_at(-NF_MAX_TIME_US);
        }
        bool cuts_short = group->zoom.count > 0 && NF_LAST(group->zoom).until.us > change.from.us;
        if (change.factor != factor || cuts_short) {
            factor = change.factor;
            NF_PUSH(group->zoom, change);
        }
    }
    free(speeds.items);
}

void nf_sm_read_scrolling(nf_sm_reader *in)
{
    in->chart->scroll_bpm = nf_sm_main_bpm(in->chart);
    read_scrolls(in, &in->chart->groups.items[0]);
    read_speeds(in, &in->chart->groups.items[0]);
}
