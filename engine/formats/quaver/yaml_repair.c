// libyaml stops at its first syntax error, so each bad line is blanked and the text parsed again.
#include "formats/quaver/yaml_cursor.h"

// Together these keep the time linear.
enum { MAX_BAD_LINES = 100, MAX_REPARSED_BYTES = 64 << 20 };

static bool is_line_end(char c)
{
    return c == '\r' || c == '\n';
}

// What is indented under a line goes with it, or it would join the entry before. Returns false if
// there was nothing to blank.
static bool blank_entry(nf_text *text, size_t offset)
{
    size_t at = NF_MIN(offset, text->count);
    while (at > 0 && !is_line_end(text->items[at - 1])) {
        at--;
    }
    const size_t indent = strspn(text->items + at, " ");
    bool changed = false;
    do {
        for (; at < text->count && !is_line_end(text->items[at]); at++) {
            changed |= text->items[at] != ' ';
            text->items[at] = ' ';
        }
        at += strspn(text->items + at, "\r\n");
    } while (strspn(text->items + at, " ") > indent);
    return changed;
}

static bool blank_first_bad_line(nf_source *source)
{
    nf_problems ignored = {0};
    nf_source trial = {.name = source->name, .text = source->text, .problems = &ignored};
    nf_yaml yaml;
    nf_yaml_open(&yaml, &trial);
    nf_yaml_skip(&yaml);
    const bool blanked = yaml.bad_line && blank_entry(&source->text, yaml.bad_offset);
    if (blanked) {
        nf_source_warn(source, yaml.bad_offset, "this line is left out; it is not valid YAML: %s",
                       yaml.bad_line);
    }
    nf_yaml_close(&yaml);
    free(trial.line_starts.items);
    nf_problems_clear(&ignored);
    return blanked;
}

void nf_yaml_blank_bad_lines(nf_source *source)
{
    const size_t tries = NF_CLAMP(MAX_REPARSED_BYTES / (source->text.count + 1), 1, MAX_BAD_LINES);
    for (size_t i = 0; i < tries && blank_first_bad_line(source); i++) {
    }
}
