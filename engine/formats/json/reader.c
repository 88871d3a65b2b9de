#include "formats/json/reader.h"

// More than a file within the size limit can hold, unless many charts share its longest lists.
enum { MAX_WORK = 16000000 };

bool nf_chart_parser_count_work(nf_chart_parser *in, const cJSON *node, size_t work)
{
    in->work += work;
    if (in->work > MAX_WORK && !in->over_limit) {
        in->over_limit = true;
        nf_json_error(
            &in->json, node,
            "the lists that the charts share come to more than the limit of 16,000,000 entries");
    }
    return !in->over_limit;
}

bool nf_chart_parser_position(nf_chart_parser *in, const cJSON *entry, const cJSON *beat,
                              const cJSON *time, nf_position *out)
{
    if (!beat == !time) {
        return nf_json_error(&in->json, entry,
                             beat ? "give \"beat\" or \"time\", not both"
                                  : "\"beat\" or \"time\" is missing here");
    }
    if (beat && !in->bpm_given) {
        in->bpm_given = true; // Report it only once.
        return nf_json_error(&in->json, beat, "a beat needs a tempo; add \"bpm\" to the chart");
    }
    out->in_beats = beat != NULL;
    return nf_json_number(&in->json, beat ? beat : time, -NF_MAX_BEAT, NF_MAX_BEAT, &out->value) &&
           (time || in->chart->tempo.count > 0);
}

bool nf_chart_parser_moment(nf_chart_parser *in, const cJSON *node, nf_position position,
                            double later, nf_moment *out)
{
    double value = position.value + later;
    *out = position.in_beats ? nf_chart_at_beat(in->chart, value) : nf_moment_at(nf_us(value));
    return llabs(out->us) <= NF_MAX_TIME_US ||
           nf_json_error(&in->json, node, "this falls at %.0f seconds, past the limit of %d hours",
                         nf_seconds(out->us), NF_MAX_HOURS);
}

nf_text nf_chart_parser_extras(const nf_chart_parser *in, const cJSON *object,
                               const char *const *keys)
{
    nf_text members = {0};
    for (const cJSON *member = object->child; member; member = member->next) {
        if (nf_word_index(member->string, keys) < 0) {
            nf_json_print(&in->json, member, &members);
            nf_text_add(&members, "\n");
        }
    }
    return members;
}

void nf_chart_parser_keep(nf_chart_parser *in, const cJSON *object, const nf_text *extras,
                          nf_owner owner)
{
    if (extras->count > 0) {
        nf_chart_parser_count_work(in, object, extras->count / 16); // Each chart keeps a copy.
        NF_PUSH(in->chart->extras,
                (nf_extra){owner, nf_string_copy_bytes(extras->items, extras->count)});
    }
}

void nf_chart_parser_keep_extras(nf_chart_parser *in, const cJSON *object, const char *const *keys,
                                 nf_owner owner)
{
    nf_text extras = nf_chart_parser_extras(in, object, keys);
    nf_chart_parser_keep(in, object, &extras, owner);
    free(extras.items);
}
