// The JSON chart loader: "video". Release 1.0.0 ignored the key, so no mistake in it is an error.
#include "formats/json/reader.h"

enum { BEAT, TIME, FILE_NAME, LAYER, RATE, END, KEYS };
static const char *const keys[] = {"beat", "time", "file", "layer", "rate", "end", NULL};

bool nf_is_video_member(const cJSON *node)
{
    if (!cJSON_IsArray(node)) {
        return cJSON_IsString(node);
    }
    for (const cJSON *entry = node->child; entry; entry = entry->next) {
        if (!cJSON_IsObject(entry) || !cJSON_IsString(cJSON_GetObjectItem(entry, "file"))) {
            return false;
        }
    }
    return true;
}

static bool read_change(nf_chart_parser *in, const cJSON *entry, const char **file,
                        nf_position *position, nf_video_change *out)
{
    const cJSON *members[KEYS];
    if (!nf_json_members(&in->json, entry, keys, members)) {
        return false;
    }
    int layer = NF_LAYER_BACKGROUND;
    int end = NF_VIDEO_HIDES;
    nf_json_word(&in->json, members[LAYER], nf_video_layer_names, &layer);
    nf_json_word(&in->json, members[END], nf_video_end_names, &end);
    *out = (nf_video_change){.rate = 1, .layer = (nf_video_layer)layer, .end = (nf_video_end)end};
    nf_json_number(&in->json, members[RATE], NF_MIN_VIDEO_RATE, NF_MAX_VIDEO_RATE, &out->rate);
    const bool is_placed = members[BEAT] || members[TIME];
    return nf_json_text(&in->json, members[FILE_NAME], file) &&
           (!is_placed ||
            nf_chart_parser_position(in, entry, members[BEAT], members[TIME], position)) &&
           nf_chart_parser_moment(in, entry, *position, 0, &out->at);
}

static void add_change(nf_chart_parser *in, const cJSON *entry, nf_string_map *known)
{
    const bool bpm_given = in->bpm_given;
    const char *file;
    nf_position position = {0};
    nf_video_change change;
    in->json.source.leniency = "; it is ignored";
    const bool ok = read_change(in, entry, &file, &position, &change);
    in->json.source.leniency = NULL;
    in->bpm_given = bpm_given; // A note that needs a tempo must still get its error.
    if (ok) {
        nf_chart_parser_count_work(in, entry, strlen(file) / 16); // Each chart keeps a copy.
        nf_video_add(&in->chart->video, known, file, change);
        nf_chart_parser_keep_extras(in, entry, keys,
                                    (nf_owner){NF_OF_VIDEO, change.layer, position.value});
    }
}

void nf_read_video(nf_chart_parser *in, const cJSON *node)
{
    nf_video *video = &in->chart->video;
    nf_string_map known = {0};
    if (cJSON_IsString(node) && *node->valuestring) {
        nf_video_add(video, &known, node->valuestring,
                     (nf_video_change){.at = nf_moment_at(0), .rate = 1});
    }
    NF_EACH_ENTRY (in, entry, cJSON_IsArray(node) ? node : NULL) {
        if (video->changes.count == NF_MAX_VIDEO_CHANGES) {
            nf_json_warn(&in->json, entry, "\"video\" is cut to the limit of 200,000 entries");
            break;
        }
        add_change(in, entry, &known);
    }
    nf_video_sort(video);
    nf_string_map_free(&known);
}
