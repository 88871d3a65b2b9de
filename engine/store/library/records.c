#include "store/library/records.h"

typedef struct play_ref {
    uint64_t hash;
    const nf_saved_play *play;
} play_ref;

static int by_hash(const void *left, const void *right)
{
    return NF_COMPARE(((const play_ref *)left)->hash, ((const play_ref *)right)->hash);
}

static int rank_of(const nf_saved_play *play, const char *ruleset)
{
    return 2 * (play->rate >= 1) + nf_equal_nocase(play->ruleset, ruleset);
}

// `plays` are all of one chart.
static nf_chart_record record_of(const play_ref *plays, size_t count, const char *ruleset)
{
    nf_chart_record record = {.plays = (int)count};
    const nf_saved_play *best = NULL;
    for (const play_ref *each = plays; each < plays + count; each++) {
        const nf_saved_play *play = each->play;
        const nf_lamp lamp = play->rate < 1 ? NF_MIN(play->lamp, NF_LAMP_ASSIST) : play->lamp;
        record.last_played = NF_MAX(record.last_played, play->unix_time);
        record.lamp = NF_MAX(record.lamp, lamp);
        const int order = best ? rank_of(play, ruleset) - rank_of(best, ruleset) : 1;
        if (play->is_whole && (order > 0 || (order == 0 && play->accuracy > best->accuracy))) {
            best = play;
        }
    }
    if (best) {
        record.accuracy = (float)best->accuracy;
        memcpy(record.letter, best->letter, sizeof record.letter);
    }
    return record;
}

void nf_catalog_mark_records(nf_catalog *catalog, const nf_saved_plays *plays, const char *ruleset)
{
    NF_ARRAY(play_ref) sorted = {0};
    NF_RESERVE(sorted, plays->count + 1);
    NF_EACH (const nf_saved_play, play, *plays) {
        if (play->is_own) {
            NF_PUSH(sorted, (play_ref){play->chart_hash, play});
        }
    }
    NF_SORT(sorted, by_hash);
    NF_EACH (nf_catalog_chart, chart, catalog->charts) {
        const size_t end = NF_UPPER_BOUND(sorted, &(play_ref){.hash = chart->hash}, by_hash);
        size_t first = end;
        while (first > 0 && sorted.items[first - 1].hash == chart->hash) {
            first--;
        }
        chart->record = first < end ? record_of(sorted.items + first, end - first, ruleset)
                                    : (nf_chart_record){0};
    }
    free(sorted.items);
}
