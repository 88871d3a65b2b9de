// #KEYSOUNDS is one list for the whole song. Each chart takes only the files that it plays.
#include "formats/stepmania/reader.h"

#define NOT_ADDED UINT32_MAX

typedef struct keysound {
    nf_sm_span name;
    uint32_t sound; // Its place among the chart's sounds.
} keysound;

// False if it names no file.
static bool add_sound(nf_sm_reader *in, keysound *wanted)
{
    if (wanted->sound == NOT_ADDED && *nf_sm_file_name(wanted->name, &in->buffer)) {
        wanted->sound = (uint32_t)in->chart->sounds.count;
        NF_PUSH(in->chart->sounds, (nf_sound){.file = nf_string_copy(in->buffer.items)});
    }
    wanted->name = (nf_sm_span){0}; // However long a blank one is, it is read only once.
    return wanted->sound != NOT_ADDED;
}

void nf_sm_read_keysounds(nf_sm_reader *in)
{
    nf_chart *chart = in->chart;
    if (chart->cues.count == 0) {
        return;
    }
    NF_ARRAY(keysound) listed = {0};
    nf_sm_span list = in->tags.of[NF_SM_KEYSOUNDS];
    for (nf_sm_span name; listed.count < NF_MAX_SOUNDS && nf_sm_next_item(&list, &name);) {
        NF_PUSH(listed, (keysound){name, NOT_ADDED});
    }
    size_t kept = 0;
    NF_EACH (nf_cue, cue, chart->cues) {
        if (cue->sound < listed.count && add_sound(in, &listed.items[cue->sound])) {
            cue->sound = listed.items[cue->sound].sound;
            chart->cues.items[kept++] = *cue;
        }
    }
    chart->cues.count = kept;
    free(listed.items);
}
