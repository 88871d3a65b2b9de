#include "files/ruleset_file.h"

#include "base/utf8.h"
#include "files/json_kind.h"
#include "formats/ruleset/ruleset_json.h"
#include "judge/builtin_rulesets.h"
#include "os/file.h"
#include "os/path.h"

#define FOLDER "rulesets"

enum { MAX_RULESET_MIB = 1 };

// A ruleset is named after its file, with "own-" in front if a built-in one has that name.
static bool read_file(const char *path, nf_ruleset *out, nf_problems *problems)
{
    nf_text bytes = {0};
    bool ok = nf_file_read(path, MAX_RULESET_MIB, &bytes, problems);
    if (ok) {
        nf_json json = nf_json_open(path, &bytes, problems);
        ok = json.root && nf_ruleset_read(&json, json.root, out);
        nf_json_close(&json);
    }
    char *stem = nf_path_stem(path);
    const char *prefix = nf_ruleset_built_in(stem, -1, &(nf_ruleset){0}) ? "own-" : "";
    snprintf(out->name, sizeof out->name, "%s%.*s", prefix,
             (int)nf_utf8_fit(stem, sizeof out->name - 1), stem);
    free(stem);
    free(bytes.items);
    return ok;
}

bool nf_ruleset_load(const char *name, double chart_od, nf_ruleset *out, nf_problems *problems)
{
    if (nf_ruleset_built_in(name, chart_od, out)) {
        return true;
    }
    char *folder = nf_player_path(FOLDER);
    const bool is_path = nf_equal_nocase(nf_path_extension(name), "json");
    char *path =
        is_path ? nf_string_copy(name) : nf_string_printf("%s/%s.json", folder, nf_path_name(name));
    bool ok =
        is_path || nf_file_stat(path).kind != NF_FILE_NONE
            ? read_file(path, out, problems)
            : nf_fail(problems, NULL,
                      "there is no ruleset \"%s\"; there are " NF_RULESET_NAMES ", and any in %s",
                      name, folder);
    free(path);
    free(folder);
    return ok;
}

bool nf_is_ruleset_file(const char *path)
{
    return nf_equal_nocase(nf_path_extension(path), "json") &&
           nf_file_stat(path).kind == NF_FILE_REGULAR &&
           nf_json_file_kind(path, MAX_RULESET_MIB) == NF_JSON_RULESET;
}

void nf_ruleset_list(nf_strings *out)
{
    NF_PUSH(*out, nf_string_copy("standard"));
    NF_PUSH(*out, nf_string_copy("osu"));
    NF_PUSH(*out, nf_string_copy("osu-stable"));
    NF_PUSH(*out, nf_string_copy("osu-stable-v2"));
    for (int judge = 4; judge <= 9; judge++) {
        NF_PUSH(*out, nf_string_printf("etterna-j%d", judge));
    }
    NF_PUSH(*out, nf_string_copy("itg"));
    NF_PUSH(*out, nf_string_copy("quaver"));
    NF_PUSH(*out, nf_string_copy("beatoraja"));
    for (int od = 0; od <= 10; od++) {
        NF_PUSH(*out, nf_string_printf("osu-od%d", od));
    }
    char *folder = nf_player_path(FOLDER);
    nf_strings names = {0};
    nf_folder_list(folder, &names, NULL);
    NF_EACH (char *, name, names) {
        if (strcmp(nf_path_extension(*name), "json") == 0) {
            NF_PUSH(*out, nf_path_stem(*name));
        }
    }
    nf_strings_free(&names);
    free(folder);
}
