#include "cli/check/excerpt.h"

#include "base/utf8.h"

#include <utf8proc.h>

enum { MAX_SHOWN = 100, MAX_BEFORE = 60, TAB_WIDTH = 4 }; // In a terminal's cells.

// Reads one character, and returns the one to show. A NUL is a character like any other here.
static uint32_t next_shown(const char **cursor)
{
    if (**cursor == '\0') {
        ++*cursor;
        return NF_REPLACEMENT;
    }
    const uint32_t code = nf_utf8_next(cursor);
    const utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)code);
    const bool is_unsafe = category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
                           category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
    return is_unsafe && code != '\t' ? NF_REPLACEMENT : code;
}

static int cells_of(uint32_t code)
{
    return code == '\t' ? TAB_WIDTH : utf8proc_charwidth((utf8proc_int32_t)code);
}

// Adds the character at *cursor, and returns how many cells it takes.
static int show_next(nf_text *out, const char **cursor)
{
    const uint32_t code = next_shown(cursor);
    char bytes[NF_UTF8_MAX];
    if (code == '\t') {
        nf_text_printf(out, "%*s", TAB_WIDTH, "");
    } else {
        nf_text_add_bytes(out, bytes, nf_utf8_encode(code, bytes));
    }
    return cells_of(code);
}

// Where to start so that `caret` is in view. A zero-width mark counts as one cell, to limit a run
// of them.
static const char *first_shown(const char *start, const char *caret)
{
    const char *first = caret;
    for (int width = 0; first > start && width < MAX_BEFORE;) {
        do {
            first--;
        } while (first > start && nf_utf8_continues(*first));
        const int cells = cells_of(next_shown(&(const char *){first}));
        width += NF_MAX(cells, 1);
    }
    return first;
}

static bool ends_line(const char *at, const char *end)
{
    return at >= end || *at == '\n' || *at == '\r';
}

char *nf_excerpt(nf_source *source, int line, int column)
{
    if (line < 1 || source->text.count == 0) {
        return NULL;
    }
    nf_source_locate(source, 0); // Finds the lines.
    if ((size_t)line > source->line_starts.count) {
        return NULL;
    }
    const char *end = source->text.items + source->text.count;
    const char *start = source->text.items + source->line_starts.items[line - 1];
    const char *caret = start;
    for (int i = 1; i < column && !ends_line(caret, end); i++) {
        do {
            caret++;
        } while (nf_utf8_continues(*caret));
    }
    const char *at = first_shown(start, caret);
    nf_text out = {0};
    nf_text_printf(&out, "%5d | ", line);
    const int gutter = (int)out.count;
    nf_text_add(&out, at > start ? "..." : "");
    int indent = (int)out.count - gutter;
    while (at < caret) {
        indent += show_next(&out, &at);
    }
    for (int width = indent; !ends_line(at, end) && width < MAX_SHOWN;) {
        const int cells = show_next(&out, &at);
        width += NF_MAX(cells, 1);
    }
    nf_text_printf(&out, "%s\n%*s%*s^\n", ends_line(at, end) ? "" : "...", gutter, "| ", indent,
                   "");
    return out.items;
}
