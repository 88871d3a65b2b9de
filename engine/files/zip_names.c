#include "files/zip_names.h"

#include "base/fold.h"
#include "base/string_map.h"
#include "base/utf8.h"
#include "files/skin_detect.h"
#include "formats/formats.h"

#include "formats/text/encoding.h"
#include "formats/text/legacy_encoding.h"
#include "os/path.h"

#include <zip.h>

// ---- Decoding

// A short name in a code page is valid UTF-8 by chance as often as one time in ten.
typedef enum name_filter { ALL_UNMARKED, NOT_UTF8 } name_filter;

static size_t count_entries(const nf_zip *zip)
{
    return (size_t)zip_get_num_entries(zip->handle, 0);
}

static const char *name_of(const nf_zip *zip, size_t index, zip_flags_t flags)
{
    const char *name = zip_get_name(zip->handle, index, flags);
    return name ? name : "";
}

static bool needs_decoding(const nf_zip *zip, size_t index, name_filter filter)
{
    const char *raw = name_of(zip, index, ZIP_FL_ENC_RAW);
    // libzip's strict reading changes every name but those that are ASCII or marked as UTF-8.
    return nf_utf8_valid_prefix(raw, strlen(raw)) < strlen(raw) ||
           (filter == ALL_UNMARKED && strcmp(raw, name_of(zip, index, ZIP_FL_ENC_STRICT)) != 0);
}

// One a line.
static nf_text undecoded_names(const nf_zip *zip, name_filter filter)
{
    nf_text lines = {0};
    nf_text_add(&lines, "");
    for (size_t i = 0; i < count_entries(zip); i++) {
        if (needs_decoding(zip, i, filter)) {
            const char *raw = name_of(zip, i, ZIP_FL_ENC_RAW);
            nf_text_printf(&lines, "%.*s\n", (int)strcspn(raw, "\n"), raw);
        }
    }
    return lines;
}

// A `code_page` of NULL is guessed.
static nf_strings decode_names(const nf_zip *zip, const char *code_page, name_filter filter)
{
    nf_text lines = undecoded_names(zip, filter);
    nf_text decoded = {0};
    nf_text_add(&decoded, "");
    if (lines.count > 0) {
        nf_encoding_convert(code_page ? code_page : nf_guess_code_page(lines.items, lines.count),
                            lines.items, lines.count, &decoded);
    }
    nf_strings names = {0};
    const char *line = decoded.items;
    for (size_t i = 0; i < count_entries(zip); i++) {
        if (needs_decoding(zip, i, filter)) {
            const size_t length = strcspn(line, "\n");
            NF_PUSH(names, nf_string_copy_bytes(line, length));
            line += length + (line[length] != '\0');
        } else {
            NF_PUSH(names, nf_string_copy(name_of(zip, i, ZIP_FL_ENC_RAW)));
        }
        // Only now, as half of a Japanese character can look like a backslash.
        nf_path_use_slashes(NF_LAST(names));
    }
    free(decoded.items);
    free(lines.items);
    return names;
}

nf_strings nf_zip_guess_names(const nf_zip *zip)
{
    return decode_names(zip, NULL, NOT_UTF8);
}

// ---- Comparing with the charts

static bool is_ascii(char byte)
{
    return (unsigned char)byte < 0x80;
}

static bool is_in_word(char byte)
{
    return !is_ascii(byte) || nf_is_digit(byte) || (byte >= 'a' && byte <= 'z');
}

// The words that are not plain ASCII, in folded case. Words are compared rather than paths,
// since a chart may give a file another extension, and a folder is often named for the title.
static nf_strings words_of(const char *text)
{
    nf_strings words = {0};
    char *folded = nf_fold_name(text);
    for (const char *at = folded; *at; at += *at != '\0') {
        const char *start = at;
        bool is_plain = true;
        for (; is_in_word(*at); at++) {
            is_plain = is_plain && is_ascii(*at);
        }
        if (!is_plain) {
            NF_PUSH(words, nf_string_copy_bytes(start, (size_t)(at - start)));
        }
    }
    free(folded);
    return words;
}

static void add_words(nf_string_map *known, const char *text)
{
    nf_strings words = words_of(text);
    NF_EACH (char *, word, words) {
        nf_string_map_add(known, *word, 0);
    }
    nf_strings_free(&words);
}

static void add_words_of_chart(nf_string_map *words, const char *name, const nf_text *bytes)
{
    nf_song song = {0};
    nf_problems ignored = {0};
    nf_format_for(name)->read(&(nf_import){.name = name, .bytes = bytes, .problems = &ignored},
                              &song);
    NF_EACH (const nf_chart, chart, song) {
        for (nf_chart_field field = 0; field < NF_CHART_FIELDS; field++) {
            add_words(words, nf_chart_text(chart, field));
        }
        NF_EACH (const nf_sound, sound, chart->sounds) {
            add_words(words, sound->file);
        }
    }
    nf_song_free(&song);
    nf_problems_clear(&ignored);
}

static void add_words_of_text(nf_string_map *words, const char *name, const nf_text *bytes)
{
    nf_source source = nf_source_open_legacy(name, bytes, NULL);
    add_words(words, source.text.items);
    nf_source_close(&source);
}

// Damage is left for the unpacking to report.
static bool read_entry(const nf_zip *zip, const nf_zip_file *file, nf_text *out)
{
    zip_file_t *in = file->size <= (uint64_t)NF_MAX_CHART_MIB << 20
                         ? zip_fopen_index(zip->handle, file->index, 0)
                         : NULL;
    if (!in) {
        return false;
    }
    char chunk[1 << 15];
    for (int64_t got; out->count < file->size && (got = zip_fread(in, chunk, sizeof chunk)) > 0;) {
        nf_text_add_bytes(out, chunk, (size_t)got);
    }
    zip_fclose(in);
    return out->count > 0;
}

// Skins and storyboards name files too.
static nf_string_map words_in_charts(const nf_zip *zip)
{
    nf_string_map words = {0};
    NF_EACH (const nf_zip_file, file, zip->files) {
        const bool is_text = nf_equal_nocase(nf_path_name(file->name), NF_OSU_SKIN_FILE) ||
                             nf_equal_nocase(nf_path_name(file->name), NF_SKIN_FILE) ||
                             nf_equal_nocase(nf_path_extension(file->name), "osb");
        const bool is_chart = nf_format_of(file->name) != NULL;
        nf_text bytes = {0};
        if ((is_text || is_chart) && read_entry(zip, file, &bytes)) {
            (is_text ? add_words_of_text : add_words_of_chart)(&words, file->name, &bytes);
        }
        free(bytes.items);
    }
    return words;
}

static size_t count_known_words(const nf_strings *names, const nf_string_map *known)
{
    size_t count = 0;
    for (size_t i = 0; known->count > 0 && i < names->count; i++) {
        nf_strings words = words_of(names->items[i]);
        NF_EACH (char *, word, words) {
            count += nf_string_map_find(known, *word) != NULL;
        }
        nf_strings_free(&words);
    }
    return count;
}

nf_strings nf_zip_names_from_charts(const nf_zip *zip, const nf_strings *guessed)
{
    // Those that Windows zips in. Of two that fit equally the first is taken, and CP437 is the
    // format's own default.
    static const char *const code_pages[] = {"CP437", "CP850", "CP852",  "CP857",
                                             "CP866", "CP874", "CP932",  "GBK",
                                             "CP949", "CP950", "CP1251", "CP1252"};
    nf_text unmarked = undecoded_names(zip, ALL_UNMARKED);
    nf_string_map known = unmarked.count > 0 ? words_in_charts(zip) : (nf_string_map){0};
    nf_strings best = {0};
    size_t most = count_known_words(guessed, &known);
    for (size_t i = 0; known.count > 0 && i < 2 * NF_COUNT(code_pages); i++) {
        nf_strings names = decode_names(zip, code_pages[i / 2], i % 2 ? NOT_UTF8 : ALL_UNMARKED);
        const size_t count = count_known_words(&names, &known);
        if (count > most) {
            nf_strings_free(&best);
            best = names;
            most = count;
        } else {
            nf_strings_free(&names);
        }
    }
    nf_string_map_free(&known);
    free(unmarked.items);
    return best;
}
