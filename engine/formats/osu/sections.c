#include "formats/osu/sections.h"

#include "base/number.h"

static const char *const headers[] = {
    "",         "[General]",      "[Editor]",     "[Metadata]", "[Difficulty]",
    "[Events]", "[TimingPoints]", "[HitObjects]", NULL};

// A title may have "//" in it.
static char *strip_comment(char *line, int section)
{
    char *comment = strstr(line, "//");
    return comment && (comment == line || section != NF_OSU_METADATA) ? nf_trim(line, comment)
                                                                      : line;
}

nf_osu_sections nf_osu_sections_split(const nf_source *source)
{
    size_t size = source->text.count;
    nf_osu_sections sections = {.text = nf_string_copy_bytes(size ? source->text.items : "", size)};
    int section = NF_OSU_PREAMBLE; // Negative in one that we have no use for.
    for (char *next = sections.text; next < sections.text + size;) {
        char *end = next + strcspn(next, "\r\n");
        char *line = strip_comment(nf_trim(next, end), section);
        next = end + 1;
        if (*line == '[' && strchr(line, ']')) {
            strchr(line, ']')[1] = '\0';
            section = nf_word_index(line, headers);
        } else if (*line && section >= 0) {
            NF_PUSH(sections.lines[section], line);
        }
    }
    return sections;
}

void nf_osu_sections_free(nf_osu_sections *sections)
{
    for (int section = 0; section < NF_OSU_SECTIONS; section++) {
        free(sections->lines[section].items);
    }
    free(sections->text);
    *sections = (nf_osu_sections){0};
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

const char *nf_osu_value(const nf_osu_sections *sections, nf_osu_section section, const char *key)
{
    const char *value = NULL;
    NF_EACH (char *const, line, sections->lines[section]) {
        if (nf_starts_with_nocase(*line, key)) {
            const char *colon = skip_blanks(*line + strlen(key));
            value = *colon == ':' ? skip_blanks(colon + 1) : value;
        }
    }
    return value;
}

static char *unquote(char *field)
{
    char *closing = *field == '"' ? strchr(field + 1, '"') : NULL;
    return closing ? nf_trim(field + 1, closing) : field;
}

nf_osu_fields nf_osu_fields_split(char *line, char separator)
{
    nf_osu_fields fields;
    for (int i = 0; i < NF_OSU_MAX_FIELDS; i++) {
        char *end = line;
        for (bool quoted = false; *end && (quoted || *end != separator); end++) {
            quoted ^= *end == '"';
        }
        char *next = *end ? end + 1 : end;
        fields.at[i] = unquote(nf_trim(line, end));
        line = next;
    }
    return fields;
}

double nf_osu_number_or(const char *text, double otherwise)
{
    double number;
    return text && nf_parse_number(text, &number) ? number : otherwise;
}
