// Keeps the JSON Schema in step with the chart reader. The linker routes the reader's calls for
// keys and keywords through this file, so what is compared is the reader's own lists.
#include "support/sandbox.h"

#include "files/schema_file.h"
#include "files/song_file.h"
#include "formats/json/read.h"
#include "formats/text/json_reader.h"

#include <regex.h>

#define SCHEMA_PATH NF_PROJECT "/schema/" NF_SCHEMA_NAME

// Every key of the format, which the test also checks.
static const char full_chart[] =
    "{'$schema': 'notefall.schema.json', 'format': 1, 'title': 't', 'subtitle': 's', 'artist': 'a',"
    " 'author': 'a', 'difficulty': 'd', 'level': 1, 'title_alt': 't', 'artist_alt': 'a',"
    " 'audio': 'a.ogg', 'background': 'b.png', 'preview_audio': 'p.ogg', 'preview': 1, 'keys': 1,"
    " 'scratch_lanes': [0], 'osu_od': 5, 'offset': 0, 'mp3_start': 'gapless', 'scroll_bpm': 60,"
    " 'genre': 'g', 'source': 's', 'tags': 't', 'jacket': 'j.png', 'banner': 'n.png', 'osu_hp': 5,"
    " 'bms_judge_rank': 75, 'bms_total': 300,"
    " '$replaces': 'a.osu', 'preview_length': 9, 'bookmarks': [{'beat': 0}, {'time': 2}],"
    " 'kiai': [{'beat': 0, 'length': 1}, {'time': 2, 'length': 1}],"
    " 'video': [{'beat': 0, 'file': 'v.mp4', 'layer': 'bga', 'rate': 2, 'end': 'loop'},"
    "           {'time': 2, 'file': ''}],"
    " 'bpm': [{'beat': 0, 'bpm': 60}], 'meter': [{'beat': 0, 'beats': 3}],"
    " 'stops': [{'beat': 20, 'seconds': 1}], 'delays': [{'beat': 21, 'seconds': 1}],"
    " 'warps': [{'beat': 22, 'length': 1}], 'groups': [{'scroll': [], 'zoom': []}],"
    " 'scroll': [{'beat': 0, 'speed': 1}, {'time': 1, 'speed': 2}],"
    " 'zoom': [{'beat': 0, 'factor': 1}, {'time': 1, 'factor': 2, 'length': 1}],"
    " 'sounds': [{'file': 'k.wav', 'from': 0, 'length': 1, 'cuts': true}],"
    " 'cues': [{'beat': 0, 'sound': 0}, {'time': 1, 'sound': 0, 'lane': 0, 'volume': 1}],"
    " 'notes': [{'beat': 0, 'lane': 0, 'type': 'roll', 'length': 1, 'group': 1},"
    "           {'time': 2, 'lane': 0, 'end': 3}, {'beat': 4, 'step': 1, 'rows': ['x']}],"
    " 'fakes': [{'beat': 9, 'lane': 0}], 'charts': [{}]}";

// ---- Recording the reader's word lists

typedef struct lookup {
    size_t offset;    // Of the object or keyword in the chart.
    nf_strings words; // What the reader would take there.
} lookup;

static NF_ARRAY(lookup) lookups; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

static void record_lookup(const cJSON *node, const char *const *words)
{
    if (node) {
        lookup entry = {.offset = nf_json_offset(node)};
        for (; *words; words++) {
            NF_PUSH(entry.words, nf_string_copy(*words));
        }
        NF_PUSH(lookups, entry);
    }
}

static void clear_lookups(void)
{
    NF_EACH (lookup, entry, lookups) {
        nf_strings_free(&entry->words);
    }
    lookups.count = 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
__typeof__(nf_json_members) __real_nf_json_members, __wrap_nf_json_members;
__typeof__(nf_json_word) __real_nf_json_word, __wrap_nf_json_word;

bool __wrap_nf_json_members(nf_json *json, const cJSON *object, const char *const *keys,
                            const cJSON **out)
{
    record_lookup(object, keys);
    return __real_nf_json_members(json, object, keys, out);
}

bool __wrap_nf_json_word(nf_json *json, const cJSON *node, const char *const *words, int *out)
{
    record_lookup(node, words);
    return __real_nf_json_word(json, node, words, out);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

// The reader's errors and warnings for a chart.
static const char *reader_messages(const char *single_quoted)
{
    nf_text text = json_text(single_quoted);
    nf_problems problems = {0};
    nf_song song = {0};
    clear_lookups();
    nf_json_chart_read(&(nf_import){.name = "c.json", .bytes = &text, .problems = &problems},
                       &song);
    nf_song_free(&song);
    free(text.items);
    return keep(take_problems(&problems).items);
}

// ---- Walking the schema

static cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

// `pointer` is such as "#/definitions/note".
static cJSON *find(cJSON *schema, const char *pointer)
{
    for (const char *key = strchr(pointer, '/'); key; key = strchr(key, '/')) {
        key++;
        schema = member(schema, keep(nf_string_copy_bytes(key, strcspn(key, "/"))));
    }
    assert_non_null(schema);
    return schema;
}

static cJSON *resolve(cJSON *schema, cJSON *rule)
{
    const char *pointer = cJSON_GetStringValue(member(rule, "$ref"));
    return pointer ? find(schema, pointer) : rule;
}

static int alphabetically(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// Frees the words.
static const char *sorted_words(nf_strings words)
{
    nf_text all = {0};
    nf_text_add(&all, "");
    NF_SORT(words, alphabetically);
    NF_EACH (char *, word, words) {
        if (**word != '$') {
            nf_text_printf(&all, "%s ", *word);
        }
    }
    nf_strings_free(&words);
    return keep(all.items);
}

static const char *schema_words(const cJSON *rule)
{
    nf_strings words = {0};
    const cJSON *list = member(rule, member(rule, "enum") ? "enum" : "properties");
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        NF_PUSH(words, nf_string_copy(item->string ? item->string : item->valuestring));
    }
    return sorted_words(words);
}

static const char *reader_words(const cJSON *node, bool is_listed_chart)
{
    static const char *const only_at_top[] = {"format", "charts", NULL};
    nf_strings words = {0};
    for (size_t i = 0; i < lookups.count && words.count == 0; i++) {
        NF_EACH (char *, word, lookups.items[i].words) {
            if (lookups.items[i].offset == nf_json_offset(node) &&
                !(is_listed_chart && nf_word_index(*word, only_at_top) >= 0)) {
                NF_PUSH(words, nf_string_copy(*word));
            }
        }
    }
    return sorted_words(words);
}

// Marks each rule that it has compared, in the `valueint` that an object has no use for.
static void compare(cJSON *schema, cJSON *rule, const cJSON *node)
{
    assert_non_null(rule);
    rule = resolve(schema, rule);
    rule->valueint = true;
    assert_string_equal(schema_words(rule),
                        reader_words(node, rule == find(schema, "#/definitions/chart")));
    for (const cJSON *child = node->child; child; child = child->next) {
        compare(schema,
                child->string ? member(member(rule, "properties"), child->string)
                              : member(rule, "items"),
                child);
    }
}

static void assert_fields_covered(cJSON *schema, const cJSON *node)
{
    for (cJSON *child = node->child; child; child = child->next) {
        if (node->string && strcmp(node->string, "properties") == 0) {
            const cJSON *rule = resolve(schema, child);
            if (!rule->valueint || !member(rule, "description")) {
                fail_msg("\"%s\" needs a description, and a place in full_chart", child->string);
            }
        }
        assert_fields_covered(schema, child);
    }
}

// ---- Tests

TEST(reader_and_schema_know_the_same_keys_and_keywords)
{
    assert_string_equal(reader_messages(full_chart), "");
    nf_text text = json_text(full_chart);
    nf_problems problems = {0};
    nf_json chart = nf_json_open("c.json", &text, &problems);
    cJSON *schema = cJSON_Parse(contents(SCHEMA_PATH));
    assert_non_null(schema);
    compare(schema, schema, chart.root);
    assert_fields_covered(schema, schema);
    assert_int_equal(find(schema, "#/properties/format/maximum")->valueint, NF_CHART_FORMAT);
    assert_int_equal(find(schema, "#/properties/keys/maximum")->valueint, NF_MAX_KEYS);
    cJSON_Delete(schema);
    nf_json_close(&chart);
    free(text.items);
}

TEST(reader_and_schema_know_the_same_row_symbols)
{
    cJSON *schema = cJSON_Parse(contents(SCHEMA_PATH));
    const cJSON *pattern = find(schema, "#/definitions/note/properties/rows/items/pattern");
    regex_t row;
    assert_int_equal(regcomp(&row, pattern->valuestring, REG_EXTENDED | REG_NOSUB), 0);
    for (int symbol = ' '; symbol <= '~'; symbol++) {
        const char *messages = reader_messages(keep(nf_string_printf(
            "{'audio': 'a', 'keys': 1, 'notes': [{'time': 0, 'rows': ['\\u%04x']}]}", symbol)));
        bool offered = regexec(&row, (char[]){(char)symbol, 0}, 0, NULL, 0) == 0;
        if (offered != !strstr(messages, "means nothing")) {
            fail_msg("they disagree on '%c'", symbol);
        }
    }
    regfree(&row);
    cJSON_Delete(schema);
}

TEST(a_copy_is_placed_and_kept_current)
{
    write_json("songs/c.json", "{}");
    nf_schema_place_beside("songs/c.json");
    assert_string_equal(contents("songs/" NF_SCHEMA_NAME), contents(SCHEMA_PATH));
    write_json(NF_SCHEMA_NAME,
               "{'$schema': 'http://json-schema.org/draft-04/schema#', 'title': 'Notefall chart'}");
    nf_schema_place_beside("c.json");
    assert_string_equal(contents(NF_SCHEMA_NAME), contents(SCHEMA_PATH));
    nf_schema_place_beside("songs/c.json/impossible.json");
    assert_string_equal(contents("songs/c.json"), "{}");
}

TEST(no_other_file_is_replaced)
{
    static const char *const others[] = {
        "", "[1]", "notes to self", "{'title': 'Notefall chart', 'audio': 'a', 'notes': []}",
        "{'$schema': 'http://json-schema.org/draft-07/schema#', 'title': 'Notefall chart, mine'}"};
    for (size_t i = 0; i < NF_COUNT(others); i++) {
        write_json(NF_SCHEMA_NAME, others[i]);
        const char *before = contents(NF_SCHEMA_NAME);
        nf_schema_place_beside("c.json");
        assert_string_equal(contents(NF_SCHEMA_NAME), before);
    }
}

TEST(the_schema_is_not_reported_as_a_broken_chart)
{
    nf_song song;
    nf_problems problems = {0};
    assert_int_equal(nf_song_read(SCHEMA_PATH, (nf_read_options){0}, &song, &problems),
                     NF_READ_UNSUPPORTED);
    nf_problems_clear(&problems);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(reader_and_schema_know_the_same_keys_and_keywords),
        sandboxed(reader_and_schema_know_the_same_row_symbols),
        sandboxed(a_copy_is_placed_and_kept_current),
        sandboxed(no_other_file_is_replaced),
        sandboxed(the_schema_is_not_reported_as_a_broken_chart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
