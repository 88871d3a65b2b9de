#include "formats/stepmania/crs.h"

#include "base/number.h"
#include "formats/stepmania/records.h"
#include "formats/text/source.h"

typedef struct reader {
    nf_source source;
    nf_text buffer;
    nf_crs *out;
} reader;

static size_t offset_of(const reader *in, const nf_sm_record *record)
{
    return (size_t)(record->name.start - in->source.text.items);
}

// "Pack/Song" or "Song", with either kind of slash.
static nf_crs_entry split_song(const char *text)
{
    char *copy = nf_string_copy(text);
    const char *pack = "";
    const char *song = "";
    for (char *part = copy; *part;) {
        char *end = part + strcspn(part, "/\\");
        char *next = *end ? end + 1 : end;
        pack = song;
        song = nf_trim(part, end);
        part = next;
    }
    const nf_crs_entry entry = {nf_string_copy(pack), nf_string_copy(song), NULL};
    free(copy);
    return entry;
}

static void read_song(reader *in, const nf_sm_record *record)
{
    if (in->out->entries.count == NF_MAX_CRS_ENTRIES) {
        nf_source_error(&in->source, offset_of(in, record), "a course may have at most %d songs",
                        NF_MAX_CRS_ENTRIES);
        return;
    }
    nf_crs_entry entry = split_song(nf_sm_file_name(record->fields[0], &in->buffer));
    entry.difficulty = nf_string_copy(nf_sm_text(record->fields[1], &in->buffer));
    NF_PUSH(in->out->entries, entry);
    in->out->has_unused_rules |= *nf_sm_text(record->fields[2], &in->buffer) != '\0';
    if (!*entry.song) {
        nf_source_error(&in->source, offset_of(in, record), "this #SONG names no song");
    }
}

static void read_pass_mark(reader *in, const nf_sm_record *record)
{
    const char *rest = nf_sm_text(record->value, &in->buffer);
    double *mark = &in->out->pass_mark;
    const bool is_number = nf_scan_number(&rest, mark);
    rest = nf_skip_spaces(rest);
    if (!is_number || rest[*rest == '%'] || *mark < 0 || *mark > 100) {
        nf_source_error(&in->source, offset_of(in, record),
                        "#PASSMARK must be an accuracy from 0 to 100, such as 92.5");
    }
}

static void read_record(reader *in, const nf_sm_record *record)
{
    enum { COURSE, SONG, PASSMARK, LIVES, GAINSECONDS, MODS };
    static const char *const tags[] = {"COURSE",      "SONG", "PASSMARK", "LIVES",
                                       "GAINSECONDS", "MODS", NULL};
    switch (nf_word_index(nf_sm_text(record->name, &in->buffer), tags)) {
    case COURSE:
        free(in->out->name);
        in->out->name = nf_string_copy(nf_sm_text(record->value, &in->buffer));
        break;
    case SONG:
        read_song(in, record);
        break;
    case PASSMARK:
        read_pass_mark(in, record);
        break;
    case LIVES:
    case GAINSECONDS:
    case MODS:
        in->out->has_unused_rules |= *nf_sm_text(record->value, &in->buffer) != '\0';
        break;
    default:
        break;
    }
}

bool nf_crs_read(const char *file_name, const nf_text *bytes, nf_crs *out, nf_problems *problems)
{
    *out = (nf_crs){.name = nf_string_copy("")};
    reader in = {.source = nf_source_open_legacy(file_name, bytes, problems), .out = out};
    nf_sm_span text = nf_sm_whole_text(&in.source.text, false);
    nf_sm_record record;
    while (in.source.errors == 0 && nf_sm_next_record(&text, &record)) {
        read_record(&in, &record);
    }
    const bool ok = in.source.errors == 0 &&
                    (out->entries.count > 0 ||
                     nf_fail(problems, file_name, "a course needs at least one #SONG"));
    if (!ok) {
        nf_crs_free(out);
    }
    free(in.buffer.items);
    nf_source_close(&in.source);
    return ok;
}

void nf_crs_free(nf_crs *crs)
{
    NF_EACH (nf_crs_entry, entry, crs->entries) {
        free(entry->pack);
        free(entry->song);
        free(entry->difficulty);
    }
    free(crs->entries.items);
    free(crs->name);
    *crs = (nf_crs){0};
}
