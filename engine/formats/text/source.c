#include "formats/text/source.h"

#include <stdio.h>

#include "base/utf8.h"
#include "formats/text/encoding.h"
#include "formats/text/legacy_encoding.h"

static nf_source open_source(const char *name, const nf_text *bytes, bool legacy,
                             nf_problems *problems)
{
    nf_source source = {.name = name, .problems = problems};
    size_t bom_size;
    const char *stated = nf_encoding_from_bom(bytes, &bom_size);
    const char *start = bytes->count ? bytes->items + bom_size : "";
    const size_t size = bytes->count - bom_size;
    // A UTF-8 mark is not trusted: such files get edited later in a code page.
    const nf_encoding_guess form =
        stated && strcmp(stated, NF_UTF8) != 0
            ? (nf_encoding_guess){.encoding = stated}
            : nf_guess_file_encoding(start, size, stated != NULL, legacy);
    nf_text_add_bytes(&source.text, start, form.utf8_size);
    if (form.utf8_size < size) {
        nf_encoding_convert(form.encoding, start + form.utf8_size, size - form.utf8_size,
                            &source.text);
    }
    if (form.utf8_size < size && strcmp(form.encoding, NF_UTF8) == 0) {
        nf_source_warn(&source, form.utf8_size, "this byte is not UTF-8, so its character is lost");
    } else if (form.is_mistake) {
        nf_source_warn(&source, form.utf8_size,
                       "this is not UTF-8, so it is read as Windows-1252; save the file as UTF-8");
    }
    return source;
}

nf_source nf_source_open(const char *name, const nf_text *bytes, nf_problems *problems)
{
    return open_source(name, bytes, false, problems);
}

nf_source nf_source_open_legacy(const char *name, const nf_text *bytes, nf_problems *problems)
{
    return open_source(name, bytes, true, problems);
}

void nf_source_close(nf_source *source)
{
    free(source->text.items);
    free(source->line_starts.items);
    *source = (nf_source){0};
}

static void find_lines(nf_source *source)
{
    const char *text = source->text.items;
    NF_PUSH(source->line_starts, 0);
    for (size_t i = 0; i < source->text.count; i++) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
            NF_PUSH(source->line_starts, (uint32_t)i + 1);
        }
    }
}

static int start_against_offset(const void *start, const void *offset)
{
    return NF_COMPARE(*(const uint32_t *)start, *(const size_t *)offset);
}

nf_location nf_source_locate(nf_source *source, size_t offset)
{
    if (source->line_starts.count == 0) {
        find_lines(source);
    }
    offset = NF_MIN(offset, source->text.count);
    size_t line = NF_UPPER_BOUND(source->line_starts, &offset, start_against_offset);
    int column = 1;
    for (size_t i = source->line_starts.items[line - 1]; i < offset; i++) {
        column += !nf_utf8_continues(source->text.items[i]);
    }
    return (nf_location){source->name, (int)line, column};
}

static bool is_repeat(const nf_source *source, nf_severity severity, size_t offset)
{
    nf_source_repeats *repeats = source->repeats;
    if (!repeats) {
        return false;
    }
    char place[32];
    snprintf(place, sizeof place, "%d %zu", (int)severity, offset);
    return !nf_string_map_add(&repeats->places, place, repeats->pass) &&
           *nf_string_map_find(&repeats->places, place) != repeats->pass;
}

void nf_source_report(nf_source *source, nf_severity severity, size_t offset, const char *format,
                      va_list arguments)
{
    if (severity == NF_ERROR && source->leniency) {
        nf_text message = {0};
        nf_text_vprintf(&message, format, arguments);
        nf_source_warn(source, offset, "%s%s", message.items, source->leniency);
        free(message.items);
        return;
    }
    source->errors += severity == NF_ERROR;
    if (is_repeat(source, severity, offset)) {
        return;
    }
    bool listed = nf_problems_have_room(source->problems, severity);
    nf_location where = listed ? nf_source_locate(source, offset) : (nf_location){0};
    nf_problems_add(source->problems, severity, where, format, arguments);
}

bool nf_source_error(nf_source *source, size_t offset, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    nf_source_report(source, NF_ERROR, offset, format, arguments);
    va_end(arguments);
    return false;
}

void nf_source_warn(nf_source *source, size_t offset, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    nf_source_report(source, NF_WARNING, offset, format, arguments);
    va_end(arguments);
}
