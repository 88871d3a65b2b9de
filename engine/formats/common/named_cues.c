#include "formats/common/named_cues.h"

void nf_named_cues_add(nf_named_cues *cues, const char *file, nf_moment at, double percent,
                       int lane)
{
    if (cues->count <= NF_MAX_CUES) { // One too many, for nf_import_finish to refuse.
        nf_cue cue = {.at = at, .volume = (float)(NF_CLAMP(percent, 0, 100) / 100), .lane = lane};
        NF_PUSH(*cues, (nf_named_cue){file, cue});
    }
}

static int by_file(const void *a, const void *b)
{
    return nf_compare_nocase(((const nf_named_cue *)a)->file, ((const nf_named_cue *)b)->file);
}

void nf_named_cues_to_chart(nf_named_cues *cues, nf_chart *chart)
{
    NF_SORT(*cues, by_file);
    NF_EACH (nf_named_cue, named, *cues) {
        if (named == cues->items || by_file(named - 1, named) != 0) {
            NF_PUSH(chart->sounds, (nf_sound){.file = nf_string_copy(named->file)});
        }
        named->cue.sound = (uint32_t)chart->sounds.count - 1;
        NF_PUSH(chart->cues, named->cue);
    }
}
