#include "formats/stepmania/pack_ini.h"

#include "formats/text/source.h"

#define ITG_OFFSET_US (9 * NF_MS)

typedef struct group {
    const char *version, *sync_offset;
} group;

// Cuts up `text`, into which the results point.
static group read_group(char *text, size_t size)
{
    group found = {"", ""};
    bool in_group = false;
    for (char *next = text; next < text + size;) {
        char *end = next + strcspn(next, "\r\n");
        char *line = nf_trim(next, end);
        char *equals = strchr(line, '=');
        next = end + 1;
        if (*line == '[') {
            in_group = nf_equal_nocase(line, "[Group]");
        } else if (in_group && equals) {
            const char *value = nf_trim(equals + 1, equals + strlen(equals));
            const char *key = nf_trim(line, equals);
            found.version = nf_equal_nocase(key, "Version") ? value : found.version;
            found.sync_offset = nf_equal_nocase(key, "SyncOffset") ? value : found.sync_offset;
        }
    }
    return found;
}

int64_t nf_pack_ini_offset_us(const char *name, const nf_text *bytes, nf_problems *problems)
{
    nf_source source = nf_source_open_legacy(name, bytes, problems);
    char *text = nf_string_copy_bytes(source.text.items, source.text.count);
    const group found = read_group(text, source.text.count);
    const bool is_itg = strcmp(found.sync_offset, "ITG") == 0;
    const int64_t offset_us = is_itg && *found.version ? ITG_OFFSET_US : 0;
    if (offset_us == 0 && *found.sync_offset && strcmp(found.sync_offset, "NULL") != 0) {
        nf_source_warn(&source, (size_t)(found.sync_offset - text),
                       "SyncOffset is ignored, as in ITGmania: %s",
                       is_itg ? "[Group] has no Version" : "it must be ITG or NULL, in capitals");
    }
    free(text);
    nf_source_close(&source);
    return offset_us;
}
