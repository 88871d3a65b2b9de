#include "formats/bms/table.h"

#include "base/number.h"
#include "base/string_map.h"
#include "formats/text/json_reader.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"

// ---- The data file's name

// The first `size` bytes of a URL, with each %XX as its byte. The caller frees it.
static char *unescape(const char *url, size_t size)
{
    char *path = nf_alloc(size + 1, 1);
    char *to = path;
    for (const char *at = url; at < url + size; at++) {
        const char digits[] = {at[1], (char)(at[1] ? at[2] : 0), 0};
        const bool is_escape = *at == '%' && strspn(digits, HEX_DIGITS) == 2;
        const char c = (char)(is_escape ? strtol(digits, NULL, 16) : *at);
        *to++ = (char)(c == '\\' ? '/' : c);
        at += is_escape ? 2 : 0;
    }
    return path;
}

static char *local_path(const char *url)
{
    char *path = unescape(url, strcspn(url, "?#"));
    const char *slash = strrchr(path, '/');
    const char *last = slash ? slash + 1 : path;
    const bool is_outside = *path == '/' || strchr(path, ':') || strstr(path, "../");
    const bool is_file = last[strspn(last, ".")] && !strchr(last, ':');
    char *local = is_file ? nf_string_copy(is_outside ? last : path) : NULL;
    free(path);
    return local;
}

static bool is_header(nf_json *json)
{
    return json->root && (cJSON_IsObject(json->root) ||
                          nf_json_expected(json, json->root, "a table's header, an object in { }"));
}

char *nf_bms_table_data_name(const char *header_name, const nf_text *header, nf_problems *problems)
{
    nf_json json = nf_json_open_imported(header_name, header, problems);
    const cJSON *node = is_header(&json) ? nf_json_required(&json, json.root, "data_url") : NULL;
    const char *url = NULL;
    char *name = nf_json_text(&json, node, &url) ? local_path(url) : NULL;
    if (url && !name) {
        nf_json_expected(&json, node, "the name of a file");
    }
    nf_json_close(&json);
    return name;
}

// ---- Entries

typedef struct placed_entry {
    nf_bms_table_entry entry;
    size_t place; // Of its level in "level_order", or SIZE_MAX.
    double value; // Its level as a number, or infinity.
} placed_entry;

typedef NF_ARRAY(placed_entry) placed_entries;

// Levels and titles are written as text or as numbers. "" for anything else. The caller frees it.
static char *text_of(const cJSON *node)
{
    if (cJSON_IsNumber(node) && fabs(node->valuedouble) < 1e15) {
        const double value = node->valuedouble;
        return value == floor(value) ? nf_string_printf("%lld", (long long)value)
                                     : nf_string_copy(nf_format_exact(value).text);
    }
    const char *text = nf_skip_spaces(cJSON_IsString(node) ? node->valuestring : "");
    return nf_string_copy_bytes(text, nf_trimmed_size(text, strlen(text)));
}

static bool read_hash(const cJSON *object, const char *key, char *out, size_t digits)
{
    const char *text = nf_skip_spaces(nf_json_member_text(object, key));
    if (strspn(text, HEX_DIGITS) != digits || *nf_skip_spaces(text + digits)) {
        return false;
    }
    for (size_t i = 0; i < digits; i++) {
        out[i] = nf_lower(text[i]);
    }
    return true;
}

static void read_entry(nf_json *json, const cJSON *node, const nf_string_map *places,
                       placed_entries *out)
{
    nf_bms_table_entry entry = {.level = text_of(nf_json_member(node, "level"))};
    const bool has_md5 = read_hash(node, "md5", entry.md5, sizeof entry.md5 - 1);
    const bool has_sha256 = read_hash(node, "sha256", entry.sha256, sizeof entry.sha256 - 1);
    if (!*entry.level || !(has_md5 || has_sha256)) {
        nf_json_warn(json, node, "this entry is left out: it has no %s",
                     *entry.level ? "\"md5\" of 32 hex digits or \"sha256\" of 64" : "\"level\"");
        free(entry.level);
        return;
    }
    entry.title = text_of(nf_json_member(node, "title"));
    const size_t *place = nf_string_map_find(places, entry.level);
    double value;
    value = nf_parse_number(entry.level, &value) ? value : INFINITY;
    NF_PUSH(*out, (placed_entry){entry, place ? *place : SIZE_MAX, value});
}

// Of levels that are no numbers the shorter comes first, which puts "a9" before "a10".
static int by_level(const void *left, const void *right)
{
    const placed_entry *a = left;
    const placed_entry *b = right;
    if (a->place != b->place) {
        return NF_COMPARE(a->place, b->place);
    }
    if (a->value != b->value) {
        return NF_COMPARE(a->value, b->value);
    }
    const int by_length = NF_COMPARE(strlen(a->entry.level), strlen(b->entry.level));
    return by_length ? by_length : strcmp(a->entry.level, b->entry.level);
}

static void read_entries(nf_json *json, const nf_string_map *places, nf_bms_table *out)
{
    placed_entries entries = {0};
    for (const cJSON *node = nf_json_first(json, json->root); node; node = node->next) {
        read_entry(json, node, places, &entries);
    }
    NF_SORT(entries, by_level);
    NF_EACH (const placed_entry, placed, entries) {
        NF_PUSH(out->entries, placed->entry);
    }
    free(entries.items);
}

// ---- The table

static void read_header(nf_json *json, nf_string_map *places, nf_bms_table *out)
{
    out->name = text_of(nf_json_member(json->root, "name"));
    out->symbol = text_of(nf_json_member(json->root, "symbol"));
    if (!*out->name) {
        nf_json_error(json, json->root, "the table has no \"name\"");
    }
    const cJSON *order = nf_json_member(json->root, "level_order");
    for (const cJSON *node = nf_json_first(json, order); node; node = node->next) {
        char *level = text_of(node);
        nf_string_map_add(places, level, places->count);
        free(level);
    }
}

bool nf_bms_table_read(const char *header_name, const nf_text *header, const char *data_name,
                       const nf_text *data, nf_bms_table *out, nf_problems *problems)
{
    *out = (nf_bms_table){0};
    nf_string_map places = {0};
    nf_json json = nf_json_open_imported(header_name, header, problems);
    if (is_header(&json)) {
        read_header(&json, &places, out);
    }
    bool ok = nf_json_close(&json);
    json = nf_json_open_imported(data_name, data, problems);
    read_entries(&json, &places, out);
    ok = nf_json_close(&json) && ok;
    nf_string_map_free(&places);
    if (!ok) {
        nf_bms_table_free(out);
    }
    return ok;
}

void nf_bms_table_free(nf_bms_table *table)
{
    NF_EACH (nf_bms_table_entry, entry, table->entries) {
        free(entry->level);
        free(entry->title);
    }
    free(table->entries.items);
    free(table->name);
    free(table->symbol);
    *table = (nf_bms_table){0};
}
