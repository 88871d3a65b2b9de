// The JSON chart loader: tempo, meter, stops, warps, scroll and zoom.
#include "formats/json/reader.h"

enum { MAX_GROUPS = UINT16_MAX };

// Reads a list of {"beat": ..., key: ...}, the value being above 0.
static void read_beat_values(nf_chart_parser *in, const cJSON *list, const char *key, double max,
                             nf_owner owner, nf_beat_values *out)
{
    const char *const keys[] = {"beat", key, NULL};
    NF_EACH_ENTRY (in, entry, list) {
        const cJSON *members[2];
        nf_beat_value item;
        if (nf_json_members(&in->json, entry, keys, members) &&
            nf_json_require(&in->json, entry, members[0], keys[0]) &&
            nf_json_require(&in->json, entry, members[1], keys[1]) &&
            nf_json_number(&in->json, members[0], -NF_MAX_BEAT, NF_MAX_BEAT, &item.beat) &&
            nf_json_positive(&in->json, members[1], max, &item.value)) {
            NF_PUSH(*out, item);
            owner.place = item.beat;
            nf_chart_parser_keep_extras(in, entry, keys, owner);
        }
    }
}

// The same, where a bare number may stand for one value all the way through.
static void read_changing_value(nf_chart_parser *in, const cJSON *node, const char *key, double max,
                                nf_owner owner, nf_beat_values *out)
{
    double value;
    if (cJSON_IsArray(node)) {
        read_beat_values(in, node, key, max, owner, out);
    } else if (nf_json_positive(&in->json, node, max, &value)) {
        NF_PUSH(*out, (nf_beat_value){0, value});
    }
}

void nf_read_bpms(nf_chart_parser *in, const cJSON *node)
{
    in->bpm_given = node != NULL;
    if (node && cJSON_IsArray(node) && !node->child) {
        nf_json_error(&in->json, node, "\"bpm\" lists no tempo; add {\"beat\": 0, \"bpm\": 120}");
    }
    read_changing_value(in, node, "bpm", NF_MAX_BPM, (nf_owner){.kind = NF_OF_BPM},
                        &in->chart->timing.bpms);
}

void nf_read_meters(nf_chart_parser *in, const cJSON *node)
{
    read_changing_value(in, node, "beats", NF_MAX_BEAT, (nf_owner){.kind = NF_OF_METER},
                        &in->chart->timing.meters);
}

static void read_tempo_dependent(nf_chart_parser *in, const cJSON *list, const char *key,
                                 double max, nf_owner owner, nf_beat_values *out)
{
    read_beat_values(in, list, key, max, owner, out);
    if (out->count > 0 && !in->bpm_given) {
        in->bpm_given = true;
        nf_json_error(&in->json, list, "\"%s\" needs a tempo; add \"bpm\" to the chart",
                      list->string);
    }
}

void nf_read_pauses(nf_chart_parser *in, const cJSON *stops, const cJSON *delays)
{
    read_tempo_dependent(in, stops, "seconds", NF_MAX_SECONDS, (nf_owner){.kind = NF_OF_STOP},
                         &in->chart->timing.stops);
    read_tempo_dependent(in, delays, "seconds", NF_MAX_SECONDS, (nf_owner){.kind = NF_OF_DELAY},
                         &in->chart->timing.delays);
}

void nf_read_warps(nf_chart_parser *in, const cJSON *list)
{
    read_tempo_dependent(in, list, "length", NF_MAX_BEAT, (nf_owner){.kind = NF_OF_WARP},
                         &in->chart->timing.warps);
}

static uint32_t latest_group(const nf_chart_parser *in)
{
    return (uint32_t)in->chart->groups.count - 1;
}

static void read_scroll_change(nf_chart_parser *in, const cJSON *entry)
{
    enum { BEAT, TIME, SPEED, KEYS };
    static const char *const keys[] = {"beat", "time", "speed", NULL};
    const cJSON *members[KEYS];
    nf_position position;
    nf_scroll_change change;
    if (nf_json_members(&in->json, entry, keys, members) &&
        nf_chart_parser_position(in, entry, members[BEAT], members[TIME], &position) &&
        nf_chart_parser_moment(in, entry, position, 0, &change.at) &&
        nf_json_require(&in->json, entry, members[SPEED], "speed") &&
        nf_json_number(&in->json, members[SPEED], -NF_MAX_FACTOR, NF_MAX_FACTOR, &change.speed)) {
        NF_PUSH(NF_LAST(in->chart->groups).scroll, change);
        nf_chart_parser_keep_extras(in, entry, keys,
                                    (nf_owner){NF_OF_SCROLL, latest_group(in), position.value});
    }
}

static void read_zoom_change(nf_chart_parser *in, const cJSON *entry)
{
    enum { BEAT, TIME, FACTOR, LENGTH, KEYS };
    static const char *const keys[] = {"beat", "time", "factor", "length", NULL};
    const cJSON *members[KEYS];
    if (!nf_json_members(&in->json, entry, keys, members)) {
        return;
    }
    nf_position position;
    nf_zoom_change change;
    double length = 0;
    nf_json_number(&in->json, members[LENGTH], 0, NF_MAX_BEAT, &length);
    if (nf_chart_parser_position(in, entry, members[BEAT], members[TIME], &position) &&
        nf_chart_parser_moment(in, entry, position, 0, &change.from) &&
        nf_chart_parser_moment(in, entry, position, length, &change.until) &&
        nf_json_require(&in->json, entry, members[FACTOR], "factor") &&
        nf_json_number(&in->json, members[FACTOR], -NF_MAX_FACTOR, NF_MAX_FACTOR, &change.factor)) {
        NF_PUSH(NF_LAST(in->chart->groups).zoom, change);
        nf_chart_parser_keep_extras(in, entry, keys,
                                    (nf_owner){NF_OF_ZOOM, latest_group(in), position.value});
    }
}

void nf_read_group(nf_chart_parser *in, const cJSON *scroll, const cJSON *zoom)
{
    NF_EACH_ENTRY (in, entry, scroll) {
        read_scroll_change(in, entry);
    }
    NF_EACH_ENTRY (in, entry, zoom) {
        read_zoom_change(in, entry);
    }
}

void nf_read_groups(nf_chart_parser *in, const cJSON *list)
{
    static const char *const keys[] = {"scroll", "zoom", NULL};
    NF_EACH_ENTRY (in, entry, list) {
        if (in->chart->groups.count > MAX_GROUPS) {
            nf_json_error(&in->json, entry, "there are more groups than the limit of %d",
                          MAX_GROUPS);
            return;
        }
        const cJSON *members[2];
        NF_PUSH(in->chart->groups, (nf_scroll_group){0});
        // Each group's scroll is laid over the whole tempo map.
        if (nf_chart_parser_count_work(in, entry, in->chart->tempo.count) &&
            nf_json_members(&in->json, entry, keys, members)) {
            nf_read_group(in, members[0], members[1]);
            nf_chart_parser_keep_extras(in, entry, keys,
                                        (nf_owner){NF_OF_GROUP, latest_group(in), 0});
        }
    }
}

void nf_read_kiai(nf_chart_parser *in, const cJSON *list)
{
    enum { BEAT, TIME, LENGTH, KEYS };
    static const char *const keys[] = {"beat", "time", "length", NULL};
    NF_EACH_ENTRY (in, entry, list) {
        const cJSON *members[KEYS];
        nf_position position;
        nf_kiai kiai;
        double length;
        if (nf_json_members(&in->json, entry, keys, members) &&
            nf_chart_parser_position(in, entry, members[BEAT], members[TIME], &position) &&
            nf_json_require(&in->json, entry, members[LENGTH], "length") &&
            nf_json_positive(&in->json, members[LENGTH], NF_MAX_BEAT, &length) &&
            nf_chart_parser_moment(in, entry, position, 0, &kiai.from) &&
            nf_chart_parser_moment(in, entry, position, length, &kiai.until)) {
            NF_PUSH(in->chart->kiai, kiai);
            nf_chart_parser_keep_extras(in, entry, keys, (nf_owner){NF_OF_KIAI, 0, position.value});
        }
    }
}

void nf_read_bookmarks(nf_chart_parser *in, const cJSON *list)
{
    enum { BEAT, TIME, KEYS };
    static const char *const keys[] = {"beat", "time", NULL};
    NF_EACH_ENTRY (in, entry, list) {
        const cJSON *members[KEYS];
        nf_position position;
        nf_moment at;
        if (nf_json_members(&in->json, entry, keys, members) &&
            nf_chart_parser_position(in, entry, members[BEAT], members[TIME], &position) &&
            nf_chart_parser_moment(in, entry, position, 0, &at)) {
            NF_PUSH(in->chart->bookmarks, at);
            nf_chart_parser_keep_extras(in, entry, keys,
                                        (nf_owner){NF_OF_BOOKMARK, 0, position.value});
        }
    }
}
