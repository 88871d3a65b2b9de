#include "formats/common/export.h"

#include "base/utf8.h"
#include "os/path.h"

void nf_export_add_loss(nf_export *out, size_t count, const char *what)
{
    if (count == 0) {
        return;
    }
    NF_EACH (nf_loss, loss, out->losses) {
        if (strcmp(loss->what, what) == 0) {
            loss->count += count;
            return;
        }
    }
    NF_PUSH(out->losses, (nf_loss){what, count});
}

void nf_export_free(nf_export *out)
{
    NF_EACH (nf_export_file, file, out->files) {
        free(file->name);
        free(file->text.items);
    }
    free(out->files.items);
    free(out->losses.items);
    *out = (nf_export){0};
}

bool nf_cue_is_whole_file(const nf_chart *chart, const nf_cue *cue)
{
    const nf_sound *sound = &chart->sounds.items[cue->sound];
    return *sound->file && sound->from_us == 0 && sound->length_us == 0;
}

void nf_export_add_common_losses(nf_export *out, const nf_chart *chart)
{
    NF_EACH (const nf_note, note, chart->notes) {
        nf_export_add_loss(out, note->group > 0, "notes in scroll groups move with all the others");
    }
    NF_EACH (const nf_cue, cue, chart->cues) {
        nf_export_add_loss(out, !nf_cue_is_whole_file(chart, cue),
                           "sounds that are slices of a file are left out");
    }
    nf_export_add_loss(out,
                       chart->video.changes.count > 0 &&
                           NF_LAST(chart->video.changes).layer != NF_LAYER_BACKGROUND,
                       "BGAs are left out");
    NF_EACH (const nf_sound, sound, chart->sounds) {
        nf_export_add_loss(out, sound->cuts, "sounds no longer cut off their own earlier playing");
    }
}

static nf_spellings spellings_of(const char *usual, const char *other)
{
    if (!*usual || !*other) {
        return *usual ? (nf_spellings){usual, usual} : (nf_spellings){other, other};
    }
    return nf_count_non_ascii(usual) > nf_count_non_ascii(other) ? (nf_spellings){usual, other}
                                                                 : (nf_spellings){other, usual};
}

nf_spellings nf_title_spellings(const nf_chart *chart)
{
    return spellings_of(nf_chart_text(chart, NF_TITLE), nf_chart_text(chart, NF_TITLE_ALT));
}

nf_spellings nf_artist_spellings(const nf_chart *chart)
{
    return spellings_of(nf_chart_text(chart, NF_ARTIST), nf_chart_text(chart, NF_ARTIST_ALT));
}

char *nf_export_file_name(const char *name)
{
    enum { MAX_STEM = 160, MAX_EXTENSION = 8 }; // Of 255 bytes, with room for a number.
    char *clean = nf_clean_file_name(name, strlen(name));
    char *stem = nf_path_stem(clean);
    const char *extension = clean + strlen(stem);
    char *result = nf_string_printf("%.*s%.*s", (int)nf_utf8_fit(stem, MAX_STEM), stem,
                                    (int)nf_utf8_fit(extension, MAX_EXTENSION), extension);
    for (char *at = result; *at; at++) {
        if (strchr(",;", *at) || (at == result && strchr(". ", *at))) {
            *at = '_';
        }
    }
    free(stem);
    free(clean);
    return result;
}
