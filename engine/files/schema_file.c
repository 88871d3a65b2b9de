#include "files/schema_file.h"

#include "formats/text/json_reader.h"
#include "os/file.h"
#include "os/path.h"

enum { MAX_SCHEMA_MIB = 1 };

static const unsigned char schema[] = {
#include <schema_bytes.inc> // Made by engine/CMakeLists.txt.
};

static bool member_starts(const cJSON *object, const char *key, const char *prefix)
{
    const char *value = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return value && nf_starts_with_nocase(value, prefix);
}

// Reads the file into `bytes`, and says whether it is our schema.
static bool read_schema(const char *path, nf_text *bytes)
{
    bool ours = false;
    if (nf_file_stat(path).kind == NF_FILE_REGULAR &&
        nf_file_read(path, MAX_SCHEMA_MIB, bytes, NULL)) {
        nf_json json = nf_json_open(path, bytes, NULL);
        const char *title = cJSON_GetStringValue(cJSON_GetObjectItem(json.root, "title"));
        ours = member_starts(json.root, "$schema", "http://json-schema.org/") && title &&
               strcmp(title, "Notefall chart") == 0;
        nf_json_close(&json);
    }
    return ours;
}

bool nf_is_schema_file(const char *path)
{
    nf_text bytes = {0};
    bool ours = read_schema(path, &bytes);
    free(bytes.items);
    return ours;
}

static bool is_outdated(const char *path)
{
    nf_text bytes = {0};
    bool outdated = read_schema(path, &bytes) &&
                    (bytes.count != sizeof schema || memcmp(bytes.items, schema, bytes.count) != 0);
    free(bytes.items);
    return outdated;
}

void nf_schema_place_beside(const char *chart_path)
{
    char *folder = nf_path_folder(chart_path);
    char *path = nf_path_join(folder, NF_SCHEMA_NAME);
    if (nf_file_stat(path).kind == NF_FILE_NONE || is_outdated(path)) {
        nf_file_write(path, schema, sizeof schema, NULL);
    }
    free(path);
    free(folder);
}
