#include "formats/quaver/yaml_cursor.h"

#include "base/number.h"
#include "base/utf8.h"

enum { MAX_DEPTH = 64 };

void nf_yaml_fail(nf_yaml *yaml, size_t offset, const char *format, ...)
{
    if (!yaml->failed) {
        va_list arguments;
        va_start(arguments, format);
        nf_source_report(yaml->source, NF_ERROR, offset, format, arguments);
        va_end(arguments);
        yaml->failed = true;
    }
}

// Marks count characters. They come in order, so finding all their bytes takes one pass.
static void move_to(nf_yaml *yaml, yaml_mark_t mark)
{
    const nf_text *text = &yaml->source->text;
    for (; yaml->characters < mark.index && yaml->offset < text->count; yaml->characters++) {
        do {
            yaml->offset++;
        } while (nf_utf8_continues(text->items[yaml->offset]));
    }
}

// An unclosed quote or bracket, or a key with no colon, is noticed only on a later line.
static bool is_noticed_late(const yaml_parser_t *parser)
{
    return parser->context &&
           (strstr(parser->context, "quoted") || strstr(parser->context, "flow") ||
            strstr(parser->context, "simple key"));
}

static void report_syntax(nf_yaml *yaml)
{
    const yaml_parser_t *parser = &yaml->parser;
    if (parser->error == YAML_MEMORY_ERROR) {
        nf_out_of_memory();
    }
    yaml->offset = yaml->characters = 0;
    move_to(yaml, is_noticed_late(parser) ? parser->context_mark : parser->problem_mark);
    yaml->bad_line = parser->problem;
    yaml->bad_offset = parser->error == YAML_READER_ERROR ? parser->problem_offset : yaml->offset;
    nf_yaml_fail(yaml, yaml->bad_offset, "this is not valid YAML: %s", parser->problem);
}

static bool is_on(const nf_yaml *yaml, yaml_event_type_t type)
{
    return !yaml->failed && yaml->event.type == type;
}

static void advance(nf_yaml *yaml)
{
    yaml->depth += is_on(yaml, YAML_SEQUENCE_START_EVENT) || is_on(yaml, YAML_MAPPING_START_EVENT);
    yaml->depth -= is_on(yaml, YAML_SEQUENCE_END_EVENT) || is_on(yaml, YAML_MAPPING_END_EVENT);
    if (yaml->depth > MAX_DEPTH) {
        nf_yaml_fail(yaml, yaml->offset, "this is nested deeper than the limit of %d", MAX_DEPTH);
    }
    if (yaml->failed) {
        return;
    }
    yaml_event_delete(&yaml->event);
    if (!yaml_parser_parse(&yaml->parser, &yaml->event)) {
        report_syntax(yaml);
        return;
    }
    move_to(yaml, yaml->event.start_mark);
    if (is_on(yaml, YAML_ALIAS_EVENT)) {
        yaml->bad_line = "aliases are not supported; write the value out, or put text that begins "
                         "with * in quotes";
        yaml->bad_offset = yaml->offset;
        nf_yaml_fail(yaml, yaml->offset, "YAML %s", yaml->bad_line);
    }
}

static void start_parser(yaml_parser_t *parser, const nf_text *text)
{
    if (!yaml_parser_initialize(parser)) {
        nf_out_of_memory();
    }
    const char *bytes = text->count ? text->items : "";
    yaml_parser_set_input_string(parser, (const unsigned char *)bytes, text->count);
}

// libyaml takes quadratic time over a list of these, before it gives us any event.
static bool has_tag_directive(const nf_text *text)
{
    yaml_parser_t parser;
    start_parser(&parser, text);
    yaml_token_t token;
    bool found = false;
    // Only the start of the stream and a %YAML can come before the first.
    for (int i = 0; i < 3 && !found && yaml_parser_scan(&parser, &token); i++) {
        found = token.type == YAML_TAG_DIRECTIVE_TOKEN;
        yaml_token_delete(&token);
    }
    yaml_parser_delete(&parser);
    return found;
}

void nf_yaml_open(nf_yaml *yaml, nf_source *source)
{
    *yaml = (nf_yaml){.source = source};
    start_parser(&yaml->parser, &source->text);
    if (has_tag_directive(&source->text)) {
        nf_yaml_fail(yaml, 0, "YAML's %%TAG directives are not supported");
    }
    do {
        advance(yaml);
    } while (is_on(yaml, YAML_STREAM_START_EVENT) || is_on(yaml, YAML_DOCUMENT_START_EVENT));
    if (is_on(yaml, YAML_STREAM_END_EVENT)) {
        nf_yaml_fail(yaml, 0, "the file is empty");
    }
}

void nf_yaml_close(nf_yaml *yaml)
{
    yaml_event_delete(&yaml->event);
    yaml_parser_delete(&yaml->parser);
    free(yaml->key.items);
    free(yaml->text.items);
}

static bool is_null(const nf_yaml *yaml)
{
    if (!is_on(yaml, YAML_SCALAR_EVENT) ||
        yaml->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE) {
        return false;
    }
    const char *text = (const char *)yaml->event.data.scalar.value;
    return !*text || strcmp(text, "~") == 0 || strcmp(text, "null") == 0;
}

static void warn_expected(nf_yaml *yaml, size_t offset, const char *expected)
{
    if (!yaml->failed) {
        nf_source_warn(yaml->source, offset, "this is ignored; expected %s here", expected);
    }
}

static bool enter(nf_yaml *yaml, yaml_event_type_t start, const char *expected)
{
    yaml->entered_nothing = !is_on(yaml, start);
    if (!yaml->entered_nothing) {
        advance(yaml);
        return true;
    }
    const bool null = is_null(yaml);
    if (!null && yaml->depth == 0) {
        nf_yaml_fail(yaml, yaml->offset, "expected %s here", expected);
    } else if (!null) {
        warn_expected(yaml, yaml->offset, expected);
    }
    nf_yaml_skip(yaml);
    return null;
}

bool nf_yaml_enter_list(nf_yaml *yaml)
{
    return enter(yaml, YAML_SEQUENCE_START_EVENT, "a list");
}

bool nf_yaml_enter_map(nf_yaml *yaml)
{
    return enter(yaml, YAML_MAPPING_START_EVENT, "\"Key: value\"");
}

static bool has_more(nf_yaml *yaml, yaml_event_type_t end)
{
    if (yaml->entered_nothing) {
        yaml->entered_nothing = false;
        return false;
    }
    if (is_on(yaml, end)) {
        advance(yaml);
        return false;
    }
    return !yaml->failed;
}

// False for a list or a map, which leaves `out` empty.
static bool take_scalar(nf_yaml *yaml, nf_text *out)
{
    const bool is_scalar = is_on(yaml, YAML_SCALAR_EVENT);
    if (!is_scalar) {
        warn_expected(yaml, yaml->offset, "one value, in quotes if it begins with [ or {,");
    }
    const char *text = nf_skip_spaces(is_scalar ? (const char *)yaml->event.data.scalar.value : "");
    out->count = 0;
    nf_text_add_bytes(out, text, nf_trimmed_size(text, strlen(text)));
    nf_yaml_skip(yaml);
    return is_scalar;
}

bool nf_yaml_next_item(nf_yaml *yaml)
{
    return has_more(yaml, YAML_SEQUENCE_END_EVENT);
}

bool nf_yaml_next_key(nf_yaml *yaml)
{
    if (!has_more(yaml, YAML_MAPPING_END_EVENT)) {
        return false;
    }
    take_scalar(yaml, &yaml->key);
    return !yaml->failed;
}

bool nf_yaml_key_is(const nf_yaml *yaml, const char *key)
{
    return nf_equal_nocase(yaml->key.items, key);
}

void nf_yaml_skip(nf_yaml *yaml)
{
    int depth = yaml->depth;
    do {
        advance(yaml);
    } while (yaml->depth > depth && !yaml->failed);
}

const char *nf_yaml_text(nf_yaml *yaml)
{
    take_scalar(yaml, &yaml->text);
    return yaml->text.items;
}

bool nf_yaml_bool(nf_yaml *yaml)
{
    static const char *const yes[] = {"true", "yes", "y", "on", NULL};
    static const char *const no[] = {"false", "no", "n", "off", NULL};
    size_t offset = yaml->offset;
    bool null = is_null(yaml);
    const char *text = nf_yaml_text(yaml);
    bool value = nf_word_index(text, yes) >= 0;
    if (!value && !null && nf_word_index(text, no) < 0) {
        warn_expected(yaml, offset, "true or false");
    }
    return value;
}

static double take_number(nf_yaml *yaml, bool nan_is_zero)
{
    size_t offset = yaml->offset;
    bool null = is_null(yaml);
    if (!take_scalar(yaml, &yaml->text)) {
        return NAN;
    }
    const char *text = yaml->text.items;
    double number;
    if (nf_parse_number(text, &number)) {
        return number;
    }
    // Quaver has written these both as YAML does and as C# does.
    const char *word = text + (*text == '-' || *text == '+');
    if (nf_equal_nocase(word, ".inf") || nf_equal_nocase(word, "Infinity")) {
        return *text == '-' ? -INFINITY : INFINITY;
    }
    if (null || (nan_is_zero && (nf_equal_nocase(word, ".nan") || nf_equal_nocase(word, "NaN")))) {
        return 0;
    }
    warn_expected(yaml, offset, "a number");
    return NAN;
}

double nf_yaml_number(nf_yaml *yaml)
{
    return take_number(yaml, false);
}

double nf_yaml_factor(nf_yaml *yaml)
{
    return take_number(yaml, true);
}
