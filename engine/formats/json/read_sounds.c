// The JSON chart loader: "sounds" and "cues", for keysounded songs.
#include "formats/json/reader.h"

static nf_sound read_sound(nf_chart_parser *in, const cJSON *entry)
{
    enum { FILE_NAME, FROM, LENGTH, CUTS, KEYS };
    static const char *const keys[] = {"file", "from", "length", "cuts", NULL};
    const cJSON *members[KEYS] = {entry};
    const char *file = "";
    double from = 0;
    double length = 0;
    bool cuts = false;
    if (cJSON_IsString(entry) || (nf_json_members(&in->json, entry, keys, members) &&
                                  nf_json_require(&in->json, entry, members[FILE_NAME], "file"))) {
        nf_json_text(&in->json, members[FILE_NAME], &file);
        nf_json_number(&in->json, members[FROM], 0, NF_MAX_SECONDS, &from);
        nf_json_positive(&in->json, members[LENGTH], NF_MAX_SECONDS, &length);
        nf_json_bool(&in->json, members[CUTS], &cuts);
        nf_chart_parser_keep_extras(in, entry, keys,
                                    (nf_owner){NF_OF_SOUND, (uint32_t)in->chart->sounds.count, 0});
    }
    nf_chart_parser_count_work(in, entry,
                               strlen(file) / 16); // Each chart keeps a copy of the name.
    return (nf_sound){nf_string_copy(file), nf_us(from), nf_us(length), cuts};
}

static void read_cue(nf_chart_parser *in, const cJSON *entry)
{
    enum { BEAT, TIME, SOUND, LANE, VOLUME, KEYS };
    static const char *const keys[] = {"beat", "time", "sound", "lane", "volume", NULL};
    const cJSON *members[KEYS];
    if (!nf_json_members(&in->json, entry, keys, members)) {
        return;
    }
    nf_position position;
    nf_cue cue = {.lane = NF_NO_LANE};
    double volume = 1;
    int sound;
    nf_json_integer(&in->json, members[LANE], 0, in->chart->keys - 1, &cue.lane);
    nf_json_number(&in->json, members[VOLUME], 0, NF_MAX_VOLUME, &volume);
    if (nf_chart_parser_position(in, entry, members[BEAT], members[TIME], &position) &&
        nf_chart_parser_moment(in, entry, position, 0, &cue.at) &&
        nf_json_require(&in->json, entry, members[SOUND], "sound") &&
        nf_json_integer(&in->json, members[SOUND], 0, (int)in->chart->sounds.count - 1, &sound)) {
        cue.sound = (uint32_t)sound;
        cue.volume = (float)volume;
        NF_PUSH(in->chart->cues, cue);
        nf_chart_parser_keep_extras(in, entry, keys,
                                    (nf_owner){NF_OF_CUE, cue.sound, position.value});
    }
}

void nf_read_sounds(nf_chart_parser *in, const cJSON *sounds, const cJSON *cues)
{
    NF_EACH_ENTRY (in, entry, sounds) {
        NF_PUSH(in->chart->sounds, read_sound(in, entry));
    }
    if (!cues) {
        return;
    }
    if (cues->child && in->chart->sounds.count == 0) {
        nf_json_error(&in->json, cues,
                      "\"cues\" needs \"sounds\", the list of files that they play");
        return;
    }
    NF_EACH_ENTRY (in, entry, cues) {
        read_cue(in, entry);
    }
}
