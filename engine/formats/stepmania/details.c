// The tags that describe a chart: its title, its files and its name.
#include "base/utf8.h"
#include "formats/stepmania/reader.h"

const char *nf_sm_difficulty(const char *name)
{
    static const char *const slots[][6] = {
        {"Beginner"},
        {"Easy", "basic", "light"},
        {"Medium", "another", "trick", "standard", "difficult"},
        {"Hard", "maniac", "heavy", "ssr"},
        {"Challenge", "smaniac", "oni", "expert"},
        {"Edit"},
    };
    for (size_t i = 0; i < NF_COUNT(slots); i++) {
        if (nf_word_index(name, slots[i]) >= 0) {
            return slots[i][0];
        }
    }
    return name;
}

void nf_sm_read_details(nf_sm_reader *in)
{
    static const struct {
        nf_chart_field field;
        nf_sm_tag tag;
        const char *(*read)(nf_sm_span span, nf_text *buffer);
    } details[] = {
        {NF_TITLE, NF_SM_TITLE, nf_sm_text},
        {NF_TITLE_ALT, NF_SM_TITLETRANSLIT, nf_sm_text},
        {NF_SUBTITLE, NF_SM_SUBTITLE, nf_sm_text},
        {NF_ARTIST, NF_SM_ARTIST, nf_sm_text},
        {NF_ARTIST_ALT, NF_SM_ARTISTTRANSLIT, nf_sm_text},
        {NF_AUTHOR, NF_SM_CREDIT, nf_sm_text},
        {NF_GENRE, NF_SM_GENRE, nf_sm_text},
        {NF_LEVEL, NF_SM_METER, nf_sm_text},
        {NF_AUDIO, NF_SM_MUSIC, nf_sm_file_name},
        {NF_PREVIEW_AUDIO, NF_SM_PREVIEW, nf_sm_file_name},
        {NF_BACKGROUND, NF_SM_BACKGROUND, nf_sm_file_name},
        {NF_BANNER, NF_SM_BANNER, nf_sm_file_name},
        {NF_JACKET, NF_SM_JACKET, nf_sm_file_name},
    };
    for (size_t i = 0; i < NF_COUNT(details); i++) {
        const char *text = details[i].read(in->tags.of[details[i].tag], &in->buffer);
        if (*text) {
            nf_chart_set_text(in->chart, details[i].field, text);
        }
    }
    int64_t preview_us = nf_us(nf_sm_read_number(in, NF_SM_SAMPLESTART, -1));
    in->chart->preview_us = preview_us >= 0 && preview_us <= NF_MAX_TIME_US ? preview_us : -1;
    const double length = nf_sm_read_number(in, NF_SM_SAMPLELENGTH, 0);
    in->chart->preview_length_us =
        length > 0 && length <= nf_seconds(NF_MAX_TIME_US) ? nf_us(length) : 0;
    in->chart->mp3_start = NF_MP3_STEPMANIA;
}

static char *copy_unless_empty(const char *text)
{
    return *text ? nf_string_copy_bytes(text, nf_utf8_fit(text, NF_MAX_TEXT)) : NULL;
}

// Authors mostly sign the description, so it is a name only where the slot is not enough.
static char *read_name(nf_sm_reader *in, bool may_be_description)
{
    const char *name = nf_sm_text(in->tags.of[NF_SM_CHARTNAME], &in->buffer);
    if (!*name && may_be_description) {
        name = nf_sm_text(in->tags.of[NF_SM_DESCRIPTION], &in->buffer);
    }
    return copy_unless_empty(name);
}

static bool is_slot_taken(const nf_song *song, const nf_chart *chart)
{
    for (const nf_chart *other = song->items; other < chart; other++) {
        if (other->keys == chart->keys && other->slot && strcmp(other->slot, chart->slot) == 0) {
            return true;
        }
    }
    return false;
}

// As in StepMania, an Edit goes by its own name, and so does a second chart in one slot.
void nf_sm_name_chart(nf_sm_reader *in, const nf_song *song)
{
    nf_chart *chart = in->chart;
    chart->slot =
        copy_unless_empty(nf_sm_difficulty(nf_sm_text(in->tags.of[NF_SM_DIFFICULTY], &in->buffer)));
    const bool is_edit = !chart->slot || strcmp(chart->slot, "Edit") == 0;
    chart->own_name = read_name(in, is_edit);
    const char *shown =
        chart->own_name && (is_edit || is_slot_taken(song, chart)) ? chart->own_name : chart->slot;
    if (shown) {
        nf_chart_set_text(chart, NF_DIFFICULTY, shown);
    }
}
