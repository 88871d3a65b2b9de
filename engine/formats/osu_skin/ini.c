#include "formats/osu_skin/ini.h"

#include "base/number.h"

const char *nf_ini_value(const nf_ini_section *section, const char *key)
{
    const char *value = NULL;
    NF_EACH (const nf_ini_line, line, *section) {
        value = nf_equal_nocase(line->key, key) ? line->value : value;
    }
    return value;
}

double nf_ini_number(const nf_ini_section *section, const char *key, int index, double otherwise)
{
    const char *at = nf_ini_value(section, key);
    for (; at && index > 0; index--) {
        at = strchr(at, ',');
        at = at ? at + 1 : NULL;
    }
    at = at ? at + strspn(at, " \t") : "";
    double number;
    return nf_scan_number(&at, &number) ? number : otherwise;
}

// "Keys" may stand anywhere in a [Mania] section, so only at its end is it known where it goes.
static void store_section(nf_skin_ini *ini, const char *header, nf_ini_section *lines)
{
    const double keys = nf_ini_number(lines, "Keys", 0, 0);
    const bool is_mania = nf_starts_with_nocase(header, "[Mania]") && keys >= 1 &&
                          keys <= NF_MAX_KEYS && ini->mania[(int)keys].count == 0;
    NF_EACH (const nf_ini_line, line, *lines) {
        if (is_mania) {
            NF_PUSH(ini->mania[(int)keys], *line);
        } else if (nf_starts_with_nocase(header, "[General]") ||
                   nf_starts_with_nocase(header, "[Fonts]")) {
            NF_PUSH(ini->general, *line);
        }
    }
    lines->count = 0;
}

nf_skin_ini nf_skin_ini_split(const nf_source *source)
{
    const size_t size = source->text.count;
    nf_skin_ini ini = {.text = nf_string_copy_bytes(size ? source->text.items : "", size)};
    nf_ini_section lines = {0};
    const char *header = "[General]";
    for (char *next = ini.text; next < ini.text + size;) {
        char *end = next + strcspn(next, "\r\n");
        char *line = nf_trim(next, end);
        char *comment = strstr(line, "//");
        line = comment ? nf_trim(line, comment) : line;
        next = end + 1;
        char *colon = strchr(line, ':');
        if (*line == '[' && line[strlen(line) - 1] == ']') {
            store_section(&ini, header, &lines);
            header = line;
        } else if (colon && colon[1]) {
            const char *value = nf_trim(colon + 1, colon + strlen(colon));
            NF_PUSH(lines, (nf_ini_line){nf_trim(line, colon), value});
        }
    }
    store_section(&ini, header, &lines);
    free(lines.items);
    return ini;
}

void nf_skin_ini_free(nf_skin_ini *ini)
{
    for (int keys = 0; keys <= NF_MAX_KEYS; keys++) {
        free(ini->mania[keys].items);
    }
    free(ini->general.items);
    free(ini->text);
}
