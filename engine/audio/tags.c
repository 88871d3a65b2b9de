#include "audio/tags.h"

#include "audio/codecs/codec.h"
#include "base/utf8.h"
#include "os/path.h"

// Older tags are in Latin-1, and padded with spaces.
static void set_from_tag(nf_chart *chart, nf_chart_field field, const char *tag)
{
    if (!tag) {
        return;
    }
    size_t size = strlen(tag);
    const bool is_utf8 = nf_utf8_valid_prefix(tag, size) == size;
    while (size > 0 && nf_is_space(tag[size - 1])) {
        size--;
    }
    nf_text text = {0};
    for (size_t i = 0; i < size; i++) {
        char bytes[NF_UTF8_MAX] = {tag[i]};
        nf_text_add_bytes(&text, bytes, is_utf8 ? 1 : nf_utf8_encode((unsigned char)tag[i], bytes));
    }
    if (text.count > 0) {
        nf_chart_set_text(chart, field, text.items);
    }
    free(text.items);
}

static nf_tags read_tags(const char *path)
{
    nf_sound_file file;
    if (!nf_sound_file_open(path, &file, NULL)) {
        return (nf_tags){0};
    }
    const nf_tags tags = file.codec->read_tags ? file.codec->read_tags(&file) : (nf_tags){0};
    nf_sound_file_close(&file);
    return tags;
}

void nf_chart_set_title_from_tags(nf_chart *chart, const char *audio_path)
{
    char *stem = nf_path_stem(audio_path);
    const nf_tags tags = read_tags(audio_path);
    set_from_tag(chart, NF_TITLE, stem);
    set_from_tag(chart, NF_TITLE, tags.title);
    set_from_tag(chart, NF_ARTIST, tags.artist);
    free(stem);
    free(tags.title);
    free(tags.artist);
}
